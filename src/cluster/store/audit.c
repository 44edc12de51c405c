/* Gathers all that the records say of each entity, sorts it by id, and looks for contradictions. */
#include "cluster/store/audit.h"

#include <inttypes.h>

#include "cluster/store/layout.h"
#include "cluster/store/verdict.h"
#include "support/sort.h"

/* In the order in which they are sorted for one id. */
typedef enum mention_kind { IN_DIRECTORY, IN_HOLDINGS, IN_PARCEL, IN_ADDRESS } mention_kind;

/* One thing that the records say of an entity. */
typedef struct mention {
    tac_life life;
    mention_kind kind;
    uint32_t region, order;
    uint32_t mail_applied;
    uint32_t letter; /* the last that the directory has numbered, or the one with this address */
    bool holds, travels;
} mention;

typedef struct inquiry {
    tac_audit *audit;
    const tac_allocator *allocator;
    TAC_ARRAY(mention) mentions;
    tac_doubts doubts;
    bool out_of_memory;
} inquiry;

static void add_mention(inquiry *in, mention added) {
    added.order = in->mentions.count;
    in->out_of_memory |= !TAC_RESERVE_ONE(in->allocator, in->mentions);
    if (!in->out_of_memory) *TAC_PUSH(in->mentions) = added;
}

static void add_doubt(inquiry *in, tac_doubt doubt) {
    in->out_of_memory |= !TAC_RESERVE_ONE(in->allocator, in->doubts);
    if (!in->out_of_memory) *TAC_PUSH(in->doubts) = doubt;
}

static void read_directory(inquiry *in, const redisReply *directory) {
    for (size_t i = 0; i < directory->elements; i += 2) {
        tac_codec field = codec_reader(NULL, reply_span(tac_reply_item(directory, i)));
        tac_codec value = codec_reader(NULL, reply_span(tac_reply_item(directory, i + 1)));
        tac_id id = {0};
        tac_directory_entry entry = {0};
        tac_code_id(&field, &id);
        code_directory_entry(&value, &entry);
        if (!codec_is_sound(&field) || !codec_is_sound(&value))
            tac_audit_breach(in->audit, "C1: an entry of the directory is damaged");
        add_mention(in, (mention){.life = {id, entry.incarnation},
                                  .kind = IN_DIRECTORY,
                                  .region = entry.region,
                                  .mail_applied = entry.mail_applied,
                                  .letter = entry.mail_sent,
                                  .travels = entry.travels != 0});
    }
}

static void read_holdings(inquiry *in, uint32_t region, tac_codec reader) {
    while (reader.input.size > 0 && codec_is_sound(&reader)) {
        tac_census_line holding = {0};
        code_holding(&reader, &holding);
        add_mention(in, (mention){.life = holding.life,
                                  .kind = IN_HOLDINGS,
                                  .region = region,
                                  .mail_applied = holding.mail_applied,
                                  .holds = holding.held});
    }
    if (!codec_is_sound(&reader))
        tac_audit_breach(in->audit, "C4: the list of what region %u owns is damaged", region);
}

/* The pieces are cut anywhere. */
static void read_census(inquiry *in, uint32_t region, const redisReply *pieces) {
    tac_buffer whole = {0};
    tac_codec writer = codec_writer(in->allocator, &whole);
    for (size_t i = 0; i < pieces->elements; i++) {
        tac_span piece = reply_span(pieces->element[i]);
        tac_code_bytes(&writer, &piece);
    }
    in->out_of_memory |= !codec_is_sound(&writer);
    read_holdings(in, region, codec_reader(NULL, buffer_span(&whole)));
    TAC_RELEASE(in->allocator, whole);
}

static void read_ticks(inquiry *in, uint32_t region, const tac_region_view *view) {
    uint64_t tick_count = view->tick - view->checkpoint_tick;
    bool whole = view->journal_length == tick_count && view->holdings->elements == tick_count;
    for (size_t i = 0; i < view->holdings->elements; i++) {
        tac_codec reader = codec_reader(NULL, reply_span(view->holdings->element[i]));
        uint64_t tick = 0;
        tac_code_u64(&reader, &tick);
        whole &= tick == view->checkpoint_tick + i + 1;
        read_holdings(in, region, reader);
    }
    if (!whole) {
        tac_audit_breach(in->audit,
                         "C4: the journal of region %u is not exactly ticks %" PRIu64 " to %" PRIu64, region,
                         view->checkpoint_tick + 1, view->tick);
    }
    if (view->checkpoint_pieces != view->census->elements ||
        (view->checkpoint_pieces == 0 && view->checkpoint_tick > 0))
        tac_audit_breach(in->audit, "C4: the checkpoint of region %u is not all there", region);
}

