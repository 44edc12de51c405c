/* Queries into the past of random worlds, against the same queries in a still world that is built from a full
 * copy of every tick (Q2). */
#include "core/store.h"
#include "physics/support/shapes_levels.h"
#include "support/random.h"

#include <string.h>

enum { ENTITIES = 90, ATTACHMENTS = 12, TICKS = 70, HISTORY = 19, QUERIES = 12, HALF_RANGE = 9 };

/* All of one entity at the end of a tick. */
typedef struct portrait {
    uint32_t incarnation; /* 0 if it was not alive */
    bool present, jumped;
    tac_position position;
    tac_quat rotation;
    tac_collider_def collider;
    tac_body_state state;
} portrait;

typedef struct trial {
    rig sim;
    random_source random;
    tac_position centre;
    tac_shape hull, pair;
    int now;
    portrait album[TICKS + 1][ENTITIES];
    size_t hits;
} trial;

static tac_id id_of(uint32_t index) {
    return numbered(index + 1);
}

/* The last few are attachments of the first few. */
static bool is_attachment(uint32_t index) {
    return index >= ENTITIES - ATTACHMENTS;
}

static uint32_t parent_of(uint32_t index) {
    return (index - (ENTITIES - ATTACHMENTS)) / 2;
}

static tac_position shifted(tac_position place, tac_vec3 by) {
    return at(place.x + by.x, place.y + by.y, place.z + by.z);
}

static tac_position random_place(trial *test, uint32_t index) {
    if (is_attachment(index)) return shifted(at(0, 0, 0), random_vec3(&test->random, -2, 2));
    return shifted(test->centre, random_vec3(&test->random, -HALF_RANGE, HALF_RANGE));
}

static tac_shape random_form(trial *test) {
    tac_vec3 size = random_vec3(&test->random, 0.1F, 0.8F);
    const tac_shape shapes[] = {ball(size.x),
                                capsule(2 * size.x, size.y),
                                cuboid(size.x, size.y, size.z),
                                cuboid(2, size.y / 4, 0.1),
                                test->hull,
                                test->pair};
    return shapes[random_below(&test->random, COUNT_OF(shapes))];
}

static void spawn_at_random(trial *test, uint32_t index) {
    if (is_attachment(index) && !tac_entity_find(test->sim.world, id_of(parent_of(index)))) return;
    tac_shape shape = random_form(test);
    body made = with_id(dynamic_solid(shape, random_place(test, index)), id_of(index));
    made.entity.rotation = random_rotation(&test->random);
    made.collider.body = random_below(&test->random, 3);
    made.collider.arm_after = random_below(&test->random, 4) == 0 ? 3 : 0;
    made.collider.linear_damping = made.collider.angular_damping = 20;
    made.collider.cullable = index % 5 == 4;
    made.collider.focus = index == 7;
    if (is_attachment(index)) {
        made.collider.body = TAC_BODY_KINEMATIC;
        made.collider.parent = id_of(parent_of(index));
    }
    spawn(test->sim, made);
}

static void jump(trial *test, uint32_t index) {
    tac_quat rotation = random_rotation(&test->random);
    EXPECT_OK(tac_entity_teleport(test->sim.world, id_of(index), random_place(test, index), &rotation));
    for (uint32_t i = 0; i < ENTITIES; i++)
        test->album[test->now + 1][i].jumped |= i == index || (is_attachment(i) && parent_of(i) == index);
}

/* One that does not suit the body is refused, which must leave no trace either. */
static void command_at_random(trial *test) {
    uint32_t index = random_below(&test->random, ENTITIES), choice = random_below(&test->random, 12);
    tac_id id = id_of(index);
    tac_physics *physics = test->sim.physics;
    tac_vec3 push = random_vec3(&test->random, -15, 15);
    tac_quat rotation = random_rotation(&test->random);
    if (!tac_entity_find(test->sim.world, id)) {
        spawn_at_random(test, index);
        return;
    }
    switch (choice) {
    case 0: EXPECT_OK(tac_entity_despawn(test->sim.world, id)); break;
    case 1: jump(test, index); break;
    case 2: set_shape(test->sim, id, random_form(test)); break;
    case 3: tac_physics_raise_shell(physics, id, push.x > 0 ? STELLA : OCTAHEDRON, index % 3); break;
    case 4: EXPECT_OK(tac_physics_drop_shell(physics, id, 0)); break;
    case 5: EXPECT_OK(tac_physics_set_enabled(physics, id, push.x > -5)); break;
    case 6: EXPECT_OK(tac_physics_set_filter(physics, id, push.x > 0 ? 1 : 2, UINT32_MAX)); break;
    case 7: tac_physics_set_body_kind(physics, id, random_below(&test->random, 3)); break;
    case 8: tac_physics_move_to(physics, id, random_place(test, index), &rotation); break;
    case 9: tac_entity_set_angular_velocity(test->sim.world, id, push); break;
    default: tac_entity_set_velocity(test->sim.world, id, push);
    }
}

