/* How a simulation attaches to a world. Core knows no physics: it knows this table, which physics fills in.
 *
 * Every change that a game makes to a living entity is a command: a record that passes through
 * tac_world_submit. */
#pragma once

#include <tactus/game.h>

#include "core/store.h"
#include "support/bytes.h"

/* Mail holds these numbers, and a simulation's own, so none may change. */
typedef enum tac_command_kind {
    TAC_COMMAND_DESPAWN,
    TAC_COMMAND_TELEPORT,                /* a tac_pose_order */
    TAC_COMMAND_SET_VELOCITY,            /* a tac_vec3 */
    TAC_COMMAND_SET_ANGULAR_VELOCITY,    /* a tac_vec3 */
    TAC_COMMAND_SET_TAG,                 /* a uint32_t */
    TAC_COMMAND_SET_DATA,                /* the bytes */
    TAC_COMMAND_INPUT,                   /* only as mail: the bytes, for `on_input` */
    TAC_COMMAND_FIRST_OF_SIMULATION = 32 /* a simulation numbers its own from here */
} tac_command_kind;

typedef struct tac_command {
    uint32_t kind;
    const void *payload; /* already checked; the simulation's `pack` deals with any pointer in it */
    size_t size;
} tac_command;

typedef struct tac_pose_order {
    tac_position position;
    tac_quat rotation;
    bool turns; /* otherwise the present rotation stays */
} tac_pose_order;

/* What an owner reports of an entity. An attachment's pose is in its parent's axes. */
typedef struct tac_motion {
    tac_position position;
    tac_quat rotation;
    tac_vec3 velocity, angular_velocity;
    bool teleported;
} tac_motion;

typedef struct tac_outline {
    tac_entity *head;      /* its parent, unless it has none or that is scenery; then itself */
    tac_vec3 low, high;    /* of a head: around all its family, from its position, however it turns */
    tac_position position; /* as it is reported */
    tac_quat rotation;
    bool attached;
} tac_outline;

/* What another entity is to one. The last two are solids that touch it and are not static. Of those, a
 * character that can push it is told apart. */
typedef enum tac_tie { TAC_TIE_ATTACHMENT, TAC_TIE_JOINT, TAC_TIE_TOUCH, TAC_TIE_CHARACTER } tac_tie;
typedef void tac_tie_visitor(void *context, tac_entity *other, tac_tie tie);

/* Why a proxy goes, which is the reason for which its contacts stop. */
typedef enum tac_departure { TAC_DEPARTURE_DESPAWNED, TAC_DEPARTURE_CULLED } tac_departure;

typedef TAC_ARRAY(tac_entity *) tac_entity_list;

/* The entities of an import, in order of id, and as yet in no slot. */
typedef TAC_ARRAY(tac_entity) tac_arrivals;

/* An index, or TAC_NONE. */
uint32_t tac_arrivals_find(const tac_arrivals *arrivals, tac_id id);

/* How an entity appears to those who know no physics. The numbers are those of physics's public headers. */
typedef struct tac_look {
    uint8_t body, shape, shell;
    bool sensor, disabled;
    uint8_t size_count;
    float sizes[3]; /* of a shape without geometry, in the order of docs/protocol.md */
    float shell_scale;
    tac_id parent;
    const void *geometry; /* or NULL */
    /* Its bounds along the world's axes, from its position. A static body's hold for its present pose. Any
     * other's hold for every pose, and are centred on it. */
    tac_vec3 centre, half;
} tac_look;

enum { TAC_SHOWN_STATIC = 2, TAC_SHOWN_NO_BODY = 3 };
enum { TAC_SHOWN_START, TAC_SHOWN_STOP };
enum { TAC_SHOWN_DESPAWNED = 2, TAC_SHOWN_CULLED = 5 };
enum { TAC_SHOWN_SENSOR = 1, TAC_SHOWN_ON_SHELL_A = 2, TAC_SHOWN_ON_SHELL_B = 4, TAC_SHOWN_REACHED_BODY = 8 };

/* A tac_event, likewise. An open contact is shown as a start without details. */
typedef struct tac_shown_event {
    uint8_t kind, reason, flags;
    bool has_details; /* point, normal, speed and impulse */
    tac_id ids[2];    /* the smaller first */
    uint32_t incarnations[2];
    tac_position point;
    tac_vec3 normal;
    float speed, impulse, time;
    tac_id joint; /* nil unless one broke */
} tac_shown_event;

typedef struct tac_shown_counts {
    uint64_t awake, open_contacts, events, dropped_steps;
} tac_shown_counts;

typedef void tac_contact_visitor(void *context, const tac_shown_event *contact);

/* What a simulation shows between ticks. None of it changes anything, so a world runs the same watched or
 * not. An entity that falls asleep has TAC_CHANGE_MOTION in that tick, and one that wakes has it by its next
 * step. */
typedef struct tac_display {
    /* False for an entity that has yet to have its first sight. */
    bool (*look)(const void *self, const tac_entity *entity, tac_look *look);
    bool (*is_asleep)(const void *self, const tac_entity *entity);
    /* The last tick's events, in order. False past the last. */
    bool (*event)(const void *self, size_t index, tac_shown_event *event);
    void (*visit_contacts)(const void *self, const tac_entity *entity, tac_contact_visitor *visit,
                           void *context);
    tac_shown_counts (*counts)(const void *self);

    /* A geometry that is held outlives its world. It is written as docs/protocol.md says. */
    void (*hold_geometry)(const void *geometry);
    void (*drop_geometry)(const void *geometry);
    void (*write_geometry)(const void *geometry, tac_codec *writer);
} tac_display;

