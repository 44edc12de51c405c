/* Adding, removing and breaking joints: their events, their ids, sleep, and what is refused. */
#include "core/support/ledger.h"
#include "physics/support/joint_rig.h"

/* A crate of 1000 kg welded below something. */
typedef struct hanging {
    rig sim;
    tac_id holder, crate;
    tac_joint_def def;
} hanging;

static hanging hanging_from(body holder) {
    hanging set = {.sim = rig_with_gravity()};
    set.holder = spawn(set.sim, holder);
    set.crate = spawn(set.sim, dynamic_solid(cube(0.5), at(0, -2, 0)));
    set.def = joint_of(TAC_JOINT_FIXED, set.holder, set.crate, at(0, -1, 0));
    return set;
}

static hanging hanging_from_a_beam(void) {
    return hanging_from(static_solid(cube(0.5), at(0, 0, 0)));
}

static tac_id join_and_sleep(hanging set) {
    tac_id joint = join(set.sim, set.def);
    EXPECT_NO_EVENTS(ticks(set.sim, 60));
    EXPECT(state_of(set.sim, set.crate).asleep);
    return joint;
}

/* E3 */
TEST(joining_stops_a_contact_as_filtered_and_it_starts_again_after_the_last_joint) {
    rig sim = rig_with_gravity();
    tac_id floor = spawn(sim, ground());
    tac_id crate = spawn(sim, dynamic_solid(cube(0.5), at(0, 0.5, 0)));
    EXPECT_ONLY_START(ticks(sim, 60), floor, crate);

    tac_id first = join(sim, joint_of(TAC_JOINT_FIXED, floor, crate, at(0, 0, 0)));
    tac_id second = join(sim, joint_of(TAC_JOINT_BALL, crate, floor, at(0, 1, 0)));
    assert_int_equal(contact_count(sim, crate), 0);
    EXPECT_ONLY_STOP(ticks(sim, 60), floor, crate, TAC_REASON_FILTERED);

    EXPECT_OK(tac_physics_remove_joint(sim.physics, first));
    EXPECT_NO_EVENTS(ticks(sim, 60));
    EXPECT_OK(tac_physics_remove_joint(sim.physics, second));
    EXPECT_ONLY_START(tick(sim), floor, crate);
    rig_destroy(sim);
}

static void expect_only_break(event_log log, hanging set, tac_id joint) {
    logged_event event = EXPECT_EVENTS(log, 1).events[0];
    assert_int_equal(event.details.kind, TAC_EVENT_JOINT_BROKEN);
    EXPECT(tac_id_equal(event.details.joint, joint));
    EXPECT(tac_id_equal(event.a.id, set.holder) && tac_id_equal(event.b.id, set.crate));
    EXPECT(!joint_exists(set.sim, joint));
}

/* E11 */
TEST(an_overloaded_joint_breaks_once_at_the_end_of_its_step) {
    hanging set = hanging_from_a_beam();
    set.sim.tick_rate = 15;
    set.def.break_force = 9000;
    tac_id joint = join(set.sim, set.def);
    event_log log = ticks(set.sim, 15);

    expect_only_break(log, set, joint);
    EXPECT_NEAR(log.events[0].details.time, 0.25, 0);
    EXPECT_NEAR(log.events[0].details.impulse, 1000 * GRAVITY * STEP, 1);
    EXPECT_XYZ(log.events[0].details.point, 0, -1, 0, 1e-6);
    EXPECT_NEAR(velocity_of(set.sim, set.crate).y, -GRAVITY * 59 * STEP, 0.01);
    rig_destroy(set.sim);
}

TEST(a_joint_holds_within_its_rating_and_breaks_at_a_jolt) {
    hanging set = hanging_from_a_beam();
    set.def.break_force = 10500;
    tac_id joint = join_and_sleep(set);
    set_velocity(set.sim, set.crate, vec(0, -1, 0));
    expect_only_break(tick(set.sim), set, joint);
    rig_destroy(set.sim);
}

