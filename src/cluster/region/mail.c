/* Mail out and in. Redis numbers it for each life and sends it to the owner, who applies only the next number
 * and holds later ones. Mail for an entity that has left is sent after it with its number kept. */
#include "cluster/region/state.h"

/* Bytes of mail that wait for a region to be founded. Past this it is sent, and dropped and counted. */
enum { UNSENT_LIMIT = 1 << 20 };

typedef struct held_mail {
    tac_life target;
    uint32_t number;
    tac_span payload;
} held_mail;

static void code_held(tac_codec *codec, held_mail *held) {
    code_life(codec, &held->target);
    tac_code_u32(codec, &held->number);
    tac_code_span(codec, &held->payload);
}

static void code_payload(tac_codec *codec, const tac_region *region, uint32_t *origin, tac_mail *mail) {
    tac_code_format(codec);
    tac_code_region(codec, region, origin);
    tac_code_mail(codec, mail);
}

void tac_mail_post(tac_region *region, tac_mail mail) {
    region->bytes.count = 0;
    tac_codec writer = codec_writer(TAC_HEAP, &region->bytes);
    uint32_t origin = region->number;
    code_payload(&writer, region, &origin, &mail);
    if (tac_region_check(region, writer.status))
        tac_batch_mail(region->batch, (tac_life){mail.target, mail.incarnation}, buffer_span(&region->bytes));
}

void tac_mail_post_unsent(tac_region *region, tac_neighbour *neighbour) {
    tac_codec reader = codec_reader(TAC_HEAP, buffer_span(&neighbour->unsent_mail));
    while (reader.input.size > 0) {
        tac_mail mail = {0};
        tac_code_mail(&reader, &mail);
        if (!tac_region_check(region, reader.status)) break;
        tac_mail_post(region, mail);
    }
    TAC_RELEASE(TAC_HEAP, neighbour->unsent_mail);
}

/* The proxy may have been despawned in this tick. */
static tac_neighbour *unfounded_owner(tac_region *region, const tac_mail *mail) {
    tac_life life = {mail->target, mail->incarnation};
    const tac_store *store = region->store;
    const tac_entity *proxy = find_life(region, life);
    for (uint32_t i = store->graves.count; !proxy && i-- > 0;) {
        const tac_entity *dead = store_entity(store, store->graves.items[i]);
        if (life_equals(life_of(dead), life)) proxy = dead;
    }
    if (!proxy || standing_of(region, proxy)->title != TAC_TITLE_NONE) return NULL;
    tac_neighbour *owner = &region->neighbours[standing_of(region, proxy)->owner];
    return owner->founded ? NULL : owner;
}

void tac_mail_post_outbox(tac_region *region) {
    bool all_founded = true;
    for (uint32_t other = 0; other < grid_count(&region->grid); other++)
        all_founded &= region->neighbours[other].founded;
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(region->world, &cursor, &mail);) {
        if (mail.anticipated)
            tac_titles_expect(region, (tac_life){mail.target, mail.incarnation}, mail.kind, mail.payload);
        tac_neighbour *unfounded = all_founded ? NULL : unfounded_owner(region, &mail);
        if (!unfounded || unfounded->unsent_mail.count > UNSENT_LIMIT) {
            tac_mail_post(region, mail);
            continue;
        }
        tac_codec writer = codec_writer(TAC_HEAP, &unfounded->unsent_mail);
        tac_code_mail(&writer, &mail);
        tac_region_check(region, writer.status);
    }
    tac_world_clear_outbox(region->world);
}

void tac_mail_hold(tac_region *region, const tac_letter *letter) {
    tac_codec writer = codec_writer(TAC_HEAP, &region->held_mail);
    code_held(&writer, &(held_mail){letter->target, letter->number, letter->payload});
    tac_region_check(region, writer.status);
}

/* Whom mail is for. If they are not here, all of it is NULL. */
typedef struct addressee {
    tac_entity *entity;
    tac_seat *seat;
    uint32_t *mail_applied;
} addressee;

static addressee find_addressee(const tac_region *region, tac_life target) {
    tac_entity *entity = find_life(region, target);
    if (entity && standing_of(region, entity)->title == TAC_TITLE_HELD)
        return (addressee){.entity = entity, .mail_applied = &standing_of(region, entity)->mail_applied};
    tac_seat *seat = tac_seats_find(region, tac_seat_id(target.id));
    return (addressee){.seat = seat, .mail_applied = seat ? &seat->mail_applied : NULL};
}

/* A command that the world refuses is used up, as its sender's own call would have been. */
static void deliver(tac_region *region, tac_entity *entity, const tac_mail *mail, uint32_t origin) {
    if (mail->anticipated && origin == region->number && mail->kind != TAC_COMMAND_DESPAWN)
        tac_titles_fulfil(region, life_of(entity), mail->kind);
    if (mail->anticipated && origin != region->number) {
        tac_notes_receipt(region, origin, life_of(entity), mail->kind);
        store_mark(region->store, entity, TAC_CHANGE_COLLIDER); /* a new record sets their proxy right */
    }
    tac_status status = tac_world_deliver(region->world, mail);
    if (status == TAC_ERR_MEMORY || status == TAC_ERR_FAILED) tac_region_check(region, status);
}

/* Returns whether it is done with. */
static bool apply(tac_region *region, const held_mail *held) {
    addressee to = find_addressee(region, held->target);
    if (!to.mail_applied || held->number != *to.mail_applied + 1) return false;
    tac_codec reader = codec_reader(TAC_HEAP, held->payload);
    tac_mail mail = {0};
    uint32_t origin = 0;
    code_payload(&reader, region, &origin, &mail);
    if (!tac_region_check(region, reader.status)) return true;
    *to.mail_applied = held->number;
    tac_batch_apply_mail(region->batch, held->target, held->number);
    if (to.entity) {
        deliver(region, to.entity, &mail, origin);
    } else {
        tac_seats_take_mail(region, to.seat, &mail, origin);
    }
    return true;
}

static bool forward(tac_region *region, const held_mail *held) {
    if (find_addressee(region, held->target).mail_applied) return false;
    tac_batch_forward(region->batch, held->target, held->number, held->payload);
    return true;
}

/* Keeps the held mail that `use` has no use for. Returns whether it had one for any. */
static bool sift(tac_region *region, bool (*use)(tac_region *region, const held_mail *held)) {
    tac_buffer *all = &region->held_mail;
    tac_codec reader = codec_reader(TAC_HEAP, buffer_span(all));
    uint32_t kept = 0, before = all->count;
    while (reader.input.size > 0) {
        const unsigned char *start = reader.input.bytes;
        held_mail held = {0};
        code_held(&reader, &held);
        if (!tac_region_check(region, reader.status)) return false;
        if (use(region, &held)) continue;
        size_t size = (size_t)(reader.input.bytes - start);
        memmove(all->items + kept, start, size);
        kept += (uint32_t)size;
    }
    all->count = kept;
    return kept < before;
}

void tac_mail_apply_held(tac_region *region) {
    while (sift(region, apply)) {
    }
}

void tac_mail_forward_strays(tac_region *region) {
    sift(region, forward);
}
