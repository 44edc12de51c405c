/* A note is all that one region tells another in a tick: its interest, the endings, a parcel of new records
 * and the updates, in that order.
 *
 * A region that has not answered for a while is sent no more news, so that its inbox does not grow while
 * nobody serves it. Its own proxies here stand still meanwhile. */
#include <float.h>
#include <tactus/limits.h>

#include "cluster/region/state.h"

enum { SILENT_SECONDS = 2, ANSWERS_A_SECOND = 2 };

/* Letters hold these numbers. */
enum {
    ITEM_DESPAWNED = 1,
    ITEM_CULLED,
    ITEM_RECEIPT,
    ITEM_MOTION,
    ITEM_TAG,
    ITEM_DATA,
    ITEM_EVENT,
    ITEM_OPEN_CONTACT,
    ITEM_BROADCAST
};
enum { MOTION_TELEPORTED = 1, MOTION_TURNED = 2, MOTION_SPINS = 4 };

typedef struct item {
    uint8_t kind;
    tac_life life;   /* an update is for whichever life its sender has shown, and holds only the id */
    uint32_t number; /* a tag, or the kind of a command */
    tac_span bytes;
    tac_motion motion;
    tac_shown_event event;
} item;

static void code_motion(tac_codec *codec, tac_motion *motion) {
    const tac_quat *q = &motion->rotation;
    const tac_vec3 *spin = &motion->angular_velocity;
    uint8_t parts = (uint8_t)((motion->teleported ? MOTION_TELEPORTED : 0) |
                              (q->x != 0 || q->y != 0 || q->z != 0 ? MOTION_TURNED : 0) |
                              (spin->x != 0 || spin->y != 0 || spin->z != 0 ? MOTION_SPINS : 0));
    tac_code_u8(codec, &parts);
    motion->teleported = parts & MOTION_TELEPORTED;
    tac_code_position(codec, &motion->position, TAC_MAX_COORDINATE, "position");
    tac_code_vec3(codec, &motion->velocity, TAC_MAX_SPEED, "velocity");
    if (parts & MOTION_TURNED) {
        tac_code_rotation(codec, &motion->rotation, "rotation");
    } else {
        motion->rotation.w = 1;
    }
    if (parts & MOTION_SPINS)
        tac_code_vec3(codec, &motion->angular_velocity, TAC_MAX_SPEED, "angular_velocity");
}

static void code_event(tac_codec *codec, tac_shown_event *event) {
    tac_code_u8(codec, &event->kind);
    tac_code_u8(codec, &event->reason);
    tac_code_u8(codec, &event->flags);
    for (int side = 0; side < 2; side++) tac_code_id(codec, &event->ids[side]);
    tac_code_float(codec, &event->time, FLT_MAX, "time");
    tac_code_bool(codec, &event->has_details);
    bool has_joint = !tac_id_is_nil(event->joint);
    tac_code_bool(codec, &has_joint);
    if (has_joint) tac_code_id(codec, &event->joint);
    if (!event->has_details) return;
    tac_code_position(codec, &event->point, DBL_MAX, "point");
    tac_code_vec3(codec, &event->normal, FLT_MAX, "normal");
    tac_code_float(codec, &event->speed, FLT_MAX, "speed");
    tac_code_float(codec, &event->impulse, FLT_MAX, "impulse");
}

static void code_item(tac_codec *codec, item *it) {
    tac_code_u8(codec, &it->kind);
    tac_codec_require(codec, it->kind >= ITEM_DESPAWNED && it->kind <= ITEM_BROADCAST,
                      "a note has an item of no known kind");
    if (it->kind <= ITEM_DATA) tac_code_id(codec, &it->life.id);
    if (it->kind <= ITEM_RECEIPT) tac_code_u32(codec, &it->life.incarnation);
    if (it->kind == ITEM_RECEIPT || it->kind == ITEM_TAG) tac_code_u32(codec, &it->number);
    if (it->kind == ITEM_MOTION) code_motion(codec, &it->motion);
    if (it->kind == ITEM_DATA || it->kind == ITEM_BROADCAST) tac_code_span(codec, &it->bytes);
    if (it->kind == ITEM_EVENT || it->kind == ITEM_OPEN_CONTACT) code_event(codec, &it->event);
    tac_codec_require(codec, it->bytes.size <= TAC_MAX_DATA_SIZE, "a note has data beyond the limit");
}

static void add_item(tac_region *region, tac_regions to, item *added) {
    while (to) {
        tac_neighbour *neighbour = &region->neighbours[take_region(&to)];
        tac_codec writer =
            codec_writer(TAC_HEAP, added->kind <= ITEM_RECEIPT ? &neighbour->endings : &neighbour->updates);
        code_item(&writer, added);
        tac_region_check(region, writer.status);
    }
}

void tac_notes_end(tac_region *region, tac_regions to, tac_life life, tac_departure departure) {
    if (to)
        add_item(
            region, to,
            &(item){.kind = departure == TAC_DEPARTURE_CULLED ? ITEM_CULLED : ITEM_DESPAWNED, .life = life});
}

