/* Many joints together: chains, wheels and ragdolls, and tangles that no game should build. */
#include "physics/support/joint_rig.h"
#include "support/random.h"

enum { LINKS = 20 };

typedef struct chain {
    tac_id hook, links[LINKS], joints[LINKS];
} chain;

/* 10 m long, from the origin along x or else straight down. The last link is ten times as heavy. */
static chain spawn_chain(rig sim, tac_joint_type type, bool level) {
    chain made = {.hook = spawn_hook(sim, at(0, 0, 0))};
    double x = level ? 0.5 : 0, y = level ? 0 : -0.5;
    for (int i = 0; i < LINKS; i++) {
        body link = dynamic_solid(capsule(0.15, 0.06), at(x * (i + 0.5), y * (i + 0.5), 0));
        if (level) link.entity.rotation = turn_about(vec(0, 0, 1), PI / 2);
        if (i == LINKS - 1) link.collider.density *= 10;
        made.links[i] = spawn(sim, link);
        tac_id above = i == 0 ? made.hook : made.links[i - 1];
        made.joints[i] = join(sim, joint_of(type, above, made.links[i], at(x * i, y * i, 0)));
    }
    return made;
}

static double widest_gap(rig sim, const tac_id *joints, int count) {
    double widest = 0;
    for (int i = 0; i < count; i++) widest = fmax(widest, joint_gap(sim, joints[i]));
    return widest;
}

TEST(a_hanging_chain_with_a_heavy_end_barely_stretches_and_sleeps) {
    rig sim = rig_with_gravity();
    chain made = spawn_chain(sim, TAC_JOINT_BALL, false);
    ticks(sim, 300);
    EXPECT_XYZ(position_of(sim, made.links[LINKS - 1]), 0, -9.75, 0, 0.06);
    EXPECT(state_of(sim, made.links[0]).asleep);

    /* It fell asleep with a little bounce left, which must die down before the load is read. */
    for (int n = 0; n < 600; n++) {
        EXPECT_OK(tac_physics_wake(sim.physics, made.links[0]));
        tick(sim);
    }
    double weight = (LINKS + 9) * GRAVITY * state_of(sim, made.links[0]).mass;
    EXPECT_NEAR(joint_state(sim, made.joints[0]).force.y, weight, 0.005 * weight);
    rig_destroy(sim);
}

TEST(a_chain_dropped_from_level_holds_and_gains_no_energy) {
    for (tac_joint_type type = TAC_JOINT_HINGE; type <= TAC_JOINT_BALL; type++) {
        rig sim = rig_with_gravity();
        chain made = spawn_chain(sim, type, true);
        for (int n = 0; n < 900; n++) {
            tick(sim);
            double energy = 0;
            for (int i = 0; i < LINKS; i++) {
                double speed = length_of(velocity_of(sim, made.links[i]));
                double height = position_of(sim, made.links[i]).y;
                energy += state_of(sim, made.links[i]).mass * (GRAVITY * height + speed * speed / 2);
            }
            EXPECT(energy < 1);
            EXPECT_NEAR(widest_gap(sim, made.joints, LINKS), 0, 0.06);
        }
        rig_destroy(sim);
    }
}

TEST(tiny_beads_on_long_arms_hold_a_heavy_end) {
    rig sim = rig_with_gravity();
    tac_id above = spawn_hook(sim, at(0, 0, 0)), joints[LINKS];
    for (int i = 0; i < LINKS; i++) {
        body bead = dynamic_solid(ball(0.02), at(0.5 * i + 0.25, 0, 0));
        if (i == LINKS - 1) bead.collider.density *= 50;
        tac_id below = spawn(sim, bead);
        joints[i] = join(sim, joint_of(TAC_JOINT_BALL, above, below, at(0.5 * i, 0, 0)));
        above = below;
    }
    for (int n = 0; n < 900; n++) {
        tick(sim);
        EXPECT_NEAR(widest_gap(sim, joints, LINKS), 0, 0.1);
    }
    rig_destroy(sim);
}

