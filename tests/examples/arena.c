/* The arena game, played without a screen. The tests steer player 0, mostly along x on the open floor at z
 * = 10. */
#include "arena/arena.h"
#include "support/test.h"

#include <math.h>

#define HERO arena_id(ARENA_PLAYER, 0)
#define RIVAL arena_id(ARENA_PLAYER, 1)
#define GRENADE arena_id(ARENA_GRENADE, 0)
#define DOOR arena_id(ARENA_DOOR, 0)

static const arena_controls IDLE = {0}, EAST = {.walk_x = 1}, INDOORS = {.walk_z = -1};

static arena_game *with_player(arena_game *game, double x, double y, double z) {
    EXPECT_OK(arena_add_player(game, (tac_position){x, y, z}));
    return game;
}

static arena_game *hero_at(double x, double y, double z) {
    arena_game *game = NULL;
    EXPECT_OK(arena_create(&game));
    return with_player(game, x, y, z);
}

static tac_id add_item(arena_game *game, arena_role role, double x, double z) {
    tac_id id;
    EXPECT_OK(arena_add_item(game, role, (tac_position){x, 0.5, z}, &id));
    return id;
}

static void play(arena_game *game, arena_controls controls, int ticks) {
    EXPECT_OK(arena_steer(game, 0, controls));
    while (ticks-- > 0) EXPECT_OK(arena_tick(game));
}

static arena_controls pressing(uint32_t buttons, double x, double y, double z) {
    return (arena_controls){.aim = {(float)x, (float)y, (float)z}, .buttons = buttons};
}

static bool exists(arena_game *game, tac_id id) {
    return tac_entity_find(arena_world(game), id) != NULL;
}

static tac_position place_of(arena_game *game, tac_id id) {
    EXPECT(exists(game, id));
    return tac_entity_position(tac_entity_find(arena_world(game), id));
}

static void put(arena_game *game, tac_id id, tac_position position, tac_vec3 velocity) {
    EXPECT_OK(tac_entity_teleport(arena_world(game), id, position, NULL));
    EXPECT_OK(tac_entity_set_velocity(arena_world(game), id, velocity));
}

static double damage_to(arena_game *game, uint32_t index) {
    return ARENA_FULL_HEALTH - arena_status_of(game, index).health;
}

static double door_angle(arena_game *game) {
    tac_joint_state hinge;
    EXPECT_OK(tac_physics_read_joint(arena_physics(game), DOOR, &hinge, sizeof hinge));
    return hinge.position;
}

static tac_body_state state_of(arena_game *game, tac_id id) {
    tac_body_state state;
    EXPECT_OK(tac_physics_read_body(arena_physics(game), id, &state, sizeof state));
    return state;
}

TEST(a_player_runs_up_the_hills_to_the_edge_of_the_world_with_both_hitboxes) {
    arena_game *game = hero_at(0, 0, 10);
    play(game, (arena_controls){.walk_x = 1000}, ARENA_TICK_RATE);
    EXPECT_NEAR(place_of(game, HERO).x, ARENA_RUN_SPEED, 0.4);
    play(game, EAST, 8 * ARENA_TICK_RATE);
    tac_position edge = place_of(game, HERO), head = place_of(game, arena_id(ARENA_HEAD, 0));
    EXPECT_NEAR(edge.x, ARENA_HALF_WIDTH - 0.4, 0.02);
    EXPECT_NEAR(edge.y - ARENA_CENTRE_HEIGHT, 4.7, 0.8);
    EXPECT_NEAR(head.y - edge.y, ARENA_EYE_HEIGHT, 1e-4);
    EXPECT(head.x == edge.x && place_of(game, arena_id(ARENA_BODY, 0)).x == edge.x &&
           damage_to(game, 0) == 0);
    arena_destroy(game);
}

