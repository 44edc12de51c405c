/* Hashes that every build must give: any compiler, optimisation, processor, width and number of threads (T7).
 * .ci/same-bits runs them on each. A change that is meant to alter the simulation pins new ones. */
#include <inttypes.h>

#include "physics/support/busy_scene.h"
#include "physics/support/job_system.h"
#include "physics/support/snapshot_rig.h"
#include "physics/support/transcript.h"
#include "support/hash.h"

static void expect_pinned(uint64_t got, uint64_t pinned) {
    if (got != pinned) FAIL("the hash is 0x%016" PRIX64 ", and 0x%016" PRIX64 " is pinned", got, pinned);
}

static uint64_t hash_of_busy_scene(tac_physics_def def, int pile_size) {
    def.workers = workers_on_jobs(2);
    rig sim = rig_from(def);
    share_every_stage(sim);
    transcript run = transcript_of_busy_scene(sim, pile_size, NULL);
    rig_destroy(sim);
    tac_workers_destroy(def.workers);
    return transcript_hash(&run);
}

/* T7. The pile is large enough to be tidied. */
TEST(a_busy_scene_gives_its_pinned_hash) {
    expect_pinned(hash_of_busy_scene(busy_scene_def(), 300), UINT64_C(0x64AAE17A36ADFAB7));
}

/* T7 */
TEST(a_busy_scene_with_other_settings_gives_its_pinned_hash) {
    tac_physics_def def = busy_scene_def();
    def.step_rate = 150;
    def.shell_gate = TAC_GATE_MARGIN;
    def.bounds_policy = TAC_BOUNDS_WRAP;
    def.gravity = vec(0.5, -6, 0.25);
    def.history = 5;
    expect_pinned(hash_of_busy_scene(def, 40), UINT64_C(0xC02DEFEA06BF2CDE));
}

/* T7. Equal bytes mean that a snapshot from one machine goes on bit for bit on another. */
TEST(random_commands_give_their_pinned_answers_and_snapshot) {
    mayhem game;
    mayhem_start(&game, (mayhem_def){.seed = 7, .commands = 8, .pile = 40, .walls = true});
    uint64_t hash = 0;
    for (int n = 0; n < 150; n++) {
        mayhem_tick(&game);
        hash = hash_word(hash, mayhem_mark(&game));
        hash = hash_word(hash, mayhem_probe(&game));
    }
    tac_buffer bytes = saved(&game);
    expect_pinned(hash_word(hash, tac_checksum(bytes_of(bytes))), UINT64_C(0xC4F505E335FEF4A7));
    discard(bytes);
    rig_destroy(game.sim);
}