/* T4 */
TEST(a_chain_comes_together_again_after_its_hook_or_a_link_is_teleported) {
    for (int middle = 0; middle < 2; middle++) {
        rig sim = rig_with_gravity();
        chain made = spawn_chain(sim, TAC_JOINT_BALL, false);
        ticks(sim, 10);
        teleport(sim, middle ? made.links[10] : made.hook, at(20, 0, 3));
        for (int n = 0; n < 600; n++) {
            tick(sim);
            for (int i = 0; i < LINKS; i++) EXPECT(length_of(velocity_of(sim, made.links[i])) < 40);
        }
        EXPECT_NEAR(widest_gap(sim, made.joints, LINKS), 0, 0.03);
        rig_destroy(sim);
    }
}

TEST(a_fast_wheel_stays_on_a_swinging_axle_and_keeps_its_speed) {
    const tac_shape shapes[] = {cuboid(0.3, 0.3, 0.1), ball(0.3), ball(0.3)};
    const double speeds[] = {45, 100, 250};
    for (int i = 0; i < 6; i++) {
        rig sim = rig_with_gravity();
        tac_id hook = spawn_hook(sim, at(0, 2, 0));
        tac_id axle = spawn(sim, dynamic_solid(cube(0.5), at(0, 0, 0)));
        join(sim, joint_of(TAC_JOINT_BALL, hook, axle, at(0, 2, 0)));
        body made = dynamic_solid(shapes[i / 2], at(0, 0, 1));
        made.entity.angular_velocity = vec(0, 0, speeds[i / 2]);
        tac_id wheel = spawn(sim, made);
        tac_id hinge =
            join(sim, joint_of(TAC_JOINT_HINGE, i % 2 ? wheel : axle, i % 2 ? axle : wheel, at(0, 0, 0.7)));
        for (int n = 0; n < 600; n++) {
            tick(sim);
            EXPECT_NEAR(joint_gap(sim, hinge), 0, 0.005);
        }
        EXPECT_NEAR(joint_state(sim, hinge).position / (10 * speeds[i / 2]), i % 2 ? -1 : 1, 0.01);
        rig_destroy(sim);
    }
}

TEST(a_cart_on_driven_wheels_runs_straight_at_their_speed) {
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    tac_id cart = spawn(sim, dynamic_solid(cuboid(1.5, 0.2, 0.7), at(-90, 0.5, 0)));
    for (int i = 0; i < 4; i++) {
        tac_position hub = at(i % 2 ? -89 : -91, 0.3, i < 2 ? -1 : 1);
        tac_id wheel = spawn(sim, dynamic_solid(ball(0.3), hub));
        join(sim, with_motor(joint_of(TAC_JOINT_HINGE, cart, wheel, hub), -70, 500));
    }
    ticks(sim, 600);
    EXPECT_XYZ(velocity_of(sim, cart), 21, 0, 0, 0.2);
    EXPECT_NEAR(position_of(sim, cart).y, 0.5, 0.005);
    rig_destroy(sim);
}

/* E4 */
TEST(ragdolls_fall_within_their_limits_and_sleep) {
    enum { DOLLS = 12 };
    random_source random = {4};
    rig sim = rig_with_gravity();
    spawn(sim, ground());
    ragdoll dolls[DOLLS];
    for (int i = 0; i < DOLLS; i++) {
        dolls[i] = spawn_ragdoll(sim, at(8 * i - 48, 0.2 * i, 0), random_vec3(&random, -2, 2));
    }
    ticks(sim, 1200);
    for (int i = 0; i < DOLLS; i++) {
        EXPECT(state_of(sim, dolls[i].bodies[0]).asleep);
        EXPECT_NEAR(position_of(sim, dolls[i].bodies[0]).y, 0.3, 0.2);
        EXPECT_NEAR(widest_gap(sim, dolls[i].joints, RAGDOLL_JOINTS), 0, 0.005);
        for (int j = 0; j < RAGDOLL_JOINTS; j++) {
            tac_joint_state state = joint_state(sim, dolls[i].joints[j]);
            if (state.type == TAC_JOINT_HINGE) EXPECT_NEAR(state.position, 1.2, 1.25);
            if (state.type == TAC_JOINT_BALL) EXPECT_NEAR(state.position, 0, 0.65);
        }
    }
    rig_destroy(sim);
}