TEST(a_player_pushes_a_crate_and_can_jump_onto_it) {
    arena_game *game = hero_at(0, 0, 10);
    tac_id crate = add_item(game, ARENA_CRATE, 1, 10);
    play(game, (arena_controls){.walk_x = 0.3F}, ARENA_TICK_RATE);
    play(game, IDLE, ARENA_TICK_RATE);
    EXPECT(place_of(game, crate).x > 2);

    put(game, crate, (tac_position){place_of(game, HERO).x + 1.3, 0.5, 10}, (tac_vec3){0, 0, 0});
    play(game, (arena_controls){.walk_x = 0.3F, .buttons = ARENA_JUMP}, 40);
    play(game, IDLE, 2 * ARENA_TICK_RATE);
    EXPECT_NEAR(place_of(game, HERO).y - ARENA_CENTRE_HEIGHT, 1, 0.02);
    arena_destroy(game);
}

TEST(a_shot_hurts_by_the_hitbox_that_it_meets_and_never_the_shooter) {
    /* The third passes the ear, inside the capsule that the rival walks with. */
    static const struct {
        double y, z, damage;
    } shots[] = {
        {0, 0, ARENA_HEAD_DAMAGE}, {-0.8, 0, ARENA_BODY_DAMAGE}, {0, 0.25, 0}, {0.3, 0, 0}, {-99, 0, 0}};
    for (size_t i = 0; i < sizeof shots / sizeof *shots; i++) {
        arena_game *game = with_player(hero_at(0, 0, 10), 10, 0, 10);
        play(game, pressing(ARENA_FIRE, 10, shots[i].y, shots[i].z), ARENA_RELOAD_TICKS);
        EXPECT_NEAR(damage_to(game, 1), shots[i].damage, 0);
        EXPECT_NEAR(damage_to(game, 0), 0, 0);
        arena_destroy(game);
    }
}

TEST(a_shot_passes_a_pickup_and_is_stopped_by_a_crate_which_it_pushes) {
    arena_game *game = with_player(hero_at(0, 0, 10), 10, 0, 10);
    add_item(game, ARENA_MEDKIT, 7, 10);
    play(game, pressing(ARENA_FIRE, 10, -1.3, 0), ARENA_RELOAD_TICKS);
    tac_id crate = add_item(game, ARENA_CRATE, 8, 10);
    play(game, pressing(ARENA_FIRE, 10, -1.3, 0), ARENA_RELOAD_TICKS);
    EXPECT_NEAR(damage_to(game, 1), ARENA_BODY_DAMAGE, 0);
    EXPECT(place_of(game, crate).x > 8.1);
    arena_destroy(game);
}

TEST(a_kill_is_counted_once_and_the_victim_starts_again_at_home) {
    arena_game *game = with_player(hero_at(0, 0, 10), -10, 0, -10);
    put(game, RIVAL, (tac_position){10, ARENA_CENTRE_HEIGHT, 10}, (tac_vec3){0, 0, 0});
    play(game, pressing(ARENA_FIRE, 1, 0, 0), 4 * ARENA_RELOAD_TICKS);
    arena_status victim = arena_status_of(game, 1);
    EXPECT(victim.deaths == 1 && victim.hurt_how == HARM_HEAD_SHOT && victim.health == ARENA_FULL_HEALTH);
    assert_int_equal(arena_status_of(game, 0).kills, 1);
    EXPECT_NEAR(place_of(game, RIVAL).x, -10, 1e-3);
    arena_destroy(game);
}

TEST(a_fall_hurts_by_its_speed_above_the_safe_one) {
    static const double heights[] = {1, 4, 6, 15};
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++) {
        arena_game *game = hero_at(0, heights[i], 10);
        play(game, IDLE, 3 * ARENA_TICK_RATE);
        double excess = fmax(sqrt(2 * 9.81 * heights[i]) - ARENA_SAFE_SPEED, 0);
        EXPECT_NEAR(damage_to(game, 0), ARENA_COLLISION_DAMAGE * excess, 2);
        arena_destroy(game);
    }
}