TEST(a_joint_breaks_by_torque_alone) {
    hanging set = hanging_from_a_beam();
    set.def.break_torque = 100;
    tac_id joint = join_and_sleep(set);
    EXPECT_OK(tac_entity_set_angular_velocity(set.sim.world, set.crate, vec(0, 1, 0)));
    expect_only_break(tick(set.sim), set, joint);
    rig_destroy(set.sim);
}

/* E4 */
TEST(a_despawn_ends_joints_silently_and_drops_what_they_held) {
    hanging set = hanging_from_a_beam();
    tac_id joint = join_and_sleep(set);
    EXPECT_OK(tac_entity_despawn(set.sim.world, set.holder));
    spawn(set.sim, with_id(static_solid(cube(0.5), at(0, 0, 0)), set.holder));

    EXPECT(!joint_exists(set.sim, joint));
    EXPECT_NO_EVENTS(ticks(set.sim, 60));
    EXPECT_NEAR(velocity_of(set.sim, set.crate).y, -GRAVITY, 0.001);
    rig_destroy(set.sim);
}

/* E4 */
TEST(joined_bodies_sleep_and_wake_together) {
    hanging set = hanging_from_a_beam();
    join(set.sim, set.def);
    tac_id wheel = spawn(set.sim, dynamic_solid(ball(0.2), at(0, -2, 2)));
    join(set.sim, joint_of(TAC_JOINT_HINGE, set.crate, wheel, at(0, -2, 2)));
    ticks(set.sim, 90);
    EXPECT(state_of(set.sim, set.crate).asleep && state_of(set.sim, wheel).asleep);

    EXPECT_OK(tac_entity_set_angular_velocity(set.sim.world, wheel, vec(0, 0, 3)));
    for (int n = 0; n < 90; n++) {
        EXPECT(!state_of(set.sim, set.crate).asleep);
        EXPECT_NO_EVENTS(tick(set.sim));
    }
    rig_destroy(set.sim);
}

/* T4 */
TEST(a_creeping_kinematic_partner_wakes_what_hangs_on_it_and_keeps_it_awake) {
    hanging set = hanging_from(kinematic_solid(cube(0.5), at(0, 0, 0)));
    join_and_sleep(set);
    set_velocity(set.sim, set.holder, vec(0.01, 0, 0));
    ticks(set.sim, 600);
    EXPECT_XYZ(position_of(set.sim, set.crate), 0.1, -2, 0, 0.001);
    EXPECT_XYZ(velocity_of(set.sim, set.holder), 0.01F, 0, 0, 0);

    move_to(set.sim, set.holder, at(0.2, 0, 0));
    ticks(set.sim, 90);
    EXPECT_XYZ(position_of(set.sim, set.crate), 0.2, -2, 0, 0.001);
    EXPECT(state_of(set.sim, set.crate).asleep);
    rig_destroy(set.sim);
}

/* T4 */
TEST(a_teleported_static_partner_draws_what_hangs_on_it_after) {
    hanging set = hanging_from_a_beam();
    join_and_sleep(set);
    tac_quat upside_down = {1, 0, 0, 0};
    EXPECT_OK(tac_entity_teleport(set.sim.world, set.holder, at(15, 0, 0), &upside_down));
    for (int n = 0; n < 240; n++) {
        tick(set.sim);
        EXPECT(length_of(velocity_of(set.sim, set.crate)) < 1);
    }
    EXPECT_XYZ(position_of(set.sim, set.crate), 15, 2, 0, 0.001);
    rig_destroy(set.sim);
}

TEST(a_driving_motor_keeps_its_body_awake_however_slow) {
    hanging set = hanging_from_a_beam();
    set.def.type = TAC_JOINT_SLIDER;
    tac_id slider = join_and_sleep(set);
    EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, slider, (tac_joint_motor){0.01F, 1000}));
    ticks(set.sim, 600);
    EXPECT_NEAR(joint_state(set.sim, slider).position, 0.1, 0.001);

    /* A game may repeat the same setting in every tick. */
    for (int n = 0; n < 60; n++) {
        EXPECT_OK(tac_physics_set_joint_motor(set.sim.physics, slider, (tac_joint_motor){0, 1000}));
        EXPECT_OK(tac_physics_set_joint_limits(set.sim.physics, slider, &(tac_joint_limits){-1, 1}));
        tick(set.sim);
    }
    EXPECT(state_of(set.sim, set.crate).asleep);
    rig_destroy(set.sim);
}

