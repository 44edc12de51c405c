/* Restores two snapshots, pairs off their items by id, and prints the first that differ. */
#include <stdlib.h>
#include <tactus/tactus.h>

#include "physics/diff/subjects.h"
#include "support/error.h"
#include "support/sized.h"

enum { DEFAULT_LIMIT = 10 };

typedef struct item {
    tac_item_key key;
    uint32_t number;
} item;

/* An item's number on each side, or TAC_NONE. */
typedef struct difference {
    uint32_t numbers[2];
} difference;

typedef struct comparison {
    tac_compared sides[2];
    uint32_t limit;
    tac_line line;
    size_t found; /* differences, of all subjects so far */

    /* Of one subject. */
    TAC_ARRAY(item) items[2];
    TAC_ARRAY(difference) differences;
    tac_buffer facts[2];
} comparison;

static tac_status restore(tac_compared *from, tac_span bytes) {
    if (bytes.size > 0 && !tac_check_given(bytes.bytes, "bytes")) return TAC_ERR_ARGUMENT;
    TAC_TRY(tac_sections_open(bytes, &from->sections));
    TAC_TRY(tac_world_create(NULL, &from->world));
    tac_physics_def def = tac_physics_def_default();
    def.simd = "scalar"; /* it takes no step */
    if (from->sections.simulation.size > 0) TAC_TRY(tac_physics_create(from->world, &def, &from->physics));
    return tac_world_restore(from->world, NULL, bytes.bytes, bytes.size);
}

static tac_status open_side(tac_compared *from, tac_span bytes) {
    tac_status status = restore(from, bytes);
    return status == TAC_OK ? TAC_OK : tac_fail(status, "%s: %s", from->letter, tac_last_error());
}

static int compare_items(const void *first, const void *second) {
    const tac_id *a = ((const item *)first)->key.ids, *b = ((const item *)second)->key.ids;
    int part = tac_id_equal(a[0], b[0]);
    return tac_id_less(b[part], a[part]) - tac_id_less(a[part], b[part]);
}

/* In the first snapshot's order, and then in the second's. */
static int compare_differences(const void *first, const void *second) {
    const uint32_t *a = ((const difference *)first)->numbers, *b = ((const difference *)second)->numbers;
    int part = a[0] == b[0];
    return (a[part] > b[part]) - (a[part] < b[part]);
}

static bool list_items(comparison *self, const tac_subject *what, int which) {
    uint32_t limit = what->limit(&self->sides[which]);
    self->items[which].count = 0;
    if (!TAC_RESERVE(TAC_HEAP, self->items[which], limit + 1) ||
        !TAC_RESERVE(TAC_HEAP, self->facts[which], what->facts_size))
        return false;
    for (uint32_t number = 0; number < limit; number++) {
        item next = {.number = number};
        if (what->find_key(&self->sides[which], number, &next.key)) *TAC_PUSH(self->items[which]) = next;
    }
    qsort(self->items[which].items, self->items[which].count, sizeof(item), compare_items);
    return true;
}

static bool gather_both(comparison *self, const tac_subject *what, difference pair) {
    for (int which = 0; which < 2; which++) {
        memset(self->facts[which].items, 0, what->facts_size);
        if (!what->gather(&self->sides[which], pair.numbers[which], self->facts[which].items)) return false;
    }
    return true;
}

/* `total` receives how many items either has. */
static bool find_differences(comparison *self, const tac_subject *what, size_t *total) {
    if (!list_items(self, what, 0) || !list_items(self, what, 1)) return false;
    const item *a = self->items[0].items, *a_end = a + self->items[0].count;
    const item *b = self->items[1].items, *b_end = b + self->items[1].count;
    self->differences.count = 0;
    for (*total = 0; a < a_end || b < b_end; ++*total) {
        int order = a < a_end && b < b_end ? compare_items(a, b) : (a == a_end) - (b == b_end);
        difference pair = {{order <= 0 ? a++->number : TAC_NONE, order >= 0 ? b++->number : TAC_NONE}};
        if (!TAC_RESERVE_ONE(TAC_HEAP, self->differences) || (order == 0 && !gather_both(self, what, pair)))
            return false;
        if (order != 0 || tac_fields_differ(what->fields, self->facts[0].items, self->facts[1].items))
            *TAC_PUSH(self->differences) = pair;
    }
    if (self->differences.count > 1)
        qsort(self->differences.items, self->differences.count, sizeof(difference), compare_differences);
    return true;
}

