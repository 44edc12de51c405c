/* The geometries of a scene. Equal shapes get the same one, and each OBJ file is read once. */
#pragma once

#include <tactus/geometry.h>

#include "scene/cast.h"
#include "scene/reading/fault.h"

/* Starts as all zeros. */
typedef struct tac_shape_store {
    tac_cast digests;                           /* Of what each geometry was made from. */
    TAC_ARRAY(const tac_geometry *) geometries; /* By the role of their digest. Each is held. */
    const char *scene_path;                     /* While loading; NULL for the working directory. */
} tac_shape_store;

/* The geometry of this type and content, which lasts as long as the store. NULL after a fault.
 * @param content  as the type's `create` function takes it, with a hull's points as `vertices` */
const tac_geometry *tac_shapes_make(tac_shape_store *store, tac_shape_type type,
                                    const tac_geometry_view *content, tac_fault *fault);

/* The same for the mesh in an OBJ file, whose name is relative to the scene's folder. */
const tac_geometry *tac_shapes_load_mesh(tac_shape_store *store, const char *name, tac_fault *fault);

void tac_shapes_release(tac_shape_store *store);
