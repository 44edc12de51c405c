/* Long random walks over rough levels, and a busy scene that must repeat itself and survive a lack of memory.
 */
#include "core/support/ledger.h"
#include "physics/support/character_rig.h"
#include "support/random.h"

enum { WALK_TICKS = 100000, HEADINGS = 8, TRIAL_TICKS = 45, PATIENCE = 60 };

/* Far higher than anything that it can jump from. */
static const double RIM = 12;

/* A walled yard that is strewn with ledges, ramps, crevices and overhangs. */
static level rubble(random_source *random) {
    level plan = level_floor();
    for (int side = 0; side < 4; side++) {
        tac_vec3 centre = vec(8 * sin(side * PI / 2), RIM / 2, 8 * cos(side * PI / 2));
        add_block(&plan, centre, vec(9, RIM / 2 + 1, 0.1), turn_about(vec(0, 1, 0), side * PI / 2));
    }
    while (plan.count < 40) {
        tac_vec3 centre = random_vec3(random, -7.5F, 7.5F), half = random_vec3(random, 0.15F, 1.2F);
        tac_quat rotation = random_rotation(random);
        if (plan.count % 2) rotation = turn_about(vec(0, 1, 0), random_between(random, 0, 6));
        centre.y = random_between(random, -0.8F, 0.4F);
        if (plan.count % 10 == 0) centre.y += 2;
        add_block(&plan, centre, half, rotation);
    }
    return plan;
}

/* Noise with slopes on both sides of the limit, in a bowl. */
static void spawn_badlands(rig sim, random_source *random) {
    enum { SIDE = 25 };
    float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++) {
        bool rim = i / SIDE % (SIDE - 1) == 0 || i % SIDE % (SIDE - 1) == 0;
        heights[i] = rim ? (float)RIM : random_between(random, 0, 0.9F);
    }
    tac_geometry *field = NULL;
    EXPECT_OK(tac_geometry_create_heightfield(NULL, heights, SIDE, SIDE, 16.0F / (SIDE - 1),
                                              16.0F / (SIDE - 1), &field));
    spawn_geometry(sim, field, at(-8, 0, -8));
}

static double distance(tac_position a, tac_position b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y) + (a.z - b.z) * (a.z - b.z));
}

/* It is inside the walls, above the floor, and overlaps nothing; and if it is grounded, it touches its
 * ground. */
static void checked_tick(rig sim, tac_id hero) {
    tick(sim);
    tac_position place = position_of(sim, hero);
    bool within = fabs(place.x) < 8 && fabs(place.z) < 8 && place.y > HERO_CENTRE && place.y < RIM;
    tac_overlap_query query = query_for(capsule(HERO_CENTRE - HERO_RADIUS, HERO_RADIUS), place);
    query.ignore = &hero;
    query.ignore_count = 1;
    if (!within || overlap(sim, query).count > 0)
        FAIL("%s at (%g, %g, %g)", within ? "inside the level" : "out of the level", place.x, place.y,
             place.z);
    if (footing_of(sim, hero).grounded) EXPECT(contact_count(sim, hero) > 0);
}

/* It is stuck unless walking or jumping in one of eight directions takes it a radius away on the level. */
static void expect_not_stuck(rig sim, tac_id hero) {
    tac_position start = position_of(sim, hero);
    for (int trial = 0; trial < 2 * HEADINGS; trial++) {
        double angle = 2 * PI * trial / HEADINGS;
        walk(sim, hero, 3 * cos(angle), 3 * sin(angle));
        if (trial >= HEADINGS) jump(sim, hero, 6);
        for (int done = 0; done < TRIAL_TICKS; done++) {
            checked_tick(sim, hero);
            tac_position place = position_of(sim, hero);
            if (hypot(place.x - start.x, place.z - start.z) > HERO_RADIUS) return;
        }
    }
    FAIL("stuck at (%g, %g, %g)", start.x, start.y, start.z);
}

static void steer_at_random(rig sim, tac_id hero, random_source *random) {
    if (random_below(random, 50) == 0) {
        double angle = random_between(random, 0, 2 * (float)PI), speed = random_between(random, 0.2F, 9);
        walk(sim, hero, speed * cos(angle), speed * sin(angle));
    }
    if (random_below(random, 90) == 0) jump(sim, hero, random_between(random, 1, 6));
}