static bool print_difference(comparison *self, const tac_subject *what, difference pair) {
    tac_line *line = &self->line;
    int which = pair.numbers[0] == TAC_NONE;
    what->print_title(line, &self->sides[which], pair.numbers[which]);
    tac_line_end(line);
    if (pair.numbers[1 - which] == TAC_NONE) {
        tac_line_add(line, "  only in %s", self->sides[which].letter);
        tac_line_end(line);
        return true;
    }
    if (!gather_both(self, what, pair)) return false;
    tac_print_differing_fields(line, what->fields, self->facts[0].items, self->facts[1].items);
    return true;
}

static bool compare_subject(comparison *self, const tac_subject *what) {
    size_t total = 0;
    if (!find_differences(self, what, &total)) return false;
    uint32_t count = self->differences.count;
    if (count > 0 && self->found > 0) tac_line_end(&self->line);
    for (uint32_t i = 0; i < count && i < self->limit; i++) {
        if (!print_difference(self, what, self->differences.items[i])) return false;
    }
    if (count > 0 && what->plural) {
        tac_line_add(&self->line, "%s that differ: %u of %zu", what->plural, count, total);
        if (count > self->limit) tac_line_add(&self->line, ", of which the first %u are shown", self->limit);
        tac_line_end(&self->line);
    }
    self->found += count;
    return true;
}

static tac_status compare(comparison *self, tac_span first, tac_span second) {
    TAC_TRY(open_side(&self->sides[0], first));
    TAC_TRY(open_side(&self->sides[1], second));
    for (const tac_subject *const *what = TAC_DIFF_SUBJECTS; *what; what++) {
        if (!compare_subject(self, *what)) return TAC_ERR_MEMORY;
    }
    const tac_sections *a = &self->sides[0].sections, *b = &self->sides[1].sections;
    bool same_world = spans_equal(a->world, b->world);
    if (self->found > 0 || (same_world && spans_equal(a->simulation, b->simulation))) return TAC_OK;
    tac_line_add(&self->line, "Entities, joints, contacts and events are the same. They differ in %s.",
                 same_world ? "the solver's caches, the history, or the order of what is under way"
                            : "despawned entities, or in the list of changes");
    tac_line_end(&self->line);
    self->found++;
    return TAC_OK;
}

static void release(comparison *self) {
    for (int which = 0; which < 2; which++) {
        tac_compared *from = &self->sides[which];
        tac_world_destroy(from->world);
        TAC_RELEASE(TAC_HEAP, from->geometry_bytes);
        TAC_RELEASE(TAC_HEAP, from->queue_bytes);
        TAC_RELEASE(TAC_HEAP, self->items[which]);
        TAC_RELEASE(TAC_HEAP, self->facts[which]);
    }
    TAC_RELEASE(TAC_HEAP, self->differences);
}

void tac_diff_def_init(tac_diff_def *def, size_t size) {
    tac_def_give(def, size, &(tac_diff_def){.limit = DEFAULT_LIMIT}, sizeof *def);
}

tac_status tac_snapshot_diff(const void *a, size_t a_size, const void *b, size_t b_size,
                             const tac_diff_def *def, bool *same) {
    if (!tac_check_given(same, "same")) return TAC_ERR_ARGUMENT;
    *same = false;
    tac_diff_def taken = tac_diff_def_default();
    if (def && !TAC_DEF_TAKE(&taken, def, "def")) return TAC_ERR_ARGUMENT;
    comparison self = {.sides = {{.letter = "A"}, {.letter = "B"}},
                       .limit = taken.limit,
                       .line = {.print = taken.print, .user = taken.user}};
    tac_status status = compare(&self, (tac_span){a, a_size}, (tac_span){b, b_size});
    *same = status == TAC_OK && self.found == 0;
    release(&self);
    return status;
}
