/* The gateway's parts that need no socket: the reader of clients' records, the grid, and who may connect. */
#include <stdlib.h>

#include "node/gateway/access.h"
#include "node/replication/client_record.h"
#include "node/replication/hash_grid.h"
#include "node/replication/wire.h"
#include "support/random.h"
#include "support/test.h"

#define BYTES(text) ((tac_span){(const unsigned char *)(text), sizeof(text) - 1})
#define EIGHT_ZEROS "\0\0\0\0\0\0\0\0"
#define NO_PLAYER EIGHT_ZEROS EIGHT_ZEROS EIGHT_ZEROS EIGHT_ZEROS

static void expect_malformed(tac_span message, const char *words) {
    tac_client_record record;
    assert_int_equal(tac_client_record_read(&message, &record), TAC_GOODBYE_MALFORMED);
    if (!strstr(tac_last_error(), words)) FAIL("expected \"%s\" in \"%s\"", words, tac_last_error());
}

TEST(the_reader_names_what_is_wrong_with_a_record) {
    expect_malformed(BYTES("\x01\x29TCTS\x01\0\x02\0\0" NO_PLAYER), "role");
    expect_malformed(BYTES("\x01\x2BTCTS\x01\0\x01\x02\xC0\x80\0" NO_PLAYER), "UTF-8");
    expect_malformed(BYTES("\x01\x2CTCTS\x01\0\x01\x03\xED\xA0\x80\0" NO_PLAYER), "UTF-8");
    expect_malformed(BYTES("\x01\x2BTCTS\x01\0\x01\x02x\0\0" NO_PLAYER), "zero byte");
    expect_malformed(BYTES("\x03\x0A\0" EIGHT_ZEROS "\0"), "number");
    expect_malformed(BYTES("\x03\x0A\x01\0\0\0\0\0\0\xF8\x7F\0"), "tick seen");
    expect_malformed(BYTES("\x04\x19\x01\0\0\0\0\0\0\xF0\x7F" EIGHT_ZEROS EIGHT_ZEROS), "point");
    expect_malformed(BYTES("\x05\x01\x04"), "action");
    expect_malformed(BYTES("\x06\x01x"), "after its last field");
    expect_malformed(BYTES("\x06\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\x01"), "2^53");
}

/* Each message has a block of its exact size, so that the sanitizer sees any read past its end. */
TEST(the_reader_stays_within_damaged_messages) {
    tac_span sound =
        BYTES("\x01\x30TCTS\x01\0\x01\x06\xC3\xA9\xF0\x9F\x8E\xB2\x01k" NO_PLAYER "\x02\x04\x01\0\0\0"
              "\x03\x0C\x01" EIGHT_ZEROS "\x02go\x04\x19\x01" EIGHT_ZEROS EIGHT_ZEROS EIGHT_ZEROS
              "\x05\x01\x02\x06\0");
    random_source random = {1};
    unsigned whole = 0, rounds = 20000;
    for (unsigned round = 0; round < rounds; round++) {
        size_t size = round % 2 ? 1 + random_below(&random, (uint32_t)sound.size) : sound.size;
        unsigned char *bytes = memcpy(malloc(size), sound.bytes, size);
        for (unsigned i = 0; i < round % 4; i++) {
            uint32_t at = random_below(&random, (uint32_t)size);
            bytes[at] = (unsigned char)(random_bits(&random) >> 24);
        }
        tac_span message = {bytes, size};
        tac_client_record record;
        unsigned records = 0;
        for (; message.size > 0 && !tac_client_record_read(&message, &record); records++) {
            EXPECT(message.bytes + message.size == bytes + size);
            EXPECT(record.data.size == 0 || record.data.bytes + record.data.size <= message.bytes);
            EXPECT(isfinite(record.seen_tick) && isfinite(record.point.x) &&
                   record.mode <= TAC_VIEW_WHOLE_WORLD);
        }
        if (round % 4 == 0) assert_int_equal(records, 6);
        whole += records == 6;
        free(bytes);
    }
    EXPECT(whole < rounds / 2);
}

static tac_extent random_extent(random_source *random) {
    tac_vec3 centre = random_vec3(random, -30, 30), half = random_vec3(random, 0, 1);
    float size = random_below(random, 8) ? 1 : powf(10, random_between(random, 0, 5));
    double far = random_below(random, 2) ? 0 : -2e7;
    return (tac_extent){{far + centre.x + size, centre.y / 8, centre.z},
                        {size * half.x, half.y, size * half.z}};
}

TEST(the_grid_finds_exactly_what_is_within_reach_whatever_the_sizes) {
    enum { COUNT = 600 };
    tac_hash_grid grid = {.cell_size = 10};
    tac_indices found = {0};
    random_source random = {2};
    unsigned total = 0;
    for (int round = 0; round < 4000; round++) {
        uint32_t index = random_below(&random, COUNT);
        if (round % 5 == 0) tac_hash_grid_remove(&grid, index);
        if (round % 5 != 0) EXPECT(tac_hash_grid_place(&grid, index, random_extent(&random)));
        tac_extent around = random_extent(&random);
        found.count = 0;
        EXPECT(tac_hash_grid_search(&grid, &around, 6, &found));
        unsigned times[COUNT] = {0};
        for (uint32_t i = 0; i < found.count; i++) times[found.items[i]]++;
        for (uint32_t i = 0; i < COUNT; i++)
            assert_int_equal(times[i],
                             grid_extent(&grid, i) && extents_are_within(grid_extent(&grid, i), &around, 6));
        total += found.count;
    }
    EXPECT(total > 10000);
    for (uint32_t i = 0; i < COUNT; i++) tac_hash_grid_remove(&grid, i);
    assert_int_equal(grid.first_in_cell.count, 0);
    tac_hash_grid_release(&grid);
    TAC_RELEASE(TAC_HEAP, found);
}

static bool allows(const tac_access *access, const char *host, const char *origin) {
    tac_visit visit = {host, origin, false};
    return tac_access_knows_host(access, &visit) && tac_access_allows_origin(access, &visit);
}

TEST(off_loopback_a_page_must_be_the_nodes_own_or_listed_and_nobody_is_trusted) {
    tac_access access;
    EXPECT_OK(tac_access_init(&access, "HTTPS://A.example:443/, http://[2001:db8::1]:81", NULL));
    EXPECT(allows(&access, "node.example:8080", "http://node.example:8080"));
    EXPECT(allows(&access, "node.example", "https://node.example"));
    EXPECT(allows(&access, "node.example", "https://a.example"));
    EXPECT(allows(&access, "node.example", "http://[2001:db8::1]:81"));
    const char *const refused[] = {"http://node.example:81",
                                   "https://a.example.org",
                                   "https://a.example:444",
                                   "http://a.example",
                                   "https://a.example@b.example",
                                   "https://a.example/x",
                                   "https://[",
                                   "https://",
                                   "file://",
                                   "http://node.example:4294967376"};
    for (size_t i = 0; i < TAC_COUNT_OF(refused); i++) {
        if (allows(&access, "node.example", refused[i])) FAIL("%s was allowed", refused[i]);
    }
    tac_access_release(&access);

    EXPECT_OK(tac_access_init(&access, NULL, NULL));
    EXPECT(!tac_access_trusts(&access, &(tac_visit){"localhost", "", false}));
    EXPECT_OK(tac_access_init(&access, "*", NULL));
    access.is_on_loopback = true;
    EXPECT(allows(&access, "any.example", "null") &&
           !tac_access_trusts(&access, &(tac_visit){"localhost", "", false}));
}