/* Whenever it has got nowhere for a second, it must show that it can; and it never hangs in the air. */
LEVEL_TEST(a_random_walk_never_leaves_the_level_enters_it_or_sticks) {
    random_source random = {40 + (uint64_t)kind};
    rig sim = rig_with_gravity();
    if (kind == LEVEL_HEIGHTFIELD) {
        spawn_badlands(sim, &random);
    } else {
        level plan = rubble(&random);
        spawn_level(sim, &plan, kind);
    }
    tac_id hero = spawn_character(sim, hero_at(0, 5, 0), tac_character_def_default());

    bool visited[4][4] = {0};
    tac_position anchor = position_of(sim, hero);
    for (int done = 0, waited = 0, airborne = 0; done < WALK_TICKS; done++) {
        steer_at_random(sim, hero, &random);
        checked_tick(sim, hero);
        tac_position place = position_of(sim, hero);
        visited[(int)(place.x + 8) / 4][(int)(place.z + 8) / 4] = true;
        airborne = footing_of(sim, hero).grounded ? 0 : airborne + 1;
        if (airborne > 4 * 60) FAIL("hanging at (%g, %g, %g)", place.x, place.y, place.z);
        if (distance(place, anchor) < 0.1 && ++waited < PATIENCE) continue;
        if (waited == PATIENCE) expect_not_stuck(sim, hero);
        anchor = position_of(sim, hero);
        waited = 0;
    }
    for (int cell = 0; cell < 16; cell++) EXPECT(visited[cell / 4][cell % 4]);
    rig_destroy(sim);
}

/* A body at 9 m/s may overlap what it hits by this much for a step, with no character's help. */
static const double ONE_STEP_OF_TRAVEL = 0.15;

TEST(random_walkers_press_no_crate_or_ball_into_the_thin_walls_of_a_pen) {
    enum { LOOSE = 12, WALKERS = 3 };
    random_source random = {6};
    rig sim = rig_with_gravity();
    level plan = level_floor();
    for (int side = 0; side < 4; side++) {
        tac_vec3 centre = vec(3.02 * sin(side * PI / 2), 5, 3.02 * cos(side * PI / 2));
        add_block(&plan, centre, vec(4, 6, 0.02), turn_about(vec(0, 1, 0), side * PI / 2));
    }
    spawn_level(sim, &plan, LEVEL_MESH);
    tac_id loose[LOOSE], walkers[WALKERS];
    double sizes[LOOSE];
    for (int i = 0; i < LOOSE; i++) {
        int column = i % 4, row = i / 4;
        sizes[i] = random_between(&random, 0.08F, 0.5F);
        body made = dynamic_solid(i % 3 ? cube(sizes[i]) : ball(sizes[i]),
                                  at(1.2 * column - 1.8, 0.6, 1.2 * row - 2));
        made.collider.density = random_between(&random, 10, 400);
        loose[i] = spawn(sim, made);
    }
    for (int i = 0; i < WALKERS; i++)
        walkers[i] = spawn_character(sim, hero_at(i - 1, 0, 2), tac_character_def_default());

    for (int done = 0; done < 5000; done++) {
        for (int i = 0; i < WALKERS; i++) steer_at_random(sim, walkers[i], &random);
        tick(sim);
        for (int i = 0; i < LOOSE; i++) {
            tac_position place = position_of(sim, loose[i]);
            double clearance = fmin(place.y, 3 - fmax(fabs(place.x), fabs(place.z))) - sizes[i];
            EXPECT(clearance > -ONE_STEP_OF_TRAVEL);
            EXPECT(distance_between(sim, walkers[done % WALKERS], loose[i]).distance > -ONE_STEP_OF_TRAVEL);
        }
    }
    rig_destroy(sim);
}

enum { CROWD = 12 };

/* Characters 1 to CROWD, among as many crates, on a turning floor. Stops at the first error. */
static tac_status fill_yard(rig sim) {
    body floor = kinematic_solid(cuboid(30, 0.5, 30), at(0, -0.5, 0));
    floor.entity.angular_velocity = vec(0, 0.2, 0);
    tac_status status = try_spawn(sim, with_id(floor, numbered(1000)), NULL);
    for (uint64_t i = 1; i <= CROWD && status == TAC_OK; i++) {
        double angle = 2 * PI * (double)i / CROWD;
        body crate = dynamic_solid(cube(0.4), at(2.5 * cos(angle), 0.4, 2.5 * sin(angle)));
        crate.collider.density = 40;
        body hero = with_id(hero_at(4 * cos(angle), 0, 4 * sin(angle)), numbered(i));
        hero.collider.impact_speed = 1;
        status = try_spawn(sim, with_id(crate, numbered(100 + i)), NULL);
        if (status == TAC_OK) status = try_spawn(sim, hero, NULL);
        if (status == TAC_OK) status = tac_character_set(sim.physics, numbered(i), NULL);
        if (status == TAC_OK)
            status = tac_character_walk(sim.physics, numbered(i), vec(-4 * cos(angle), 0, -4 * sin(angle)));
    }
    return status;
}

