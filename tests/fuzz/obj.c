/* An OBJ file is refused with a cause, or gives triangles that make a mesh which bodies and rays can meet. */
#include "scene/shapes/obj.h"
#include "fuzz/support/fuzzer.h"
#include "physics/support/rig.h"

static void meet(const tac_geometry *mesh, tac_vec3 corner) {
    rig sim = rig_with_gravity();
    tac_position place = at(corner.x, corner.y, corner.z);
    spawn(sim, static_solid(tac_shape_of(mesh), at(0, 0, 0)));
    const tac_shape shapes[] = {ball(0.6), cube(0.5), capsule(0.4, 0.3)};
    tac_id id = spawn(sim, dynamic_solid(shapes[tac_geometry_read(mesh)->triangle_count % 3], place));
    ticks(sim, 2);
    place = position_of(sim, id);
    EXPECT(isfinite(place.x + place.y + place.z));
    hit_list below = cast_hits(sim, ray_from(at(corner.x, corner.y + 9, corner.z), vec(0.01, -1, 0)));
    EXPECT(below.count == 0 || isfinite(below.hits[0].distance + below.hits[0].normal.y));
    rig_destroy(sim);
}

static void use(const tac_obj_mesh *read) {
    EXPECT(read->indices.count > 0 && read->indices.count % 3 == 0);
    for (uint32_t i = 0; i < read->indices.count; i++) EXPECT(read->indices.items[i] < read->vertices.count);
    tac_geometry *mesh = NULL;
    tac_status status = tac_geometry_create_mesh(NULL, read->vertices.items, read->vertices.count,
                                                 read->indices.items, read->indices.count / 3, &mesh);
    EXPECT(status == TAC_OK || status == TAC_ERR_ARGUMENT);
    if (mesh) meet(mesh, read->vertices.items[read->indices.items[0]]);
    tac_geometry_release(mesh);
}

void fuzz_one(tac_span input) {
    FILE *file = file_of(input);
    tac_obj_mesh read = {0};
    tac_fault fault = {0};
    if (tac_obj_read(file, &read, &fault)) {
        use(&read);
    } else {
        EXPECT(fault.cause[0] && !fault.out_of_memory);
    }
    tac_obj_release(&read);
    (void)fclose(file);
}

void fuzz_make_seeds(const char *folder) {
    add_text_as_seeds(folder, "examples/scenes/ramp.obj");
    add_text_as_seeds(folder, "tests/fuzz/seeds/forms.obj");
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    return mutate_text(bytes, size, room, chance);
}