/* A hub with more joints than there are colours. */
static tac_id spawn_mobile(rig sim, tac_position centre, tac_id spokes[50]) {
    tac_id hook = spawn_hook(sim, at(centre.x, centre.y + 3, centre.z));
    tac_id hub = spawn(sim, dynamic_solid(ball(0.8), centre));
    join(sim, joint_of(TAC_JOINT_BALL, hook, hub, position_of(sim, hook)));
    for (int i = 0; i < 50; i++) {
        tac_position end = at(centre.x + 2 * cos(i * PI / 25), centre.y, centre.z + 2 * sin(i * PI / 25));
        spokes[i] = join(sim, joint_of(TAC_JOINT_FIXED, hub, spawn(sim, dynamic_solid(ball(0.1), end)), end));
    }
    return hub;
}

TEST(a_body_holds_more_joints_than_there_are_colours) {
    rig sim = rig_with_gravity();
    tac_id spokes[50];
    set_velocity(sim, spawn_mobile(sim, at(0, 0, 0), spokes), vec(2, 0, 0));
    ticks(sim, 200);
    EXPECT_NEAR(widest_gap(sim, spokes, 50), 0, 0.001);
    rig_destroy(sim);
}

enum { TANGLED_BODIES = 24, TANGLED_JOINTS = 40 };

/* Ten to a power between these. */
static float random_magnitude(random_source *random, float least, float most) {
    return powf(10, random_between(random, least, most));
}

static tac_position random_position(random_source *random, float reach) {
    tac_vec3 v = random_vec3(random, -reach, reach);
    return at(v.x, v.y, v.z);
}

/* `wildness`, from 0 to 1, widens every range towards the limits of the API. */
static body random_body(random_source *random, float wildness) {
    tac_vec3 half;
    half.x = 0.3F * random_magnitude(random, -2.7F * wildness, 4 * wildness);
    half.y = 0.2F * random_magnitude(random, -2.6F * wildness, 4 * wildness);
    half.z = random_between(random, 0.1F, 0.4F);
    const tac_shape shapes[] = {ball(half.x), capsule(half.x, half.y), cuboid(half.x, half.y, half.z)};
    tac_shape shape = shapes[random_below(random, 3)];
    body made = dynamic_solid(shape, random_position(random, 3));
    uint32_t kind = random_below(random, 10);
    made.collider.body = kind <= TAC_BODY_STATIC ? kind : TAC_BODY_DYNAMIC;
    made.collider.lock_rotation = kind == 3;
    made.collider.density = 1000 * random_magnitude(random, -5.9F * wildness, 3 * wildness);
    made.collider.mask = wildness == 0;
    made.entity.rotation = random_rotation(random);
    made.entity.velocity = random_vec3(random, -1, 1);
    made.entity.angular_velocity = random_vec3(random, -1, 1);
    return made;
}

static tac_joint_def random_joint(random_source *random, float wildness) {
    uint32_t a = random_below(random, TANGLED_BODIES), step = 1 + random_below(random, TANGLED_BODIES - 1);
    float reach = 3 * random_magnitude(random, 0, 4 * wildness);
    tac_joint_def def = joint_of(TAC_JOINT_FIXED, numbered(1 + a), numbered(1 + (a + step) % TANGLED_BODIES),
                                 random_position(random, reach));
    def.type = random_below(random, 5);
    def.anchor_b = random_position(random, reach);
    def.axis = random_vec3(random, -1, 1);
    def.limited = def.type != TAC_JOINT_FIXED && random_below(random, 2);
    def.limits.high = random_between(random, 0, 3);
    if (random_below(random, 4) == 0) def.break_force = 1e5F;
    if (def.type == TAC_JOINT_FIXED || random_below(random, 2)) return def;
    if (def.type == TAC_JOINT_BALL) {
        def.swing_limit = random_between(random, 0, 3);
        return def;
    }
    def.motor.speed = random_magnitude(random, 0, 4 * wildness);
    def.motor.max_force = 1000 * random_magnitude(random, -9 * wildness, 9 * wildness);
    if (def.type == TAC_JOINT_DISTANCE) def.spring.frequency = random_magnitude(random, -1, 4 * wildness);
    return def;
}

