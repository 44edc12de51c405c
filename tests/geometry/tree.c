/* The broad phase's tree, against a plain list of boxes. */
#include "physics/broadphase/tree_walk.h"
#include "support/random.h"
#include "support/test.h"

enum { ITEMS = 3000 };

static const tac_allocator C_LIBRARY = {0};

typedef struct model {
    tac_tree tree;
    random_source random;
    tac_tree_entry entries[ITEMS];
    bool held[ITEMS];
    tac_vec3 spread; /* of the boxes' centres, on each axis */
} model;

static tac_box random_box(model *test) {
    tac_vec3 centre = vec3_multiply(random_vec3(&test->random, -1, 1), test->spread);
    tac_vec3 half = random_vec3(&test->random, 0, random_below(&test->random, 200) == 0 ? 100 : 2);
    return (tac_box){vec3_sub(centre, half), vec3_add(centre, half)};
}

static tac_tree_entry renew(model *test, uint32_t item) {
    tac_box box = random_box(test);
    test->held[item] = true;
    return test->entries[item] = tree_item(item, box, 1U << random_below(&test->random, 4));
}

static void expect_same_answer(model *test) {
    tac_box_search search = {.box = random_box(test)};
    search.mask = random_below(&test->random, 16);
    bool found[ITEMS] = {0};
    tac_tree_walk walk;
    walk_begin(&walk, &test->tree);
    for (uint32_t item; (item = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
        EXPECT(!found[item]);
        found[item] = true;
    }
    for (uint32_t item = 0; item < ITEMS; item++) {
        tac_box shared = box_intersection(test->entries[item].box, search.box);
        bool overlaps = vec3_smallest(vec3_sub(shared.max, shared.min)) >= 0;
        assert_int_equal(found[item],
                         test->held[item] && overlaps && (test->entries[item].groups & search.mask) != 0);
    }
}

/* Of ten changes to an item that is held, this many remove it. */
static void churn(model *test, uint32_t removals) {
    for (int i = 0; i < 6 * ITEMS; i++) {
        uint32_t item = random_below(&test->random, ITEMS);
        if (!test->held[item]) {
            if (removals < 10) EXPECT(tac_tree_insert(&test->tree, &C_LIBRARY, renew(test, item)));
        } else if (random_below(&test->random, 10) < removals) {
            EXPECT(tac_tree_remove(&test->tree, &C_LIBRARY, item));
            test->held[item] = false;
        } else {
            EXPECT(tac_tree_update(&test->tree, &C_LIBRARY, renew(test, item)));
        }
        if (i % 100 == 0) expect_same_answer(test);
    }
}

TEST(a_tree_finds_what_a_list_finds_in_a_cloud_on_a_line_and_at_one_point) {
    static const tac_vec3 spreads[] = {{40, 40, 40}, {2000, 0, 0}, {0, 0, 0}};
    static model test;
    static tac_tree_entry bulk[ITEMS];
    for (size_t i = 0; i < TAC_COUNT_OF(spreads); i++) {
        test = (model){.random = {i}, .spread = spreads[i]};
        for (uint32_t item = 0; item < ITEMS / 2; item++) bulk[item] = renew(&test, item);
        EXPECT(tac_tree_build(&test.tree, &C_LIBRARY, bulk, ITEMS / 2));
        churn(&test, 1);
        EXPECT(test.tree.links.items[test.tree.root].height <= 6); /* 3^8 is more than there are */
        churn(&test, 10);
        churn(&test, 5);
        tac_tree_release(&test.tree, &C_LIBRARY);
    }
}

TEST(a_tree_built_in_its_own_memory_is_the_same_at_every_size) {
    static model test;
    static tac_tree_entry apart[ITEMS];
    for (uint32_t count = 1; count <= ITEMS; count += 1 + count / 64) {
        test = (model){.random = {count}, .spread = {40, 40, 40}};
        tac_tree_entry *lent = tac_tree_lend_room(&test.tree, &C_LIBRARY, count);
        assert_non_null(lent);
        for (uint32_t item = 0; item < count; item++) lent[item] = apart[item] = renew(&test, item);
        tac_tree plain = {0};
        EXPECT(tac_tree_build(&test.tree, &C_LIBRARY, lent, count));
        EXPECT(tac_tree_build(&plain, &C_LIBRARY, apart, count));
        assert_int_equal(test.tree.nodes.count, plain.nodes.count);
        assert_memory_equal(test.tree.nodes.items, plain.nodes.items, plain.nodes.count * sizeof(tac_node));
        tac_tree_release(&plain, &C_LIBRARY);
        tac_tree_release(&test.tree, &C_LIBRARY);
    }
}

typedef struct counted_search {
    tac_box_search search;
    uint32_t *visits;
} counted_search;

static uint32_t count_visit(const tac_node *node, const void *context) {
    const counted_search *counted = context;
    ++*counted->visits;
    return lanes_in_box(node, &counted->search);
}

static tac_tree_entry walker_at(uint32_t item, tac_vec3 place) {
    return tree_item(item, box_grown((tac_box){place, place}, 0.5F), 1);
}

/* A perfect tree of this many has five levels, and a huge item adds its own branch to each search. */
TEST(a_large_crowd_that_wanders_keeps_searches_short_even_under_a_huge_item) {
    enum { WALKERS = 30000, ROUNDS = 6 };
    static tac_vec3 places[WALKERS];
    static tac_tree_entry entries[WALKERS + 1];
    for (uint32_t huge = 0; huge <= 1; huge++) {
        random_source random = {huge};
        for (uint32_t i = 0; i < WALKERS; i++) {
            places[i] = vec3_multiply(random_vec3(&random, -200, 200), vec3(1, 0, 1));
            entries[i] = walker_at(i, places[i]);
        }
        entries[WALKERS] = tree_item(WALKERS, box_of_extents(vec3(300, 20, 300)), 1);
        tac_tree tree = {0};
        EXPECT(tac_tree_build(&tree, &C_LIBRARY, entries, WALKERS + huge));
        for (uint32_t move = 0; move < ROUNDS * WALKERS; move++) {
            uint32_t i = move % WALKERS;
            places[i] = vec3_add(places[i], vec3_multiply(random_vec3(&random, -4, 4), vec3(1, 0, 1)));
            EXPECT(tac_tree_update(&tree, &C_LIBRARY, walker_at(i, places[i])));
        }

        uint32_t visits = 0;
        for (uint32_t i = 0; i < WALKERS; i++) {
            counted_search counted = {{walker_at(i, places[i]).box, 1}, &visits};
            tac_tree_walk walk;
            walk_begin(&walk, &tree);
            while (walk_next(&walk, count_visit, &counted) != TAC_NONE) {
            }
        }
        if (visits > (12 + 8 * huge) * WALKERS) FAIL("a search visits %u nodes", visits / WALKERS);
        tac_tree_release(&tree, &C_LIBRARY);
    }
}

TEST(boxes_that_are_not_finite_leave_the_tree_whole) {
    tac_tree tree = {0};
    for (uint32_t i = 0; i < ITEMS; i++) {
        float x = i % 3 == 0 ? NAN : i % 7 == 0 ? INFINITY : (float)i;
        EXPECT(tac_tree_insert(&tree, &C_LIBRARY, walker_at(i, vec3(x, 0, 0))));
    }
    for (uint32_t i = 0; i < ITEMS; i++) EXPECT(tac_tree_remove(&tree, &C_LIBRARY, i));
    assert_int_equal(tree.free_count, tree.nodes.count);
    tac_tree_release(&tree, &C_LIBRARY);
}
