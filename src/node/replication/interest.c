#include "node/replication/interest.h"

/* In view radii. Both places may be a slack out, so entering allows for two. Leaving is farther again, so
 * that what hovers at the edge does not come and go. */
static const double SLACK = 1.0 / 32, ENTER = 1 + 2.0 / 32, LEAVE = 1 + 6.0 / 32;

void tac_interest_init(tac_interest *interest, double radius) {
    *interest = (tac_interest){
        .radius = radius, .entity_places.cell_size = 2 * radius, .viewer_places.cell_size = 2 * radius};
}

void tac_interest_end_view(tac_interest *interest, uint32_t viewer) {
    if (viewer >= interest->viewers.count) return;
    tac_viewer *ended = &interest->viewers.items[viewer];
    TAC_RELEASE(TAC_HEAP, ended->near);
    tac_map_release(&ended->near_by_slot);
    tac_hash_grid_remove(&interest->viewer_places, viewer);
    ended->connection = 0;
}

void tac_interest_release(tac_interest *interest) {
    for (uint32_t i = 0; i < interest->viewers.count; i++) tac_interest_end_view(interest, i);
    tac_hash_grid_release(&interest->entity_places);
    tac_hash_grid_release(&interest->viewer_places);
    TAC_RELEASE(TAC_HEAP, interest->parents);
    TAC_RELEASE(TAC_HEAP, interest->viewers);
    TAC_RELEASE(TAC_HEAP, interest->moves);
    TAC_RELEASE(TAC_HEAP, interest->found);
}

bool tac_interest_set_view(tac_interest *interest, uint32_t viewer, uint64_t connection,
                           const tac_view *view) {
    if (!TAC_EXTEND(TAC_HEAP, interest->viewers, viewer + 1)) return false;
    tac_viewer *set = &interest->viewers.items[viewer];
    if (set->connection != connection || set->view.mode != view->mode) {
        tac_interest_end_view(interest, viewer);
        set->begins = true;
    }
    set->connection = connection;
    set->view = *view;
    return true;
}

static bool has_strayed(const tac_interest *interest, tac_position place, tac_position now, double slacks) {
    return !extents_are_within(&(tac_extent){.centre = place}, &(tac_extent){.centre = now},
                               slacks * SLACK * interest->radius);
}

static bool move_entity(tac_interest *interest, uint32_t slot, tac_extent to) {
    const tac_extent *from = grid_extent(&interest->entity_places, slot);
    tac_entity_move move = {.slot = slot, .is_new = !from};
    if (from) {
        bool resized = from->half.x != to.half.x || from->half.y != to.half.y || from->half.z != to.half.z;
        move.jumped = resized || has_strayed(interest, from->centre, to.centre, 2);
        if (!resized && !has_strayed(interest, from->centre, to.centre, 1)) return true;
        move.from = *from;
    }
    return TAC_APPEND(TAC_HEAP, interest->moves, move) &&
           tac_hash_grid_place(&interest->entity_places, slot, to);
}

bool tac_interest_place(tac_interest *interest, uint32_t slot, tac_extent extent, uint32_t parent) {
    if (!TAC_EXTEND(TAC_HEAP, interest->parents, slot + 1)) return false;
    interest->parents.items[slot] = parent;
    return move_entity(interest, slot, extent);
}

bool tac_interest_follow(tac_interest *interest, const tac_entity *entity) {
    const tac_extent *place = grid_extent(&interest->entity_places, entity->slot);
    return place && move_entity(interest, entity->slot, (tac_extent){entity->position, place->half});
}

typedef struct judging_state {
    tac_interest *interest;
    const tac_store *store;
    const tac_game *game; /* NULL if it hides nothing */
    tac_bulletin *bulletin;
} judging_state;

static void add_sighting(const judging_state *judging, const tac_viewer *viewer, tac_sighting_kind kind,
                         uint32_t slot) {
    TAC_BULLETIN_ADD(judging->bulletin, sightings, (tac_sighting){viewer->connection, slot, kind});
}

/* An attachment would give its parent away, so it is hidden with it. An answer that is unknown hides. */
static tac_visibility ask_game(const judging_state *judging, const tac_viewer *viewer, uint32_t slot) {
    const tac_game *game = judging->game;
    if (!game || viewer->view.sees_hidden) return TAC_VISIBLE;
    uint32_t parent = judging->interest->parents.items[slot];
    if (parent != TAC_NONE &&
        game->visibility(game->user, viewer->view.player, store_entity(judging->store, parent)) >= TAC_HIDDEN)
        return TAC_HIDDEN;
    tac_visibility answer =
        game->visibility(game->user, viewer->view.player, store_entity(judging->store, slot));
    return answer < TAC_HIDDEN ? answer : TAC_HIDDEN;
}

