/* A region's life, and its tick as a list of stages. */
#include <inttypes.h>
#include <stdio.h>

#include "cluster/region/state.h"
#include "node/storage/journal.h"
#include "support/float_mode.h"

bool tac_region_check(tac_region *region, tac_status status) {
    if (status != TAC_OK && region->status == TAC_OK) {
        region->status = status;
        (void)snprintf(region->failure, sizeof region->failure, "%s", tac_last_error());
    }
    return status == TAC_OK;
}

static bool holds(const void *self, tac_position position) {
    const tac_region *region = self;
    return tac_grid_region_at(&region->grid, position) == region->number;
}

static tac_status fill_in(tac_region *region, const tac_region_def *def, tac_span checkpoint) {
    TAC_TRY(tac_match_create(&def->match, &region->match));
    region->world = tac_match_world(region->match);
    region->store = tac_world_store(region->world);
    region->tick_rate = tac_match_tick_rate(region->match);
    region->grid = def->grid;
    region->number = def->number;
    region->area = tac_grid_area(&def->grid, def->number);
    region->sharing =
        (tac_sharing){region, def->number, holds, tac_titles_has_ended, tac_handoffs_ticks_lived};
    region->unheard.allocator = TAC_HEAP;
    return checkpoint.size > 0 ? tac_region_restore(region, checkpoint) : tac_region_found(region);
}

tac_status tac_region_create(const tac_region_def *def, tac_span checkpoint, tac_region **region) {
    *region = tac_allocate(TAC_HEAP, sizeof **region);
    if (!*region) return TAC_ERR_MEMORY;
    tac_status status = fill_in(*region, def, checkpoint);
    if (status != TAC_OK) {
        tac_region_destroy(*region);
        *region = NULL;
    }
    return status;
}

static void release_neighbour(tac_neighbour *neighbour) {
    TAC_RELEASE(TAC_HEAP, neighbour->unsent_mail);
    TAC_RELEASE(TAC_HEAP, neighbour->endings);
    TAC_RELEASE(TAC_HEAP, neighbour->updates);
    TAC_RELEASE(TAC_HEAP, neighbour->showing);
    TAC_RELEASE(TAC_HEAP, neighbour->leaving);
}

void tac_region_destroy(tac_region *region) {
    if (!region) return;
    tac_match_destroy(region->match);
    for (uint32_t i = 0; i < TAC_MAX_REGIONS; i++) release_neighbour(&region->neighbours[i]);
    for (uint32_t i = 0; i < region->expectations.count; i++)
        TAC_RELEASE(TAC_HEAP, region->expectations.items[i].payload);
    for (uint32_t i = 0; i < region->seats.count; i++) TAC_RELEASE(TAC_HEAP, region->seats.items[i].backlog);
    TAC_RELEASE(TAC_HEAP, region->standings);
    TAC_RELEASE(TAC_HEAP, region->expectations);
    TAC_RELEASE(TAC_HEAP, region->ended);
    TAC_RELEASE(TAC_HEAP, region->seats);
    TAC_RELEASE(TAC_HEAP, region->held_mail);
    TAC_RELEASE(TAC_HEAP, region->overreaching);
    TAC_RELEASE(TAC_HEAP, region->rehoused);
    TAC_RELEASE(TAC_HEAP, region->events);
    TAC_RELEASE(TAC_HEAP, region->open_contacts);
    TAC_RELEASE(TAC_HEAP, region->restless);
    TAC_RELEASE(TAC_HEAP, region->bytes);
    TAC_RELEASE(TAC_HEAP, region->record);
    TAC_RELEASE(TAC_HEAP, region->party);
    TAC_RELEASE(TAC_HEAP, region->ids);
    TAC_RELEASE(TAC_HEAP, region->arrivals);
    tac_batch_release(&region->unheard);
    tac_release(TAC_HEAP, region, sizeof *region);
}

tac_match *tac_region_match(const tac_region *region) {
    return region->match;
}

uint64_t tac_region_tick_count(const tac_region *region) {
    return region_now(region);
}

uint64_t tac_region_inbox_taken(const tac_region *region) {
    return region->inbox_taken;
}

uint32_t tac_region_entity_count(const tac_region *region) {
    return region->local_count;
}

static uint32_t owner_of(void *user, const tac_entity *entity) {
    const tac_region *region = user;
    if (entity_is_proxy(entity)) return standing_of(region, entity)->owner;
    return entity_is_local(entity) ? region->number : TAC_NONE;
}

static void publish(tac_region *region) {
    tac_border_news news = {.user = region,
                            .owner_of = owner_of,
                            .rehoused = region->rehoused.items,
                            .rehoused_count = region->rehoused.count,
                            .events = region->events.items,
                            .event_count = region->events.count,
                            .open_contacts = region->open_contacts.items,
                            .open_contact_count = region->open_contacts.count};
    if (region->audience) region->audience->publish(region->audience->user, &news);
    region->rehoused.count = region->events.count = region->open_contacts.count = 0;
}

