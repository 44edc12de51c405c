/** Players: who joins and leaves, and what a game tells them. A node makes the calls that queue and reads the
 *  notices; a test can do the same with no network. */
#ifndef TACTUS_PLAYERS_H
#define TACTUS_PLAYERS_H

#include <tactus/game.h>

/** Asks the `on_join` of the next tick that begins. One who is a player by then is refused without it.
 *  @param player  not nil
 *  @param token   at most TAC_MAX_TOKEN_SIZE bytes, or NULL for none; copied */
TAC_API tac_status tac_world_queue_join(tac_world *world, tac_id player, const char *token);

/** For the `on_leave` of the next tick that begins. Nothing happens if there is no such player by then.
 *  A served game may call it for its own bots; it removes anyone else with tac_player_dismiss. */
TAC_API tac_status tac_world_queue_leave(tac_world *world, tac_id player);

/** As tac_world_queue_input, from a sender whose screen was `ago` ticks behind. The hook gets that clamped to
 *  the history that the world keeps, which is none without physics. */
TAC_API tac_status tac_world_queue_late_input(tac_world *world, tac_id sender, const void *data, size_t size,
                                              float ago);

/** A player counts from the end of their `on_join` to the start of their `on_leave`. */
TAC_API size_t tac_world_player_count(const tac_world *world);

/** The players in order of id; nil past the last. */
TAC_API tac_id tac_world_player(const tac_world *world, size_t index);

/** Sends a copy of at most TAC_MAX_DATA_SIZE bytes, when this tick or else the next has finished. It is lost
 *  on one who is not connected then. A message from `on_join` arrives if the player is admitted. */
TAC_API tac_status tac_player_send(tac_world *world, tac_id player, const void *data, size_t size);

/** The same, to all who play or watch. */
TAC_API tac_status tac_world_broadcast(tac_world *world, const void *data, size_t size);

/** Ends a player's connection for good. Their `on_leave` comes in the next tick that begins.
 *  @param reason  text for them, at most TAC_MAX_TOKEN_SIZE bytes, or NULL; copied
 *  @return TAC_OK, or TAC_ERR_UNKNOWN_ENTITY if there is no such player. */
TAC_API tac_status tac_player_dismiss(tac_world *world, tac_id player, const char *reason);

/** From `on_join`: refuses the one who is asking, whatever the hook then returns, and tells them why.
 *  @param reason  as for a dismissal
 *  @return TAC_OK, or TAC_ERR_ARGUMENT if no join is waiting for its answer. */
TAC_API tac_status tac_player_refuse(tac_world *world, const char *reason);

/** Whether these ticks have run before, and are running again from a journal. If so, do nothing that shows
 *  outside the world, such as writing a score to a database, and in the world do exactly the same. */
TAC_API bool tac_world_is_replaying(const tac_world *world);

/** Later releases may add kinds: skip those that you do not know. */
typedef uint32_t tac_notice_kind;
enum { TAC_NOTICE_ADMITTED, TAC_NOTICE_REFUSED, TAC_NOTICE_MESSAGE, TAC_NOTICE_DISMISSED };

typedef struct tac_notice {
    tac_id player;    /**< Nil for a broadcast. */
    const void *data; /**< The message, or the reason for a refusal or a dismissal, which no zero ends. */
    size_t size;
    tac_notice_kind kind;
    uint32_t reserved;
} tac_notice;

/** Walks what the last finished tick had to tell players, in order. The answer to a join comes before the
 *  messages of its hook. The data is valid until the next tick finishes.
 *  @param cursor       0 at first
 *  @param notice_size  sizeof(tac_notice)
 *  @return false at the end. */
TAC_API bool tac_world_next_notice(const tac_world *world, size_t *cursor, tac_notice *notice,
                                   size_t notice_size);

#endif
