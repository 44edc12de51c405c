/* A step spares itself tests whose outcome it knows. No game can tell, and neither can a restored world. */
#include "core/rollback/rollback.h"
#include "physics/support/job_system.h"
#include "physics/support/snapshot_rig.h"

#define TOUCH 0.005  /* E5, in metres */
#define RELEASE 0.02 /* E5 */

#define SLIDER numbered(1)

enum { SLIDER_KINDS = 4 };

/* Each is 0.5 m high. The ball rolls, and the others have no friction. */
static body slider_of_kind(int kind, tac_position position) {
    const tac_shape shapes[SLIDER_KINDS] = {ball(0.25), capsule(0.1, 0.15), cuboid(0.6, 0.25, 0.4),
                                            cube(0.25)};
    body made = with_id(dynamic_solid(shapes[kind], position), SLIDER);
    made.collider.lock_rotation = kind == 1 || kind == 2;
    if (kind > 0) made.collider.friction = 0;
    return made;
}

/* A floor of 10 m square, tilted about z, and a body that sets out from the middle of its top. */
static rig slide_on(tac_body_kind floor_kind, int slider_kind, double tilt, tac_vec3 velocity) {
    rig sim = rig_with_gravity();
    body floor = with_id(static_solid(cuboid(5, 0.5, 5), at(0, 0, 0)), FLOOR);
    body slider = moving(slider_of_kind(slider_kind, at(-0.75 * sin(tilt), 0.75 * cos(tilt), 0)), velocity);
    floor.collider.body = floor_kind;
    floor.entity.rotation = slider.entity.rotation = turn_about(vec(0, 0, 1), tilt);
    spawn(sim, floor);
    spawn(sim, slider);
    return sim;
}

static void expect_touch_to_follow_gap(rig sim) {
    double gap = distance_between(sim, SLIDER, FLOOR).distance;
    if (contact_count(sim, SLIDER) == 0) {
        if (gap < TOUCH - 1e-4) FAIL("there is no contact at a gap of %g m", gap);
    } else if (gap > RELEASE + 1e-4 && only_contact(sim, SLIDER).impulse == 0) {
        FAIL("there is a contact at a gap of %g m", gap);
    }
}

/* E5. Only a static floor is taken for a plane, so a kinematic one says what should happen. */
TEST(a_body_slides_off_the_rim_of_a_static_floor_as_off_a_kinematic_one) {
    random_source dice = {1};
    for (int round = 0; round < 40; round++) {
        double heading = random_between(&dice, 0, 6.28F), speed = random_between(&dice, 2, 14);
        double tilt = round % 3 ? 0 : random_between(&dice, -0.3F, 0.3F), along = speed * cos(heading);
        tac_vec3 velocity = vec(along * cos(tilt), along * sin(tilt), speed * sin(heading));
        rig sim = slide_on(TAC_BODY_STATIC, round % SLIDER_KINDS, tilt, velocity);
        rig judge = slide_on(TAC_BODY_KINEMATIC, round % SLIDER_KINDS, tilt, velocity);
        for (int n = 0; n == 0 || contact_count(judge, SLIDER) > 0; n++) {
            EXPECT(n < 600);
            tick(sim);
            tick(judge);
            expect_touch_to_follow_gap(sim);
            tac_position wanted = position_of(judge, SLIDER);
            EXPECT_XYZ(position_of(sim, SLIDER), wanted.x, wanted.y, wanted.z, 0.01);
        }
        rig_destroy(sim);
        rig_destroy(judge);
    }
}

enum { FLOOR_MOVED, FLOOR_SHRUNK, FLOOR_SINKS, FLOOR_TURNED, SLIDER_JUMPS, SLIDER_SHRUNK, UPSETS };

