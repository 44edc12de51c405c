#include "physics/support/character_rig.h"

static const tac_quat UNTURNED = {0, 0, 0, 1};
static const double HALF_WIDTH = 8, CELL = 0.1;

void add_block(level *plan, tac_vec3 centre, tac_vec3 half_extents, tac_quat rotation) {
    EXPECT(plan->count < MOST_BLOCKS);
    plan->blocks[plan->count++] = (tac_child){.shape = cuboid(half_extents.x, half_extents.y, half_extents.z),
                                              .position = centre,
                                              .rotation = rotation};
}

void add_step(level *plan, double from_x, double to_x, double top) {
    add_block(plan, vec((from_x + to_x) / 2, (top - 1) / 2, 0),
              vec((to_x - from_x) / 2, (top + 1) / 2, HALF_WIDTH), UNTURNED);
}

void add_ramp(level *plan, double from_x, double to_x, double angle) {
    double run = to_x - from_x, half = 0.25;
    tac_vec3 centre = vec(from_x + run / 2 + half * sin(angle), run / 2 * tan(angle) - half * cos(angle), 0);
    add_block(plan, centre, vec(run / 2 / cos(angle), half, HALF_WIDTH), turn_about(vec(0, 0, 1), angle));
}

level level_floor(void) {
    level plan = {0};
    add_step(&plan, -HALF_WIDTH, 1, 0);
    add_step(&plan, 1, HALF_WIDTH, 0);
    return plan;
}

tac_id spawn_geometry(rig sim, tac_geometry *geometry, tac_position position) {
    tac_id id = spawn(sim, static_solid(tac_shape_of(geometry), position));
    tac_geometry_release(geometry);
    return id;
}

static tac_id spawn_boxes(rig sim, const level *plan) {
    tac_id first = {0, 0};
    for (size_t i = 0; i < plan->count; i++) {
        const tac_child *block = &plan->blocks[i];
        body made = static_solid(block->shape, at(block->position.x, block->position.y, block->position.z));
        made.entity.rotation = block->rotation;
        tac_id id = spawn(sim, made);
        if (i == 0) first = id;
    }
    return first;
}

/* Corners are numbered by a bit for each axis, which is set on its positive side. */
static tac_vec3 corner_of(const tac_child *block, uint32_t number) {
    tac_vec3 half = block->shape.half_extents;
    double x = number & 1 ? half.x : -half.x, y = number & 2 ? half.y : -half.y,
           z = number & 4 ? half.z : -half.z;
    tac_quat q = block->rotation;
    double tx = 2 * (q.y * z - q.z * y), ty = 2 * (q.z * x - q.x * z), tz = 2 * (q.x * y - q.y * x);
    return vec(block->position.x + x + q.w * tx + q.y * tz - q.z * ty,
               block->position.y + y + q.w * ty + q.z * tx - q.x * tz,
               block->position.z + z + q.w * tz + q.x * ty - q.y * tx);
}

static tac_geometry *mesh_of(const level *plan) {
    static const uint32_t faces[36] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4,
                                       2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    tac_vec3 vertices[8 * MOST_BLOCKS];
    uint32_t indices[36 * MOST_BLOCKS];
    for (uint32_t block = 0; block < plan->count; block++) {
        for (uint32_t i = 0; i < 8; i++) vertices[8 * block + i] = corner_of(&plan->blocks[block], i);
        for (uint32_t i = 0; i < 36; i++) indices[36 * block + i] = 8 * block + faces[i];
    }
    tac_geometry *mesh = NULL;
    EXPECT_OK(tac_geometry_create_mesh(NULL, vertices, 8 * plan->count, indices, 12 * plan->count, &mesh));
    return mesh;
}

