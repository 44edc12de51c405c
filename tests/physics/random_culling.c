/* Level of detail with wandering foci and cullables, against a brute-force model (S10). */
#include "physics/support/slow_geometry.h"

#include <inttypes.h>

enum { FOCI = 3, CULLABLES = 120, TICKS = 200 };

static const double RADIUS = 12;       /* Metres. */
static const float HALF_FIELD = 22;    /* Metres: about a third of the field is near a focus. */
static const double TOLERANCE = 0.001; /* Metres either side of a threshold, where both answers pass. */

typedef struct cullable {
    tac_id id;
    bool culled;
    /* Before the tick. */
    double distance;
    tac_position position;
    tac_vec3 velocity;
} cullable;

typedef struct field {
    rig sim;
    uint64_t seed;
    random_source random;
    tac_id foci[FOCI]; /* Nil while despawned. */
    cullable cullables[CULLABLES];
    int switches;
} field;

static void spawn_cullable(field *game, cullable *subject) {
    figure form = {.shape = random_shape(&game->random, 0.2F, 1.5F)};
    form.pose = random_pose(&game->random, HALF_FIELD);
    body made = posed_as(static_sensor(form.shape, at(0, 0, 0)), &form);
    made.collider.cullable = true;
    if (random_below(&game->random, 2)) {
        made.collider.body = random_below(&game->random, 2) ? TAC_BODY_KINEMATIC : TAC_BODY_DYNAMIC;
        made.entity.velocity = random_vec3(&game->random, -6, 6);
        made.entity.angular_velocity = random_vec3(&game->random, -2, 2);
    }
    *subject = (cullable){.id = spawn(game->sim, made)};
}

static void command_focus(field *game, tac_id *focus) {
    tac_position place = random_pose(&game->random, HALF_FIELD).position;
    if (tac_id_is_nil(*focus)) {
        body made = kinematic_sensor(ball(1), place);
        made.collider.focus = true;
        *focus = spawn(game->sim, made);
    }
    switch (random_below(&game->random, 6)) {
    case 0:
        EXPECT_OK(tac_entity_despawn(game->sim.world, *focus));
        *focus = numbered(0);
        break;
    case 1: teleport(game->sim, *focus, place); break;
    case 2: set_velocity(game->sim, *focus, vec(0, 0, 0)); break;
    default: {
        point heading = add_scaled(place, -1, position_of(game->sim, *focus));
        set_velocity(game->sim, *focus, vec(heading.x, heading.y, heading.z));
    }
    }
}

static void command_cullable(field *game, cullable *subject) {
    tac_physics *physics = game->sim.physics;
    switch (random_below(&game->random, 6)) {
    case 0:
        EXPECT_OK(tac_entity_despawn(game->sim.world, subject->id));
        spawn_cullable(game, subject);
        break;
    case 1: teleport(game->sim, subject->id, random_pose(&game->random, HALF_FIELD).position); break;
    case 2: set_shape(game->sim, subject->id, random_shape(&game->random, 0.2F, 3)); break;
    case 3: EXPECT_OK(tac_physics_drop_shell(physics, subject->id, 0)); break;
    default:
        if (collider_of(game->sim, subject->id).shape.type == TAC_SHAPE_CUBOID)
            EXPECT_OK(tac_physics_raise_shell(physics, subject->id, random_shell(&game->random), 0));
    }
}

static void measure(const field *game, cullable *subject) {
    figure form = figure_of(game->sim, subject->id);
    double nearest = INFINITY;
    for (int i = 0; i < FOCI; i++) {
        if (!tac_id_is_nil(game->foci[i]))
            nearest = fmin(nearest, slow_distance_to_bounds(&form, position_of(game->sim, game->foci[i])));
    }
    subject->distance = isinf(nearest) ? 0 : nearest; /* With no focus, nothing is culled. */
    subject->position = form.pose.position;
    subject->velocity = velocity_of(game->sim, subject->id);
}

static void check(field *game, cullable *subject) {
    double threshold = subject->culled ? RADIUS : 1.1 * RADIUS;
    bool culled = state_of(game->sim, subject->id).culled;
    if (fabs(subject->distance - threshold) > TOLERANCE && culled != (subject->distance > threshold)) {
        FAIL("seed %" PRIu64 ", tick %" PRIu64 ": %s is %s at %g m, and was %s", game->seed,
             tac_world_tick_count(game->sim.world), tac_id_format(subject->id).text,
             culled ? "culled" : "live", subject->distance, subject->culled ? "culled" : "live");
    }
    game->switches += culled != subject->culled;
    subject->culled = culled;
    double seconds = culled ? 0 : (double)stats_of(game->sim).steps * STEP;
    point expected = add_scaled(subject->position, seconds, point_from(subject->velocity));
    EXPECT_NEAR(distance_of(position_of(game->sim, subject->id), expected), 0, 1e-4);
    EXPECT_XYZ(velocity_of(game->sim, subject->id), subject->velocity.x, subject->velocity.y,
               subject->velocity.z, 0);
    if (culled) assert_int_equal(contact_count(game->sim, subject->id), 0);
}

static void play_tick(field *game) {
    if (random_below(&game->random, 4) == 0)
        command_focus(game, &game->foci[random_below(&game->random, FOCI)]);
    for (int i = 0; i < 2; i++)
        command_cullable(game, &game->cullables[random_below(&game->random, CULLABLES)]);
    for (int i = 0; i < CULLABLES; i++) measure(game, &game->cullables[i]);
    tick(game->sim);
    uint64_t culled = 0;
    for (int i = 0; i < CULLABLES; i++) {
        check(game, &game->cullables[i]);
        culled += game->cullables[i].culled;
    }
    assert_int_equal(stats_of(game->sim).culled, culled);
}

TEST(culling_follows_the_distance_to_the_nearest_focus_with_hysteresis) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        tac_physics_def def = weightless_def();
        def.lod_radius = (float)RADIUS;
        field game = {.sim = rig_from(def), .seed = seed, .random = {seed}};
        game.sim.tick_rate = seed % 2 ? 20 : 60;
        for (int i = 0; i < CULLABLES; i++) spawn_cullable(&game, &game.cullables[i]);
        for (int n = 0; n < TICKS; n++) play_tick(&game);
        EXPECT(game.switches > 2 * CULLABLES);
        rig_destroy(game.sim);
    }
}
