/* Moving quads between records and lanes.
 *
 * A vector is filled with the quads of lanes 0, 4, 8 and 12, the next with those of 1, 5, 9 and 13, and so
 * on. One 4 × 4 transpose within each group of four then sorts them, at any width. */
#pragma once

#include "physics/solver/lanes.h"

/* One quad of each of LANES records. */
typedef struct lane_quads {
    char *first; /* the quad in record 0 */
    size_t stride;
    const uint32_t *indices;
} lane_quads;

/* The quad that starts at `field`, in the records of `array` that have these indices. */
#define QUADS(array, field, indices) \
    ((lane_quads){(char *)(array) + offsetof(__typeof__(*(array)), field), sizeof *(array), (indices)})

TAC_ALWAYS_INLINE char *quad_address(lane_quads quads, int lane) {
    return quads.first + quads.stride * quads.indices[lane];
}

#if LANES == 1

TAC_ALWAYS_INLINE lanes4 lanes_gather(lane_quads quads) {
    lanes4 value;
    memcpy(&value, quad_address(quads, 0), sizeof value);
    return value;
}

TAC_ALWAYS_INLINE void lanes_scatter(lane_quads quads, lanes4 value) {
    memcpy(quad_address(quads, 0), &value, sizeof value);
}

#else

typedef float quad __attribute__((vector_size(4 * sizeof(float))));

TAC_ALWAYS_INLINE quad quad_load(lane_quads quads, int lane) {
    quad value;
    memcpy(&value, quad_address(quads, lane), sizeof value);
    return value;
}

TAC_ALWAYS_INLINE void quad_store(lane_quads quads, int lane, quad value) {
    memcpy(quad_address(quads, lane), &value, sizeof value);
}

#define QUAD_OF(vector, first) \
    __builtin_shufflevector(vector, vector, first, (first) + 1, (first) + 2, (first) + 3)
#define JOIN_4(low, high) __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7)
#define JOIN_8(low, high) \
    __builtin_shufflevector(low, high, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)

/* Two neighbouring lanes of one vector, each followed by the same lane of the other. */
#define ZIP_AT(lane) (lane), (lane) + LANES, (lane) + 1, (lane) + 1 + LANES

#if LANES == 4
#define ZIP(a, b, lane) __builtin_shufflevector(a, b, ZIP_AT(lane))
#elif LANES == 8
#define ZIP(a, b, lane) __builtin_shufflevector(a, b, ZIP_AT(lane), ZIP_AT((lane) + 4))
#else
#define ZIP(a, b, lane) \
    __builtin_shufflevector(a, b, ZIP_AT(lane), ZIP_AT((lane) + 4), ZIP_AT((lane) + 8), ZIP_AT((lane) + 12))
#endif

TAC_ALWAYS_INLINE lanes load_every_fourth(lane_quads quads, int lane) {
#if LANES == 4
    return quad_load(quads, lane);
#elif LANES == 8
    return JOIN_4(quad_load(quads, lane), quad_load(quads, lane + 4));
#else
    return JOIN_8(JOIN_4(quad_load(quads, lane), quad_load(quads, lane + 4)),
                  JOIN_4(quad_load(quads, lane + 8), quad_load(quads, lane + 12)));
#endif
}

TAC_ALWAYS_INLINE void store_every_fourth(lane_quads quads, int lane, lanes value) {
    quad_store(quads, lane, QUAD_OF(value, 0));
#if LANES >= 8
    quad_store(quads, lane + 4, QUAD_OF(value, 4));
#endif
#if LANES == 16
    quad_store(quads, lane + 8, QUAD_OF(value, 8));
    quad_store(quads, lane + 12, QUAD_OF(value, 12));
#endif
}

TAC_ALWAYS_INLINE lanes4 transpose(lanes a, lanes b, lanes c, lanes d) {
    lanes low_ac = ZIP(a, c, 0), low_bd = ZIP(b, d, 0), high_ac = ZIP(a, c, 2), high_bd = ZIP(b, d, 2);
    return (lanes4){{ZIP(low_ac, low_bd, 0), ZIP(low_ac, low_bd, 2), ZIP(high_ac, high_bd, 0)},
                    ZIP(high_ac, high_bd, 2)};
}

TAC_ALWAYS_INLINE lanes4 lanes_gather(lane_quads quads) {
    return transpose(load_every_fourth(quads, 0), load_every_fourth(quads, 1), load_every_fourth(quads, 2),
                     load_every_fourth(quads, 3));
}

TAC_ALWAYS_INLINE void lanes_scatter(lane_quads quads, lanes4 value) {
    lanes4 rows = transpose(value.xyz.x, value.xyz.y, value.xyz.z, value.w);
    store_every_fourth(quads, 0, rows.xyz.x);
    store_every_fourth(quads, 1, rows.xyz.y);
    store_every_fourth(quads, 2, rows.xyz.z);
    store_every_fourth(quads, 3, rows.w);
}

#endif

/* For a quad whose fourth float is unused. */
TAC_ALWAYS_INLINE void lanes3_scatter(lane_quads quads, lanes3 value) {
    lanes_scatter(quads, (lanes4){value, lanes_splat(0)});
}
