/* Building the tree from the top down. A node cuts its entries in two until it has a run for each lane, each
 * time at the border between bins of centres that leaves the least surface area to each entry. */
#include "physics/shapes/bvh.h"

enum {
    BIN_COUNT = 16,
    /* From this depth on, runs are simply halved: 16 levels of that are enough for any count. */
    HALVING_DEPTH = TAC_BVH_MAX_DEPTH - 16
};

/* Metres. Centres that spread less are not told apart. */
#define LEAST_SPREAD 1e-20F

typedef struct group {
    tac_box box;
    uint32_t count;
} group;

typedef struct run {
    tac_bvh_entry *entries;
    group all;
} run;

/* Takes centres to bins, on each axis. */
typedef struct binning {
    tac_vec3 start, scale;
} binning;

typedef struct cut {
    float cost;
    int axis, first_bin_after;
    group before, after;
} cut;

static group group_union(group a, group b) {
    return (group){box_union(a.box, b.box), a.count + b.count};
}

/* Growing the box gives an area even to entries that lie in a line. */
static float group_cost(group members) {
    return box_cost(box_grown(members.box, TAC_SWEEP_MARGIN)) * (float)members.count;
}

static run run_of(tac_bvh_entry *entries, uint32_t count) {
    tac_box box = box_empty();
    for (uint32_t i = 0; i < count; i++) box = box_union(box, entries[i].box);
    return (run){entries, {box, count}};
}

static tac_vec3 centre_of(const tac_bvh_entry *entry) {
    return vec3_midpoint(entry->box.min, entry->box.max);
}

static binning binning_of(run whole) {
    tac_box centres = box_empty();
    for (uint32_t i = 0; i < whole.all.count; i++) {
        tac_vec3 centre = centre_of(&whole.entries[i]);
        centres = box_union(centres, (tac_box){centre, centre});
    }
    tac_vec3 spread = vec3_max(vec3_sub(centres.max, centres.min), vec3_splat(LEAST_SPREAD));
    float last = BIN_COUNT - 0.01F; /* keeps the farthest centre in the last bin */
    return (binning){centres.min, {last / spread.x, last / spread.y, last / spread.z}};
}

/* The whole part of each component is the bin. */
static tac_vec3 place_among_bins(binning bins, const tac_bvh_entry *entry) {
    return vec3_multiply(vec3_sub(centre_of(entry), bins.start), bins.scale);
}

static void try_cuts(const group bins[BIN_COUNT], int axis, cut *best) {
    group from[BIN_COUNT], sum = {box_empty(), 0};
    for (int bin = BIN_COUNT - 1; bin > 0; bin--) {
        if (bins[bin].count > 0) from[bin] = sum = group_union(sum, bins[bin]);
    }
    sum = bins[0]; /* which holds the least centre */
    for (int bin = 1; bin < BIN_COUNT; bin++) {
        if (bins[bin].count == 0) continue;
        float cost = group_cost(sum) + group_cost(from[bin]);
        if (cost < best->cost) *best = (cut){cost, axis, bin, sum, from[bin]};
        sum = group_union(sum, bins[bin]);
    }
}

/* Nothing comes before the cut if all the centres are at one place. */
static cut best_cut(run whole, binning bins) {
    group groups[3][BIN_COUNT];
    for (int axis = 0; axis < 3; axis++) {
        for (int bin = 0; bin < BIN_COUNT; bin++) groups[axis][bin] = (group){box_empty(), 0};
    }
    for (uint32_t i = 0; i < whole.all.count; i++) {
        tac_vec3 place = place_among_bins(bins, &whole.entries[i]);
        group one = {whole.entries[i].box, 1};
        groups[0][(int)place.x] = group_union(groups[0][(int)place.x], one);
        groups[1][(int)place.y] = group_union(groups[1][(int)place.y], one);
        groups[2][(int)place.z] = group_union(groups[2][(int)place.z], one);
    }
    cut best = {.cost = FLT_MAX};
    for (int axis = 0; axis < 3; axis++) try_cuts(groups[axis], axis, &best);
    return best;
}