TEST(a_flying_crate_hurts_by_its_closing_speed) {
    /* The hero stands, runs at it, or runs away. */
    static const float walks[] = {0, 0.5F, -1};
    for (size_t i = 0; i < sizeof walks / sizeof *walks; i++) {
        arena_game *game = hero_at(0, 0, 10);
        arena_controls controls = {.walk_x = walks[i]};
        play(game, controls, 20);
        put(game, add_item(game, ARENA_CRATE, 0, 0), (tac_position){place_of(game, HERO).x + 2, 1, 10},
            (tac_vec3){-14, 0, 0});
        play(game, controls, 30);
        double excess = fmax(14 + walks[i] * ARENA_RUN_SPEED - ARENA_SAFE_SPEED, 0);
        EXPECT_NEAR(damage_to(game, 0), ARENA_COLLISION_DAMAGE * excess, 2);
        arena_destroy(game);
    }
}

TEST(a_medkit_heals_once_and_comes_back_for_whoever_waits_on_it) {
    arena_game *game = hero_at(0, 15, 10);
    tac_id medkit = add_item(game, ARENA_MEDKIT, 3, 10);
    play(game, IDLE, 3 * ARENA_TICK_RATE);
    double hurt = damage_to(game, 0);
    play(game, EAST, 30);
    play(game, IDLE, ARENA_RESTOCK_TICKS - 30);
    EXPECT_NEAR(damage_to(game, 0), hurt - ARENA_MEDKIT_HEALTH, 1e-3);
    EXPECT(!state_of(game, medkit).collides);
    play(game, IDLE, 60);
    EXPECT(damage_to(game, 0) == 0 && arena_status_of(game, 0).pickups == 2);
    arena_destroy(game);
}

TEST(of_two_who_reach_a_pickup_in_one_tick_only_the_first_gets_it) {
    arena_game *game = with_player(hero_at(-3, 0, 10), 3, 0, 10);
    add_item(game, ARENA_GRENADE_BOX, 0.01, 10);
    EXPECT_OK(arena_steer(game, 1, (arena_controls){.walk_x = -1}));
    play(game, EAST, 26);
    assert_int_equal(arena_status_of(game, 0).grenades, 1);
    assert_int_equal(arena_status_of(game, 1).grenades, ARENA_MAX_GRENADES);
    arena_destroy(game);
}

TEST(the_zone_scores_for_a_player_who_is_alone_in_it) {
    arena_game *game = with_player(hero_at(0, 0, 0), 10, 0, 10);
    add_item(game, ARENA_CRATE, -1.5, -1.5);
    play(game, IDLE, 100);
    put(game, RIVAL, (tac_position){1.5, ARENA_CENTRE_HEIGHT, 0}, (tac_vec3){0, 0, 0});
    play(game, IDLE, 50);
    put(game, HERO, (tac_position){0, ARENA_CENTRE_HEIGHT, 10}, (tac_vec3){0, 0, 0});
    play(game, IDLE, 30);
    assert_int_equal(arena_status_of(game, 0).zone_ticks, 100);
    assert_int_equal(arena_status_of(game, 1).zone_ticks, 30);
    arena_destroy(game);
}

TEST(the_door_opens_for_a_player_and_swings_shut_and_sleeps) {
    arena_game *game = hero_at(0.2, 0, 5);
    double widest = 0;
    for (int n = 0; n < 2 * ARENA_TICK_RATE; n++) {
        play(game, INDOORS, 1);
        widest = fmax(widest, door_angle(game));
    }
    EXPECT_NEAR(widest, 1.4, 0.4);
    EXPECT(place_of(game, HERO).z < 0 && arena_status_of(game, 0).zone_ticks > 0 && damage_to(game, 0) == 0);
    play(game, IDLE, 8 * ARENA_TICK_RATE);
    EXPECT_NEAR(door_angle(game), 0, 0.011);
    EXPECT_NEAR(place_of(game, DOOR).y, 1.5, 0.005);
    EXPECT(state_of(game, DOOR).asleep);
    arena_destroy(game);
}

