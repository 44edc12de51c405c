/* Ids as text, and where new ones come from. */
#include "core/support/worlds.h"
#include "support/random.h"

#include <string.h>

TEST(a_uuid_reads_the_same_in_every_spelling) {
    static const char *const spellings[] = {
        "01234567-89ab-cdef-fedc-ba9876543210", "01234567-89AB-CDEF-FEDC-BA9876543210",
        "0123456789abcdeffedcba9876543210", "{01234567-89ab-cdef-fedc-ba9876543210}",
        "{0123456789abcdefFEDCBA9876543210}"};
    for (size_t i = 0; i < sizeof spellings / sizeof *spellings; i++) {
        tac_id id;
        EXPECT_OK(tac_id_parse(spellings[i], &id));
        EXPECT(id.high == 0x0123456789abcdefU && id.low == 0xfedcba9876543210U);
        tac_id_text printed = tac_id_format(id);
        assert_string_equal(printed.text, spellings[0]);
    }
}

TEST(what_is_not_wholly_a_uuid_is_refused) {
    static const char *const texts[] = {"",
                                        "{}",
                                        "hero",
                                        "01234567-89ab-cdef-fedc-ba987654321",
                                        "01234567-89ab-cdef-fedc-ba98765432100",
                                        "01234567-89ab-cdef-fedc-ba987654321g",
                                        "0123456-789ab-cdef-fedc-ba9876543210",
                                        "0123456789ab-cdef-fedc-ba9876543210",
                                        "{01234567-89ab-cdef-fedc-ba9876543210",
                                        "01234567-89ab-cdef-fedc-ba9876543210}",
                                        " 0123456789abcdeffedcba9876543210",
                                        "0x23456789abcdeffedcba9876543210",
                                        "0123456789abcdeffedcba98765432\xc3\xa9"};
    tac_id id = {1, 2};
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        EXPECT_ERROR(tac_id_parse(texts[i], &id), TAC_ERR_ARGUMENT, "UUID");
    EXPECT_ERROR(tac_id_parse(NULL, &id), TAC_ERR_ARGUMENT, "text");
    EXPECT(id.high == 1 && id.low == 2);
}

static uint64_t random_half(random_source *random) {
    uint64_t upper = random_bits(random);
    return upper << 32 | random_bits(random);
}

TEST(ids_survive_printing_and_are_ordered_like_their_text) {
    random_source random = {1};
    tac_id previous = {0, 0};
    for (int i = 0; i < 1000; i++) {
        tac_id id = previous, read;
        if (i % 2) id.high = random_half(&random);
        id.low = random_half(&random);
        tac_id_text text = tac_id_format(id), previous_text = tac_id_format(previous);
        EXPECT_OK(tac_id_parse(text.text, &read));
        EXPECT(tac_id_equal(read, id));
        assert_int_equal(tac_id_less(id, previous), strcmp(text.text, previous_text.text) < 0);
        previous = id;
    }
}

TEST(the_ids_that_a_world_makes_repeat_from_run_to_run_and_avoid_the_games_own) {
    tac_world *first = new_world(), *second = new_world();
    tac_id one = spawn_any(first), two = spawn_any(first);
    EXPECT(!tac_id_is_nil(one) && tac_id_less(one, two));
    spawn_as(second, two);
    EXPECT(tac_id_equal(spawn_any(second), one));
    EXPECT(tac_id_less(two, spawn_any(second)));
    tac_world_destroy(first);
    tac_world_destroy(second);
}

static tac_id next_id(void *user) {
    return *(tac_id *)user;
}

TEST(a_game_can_supply_new_ids_but_not_nil_or_living_ones) {
    tac_id next = {7, 7};
    tac_world_def def = tac_world_def_default();
    def.new_id = next_id;
    def.new_id_user = &next;
    tac_world *world;
    EXPECT_OK(tac_world_create(&def, &world));
    EXPECT(tac_id_equal(spawn_any(world), next));
    tac_entity_def nameless = tac_entity_def_default();
    EXPECT_ERROR(tac_entity_spawn(world, &nameless, NULL), TAC_ERR_DUPLICATE_ID, "0007");
    next = (tac_id){0, 0};
    EXPECT_ERROR(tac_entity_spawn(world, &nameless, NULL), TAC_ERR_ARGUMENT, "new_id");
    tac_world_destroy(world);
}