/* Returns the reason that the stop must have. */
static tac_reason upset(rig sim, int how) {
    tac_quat on_its_side = turn_about(vec(0, 0, 1), PI / 2);
    switch (how) {
    case FLOOR_MOVED: teleport(sim, FLOOR, at(-6, 0, 0)); break;
    case FLOOR_SHRUNK: set_shape(sim, FLOOR, cube(0.5)); return TAC_REASON_RESHAPED;
    case FLOOR_SINKS:
        EXPECT_OK(tac_physics_set_body_kind(sim.physics, FLOOR, TAC_BODY_KINEMATIC));
        set_velocity(sim, FLOOR, vec(0, -3, 0));
        break;
    case FLOOR_TURNED: EXPECT_OK(tac_entity_teleport(sim.world, FLOOR, at(0, 0, 0), &on_its_side)); break;
    case SLIDER_JUMPS: set_velocity(sim, SLIDER, vec(4, 3, 0)); break;
    default: set_shape(sim, SLIDER, ball(0.1)); return TAC_REASON_RESHAPED;
    }
    return TAC_REASON_SEPARATED;
}

/* E3, E5 */
TEST(a_sliding_body_loses_its_floor_in_the_tick_that_parts_them) {
    for (int kind = 0; kind < SLIDER_KINDS; kind++) {
        for (int how = 0; how < UPSETS; how++) {
            rig sim = slide_on(TAC_BODY_STATIC, kind, 0, vec(4, 0, 0));
            EXPECT_ONLY_START(ticks(sim, 30), FLOOR, SLIDER);
            tac_reason reason = upset(sim, how);
            EXPECT_ONLY_STOP(tick(sim), FLOOR, SLIDER, reason);
            for (int n = 0; n < 60; n++) {
                tick(sim);
                expect_touch_to_follow_gap(sim);
            }
            rig_destroy(sim);
        }
    }
}

/* E5 */
TEST(a_body_that_drifts_off_or_onto_a_floor_as_it_slides_is_judged_by_its_gap) {
    for (int kind = 0; kind < SLIDER_KINDS; kind++) {
        rig sim = rig_without_gravity();
        spawn(sim, with_id(ground(), FLOOR));
        spawn(sim, slider_of_kind(kind, at(0, 0.25, 0)));
        size_t events = 0;
        for (int n = 0; n < 120; n++) {
            set_velocity(sim, SLIDER, vec(3, n < 60 ? 0.03 : -0.03, 1));
            events += tick(sim).count;
            expect_touch_to_follow_gap(sim);
        }
        assert_int_equal(events, 3);
        rig_destroy(sim);
    }
}

/* E5. The bounds hold it back by a teleport in every tick. */
TEST(a_body_that_slides_along_clamping_bounds_keeps_its_floor_up_to_the_rim) {
    tac_physics_def def = tac_physics_def_default();
    def.bounds_policy = TAC_BOUNDS_CLAMP;
    def.bounds_min = at(-1, -50, -50);
    def.bounds_max = at(1, 50, 50);
    rig sim = rig_from(def);
    spawn(sim, with_id(static_solid(cuboid(5, 0.5, 5), at(0, 0, 0)), FLOOR));
    spawn(sim, slider_of_kind(1, at(0, 0.75, 0)));
    while (position_of(sim, SLIDER).z < 6) {
        set_velocity(sim, SLIDER, vec(5, velocity_of(sim, SLIDER).y, 3));
        tick(sim);
        expect_touch_to_follow_gap(sim);
        if (position_of(sim, SLIDER).z < 5) assert_int_equal(contact_count(sim, SLIDER), 1);
    }
    assert_int_equal(contact_count(sim, SLIDER), 0);
    rig_destroy(sim);
}

/* E11. A pair remembers which command parted it in the place of how far it may travel untested. */
TEST(a_pair_that_a_command_parts_and_another_rejoins_is_watched_as_before) {
    rig sim = slide_on(TAC_BODY_STATIC, 1, 0, vec(6, 0, 0));
    ticks(sim, 10);
    teleport(sim, FLOOR, at(0, -1, 0));
    teleport(sim, FLOOR, at(0, 0, 0));
    EXPECT_NO_EVENTS(ticks(sim, 10));
    EXPECT_ONLY_STOP(ticks(sim, 60), FLOOR, SLIDER, TAC_REASON_SEPARATED);
    rig_destroy(sim);
}

