/* Each value is drawn in a statement of its own: C leaves the order of arguments and initialisers open. */
#include "fuzz/calls/draws.h"

static const float EXTREMES[256 - FIRST_EXTREME] = {
    NAN,   INFINITY, 3e38F,  1e-42F, 1e-20F, 1e-6F, 5e-4F, 1e-3F, 0.01F, 0.999999F, 10,
    30,    100,      400,    1e3F,   1e4F,   5e4F,  1e5F,  1e6F,  1e7F,  2e7F,      1e9F,
    1e12F, 0,        -1e-3F, -1,     -400,   -1e3F, -1e4F, -1e5F, -2e7F, -1e12F};

static uint32_t draw_byte(draws *from) {
    if (from->left.size == 0) return 0;
    from->left.size--;
    return *from->left.bytes++;
}

uint32_t draw_below(draws *from, uint32_t bound) {
    return draw_byte(from) % bound;
}

bool draw_flag(draws *from) {
    return draw_below(from, 2);
}

tac_id draw_id(draws *from) {
    uint32_t byte = draw_byte(from);
    return (tac_id){0, byte == UINT8_MAX ? 0 : 1 + byte % ID_COUNT};
}

uint32_t draw_ticks(draws *from) {
    static const uint32_t extremes[] = {TAC_MAX_DELAY, TAC_MAX_DELAY + 1, TAC_FOR_EVER};
    uint32_t byte = draw_byte(from);
    return byte < FIRST_EXTREME ? byte % 4 : extremes[byte % TAC_COUNT_OF(extremes)];
}

static float draw_signed(draws *from, float unit) {
    uint32_t byte = draw_byte(from), steps = byte / 2;
    if (byte >= FIRST_EXTREME) return EXTREMES[byte - FIRST_EXTREME];
    return (byte % 2 ? -unit : unit) * (float)steps / 64;
}

float draw_number(draws *from) {
    return draw_signed(from, 1);
}

float draw_amount(draws *from, float unit) {
    uint32_t byte = draw_byte(from);
    return byte < FIRST_EXTREME ? unit * (float)((byte + 63) % FIRST_EXTREME + 1) / 128
                                : EXTREMES[byte - FIRST_EXTREME];
}

float draw_size(draws *from) {
    return draw_amount(from, 1);
}

tac_vec3 draw_vec3(draws *from, float unit) {
    tac_vec3 v;
    v.x = draw_signed(from, unit);
    v.y = draw_signed(from, unit);
    v.z = draw_signed(from, unit);
    return v;
}

tac_position draw_position(draws *from) {
    tac_vec3 v = draw_vec3(from, 1);
    return (tac_position){v.x, v.y, v.z};
}

tac_quat draw_rotation(draws *from) {
    uint32_t byte = draw_byte(from), x = byte % 4, y = byte / 4 % 4, z = byte / 16 % 4;
    return (tac_quat){(float)x, (float)y, (float)z,
                      byte < FIRST_EXTREME ? 1 : EXTREMES[byte - FIRST_EXTREME]};
}

tac_shell draw_shell(draws *from) {
    tac_shell shell;
    shell.type = draw_below(from, 4) ^ 1;
    shell.scale = 1 + draw_size(from);
    return shell;
}

tac_shape draw_shape(draws *from) {
    uint32_t kind = draw_below(from, 8);
    tac_vec3 sizes;
    sizes.x = draw_size(from);
    sizes.y = draw_size(from);
    sizes.z = draw_size(from);
    const tac_geometry *geometry = kind < 5 ? NULL : from->geometries[kind % GEOMETRY_COUNT];
    if (geometry) return tac_shape_of(geometry);
    if (kind == 4) return (tac_shape){0};
    if (kind == 2) return tac_shape_capsule(sizes.y, sizes.x);
    return kind == 1 ? tac_shape_ball(sizes.x) : tac_shape_cuboid(sizes.x, sizes.y, sizes.z);
}
