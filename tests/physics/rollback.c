/* Going back a few ticks gives the same ticks again (T7). */
#include "core/rollback/rollback.h"
#include "core/support/ledger.h"
#include "physics/support/shapes_levels.h"
#include "physics/support/snapshot_rig.h"

enum { DEPTH = 8, TICKS = 200, SEEDS = 6 };

static tac_rollback *rollback_of(const mayhem *game, uint32_t depth) {
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(game->sim.world, hooks_of(game), depth, &rollback));
    return rollback;
}

static uint64_t now(const mayhem *game) {
    return tac_world_tick_count(game->sim.world);
}

static void save(tac_rollback *rollback) {
    EXPECT_OK(tac_rollback_audit(rollback));
    EXPECT_OK(tac_rollback_save(rollback));
}

static void restore(tac_rollback *rollback, uint64_t tick) {
    EXPECT_OK(tac_rollback_audit(rollback));
    EXPECT_OK(tac_rollback_restore(rollback, tick));
}

/* Goes back as far as chance says, after straying down another future. */
static void stumble(mayhem *game, tac_rollback *rollback, random_source *chance) {
    game->state.dice.state ^= random_bits(chance);
    uint64_t target =
        tac_rollback_tick(rollback, random_below(chance, (uint32_t)tac_rollback_count(rollback)));
    for (uint32_t strays = random_below(chance, 3); strays > 0; strays--) {
        mayhem_tick(game);
        if (random_below(chance, 2) && tac_rollback_tick(rollback, 0) < target) save(rollback);
    }
    restore(rollback, target);
}

/* Returns a snapshot of the end. */
static tac_buffer play_straight(mayhem_def def, uint64_t marks[TICKS + 1], uint64_t probes[TICKS + 1]) {
    mayhem game;
    mayhem_start(&game, def);
    for (int n = 0; n <= TICKS; n++) {
        marks[n] = mayhem_mark(&game);
        probes[n] = n % 3 ? 0 : mayhem_probe(&game);
        if (n < TICKS) mayhem_tick(&game);
    }
    tac_buffer end = saved(&game);
    rig_destroy(game.sim);
    return end;
}

/* T7, Q1 */
TEST(a_world_that_keeps_going_back_from_other_futures_has_the_ticks_of_one_that_never_does) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        mayhem_def def = {
            .seed = seed, .commands = seed % 3 ? 1 : 8, .pile = seed % 4 ? 0 : 30, .walls = seed % 2};
        uint64_t probes[TICKS + 1], marks[TICKS + 1];
        tac_buffer end = play_straight(def, marks, probes);

        mayhem game;
        mayhem_start(&game, def);
        tac_rollback *rollback = rollback_of(&game, DEPTH);
        random_source chance = {seed};
        for (uint64_t furthest = 0;; mayhem_tick(&game)) {
            if (now(&game) == 0 || random_below(&chance, 4) > 0) save(rollback);
            if (now(&game) > furthest) {
                furthest = now(&game);
                stumble(&game, rollback, &chance);
            }
            uint64_t n = now(&game);
            if (mayhem_mark(&game) != marks[n]) FAIL("seed %d differs after tick %d", (int)seed, (int)n);
            if (n % 3 == 0) assert_int_equal(mayhem_probe(&game), probes[n]);
            if (n == TICKS) break;
        }
        tac_buffer again = saved(&game);
        expect_same_bytes(again, end);
        discard(again);
        discard(end);
        rig_destroy(game.sim);
    }
}

/* The level is much larger than what moves in it. */
static rig sleepy_level(tac_allocator allocator, int statics) {
    tac_world_def world = tac_world_def_default();
    world.allocator = allocator;
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(&world, &sim.world));
    EXPECT_OK(tac_physics_create(sim.world, NULL, &sim.physics));
    spawn(sim, ground());
    for (int i = 0; i < statics; i++) spawn(sim, static_sensor(cube(0.2), at(i % 50, 5, floor(i / 50.0))));
    for (int i = 0; i < statics / 10; i++)
        spawn(sim, dynamic_solid(cube(0.2), at(i % 20, 0.2, floor(i / 20.0))));
    spawn(sim, with_id(kinematic_sensor(ball(1), at(0, 5, 0)), numbered(1)));
    ticks(sim, 40);
    return sim;
}

static void shuttle(rig sim) {
    move_to(sim, numbered(1), at((double)(tac_world_tick_count(sim.world) % 4), 5, 0));
    tick(sim);
}

static void *measuring_resize(void *user, void *block, size_t old_size, size_t new_size) {
    *(size_t *)user += new_size - old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

TEST(a_warmed_up_save_or_restore_needs_no_memory) {
    ledger books = {0};
    rig sim = sleepy_level(ledger_world_def(&books).allocator, 200);
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(sim.world, NULL, DEPTH, &rollback));
    size_t requests = 0;
    for (int n = 0; n < 100; n++) {
        if (n == 60) requests = books.requests;
        shuttle(sim);
        save(rollback);
        if (n % 3 == 2) restore(rollback, tac_world_tick_count(sim.world) - 1);
    }
    assert_int_equal(books.requests, requests);
    rig_destroy(sim);
    assert_int_equal(books.blocks, 0);
}

