/* An import or an export that is refused names its cause and changes nothing. */
#include "core/support/ledger.h"
#include "physics/support/busy_scene.h"
#include "physics/support/joint_rig.h"
#include "physics/support/transfer_rig.h"
#include "support/random.h"

enum { VERSION_AT = 4, SIZE_AT = 8, FIRST_X_AT = 41, CHECKSUM_SIZE = 8 };

static tac_buffer busy_parcel(int tick_count) {
    rig sim = rig_from(busy_scene_def());
    EXPECT_OK(busy_scene_fill(sim, 5));
    for (int n = 0; n < tick_count; n++) EXPECT_OK(busy_scene_tick(sim));
    tac_buffer parcel = export_all(sim, TAC_EXPORT_COPY);
    rig_destroy(sim);
    return parcel;
}

/* Makes the size and the checksum right again, so that the checks behind them are reached. */
static void reseal(tac_buffer parcel) {
    size_t size = parcel.count - CHECKSUM_SIZE;
    tac_buffer_patch_u32(&parcel, SIZE_AT, parcel.count);
    uint64_t checksum = tac_checksum((tac_span){parcel.items, size});
    tac_buffer_patch_u32(&parcel, size, (uint32_t)checksum);
    tac_buffer_patch_u32(&parcel, size + 4, (uint32_t)(checksum >> 32));
}

static void expect_refusal(rig sim, tac_span parcel, tac_status status, const char *words) {
    uint64_t before = tac_physics_hash(sim.physics);
    EXPECT_ERROR(tac_world_import(sim.world, parcel, TAC_RESIDENCE_LOCAL), status, words);
    assert_int_equal(tac_physics_hash(sim.physics), before);
}

TEST(every_truncation_is_refused) {
    tac_buffer parcel = busy_parcel(20);
    rig sim = region();
    for (size_t size = 0; size < parcel.count; size++)
        expect_refusal(sim, (tac_span){parcel.items, size}, TAC_ERR_ARGUMENT,
                       size < SIZE_AT + 4 ? "end" : "cut short");
    /* Then behind a good checksum, so that each part of a record meets the end. */
    for (parcel.count--; parcel.count > FIRST_X_AT; parcel.count -= 7) {
        reseal(parcel);
        expect_refusal(sim, bytes_of(parcel), TAC_ERR_ARGUMENT, "middle of a record");
    }
    discard(parcel);
    rig_destroy(sim);
}

TEST(any_flipped_bit_is_refused) {
    tac_buffer parcel = busy_parcel(20);
    rig sim = region();
    random_source source = {1};
    for (uint32_t at = 0; at < parcel.count; at++) {
        unsigned char bit = (unsigned char)(1U << random_below(&source, 8));
        parcel.items[at] ^= bit;
        expect_refusal(sim, bytes_of(parcel), TAC_ERR_ARGUMENT, at < SIZE_AT + 4 ? "export" : "corrupt");
        parcel.items[at] ^= bit;
    }
    discard(parcel);
    rig_destroy(sim);
}

static void expect_finite_ticks(rig sim) {
    ticks(sim, 3);
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(sim.world, entity));)
        EXPECT(isfinite(entity->position.x + entity->position.y + entity->position.z + entity->rotation.w));
}

TEST(a_changed_byte_behind_a_good_checksum_is_refused_or_gives_a_sound_world) {
    tac_buffer parcel = busy_parcel(28);
    random_source source = {2};
    int refusals = 0, rounds = 400;
    for (int round = 0; round < rounds; round++) {
        rig sim = rig_from(busy_scene_def());
        if (round % 2) EXPECT_OK(tac_world_import(sim.world, bytes_of(parcel), TAC_RESIDENCE_PROXY));
        uint64_t before = tac_physics_hash(sim.physics);
        uint32_t at = random_below(&source, parcel.count);
        unsigned char original = parcel.items[at];
        parcel.items[at] ^= (unsigned char)(1U << random_below(&source, 8));
        reseal(parcel);
        if (tac_world_import(sim.world, bytes_of(parcel), TAC_RESIDENCE_LOCAL) != TAC_OK) {
            assert_int_equal(tac_physics_hash(sim.physics), before);
            refusals++;
        }
        expect_finite_ticks(sim);
        parcel.items[at] = original;
        reseal(parcel);
        rig_destroy(sim);
    }
    EXPECT(refusals > rounds / 20 && refusals < rounds);
    discard(parcel);
}

