/* What has been reported, all of it durable: the events that the game has yet to read or that are yet to be
 * published, and the contacts that owe a stop. */
#include <tactus/limits.h>

#include "physics/snapshot/snapshot.h"
#include "physics/transfer/record.h"

enum { LEAST_EVENT_SIZE = 128 };

/* An event borrows its names from entities, so each is coded as the slot that has it. */
static void code_name(const tac_physics *physics, tac_codec *codec, const char **name) {
    uint32_t slot = *name ? store_slot_of_name(*name) : TAC_NONE;
    tac_code_u32(codec, &slot);
    if (!codec_reads(codec) || slot == TAC_NONE) return;
    if (tac_codec_require(codec, slot < physics->store->slot_count && !body_at(physics, slot)->found,
                          "an event's name is gone"))
        *name = entity_name(entity_at(physics, slot));
}

static void code_side(const tac_physics *physics, tac_codec *codec, tac_event_side *side) {
    tac_code_id(codec, &side->id);
    tac_code_id(codec, &side->parent);
    code_name(physics, codec, &side->name);
    code_name(physics, codec, &side->parent_name);
    tac_code_u32(codec, &side->tag);
    tac_code_u32(codec, &side->incarnation);
    tac_code_u32(codec, &side->part);
    tac_code_u32(codec, &side->feature);
    tac_codec_require(codec, side->part <= TAC_PART_SHELL, "an event's part is out of range");
}

static void code_event(const tac_physics *physics, tac_codec *codec, tac_event_record *record) {
    tac_event *event = &record->event;
    tac_code_u32(codec, &event->kind);
    tac_code_u32(codec, &event->reason);
    tac_code_float(codec, &event->time, 1, "event.time");
    tac_codec_require(codec,
                      event->kind <= TAC_EVENT_OUT_OF_BOUNDS && event->reason <= TAC_REASON_RESHAPED &&
                          event->time >= 0,
                      "an event is out of range");
    for (int side = 0; side < 2; side++) code_side(physics, codec, &record->sides[side]);
    tac_code_position(codec, &event->point, TAC_LARGE_LENGTH, "event.point");
    tac_code_vec3(codec, &event->normal, 2, "event.normal");
    tac_code_float(codec, &event->speed, TAC_LARGE_IMPULSE, "event.speed");
    tac_code_float(codec, &event->impulse, INFINITY, "event.impulse");
    if (event->kind == TAC_EVENT_JOINT_BROKEN) tac_code_id(codec, &event->joint);
    tac_code_bool(codec, &event->sensor);
    tac_code_bool(codec, &event->reached_body);
}

/* In the order in which they were made: first the command that each is sorted by, and then the events. */
static void write_list(const tac_physics *physics, tac_codec *writer, tac_event_list *list, bool is_sorted) {
    uint32_t count = list->records.count;
    tac_code_u32(writer, &count);
    uint32_t orders = writer->output->count;
    for (uint32_t i = 0; i < count; i++) tac_code_u32(writer, &(uint32_t){0});
    for (uint32_t i = 0; i < count && codec_is_sound(writer); i++) {
        const tac_event_key *key = &list->keys.items[i];
        size_t index = is_sorted ? (size_t)(key->record - list->records.items) : i;
        tac_buffer_patch_u32(writer->output, orders + index * sizeof(uint32_t), (uint32_t)key->moment);
        code_event(physics, writer, &list->records.items[i]);
    }
}

static void read_list(tac_physics *physics, tac_codec *reader) {
    uint32_t count = 0;
    tac_code_count(reader, &count, LEAST_EVENT_SIZE);
    tac_codec orders = codec_reader(NULL, (tac_span){NULL, count * sizeof(uint32_t)});
    tac_code_bytes(reader, &orders.input);
    for (uint32_t i = 0; i < count; i++) {
        tac_event_record record = {0};
        uint32_t order = 0;
        tac_code_u32(&orders, &order);
        code_event(physics, reader, &record);
        if (!codec_is_sound(reader) ||
            !tac_codec_got_memory(reader, tac_events_reserve_start(&physics->events, physics->allocator)))
            return;
        *tac_events_add(&physics->events, record.event.kind, (tac_moment){record.event.time, order}) = record;
        physics->events.open_count = 0; /* the contacts say how many are open */
    }
}