static void take_portraits(trial *test) {
    for (uint32_t i = 0; i < ENTITIES; i++) {
        const tac_entity *entity = tac_entity_find(test->sim.world, id_of(i));
        portrait *own = &test->album[test->now][i];
        if (!entity) continue;
        *own = (portrait){entity->incarnation,
                          false,
                          own->jumped,
                          entity->position,
                          entity->rotation,
                          collider_of(test->sim, id_of(i)),
                          state_of(test->sim, id_of(i))};
        /* A restored world has its own copies, which go when it does. */
        if (own->collider.shape.type == TAC_SHAPE_HULL) own->collider.shape = test->hull;
        if (own->collider.shape.type == TAC_SHAPE_COMPOUND) own->collider.shape = test->pair;
    }
    /* A query that covers all finds those that are present, culled or not. */
    tac_hit present[ENTITIES];
    size_t count;
    tac_overlap_query everything = query_for(ball(1000), test->centre);
    EXPECT_OK(
        tac_physics_overlap(test->sim.physics, &everything, present, sizeof *present, ENTITIES, &count));
    for (size_t i = 0; i < count; i++) test->album[test->now][present[i].id.low - 1].present = true;
}

static tac_quat slerp(tac_quat a, tac_quat b, double part) {
    double cosine = (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
    double angle = acos(fmin(fabs(cosine), 1)) + 1e-9;
    float p = (float)(sin((1 - part) * angle) / sin(angle));
    float q = (float)copysign(sin(part * angle) / sin(angle), cosine);
    return (tac_quat){p * a.x + q * b.x, p * a.y + q * b.y, p * a.z + q * b.z, p * a.w + q * b.w};
}

static tac_position lerp(tac_position a, tac_position b, double part) {
    return at(a.x + part * (b.x - a.x), a.y + part * (b.y - a.y), a.z + part * (b.z - a.z));
}

/* Attachments are spawned as such, so that they are posed by their parents. */
static void pose_still(const trial *test, rig still, uint32_t index, int tick, double part) {
    const portrait *from = &test->album[tick][index], *to = &test->album[tick + 1][index];
    const tac_entity *living = tac_entity_find(test->sim.world, id_of(index));
    if (!living || living->incarnation != from->incarnation) return;
    if (to->jumped) part = 0;
    body made =
        with_id(static_solid(from->collider.shape, lerp(from->position, to->position, part)), id_of(index));
    made.entity.rotation = slerp(from->rotation, to->rotation, part);
    made.collider.shell = from->collider.shell;
    made.collider.group = from->present ? from->collider.group : 0;
    if (is_attachment(index) && part > 0) {
        made.collider.body = TAC_BODY_KINEMATIC;
        made.collider.parent = from->collider.parent;
        made.entity.position = lerp(shifted(at(0, 0, 0), from->state.local_position),
                                    shifted(at(0, 0, 0), to->state.local_position), part);
        made.entity.rotation = slerp(from->state.local_rotation, to->state.local_rotation, part);
    }
    spawn(still, made);
}

typedef struct answer {
    size_t count;
    tac_hit hits[ENTITIES];
} answer;

static answer ask(rig sim, tac_cast_query cast, bool overlaps) {
    answer got;
    tac_overlap_query query = query_for(cast.shape, cast.ray.origin);
    query.mask = cast.mask;
    query.ago = cast.ago;
    EXPECT_OK(overlaps
                  ? tac_physics_overlap(sim.physics, &query, got.hits, sizeof(tac_hit), ENTITIES, &got.count)
                  : tac_physics_cast(sim.physics, &cast, got.hits, sizeof(tac_hit), ENTITIES, &got.count));
    return got;
}

static const tac_hit *hit_on(const answer *found, tac_id id) {
    for (size_t i = 0; i < found->count; i++) {
        if (tac_id_equal(found->hits[i].id, id)) return &found->hits[i];
    }
    return NULL;
}

/* Each is aimed near some entity, so that many only just hit or miss. */
static void compare_one(trial *test, rig still, float ago) {
    const tac_entity *target = tac_entity_find(still.world, id_of(random_below(&test->random, ENTITIES)));
    tac_position aim = shifted(target ? target->position : test->centre, random_vec3(&test->random, -1, 1));
    uint32_t kind = random_below(&test->random, 4);
    bool overlaps = kind == 0;
    tac_vec3 way = random_vec3(&test->random, -9, 9);
    tac_cast_query query = ray_from(overlaps ? aim : shifted(aim, vec(-way.x, -way.y, -way.z)), way);
    if (kind < 2) query.shape = ball(random_between(&test->random, 0.05F, 1));
    query.find = kind == 3 ? TAC_FIND_NEAREST : TAC_FIND_ALL;
    query.mask = 1 + random_below(&test->random, 3);
    query.sensors = true;

    answer wanted = ask(still, query, overlaps);
    query.ago = ago;
    answer got = ask(test->sim, query, overlaps);
    if (got.count != wanted.count)
        FAIL("tick %d, ago %g, kind %u: %zu hits, not %zu", test->now, ago, kind, got.count, wanted.count);
    for (size_t i = 0; i < wanted.count; i++) {
        const tac_hit *hit = hit_on(&got, wanted.hits[i].id);
        EXPECT(hit && hit->part == wanted.hits[i].part);
        EXPECT_NEAR(hit->distance, wanted.hits[i].distance, 0.005);
    }
    test->hits += got.count;
}

static void compare_at_a_random_time(trial *test) {
    float ago = (float)(1 + random_below(&test->random, HISTORY));
    if (random_below(&test->random, 3) > 0) ago -= random_between(&test->random, 0, 0.99F);
    double time = fmax(test->now - (double)ago, 0);
    rig still = rig_without_gravity();
    for (uint32_t i = 0; i < ENTITIES; i++) pose_still(test, still, i, (int)time, time - floor(time));
    for (int i = 0; i < QUERIES; i++) compare_one(test, still, ago);
    rig_destroy(still);
}

static void begin(trial *test, uint32_t seed) {
    static const uint32_t tick_rates[] = {60, 20, 150};
    tac_physics_def def = weightless_def();
    def.history = HISTORY;
    def.lod_radius = seed % 2 ? 8.0F : 0.0F;
    const tac_child parts[] = {child(ball(0.4), 1, 0, 0), child(cuboid(0.2, 0.5, 0.3), -0.5, 0.5, 0)};
    *test = (trial){.sim = rig_from(def),
                    .random = {seed},
                    .centre = seed % 4 == 3 ? at(1e7, -3e6, 5e5) : at(0, 0, 0),
                    .hull = box_hull(vec(0.3, 0.5, 0.2), vec(0.8, 0, 0)),
                    .pair = compound(parts, COUNT_OF(parts))};
    test->sim.tick_rate = tick_rates[seed % COUNT_OF(tick_rates)];
    for (uint32_t i = 0; i < ENTITIES; i++) spawn_at_random(test, i);
    take_portraits(test);
    tick(test->sim);
    test->now = 1;
    take_portraits(test);
}

/* Goes on in a new world. */
static void pass_through_a_snapshot(trial *test) {
    tac_snapshot *snapshot;
    size_t size;
    EXPECT_OK(tac_world_save(test->sim.world, NULL, &snapshot));
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    tac_physics_def def = weightless_def();
    def.history = HISTORY;
    rig next = rig_from(def);
    next.tick_rate = test->sim.tick_rate;
    EXPECT_OK(tac_world_restore(next.world, NULL, bytes, size));
    tac_snapshot_destroy(snapshot);
    TAC_SWAP(rig, test->sim, next);
    rig_destroy(next);
}

/* Plays on for a while, saving as it goes, and then takes it all back. */
static void dream(trial *test) {
    enum { DREAM_TICKS = HISTORY + 2 };
    static portrait next[ENTITIES];
    memcpy(next, test->album[test->now + 1], sizeof next);
    tac_rollback *rollback;
    EXPECT_OK(tac_rollback_create(test->sim.world, NULL, DREAM_TICKS, &rollback));
    for (int n = 0; n < DREAM_TICKS; n++) {
        if (n % 3 == 0) EXPECT_OK(tac_rollback_save(rollback));
        for (int i = 0; i < 6; i++) command_at_random(test);
        EXPECT_OK(tac_physics_run_tick(test->sim.physics, (tac_duration){1, test->sim.tick_rate}));
    }
    EXPECT_OK(tac_rollback_restore(rollback, (uint64_t)test->now));
    EXPECT_OK(tac_rollback_destroy(rollback));
    memcpy(test->album[test->now + 1], next, sizeof next);
}

static void play_a_tick(trial *test) {
    /* Now and then so much changes at once that the history starts a new era. */
    for (int i = test->now % 23 < 3 ? 120 : 6; i > 0; i--) command_at_random(test);
    if (test->now % 13 == 0) pass_through_a_snapshot(test);
    if (test->now % 11 == 0) dream(test);
    compare_at_a_random_time(test);
    EXPECT_OK(tac_physics_run_tick(test->sim.physics, (tac_duration){1, test->sim.tick_rate}));
    test->now++;
    take_portraits(test);
    compare_at_a_random_time(test);
}

TEST(the_past_is_what_a_full_copy_of_each_tick_says) {
    static trial test;
    for (uint32_t seed = 1; seed <= 6; seed++) {
        begin(&test, seed);
        while (test.now < TICKS) play_a_tick(&test);
        EXPECT(test.hits > 500);
        rig_destroy(test.sim);
        tac_geometry_release(test.hull.geometry);
        tac_geometry_release(test.pair.geometry);
    }
}
