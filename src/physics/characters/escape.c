#include "physics/characters/escape.h"

/* A round moves it by one radius at most. */
enum { ESCAPE_ROUNDS = 8 };

/* It goes no more than this many times an overlap's depth to get out. Between two faces that are nearly
 * parallel, the way out would be absurdly long. */
static const float LONGEST_WAY = 4;

/* The cosine above which a triangle is met by its face. */
static const float FACE_ON = 0.9999F;

/* Which limits matter most. It is pushed into a dynamic body or a character rather than stay in another,
 * because that one can give way in its turn. */
typedef enum rank {
    CLEAR_OF_STATIC,
    IN_STATIC_FLOOR,
    IN_STATIC,
    CLEAR_OF_KINEMATIC,
    IN_KINEMATIC_FLOOR,
    IN_KINEMATIC,
    IN_LOOSE,
    CLEAR_OF_LOOSE,
    RANK_COUNT
} rank;

typedef struct escape_round {
    const tac_surroundings *around;
    bool first;
    bool buried;
    float deepest; /* the longest move that any one piece needs */
} escape_round;

/* How far the capsule must move along the normal; below zero, how far it may move against it. */
static float needed_move(const escape_round *round, const tac_nearby *nearby) {
    const tac_surroundings *around = round->around;
    if (nearby->gap >= TAC_SKIN - TAC_SKIN_PLAY) return -nearby_room(nearby);
    const tac_body *body = body_at(around->physics, nearby->slot);
    /* Between two that can give way it moves once, and leaves the rest to them. */
    if (!round->first && (body_is_dynamic(body) || body->character)) return 0;
    if (!body_is_dynamic(body) || surroundings_walkable(around, nearby->normal))
        return TAC_SKIN - nearby->gap;

    /* The solver pushes a dynamic body out too, but only until they touch. The lighter gives way more. */
    float mass = body_mass(around->physics, body).mass;
    float own = walker_of(around->physics, around->slot)->character.def.mass;
    return nearby->gap < -TAC_SLOP ? -nearby->gap * mass / (mass + own) : 0;
}

static rank rank_of(const tac_surroundings *around, const tac_nearby *nearby, float needed) {
    const tac_body *body = body_at(around->physics, nearby->slot);
    bool fixed = body_is_static(body);
    if (body_is_dynamic(body) || body->character) return needed > 0 ? IN_LOOSE : CLEAR_OF_LOOSE;
    if (needed <= 0) return fixed ? CLEAR_OF_STATIC : CLEAR_OF_KINEMATIC;
    if (surroundings_walkable(around, nearby->normal)) return fixed ? IN_STATIC_FLOOR : IN_KINEMATIC_FLOOR;
    return fixed ? IN_STATIC : IN_KINEMATIC;
}

static void add_limits_of_rank(const escape_round *round, tac_nearby_list near, rank wanted) {
    for (uint32_t i = 0; i < near.count; i++) {
        const tac_nearby *nearby = &near.items[i];
        float needed = needed_move(round, nearby);
        /* The seams around the deepest triangle would push it sideways. If one of them is a real edge, it
         * will be the deepest in a later round. */
        bool seam = !vec3_is_zero(nearby->face) && vec3_dot(nearby->normal, nearby->face) < FACE_ON;
        if (seam && needed > 0 && round->buried) continue;
        if (seam && needed < round->deepest) needed = float_min(needed, 0);
        if (rank_of(round->around, nearby, needed) == wanted)
            limits_add(round->around, nearby->normal, needed);
    }
}

static tac_vec3 way_out(tac_surroundings *around, tac_vec3 place, bool first) {
    escape_round round = {.around = around, .first = first};
    tac_nearby_list near = tac_surroundings_near(around, place, TAC_SKIN);
    for (uint32_t i = 0; i < near.count; i++) {
        round.deepest = float_max(round.deepest, needed_move(&round, &near.items[i]));
        round.buried |= near.items[i].buried;
    }
    if (round.deepest < TAC_NO_DISTANCE) return vec3_splat(0);

    float radius = around->capsule.radius, farthest = LONGEST_WAY * round.deepest;
    near = tac_surroundings_near(around, place, float_min(farthest, radius) + TAC_SKIN);
    uint32_t static_count = 0;
    limits_begin(around);
    for (rank next = CLEAR_OF_STATIC; next < RANK_COUNT; next++) {
        add_limits_of_rank(&round, near, next);
        if (next == IN_STATIC) static_count = around->physics->characters.limits.count;
    }
    tac_vec3 way = vec3_no_longer_than(limits_apply(around, vec3_splat(0), farthest), radius);

    /* Inside a floor of several blocks, the shortest way out of each is into the next. */
    bool entombed =
        round.buried && limits_conflict(around, static_count) && tac_surroundings_bury_heel(around, place);
    return entombed ? vec3_scale(around->up, radius) : way;
}

tac_vec3 tac_escape(tac_surroundings *around, tac_vec3 place) {
    for (int round = 0; round < ESCAPE_ROUNDS; round++) {
        tac_vec3 way = way_out(around, place, round == 0);
        if (vec3_is_zero(way)) break;
        place = vec3_add(place, way);
    }
    return place;
}