static void restore_from(rig copy, rig original) {
    tac_buffer bytes = saved_world(original.world, NULL);
    EXPECT_OK(tac_world_restore(copy.world, NULL, bytes.items, bytes.count));
    discard(bytes);
}

static void expect_same_state(rig got, rig wanted) {
    if (tac_physics_hash(got.physics) != tac_physics_hash(wanted.physics))
        FAIL("the worlds differ after tick %d", (int)tac_world_tick_count(wanted.world));
}

/* E8. The pair is watched for several steps, and most grazes begin and end within one. */
TEST(a_sensor_in_steady_flight_reports_each_graze_and_no_near_miss) {
    random_source random = {8};
    for (int flight = 0; flight < 200; flight++) {
        double gap =
            flight % 2 ? random_between(&random, 0.001F, 0.05F) : -random_between(&random, 0.011F, 0.03F);
        double aside = (1.1 + gap) * sqrt(0.5), before = random_between(&random, 3, 4);
        double speed = random_between(&random, 10, 50);
        rig sim = rig_without_gravity();
        spawn(sim, static_sensor(ball(1), at(0, 0, 0)));
        spawn(sim, moving(kinematic_sensor(ball(0.1), at(aside - before, 0, -aside - before)),
                          vec(speed, 0, speed)));
        size_t events = 0;
        for (int step = 0; step < 40; step++) events += tick(sim).count;
        if (events != (gap < 0 ? 2 : 0)) FAIL("%zu events for a gap of %g m at %g m/s", events, gap, speed);
        rig_destroy(sim);
    }
}

/* It goes a third of its radius in a step, which is not fast. Some walls it first finds as it hits them. */
TEST(a_large_body_does_not_sink_into_a_wall_that_it_had_not_been_near) {
    for (int cm = 0; cm < 400; cm += 7) {
        rig sim = rig_without_gravity();
        tac_id wall = spawn(sim, static_solid(cuboid(0.5, 5, 5), at(1.6 + cm / 100.0, 0, 0)));
        tac_id boulder = spawn(sim, moving(dynamic_solid(ball(1), at(0, 0, 0)), vec(20, 0, 0)));
        for (int n = 0; n < 15; n++) {
            tick(sim);
            double gap = distance_between(sim, boulder, wall).distance;
            if (gap < -0.051) FAIL("it is %g m deep in the wall at %d cm", -gap, cm);
        }
        rig_destroy(sim);
    }
}

/* T7 */
TEST(a_body_at_rest_that_is_kicked_into_a_wall_stops_in_the_same_place_after_a_restore) {
    rig sim = rig_with_gravity(), copy = rig_with_gravity();
    spawn(sim, ground());
    spawn(sim, static_solid(cuboid(0.5, 5, 5), at(1.7, 0, 0)));
    tac_id boulder = spawn(sim, dynamic_solid(ball(1), at(0, 1, 0)));
    ticks(sim, 5);
    restore_from(copy, sim);
    set_velocity(sim, boulder, vec(20, 0, 0));
    set_velocity(copy, boulder, vec(20, 0, 0));
    for (int n = 0; n < 5; n++) {
        tick(sim);
        tick(copy);
        expect_same_state(copy, sim);
    }
    rig_destroy(sim);
    rig_destroy(copy);
}

/* Enough to be put in a new order every 64 ticks, and so far out that their boxes are coarse. */
enum { SWARM = 300, SWARM_TICKS = 70, SWARM_HISTORY = 8 };
static const double FAR = 9000;

static rig swarm_world(tac_workers *workers) {
    tac_physics_def def = tac_physics_def_default();
    def.history = SWARM_HISTORY;
    def.workers = workers;
    rig sim = rig_from(def);
    sim.tick_rate = 30;
    if (workers) share_every_stage(sim);
    return sim;
}

