#include "physics/characters/surroundings.h"

#include "physics/broadphase/tree_walk.h"
#include "physics/contacts/encounter.h"
#include "physics/geometry/gap.h"
#include "physics/math/trigonometry.h"
#include "support/sort.h"

/* A slope that is built at exactly the limit is walkable, however its normal was rounded. */
static const float SLOPE_ROUNDING = 1e-5F;

/* In radii: how far behind a mesh's triangle the centre of a capsule that crosses it may be, and still be
 * taken to the front. A character spawned with its centre on a floor rises; one under a slab does not. */
static const float MESH_DEPTH = 0.25F;

/* A sweep that nears a piece by less than this for each metre runs along it. */
static const float GRAZING = 1e-4F;

/* The cosine above which two touches may be of one surface. */
static const float NEARLY_PARALLEL = 0.9F;

/* Newton's method on a convex gap needs two or three. Wherever it ends, it is short of the piece. */
enum { SWEEP_ROUNDS = 8 };

static const tac_tree_kind BLOCKING_TREES[] = {TAC_TREE_SOLIDS, TAC_TREE_VAST, TAC_TREE_MOVING};

tac_surroundings tac_surroundings_begin(tac_physics *physics, const tac_walker *walker,
                                        const tac_convex *capsule, tac_position origin, float stride) {
    const tac_character_def *def = &walker->character.def;
    tac_quat rotation = entity_at(physics, walker->slot)->rotation;
    tac_vec3 up = world_up(physics);
    float square = def->max_slope * def->max_slope;
    return (tac_surroundings){.physics = physics,
                              .slot = walker->slot,
                              .origin = origin,
                              .capsule = *capsule,
                              .rotation = rotation,
                              .axes = axes_from_quat(rotation),
                              .up = up,
                              .feet = capsule_depth(capsule, rotation, up),
                              .least_rise = TAC_COSINE(square) - SLOPE_ROUNDING,
                              .spare = vec3_add_scaled(vec3_splat(2 * stride + TAC_SLOP), vec3_abs(up),
                                                       float_max(def->step_height, def->snap_distance)),
                              .time = 1,
                              .covered = box_empty()};
}

void tac_surroundings_set_time(tac_surroundings *around, float time) {
    if (time != around->time) around->covered = box_empty();
    around->time = time;
}

static bool has_smaller_id(const void *a, const void *b) {
    return tac_id_less((*(const tac_entity *const *)a)->id, (*(const tac_entity *const *)b)->id);
}