static void set_visibility(const judging_state *judging, const tac_viewer *viewer, tac_near_entity *near,
                           tac_visibility now) {
    if (now == near->visibility) return;
    tac_sighting_kind kind = now == TAC_VISIBLE ? TAC_SIGHTING_SHOW : TAC_SIGHTING_HIDE;
    if (now == TAC_VISIBLE_WITHOUT_DATA)
        kind = near->visibility == TAC_HIDDEN ? TAC_SIGHTING_SHOW_WITHOUT_DATA : TAC_SIGHTING_WITHHOLD_DATA;
    add_sighting(judging, viewer, kind, near->slot);
    near->visibility = now;
}

/* What has just been despawned stays as it was: the game may have forgotten why it was hidden. */
static void ask_again(const judging_state *judging, tac_viewer *viewer) {
    for (uint32_t i = 0; i < viewer->near.count; i++) {
        tac_near_entity *near = &viewer->near.items[i];
        if (entity_is_alive(store_entity(judging->store, near->slot)))
            set_visibility(judging, viewer, near, ask_game(judging, viewer, near->slot));
    }
}

static void add_near(const judging_state *judging, tac_viewer *viewer, uint32_t slot) {
    if (!TAC_RESERVE_ONE(TAC_HEAP, viewer->near) ||
        !tac_map_put(&viewer->near_by_slot, slot, viewer->near.count)) {
        bulletin_require(judging->bulletin, false);
        return;
    }
    tac_near_entity *near = TAC_PUSH(viewer->near);
    *near = (tac_near_entity){slot, TAC_HIDDEN};
    set_visibility(judging, viewer, near, ask_game(judging, viewer, slot));
}

static void remove_near(tac_viewer *viewer, uint32_t index) {
    uint32_t slot = viewer->near.items[index].slot;
    viewer->near.items[index] = viewer->near.items[--viewer->near.count];
    tac_map_put(&viewer->near_by_slot, viewer->near.items[index].slot, index);
    tac_map_remove(&viewer->near_by_slot, slot);
}

static void leave(const judging_state *judging, tac_viewer *viewer, uint32_t index) {
    const tac_near_entity *near = &viewer->near.items[index];
    if (near->visibility != TAC_HIDDEN) add_sighting(judging, viewer, TAC_SIGHTING_LEAVE, near->slot);
    remove_near(viewer, index);
}

typedef enum zone { ZONE_INSIDE, ZONE_EDGE, ZONE_OUTSIDE } zone; /* at the edge, a pair stays as it was */

static zone zone_of(const tac_interest *interest, uint32_t viewer, const tac_extent *place) {
    double squared_gap = squared_extent_gap(&interest->viewer_places.items.items[viewer].extent, place);
    double enter = ENTER * interest->radius, leave = LEAVE * interest->radius;
    return squared_gap <= enter * enter   ? ZONE_INSIDE
           : squared_gap <= leave * leave ? ZONE_EDGE
                                          : ZONE_OUTSIDE;
}

static const tac_indices *search(const judging_state *judging, const tac_hash_grid *grid,
                                 const tac_extent *extent, double radii) {
    tac_interest *interest = judging->interest;
    interest->found.count = 0;
    bulletin_require(judging->bulletin,
                     tac_hash_grid_search(grid, extent, radii * interest->radius, &interest->found));
    return &interest->found;
}

static void move_viewer(const judging_state *judging, uint32_t index, tac_position to) {
    tac_interest *interest = judging->interest;
    const tac_extent *from = grid_extent(&interest->viewer_places, index);
    if (from && !has_strayed(interest, from->centre, to, 1)) return;
    tac_extent place = {.centre = to};
    bulletin_require(judging->bulletin, tac_hash_grid_place(&interest->viewer_places, index, place));
    if (judging->bulletin->failed) return;

    tac_viewer *viewer = &interest->viewers.items[index];
    for (uint32_t i = viewer->near.count; i-- > 0;) {
        const tac_extent *other = grid_extent(&interest->entity_places, viewer->near.items[i].slot);
        if (zone_of(interest, index, other) == ZONE_OUTSIDE) leave(judging, viewer, i);
    }
    const tac_indices *slots = search(judging, &interest->entity_places, &place, ENTER);
    for (uint32_t i = 0; i < slots->count; i++) {
        if (tac_map_find(&viewer->near_by_slot, slots->items[i]) == TAC_NONE)
            add_near(judging, viewer, slots->items[i]);
    }
}