TEST(many_joints_are_found_by_their_own_ids_or_by_made_ones) {
    enum { COUNT = 500 };
    hanging set = hanging_from_a_beam();
    tac_id ids[COUNT];
    for (int i = 0; i < COUNT; i++) {
        set.def.id = numbered(i % 2 ? (uint64_t)i : 0);
        set.def.anchor.x = i;
        ids[i] = join(set.sim, set.def);
        EXPECT(i % 2 ? tac_id_equal(ids[i], set.def.id) : !tac_id_is_nil(ids[i]));
        if (i % 3 == 2) EXPECT_OK(tac_physics_remove_joint(set.sim.physics, ids[i - 2]));
    }
    for (int i = 0; i < COUNT - 2; i++) {
        EXPECT(joint_exists(set.sim, ids[i]) == (i % 3 != 0));
        if (i % 3 != 0) EXPECT_NEAR(joint_state(set.sim, ids[i]).anchor_b.x, i, 0);
    }
    rig_destroy(set.sim);
}

/* Adds `def` with one field changed, which must be refused by the check and by the world alike. */
#define EXPECT_REFUSED(set, change, words)                                                           \
    do {                                                                                             \
        tac_joint_def def = (set).def;                                                               \
        change;                                                                                      \
        EXPECT_ERROR(tac_joint_def_check(&def), TAC_ERR_ARGUMENT, words);                            \
        EXPECT_ERROR(tac_physics_add_joint((set).sim.physics, &def, NULL), TAC_ERR_ARGUMENT, words); \
    } while (0)

TEST(a_bad_definition_is_refused_with_its_field_and_changes_nothing) {
    hanging set = hanging_from_a_beam();
    set.def.type = TAC_JOINT_HINGE;
    tick(set.sim);
    uint64_t hash = tac_physics_hash(set.sim.physics);
    EXPECT_OK(tac_joint_def_check(&set.def));
    EXPECT_REFUSED(set, def.size = 0, "joint");
    EXPECT_REFUSED(set, def.type = 5, "type: ");
    EXPECT_REFUSED(set, def.b = def.a, "itself");
    EXPECT_REFUSED(set, def.axis = vec(0, 0, 0), "axis: must not be zero");
    EXPECT_REFUSED(set, def.axis.y = INFINITY, "axis: ");
    EXPECT_REFUSED(set, def.anchor.z = NAN, "anchor: ");
    EXPECT_REFUSED(set, def = with_limits(def, 1, -1), "limits: the low one");
    EXPECT_REFUSED(set, def = with_limits(def, 0, NAN), "limits: ");
    EXPECT_REFUSED(set, def.motor.speed = NAN, "motor.speed: ");
    EXPECT_REFUSED(set, def.motor.max_force = -1, "motor.max_force: ");
    EXPECT_REFUSED(set, def.break_force = -1, "break_force: ");
    EXPECT_REFUSED(set, def.break_torque = NAN, "break_torque: ");
    EXPECT_REFUSED(set, def.spring.frequency = 1, "spring: only");
    EXPECT_REFUSED(set, def.length = 1, "length: only");
    EXPECT_REFUSED(set, def.swing_limit = 1, "swing_limit: only");
    set.def.type = TAC_JOINT_BALL;
    EXPECT_REFUSED(set, def.swing_limit = 4, "swing_limit: must");
    EXPECT_REFUSED(set, def = with_limits(def, -4, 0), "limits: ");
    EXPECT_REFUSED(set, def.motor.max_force = 1, "motor: only");
    set.def.type = TAC_JOINT_DISTANCE;
    EXPECT_REFUSED(set, def = with_limits(def, -1, 1), "limits: ");
    EXPECT_REFUSED(set, def.spring.damping_ratio = -1, "spring.damping_ratio: ");
    set.def.type = TAC_JOINT_FIXED;
    EXPECT_REFUSED(set, def.limited = true, "limits: a fixed joint");
    EXPECT_ERROR(tac_joint_def_check(NULL), TAC_ERR_ARGUMENT, "joint");
    assert_int_equal(tac_physics_hash(set.sim.physics), hash);
    rig_destroy(set.sim);
}