TEST(saves_share_what_is_static_or_asleep) {
    size_t held = 0;
    rig sim = sleepy_level((tac_allocator){measuring_resize, &held}, 5000);
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(sim.world, NULL, 40, &rollback));
    size_t before = held;
    save(rollback);
    size_t first = held - before;
    for (int n = 0; n < 40; n++) {
        shuttle(sim);
        save(rollback);
    }
    /* Arrays grow by half, so sharing costs less than three copies, and not forty. */
    if (held - before >= 3 * first) FAIL("the first save takes %zu bytes, and all %zu", first, held - before);
    rig_destroy(sim);
}

/* Q1 */
TEST(a_restore_brings_back_a_despawned_entity_with_its_name_data_and_shape_and_queries_see_it) {
    rig sim = rig_without_gravity();
    body made = static_solid(box_hull(vec(1, 1, 1), vec(0, 0, 0)), at(0, 0, 0));
    made.entity.name = "a rock with a long name";
    made.entity.data = "ore";
    made.entity.data_size = 4;
    tac_id rock = place(sim, made);
    const tac_entity *view = entity_of(sim, rock);
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(sim.world, NULL, DEPTH, &rollback));
    save(rollback);
    EXPECT_OK(tac_entity_despawn(sim.world, rock));
    ticks(sim, 4);
    tac_id newcomer = spawn(sim, static_solid(ball(1), at(0, 3, 0)));
    EXPECT(entity_of(sim, newcomer) == view);

    restore(rollback, 0);
    EXPECT(entity_of(sim, rock) == view && !tac_entity_find(sim.world, newcomer));
    assert_string_equal(tac_entity_name(view), "a rock with a long name");
    assert_string_equal(tac_entity_data(view, NULL), "ore");
    hit_list below = cast_hits(sim, ray_from(at(0, 9, 0), vec(0, -1, 0)));
    EXPECT_ID(below.hits[0].id, rock);
    EXPECT_NEAR(below.hits[0].distance, 8, 1e-4);
    rig_destroy(sim);
}

/* Crossing changes records that no command does. */
TEST(handing_entities_over_and_taking_them_back_can_be_rolled_back) {
    rig here = region(), there = region();
    for (int i = 0; i < 40; i++)
        spawn(here, with_id(dynamic_solid(cube(0.5), at(i % 20 * 1.5, i < 20 ? 0.5 : 1.5, 0)),
                            numbered(1 + (uint64_t)i)));
    ticks(here, 60);
    tac_rollback *rollback = NULL;
    EXPECT_OK(tac_rollback_create(here.world, NULL, DEPTH, &rollback));
    save(rollback);
    tac_buffer before = saved_world(here.world, NULL);
    cross(here, there, numbered(3));
    emigrate(here, there, numbered(35));
    ticks(here, 60);
    save(rollback);
    cross(there, here, numbered(3));
    emigrate(there, here, numbered(35));

    restore(rollback, 60);
    tac_buffer after = saved_world(here.world, NULL);
    expect_same_bytes(after, before);
    discard(before);
    discard(after);
    rig_destroy(here);
    rig_destroy(there);
}

static void rewind_mayhem(ledger *books) {
    size_t refused = books->refused_request;
    books->refused_request = 0;
    mayhem game;
    mayhem_start(&game,
                 (mayhem_def){.seed = 5, .commands = 4, .allocator = ledger_world_def(books).allocator});
    tac_rollback *rollback = rollback_of(&game, 2);
    mayhem_tick(&game);

    /* Only the rollback's own requests count. */
    size_t left = refused;
    uint64_t marks[4];
    for (size_t n = 0; n < 4; n++) {
        size_t start = books->requests;
        books->refused_request = left ? start + left : 0;
        marks[n] = mayhem_mark(&game);
        if (n < 3)
            EXPECT_OK_OR_NO_CHANGE(mayhem_mark(&game) + tac_rollback_count(rollback),
                                   tac_rollback_save(rollback));
        if (n == 3)
            EXPECT_OK_OR_NO_CHANGE(mayhem_mark(&game) + tac_rollback_count(rollback),
                                   tac_rollback_restore(rollback, 2));
        left = ledger_has_refused(books) || !left ? 0 : left - (books->requests - start);
        books->refused_request = 0;
        if (n < 3) mayhem_tick(&game);
    }
    assert_int_equal(mayhem_mark(&game), marks[1]);
    rig_destroy(game.sim);
    books->refused_request = left ? 0 : 1;
}

TEST(a_save_or_a_restore_that_runs_out_of_memory_changes_nothing) {
    refuse_each_allocation(rewind_mayhem);
}
