/* Keeps a scene from taking long, and from opening a file outside the examples. The linker puts these
 * functions in the way of the real ones. */
#include "scene/json/keys.h"
#include "scene/shapes/store.h"

enum { MOST_COPIES = 50 };

__typeof__(tac_shapes_load_mesh) __real_tac_shapes_load_mesh, __wrap_tac_shapes_load_mesh;
tac_value_reader __real_tac_read_counts, __wrap_tac_read_counts;

const tac_geometry *__wrap_tac_shapes_load_mesh(tac_shape_store *store, const char *name, tac_fault *fault) {
    return __real_tac_shapes_load_mesh(store, strchr(name, '/') ? "missing.obj" : name, fault);
}

/* What is past the limit is the reader's to refuse. */
bool __wrap_tac_read_counts(tac_reading *reading, const json_t *value, const tac_key *key, void *field) {
    if (!__real_tac_read_counts(reading, value, key, field)) return false;
    const uint32_t *count = field;
    double copies = (double)count[0] * count[1] * count[2];
    return copies <= MOST_COPIES || copies > TAC_MAX_ENTITIES ||
           tac_refuse(reading->fault, "would take long");
}