/* Each of these two leaves the first part in `whole`, and returns the second. */
static run split_in_half(run *whole) {
    uint32_t half = whole->all.count / 2;
    run second = run_of(whole->entries + half, whole->all.count - half);
    *whole = run_of(whole->entries, half);
    return second;
}

static run split_by_area(run *whole) {
    if (whole->all.count <= TAC_BVH_WIDTH) return split_in_half(whole); /* they end in one node anyway */
    binning bins = binning_of(*whole);
    cut best = best_cut(*whole, bins);
    if (best.before.count == 0) return split_in_half(whole);

    tac_bvh_entry *entries = whole->entries;
    for (uint32_t i = 0, before = 0; before < best.before.count; i++) {
        tac_bvh_entry entry = entries[i];
        if ((int)vec3_component(place_among_bins(bins, &entry), best.axis) >= best.first_bin_after) continue;
        entries[i] = entries[before];
        entries[before++] = entry;
    }
    whole->all = best.before;
    return (run){entries + best.before.count, best.after};
}

/* The largest run that is worth another lane, or NULL. One that fits a node is split only if all its entries
 * can have lanes here, which saves that node. */
static run *run_to_split(run *runs, uint32_t run_count, bool by_count) {
    run *largest = NULL;
    float largest_size = -1;
    for (uint32_t i = 0; i < run_count; i++) {
        group all = runs[i].all;
        bool fits_a_node = all.count <= TAC_BVH_WIDTH;
        if (all.count == 1 || (fits_a_node && run_count + all.count - 1 > TAC_BVH_WIDTH)) continue;
        float size = by_count ? (float)all.count : box_cost(all.box);
        if (size > largest_size) {
            largest = &runs[i];
            largest_size = size;
        }
    }
    return largest;
}

static void write_lane(tac_bvh_node *node, uint32_t lane, tac_box box, uint32_t child) {
    for (int axis = 0; axis < 3; axis++) {
        node->boxes.sides[0][axis][lane] = vec3_component(box.min, axis);
        node->boxes.sides[1][axis][lane] = vec3_component(box.max, axis);
    }
    node->children[lane] = child;
}

/* Returns the node's index, or TAC_NONE if it is out of memory. */
static uint32_t build_node(tac_bvh *bvh, const tac_allocator *allocator, run whole, int depth) {
    assert(depth < TAC_BVH_MAX_DEPTH);
    if (!TAC_RESERVE_ONE(allocator, bvh->nodes)) return TAC_NONE;
    uint32_t index = bvh->nodes.count++;

    run runs[TAC_BVH_WIDTH] = {whole};
    uint32_t run_count = 1;
    bool halving = depth >= HALVING_DEPTH;
    for (run *next; run_count < TAC_BVH_WIDTH && (next = run_to_split(runs, run_count, halving));) {
        runs[run_count++] = halving ? split_in_half(next) : split_by_area(next);
    }

    for (uint32_t lane = 0; lane < run_count; lane++) {
        bool is_item = runs[lane].all.count == 1;
        uint32_t child = is_item ? runs[lane].entries->item | TAC_BVH_ITEM
                                 : build_node(bvh, allocator, runs[lane], depth + 1);
        if (!is_item && child == TAC_NONE) return TAC_NONE;
        write_lane(&bvh->nodes.items[index], lane, runs[lane].all.box, child);
    }
    for (uint32_t lane = run_count; lane < TAC_BVH_WIDTH; lane++) {
        write_lane(&bvh->nodes.items[index], lane, box_empty(), TAC_NONE);
    }
    return index;
}

bool tac_bvh_build(tac_bvh *bvh, const tac_allocator *allocator, tac_bvh_entry *entries, uint32_t count) {
    assert(count > 0);
    run whole = run_of(entries, count);
    *bvh = (tac_bvh){.bounds = whole.all.box};
    /* Few trees need more than a node for every two items. */
    if (TAC_RESERVE(allocator, bvh->nodes, count / 2) && build_node(bvh, allocator, whole, 0) != TAC_NONE) {
        return true;
    }
    tac_bvh_release(bvh, allocator);
    return false;
}

void tac_bvh_release(tac_bvh *bvh, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, bvh->nodes);
}