/* Their names will be freed before the game reads the events that are being made. */
static void mark_oldest_graves(tac_physics *physics, bool found) {
    const tac_store *store = physics->store;
    for (uint32_t i = 0; i < store->grave_counts[0]; i++)
        body_at(physics, store->graves.items[i])->found = found;
}

void tac_code_events(tac_physics *physics, tac_codec *codec) {
    tac_events *events = &physics->events;
    if (!codec_reads(codec)) {
        write_list(physics, codec, &events->published, true);
        write_list(physics, codec, &events->making, false);
        return;
    }
    read_list(physics, codec);
    if (codec_is_sound(codec)) tac_codec_got_memory(codec, tac_events_publish(events, physics->allocator));
    physics->profile.stats.events = events->published.records.count;
    mark_oldest_graves(physics, true);
    read_list(physics, codec);
    mark_oldest_graves(physics, false);
}

/* A pair that touches or is in its grace. */
typedef struct contact {
    uint32_t slots[2];
    uint32_t grace; /* ticks left */
    uint8_t cause;
    bool touching, open, reached_body, on_first_shell, on_second_shell;
} contact;

#define CONTACT_FLAGS(X) X(touching) X(open) X(reached_body) X(on_first_shell) X(on_second_shell)

static bool code_contact(const tac_physics *physics, tac_codec *codec, contact *held) {
    code_body_slot(physics, codec, &held->slots[0]);
    code_body_slot(physics, codec, &held->slots[1]);
    TAC_CODE_FLAGS(codec, contact, held, CONTACT_FLAGS);
    tac_code_u32(codec, &held->grace);
    tac_code_u8(codec, &held->cause);
    return tac_codec_require(codec,
                             held->slots[0] != held->slots[1] && held->grace <= TAC_MAX_DELAY &&
                                 held->cause <= TAC_REASON_RESHAPED && (held->touching || !held->open),
                             "a contact is out of range");
}

static void resume(tac_physics *physics, tac_codec *reader, const contact *held) {
    bool has_wall = body_at(physics, held->slots[0])->wall || body_at(physics, held->slots[1])->wall;
    if (!tac_codec_require(reader, !has_wall || !held->open, "a contact does not fit its bodies")) return;
    uint32_t index = tac_pairs_add(physics, held->slots[0], held->slots[1]);
    physics->events.open_count += held->open;
    if (!tac_codec_got_memory(reader, index != TAC_NONE &&
                                          tac_events_reserve_start(&physics->events, physics->allocator)))
        return;
    tac_pair *pair = pair_at(physics, index);
    unsigned first = pair->slots[0] != held->slots[0];
    pair->touching = held->touching;
    pair->open = held->open;
    pair->reached_body = held->reached_body;
    pair->on_shell =
        ((unsigned)held->on_first_shell << first | (unsigned)held->on_second_shell << (1 - first)) & 3U;
    pair->grace_end = held->grace ? physics->schedule.tick + held->grace : 0;
    pair->cause = held->cause;
    pair->cause_order = physics->schedule.order;
    tac_pairs_recount(&physics->pairs, pair);
    if (!tac_pairs_may_meet(physics, held->slots[0], held->slots[1]))
        tac_pairs_end_ruled_out(physics, pair->slots[0], TAC_REASON_FILTERED);
}

/* They fill a span of their own. */
void tac_code_contacts(tac_physics *physics, tac_codec *codec) {
    while (codec_reads(codec) && codec_is_sound(codec) && codec->input.size > 0) {
        contact held = {0};
        if (code_contact(physics, codec, &held)) resume(physics, codec, &held);
    }
    for (uint32_t i = 0; !codec_reads(codec) && i < physics->pairs.records.count; i++) {
        const tac_pair *pair = pair_at(physics, i);
        uint32_t grace = ticks_left(physics, pair->grace_end);
        if (!pair->touching && grace == 0) continue;
        code_contact(physics, codec,
                     &(contact){{pair->slots[0], pair->slots[1]},
                                grace,
                                pair->cause,
                                pair->touching,
                                pair->open,
                                pair->reached_body,
                                pair->on_shell & 1,
                                pair->on_shell >> 1});
    }
}
