/* Programs built with other releases' headers: their structs are longer or shorter than ours. */
#include <stdio.h>
#include <string.h>

#include "physics/support/rig.h"

/* For a definition of a later release, which has one more field. `call` takes it as `def`. */
#define EXPECT_LATER_FIELD_REFUSED(type, prepare, call)                     \
    do {                                                                    \
        struct {                                                            \
            type known;                                                     \
            uint64_t added;                                                 \
        } later;                                                            \
        memset(&later, 0xFF, sizeof later);                                 \
        type##_init(&later.known, sizeof later);                            \
        EXPECT(later.known.size == sizeof later && later.added == 0);       \
        __typeof__(type) *def = &later.known;                               \
        (void)(prepare);                                                    \
        later.added = 1;                                                    \
        EXPECT_ERROR(call, TAC_ERR_ARGUMENT, TAC_VERSION " does not have"); \
        later.added = 0;                                                    \
        EXPECT_OK(call);                                                    \
    } while (0)

/* The same, and for a later field in the last of its reserved bytes. */
#define EXPECT_RESERVED_REFUSED_TOO(type, prepare, call)            \
    do {                                                            \
        type filled = type##_default();                             \
        {                                                           \
            __typeof__(type) *def = &filled;                        \
            (void)(prepare);                                        \
            ((char *)&def->reserved)[sizeof def->reserved - 1] = 1; \
            EXPECT_ERROR(call, TAC_ERR_ARGUMENT, "`reserved`");     \
        }                                                           \
        EXPECT_LATER_FIELD_REFUSED(type, prepare, call);            \
    } while (0)

TEST(the_version_macros_agree_and_a_program_for_a_later_release_is_told_so) {
    char text[32];
    snprintf(text, sizeof text, "%d.%d.%d", TAC_VERSION_MAJOR, TAC_VERSION_MINOR, TAC_VERSION_PATCH);
    assert_string_equal(text, tac_version());
    EXPECT_OK(tac_version_check(TAC_VERSION_MAJOR, 0));
    EXPECT_OK(tac_version_check(TAC_VERSION_MAJOR, TAC_VERSION_MINOR));
    EXPECT_ERROR(tac_version_check(TAC_VERSION_MAJOR, TAC_VERSION_MINOR + 1), TAC_ERR_ARGUMENT, TAC_VERSION);
    EXPECT_ERROR(tac_version_check(TAC_VERSION_MAJOR + 1, 0), TAC_ERR_ARGUMENT, TAC_VERSION);
    EXPECT_ERROR(tac_version_check(0, 0), TAC_ERR_ARGUMENT, "built for Tactus 0.0");
}

/* Makes a world, with physics, and frees it. */
static tac_status try_world(const tac_world_def *def, const tac_physics_def *settings) {
    tac_world *world = NULL;
    tac_physics *physics = NULL;
    tac_status status = tac_world_create(def, &world);
    if (status == TAC_OK) status = tac_physics_create(world, settings, &physics);
    EXPECT(status != TAC_OK || tac_physics_world(physics) == world);
    tac_world_destroy(world);
    return status;
}

static tac_status try_games(const tac_game *plain, const tac_physics_game *aware) {
    tac_physics_def settings = tac_physics_def_default();
    settings.plain_game = plain;
    settings.game = aware;
    return try_world(NULL, &settings);
}

TEST(what_makes_a_world_takes_a_later_definition_unless_it_sets_a_later_field) {
    EXPECT_LATER_FIELD_REFUSED(tac_world_def, 0, try_world(def, NULL));
    EXPECT_RESERVED_REFUSED_TOO(tac_physics_def, 0, try_world(NULL, def));
    EXPECT_LATER_FIELD_REFUSED(tac_game, 0, try_games(def, NULL));
    EXPECT_LATER_FIELD_REFUSED(tac_physics_game, 0, try_games(NULL, def));
    tac_workers *workers = NULL;
    EXPECT_RESERVED_REFUSED_TOO(tac_workers_def, def->threads = 1, tac_workers_create(def, &workers));
    tac_workers_destroy(workers);
}

