/* The rifle, which is a ray, and the grenade, which is a body and then an overlap. */
#include "arena/state.h"

enum {
    THROWER_IGNORED_TICKS = 20, /* For a grenade to get clear of the player that it starts in. */
    MOST_VICTIMS = ARENA_MAX_PLAYERS + ARENA_MAX_ITEMS + 3, /* With the terrain, the hut and the door. */
    BLAST_COLOUR = 0xff7a1a
};

static const float RIFLE_RANGE = 100, GRENADE_RADIUS = 0.1F, TRACER_RADIUS = 0.012F; /* In metres. */
static const float SHOT_IMPULSE = 60, BLAST_IMPULSE = 700;                           /* In newton seconds. */
static const float THROW_SPEED = 14, BLAST_THROW_SPEED = 8; /* In m/s. The second is given to players. */

static bool is_loose(uint32_t role) {
    return role == ARENA_CRATE || role == ARENA_DOOR;
}

/* A player sees their own body as late as everything else, so they aimed from where it was then. */
static tac_position eye_as_seen(const arena_game *game, const player *shooter) {
    if (shooter->ago == 0) return eye_of(game, shooter->id);
    float ago = fminf(shooter->ago, ARENA_HISTORY);
    int earlier = (int)ceilf(ago);
    const tac_position *eyes = shooter->eyes;
    return moved(eyes[earlier], (float)earlier - ago, way_between(eyes[earlier], eyes[earlier - 1]));
}

/* It starts at the hip: from the eye, its shooter would see it end-on. */
static void draw_tracer(arena_game *game, const player *shooter, tac_position end) {
    tac_vec3 aim = with_length(shooter->controls.aim, 1),
             to_muzzle = plus((tac_vec3){-aim.z / 4, -0.3F, aim.x / 4}, 0.8F, aim);
    succeeds(game, kit_flash_line(game->physics, moved(eye_of(game, shooter->id), 1, to_muzzle), end,
                                  TRACER_RADIUS, shooter->colour));
}

void rifle_fire(arena_game *game, const player *shooter) {
    /* The mask leaves out the players' capsules, so the shot goes on to the hitboxes inside them. */
    tac_cast_query shot = tac_cast_query_default();
    shot.ray = (tac_ray){eye_as_seen(game, shooter), with_length(shooter->controls.aim, 1), RIFLE_RANGE};
    shot.ago = shooter->ago;
    shot.mask = GROUP_LEVEL | GROUP_CRATES | GROUP_HITBOXES;
    shot.sensors = true;
    shot.ignore = &shooter->id;
    shot.ignore_count = 1;
    tac_hit hit;
    size_t count = 0;
    succeeds(game, tac_physics_cast(game->physics, &shot, &hit, sizeof hit, 1, &count));
    draw_tracer(game, shooter,
                count > 0 ? hit.point : moved(shot.ray.origin, RIFLE_RANGE, shot.ray.direction));
    if (count == 0) return;

    if (hit.tag == ARENA_HEAD) player_hurt(game, hit.parent, ARENA_HEAD_DAMAGE, HARM_HEAD_SHOT, shooter->id);
    if (hit.tag == ARENA_BODY) player_hurt(game, hit.parent, ARENA_BODY_DAMAGE, HARM_BODY_SHOT, shooter->id);
    if (hit.part == TAC_PART_SHELL) prism_pop(game, hit.id, shooter->id);
    if (is_loose(hit.tag)) {
        tac_vec3 impulse = with_length(shot.ray.direction, SHOT_IMPULSE);
        succeeds(game, tac_physics_apply_impulse(game->physics, hit.id, impulse, &hit.point));
    }
}