static void fill_with_swarm(rig sim) {
    spawn(sim, static_solid(cuboid(40, 1, 40), at(FAR + 25, -1, 25)));
    for (int i = 0; i < 40; i++)
        spawn(sim, static_solid(cuboid(0.2, 2, 2), at(FAR + 1.5 + i * 7 % 17 * 3, 0, i * 11 % 18 * 3)));
    for (uint64_t i = 0; i < SWARM; i++) {
        const tac_shape shapes[] = {ball(0.7), cuboid(0.7, 0.5, 0.6), capsule(0.3, 0.4)};
        uint64_t cell = i * 37 % SWARM, column = cell % 17, row = cell / 17;
        body made = dynamic_solid(shapes[i % 3], at(FAR + 3 * (double)column, 0.7, 3 * (double)row));
        made.collider.lock_rotation = i % 5 == 0;
        spawn(sim, with_id(made, numbered(1 + i)));
    }
}

/* Kicks some bodies, and ticks. It depends only on the tick and the seed. */
static void stir(rig sim, uint64_t seed) {
    random_source dice = {seed + tac_world_tick_count(sim.world)};
    for (int i = 0; i < 20; i++) {
        tac_id id = numbered(1 + random_below(&dice, SWARM));
        double x = random_between(&dice, -9, 9), z = random_between(&dice, -9, 9);
        set_velocity(sim, id, vec(x, i % 4 ? 0 : 3, z));
    }
    tick(sim);
}

static void expect_same_past(rig got, rig wanted) {
    for (int row = 0; row < 6; row++) {
        tac_cast_query ray = ray_from(at(FAR - 5, 0.5, 9 * row), vec(1, 0, 0));
        ray.ago = 1.25F * (float)row;
        ray.find = TAC_FIND_ALL;
        hit_list ours = cast_hits(got, ray), theirs = cast_hits(wanted, ray);
        assert_int_equal(ours.count, theirs.count);
        for (size_t i = 0; i < ours.count && i < TAC_COUNT_OF(ours.hits); i++) {
            EXPECT_ID(ours.hits[i].id, theirs.hits[i].id);
            EXPECT(ours.hits[i].distance == theirs.hits[i].distance);
        }
    }
}

/* T7, Q2. A snapshot leaves out all that only saves time. */
TEST(a_swarm_that_is_restored_before_every_tick_keeps_step_on_workers) {
    tac_workers *workers = workers_on_jobs(2);
    rig sim = swarm_world(NULL), copy = swarm_world(workers);
    fill_with_swarm(sim);
    for (int n = 0; n < SWARM_TICKS; n++) {
        restore_from(copy, sim);
        stir(sim, 0);
        stir(copy, 0);
        expect_same_state(copy, sim);
        expect_same_past(copy, sim);
    }
    rig_destroy(sim);
    rig_destroy(copy);
    tac_workers_destroy(workers);
}

/* T7, Q2 */
TEST(a_swarm_that_is_rolled_back_over_its_reordering_keeps_step_on_workers) {
    tac_workers *workers = workers_on_jobs(2);
    rig sim = swarm_world(NULL), wayward = swarm_world(workers);
    fill_with_swarm(sim);
    fill_with_swarm(wayward);
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(wayward.world, NULL, 2, &rollback));
    for (uint64_t n = 0; n < SWARM_TICKS; n++) {
        EXPECT_OK(tac_rollback_audit(rollback));
        EXPECT_OK(tac_rollback_save(rollback));
        if (n % 64 == 0 || n % 64 == 63) {
            for (int astray = 0; astray < 3; astray++) stir(wayward, 1000);
            EXPECT_OK(tac_rollback_audit(rollback));
            EXPECT_OK(tac_rollback_restore(rollback, n));
        }
        stir(sim, 0);
        stir(wayward, 0);
        expect_same_state(wayward, sim);
        expect_same_past(wayward, sim);
    }
    EXPECT(stats_of(sim).awake > 256);
    rig_destroy(sim);
    rig_destroy(wayward);
    tac_workers_destroy(workers);
}