/* Random bodies under random joints, which cannot all be satisfied. Their ids count from 1. */
static void spawn_tangle(rig sim, random_source *random, float wildness) {
    for (uint64_t i = 1; i <= TANGLED_BODIES; i++)
        spawn(sim, with_id(random_body(random, wildness), numbered(i)));
    for (uint64_t i = 1; i <= TANGLED_JOINTS; i++) {
        tac_joint_def def = random_joint(random, wildness);
        def.id = numbered(i);
        join(sim, def);
    }
}

static void expect_finite_tangle(rig sim, uint64_t seed) {
    double sum = 0;
    for (uint64_t i = 1; i <= TANGLED_BODIES; i++) {
        tac_position position = position_of(sim, numbered(i));
        sum += position.x + position.y + position.z + tac_entity_rotation(entity_of(sim, numbered(i))).w;
        sum += length_of(velocity_of(sim, numbered(i))) + length_of(spin_of(sim, numbered(i)));
    }
    for (uint64_t i = 1; i <= TANGLED_JOINTS; i++) {
        if (!joint_exists(sim, numbered(i))) continue;
        tac_joint_state state = joint_state(sim, numbered(i));
        sum += length_of(state.force) + length_of(state.torque) + state.position + state.speed + state.swing;
    }
    if (!isfinite(sum)) FAIL("seed %d is not finite", (int)seed);
}

TEST(tangles_of_any_size_and_mass_stay_finite) {
    const uint32_t step_rates[] = {60, 60, 1, 1000};
    for (uint64_t seed = 0; seed < 200; seed++) {
        random_source random = {seed};
        tac_physics_def def = tac_physics_def_default();
        def.step_rate = step_rates[seed % 4];
        rig sim = rig_from(def);
        sim.tick_rate = def.step_rate;
        spawn_tangle(sim, &random, (float)(seed % 5) / 4);
        for (int n = 0; n < 60; n++) {
            if (n == 20) teleport(sim, numbered(1), random_position(&random, seed % 3 ? 10 : 1e7F));
            tick(sim);
            expect_finite_tangle(sim, seed);
        }
        rig_destroy(sim);
    }
}

enum { HASHED_TICKS = 120 };

static void record_hashes(const char *simd, uint64_t hashes[HASHED_TICKS]) {
    tac_physics_def def = tac_physics_def_default();
    def.simd = simd;
    rig sim = rig_from(def);
    random_source random = {11};
    tac_id spokes[50];
    spawn(sim, static_solid(cuboid(50, 1, 50), at(0, -21, 0)));
    spawn_tangle(sim, &random, 0);
    set_velocity(sim, spawn_mobile(sim, at(20, 0, 0), spokes), vec(2, 0, 1));
    for (int i = 0; i < 19; i++) spawn_ragdoll(sim, at(i, -19.5, 0), random_vec3(&random, -2, 2));
    for (int n = 0; n < HASHED_TICKS; n++) {
        if (n == 50) EXPECT_OK(tac_entity_despawn(sim.world, numbered(3)));
        tick(sim);
        hashes[n] = tac_physics_hash(sim.physics);
    }
    rig_destroy(sim);
}

/* T7 */
TEST(every_instruction_set_solves_joints_to_the_same_bits) {
    static const char *const names[] = {"sse2", "neon", "avx2", "avx512"};
    uint64_t wanted[HASHED_TICKS], got[HASHED_TICKS];
    record_hashes("scalar", wanted);
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *selected;
        if (tac_simd_select(names[i], &selected) != TAC_OK) continue;
        record_hashes(selected, got);
        assert_memory_equal(got, wanted, sizeof got);
    }
}
