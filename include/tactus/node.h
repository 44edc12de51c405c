/** The node: serves a game to players over WebSocket, and the viewer and metrics over HTTP. This is
 *  `tactus serve` as a library, for a game that links tactus::node. docs/node.md is its manual. */
#ifndef TACTUS_NODE_H
#define TACTUS_NODE_H

#include <tactus/module.h>

typedef struct tac_node tac_node;

typedef uint32_t tac_log_level;
enum { TAC_LOG_INFO, TAC_LOG_WARNING, TAC_LOG_ERROR };

/** Where a node's log goes. Final. */
typedef struct tac_logger {
    /** Called from any of the node's threads, so it must not block. `event` is a fixed word such as
     *  "player_left". `message` may quote any bytes that a user sent, so escape it. NULL keeps no log. */
    void (*write)(void *user, tac_log_level level, const char *event, const char *message);
    void *user;
} tac_logger;

typedef struct tac_node_def {
    size_t size;
    const tac_module *module;    /**< The game. It must outlive the node. */
    const char *options;         /**< For the module's `create`, or NULL. */
    struct tac_workers *workers; /**< For its physics, or NULL. They must outlive the node. */
    tac_logger logger;

    const char *bind; /**< An IP address of this machine. Default "127.0.0.1". */
    /** What operators present. It is required unless `bind` is a loopback address, where without one everyone
     *  is an operator. */
    const char *operator_token;
    /** Pages that may connect besides the node's own, as "https://a.example,https://b.example"; or NULL. */
    const char *origins;
    const char *state_file;  /**< Where the match is kept, and resumed from if it is there; or NULL. */
    const char *record_file; /**< A journal to append the match to, for `tactus replay`; or NULL. */

    uint32_t port;               /**< Default 8080. 0 takes any free one. */
    uint32_t checkpoint_seconds; /**< Between checkpoints in `state_file`. Default 10. */
    uint32_t reconnect_seconds;  /**< How long a player without a connection stays in the game. Default 15. */

    /* What clients may cost. docs/protocol.md gives the defaults, which 0 selects. */
    uint32_t max_clients;
    uint32_t idle_seconds; /**< How long a client may stay silent. */
    float view_radius;     /**< Metres around a player in which they see entities. */
    bool no_watchers;      /**< Whether only operators may watch without playing. */

    /** Lets the node fork to take a checkpoint that would delay a tick. The game's `save` then runs in a copy
     *  of the process that has no other thread and no open file. */
    bool may_fork;
    uint8_t reserved[6];
} tac_node_def;

TAC_API void tac_node_def_init(tac_node_def *def, size_t size);

static inline tac_node_def tac_node_def_default(void) {
    tac_node_def def;
    tac_node_def_init(&def, sizeof def);
    return def;
}

/** Makes the game, resumes it if there is a state file, and starts to listen.
 *  @param def  not kept, nor is its text
 *  @return TAC_OK; TAC_ERR_ARGUMENT, also for a file that is damaged or another game's; TAC_ERR_SYSTEM if the
 *          port or a file is in use or cannot be opened; or what the module's `create` returned. */
TAC_API tac_status tac_node_create(const tac_node_def *def, tac_node **node);

/** Such as "http://127.0.0.1:8080/". Valid as long as `node`. */
TAC_API const char *tac_node_url(const tac_node *node);

/** Ticks the game on this thread until tac_node_stop, then writes the last checkpoint. Call it once.
 *  @return TAC_OK; TAC_ERR_BUSY from a hook; the error of a tick that failed; or TAC_ERR_SYSTEM if the state
 *          file or the record lacks ticks because it could not be written. */
TAC_API tac_status tac_node_run(tac_node *node);

/** Makes the present or next tac_node_run return once its tick is over. Safe from a hook, another thread or a
 *  signal handler. */
TAC_API void tac_node_stop(tac_node *node);

/** Closes every connection, and destroys the game. NULL is allowed.
 *  @return TAC_OK, or TAC_ERR_BUSY while the node runs. */
TAC_API tac_status tac_node_destroy(tac_node *node);

#endif
