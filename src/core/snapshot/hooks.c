#include "core/snapshot/hooks.h"

#include <tactus/snapshot.h>

struct tac_saver {
    tac_codec writer;
};

tac_status tac_saver_write(tac_saver *saver, const void *data, size_t size) {
    if (!tac_check_given(saver, "saver")) return TAC_ERR_ARGUMENT;
    TAC_CODEC_CHECK(&saver->writer, size == 0 || tac_check_given(data, "data"));
    tac_codec_require(&saver->writer, size < UINT32_MAX, "size: a game's state must be less than 4 GiB");
    tac_code_bytes(&saver->writer, &(tac_span){data, size});
    return saver->writer.status;
}

tac_status tac_check_saving(const tac_world *world, const tac_game *game, tac_game *taken) {
    if (!tac_check_given(world, "world")) return TAC_ERR_ARGUMENT;
    if (world->ticking || world->sealed)
        return tac_fail(TAC_ERR_BUSY, "a hook cannot save or restore its world");
    if (!tac_check_game(game, taken)) return TAC_ERR_ARGUMENT;
    if (!game || !world->simulation.self || taken->user == world->simulation.self) return TAC_OK;
    return tac_fail(TAC_ERR_ARGUMENT, "game: a world with physics runs the game of tac_physics_as_game");
}

/* If the game fails without tac_game_fail, an older error must not pass for its own. */
static void presume_refusal(const char *hook) {
    tac_fail(TAC_ERR_ARGUMENT, "the game's `%s` hook returned an error", hook);
}

tac_status tac_game_save(tac_world *world, const tac_game *game, tac_buffer *output) {
    if (!game->save) return TAC_OK;
    tac_saver saver = {codec_writer(&world->store.allocator, output)};
    presume_refusal("save");
    world->sealed = true;
    tac_status status = game->save(game->user, &saver);
    world->sealed = false;
    return status == TAC_OK ? saver.writer.status : status;
}

tac_status tac_game_load(tac_world *world, const tac_game *game, const tac_buffer *state) {
    if (!game->load) return TAC_OK;
    presume_refusal("load");
    world->sealed = true;
    tac_status status = game->load(game->user, state->items, state->count);
    world->sealed = false;
    return status;
}
