/* The rifle, which is a ray, and the grenade, which is a body and then an overlap. */
#include "arena/state.h"

enum {
    THROWER_IGNORED_TICKS = 20, /* For a grenade to get clear of the player that it starts in. */
    MOST_SOLIDS = ARENA_MAX_PLAYERS + ARENA_MAX_ITEMS + 3 /* With the terrain, the hut and the door. */
};

static const float RIFLE_RANGE = 100, GRENADE_RADIUS = 0.1F; /* In metres. */
static const float SHOT_IMPULSE = 60, BLAST_IMPULSE = 700;   /* In newton seconds. */
static const float THROW_SPEED = 14, BLAST_THROW_SPEED = 8;  /* In m/s. The second is given to players. */

static tac_position eye_of(const arena_game *game, uint32_t index) {
    return place_of(game, arena_id(ARENA_HEAD, index));
}

static bool is_loose(uint32_t role) {
    return role == ARENA_CRATE || role == ARENA_DOOR;
}

void rifle_fire(arena_game *game, uint32_t shooter) {
    player *holder = &game->players[shooter];
    if (game->tick < holder->loaded_tick) return;
    holder->loaded_tick = game->tick + ARENA_RELOAD_TICKS;

    /* The mask leaves out the players' capsules, so the shot goes on to the hitboxes inside them. */
    tac_id self = arena_id(ARENA_PLAYER, shooter);
    tac_cast_query shot = tac_cast_query_default();
    shot.ray = (tac_ray){eye_of(game, shooter), holder->controls.aim, RIFLE_RANGE};
    shot.mask = GROUP_LEVEL | GROUP_CRATES | GROUP_HITBOXES;
    shot.sensors = true;
    shot.ignore = &self;
    shot.ignore_count = 1;
    tac_hit hit;
    size_t count;
    if (!succeeds(game, tac_physics_cast(game->physics, &shot, &hit, sizeof hit, 1, &count)) || count == 0)
        return;

    if (hit.tag == ARENA_HEAD)
        player_hurt(game, arena_index(hit.parent), ARENA_HEAD_DAMAGE, HARM_HEAD_SHOT, shooter);
    if (hit.tag == ARENA_BODY)
        player_hurt(game, arena_index(hit.parent), ARENA_BODY_DAMAGE, HARM_BODY_SHOT, shooter);
    if (is_loose(hit.tag)) {
        tac_vec3 impulse = with_length(shot.ray.direction, SHOT_IMPULSE);
        succeeds(game, tac_physics_apply_impulse(game->physics, hit.id, impulse, &hit.point));
    }
}

void grenade_throw(arena_game *game, uint32_t thrower) {
    player *holder = &game->players[thrower];
    if (holder->status.grenades == 0 || holder->blast_tick != 0) return;

    tac_entity_def grenade = entity_for(ARENA_GRENADE, thrower, eye_of(game, thrower));
    grenade.velocity = with_length(holder->controls.aim, THROW_SPEED);
    tac_collider_def collider =
        collider_with(TAC_BODY_DYNAMIC, tac_shape_ball(GRENADE_RADIUS), GROUP_GRENADES);
    collider.restitution = 0.3F;
    collider.angular_damping = 8; /* A ball would roll on for ever. */
    collider.bullet = true;       /* In one step it flies farther than the door is thick. */
    collider.source = arena_id(ARENA_PLAYER, thrower);
    collider.source_ticks = THROWER_IGNORED_TICKS;
    if (!succeeds(game, tac_physics_spawn(game->physics, &grenade, &collider, NULL))) return;
    holder->status.grenades--;
    holder->blast_tick = game->tick + ARENA_FUSE_TICKS;
}

static bool is_sheltered(arena_game *game, tac_id victim, tac_ray line) {
    if (line.max_distance == 0) return false;
    tac_cast_query sight = tac_cast_query_default();
    sight.ray = line;
    sight.mask = GROUP_LEVEL;
    sight.find = TAC_FIND_ANY;
    sight.ignore = &victim; /* The door is no cover for itself. */
    sight.ignore_count = 1;
    size_t count;
    return succeeds(game, tac_physics_cast(game->physics, &sight, NULL, sizeof(tac_hit), 0, &count)) &&
           count > 0;
}

static void blast(arena_game *game, uint32_t thrower, tac_position centre, const tac_hit *victim) {
    if (victim->tag != ARENA_PLAYER && !is_loose(victim->tag)) return;
    tac_position place = place_of(game, victim->id);
    tac_vec3 away = {(float)(place.x - centre.x), (float)(place.y - centre.y), (float)(place.z - centre.z)};
    float strength = 1 - magnitude(away) / ARENA_BLAST_RADIUS;
    if (strength <= 0 || is_sheltered(game, victim->id, (tac_ray){centre, away, magnitude(away)})) return;

    if (victim->tag == ARENA_PLAYER) {
        player_hurt(game, arena_index(victim->id), ARENA_BLAST_DAMAGE * strength, HARM_BLAST, thrower);
        succeeds(game, tac_entity_set_velocity(game->world, victim->id,
                                               with_length(away, BLAST_THROW_SPEED * strength)));
    } else {
        tac_vec3 impulse = with_length(away, BLAST_IMPULSE * strength);
        succeeds(game, tac_physics_apply_impulse(game->physics, victim->id, impulse, NULL));
    }
}

void grenade_explode(arena_game *game, uint32_t thrower) {
    tac_id grenade = arena_id(ARENA_GRENADE, thrower);
    tac_overlap_query reach = tac_overlap_query_default();
    reach.position = place_of(game, grenade);
    reach.shape = tac_shape_ball(ARENA_BLAST_RADIUS);
    reach.mask = GROUP_LEVEL | GROUP_CRATES | GROUP_PLAYERS;
    game->players[thrower].blast_tick = 0;
    succeeds(game, tac_entity_despawn(game->world, grenade));

    tac_hit victims[MOST_SOLIDS];
    size_t count;
    if (!succeeds(game,
                  tac_physics_overlap(game->physics, &reach, victims, sizeof *victims, MOST_SOLIDS, &count)))
        return;
    for (size_t i = 0; i < count; i++) blast(game, thrower, reach.position, &victims[i]);
}
