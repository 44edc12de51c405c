/* All that is compared but entities. */
#include "physics/diff/subjects.h"

#include "core/sharing.h"
#include "physics/joints/graph.h"
#include "physics/transfer/record.h"

/* The world */

typedef struct world_facts {
    uint64_t tick, ids_made;
    uint32_t spawn_count;
    tac_span queues, game;
    bool physics;
    tac_physics_def settings;
    tac_schedule schedule;
} world_facts;

static const char *const GATES[] = {"exact", "margin", NULL};
static const char *const POLICIES[] = {"none", "despawn", "clamp", "wrap", "wall", NULL};

#define WORLD(member, kind) FIELD(world_facts, #member, member, kind)
#define SETTING(member, kind) FIELD(world_facts, #member, settings.member, kind)

static const tac_field WORLD_FIELDS[] = {
    WORLD(tick, U64),
    WORLD(ids_made, U64),
    WORLD(spawn_count, U32),
    FIELD(world_facts, "players, inputs and mail", queues, BYTES),

    FIELD(world_facts, "the game's state", game, BYTES),
    WORLD(physics, BOOL),
    SETTING(gravity, FLOAT),
    SETTING(step_rate, U32),
    SETTING(max_steps_per_tick, U32),
    SETTING(default_radius, FLOAT),
    SETTING(lod_radius, FLOAT),
    SETTING(sleep, BOOL),
    WORD_FIELD(world_facts, "shell_gate", settings.shell_gate, GATES),
    WORD_FIELD(world_facts, "bounds_policy", settings.bounds_policy, POLICIES),
    SETTING(bounds_min, DOUBLE),
    SETTING(bounds_max, DOUBLE),
    FIELD(world_facts, "accumulator's parts", schedule.leftover.count, U32),
    FIELD(world_facts, "accumulator's parts in a step", schedule.leftover.per_second, U32),
    FIELD(world_facts, "dropped_steps", schedule.dropped_steps, U64),
    {0},
};

static uint32_t just_one(const tac_compared *from) {
    (void)from;
    return 1;
}

static bool key_by_number(const tac_compared *from, uint32_t number, tac_item_key *key) {
    (void)from;
    key->ids[0].low = number;
    return true;
}

static bool gather_world(tac_compared *from, uint32_t number, void *into) {
    (void)number;
    tac_world *world = from->world;
    from->queue_bytes.count = 0;
    tac_codec writer = codec_writer(&tac_world_store(world)->allocator, &from->queue_bytes);
    tac_code_queues(&writer, world);
    world_facts *all = into;
    *all = (world_facts){.tick = tac_world_tick_count(world),
                         .ids_made = tac_world_ids_made(world),
                         .spawn_count = tac_world_store(world)->spawn_count,
                         .queues = {from->queue_bytes.items, from->queue_bytes.count},

                         .game = from->sections.game,
                         .physics = from->physics != NULL};
    if (from->physics) {
        all->settings = from->physics->settings;
        all->schedule = from->physics->schedule;
    }
    return codec_is_sound(&writer);
}

static void print_world(tac_line *line, const tac_compared *from, uint32_t number) {
    (void)from;
    (void)number;
    tac_line_add(line, "world");
}

static const tac_subject THE_WORLD = {NULL,          WORLD_FIELDS, sizeof(world_facts), just_one,
                                      key_by_number, gather_world, print_world};

/* Joints */

static const char *const JOINT_TYPES[] = {"fixed", "hinge", "ball", "slider", "distance", NULL};

#define SPEC(member, kind) FIELD(tac_joint, #member, spec.member, kind)

static const tac_field JOINT_FIELDS[] = {
    WORD_FIELD(tac_joint, "type", spec.type, JOINT_TYPES),
    FIELD(tac_joint, "a", spec.entities[0], ID),
    FIELD(tac_joint, "b", spec.entities[1], ID),
    SPEC(anchors, FLOAT),
    SPEC(frames, FLOAT),
    SPEC(angle, FLOAT),
    SPEC(length, FLOAT),
    SPEC(limited, BOOL),
    SPEC(limits, FLOAT),
    SPEC(swing_limit, FLOAT),
    SPEC(motor.speed, FLOAT),
    SPEC(motor.max_force, FLOAT),
    SPEC(spring.frequency, FLOAT),
    SPEC(spring.damping_ratio, FLOAT),
    SPEC(break_force, FLOAT),
    SPEC(break_torque, FLOAT),
    FIELD(tac_joint, "linear impulse", impulses.step_linear, FLOAT),
    FIELD(tac_joint, "angular impulse", impulses.step_angular, FLOAT),
    {0},
};

static uint32_t joint_limit(const tac_compared *from) {
    return from->physics ? from->physics->joints.records.count : 0;
}

static bool find_joint_key(const tac_compared *from, uint32_t index, tac_item_key *key) {
    key->ids[0] = joint_at(from->physics, index)->spec.id;
    return joint_at(from->physics, index)->slots[0] != TAC_NONE;
}

static bool gather_joint(tac_compared *from, uint32_t index, void *into) {
    *(tac_joint *)into = *joint_at(from->physics, index);
    return true;
}

static void print_both(tac_line *line, const tac_compared *from, const uint32_t slots[2]) {
    tac_print_entity(line, entity_at(from->physics, slots[0]));
    tac_line_add(line, " and ");
    tac_print_entity(line, entity_at(from->physics, slots[1]));
}