static bool find_neighbours(const tac_surroundings *around, tac_box box) {
    tac_physics *physics = around->physics;
    tac_characters *scratch = &physics->characters;
    tac_box_search search = {box_at(around->origin, box), body_at(physics, around->slot)->mask};
    scratch->neighbours.count = 0;
    for (size_t i = 0; i < TAC_COUNT_OF(BLOCKING_TREES); i++) {
        tac_tree_walk walk;
        walk_begin(&walk, &physics->broadphase.trees[BLOCKING_TREES[i]]);
        for (uint32_t slot; (slot = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
            if (!blocks_character(physics, around->slot, slot)) continue;
            if (around->time < 1 && body_at(physics, slot)->character) continue;
            if (!TAC_RESERVE_ONE(physics->allocator, scratch->neighbours)) return false;
            *TAC_PUSH(scratch->neighbours) = entity_at(physics, slot);
        }
    }
    sort_items((tac_sorting){scratch->neighbours.items, sizeof *scratch->neighbours.items, has_smaller_id},
               scratch->neighbours.count);
    return true;
}

static tac_frame frame_at_time(const tac_surroundings *around, const tac_entity *entity) {
    tac_vec3 origin = position_offset(entity->position, around->origin);
    if (around->time == 1) return (tac_frame){origin, axes_from_quat(entity->rotation)};

    const tac_travel *travel = travel_of(around->physics, entity->slot);
    tac_vec3 pivot = body_pivot(body_at(around->physics, entity->slot));
    tac_quat rotation = quat_turned(entity->rotation, vec3_scale(travel->turn, around->time - 1));
    tac_vec3 swing = vec3_sub(quat_rotate(entity->rotation, pivot), quat_rotate(rotation, pivot));
    return (tac_frame){vec3_add_scaled(vec3_add(origin, swing), travel->shift, around->time - 1),
                       axes_from_quat(rotation)};
}

/* One neighbour, whose pieces are being gathered. */
typedef struct gathering {
    tac_surroundings *around;
    uint32_t slot;
    tac_frame frame;
    bool on_shell;
    bool blocked; /* these two are for a test of room */
    tac_vec3 place;
} gathering;

static tac_obstacle obstacle_of(const gathering *from, const tac_piece *piece) {
    return (tac_obstacle){
        .piece = *piece,
        .frame = piece_frame(piece, &from->frame),
        .last = {.slot = from->slot, .feature = piece->feature, .on_shell = from->on_shell}};
}

static float add_piece(void *context, const tac_piece *piece) {
    const gathering *from = context;
    tac_physics *physics = from->around->physics;
    if (!TAC_RESERVE_ONE(physics->allocator, physics->characters.obstacles)) {
        from->around->out_of_memory = true;
        return -1;
    }
    *TAC_PUSH(physics->characters.obstacles) = obstacle_of(from, piece);
    return 1;
}

static void visit_pieces(gathering *from, tac_box box, tac_piece_visitor *visit) {
    const tac_physics *physics = from->around->physics;
    const tac_body *body = body_at(physics, from->slot);
    if (body->geometry) {
        const tac_axes *axes = &from->frame.axes;
        tac_vec3 centre = vec3_midpoint(box.min, box.max), half = vec3_sub(box.max, centre);
        tac_vec3 local_half = vec3(vec3_dot(vec3_abs(axes->x), half), vec3_dot(vec3_abs(axes->y), half),
                                   vec3_dot(vec3_abs(axes->z), half));
        tac_region region = {.centre = frame_to_local(&from->frame, centre), .half = local_half};
        tac_geometry_search(body->geometry, &region, visit, from);
        return;
    }
    tac_surface surface;
    body_surface(body, traits_of(physics, body_at(physics, from->around->slot))->shell_threshold, &surface);
    for (int i = 0; i < surface.count; i++) {
        from->on_shell = i < surface.shell_count;
        visit(from, &(tac_piece){.convex = surface.pieces[i], .rotation.w = 1, .feature = TAC_NO_FEATURE});
    }
}

static void add_neighbour(tac_surroundings *around, const tac_entity *entity, tac_box box) {
    const tac_physics *physics = around->physics;
    const tac_body *body = body_at(physics, entity->slot);
    gathering from = {.around = around, .slot = entity->slot, .frame = frame_at_time(around, entity)};
    if (body->kind == TAC_BODY_KINEMATIC && !body->character) {
        const tac_travel *travel = travel_of(physics, entity->slot);
        float arm = vec3_length(vec3_sub(vec3_midpoint(box.min, box.max), from.frame.origin)) + around->feet;
        around->pace = float_max(around->pace, vec3_length(travel->shift) + vec3_length(travel->turn) * arm);
    }
    visit_pieces(&from, box, add_piece);
}

/* What the capsule fills from these places. */
static tac_box capsule_box(const tac_surroundings *around, tac_box places) {
    tac_vec3 extents =
        vec3_add(axes_extents(&around->axes, around->capsule.half), vec3_splat(around->capsule.radius));
    return (tac_box){vec3_sub(places.min, extents), vec3_add(places.max, extents)};
}

/* Makes sure that the obstacles include all that the capsule could meet from these places. */
static void cover(tac_surroundings *around, tac_box places) {
    if (box_contains(around->covered, places)) return;
    const tac_allocator *allocator = around->physics->allocator;
    tac_characters *scratch = &around->physics->characters;
    around->covered = (tac_box){vec3_sub(places.min, around->spare), vec3_add(places.max, around->spare)};
    tac_box box = capsule_box(around, around->covered);

    scratch->obstacles.count = 0;
    if (!find_neighbours(around, box)) around->out_of_memory = true;
    for (uint32_t i = 0; i < scratch->neighbours.count; i++)
        add_neighbour(around, scratch->neighbours.items[i], box);
    if (!TAC_RESERVE(allocator, scratch->nearby, scratch->obstacles.capacity) ||
        !TAC_RESERVE(allocator, scratch->limits, 2 * (size_t)scratch->obstacles.capacity)) {
        around->out_of_memory = true;
        scratch->obstacles.count = 0;
    }
    /* Only now have the pieces stopped moving in memory. */
    for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
        tac_piece *piece = &scratch->obstacles.items[i].piece;
        if (piece->convex.kind == TAC_CONVEX_TRIANGLE) piece->convex.triangle = &piece->triangle;
    }
}