void grenade_throw(arena_game *game, const player *thrower) {
    tac_entity_def grenade =
        entity_for(ARENA_GRENADE, part_id(thrower->id, ARENA_GRENADE), eye_of(game, thrower->id));
    grenade.tag += ARENA_FUSE_TICKS * ONE_FUSE_TICK;
    grenade.velocity = with_length(thrower->controls.aim, THROW_SPEED);
    tac_collider_def collider =
        collider_with(TAC_BODY_DYNAMIC, tac_shape_ball(GRENADE_RADIUS), GROUP_GRENADES);
    collider.restitution = 0.3F;
    collider.angular_damping = 8; /* A ball would roll on for ever. */
    collider.bullet = true;       /* In one step it flies farther than the door is thick. */
    collider.source = thrower->id;
    collider.source_ticks = THROWER_IGNORED_TICKS;
    succeeds(game, tac_physics_spawn(game->physics, &grenade, &collider, NULL));
}

void grenade_burn(arena_game *game, const tac_entity *grenade) {
    uint32_t tag = tac_entity_tag(grenade);
    if (tag > ONE_FUSE_TICK)
        succeeds(game, tac_entity_set_tag(game->world, tac_entity_id(grenade), tag - ONE_FUSE_TICK));
}

bool is_in_sight(arena_game *game, tac_position from, tac_position to, tac_id target) {
    tac_vec3 way = way_between(from, to);
    if (magnitude(way) == 0) return true;
    tac_cast_query sight = tac_cast_query_default();
    sight.ray = (tac_ray){from, way, magnitude(way)};
    sight.mask = GROUP_LEVEL;
    sight.find = TAC_FIND_ANY;
    sight.ignore = &target; /* The door is no cover for itself. */
    sight.ignore_count = 1;
    size_t count;
    return succeeds(game, tac_physics_cast(game->physics, &sight, NULL, sizeof(tac_hit), 0, &count)) &&
           count == 0;
}

static void blast(arena_game *game, tac_id thrower, tac_position centre, const tac_hit *victim) {
    if (victim->tag != ARENA_PLAYER && victim->tag != ARENA_PRISM && !is_loose(victim->tag)) return;
    tac_position place = place_of(game, victim->id);
    tac_vec3 away = way_between(centre, place);
    float strength = 1 - magnitude(away) / ARENA_BLAST_RADIUS;
    if (strength <= 0 || !is_in_sight(game, centre, place, victim->id)) return;

    if (victim->tag == ARENA_PLAYER) {
        player_hurt(game, victim->id, ARENA_BLAST_DAMAGE * strength, HARM_BLAST, thrower);
        succeeds(game, tac_entity_set_velocity(game->world, victim->id,
                                               with_length(away, BLAST_THROW_SPEED * strength)));
    } else if (victim->tag == ARENA_PRISM) {
        prism_pop(game, victim->id, thrower);
    } else {
        tac_vec3 impulse = with_length(away, BLAST_IMPULSE * strength);
        succeeds(game, tac_physics_apply_impulse(game->physics, victim->id, impulse, NULL));
    }
}

void grenade_explode(arena_game *game, tac_id grenade) {
    /* Its owner sets off a proxy, so that it bursts only once. */
    if (!kit_is_ours(game->world, grenade)) {
        succeeds(game, tac_entity_set_tag(game->world, grenade, ARENA_GRENADE));
        return;
    }
    tac_overlap_query reach = tac_overlap_query_default();
    reach.position = place_of(game, grenade);
    reach.shape = tac_shape_ball(ARENA_BLAST_RADIUS);
    reach.mask = GROUP_LEVEL | GROUP_CRATES | GROUP_PLAYERS;
    succeeds(game, tac_entity_despawn(game->world, grenade));
    succeeds(game, kit_flash_ball(game->physics, reach.position, ARENA_BLAST_RADIUS / 2, BLAST_COLOUR));

    tac_hit victims[MOST_VICTIMS];
    size_t count = 0;
    succeeds(game,
             tac_physics_overlap(game->physics, &reach, victims, sizeof *victims, MOST_VICTIMS, &count));
    for (size_t i = 0; i < count && i < MOST_VICTIMS; i++)
        blast(game, part_id(grenade, ARENA_GRENADE), reach.position, &victims[i]);
}