/* T7 */
TEST(a_scrum_repeats_itself_on_any_instruction_set_whatever_is_asked_in_between) {
    tac_physics_def def = tac_physics_def_default();
    def.simd = "scalar";
    rig plain = rig_from(def), asked = rig_with_gravity();
    EXPECT_OK(fill_yard(plain));
    EXPECT_OK(fill_yard(asked));
    tac_shape tall = capsule(3, 1);
    for (uint64_t done = 0; done < 300; done++) {
        bool has_room = false;
        tac_id one = numbered(1 + done % CROWD);
        EXPECT_OK(tac_character_has_room(asked.physics, one, &tall, &has_room));
        jump(plain, one, done % 5 ? 0 : 4);
        jump(asked, one, done % 5 ? 0 : 4);
        tick(plain);
        tick(asked);
        EXPECT(tac_physics_hash(plain.physics) == tac_physics_hash(asked.physics));
        for (uint64_t i = 1; i <= CROWD; i++)
            EXPECT(feet_of(plain, numbered(i)) > 0 && position_of(plain, numbered(100 + i)).y > 0.3);
    }
    walk(asked, numbered(1), 1, 1);
    EXPECT(tac_physics_hash(plain.physics) != tac_physics_hash(asked.physics));
    rig_destroy(plain);
    rig_destroy(asked);
}

static void play_the_scrum(ledger *books) {
    tac_world_def world = ledger_world_def(books);
    rig sim = {.tick_rate = 60};
    tac_status status = tac_world_create(&world, &sim.world);
    if (status == TAC_OK) status = tac_physics_create(sim.world, NULL, &sim.physics);
    if (status == TAC_OK) status = fill_yard(sim);
    for (int done = 0; done < 40 && status == TAC_OK; done++)
        status = tac_physics_run_tick(sim.physics, (tac_duration){1, 60});
    EXPECT(status == TAC_OK || (status == TAC_ERR_MEMORY && ledger_has_refused(books)));
    rig_destroy(sim);
}

TEST(each_allocation_of_a_scrum_can_fail_without_a_crash_or_a_leak) {
    refuse_each_allocation(play_the_scrum);
}

TEST(the_smallest_and_the_most_extreme_characters_stay_finite_and_above_the_floor) {
    const tac_shape shapes[] = {capsule(0, 0.0005), capsule(20, 0.0005), capsule(0, 20)};
    const tac_character_def defs[] = {{.size = sizeof(tac_character_def), .mass = TAC_MIN_CHARACTER_MASS},
                                      {sizeof(tac_character_def),
                                       TAC_MAX_CHARACTER_STEP,
                                       TAC_MAX_CHARACTER_SLOPE,
                                       TAC_MAX_CHARACTER_STEP,
                                       TAC_MAX_CHARACTER_ACCELERATION,
                                       TAC_MAX_CHARACTER_ACCELERATION,
                                       TAC_MAX_SPEED,
                                       TAC_MAX_JUMP_GRACE,
                                       TAC_MAX_CHARACTER_MASS,
                                       TAC_MAX_IMPULSE,
                                       true,
                                       {0}}};
    random_source random = {7};
    for (size_t i = 0; i < 6; i++) {
        rig sim = rig_with_gravity();
        spawn(sim, static_solid(cuboid(5000, 1, 5000), at(0, -1, 0)));
        level plan = rubble(&random);
        spawn_level(sim, &plan, i % 2 ? LEVEL_MESH : LEVEL_BOXES);
        spawn(sim, dynamic_solid(cube(0.5), at(1, 4, 0)));
        tac_id hero = spawn_character(sim, kinematic_solid(shapes[i / 2], at(0, 21, 0)), defs[i % 2]);
        for (int done = 0; done < 200; done++) {
            tac_vec3 velocity = random_vec3(&random, -TAC_MAX_SPEED, TAC_MAX_SPEED);
            if (done % 20 == 0) set_velocity(sim, hero, vec(velocity.x / 100, -TAC_MAX_SPEED, 0));
            EXPECT_OK(tac_character_walk(sim.physics, hero, velocity));
            tick(sim);
            tac_position place = position_of(sim, hero);
            EXPECT(isfinite(place.x + place.y + place.z) && feet_of(sim, hero) > 0);
        }
        rig_destroy(sim);
    }
}