TEST(the_shut_door_stops_a_shot_and_a_grenade) {
    for (int i = 0; i < 8; i++) {
        arena_game *game = with_player(hero_at(0, 0, 6 + i / 32.0), 0, 0, -2);
        play(game, IDLE, i % 2 ? ARENA_TICK_RATE : 1);
        play(game, pressing(i < 2 ? ARENA_FIRE : ARENA_THROW, 0, 0, -1), 20);
        EXPECT(door_angle(game) > 0.01 && damage_to(game, 1) == 0);
        EXPECT(i < 2 || place_of(game, GRENADE).z > ARENA_HUT_HALF_WIDTH - 0.2);
        arena_destroy(game);
    }
}

TEST(a_grenade_bursts_at_the_end_of_its_fuse_and_hurts_and_throws_by_distance) {
    arena_game *game = with_player(with_player(hero_at(-12, 0, -10), 3, 0, 10), -7, 0, 10);
    tac_id crate = add_item(game, ARENA_CRATE, 0, 12);
    play(game, pressing(ARENA_THROW, 0, 1, 0), ARENA_FUSE_TICKS);
    put(game, GRENADE, (tac_position){0, ARENA_CENTRE_HEIGHT, 10}, (tac_vec3){0, 0, 0});
    play(game, pressing(ARENA_THROW, 0, 1, 0), 1);
    EXPECT(!exists(game, GRENADE) && arena_status_of(game, 0).grenades == 0);
    play(game, IDLE, 30);
    EXPECT_NEAR(damage_to(game, 1), ARENA_BLAST_DAMAGE / 2, 0.1);
    EXPECT(damage_to(game, 2) == 0 && place_of(game, RIVAL).x > 3.1 && place_of(game, crate).z > 14);
    arena_destroy(game);
}

TEST(a_wall_gives_cover_from_a_blast) {
    arena_game *game = with_player(with_player(hero_at(-12, 0, -10), 2, 0, 0), 6, 0, 0);
    play(game, pressing(ARENA_THROW, 0, 1, 0), ARENA_FUSE_TICKS);
    put(game, GRENADE, (tac_position){4, 0.1, 0}, (tac_vec3){0, 0, 0});
    play(game, IDLE, 1);
    EXPECT(damage_to(game, 1) == 0 && damage_to(game, 2) > ARENA_BLAST_DAMAGE / 2);
    arena_destroy(game);
}

TEST(a_grenade_leaves_its_thrower_and_bursts_on_the_player_that_it_hits) {
    arena_game *game = with_player(hero_at(0, 0, 10), 8, 0, 10);
    play(game, pressing(ARENA_THROW, 8, 1, 0), 40);
    EXPECT(!exists(game, GRENADE) && damage_to(game, 0) == 0);
    EXPECT(arena_status_of(game, 0).kills == 1 && arena_status_of(game, 1).hurt_how == HARM_BLAST);
    arena_destroy(game);
}

TEST(bad_controls_and_strangers_are_ignored) {
    arena_game *game = hero_at(0, 0, 10);
    EXPECT_OK(arena_steer(game, 7, EAST));
    EXPECT_OK(tac_world_queue_input(arena_world(game), HERO, &EAST, sizeof EAST - 1));
    EXPECT_OK(tac_world_queue_input(arena_world(game), DOOR, &EAST, sizeof EAST));
    play(game, (arena_controls){.walk_x = NAN}, 5);
    play(game, pressing(ARENA_THROW, INFINITY, 0, 0), 5);
    play(game, pressing(ARENA_THROW | ARENA_FIRE, 0, 0, 0), 5);
    EXPECT(place_of(game, HERO).x == 0 && !exists(game, GRENADE));
    EXPECT_ERROR(arena_add_item(game, ARENA_HEAD, (tac_position){0, 0, 0}, NULL), TAC_ERR_ARGUMENT, NULL);
    arena_destroy(game);
}
