/** Contact events. For each pair of entities they alternate start, stop, start, and none is ever lost. */
#ifndef TACTUS_EVENTS_H
#define TACTUS_EVENTS_H

#include <tactus/physics.h>

/** Later releases may add kinds: skip those that you do not know. */
typedef uint32_t tac_event_kind;
enum {
    TAC_EVENT_START,
    TAC_EVENT_STOP,
    TAC_EVENT_IMPACT,       /**< A hit faster than a side's `impact_speed`, with the details of a start. */
    TAC_EVENT_JOINT_BROKEN, /**< The sides are the joint's two entities. */
    TAC_EVENT_OUT_OF_BOUNDS /**< The world's bounds have despawned `a`, which was at `point`. `b` is the same
                               entity. */
};

typedef uint32_t tac_reason;
enum {
    TAC_REASON_NONE,      /**< The event is not a stop. */
    TAC_REASON_SEPARATED, /**< They moved apart, or one was teleported. */
    TAC_REASON_DESPAWNED,
    TAC_REASON_FILTERED,
    TAC_REASON_DISABLED,
    TAC_REASON_CULLED,
    TAC_REASON_RESHAPED /**< A shape or shell changed. */
};

/** The reason as a lower-case word, such as "separated". Never NULL. */
TAC_API const char *tac_reason_name(tac_reason reason);

typedef uint32_t tac_part;
enum { TAC_PART_BODY, TAC_PART_SHELL };

/** One of an event's entities, as it was at the event. It may be gone by now. */
typedef struct tac_event_side {
    tac_id id;
    tac_id parent;           /**< Nil unless it is an attachment. */
    const char *name;        /**< NULL if it has none. */
    const char *parent_name; /**< NULL if it has no parent, or one without a name. */
    uint32_t tag;
    uint32_t incarnation; /**< Differs from tac_entity_incarnation if the id has been spawned again. */
    tac_part part;        /**< What was touched when the contact started. */
    uint32_t feature;     /**< Of a start or an impact: the child or triangle, or else TAC_NO_FEATURE. */
} tac_event_side;

typedef struct tac_event {
    tac_event_kind kind;
    tac_reason reason;
    const tac_event_side *a, *b; /**< `a` has the smaller id. */
    tac_position point;          /**< Of a start: where they met. */
    tac_vec3 normal;             /**< Of a start: a unit vector from `a` to `b`. */
    float speed;                 /**< Of a start: how fast they were closing along the normal, in m/s. */
    float time;                  /**< Within its tick, from 0 (a command) to 1. */
    float impulse; /**< Of an impact or a broken joint: what that step applied, in newton seconds. */
    tac_id joint;  /**< The one that broke. */
    bool sensor;   /**< Whether either is a sensor. */
    /** Of the stop of a contact that started on a shell: whether the cuboid inside was touched too. */
    bool reached_body;
    uint8_t reserved[6];
} tac_event;

/** The number of events of the last tick whose steps have run. */
TAC_API size_t tac_physics_event_count(const tac_physics *physics);

/** One of those events, or NULL past the last. They are in order of time, then of the commands that caused
 *  them, then of ids. Commands leave the list alone: it is valid until the next tick's steps. */
TAC_API const tac_event *tac_physics_event(const tac_physics *physics, size_t index);

/** The first side whose tag, in the bits of `mask`, equals `tag`; NULL if neither does. A mask of
 *  UINT32_MAX compares whole tags. */
static inline const tac_event_side *tac_event_side_tagged(const tac_event *event, uint32_t tag,
                                                          uint32_t mask) {
    if (!event) return NULL;
    if ((event->a->tag & mask) == tag) return event->a;
    return (event->b->tag & mask) == tag ? event->b : NULL;
}

/** The side that is not `side`. */
static inline const tac_event_side *tac_event_other_side(const tac_event *event, const tac_event_side *side) {
    if (!event || !side) return NULL;
    return side == event->a ? event->b : event->a;
}

/** The side's entity, or NULL if that life of it has ended, even if its id has been spawned again. */
static inline const tac_entity *tac_event_side_entity(const tac_world *world, const tac_event_side *side) {
    if (!side) return NULL;
    const tac_entity *entity = tac_entity_find(world, side->id);
    return tac_entity_incarnation(entity) == side->incarnation ? entity : NULL;
}

/** A contact that has started and not stopped, seen from one of its entities. */
typedef struct tac_contact {
    tac_id other;
    uint32_t other_tag;
    tac_part part, other_part; /**< What was touched when it started. */
    /** Along the normal, in newton seconds, over the last tick that took a step. A sleeping contact gives the
     *  load that it carries. */
    float impulse;
    bool sensor;
    bool reached_body; /**< As in a stop, so far. */
    uint8_t reserved[6];
} tac_contact;

/** Lists an entity's open contacts, asleep or not, in order of the other's id. The list is what the events
 *  made so far add up to: a despawn, disable or filter makes its stops at once.
 *
 *  @param contacts      room for `capacity` contacts; if there are more, it gets those with the smallest ids
 *  @param contact_size  sizeof(tac_contact)
 *  @param count         receives how many there are, which may be more than `capacity`
 *  @return TAC_OK or TAC_ERR_UNKNOWN_ENTITY. */
TAC_API tac_status tac_physics_list_contacts(tac_physics *physics, tac_id id, tac_contact *contacts,
                                             size_t contact_size, size_t capacity, size_t *count);

#endif