/* T2 */
TEST(calls_that_do_not_fit_the_world_are_refused_and_change_nothing) {
    hanging set = hanging_from_a_beam();
    tac_physics *physics = set.sim.physics;
    tac_id hitbox = spawn(set.sim, attachment(set.holder, ball(0.1), at(9, 0, 0)));
    tac_id weld = join(set.sim, set.def), none = numbered(7);
    uint64_t hash = tac_physics_hash(physics);

    tac_joint_def def = set.def;
    def.id = weld;
    EXPECT_ERROR(tac_physics_add_joint(physics, &def, NULL), TAC_ERR_DUPLICATE_ID, "joint");
    def = joint_of(TAC_JOINT_BALL, none, set.crate, at(0, 0, 0));
    EXPECT_ERROR(tac_physics_add_joint(physics, &def, NULL), TAC_ERR_UNKNOWN_ENTITY, NULL);
    def.a = hitbox;
    EXPECT_ERROR(tac_physics_add_joint(physics, &def, NULL), TAC_ERR_WRONG_KIND, "attachment");
    def = distance_joint(set.holder, set.crate, at(0, 0, 0), at(1e6, 0, 0));
    EXPECT_ERROR(tac_physics_add_joint(physics, &def, NULL), TAC_ERR_ARGUMENT, "anchor_b: ");
    EXPECT_ERROR(tac_physics_add_joint(NULL, &set.def, NULL), TAC_ERR_ARGUMENT, "physics");

    tac_joint_motor motor = {1, 1};
    EXPECT_ERROR(tac_physics_set_joint_motor(physics, weld, motor), TAC_ERR_WRONG_KIND, "motor");
    EXPECT_ERROR(tac_physics_set_joint_limits(physics, weld, NULL), TAC_ERR_WRONG_KIND, "limits");
    EXPECT_ERROR(tac_physics_set_joint_motor(physics, none, motor), TAC_ERR_UNKNOWN_JOINT, NULL);
    EXPECT_ERROR(tac_physics_set_joint_limits(physics, none, NULL), TAC_ERR_UNKNOWN_JOINT, NULL);
    EXPECT_ERROR(tac_physics_remove_joint(physics, none), TAC_ERR_UNKNOWN_JOINT, NULL);
    EXPECT_ERROR(tac_physics_read_joint(physics, weld, NULL, 0), TAC_ERR_ARGUMENT, "state");
    assert_int_equal(tac_physics_hash(physics), hash);
    rig_destroy(set.sim);
}

static void join_and_break_a_row(ledger *books) {
    enum { COUNT = 40 };
    /* Only the joints are put to the test, so refusing waits until their bodies are there. */
    size_t refused = books->refused_request;
    books->refused_request = 0;
    tac_world_def world = ledger_world_def(books);
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(&world, &sim.world));
    EXPECT_OK(tac_physics_create(sim.world, NULL, &sim.physics));
    tac_id hook = spawn_hook(sim, at(0, 9, 0)), weights[COUNT];
    for (int i = 0; i < COUNT; i++) weights[i] = spawn(sim, dynamic_solid(ball(0.2), at(i, 0, 0)));
    tick(sim);

    books->refused_request = books->requests + refused;
    for (int i = 0; i < COUNT; i++) {
        tac_joint_def def = joint_of(TAC_JOINT_FIXED, hook, weights[i], at(i, 0, 0));
        def.break_force = 1;
        EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics), tac_physics_add_joint(sim.physics, &def, NULL));
    }
    tac_status status = tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
    if (status == TAC_OK) assert_int_equal(tac_physics_event_count(sim.physics), COUNT);
    if (status != TAC_OK) EXPECT(status == TAC_ERR_MEMORY && ledger_has_refused(books));
    rig_destroy(sim);
}

TEST(each_allocation_for_joints_can_fail_without_a_crash_or_a_leak) {
    refuse_each_allocation(join_and_break_a_row);
}
