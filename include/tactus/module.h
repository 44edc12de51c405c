/** Modules: a game in the form that a node, `tactus run` and `tactus replay` can make and unmake.
 *
 *      static const tac_module module = {.version = TAC_MODULE_VERSION, .name = "pong", .create = create};
 *      TAC_EXPORT_MODULE(module)
 *
 *  A game is made anew for each restart, resume and replay, so keep its state out of globals. */
#ifndef TACTUS_MODULE_H
#define TACTUS_MODULE_H

#include <tactus/game.h>

/** Rises with each release that adds to the headers, and so tells a host which fields a module has and
 *  expects. A host runs the modules of its own version and of earlier ones, and refuses those of a later. */
#define TAC_MODULE_VERSION (TAC_VERSION_MINOR + 1)

struct tac_host;
struct tac_physics;
struct tac_physics_def;

/** What a module's `create` is given, and fills in. Valid during the call. */
typedef struct tac_setup {
    tac_world *world;    /**< New and empty. It is not the game's to destroy. */
    const char *options; /**< The text of `--options`, for the game to read; never NULL. */
    const void *context; /**< The module's. */

    tac_game *game;     /**< A plain game sets its hooks here. tac_setup_add_physics sets them for physics. */
    void *state;        /**< Set it to what `destroy` should get. */
    uint32_t tick_rate; /**< The module's, which `create` may change. */

    uint32_t reserved;
    struct tac_host *host; /**< For tac_setup_add_physics. NULL gives physics one thread and no scene. */
} tac_setup;

typedef struct tac_module {
    uint32_t version;   /**< TAC_MODULE_VERSION. */
    uint32_t tick_rate; /**< Ticks a second; 0 for 60. */
    const char *name;   /**< Checkpoints and journals carry it, and only a game of that name opens them. */
    /** Makes the game and builds its level. When a match resumes, a restore then replaces the level. To fail
     *  with a message, return tac_game_fail. */
    tac_status (*create)(tac_setup *setup);
    /** Called after the world is destroyed, if `create` set a state, even if it then failed. May be NULL. */
    void (*destroy)(void *state);
    const void *context; /**< For a `create` that serves several modules. */
} tac_module;

/** Gives the world physics, as tac_physics_create does, with the host's threads, and makes that the game.
 *  If the host was given a scene, its entities are there when this returns, and what its "world" states
 *  overrides `def` and the tick rate. This call is part of physics: a build without it has none.
 *  @param def  holds the game's hooks; NULL for the defaults; not kept
 *  @return as tac_physics_create, or TAC_ERR_ARGUMENT for a bad scene. */
TAC_API tac_status tac_setup_add_physics(tac_setup *setup, const struct tac_physics_def *def,
                                         struct tac_physics **physics);

/** The one symbol that a shared object exports. Define it with TAC_EXPORT_MODULE. */
TAC_API const tac_module *tac_module_entry(void);

#define TAC_EXPORT_MODULE(module)              \
    const tac_module *tac_module_entry(void) { \
        return &(module);                      \
    }

#endif
