#include "physics/shells/piece_pairs.h"

typedef struct pair_walk {
    const tac_surface *surfaces;
    const tac_frame *starts, *ends; /* of both sides; the same if they stand still */
    float margin;
    int searched;
    bool halves_only;
    bool steady; /* a region's progress along its shift is in step with time */
    float until;
    tac_piece_pair pair;
    tac_piece_pair_visitor *visit;
    void *context;
} pair_walk;

int tac_searched_side(const tac_surface surfaces[2]) {
    const tac_geometry *a = surfaces[0].geometry, *b = surfaces[1].geometry;
    if (!a || !b) return a == NULL;
    if (geometry_is_triangles(a) || geometry_is_triangles(b)) return geometry_is_triangles(b);
    return b->reach >= a->reach;
}

/* A box of one frame, as the other frame sees it. */
static tac_region seen_from(const tac_frame *viewer, const tac_frame *owner, tac_surface_bounds bounds) {
    tac_axes axes = {axes_to_local(&viewer->axes, owner->axes.x), axes_to_local(&viewer->axes, owner->axes.y),
                     axes_to_local(&viewer->axes, owner->axes.z)};
    return (tac_region){.centre = frame_to_local(viewer, frame_to_outer(owner, bounds.centre)),
                        .half = axes_extents(&axes, bounds.half)};
}

/* Where the other side, or the piece of it that is in hand, passes through this side's axes. */
static tac_region region_in(const pair_walk *walk, int side, bool of_piece) {
    int other = 1 - side;
    const tac_convex *convex = walk->pair.convexes[other];
    tac_surface_bounds bounds =
        of_piece ? (tac_surface_bounds){.half = vec3_abs(convex->half), .radius = convex->radius}
                 : tac_surface_bounds_of(&walk->surfaces[other]);
    tac_frame owner = of_piece ? piece_pair_frame(&walk->pair, other, walk->starts) : walk->starts[other];
    tac_region region = seen_from(&walk->starts[side], &owner, bounds);
    if (walk->ends != walk->starts) {
        owner = of_piece ? piece_pair_frame(&walk->pair, other, walk->ends) : walk->ends[other];
        tac_region end = seen_from(&walk->ends[side], &owner, bounds);
        region.half = vec3_max(region.half, end.half);
        region.shift = vec3_sub(end.centre, region.centre);
    }
    region.half = vec3_add(region.half, vec3_splat(bounds.radius + walk->margin));
    return region;
}

static void walk_side(pair_walk *walk, int side);

/* Takes a piece as this side's half of the pair, and goes on to the other half or to the visitor. */
static float take_piece(pair_walk *walk, int side, const tac_convex *convex, const tac_piece *piece,
                        tac_piece_label label) {
    walk->pair.convexes[side] = convex;
    walk->pair.pieces[side] = piece;
    walk->pair.labels[side] = label;
    if (side == walk->searched || walk->halves_only) {
        walk->until = walk->visit(walk->context, &walk->pair);
    } else {
        walk_side(walk, walk->searched);
    }
    return walk->until < 0 || walk->steady ? walk->until : 1;
}

static tac_piece_label label_of(const tac_piece *piece) {
    return (tac_piece_label){piece->feature, piece->feature == TAC_NO_FEATURE ? 0 : piece->feature, false};
}

static float take_searched_piece(void *context, const tac_piece *piece) {
    pair_walk *walk = context;
    return take_piece(walk, walk->searched, &piece->convex, piece, label_of(piece));
}

static float take_searching_piece(void *context, const tac_piece *piece) {
    pair_walk *walk = context;
    return take_piece(walk, 1 - walk->searched, &piece->convex, piece, label_of(piece));
}

static void walk_side(pair_walk *walk, int side) {
    const tac_surface *surface = &walk->surfaces[side];
    if (surface->geometry) {
        bool searched = side == walk->searched;
        tac_region region = region_in(walk, side, searched);
        tac_geometry_search(surface->geometry, &region, searched ? take_searched_piece : take_searching_piece,
                            walk);
    }
    for (int i = 0; i < surface->count && walk->until >= 0; i++) {
        take_piece(walk, side, &surface->pieces[i], NULL, surface_label(surface, i));
    }
}

static void run(pair_walk *walk) {
    walk->searched = tac_searched_side(walk->surfaces);
    walk->until = 1;
    walk_side(walk, 1 - walk->searched);
}

static pair_walk standing_walk(const tac_meeting *meeting, float margin, tac_piece_pair_visitor *visit,
                               void *context) {
    return (pair_walk){.surfaces = meeting->surfaces,
                       .starts = meeting->frames,
                       .ends = meeting->frames,
                       .margin = margin,
                       .visit = visit,
                       .context = context};
}

void tac_piece_pairs_near(const tac_meeting *meeting, float margin, tac_piece_pair_visitor *visit,
                          void *context) {
    pair_walk walk = standing_walk(meeting, margin, visit, context);
    run(&walk);
}

void tac_pieces_near(const tac_meeting *meeting, float margin, tac_piece_pair_visitor *visit, void *context) {
    pair_walk walk = standing_walk(meeting, margin, visit, context);
    walk.halves_only = true;
    run(&walk);
}

/* How far the searching side can get from the straight line that the searched side takes it to follow. Only
 * the searching side's points matter, but either side's turning moves them. */
static float bulge(const pair_walk *walk, const tac_path paths[2]) {
    int searched = tac_searched_side(walk->surfaces), searching = 1 - searched;
    tac_surface_bounds bounds = tac_surface_bounds_of(&walk->surfaces[searching]);
    float reach = vec3_length(bounds.centre) + vec3_length(bounds.half);
    float stray = tac_path_stray(&paths[searching], reach);
    if (!walk->steady && !vec3_is_zero(paths[0].carrier.shift) && !vec3_is_zero(paths[1].carrier.shift)) {
        stray += vec3_length(paths[0].carrier.shift) + vec3_length(paths[1].carrier.shift);
    }
    float apart = float_max(vec3_length(vec3_sub(walk->starts[0].origin, walk->starts[1].origin)),
                            vec3_length(vec3_sub(walk->ends[0].origin, walk->ends[1].origin)));
    return stray + tac_path_stray(&paths[searched], apart + reach + stray + bounds.radius);
}

void tac_piece_pairs_along(const tac_surface surfaces[2], const tac_path paths[2], float margin,
                           tac_piece_pair_visitor *visit, void *context) {
    pair_walk walk = {.surfaces = surfaces, .visit = visit, .context = context};
    tac_frame starts[2], ends[2];
    if (surfaces[0].geometry || surfaces[1].geometry) {
        for (int side = 0; side < 2; side++) {
            starts[side] = tac_path_frame(&paths[side], 0);
            ends[side] = tac_path_frame(&paths[side], 1);
        }
        walk.starts = starts;
        walk.ends = ends;
        walk.steady = paths[0].arrival == 1 && paths[1].arrival == 1;
        walk.margin = margin + bulge(&walk, paths);
    }
    run(&walk);
}

bool tac_piece_pair_starts_behind(const tac_piece_pair *pair, const tac_path *path_a,
                                  const tac_path *path_b) {
    if (pair->convexes[1]->kind != TAC_CONVEX_TRIANGLE) return false;
    tac_frame triangle = tac_path_frame(path_b, 0);
    return vec3_dot(frame_to_local(&triangle, tac_path_frame(path_a, 0).origin),
                    pair->convexes[1]->triangle->normal) < 0;
}