void tac_notes_receipt(tac_region *region, uint32_t to, tac_life life, uint32_t kind) {
    add_item(region, only(to), &(item){.kind = ITEM_RECEIPT, .life = life, .number = kind});
}

/* What has flown out of the world stays, for others, where it left. */
void tac_notes_move(tac_region *region, tac_regions to, tac_id id, tac_motion motion) {
    if (to && position_can_travel(motion.position))
        add_item(region, to, &(item){.kind = ITEM_MOTION, .life.id = id, .motion = motion});
}

void tac_notes_relabel(tac_region *region, tac_regions to, const tac_entity *entity, uint32_t changes) {
    if (changes & TAC_CHANGE_TAG)
        add_item(region, to, &(item){.kind = ITEM_TAG, .life.id = entity->id, .number = entity->tag});
    if (!(changes & TAC_CHANGE_DATA)) return;
    item added = {.kind = ITEM_DATA, .life.id = entity->id};
    added.bytes.bytes = tac_entity_data(entity, &added.bytes.size);
    add_item(region, to, &added);
}

void tac_notes_event(tac_region *region, tac_regions to, tac_shown_event event, bool is_listing) {
    add_item(region, to, &(item){.kind = is_listing ? ITEM_OPEN_CONTACT : ITEM_EVENT, .event = event});
}

void tac_notes_broadcast(tac_region *region, tac_span message) {
    add_item(region, region->listening, &(item){.kind = ITEM_BROADCAST, .bytes = message});
}

static void take_ending(tac_region *region, const item *ending) {
    uint32_t kind = ending->kind == ITEM_RECEIPT ? ending->number : TAC_COMMAND_DESPAWN;
    const tac_entity *proxy = find_life(region, ending->life);
    if (proxy && entity_is_proxy(proxy) && ending->kind != ITEM_RECEIPT) {
        tac_departure departure =
            ending->kind == ITEM_CULLED ? TAC_DEPARTURE_CULLED : TAC_DEPARTURE_DESPAWNED;
        tac_region_check(region, tac_world_remove_proxy(region->world, proxy->id, departure));
    }
    if (ending->kind == ITEM_DESPAWNED) tac_titles_note_end(region, ending->life);
    if (ending->kind != ITEM_CULLED) tac_titles_fulfil(region, ending->life, kind);
}

static void set_owner(tac_region *region, const tac_entity *proxy, uint32_t owner) {
    standing_of(region, proxy)->owner = (uint8_t)owner;
    REGION_PUSH(region, region->rehoused, proxy->id);
}

/* A new owner sends a record first. The proxy may be gone, if the game here has despawned it. */
static void take_update(tac_region *region, const item *update, uint32_t sender) {
    tac_entity *proxy = tac_store_find(region->store, update->life.id);
    if (!proxy || !entity_is_proxy(proxy) || standing_of(region, proxy)->owner != sender) return;
    if (update->kind == ITEM_MOTION) {
        tac_region_check(region, tac_world_report_motion(region->world, proxy->id, &update->motion));
        return;
    }
    tac_command command = update->kind == ITEM_TAG
                              ? (tac_command){TAC_COMMAND_SET_TAG, &update->number, sizeof update->number}
                              : (tac_command){TAC_COMMAND_SET_DATA, update->bytes.bytes, update->bytes.size};
    tac_region_check(region, tac_world_apply(region->world, proxy, &command));
}

static void take_items(tac_region *region, tac_span items, uint32_t sender) {
    tac_codec reader = codec_reader(TAC_HEAP, items);
    while (reader.input.size > 0) {
        item taken = {0};
        code_item(&reader, &taken);
        if (!tac_region_check(region, reader.status)) return;
        if (taken.kind <= ITEM_RECEIPT) {
            take_ending(region, &taken);
        } else if (taken.kind <= ITEM_DATA) {
            take_update(region, &taken, sender);
        } else if (taken.kind == ITEM_EVENT) {
            REGION_PUSH(region, region->events, taken.event);
        } else if (taken.kind == ITEM_OPEN_CONTACT) {
            REGION_PUSH(region, region->open_contacts, taken.event);
        } else {
            tac_seats_answer(region, &(tac_outcome){.kind = TAC_OUTCOME_MESSAGE, .data = taken.bytes});
        }
    }
}

void tac_code_interest(tac_codec *codec, tac_region_interest *interest) {
    tac_code_area(codec, &interest->area);
    tac_code_bool(codec, &interest->watched);
}

static bool interest_equals(const tac_region_interest *a, const tac_region_interest *b) {
    return area_equals(a->area, b->area) && a->watched == b->watched;
}

static bool is_silent(const tac_region *region, const tac_neighbour *neighbour) {
    return neighbour->unanswered >= SILENT_SECONDS * region->tick_rate + 2;
}