static void read_inbox(inquiry *in, uint32_t region, const tac_region_view *view) {
    if (view->inbox->elements != view->posted - view->trimmed) {
        tac_audit_breach(in->audit, "C4: the inbox of region %u has %zu letters, not %" PRIu64, region,
                         view->inbox->elements, view->posted - view->trimmed);
    }
    for (uint64_t i = view->taken - view->trimmed; i < view->inbox->elements; i++) {
        tac_letter letter;
        tac_span lives;
        if (!read_letter(reply_span(view->inbox->element[i]), &letter, &lives))
            tac_audit_breach(in->audit, "C4: a letter for region %u is damaged", region);
        if (letter.kind == TAC_LETTER_REFUSAL) continue;
        mention named = {.kind = letter.kind == TAC_LETTER_MAIL ? IN_ADDRESS : IN_PARCEL,
                         .region = region,
                         .letter = letter.number,
                         .holds = letter.kind != TAC_LETTER_MAIL};
        for (tac_codec reader = codec_reader(NULL, lives); reader.input.size > 0;) {
            code_life(&reader, &named.life);
            add_mention(in, named);
        }
    }
}

static bool mention_less(const void *first, const void *second) {
    const mention *a = first, *b = second;
    if (!tac_id_equal(a->life.id, b->life.id)) return tac_id_less(a->life.id, b->life.id);
    return a->kind != b->kind ? a->kind < b->kind : a->order < b->order;
}

static void judge_owner(tac_audit *audit, const mention *entry, const mention *owner) {
    if (owner->region != entry->region || (owner->kind == IN_PARCEL) != entry->travels) {
        tac_audit_breach(audit, "C1: %s is %s region %u, but the directory has it %s region %u",
                         ID(entry->life), owner->kind == IN_PARCEL ? "on its way to" : "in", owner->region,
                         entry->travels ? "on its way to" : "in", entry->region);
    } else if (owner->life.incarnation != entry->life.incarnation) {
        tac_audit_breach(audit, "C1: region %u has another life of %s than the directory", owner->region,
                         ID(entry->life));
    } else if (owner->kind == IN_HOLDINGS && owner->mail_applied != entry->mail_applied) {
        tac_audit_breach(audit, "C2: %s has applied %u letters in region %u, but %u were committed",
                         ID(entry->life), owner->mail_applied, owner->region, entry->mail_applied);
    }
}

/* Takes all mentions of one id. Of a region's holdings, only its last word counts. */
static void judge_entity(inquiry *in, const mention *first, const mention *end) {
    tac_audit *audit = in->audit;
    const mention *entry = first->kind == IN_DIRECTORY ? first : NULL, *owner = NULL;
    bool next_letter_is_coming = false;
    for (const mention *m = first; m < end; m++) {
        next_letter_is_coming |= entry && m->kind == IN_ADDRESS && m->letter == entry->mail_applied + 1;
        if (!m->holds || (m + 1 < end && m[1].kind == IN_HOLDINGS && m[1].region == m->region)) continue;
        if (owner)
            tac_audit_breach(audit, "C1: %s is doubled, in regions %u and %u", ID(m->life), owner->region,
                             m->region);
        owner = m;
    }
    if (!entry) {
        if (owner)
            tac_audit_breach(audit, "C1: region %u has %s, which is not in the directory", owner->region,
                             ID(owner->life));
        return;
    }
    if (owner) {
        judge_owner(audit, entry, owner);
    } else {
        tac_audit_breach(audit, "C1: %s is lost: region %u should have it", ID(entry->life), entry->region);
    }
    audit->entities++;
    audit->entities_travelling += entry->travels;
    audit->mail_waiting += entry->letter - entry->mail_applied;
    if (entry->letter > entry->mail_applied && !next_letter_is_coming)
        add_doubt(in, (tac_doubt){.life = entry->life, .letter = entry->mail_applied + 1});
}