TEST(a_newer_version_a_number_out_of_range_and_a_world_without_physics_are_named) {
    tac_buffer parcel = busy_parcel(1);
    rig sim = region();
    tac_world *plain = NULL;
    EXPECT_OK(tac_world_create(NULL, &plain));
    EXPECT_ERROR(tac_world_import(plain, bytes_of(parcel), TAC_RESIDENCE_LOCAL), TAC_ERR_ARGUMENT,
                 "has physics");
    tac_world_destroy(plain);

    parcel.items[FIRST_X_AT + 7] = 0x50;
    reseal(parcel);
    expect_refusal(sim, bytes_of(parcel), TAC_ERR_ARGUMENT, "000000000001: position: must be from");
    parcel.items[VERSION_AT]++;
    expect_refusal(sim, bytes_of(parcel), TAC_ERR_ARGUMENT, "version 2");
    discard(parcel);
    rig_destroy(sim);
}

static tac_id tether(rig sim, tac_id id) {
    spawn(sim, with_id(dynamic_solid(ball(0.5), at(0, 2, 0)), id));
    tac_joint_def rope = distance_joint(FLOOR, id, at(0, 0, 0), at(0, 2, 0));
    rope.id = numbered(50);
    join(sim, rope);
    return id;
}

TEST(a_taken_id_and_a_missing_anchor_are_refused) {
    rig west = region(), east = region(), bare = rig_with_gravity();
    tac_buffer parcel = export_of(west, tether(west, numbered(1)), TAC_EXPORT_COPY);
    expect_refusal(west, bytes_of(parcel), TAC_ERR_DUPLICATE_ID, "000000000001 is alive already");
    tether(east, numbered(2));
    expect_refusal(east, bytes_of(parcel), TAC_ERR_DUPLICATE_ID, "joint");
    expect_refusal(bare, bytes_of(parcel), TAC_ERR_UNKNOWN_ENTITY, "0000000003e8, which is not here");
    take_in(bare, parcel, TAC_RESIDENCE_PROXY);

    parcel = export_of(west, spawn(west, attachment(FLOOR, ball(1), at(0, 0, 0))), TAC_EXPORT_REMOVE);
    expect_refusal(bare, bytes_of(parcel), TAC_ERR_UNKNOWN_ENTITY, "parent");
    take_in(east, parcel, TAC_RESIDENCE_LOCAL);
    rig worlds[] = {west, east, bare};
    for (size_t i = 0; i < TAC_COUNT_OF(worlds); i++) rig_destroy(worlds[i]);
}

static void import_and_export_a_busy_scene(ledger *books) {
    tac_buffer early = busy_parcel(1), late = busy_parcel(20), again = {0};
    size_t refused = books->refused_request;
    books->refused_request = 0;
    tac_world_def world = ledger_world_def(books);
    tac_physics_def def = busy_scene_def();
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(&world, &sim.world));
    EXPECT_OK(tac_physics_create(sim.world, &def, &sim.physics));

    books->refused_request = books->requests + refused;
    EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics),
                           tac_world_import(sim.world, bytes_of(early), TAC_RESIDENCE_PROXY));
    EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics),
                           tac_world_import(sim.world, bytes_of(late), TAC_RESIDENCE_LOCAL));
    tac_id leaving[] = {numbered(1), numbered(4), numbered(5), numbered(20)};
    tac_shape mesh = collider_of(sim, numbered(5)).shape;
    EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics) + again.count,
                           tac_world_export(sim.world, leaving, 4, TAC_EXPORT_LEAVE_PROXIES, &again));
    EXPECT_OK_OR_NO_CHANGE(tac_physics_hash(sim.physics),
                           tac_physics_set_shape(sim.physics, numbered(5), &mesh));

    if (!ledger_has_refused(books)) books->refused_request = 0;
    expect_finite_ticks(sim);
    TAC_RELEASE(&world.allocator, again);
    rig_destroy(sim);
    discard(early);
    discard(late);
}

TEST(each_allocation_of_an_import_and_an_export_can_fail_and_change_nothing) {
    refuse_each_allocation(import_and_export_a_busy_scene);
}
