/* A world that runs for ever neither grows nor loses an event. */
#include "core/support/ledger.h"
#include "physics/support/churn.h"
#include "physics/support/snapshot_rig.h"

/* A build with asserts, or with sanitizers, would take minutes over the whole run. */
#ifdef NDEBUG
enum { TICKS = 1000000 };
#else
enum { TICKS = 50000 };
#endif

/* Each season ends in a lull, in which things fall asleep. */
enum { PLACES = 5, SEASON = 250, BUSY_TICKS = 60 };

/* Bytes. Buffers keep the room of the busiest moment so far, and a longer run has a busier one. This is less
 * than a byte for each spawn of the whole run's second half. */
enum { RARE_PEAKS = 32768 };

typedef struct chronicle {
    tally contacts;
    size_t events[TAC_EVENT_OUT_OF_BOUNDS + 1], stops[TAC_REASON_RESHAPED + 1];
    size_t ticks_asleep;
} chronicle;

static void play_tick(churn *game, chronicle *so_far) {
    uint64_t time = tac_world_tick_count(game->sim.world) % SEASON;
    if (time < BUSY_TICKS) EXPECT_OK(churn_command(game));
    if (time % 50 == 0) EXPECT_OK(churn_query(game));
    EXPECT_OK(churn_tick(game));
    count_events(&so_far->contacts, game->sim);
    for (size_t i = 0; i < tac_physics_event_count(game->sim.physics); i++) {
        const tac_event *event = tac_physics_event(game->sim.physics, i);
        so_far->events[event->kind]++;
        so_far->stops[event->reason]++;
    }
    tac_physics_stats stats = stats_of(game->sim);
    assert_int_equal(stats.open_contacts, so_far->contacts.open_count);
    so_far->ticks_asleep += stats.awake == 0;
}

static void expect_everything_to_have_happened(const churn *game, const chronicle *run) {
    for (size_t kind = 0; kind < TAC_COUNT_OF(run->events); kind++) EXPECT(run->events[kind] > 0);
    for (size_t reason = 0; reason < TAC_COUNT_OF(run->stops); reason++) EXPECT(run->stops[reason] > 0);
    EXPECT(game->ids_made > TICKS / 25 && run->contacts.starts > TICKS / 25);
    assert_in_range(run->ticks_asleep, TICKS / 20, TICKS * 3 / 4);
}

TEST(a_million_ticks_of_churn_end_with_flat_memory_and_all_events_paired) {
    ledger books = {0};
    churn game;
    churn_start(&game, (churn_def){.places = PLACES, .allocator = ledger_world_def(&books).allocator});
    chronicle run = {0};
    for (int n = 0; n < TICKS / 2; n++) play_tick(&game, &run);
    size_t peak_of_first_half = books.peak;
    for (int n = 0; n < TICKS / 2; n++) play_tick(&game, &run);
    assert_in_range(books.peak, 0, peak_of_first_half + RARE_PEAKS);
    expect_everything_to_have_happened(&game, &run);
    expect_every_start_to_stop(game.sim, &run.contacts);
    rig_destroy(game.sim);
    assert_int_equal(books.bytes, 0);
}