static tac_geometry *heightfield_of(const level *plan) {
    enum { SIDE = 161, SKY = 16 };
    static float heights[SIDE * SIDE];
    rig model = rig_without_gravity();
    spawn_boxes(model, plan);
    tac_cast_query query = tac_cast_query_default();
    for (size_t row = 0; row < SIDE; row++) {
        for (size_t column = 0; column < SIDE; column++) {
            tac_position above = at((double)column * CELL - HALF_WIDTH, SKY, (double)row * CELL - HALF_WIDTH);
            query.ray = (tac_ray){above, vec(0, -1, 0), 2 * SKY};
            tac_hit hit;
            size_t count = 0;
            EXPECT_OK(tac_physics_cast(model.physics, &query, &hit, sizeof hit, 1, &count));
            heights[row * SIDE + column] = count ? (float)hit.point.y : -SKY;
        }
    }
    rig_destroy(model);
    tac_geometry *field = NULL;
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, SIDE, SIDE, (float)CELL, (float)CELL, &field));
    return field;
}

tac_id spawn_level(rig sim, const level *plan, level_kind kind) {
    if (kind == LEVEL_BOXES) return spawn_boxes(sim, plan);
    if (kind == LEVEL_MESH) return spawn_geometry(sim, mesh_of(plan), at(0, 0, 0));
    if (kind == LEVEL_HEIGHTFIELD)
        return spawn_geometry(sim, heightfield_of(plan), at(-HALF_WIDTH, 0, -HALF_WIDTH));
    tac_geometry *compound = NULL;
    EXPECT_OK(tac_geometry_create_compound(NULL, plan->blocks, sizeof *plan->blocks, plan->count, &compound));
    return spawn_geometry(sim, compound, at(0, 0, 0));
}

body hero_at(double x, double feet, double z) {
    return kinematic_solid(capsule(HERO_CENTRE - HERO_RADIUS, HERO_RADIUS), at(x, feet + HERO_CENTRE, z));
}

tac_id spawn_character(rig sim, body made, tac_character_def def) {
    tac_id id = spawn(sim, made);
    EXPECT_OK(tac_character_set(sim.physics, id, &def));
    return id;
}

stage stage_of(const level *plan, level_kind kind, body hero) {
    stage set = {.sim = rig_with_gravity()};
    set.level = spawn_level(set.sim, plan, kind);
    set.hero = spawn_character(set.sim, hero, tac_character_def_default());
    ticks(set.sim, 10);
    return set;
}

stage flat_stage(void) {
    level plan = {0};
    add_block(&plan, vec(0, -0.5, 0), vec(50, 0.5, 50), UNTURNED);
    return stage_of(&plan, LEVEL_BOXES, hero_at(0, 0, 0));
}

void walk(rig sim, tac_id id, double x, double z) {
    EXPECT_OK(tac_character_walk(sim.physics, id, vec(x, 0, z)));
}

void jump(rig sim, tac_id id, double speed) {
    EXPECT_OK(tac_character_jump(sim.physics, id, (float)speed));
}

tac_character_state footing_of(rig sim, tac_id id) {
    tac_character_state state;
    EXPECT_OK(tac_character_read(sim.physics, id, &state, sizeof state));
    return state;
}

double feet_of(rig sim, tac_id id) {
    tac_shape shape = collider_of(sim, id).shape;
    return position_of(sim, id).y - shape.half_height - shape.radius;
}

void grounded_ticks(rig sim, tac_id id, int count) {
    for (int done = 1; done <= count; done++) {
        tick(sim);
        tac_position place = position_of(sim, id);
        if (!footing_of(sim, id).grounded)
            FAIL("in the air after %d ticks, at (%g, %g, %g)", done, place.x, place.y, place.z);
    }
}

void still_ticks(rig sim, tac_id id, int count) {
    tac_position start = position_of(sim, id);
    for (int done = 0; done < count; done++) {
        tick(sim);
        EXPECT_XYZ(position_of(sim, id), start.x, start.y, start.z, 1e-4);
    }
}

double highest_in_ticks(rig sim, tac_id id, int count) {
    double highest = feet_of(sim, id);
    for (int done = 0; done < count; done++) {
        tick(sim);
        highest = fmax(highest, feet_of(sim, id));
    }
    return highest;
}
