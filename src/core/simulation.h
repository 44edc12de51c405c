/* How a simulation attaches to a world. Core knows no physics: it knows this table, which physics fills in.
 *
 * Every change that a game makes to a living entity is a command: a record that passes through
 * tac_world_submit. */
#pragma once

#include <tactus/game.h>

#include "core/store.h"

typedef enum tac_command_kind {
    TAC_COMMAND_DESPAWN,
    TAC_COMMAND_TELEPORT,             /* a tac_pose_order */
    TAC_COMMAND_SET_VELOCITY,         /* a tac_vec3 */
    TAC_COMMAND_SET_ANGULAR_VELOCITY, /* a tac_vec3 */
    TAC_COMMAND_SET_TAG,              /* a uint32_t */
    TAC_COMMAND_SET_DATA,             /* the bytes */
    TAC_COMMAND_FIRST_OF_SIMULATION   /* a simulation numbers its own from here */
} tac_command_kind;

typedef struct tac_command {
    uint32_t kind;
    const void *payload; /* already checked, and free of pointers, so that it can be copied or sent */
    size_t size;
} tac_command;

typedef struct tac_pose_order {
    tac_position position;
    tac_quat rotation;
    bool turns; /* otherwise the present rotation stays */
} tac_pose_order;

typedef struct tac_simulation {
    void *self; /* also the `user` of the game that the simulation presents */
    /* Makes room for a spawn, which must not fail once the store has taken it. */
    bool (*reserve)(void *self);
    void (*spawned)(void *self, tac_entity *entity);
    /* Carries out any command. For core's own kinds it calls tac_world_apply at the right moment. */
    tac_status (*apply)(void *self, tac_entity *entity, const tac_command *command);
    void (*destroy)(void *self);
} tac_simulation;

tac_status tac_world_attach(tac_world *world, const tac_simulation *simulation);
tac_store *tac_world_store(tac_world *world);

/* Whether the world takes calls now: it exists, has not failed and is not sealed. */
tac_status tac_world_check_open(const tac_world *world);

/* Seals or opens the world, around a hook that may only read. */
void tac_world_seal(tac_world *world, bool sealed);

/* Gives up on a world whose step could not finish. */
void tac_world_fail(tac_world *world);

/* Makes the running tick, or else the next, return this error with the thread's present message. The first
 * one stands. */
void tac_world_report(tac_world *world, tac_status status);

/* The living entity with this id, in a world that is open. */
tac_status tac_world_resolve(const tac_world *world, tac_id id, tac_entity **entity);

tac_status tac_world_submit(tac_world *world, tac_entity *entity, const tac_command *command);
tac_status tac_world_submit_to(tac_world *world, tac_id id, const tac_command *command);

/* What one of core's commands does to the store. */
tac_status tac_world_apply(tac_world *world, tac_entity *entity, const tac_command *command);

/* Fills in `order`, or sets the last error and returns false. */
bool tac_check_pose_order(tac_position position, const tac_quat *rotation, tac_pose_order *order);

/* Takes a caller's definition: the copy is whole, valid and has a unit rotation. */
bool tac_check_entity_def(const tac_entity_def *given, tac_entity_def *def);

/* Spawns from a definition that tac_check_entity_def has passed. */
tac_status tac_world_spawn(tac_world *world, const tac_entity_def *def, tac_entity **entity);

/* Sets the last error to `what`, said of this entity. */
__attribute__((cold)) tac_status tac_entity_refuse(const tac_entity *entity, tac_status status,
                                                   const char *what);
