/* A snapshot of each version of the format, as some release wrote it, opens whole for ever. Never write one
 * anew.
 *
 * For a new version, run this program with TACTUS_NEW_FIXTURE=tests/physics/fixtures/world-N.snapshot, and
 * add the line that it prints to FIXTURES. */
#include "physics/support/snapshot_rig.h"
#include "support/files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct fixture {
    const char *name;
    uint64_t ticks, events, open_contacts, digest;
} fixture;

static const fixture FIXTURES[] = {
    {"world-1.snapshot", 39, 2, 37, 0xDF4C981EA1BA25B6U},
};

/* Its own, so that no change to the library's hashes touches the fixtures. */
static uint64_t mix(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) digest = (digest ^ ((const unsigned char *)bytes)[i]) * 1099511628211U;
    return digest;
}

#define MIX(value) (digest = mix(digest, &(value), sizeof(value)))

static uint64_t mix_body(uint64_t digest, rig sim, tac_id id) {
    tac_collider_def def = collider_of(sim, id);
    const uint32_t words[] = {def.body,
                              def.shape.type,
                              def.shell.type,
                              def.group,
                              def.mask,
                              def.arm_after,
                              def.source_ticks,
                              def.sensor,
                              def.enabled,
                              def.events,
                              def.cullable,
                              def.focus,
                              def.bullet,
                              state_of(sim, id).culled,
                              (uint32_t)contact_count(sim, id)};
    const float numbers[] = {def.shape.radius,    def.shape.half_height, def.shape.half_extents.x,
                             def.density,         def.friction,          def.restitution,
                             def.angular_damping, def.impact_speed};
    MIX(words);
    MIX(numbers);
    MIX(def.parent);
    MIX(def.source);
    const tac_geometry_view *view = tac_geometry_read(def.shape.geometry);
    if (view) MIX(view->child_count);
    if (view) digest = mix(digest, view->heights, view->rows * view->columns * sizeof(float));
    tac_character_state character;
    if (tac_character_read(sim.physics, id, &character, sizeof character) == TAC_OK) MIX(character.grounded);
    return digest;
}

static uint64_t digest_of(rig sim) {
    uint64_t digest = tac_world_player_count(sim.world) + tac_world_change_count(sim.world);
    for (size_t i = 0; i < tac_physics_event_count(sim.physics); i++) {
        const tac_event *event = tac_physics_event(sim.physics, i);
        MIX(event->a->id);
        MIX(event->b->id);
        MIX(event->kind);
        MIX(event->point);
    }
    for (const tac_entity *entity = NULL; (entity = tac_store_next(tac_world_store(sim.world), entity));) {
        MIX(entity->id);
        MIX(entity->position);
        MIX(entity->rotation);
        MIX(entity->velocity);
        MIX(entity->tag);
        MIX(entity->incarnation);
        if (entity_name(entity)) digest = mix(digest, entity_name(entity), strlen(entity_name(entity)));
        if (entity->data) digest = mix(digest, entity->data->bytes, entity->data->size);
        digest = mix_body(digest, sim, entity->id);
    }
    for (uint64_t number = 0; number < 1000; number++) {
        tac_joint_state joint;
        if (tac_physics_read_joint(sim.physics, numbered(number), &joint, sizeof joint) == TAC_OK)
            MIX(number);
    }
    return digest;
}

/* A fixture's game has one piece of state: the pairs of ids that it has been told are touching. */
static tac_status save_tally(void *user, tac_saver *saver) {
    const tally *told = user;
    return tac_saver_write(saver, told->open, told->open_count * sizeof *told->open);
}

static tac_status load_tally(void *user, const void *data, size_t size) {
    tally *told = user;
    EXPECT(size > 0 && size <= sizeof told->open);
    memcpy(told->open, data, size);
    told->open_count = size / sizeof *told->open;
    return TAC_OK;
}

static rig rig_with(tally *told) {
    tac_physics_game game = {.size = sizeof game, .user = told, .save = save_tally, .load = load_tally};
    tac_physics_def def = tac_physics_def_default();
    def.game = &game;
    return rig_from(def);
}

/* Checks that the events go on in pairs, and returns what was there at first. */
static fixture open_and_go_on(tac_buffer bytes) {
    tally told = {0};
    rig sim = rig_with(&told);
    EXPECT_OK(tac_world_restore(sim.world, tac_physics_as_game(sim.physics), bytes.items, bytes.count));
    fixture found = {.ticks = tac_world_tick_count(sim.world),
                     .events = tac_physics_event_count(sim.physics),
                     .open_contacts = stats_of(sim).open_contacts};
    found.digest = digest_of(sim);
    for (int n = 0; n < 60; n++) {
        tick(sim);
        count_events(&told, sim);
    }
    EXPECT(told.starts > 0);
    expect_every_start_to_stop(sim, &told);
    rig_destroy(sim);
    return found;
}

static void expect_fixture(fixture got, fixture wanted) {
    assert_int_equal(got.ticks, wanted.ticks);
    assert_int_equal(got.events, wanted.events);
    assert_int_equal(got.open_contacts, wanted.open_contacts);
    assert_int_equal(got.digest, wanted.digest);
}

/* E2, E3. If only the first restore fails, the caches have changed and TAC_CACHES_VERSION has not. */
TEST(a_snapshot_of_every_version_opens_whole_and_goes_on_with_events_paired) {
    for (size_t i = 0; i < TAC_COUNT_OF(FIXTURES); i++) {
        char path[4096];
        (void)snprintf(path, sizeof path, "%s/tests/physics/fixtures/%s", TACTUS_SOURCE_DIR,
                       FIXTURES[i].name);
        tac_buffer bytes = {0};
        EXPECT_OK(tac_snapshot_read_file(TAC_HEAP, path, &bytes));
        expect_fixture(open_and_go_on(bytes), FIXTURES[i]);
        estrange_caches(bytes);
        expect_fixture(open_and_go_on(bytes), FIXTURES[i]);
        discard(bytes);
    }
}

TEST(this_release_can_make_such_a_fixture) {
    mayhem game;
    tally told = {0};
    mayhem_start(&game, (mayhem_def){.seed = 3, .commands = 16, .walls = true});
    for (int n = 0; n < 39; n++) {
        mayhem_tick(&game);
        count_events(&told, game.sim);
    }
    rig sim = rig_with(&told);
    tac_buffer bytes = saved_world(game.sim.world, NULL);
    EXPECT_OK(tac_world_restore(sim.world, NULL, bytes.items, bytes.count));
    discard(bytes);
    bytes = saved_world(sim.world, tac_physics_as_game(sim.physics));
    fixture made = open_and_go_on(bytes);
    assert_int_equal(made.open_contacts, stats_of(game.sim).open_contacts);
    assert_int_equal(made.digest, digest_of(sim));

    const char *path = getenv("TACTUS_NEW_FIXTURE");
    if (path) {
        EXPECT_OK(tac_file_replace(path, bytes_of(bytes)));
        printf("{\"%s\", %" PRIu64 ", %" PRIu64 ", %" PRIu64 ", 0x%" PRIX64 "U},\n",
               strrchr(path, '/') ? strrchr(path, '/') + 1 : path, made.ticks, made.events,
               made.open_contacts, made.digest);
    }
    discard(bytes);
    rig_destroy(sim);
    rig_destroy(game.sim);
}