/* A triangle is solid from the front, so a capsule that crosses one leaves by its face or not at all. */
static void judge_triangle(const tac_surroundings *around, tac_obstacle *obstacle, tac_vec3 place) {
    tac_nearby *seen = &obstacle->last;
    seen->face = axes_to_outer(&obstacle->frame.axes, obstacle->piece.triangle.normal);
    float height = vec3_dot(seen->face, vec3_sub(place, obstacle->frame.origin));
    if (!seen->buried) {
        seen->behind = height < 0 && vec3_dot(seen->normal, seen->face) <= 0;
        return;
    }
    bool terrain = body_at(around->physics, seen->slot)->geometry->type == TAC_SHAPE_HEIGHTFIELD;
    seen->behind = !terrain && height < -MESH_DEPTH * around->capsule.radius;
    seen->normal = seen->face;
    seen->gap = height - capsule_depth(&around->capsule, around->rotation, seen->face);
    seen->point = vec3_add_scaled(place, seen->face, -height);
}

static const tac_nearby *measure(const tac_surroundings *around, tac_obstacle *obstacle, tac_vec3 place) {
    tac_nearby *seen = &obstacle->last;
    if (obstacle->measured && vec3_is_zero(vec3_sub(place, obstacle->measured_from))) return seen;

    tac_frame frame = {place, around->axes};
    tac_placed capsule = {&around->capsule, &frame}, piece = {&obstacle->piece.convex, &obstacle->frame};
    bool triangle = piece.convex->kind == TAC_CONVEX_TRIANGLE;
    tac_gap gap = tac_gap_between(capsule, piece, vec3_negate(seen->normal));
    if (gap.buried && !triangle) gap = tac_gap_or_depth_between(capsule, piece);
    seen->buried = gap.distance <= -around->capsule.radius;
    seen->gap = gap.distance;
    seen->normal = vec3_sub(vec3_splat(0), gap.normal);
    seen->point = gap.point_b;
    if (triangle) judge_triangle(around, obstacle, place);
    obstacle->measured = true;
    obstacle->measured_from = place;
    return seen;
}

/* The piece is convex, so it lies behind the plane of its latest measure. */
static bool is_surely_beyond(const tac_obstacle *obstacle, tac_vec3 place, float reach) {
    const tac_nearby *last = &obstacle->last;
    return obstacle->measured && !last->buried &&
           last->gap + vec3_dot(last->normal, vec3_sub(place, obstacle->measured_from)) > reach;
}

tac_nearby_list tac_surroundings_near(tac_surroundings *around, tac_vec3 place, float reach) {
    tac_characters *scratch = &around->physics->characters;
    cover(around, box_grown((tac_box){place, place}, reach));
    scratch->nearby.count = 0;
    for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
        tac_obstacle *obstacle = &scratch->obstacles.items[i];
        if (is_surely_beyond(obstacle, place, reach)) continue;
        const tac_nearby *seen = measure(around, obstacle, place);
        if (seen->gap <= reach && !seen->behind) *TAC_PUSH(scratch->nearby) = *seen;
    }
    return (tac_nearby_list){scratch->nearby.items, scratch->nearby.count};
}

static float test_room(void *context, const tac_piece *piece) {
    gathering *from = context;
    tac_obstacle obstacle = obstacle_of(from, piece);
    if (piece->convex.kind == TAC_CONVEX_TRIANGLE) obstacle.piece.convex.triangle = &obstacle.piece.triangle;
    const tac_nearby *seen = measure(from->around, &obstacle, from->place);
    /* A dynamic body that rests on the capsule may be slightly inside it already. */
    bool dynamic = body_is_dynamic(body_at(from->around->physics, from->slot));
    from->blocked |= !seen->behind && seen->gap < (dynamic ? -TAC_SLOP : 0);
    return from->blocked ? -1 : 1;
}

bool tac_surroundings_are_clear(tac_surroundings *around, tac_vec3 place) {
    const tac_physics *physics = around->physics;
    tac_box box =
        capsule_box(around, (tac_box){vec3_sub(place, around->spare), vec3_add(place, around->spare)});
    tac_box_search search = {box_at(around->origin, box), body_at(physics, around->slot)->mask};
    for (size_t i = 0; i < TAC_COUNT_OF(BLOCKING_TREES); i++) {
        tac_tree_walk walk;
        walk_begin(&walk, &physics->broadphase.trees[BLOCKING_TREES[i]]);
        for (uint32_t slot; (slot = walk_next_in_box(&walk, &search)) != TAC_NONE;) {
            if (!blocks_character(physics, around->slot, slot)) continue;
            gathering from = {.around = around,
                              .slot = slot,
                              .frame = frame_at_time(around, entity_at(physics, slot)),
                              .place = place};
            visit_pieces(&from, box, test_room);
            if (from.blocked) return false;
        }
    }
    return true;
}

