/* Whichever allocation of a command, a query or a tick fails, the game can go on as if none had. */
#include "core/support/ledger.h"
#include "physics/support/churn.h"
#include "physics/support/job_system.h"
#include "physics/support/snapshot_rig.h"
#include "support/error.h"

typedef tac_status move(churn *game);

typedef struct trial {
    ledger books;
    churn game, twin; /* The twin makes the same moves, and never lacks memory. */
    size_t refusals, failed_worlds;
} trial;

/* This also takes back the spare room that earlier moves have left, so that the next has more to ask for. */
static void restore(const churn *game, tac_buffer bytes) {
    EXPECT_OK(tac_world_restore(game->sim.world, NULL, bytes.items, bytes.count));
}

static void print_line(void *user, const char *line) {
    (void)user;
    print_error("%s\n", line);
}

static void expect_world(const churn *game, tac_buffer wanted) {
    tac_buffer bytes = saved_world(game->sim.world, NULL);
    if (bytes.count != wanted.count || memcmp(bytes.items, wanted.items, bytes.count) != 0) {
        tac_diff_def def = tac_diff_def_default();
        def.print = print_line;
        EXPECT_OK(
            tac_snapshot_diff(bytes.items, bytes.count, wanted.items, wanted.count, &def, &(bool){false}));
    }
    expect_same_bytes(bytes, wanted);
    discard(bytes);
}

static bool has_failed(const churn *game) {
    return tac_entity_set_tag(game->sim.world, numbered(0), 0) == TAC_ERR_FAILED;
}

/* Returns false if the move needs fewer allocations than `nth`, and so has been made. */
static bool refuse_allocation(trial *run, move *make, size_t nth) {
    churn before = run->game;
    uint64_t hash = tac_physics_hash(before.sim.physics);
    run->books.refused_request = run->books.requests + nth;
    tac_status status = make(&run->game);
    bool has_refused = ledger_has_refused(&run->books);
    run->books.refused_request = 0;
    if (!has_refused) {
        EXPECT_OK(status);
        return false;
    }
    if (status == TAC_OK) {
        /* A command that the history could not note has been obeyed, and it is the next tick that fails. */
        make = churn_tick;
        status = churn_tick(&run->game);
    }
    EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
    run->refusals++;
    run->game = before;
    if (has_failed(&before)) {
        EXPECT(make == churn_tick);
        EXPECT_ERROR(churn_tick(&run->game), TAC_ERR_FAILED, "restore");
        run->failed_worlds++;
        return true;
    }
    /* A query may have got as far as the first sights that it brings forward. */
    if (make == churn_command) assert_int_equal(tac_physics_hash(before.sim.physics), hash);
    EXPECT_OK(make(&run->game));
    return true;
}

static void refuse_each_allocation_of(trial *run, move *make) {
    churn start = run->game;
    tac_buffer before = saved_world(start.sim.world, NULL);
    EXPECT_OK(make(&run->twin));
    tac_buffer after = saved_world(run->twin.sim.world, NULL);
    bool has_refused = true;
    for (size_t nth = 1; has_refused; nth++) {
        run->game = start;
        restore(&start, before);
        has_refused = refuse_allocation(run, make, nth);
        if (has_failed(&start)) continue;
        expect_world(&start, after);
        assert_int_equal(run->game.answers, run->twin.answers);
    }
    discard(before);
    discard(after);
}

/* Ticks cost the most to try, so most of them only run. */
static void play(churn_def def, int ticks, int tried_every) {
    trial run = {0};
    churn_start(&run.twin, (churn_def){.places = def.places});
    def.allocator = ledger_world_def(&run.books).allocator;
    churn_start(&run.game, def);
    if (def.workers) share_every_stage(run.game.sim);
    for (int n = 0; n < ticks; n++) {
        for (int i = 0; i < 4; i++) refuse_each_allocation_of(&run, churn_command);
        refuse_each_allocation_of(&run, churn_query);
        if (n % tried_every == tried_every - 1) {
            refuse_each_allocation_of(&run, churn_tick);
        } else {
            EXPECT_OK(churn_tick(&run.game));
            EXPECT_OK(churn_tick(&run.twin));
        }
    }
    EXPECT(run.failed_worlds > 20 && run.refusals > run.failed_worlds + 20);
    rig_destroy(run.game.sim);
    rig_destroy(run.twin.sim);
    assert_int_equal(run.books.blocks, 0);
}

TEST(a_refused_call_changes_nothing_and_a_failed_world_is_restored_whichever_allocation_fails) {
    play((churn_def){.places = 24}, 80, 8);
}

TEST(the_same_holds_with_workers) {
    tac_workers *workers = workers_on_jobs(2);
    play((churn_def){.places = 24, .workers = workers}, 12, 12);
    tac_workers_destroy(workers);
}

static tac_status play_on_with_saves(churn *game, tac_rollback *rollback) {
    for (int n = 0; n < 6; n++) {
        TAC_TRY(tac_rollback_save(rollback));
        TAC_TRY(churn_command(game));
        TAC_TRY(churn_tick(game));
        TAC_TRY(churn_query(game));
    }
    return TAC_OK;
}

static tac_status go_back_and_forth(churn *game) {
    tac_rollback *rollback = NULL;
    TAC_TRY(tac_rollback_create(game->sim.world, NULL, 4, &rollback));
    for (int lap = 0; lap < 3; lap++) {
        TAC_TRY(play_on_with_saves(game, rollback));
        TAC_TRY(tac_rollback_restore(rollback, tac_rollback_tick(rollback, 0)));
    }
    return churn_tick(game);
}

static void rewind_a_history(ledger *books) {
    size_t refused = books->refused_request;
    books->refused_request = 0;
    churn game;
    churn_start(&game, (churn_def){.places = 6, .allocator = ledger_world_def(books).allocator});
    for (int n = 0; n < 6; n++) EXPECT_OK(churn_command(&game));
    EXPECT_OK(churn_tick(&game));

    books->refused_request = books->requests + refused;
    tac_status status = go_back_and_forth(&game);
    if (ledger_has_refused(books)) {
        EXPECT_ERROR(status, TAC_ERR_MEMORY, "memory");
    } else {
        EXPECT_OK(status);
    }
    rig_destroy(game.sim);
}

TEST(each_allocation_of_a_rollback_with_a_history_can_fail) {
    refuse_each_allocation(rewind_a_history);
}
