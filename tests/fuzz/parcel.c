/* What a region gets from another, a parcel with a good checksum or a list of mail, is refused and changes
 * nothing, or leaves a world that runs. */
#include "fuzz/support/fuzzer.h"
#include "fuzz/support/seed_worlds.h"
#include "fuzz/support/soundness.h"

static const char PARCEL_MAGIC[4] = "TACP";

static bool is_taken(rig sim, uint64_t hash_before, tac_status status) {
    if (status == TAC_OK) return true;
    EXPECT(status != TAC_ERR_MEMORY && status != TAC_ERR_FAILED);
    assert_int_equal(tac_physics_hash(sim.physics), hash_before);
    return false;
}

static bool import(rig sim, tac_buffer parcel, tac_residence residence) {
    uint64_t before = tac_physics_hash(sim.physics);
    return is_taken(sim, before, tac_world_import(sim.world, bytes_of(parcel), residence));
}

/* As in a crossing: first as proxies, and a tick later for good. */
static bool take_parcel(rig sim, tac_buffer parcel) {
    reseal_envelope(parcel.items, parcel.count);
    if (!import(sim, parcel, TAC_RESIDENCE_PROXY)) return false;
    tick(sim);
    if (import(sim, parcel, TAC_RESIDENCE_LOCAL)) discard(export_all(sim, TAC_EXPORT_COPY));
    return true;
}

/* Entities 1 to 4. */
static void spawn_addressees(rig sim) {
    spawn(sim, with_id(dynamic_solid(cube(0.5), at(0, 0.5, 0)), numbered(1)));
    spawn(sim, with_id(kinematic_solid(capsule(0.4, 0.3), at(0.8, 0.7, 0)), numbered(2)));
    spawn(sim, with_id(attachment(numbered(1), ball(1), at(0, 1, 0)), numbered(3)));
    spawn(sim, with_id(dynamic_solid(ball(0.5), at(0, 1.5, 0)), numbered(4)));
    EXPECT_OK(tac_character_set(sim.physics, numbered(2), NULL));
}

static bool take_mail(rig sim, tac_span list) {
    spawn_addressees(sim);
    bool any_is_taken = false;
    for (tac_codec reader = codec_reader(NULL, list); reader.input.size > 0;) {
        tac_mail mail = {0};
        tac_code_mail(&reader, &mail);
        if (!codec_is_sound(&reader)) break;
        uint64_t before = tac_physics_hash(sim.physics);
        any_is_taken |= is_taken(sim, before, tac_world_deliver(sim.world, &mail));
    }
    return any_is_taken;
}

void fuzz_one(tac_span input) {
    tac_buffer bytes = copy_of(input);
    rig sim = rig_with_history();
    spawn(sim, with_id(ground(), FLOOR));
    bool is_parcel =
        input.size >= sizeof PARCEL_MAGIC && memcmp(input.bytes, PARCEL_MAGIC, sizeof PARCEL_MAGIC) == 0;
    if (is_parcel ? take_parcel(sim, bytes) : take_mail(sim, bytes_of(bytes))) expect_world_to_run(sim);
    rig_destroy(sim);
    discard(bytes);
}

static void add_parcel(const char *folder, rig sim) {
    tac_buffer parcel = export_all(sim, TAC_EXPORT_COPY);
    add_seed(folder, bytes_of(parcel));
    discard(parcel);
}

static void add_outbox(const char *folder, rig sim) {
    tac_buffer list = {0};
    tac_codec writer = codec_writer(TAC_HEAP, &list);
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(sim.world, &cursor, &mail);) tac_code_mail(&writer, &mail);
    add_seed(folder, bytes_of(list));
    discard(list);
    tac_world_clear_outbox(sim.world);
}

/* Commands for proxies become mail. */
static void add_mail(const char *folder) {
    rig sim = rig_with_gravity();
    spawn_addressees(sim);
    for (uint64_t n = 1; n <= 4; n++)
        (void)tac_world_set_residence(sim.world, numbered(n), TAC_RESIDENCE_PROXY);
    for (uint64_t n = 1; n <= 3; n++) {
        tac_id id = numbered(n);
        tac_shape shape = cube(0.4);
        tac_position place = at(0, 1, 0);
        teleport(sim, id, place);
        set_velocity(sim, id, vec(1, 0, 0));
        EXPECT_OK(tac_entity_set_data(sim.world, id, "data", 4));
        EXPECT_OK(tac_physics_apply_impulse(sim.physics, id, vec(9, 0, 0), &place));
        EXPECT_OK(tac_physics_move_to(sim.physics, id, place, NULL));
        EXPECT_OK(tac_physics_set_material(sim.physics, id, 1, 1));
        EXPECT_OK(tac_character_walk(sim.physics, id, vec(1, 0, 0)));
        add_outbox(folder, sim);
        EXPECT_OK(tac_character_set(sim.physics, id, NULL));
        EXPECT_OK(tac_physics_set_shape(sim.physics, id, &shape));
        EXPECT_OK(tac_physics_raise_shell(sim.physics, id, STELLA, 1));
        EXPECT_OK(tac_physics_set_mass(sim.physics, id, 1));
        EXPECT_OK(tac_physics_set_body_kind(sim.physics, id, TAC_BODY_STATIC));
        EXPECT_OK(tac_physics_set_filter(sim.physics, id, 1, 1));
        add_outbox(folder, sim);
    }
    rig_destroy(sim);
}

void fuzz_make_seeds(const char *folder) {
    visit_seed_worlds(folder, add_parcel);
    add_mail(folder);
}

size_t fuzz_mutate(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    return mutate_fields(bytes, size, room, chance);
}