static void update_viewer(const judging_state *judging, uint32_t index) {
    tac_viewer *viewer = &judging->interest->viewers.items[index];
    const tac_view *view = &viewer->view;
    if (viewer->begins) {
        add_sighting(judging, viewer, TAC_SIGHTING_CLEAR, 0);
        if (view->mode == TAC_VIEW_WHOLE_WORLD) add_sighting(judging, viewer, TAC_SIGHTING_SHOW_ALL, 0);
        viewer->begins = false;
    }
    if (judging->game && judging->bulletin->is_new_tick) ask_again(judging, viewer);
    if (view->mode == TAC_VIEW_POINT) move_viewer(judging, index, view->point);
    if (view->mode != TAC_VIEW_OWN_ENTITY) return;
    /* A player who has lost their entity goes on seeing from where it was. */
    const tac_entity *own = tac_store_find(judging->store, view->player);
    if (own) move_viewer(judging, index, own->position);
}

/* A viewer that has stayed was judged by the old place, and one that has moved by the new. So there is
 * nothing to do where both are in one zone, which saves looking into most viewers' maps. */
static void judge_viewers_near(const judging_state *judging, const tac_entity_move *move,
                               const tac_extent *extent, double radii) {
    tac_interest *interest = judging->interest;
    const tac_extent *place = grid_extent(&interest->entity_places, move->slot);
    const tac_indices *viewers = search(judging, &interest->viewer_places, extent, radii);
    for (uint32_t i = 0; i < viewers->count; i++) {
        uint32_t index = viewers->items[i];
        zone now = zone_of(interest, index, place);
        if (now == ZONE_EDGE || (!move->is_new && now == zone_of(interest, index, &move->from))) continue;
        tac_viewer *viewer = &interest->viewers.items[index];
        uint32_t near = tac_map_find(&viewer->near_by_slot, move->slot);
        if (now == ZONE_INSIDE && near == TAC_NONE) add_near(judging, viewer, move->slot);
        if (now == ZONE_OUTSIDE && near != TAC_NONE) leave(judging, viewer, near);
    }
}

static void judge_move(const judging_state *judging, const tac_entity_move *move) {
    judge_viewers_near(judging, move, grid_extent(&judging->interest->entity_places, move->slot),
                       LEAVE + 3 * SLACK);
    if (move->jumped) judge_viewers_near(judging, move, &move->from, LEAVE);
}

static void forget_entity(const judging_state *judging, uint32_t slot) {
    tac_interest *interest = judging->interest;
    const tac_indices *viewers =
        search(judging, &interest->viewer_places, grid_extent(&interest->entity_places, slot), LEAVE);
    for (uint32_t i = 0; i < viewers->count; i++) {
        tac_viewer *viewer = &interest->viewers.items[viewers->items[i]];
        uint32_t near = tac_map_find(&viewer->near_by_slot, slot);
        if (near != TAC_NONE) remove_near(viewer, near);
    }
    tac_hash_grid_remove(&interest->entity_places, slot);
}

/* Entities have their new places by now, and viewers take theirs first. So each pair is judged by final
 * places, and cannot both leave and enter in one bulletin. */
void tac_interest_judge(tac_interest *interest, tac_world *world, const tac_game *game,
                        tac_bulletin *bulletin) {
    if (bulletin->failed) return;
    judging_state judging = {interest, tac_world_store(world), game && game->visibility ? game : NULL,
                             bulletin};
    /* A command or a query from the hook would make the match depend on who watches. */
    tac_world_seal(world, true);
    for (uint32_t i = 0; i < interest->viewers.count; i++) {
        if (interest->viewers.items[i].connection) update_viewer(&judging, i);
    }
    for (uint32_t i = 0; i < interest->moves.count; i++) judge_move(&judging, &interest->moves.items[i]);
    tac_world_seal(world, false);
    interest->moves.count = 0;
    for (uint32_t i = 0; i < bulletin->despawned.count; i++)
        forget_entity(&judging, bulletin->despawned.items[i]);
}

bool tac_interest_span(const tac_interest *interest, double low[2], double high[2]) {
    low[0] = low[1] = HUGE_VAL;
    high[0] = high[1] = -HUGE_VAL;
    for (uint32_t i = 0; i < interest->viewers.count; i++) {
        const tac_viewer *viewer = &interest->viewers.items[i];
        const tac_extent *place = grid_extent(&interest->viewer_places, i);
        if (!viewer->connection || (!place && viewer->view.mode != TAC_VIEW_WHOLE_WORLD)) continue;
        double reach = place ? (LEAVE + 2 * SLACK) * interest->radius : HUGE_VAL;
        const double centre[] = {place ? place->centre.x : 0, place ? place->centre.z : 0};
        for (int axis = 0; axis < 2; axis++) {
            low[axis] = fmin(low[axis], centre[axis] - reach);
            high[axis] = fmax(high[axis], centre[axis] + reach);
        }
    }
    return low[0] <= high[0];
}