static void judge_entities(inquiry *in) {
    mention *all = in->mentions.items;
    sort_items((tac_sorting){all, sizeof *all, mention_less}, in->mentions.count);
    for (uint32_t first = 0, end = 0; first < in->mentions.count; first = end) {
        while (end < in->mentions.count && tac_id_equal(all[end].life.id, all[first].life.id)) end++;
        judge_entity(in, all + first, all + end);
    }
}

static int compare_with_entry(const void *id, const void *item) {
    const mention *other = item;
    if (tac_id_equal(*(const tac_id *)id, other->life.id)) return other->kind == IN_DIRECTORY ? 0 : -1;
    return tac_id_less(*(const tac_id *)id, other->life.id) ? -1 : 1;
}

static bool is_alive(const inquiry *in, tac_life life) {
    if (in->mentions.count == 0) return false;
    const mention *entry =
        bsearch(&life.id, in->mentions.items, in->mentions.count, sizeof *entry, compare_with_entry);
    return entry && entry->life.incarnation == life.incarnation;
}

static void judge_contacts(inquiry *in, const redisReply *contacts) {
    in->audit->open_contacts = contacts->elements;
    for (size_t i = 0; i < contacts->elements; i++) {
        tac_codec pair = codec_reader(NULL, reply_span(tac_reply_item(contacts, i)));
        tac_life lives[2] = {0};
        bool has_died = false;
        for (int side = 0; side < 2; side++) {
            code_life(&pair, &lives[side]);
            bool is_scenery = lives[side].incarnation == 0;
            has_died |= !is_scenery && !is_alive(in, lives[side]);
        }
        if (has_died) add_doubt(in, (tac_doubt){.life = lives[0], .partner = lives[1]});
    }
}

static void read_totals(tac_audit *audit, const tac_world_view *view) {
#define X(name) audit->totals.name = reply_field_number(view->world, #name);
    TAC_TOTALS_TABLE(X)
#undef X
    for (size_t i = 0; i < view->breaches->elements; i++)
        tac_audit_breach(audit, "%s", reply_text(view->breaches, i));
    /* The list has only the first ones, but more than are shown. */
    uint64_t recorded = reply_field_number(view->world, "breaches");
    if (recorded > audit->breach_count) audit->breach_count = recorded;
}

static void judge_totals(tac_audit *audit) {
    const tac_world_totals *totals = &audit->totals;
    if (totals->spawned - totals->despawned != audit->entities) {
        tac_audit_breach(audit,
                         "C1: %" PRIu64 " spawns and %" PRIu64 " despawns have left %" PRIu64 " entities",
                         totals->spawned, totals->despawned, audit->entities);
    }
    if (totals->mail_applied + totals->mail_dropped + audit->mail_waiting != totals->mail_sent)
        tac_audit_breach(audit, "C2: the letters applied, dropped and waiting do not add up to those sent");
    if (totals->starts - totals->stops != audit->open_contacts) {
        tac_audit_breach(audit,
                         "C3: %" PRIu64 " starts and %" PRIu64 " stops have left %" PRIu64 " open contacts",
                         totals->starts, totals->stops, audit->open_contacts);
    }
}

tac_redis_result tac_audit_look(tac_audit *audit, tac_redis *redis) {
    tac_world_view view;
    TAC_REDIS_TRY(tac_redis_view(redis, &view));
    audit->entities = audit->entities_travelling = audit->mail_waiting = audit->breach_count = 0;
    audit->region_count = view.region_count;
    audit->unheld_regions = view.unheld_regions;

    inquiry in = {.audit = audit, .allocator = redis->link.allocator};
    read_totals(audit, &view);
    read_directory(&in, view.directory);
    for (uint32_t region = 0; region < view.region_count; region++) {
        read_census(&in, region, view.regions[region].census);
        read_ticks(&in, region, &view.regions[region]);
        read_inbox(&in, region, &view.regions[region]);
    }
    judge_entities(&in);
    judge_contacts(&in, view.contacts);
    judge_totals(audit);
    in.out_of_memory |= !tac_audit_carry_doubts(audit, in.allocator, &in.doubts);
    tac_audit_settle_doubts(audit, &view);
    audit->look_count++;

    TAC_RELEASE(in.allocator, in.mentions);
    TAC_RELEASE(in.allocator, in.doubts);
    return in.out_of_memory ? tac_link_out_of_memory(&redis->link) : TAC_REDIS_OK;
}

void tac_audit_release(tac_audit *audit, tac_redis *redis) {
    TAC_RELEASE(redis->link.allocator, audit->doubts);
}