TEST(what_acts_on_a_world_takes_a_later_definition_unless_it_sets_a_later_field) {
    rig sim = rig_without_gravity();
    size_t count = 0;
    EXPECT_RESERVED_REFUSED_TOO(tac_entity_def, 0, tac_physics_spawn(sim.physics, def, NULL, NULL));
    EXPECT_RESERVED_REFUSED_TOO(tac_collider_def, 0, tac_collider_def_check(def));
    EXPECT_RESERVED_REFUSED_TOO(tac_character_def, 0, tac_character_def_check(def));
    EXPECT_RESERVED_REFUSED_TOO(tac_joint_def, (def->a = numbered(1), def->b = numbered(2)),
                                tac_joint_def_check(def));
    EXPECT_RESERVED_REFUSED_TOO(tac_overlap_query, def->shape = ball(1),
                                tac_physics_overlap(sim.physics, def, NULL, sizeof(tac_hit), 0, &count));
    EXPECT_RESERVED_REFUSED_TOO(tac_cast_query, def->ray.direction.x = 1,
                                tac_physics_cast(sim.physics, def, NULL, sizeof(tac_hit), 0, &count));
    tac_loop *loop = NULL;
    EXPECT_LATER_FIELD_REFUSED(tac_loop_def, 0, tac_loop_create(sim.world, NULL, def, &loop));
    tac_loop_destroy(loop);

    tac_snapshot *snapshot = NULL;
    EXPECT_OK(tac_world_save(sim.world, NULL, &snapshot));
    size_t size = 0;
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    bool same = false;
    EXPECT_RESERVED_REFUSED_TOO(tac_diff_def, 0, tac_snapshot_diff(bytes, size, bytes, size, def, &same));
    tac_snapshot_destroy(snapshot);
    rig_destroy(sim);
}

/* `call` fills `record`, of `size` bytes. A longer one ends in zeros, and a shorter is not overrun. */
#define EXPECT_ANY_SIZE_FILLED(type, call)                                         \
    do {                                                                           \
        union {                                                                    \
            type known;                                                            \
            unsigned char bytes[sizeof(type) + 16];                                \
        } rooms[3];                                                                \
        memset(rooms, 0xAB, sizeof rooms);                                         \
        for (size_t i = 0, size = sizeof(type) - 8; i < 3; i++, size += 8) {       \
            __typeof__(type) *record = &rooms[i].known;                            \
            EXPECT(call);                                                          \
            assert_int_equal(rooms[i].bytes[size], 0xAB);                          \
            assert_memory_equal(rooms[i].bytes, rooms[0].bytes, sizeof(type) - 8); \
        }                                                                          \
        assert_memory_equal(rooms[2].bytes + sizeof(type), &(uint64_t){0}, 8);     \
    } while (0)

TEST(a_record_is_filled_to_the_size_that_the_caller_knows) {
    rig sim = rig_with_gravity();
    tac_joint_def weld = tac_joint_def_default();
    tac_id floor = weld.a = spawn(sim, ground()), joint;
    weld.b = spawn(sim, dynamic_solid(cube(0.5), at(5, 3, 0)));
    EXPECT_OK(tac_physics_add_joint(sim.physics, &weld, &joint));
    tac_id hero = spawn(sim, kinematic_solid(capsule(0.5, 0.4), at(0, 0.9, 0)));
    EXPECT_OK(tac_character_set(sim.physics, hero, NULL));
    EXPECT_OK(tac_world_broadcast(sim.world, "hi", 2));
    tick(sim);

    tac_physics *physics = sim.physics;
    tac_cast_query down = ray_from(at(9, 1, 0), vec(0, -1, 0));
    size_t count = 0;
    EXPECT_ANY_SIZE_FILLED(tac_body_state, !tac_physics_read_body(physics, weld.b, record, size));
    EXPECT_ANY_SIZE_FILLED(tac_joint_state, !tac_physics_read_joint(physics, joint, record, size));
    EXPECT_ANY_SIZE_FILLED(tac_character_state, !tac_character_read(physics, hero, record, size));
    EXPECT_ANY_SIZE_FILLED(tac_distance, !tac_physics_distance(physics, floor, weld.b, record, size));
    EXPECT_ANY_SIZE_FILLED(tac_contact, !tac_physics_list_contacts(physics, hero, record, size, 1, &count));
    EXPECT_ANY_SIZE_FILLED(tac_hit, !tac_physics_cast(physics, &down, record, size, 1, &count));
    EXPECT_ANY_SIZE_FILLED(tac_hit, !tac_physics_cast_batch(physics, &down, &down.ray, 1, record, size));
    EXPECT_ANY_SIZE_FILLED(tac_notice, tac_world_next_notice(sim.world, &(size_t){0}, record, size));
    rig_destroy(sim);
}
