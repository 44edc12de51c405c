/* Crates and pickups. */
#include "arena/state.h"

static const float CRATE_HALF_EXTENT = 0.5F, PICKUP_RADIUS = 0.4F; /* In metres. */
static const float CRATE_DENSITY = 40; /* In kg/m³: light enough for a player to push. */

static tac_collider_def item_collider(arena_role role) {
    if (role == ARENA_CRATE) {
        tac_shape box = tac_shape_cuboid(CRATE_HALF_EXTENT, CRATE_HALF_EXTENT, CRATE_HALF_EXTENT);
        tac_collider_def crate = collider_with(TAC_BODY_DYNAMIC, box, GROUP_CRATES);
        crate.density = CRATE_DENSITY;
        return crate;
    }
    tac_collider_def pickup = collider_with(TAC_BODY_STATIC, tac_shape_ball(PICKUP_RADIUS), GROUP_TRIGGERS);
    pickup.sensor = true;
    pickup.mask = GROUP_PLAYERS;
    return pickup;
}

tac_status arena_add_item(arena_game *game, arena_role role, tac_position position, tac_id *id) {
    if (role != ARENA_CRATE && role != ARENA_MEDKIT && role != ARENA_GRENADE_BOX) return TAC_ERR_ARGUMENT;
    if (game->item_count == ARENA_MAX_ITEMS) return TAC_ERR_LIMIT;
    tac_entity_def entity = entity_for(role, game->item_count, position);
    tac_collider_def collider = item_collider(role);
    tac_status status = tac_physics_spawn(game->physics, &entity, &collider, id);
    if (status == TAC_OK) game->item_count++;
    return status;
}

/* The next one is spawned at once with a long spawn window, so the game needs no timer. A front end draws a
 * pickup while tac_physics_read_body says that it collides. */
static void restock(arena_game *game, arena_role role, tac_id id) {
    tac_entity_def entity = entity_for(role, arena_index(id), place_of(game, id));
    tac_collider_def collider = item_collider(role);
    collider.arm_after = ARENA_RESTOCK_TICKS;
    if (succeeds(game, tac_entity_despawn(game->world, id)))
        succeeds(game, tac_physics_spawn(game->physics, &entity, &collider, NULL));
}

void pickup_take(arena_game *game, uint32_t index, const tac_event_side *pickup) {
    arena_status *taker = &game->players[index].status;
    if (taker->health <= 0) return;
    if (pickup->tag == ARENA_MEDKIT)
        taker->health = fminf(taker->health + ARENA_MEDKIT_HEALTH, ARENA_FULL_HEALTH);
    if (pickup->tag == ARENA_GRENADE_BOX) taker->grenades = ARENA_MAX_GRENADES;
    taker->pickups++;
    restock(game, pickup->tag, pickup->id);
}
