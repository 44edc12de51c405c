/* Crates, pickups and prisms. */
#include "arena/state.h"

static const float CRATE_HALF_EXTENT = 0.5F, PICKUP_RADIUS = 0.4F; /* In metres. */
static const float CRATE_DENSITY = 40; /* In kg/m³: light enough for a player to push. */
static const tac_shell SHIELD = {TAC_SHELL_OCTAHEDRON, 3};

static tac_collider_def item_collider(arena_role role) {
    if (role == ARENA_CRATE) {
        tac_shape box = tac_shape_cuboid(CRATE_HALF_EXTENT, CRATE_HALF_EXTENT, CRATE_HALF_EXTENT);
        tac_collider_def crate = collider_with(TAC_BODY_DYNAMIC, box, GROUP_CRATES);
        crate.density = CRATE_DENSITY;
        return crate;
    }
    if (role == ARENA_PRISM) {
        tac_collider_def prism =
            collider_with(TAC_BODY_STATIC, tac_shape_cuboid(0.35F, 0.45F, 0.35F), GROUP_LEVEL);
        prism.shell = SHIELD;
        return prism;
    }
    tac_collider_def pickup = collider_with(TAC_BODY_STATIC, tac_shape_ball(PICKUP_RADIUS), GROUP_TRIGGERS);
    pickup.sensor = true;
    pickup.mask = GROUP_PLAYERS;
    return pickup;
}

tac_status arena_add_item(arena_game *game, arena_role role, tac_position position, tac_id *id) {
    if (role != ARENA_CRATE && role != ARENA_MEDKIT && role != ARENA_GRENADE_BOX && role != ARENA_PRISM)
        return TAC_ERR_ARGUMENT;
    if (game->item_count == ARENA_MAX_ITEMS) return TAC_ERR_LIMIT;
    tac_entity_def entity = entity_for(role, arena_id(role, game->item_count), position);
    tac_collider_def collider = item_collider(role);
    tac_status status = tac_physics_spawn(game->physics, &entity, &collider, id);
    if (status == TAC_OK) game->item_count++;
    return status;
}

/* The next one is spawned at once with a long spawn window, so the game needs no timer. The viewer draws it
 * as a ghost until then. */
static void restock(arena_game *game, arena_role role, tac_id id) {
    tac_entity_def entity = entity_for(role, id, place_of(game, id));
    tac_collider_def collider = item_collider(role);
    collider.arm_after = ARENA_RESTOCK_TICKS;
    if (succeeds(game, tac_entity_despawn(game->world, id)))
        succeeds(game, tac_physics_spawn(game->physics, &entity, &collider, NULL));
}

void pickup_take(arena_game *game, tac_id taker, const tac_event_side *pickup) {
    player record;
    if (!player_read(game, taker, &record) || record.status.health <= 0) return;
    player_tell(game, taker, (news){.kind = pickup->tag == ARENA_MEDKIT ? NEWS_MEDKIT : NEWS_GRENADES});
    /* A region that sees only its proxy cannot spawn its id. */
    if (kit_is_ours(game->world, pickup->id)) restock(game, pickup->tag, pickup->id);
}

/* A shell that is raised with a long settle needs no timer either. */
void prism_pop(arena_game *game, tac_id prism, tac_id by) {
    tac_collider_def collider = tac_collider_def_default();
    if (!succeeds(game, tac_physics_read_collider(game->physics, prism, &collider)) ||
        collider.shell.type == TAC_SHELL_NONE)
        return;
    succeeds(game, tac_physics_drop_shell(game->physics, prism, 0));
    succeeds(game, tac_physics_raise_shell(game->physics, prism, SHIELD, ARENA_RESTOCK_TICKS));
    player_tell(game, by, (news){.kind = NEWS_POP});
}