static void take_letters(tac_region *region, const tac_letter *letters) {
    for (uint32_t i = 0; i < region->turn->letter_count && region->status == TAC_OK; i++) {
        const tac_letter *letter = &letters[i];
        if (letter->position != ++region->inbox_taken || letter->sender >= grid_count(&region->grid)) {
            tac_region_check(region, tac_fail(TAC_ERR_ARGUMENT, "letter %" PRIu64 " is missing or damaged",
                                              region->inbox_taken));
        } else if (letter->kind == TAC_LETTER_NOTE) {
            tac_notes_take(region, letter);
        } else if (letter->kind == TAC_LETTER_MAIL) {
            tac_mail_hold(region, letter);
        } else if (letter->kind != TAC_LETTER_HANDOFF) {
            tac_titles_take_verdict(region, letter);
        }
    }
    if (region->status != TAC_OK) return;
    tac_notes_find_listeners(region);
    tac_mail_apply_held(region);
}

static void send_news(tac_region *region) {
    tac_world_see_all(region->world);
    if (!tac_titles_make_room(region)) return;
    tac_seats_take_outcomes(region);
    tac_mail_post_outbox(region);
    tac_changes_take(region);
    tac_events_report(region);
    tac_titles_forget_old(region);
    tac_parties_choose(region);
    tac_changes_find_interest(region);
    tac_notes_post(region);
    if (region->status == TAC_OK) tac_handoffs_send(region);
}

static void take_handoffs(tac_region *region, const tac_letter *letters) {
    for (uint32_t i = 0; i < region->turn->letter_count && region->status == TAC_OK; i++) {
        if (letters[i].kind == TAC_LETTER_HANDOFF) tac_handoffs_take(region, &letters[i]);
    }
    if (region->status != TAC_OK) return;
    /* Nothing that a checkpoint leaves out may last beyond the tick. */
    tac_titles_bury_recent(region);
    tac_notes_post(region);
    tac_mail_forward_strays(region);
}

/* `recorded` is the journal's entry if this is a replay. */
static tac_status run_stages(tac_region *region, const tac_letter *letters, const tac_entry *recorded) {
    const tac_turn *turn = region->turn;
    uint64_t tick = region_now(region) + 1;
    tac_float_mode mode = tac_float_mode_enter();
    take_letters(region, letters);
    if (region->status == TAC_OK) {
        tac_region_check(region, recorded ? tac_match_replay(region->match, recorded)
                                          : tac_match_tick(region->match, turn->arrivals, turn->arrival_count,
                                                           (tac_duration){1, region->tick_rate}));
    }
    tac_float_mode_enter(); /* the game may have left another */
    if (region->status == TAC_OK) send_news(region);
    if (region->status == TAC_OK) publish(region);
    if (region->status == TAC_OK) take_handoffs(region, letters);
    tac_float_mode_leave(mode);
    if (region->status == TAC_OK) return TAC_OK;
    return recorded ? tac_fail(region->status, "%s", region->failure)
                    : tac_fail(region->status, "tick %" PRIu64 " failed: %s", tick, region->failure);
}

/* The letters themselves stay in the inbox until a checkpoint has passed them. */
static void code_turn(tac_codec *codec, tac_turn *turn) {
    tac_code_format(codec);
    tac_code_u32(codec, &turn->letter_count);
    tac_code_u32(codec, &turn->reconnect_ticks);
    tac_code_double(codec, &turn->border, TAC_NO_EDGE, "border");
    tac_codec_require(codec, turn->border > 0, "border: must be more than 0");
    tac_code_bool(codec, &turn->watched);
    if (turn->watched) tac_code_area(codec, &turn->sight);
}

static tac_status close_tick(tac_region *region, tac_turn turn) {
    region->bytes.count = region->record.count = 0;
    tac_codec writer = codec_writer(TAC_HEAP, &region->bytes);
    code_turn(&writer, &turn);
    TAC_TRY(writer.status);
    tac_entry entry = {.tick = region_now(region),
                       .hash = tac_match_hash(region->match),
                       .elapsed = {1, region->tick_rate},
                       .arrivals = turn.arrivals,
                       .arrival_count = turn.arrival_count,
                       .extra = buffer_span(&region->bytes)};
    TAC_TRY(tac_entry_write(&entry, &region->record));
    tac_batch_end_tick(region->batch, entry.tick, region->inbox_taken, buffer_span(&region->record));
    return region->batch->failed ? TAC_ERR_MEMORY : TAC_OK;
}

tac_status tac_region_tick(tac_region *region, const tac_turn *turn, const tac_letter *letters,
                           const tac_audience *audience, tac_batch *batch) {
    region->turn = turn;
    region->audience = audience;
    region->batch = batch;
    TAC_TRY(run_stages(region, letters, NULL));
    return close_tick(region, *turn);
}

tac_status tac_region_replay(tac_region *region, tac_span record, const tac_letter *letters,
                             uint32_t letter_count) {
    tac_entry entry;
    TAC_TRY(tac_entry_read(&record, &region->arrivals, &entry));
    tac_turn turn = {0};
    tac_codec reader = codec_reader(TAC_HEAP, entry.extra);
    code_turn(&reader, &turn);
    tac_codec_require(&reader, turn.letter_count <= letter_count,
                      "the journal has taken letters that the inbox lacks");
    TAC_TRY(reader.status);
    region->turn = &turn;
    region->audience = NULL;
    region->batch = &region->unheard;
    tac_batch_clear(region->batch);
    tac_status status = run_stages(region, letters, &entry);
    region->turn = NULL;
    return status;
}