static void hear_from(tac_region *region, tac_neighbour *neighbour, tac_region_interest theirs,
                      bool wants_answer) {
    if (is_silent(region, neighbour) || !area_equals(theirs.area, neighbour->theirs.area))
        region->must_review = true;
    neighbour->theirs = theirs;
    neighbour->unanswered = 0;
    if (wants_answer && neighbour->answer_tick == 0)
        neighbour->answer_tick = region_now(region) + 1 + region->tick_rate / ANSWERS_A_SECOND;
    neighbour->founded = true;
    tac_mail_post_unsent(region, neighbour);
}

static void settle_proxy(tac_region *region, tac_entity *proxy, uint32_t index, const void *letter) {
    (void)index;
    set_owner(region, proxy, ((const tac_letter *)letter)->sender);
}

void tac_notes_take(tac_region *region, const tac_letter *letter) {
    tac_codec reader = codec_reader(TAC_HEAP, letter->payload);
    tac_region_interest theirs = {0};
    bool has_news = false;
    tac_span endings = {0}, updates = {0};
    tac_import shown = {.residence = TAC_RESIDENCE_PROXY, .settle = settle_proxy, .context = letter};
    uint32_t count = 0;
    tac_code_format(&reader);
    tac_code_interest(&reader, &theirs);
    tac_code_bool(&reader, &has_news);
    tac_code_span(&reader, &endings);
    tac_code_count(&reader, &count, TAC_LIFE_SIZE);
    tac_codec_got_memory(&reader, TAC_RESERVE(TAC_HEAP, shown.lives, count));
    while (shown.lives.count < count && codec_is_sound(&reader)) code_life(&reader, TAC_PUSH(shown.lives));
    tac_code_span(&reader, &shown.parcel);
    tac_code_span(&reader, &updates);
    if (tac_region_check(region, reader.status)) {
        hear_from(region, &region->neighbours[letter->sender], theirs, has_news);
        take_items(region, endings, letter->sender);
        if (count > 0) tac_parcels_admit(region, &shown);
        if (region->status == TAC_OK) take_items(region, updates, letter->sender);
    }
    TAC_RELEASE(TAC_HEAP, shown.lives);
}

void tac_notes_find_listeners(tac_region *region) {
    region->listening = 0;
    for (tac_regions others = other_regions(region); others;) {
        uint32_t other = take_region(&others);
        if (!is_silent(region, &region->neighbours[other])) region->listening |= only(other);
    }
}

static void post_note(tac_region *region, uint32_t to, bool has_news) {
    tac_neighbour *neighbour = &region->neighbours[to];
    region->bytes.count = 0;
    tac_codec writer = codec_writer(TAC_HEAP, &region->bytes);
    tac_code_format(&writer);
    tac_code_interest(&writer, &region->interest);
    tac_code_bool(&writer, &has_news);
    tac_code_buffer(&writer, &neighbour->endings);
    tac_code_u32(&writer, &neighbour->showing.count);
    for (uint32_t i = 0; i < neighbour->showing.count; i++) {
        tac_life life = life_of(neighbour->showing.items[i]);
        code_life(&writer, &life);
    }
    tac_parcels_write(region, &writer, &neighbour->showing, TAC_EXPORT_COPY_FAMILIES);
    tac_code_buffer(&writer, &neighbour->updates);
    if (tac_region_check(region, writer.status))
        tac_batch_post(region->batch, to, buffer_span(&region->bytes));

    neighbour->endings.count = neighbour->updates.count = neighbour->showing.count = 0;
    neighbour->told = region->interest;
    neighbour->answer_tick = 0;
    neighbour->unanswered += has_news && !is_silent(region, neighbour);
}

void tac_notes_post(tac_region *region) {
    for (tac_regions others = other_regions(region); others;) {
        uint32_t other = take_region(&others);
        const tac_neighbour *neighbour = &region->neighbours[other];
        bool has_news =
            neighbour->endings.count || neighbour->updates.count || neighbour->showing.count ||
            (region->listening & only(other) && !interest_equals(&neighbour->told, &region->interest));
        if (has_news || (neighbour->answer_tick && neighbour->answer_tick <= region_now(region)))
            post_note(region, other, has_news);
    }
}

uint32_t tac_letters_due(const tac_letter *letters, uint32_t count) {
    uint32_t first_repeat = 0;
    for (tac_regions heard = 0; first_repeat < count; first_repeat++) {
        const tac_letter *letter = &letters[first_repeat];
        if (letter->kind != TAC_LETTER_NOTE) continue;
        if (heard & only(letter->sender)) break;
        heard |= only(letter->sender);
    }
    uint32_t due = count;
    for (tac_regions waiting = 0; due > first_repeat; due--) {
        const tac_letter *letter = &letters[due - 1];
        if (letter->kind != TAC_LETTER_NOTE) continue;
        if (waiting & only(letter->sender)) break;
        waiting |= only(letter->sender);
    }
    return due;
}