static void print_joint(tac_line *line, const tac_compared *from, uint32_t index) {
    tac_line_add(line, "joint %s of ", tac_id_format(joint_at(from->physics, index)->spec.id).text);
    print_both(line, from, joint_at(from->physics, index)->slots);
}

static const tac_subject JOINTS = {"joints",       JOINT_FIELDS, sizeof(tac_joint), joint_limit,
                                   find_joint_key, gather_joint, print_joint};

/* Contacts */

typedef struct contact_facts {
    bool touching, open, on_shell, reached_body;
    uint32_t grace;
    float impulse;
} contact_facts;

#define CONTACT(member, kind) FIELD(contact_facts, #member, member, kind)

static const tac_field CONTACT_FIELDS[] = {
    CONTACT(touching, BOOL),
    CONTACT(open, BOOL),
    CONTACT(on_shell, BOOL),
    CONTACT(reached_body, BOOL),
    CONTACT(grace, U32),
    CONTACT(impulse, FLOAT),
    {0},
};

static uint32_t contact_limit(const tac_compared *from) {
    return from->physics ? from->physics->pairs.records.count : 0;
}

/* A wall has no id, so it goes by its slot. */
static tac_id id_at(const tac_compared *from, uint32_t slot) {
    return body_at(from->physics, slot)->wall ? (tac_id){UINT64_MAX, slot}
                                              : entity_at(from->physics, slot)->id;
}

static bool find_contact_key(const tac_compared *from, uint32_t index, tac_item_key *key) {
    const tac_pair *pair = pair_at(from->physics, index);
    if (!pair->touching && ticks_left(from->physics, pair->grace_end) == 0) return false;
    tac_id first = id_at(from, pair->slots[0]), second = id_at(from, pair->slots[1]);
    *key = tac_id_less(first, second) ? (tac_item_key){{first, second}} : (tac_item_key){{second, first}};
    return true;
}

static bool gather_contact(tac_compared *from, uint32_t index, void *into) {
    const tac_pair *pair = pair_at(from->physics, index);
    *(contact_facts *)into = (contact_facts){pair->touching,
                                             pair->open,
                                             pair->on_shell != 0,
                                             pair->reached_body,
                                             ticks_left(from->physics, pair->grace_end),
                                             tac_pairs_impulse(from->physics, pair)};
    return true;
}

static void print_contact(tac_line *line, const tac_compared *from, uint32_t index) {
    tac_line_add(line, "contact of ");
    print_both(line, from, pair_at(from->physics, index)->slots);
}

static const tac_subject CONTACTS = {"contacts",       CONTACT_FIELDS, sizeof(contact_facts), contact_limit,
                                     find_contact_key, gather_contact, print_contact};

/* Events: those of the last tick, and then those that commands have made since. */

static const char *const EVENT_KINDS[] = {"start", "stop", "impact", "joint_broken", "out_of_bounds", NULL};

typedef struct event_facts {
    tac_event event;
    tac_event_side a, b;
    const char *reason;
} event_facts;

#define EVENT(member, kind) FIELD(event_facts, #member, event.member, kind)
#define SIDE(member, kind) \
    FIELD(event_facts, "a." #member, a.member, kind), FIELD(event_facts, "b." #member, b.member, kind)

static const tac_field EVENT_FIELDS[] = {
    WORD_FIELD(event_facts, "kind", event.kind, EVENT_KINDS),
    FIELD(event_facts, "reason", reason, TEXT),
    SIDE(name, TEXT),
    SIDE(id, ID),
    SIDE(tag, U32),
    SIDE(incarnation, U32),
    SIDE(part, U32),
    SIDE(feature, U32),
    EVENT(time, FLOAT),
    EVENT(point, DOUBLE),
    EVENT(normal, FLOAT),
    EVENT(speed, FLOAT),
    EVENT(impulse, FLOAT),
    EVENT(joint, ID),
    EVENT(reached_body, BOOL),
    {0},
};

static uint32_t event_limit(const tac_compared *from) {
    return from->physics
               ? from->physics->events.published.keys.count + from->physics->events.making.records.count
               : 0;
}

static const tac_event_record *event_at(const tac_compared *from, uint32_t number) {
    const tac_events *events = &from->physics->events;
    uint32_t published = events->published.keys.count;
    return number < published ? events->published.keys.items[number].record
                              : &events->making.records.items[number - published];
}

static bool gather_event(tac_compared *from, uint32_t number, void *into) {
    const tac_event_record *record = event_at(from, number);
    *(event_facts *)into = (event_facts){record->event, record->sides[0], record->sides[1],
                                         tac_reason_name(record->event.reason)};
    return true;
}

static void print_event(tac_line *line, const tac_compared *from, uint32_t number) {
    tac_line_add(line, "event %u, a %s", number, EVENT_KINDS[event_at(from, number)->event.kind]);
}

static const tac_subject EVENTS = {"events",      EVENT_FIELDS, sizeof(event_facts), event_limit,
                                   key_by_number, gather_event, print_event};

const tac_subject *const TAC_DIFF_SUBJECTS[] = {&THE_WORLD, &TAC_DIFF_ENTITIES, &JOINTS, &CONTACTS, &EVENTS,
                                                NULL};
