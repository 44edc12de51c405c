/* How a module's game gets its physics from whatever hosts it. */
#include <tactus/module.h>
#include <tactus/physics.h>

#include "core/host.h"
#include "support/error.h"
#include "support/sized.h"

tac_status tac_setup_add_physics(tac_setup *setup, const tac_physics_def *def, tac_physics **physics) {
    tac_physics_def taken = tac_physics_def_default();
    if (!tac_check_given(setup, "setup") || !tac_check_given(setup->game, "setup.game") ||
        !tac_check_given(physics, "physics") || (def && !TAC_DEF_TAKE(&taken, def, "def")))
        return TAC_ERR_ARGUMENT;
    tac_host host = setup->host ? *setup->host : (tac_host){0};
    if (!taken.workers) taken.workers = host.workers;
    TAC_TRY(host.make_physics ? host.make_physics(host.user, &taken, physics)
                              : tac_physics_create(setup->world, &taken, physics));
    const tac_game *game = tac_physics_as_game(*physics);
    size_t size = setup->game->size;
    tac_def_give(setup->game, size, game, sizeof *game);
    return TAC_OK;
}
