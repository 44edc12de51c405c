/* Writes a commit's bytes, which scripts/deeds.lua and scripts/commit.lua read. */
#include "cluster/store/batch.h"

#include "cluster/store/layout.h"

typedef enum deed_kind {
    DEED_SPAWN = 1,
    DEED_DESPAWN,
    DEED_HAND_OFF,
    DEED_CLAIM,
    DEED_ARRIVE,
    DEED_MAIL,
    DEED_FORWARD,
    DEED_APPLY_MAIL,
    DEED_TICK,
    DEED_POST
} deed_kind;

static const tac_span NOTHING = {NULL, 0};

static void add_deed(tac_batch *batch, deed_kind kind, uint32_t number, const tac_life *lives, uint32_t count,
                     tac_span payload) {
    tac_codec writer = codec_writer(batch->allocator, &batch->deeds);
    uint32_t size = (uint32_t)payload.size;
    tac_code_bytes(&writer, &(tac_span){&(unsigned char){(unsigned char)kind}, 1});
    tac_code_u32(&writer, &number);
    tac_code_u32(&writer, &(uint32_t){count});
    tac_code_u32(&writer, &size);
    for (uint32_t i = 0; i < count; i++) {
        tac_life life = lives[i];
        code_life(&writer, &life);
    }
    tac_code_bytes(&writer, &payload);
    batch->failed |= !codec_is_sound(&writer);
}

static bool add_holding(const tac_allocator *allocator, tac_buffer *holdings, tac_census_line holding) {
    tac_codec writer = codec_writer(allocator, holdings);
    code_holding(&writer, &holding);
    return codec_is_sound(&writer);
}

bool tac_census_add(const tac_allocator *allocator, tac_buffer *census, tac_life life,
                    uint32_t mail_applied) {
    return add_holding(allocator, census, (tac_census_line){life, mail_applied, true});
}

static void hold(tac_batch *batch, tac_life life, uint32_t mail_applied) {
    batch->failed |= !tac_census_add(batch->allocator, &batch->holdings, life, mail_applied);
}

static void give_up(tac_batch *batch, tac_life life) {
    batch->failed |= !add_holding(batch->allocator, &batch->holdings, (tac_census_line){.life = life});
}

void tac_batch_spawn(tac_batch *batch, tac_life life) {
    add_deed(batch, DEED_SPAWN, 0, &life, 1, NOTHING);
    hold(batch, life, 0);
}

void tac_batch_despawn(tac_batch *batch, tac_life life) {
    add_deed(batch, DEED_DESPAWN, 0, &life, 1, NOTHING);
    give_up(batch, life);
}

void tac_batch_hand_off(tac_batch *batch, uint32_t region, const tac_life *lives, uint32_t count,
                        tac_span payload) {
    assert(count > 0);
    add_deed(batch, DEED_HAND_OFF, region, lives, count, payload);
    for (uint32_t i = 0; i < count; i++) give_up(batch, lives[i]);
}

void tac_batch_claim(tac_batch *batch, uint32_t region, const tac_life *lives, uint32_t count,
                     tac_span payload) {
    assert(count > 0);
    add_deed(batch, DEED_CLAIM, region, lives, count, payload);
}

void tac_batch_arrive(tac_batch *batch, tac_life life, uint32_t mail_applied) {
    add_deed(batch, DEED_ARRIVE, mail_applied, &life, 1, NOTHING);
    hold(batch, life, mail_applied);
}

void tac_batch_post(tac_batch *batch, uint32_t region, tac_span payload) {
    add_deed(batch, DEED_POST, region, NULL, 0, payload);
}

void tac_batch_mail(tac_batch *batch, tac_life target, tac_span payload) {
    add_deed(batch, DEED_MAIL, 0, &target, 1, payload);
}

void tac_batch_forward(tac_batch *batch, tac_life target, uint32_t number, tac_span payload) {
    add_deed(batch, DEED_FORWARD, number, &target, 1, payload);
}

void tac_batch_apply_mail(tac_batch *batch, tac_life target, uint32_t number) {
    add_deed(batch, DEED_APPLY_MAIL, number, &target, 1, NOTHING);
    hold(batch, target, number);
}

void tac_batch_contact(tac_batch *batch, tac_life a, tac_life b, bool starts) {
    bool in_order = tac_id_less(a.id, b.id);
    tac_codec writer = codec_writer(batch->allocator, &batch->contacts);
    code_life(&writer, in_order ? &a : &b);
    code_life(&writer, in_order ? &b : &a);
    tac_code_bool(&writer, &starts);
    batch->failed |= !codec_is_sound(&writer);
}

/* An item of the journal, or of the holdings, is the tick and then its bytes. Returns where the tick is. */
static uint32_t add_item(tac_codec *writer, uint64_t tick, tac_span bytes) {
    uint32_t size = (uint32_t)(sizeof tick + bytes.size);
    tac_code_u32(writer, &size);
    uint32_t offset = writer->output->count;
    tac_code_u64(writer, &tick);
    tac_code_bytes(writer, &bytes);
    return offset;
}

void tac_batch_end_tick(tac_batch *batch, uint64_t tick, uint64_t inbox_taken, tac_span record) {
    tac_codec writer = codec_writer(batch->allocator, &batch->records);
    tac_code_u64(&writer, &inbox_taken);
    uint32_t tick_offset = add_item(&writer, tick, record);
    add_item(&writer, tick, buffer_span(&batch->holdings));
    batch->failed |= !codec_is_sound(&writer);
    if (batch->failed) return;

    add_deed(batch, DEED_TICK, 0, NULL, 0, (tac_span){batch->records.items + tick_offset, sizeof tick});
    batch->holdings.count = 0;
    batch->tick_count++;
    batch->last_tick = tick;
}

void tac_batch_clear(tac_batch *batch) {
    batch->deeds.count = batch->contacts.count = batch->records.count = batch->holdings.count = 0;
    batch->tick_count = 0;
    batch->failed = false;
}

void tac_batch_release(tac_batch *batch) {
    TAC_RELEASE(batch->allocator, batch->deeds);
    TAC_RELEASE(batch->allocator, batch->contacts);
    TAC_RELEASE(batch->allocator, batch->records);
    TAC_RELEASE(batch->allocator, batch->holdings);
}