/* A simulation's part in a rollback. */
typedef struct tac_rollback_table {
    void (*list)(void *self, tac_inventory *inventory);
    /* Before a save or a restore. False if out of memory. */
    bool (*prepare)(void *self);
    /* After either, when the marks have been cleared. */
    void (*resume)(void *self);
} tac_rollback_table;

typedef struct tac_simulation {
    void *self; /* also the `user` of the game that the simulation presents */
    /* Makes room for more entities, which must not fail once the store has taken them. */
    bool (*reserve)(void *self, uint32_t more);
    void (*spawned)(void *self, tac_entity *entity);
    /* Carries out any command. For core's own kinds it calls tac_world_apply at the right moment. */
    tac_status (*apply)(void *self, tac_entity *entity, const tac_command *command);
    void (*destroy)(void *self);
    /* The largest `ago` that a query accepts now. NULL if that is always 0. */
    float (*history_reach)(void *self);
    const tac_display *display;

    /* Gives every entity its first sight, which is when it joins its family, or is despawned with it. */
    void (*see_all)(void *self);

    /* Mail of the simulation's own kinds. `deliver` reads what `pack` wrote, checks it and carries it out. */
    void (*pack)(void *self, tac_codec *writer, const tac_command *command);
    bool (*can_anticipate)(const void *self, const tac_entity *proxy, uint32_t kind);

    /* All from here on are called in the IEEE mode. */
    tac_status (*deliver)(void *self, tac_entity *entity, uint32_t kind, tac_codec *reader);

    /* `outline` corrects one that is right for an entity with no body. */
    void (*outline)(const void *self, tac_entity *entity, tac_outline *outline);
    void (*visit_ties)(const void *self, const tac_entity *entity, tac_tie_visitor *visit, void *context);
    /* Whether a command has made an event of it that the next tick is yet to give out. */
    bool (*owes_event)(const void *self, const tac_entity *entity);

    /* `rehouse` sets the residence of the entity's whole family. */
    void (*rehouse)(void *self, tac_entity *entity, tac_residence residence);
    tac_status (*follow)(void *self, tac_entity *proxy, const tac_motion *motion);
    void (*dismiss)(void *self, tac_entity *entity, tac_departure departure);

    /* An export. `gather` adds what must travel with the list, and returns false if out of memory. */
    bool (*gather)(void *self, tac_entity_list *group, bool with_joined);
    void (*write_record)(void *self, tac_codec *writer, const tac_entity *entity);
    void (*hand_over)(void *self, const tac_entity *entity);

    /* An import. The records that were read are checked against the world and given room by `prepare`, so
     * that `admit` cannot fail. It calls tac_store_admit for each arrival at the right moment. */
    void (*read_record)(void *self, tac_codec *reader, tac_id id);
    tac_status (*prepare)(void *self, const tac_arrivals *arrivals);
    void (*admit)(void *self, tac_arrivals *arrivals);

    /* Forgets the records that were written or read, whatever came of them. */
    void (*end_transfer)(void *self);

    /* A snapshot's section. `stage` attaches a simulation like this one to a staged world, and fills it from
     * the reader. `trade` swaps this one's state for that one's, as the two worlds swap their stores. */
    void (*save)(void *self, tac_codec *writer);
    void (*stage)(void *self, tac_world *staged, tac_codec *reader);
    void (*trade)(void *self, void *staged);
    const tac_rollback_table *rollback;
} tac_simulation;

tac_status tac_world_attach(tac_world *world, const tac_simulation *simulation);
tac_store *tac_world_store(tac_world *world);

/* All NULL in a world that has none. */
const tac_simulation *tac_world_simulation(const tac_world *world);

/* Whether it is being built from a snapshot, which has any fixtures already. */
bool tac_world_is_staged(const tac_world *world);

/* Whether the world takes calls now: it exists, has not failed and is not sealed. */
tac_status tac_world_check_open(const tac_world *world);

/* Seals or opens the world, around a hook that may only read. */
void tac_world_seal(tac_world *world, bool sealed);

/* Sets what tac_world_is_replaying says. */
void tac_world_set_replaying(tac_world *world, bool replaying);

/* Change the roster with no hook and no notice. The second says whether the player was there. */
tac_status tac_world_put_player(tac_world *world, tac_id player);
bool tac_world_remove_player(tac_world *world, tac_id player);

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

/* If the codec has refused something, says in the last error that it was this entity's. */
void tac_codec_blame(tac_codec *codec, tac_id id);

/* A snapshot has three sections. */
typedef struct tac_sections {
    tac_span world;
    tac_span simulation; /* empty in a world without one */
    tac_span game;
} tac_sections;

/* Checks that the bytes are one whole, undamaged snapshot. */
tac_status tac_sections_open(tac_span bytes, tac_sections *sections);

/* Fills an empty buffer, which the caller releases even after an error. The message starts with the path. */
tac_status tac_snapshot_read_file(const tac_allocator *allocator, const char *path, tac_buffer *bytes);

/* The end of the first: players, their inputs and notices, and the outbox. */
void tac_code_queues(tac_codec *codec, tac_world *world);
