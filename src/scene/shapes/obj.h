/* Wavefront OBJ files: their vertices and faces, as one triangle mesh. All else in them is passed over. */
#pragma once

#include <stdio.h>

#include "scene/chars.h"
#include "scene/reading/fault.h"

/* Starts as all zeros. */
typedef struct tac_obj_mesh {
    TAC_ARRAY(tac_vec3) vertices;
    tac_indices indices; /* A face of n corners gives n - 2 triangles, in the order of the file. */
} tac_obj_mesh;

/* False after a fault, whose line is one of this file. Release the mesh either way. */
bool tac_obj_read(FILE *file, tac_obj_mesh *mesh, tac_fault *fault);

void tac_obj_release(tac_obj_mesh *mesh);