static bool is_hidden_by(const tac_nearby *touch, const tac_nearby *nearer) {
    return vec3_dot(touch->normal, nearer->normal) > NEARLY_PARALLEL &&
           vec3_dot(vec3_sub(touch->point, nearer->point), nearer->normal) < TAC_NO_DISTANCE;
}

/* A seam 3 cm along a wall is within the play of the skin, with a normal that is 4° off. Counted as a touch,
 * it would slow a slide, or be a foothold on a slope that is too steep. */
tac_nearby_list tac_surroundings_touching(tac_surroundings *around, tac_vec3 place) {
    uint32_t count = tac_surroundings_near(around, place, TAC_SKIN + TAC_SKIN_PLAY).count, kept = 0;
    tac_nearby *touches = around->physics->characters.nearby.items;
    for (uint32_t i = 1; i < count; i++) {
        tac_nearby touch = touches[i];
        uint32_t at = i;
        for (; at > 0 && touch.gap < touches[at - 1].gap; at--) touches[at] = touches[at - 1];
        touches[at] = touch;
    }
    for (uint32_t i = 0; i < count; i++) {
        bool hidden = false;
        for (uint32_t j = 0; j < kept && !hidden; j++) hidden = is_hidden_by(&touches[i], &touches[j]);
        if (!hidden) touches[kept++] = touches[i];
    }
    return (tac_nearby_list){touches, kept};
}

static float sweep_to(const tac_surroundings *around, tac_obstacle *obstacle, tac_vec3 place,
                      tac_vec3 direction, float length) {
    if (is_surely_beyond(obstacle, place, TAC_SKIN) &&
        is_surely_beyond(obstacle, vec3_add_scaled(place, direction, length), TAC_SKIN)) {
        return length;
    }
    float gone = 0;
    for (int round = 0; round < SWEEP_ROUNDS; round++) {
        const tac_nearby *seen = measure(around, obstacle, vec3_add_scaled(place, direction, gone));
        float rate = -vec3_dot(seen->normal, direction), room = nearby_room(seen);
        if (seen->behind || rate <= GRAZING || room >= rate * (length - gone)) return length;
        if (room < TAC_NO_DISTANCE) break;
        gone += room / rate;
    }
    return gone;
}

float tac_surroundings_sweep(tac_surroundings *around, tac_vec3 place, tac_vec3 direction, float length) {
    const tac_characters *scratch = &around->physics->characters;
    cover(around, box_grown(box_swept((tac_box){place, place}, vec3_scale(direction, length)), TAC_SKIN));
    /* What it already touches often settles the matter, and spares the others a measure. */
    for (int touching = 1; touching >= 0; touching--) {
        for (uint32_t i = 0; i < scratch->obstacles.count && length > 0; i++) {
            tac_obstacle *obstacle = &scratch->obstacles.items[i];
            if (!touching || (obstacle->measured && obstacle->last.gap <= TAC_SLOP))
                length = sweep_to(around, obstacle, place, direction, length);
        }
    }
    return length;
}

bool tac_surroundings_bury_heel(tac_surroundings *around, tac_vec3 place) {
    const tac_characters *scratch = &around->physics->characters;
    cover(around, (tac_box){place, place});
    tac_convex ball = {.kind = TAC_CONVEX_BALL, .radius = around->capsule.radius};
    tac_frame heel = {vec3_add(place, capsule_heel(&around->capsule, around->rotation, around->up)),
                      around->axes};
    for (uint32_t i = 0; i < scratch->obstacles.count; i++) {
        const tac_obstacle *obstacle = &scratch->obstacles.items[i];
        if (!body_is_static(body_at(around->physics, obstacle->last.slot))) continue;
        tac_gap gap = tac_gap_between((tac_placed){&ball, &heel},
                                      (tac_placed){&obstacle->piece.convex, &obstacle->frame}, vec3_splat(0));
        if (gap.distance <= -ball.radius) return true;
    }
    return false;
}
