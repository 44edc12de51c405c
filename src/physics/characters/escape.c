#include "physics/characters/escape.h"

/* A round moves it by one radius at most. */
enum { ESCAPE_ROUNDS = 8 };

/* It goes no more than this many times an overlap's depth to get out. Between two faces that are nearly
 * parallel, the way out would be absurdly long. */
static const float LONGEST_WAY = 4;

/* Whose limits come first. Within each kind of body: what it is clear of, then floors, then the rest. */
enum { RANKS_OF_A_KIND = 3, RANK_COUNT = 3 * RANKS_OF_A_KIND, FIRST_LOOSE_RANK = 2 * RANKS_OF_A_KIND };

/* How far the capsule must move along the normal; below zero, how far it may move against it. */
static float needed_move(const tac_surroundings *around, const tac_nearby *nearby) {
    if (nearby->gap >= TAC_SKIN - TAC_SKIN_PLAY) return -nearby_room(nearby);
    const tac_body *body = body_at(around->physics, nearby->slot);
    if (!body_is_dynamic(body) || surroundings_walkable(around, nearby->normal))
        return TAC_SKIN - nearby->gap;

    /* The solver pushes a dynamic body out too, but only until they touch. The lighter gives way more. */
    float mass = body_mass(body).mass, own = walker_of(around->physics, around->slot)->character.def.mass;
    return nearby->gap < -TAC_SLOP ? -nearby->gap * mass / (mass + own) : 0;
}

static int rank_of(const tac_surroundings *around, const tac_nearby *nearby, float needed) {
    const tac_body *body = body_at(around->physics, nearby->slot);
    int first = body_is_static(body) ? 0 : RANKS_OF_A_KIND;
    if (body_is_dynamic(body) || body->character) first = FIRST_LOOSE_RANK;
    if (needed <= 0) return first;
    return first + (surroundings_walkable(around, nearby->normal) ? 1 : 2);
}

/* Returns how many of the limits are from bodies that never give way. */
static uint32_t list_limits(const tac_surroundings *around, tac_nearby_list near, bool buried) {
    uint32_t firm_count = 0;
    limits_begin(around);
    for (int rank = 0; rank < RANK_COUNT; rank++) {
        for (uint32_t i = 0; i < near.count; i++) {
            const tac_nearby *nearby = &near.items[i];
            /* The edges around a triangle that it crosses would push it sideways. */
            if (buried && !nearby->buried && nearby->gap < 0 && !vec3_is_zero(nearby->face)) continue;
            float needed = needed_move(around, nearby);
            if (rank_of(around, nearby, needed) != rank) continue;
            limits_add(around, nearby->normal, needed);
            firm_count += rank < FIRST_LOOSE_RANK;
        }
    }
    return firm_count;
}

tac_vec3 tac_escape(tac_surroundings *around, tac_vec3 place) {
    float radius = around->capsule.radius;
    for (int round = 0; round < ESCAPE_ROUNDS; round++) {
        tac_nearby_list near = tac_surroundings_near(around, place, TAC_SKIN);
        float deepest = 0;
        bool buried = false;
        for (uint32_t i = 0; i < near.count; i++) {
            deepest = float_max(deepest, needed_move(around, &near.items[i]));
            buried |= near.items[i].buried;
        }
        if (deepest < TAC_NO_DISTANCE) break;

        float farthest = LONGEST_WAY * deepest;
        near = tac_surroundings_near(around, place, float_min(farthest, radius) + TAC_SKIN);
        uint32_t firm_count = list_limits(around, near, buried);
        tac_vec3 way = limits_apply(around, vec3_splat(0), farthest);
        /* Inside a floor of several blocks, the shortest way out of each is into the next. */
        if (buried && limits_conflict(around, firm_count) && tac_surroundings_bury_heel(around, place))
            way = vec3_scale(around->up, radius);
        place = vec3_add(place, vec3_no_longer_than(way, radius));
        if (vec3_is_zero(way) || (!buried && vec3_length(way) <= radius)) break;
    }
    return place;
}
