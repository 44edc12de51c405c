/* The life of a prism: laid from the pool, grown, shielded, popped and broken. */
#include "skimmer/state.h"

static const float SEED_SIZE = 0.2F; /* Of a new prism, as a fraction of its full size. */

static tac_shape shape_at_age(uint64_t age) {
    float size = SEED_SIZE + (1 - SEED_SIZE) * (float)age / SKIMMER_GROWTH_TICKS;
    tac_vec3 full = SKIMMER_PRISM_HALF_EXTENTS;
    return tac_shape_cuboid(size * full.x, size * full.y, size * full.z);
}

static tac_shell shield_for(prism_kind kind) {
    tac_shell shield = {TAC_SHELL_NONE, TAC_DEFAULT_SHELL_SCALE};
    if (kind == PRISM_SHIELDED) shield.type = TAC_SHELL_OCTAHEDRON;
    if (kind == PRISM_SUPER_SHIELDED) shield.type = TAC_SHELL_STELLA;
    return shield;
}

void prism_collider(const skimmer_game *game, uint32_t index, tac_collider_def *collider) {
    const prism *record = &game->prisms[index];
    collider->body = TAC_BODY_STATIC;
    collider->sensor = true;
    collider->cullable = true;
    collider->group = GROUP_PRISMS;
    collider->mask = GROUP_VESSELS;
    if (tac_id_is_nil(record->layer)) {
        collider->shape = shape_at_age(SKIMMER_GROWTH_TICKS);
        collider->shell = shield_for(record->kind);
    } else {
        collider->shape = shape_at_age(0);
        collider->source = record->layer;
        collider->source_ticks = SKIMMER_TRAIL_TICKS;
    }
}

/* Pooling is a despawn and a spawn of the same id. Nothing of the old life is left: no shield, not even one
 * that was still settling, and no contact. */
static tac_status take_from_pool(skimmer_game *game, prism record, uint32_t team, tac_position position,
                                 tac_id *id) {
    uint32_t index = (uint32_t)(game->prisms_made % game->pool_size);
    tac_entity_def def = tac_entity_def_default();
    def.id = skimmer_id(ROLE_PRISM, index);
    def.tag = make_tag(ROLE_PRISM, team, index);
    def.position = position;

    tac_status status =
        tac_entity_find(game->world, def.id) ? tac_entity_despawn(game->world, def.id) : TAC_OK;
    if (status == TAC_OK) status = tac_entity_spawn(game->world, &def, id);
    if (status != TAC_OK) return status;
    record.laid_tick = game->tick;
    game->prisms[index] = record;
    game->prisms_made++;
    return TAC_OK;
}

tac_status skimmer_add_prism(skimmer_game *game, prism_kind kind, uint32_t team, tac_position position,
                             tac_id *id) {
    if (team >= SKIMMER_TEAMS) return TAC_ERR_ARGUMENT;
    return take_from_pool(game, (prism){.kind = kind}, team, position, id);
}

void prism_lay(skimmer_game *game, uint32_t pilot) {
    vessel *layer = &game->vessels[pilot];
    prism record = {.kind = layer->def.trail, .layer = skimmer_id(ROLE_HULL, pilot)};
    tac_position position = tac_entity_position(tac_entity_find(game->world, record.layer));
    tac_id id;
    if (!succeeds(game, take_from_pool(game, record, layer->def.team, position, &id))) return;
    layer->score.laid++;

    tac_shell shield = shield_for(record.kind);
    if (shield.type != TAC_SHELL_NONE)
        succeeds(game, tac_physics_raise_shell(game->physics, id, shield, SKIMMER_GROWTH_TICKS));
}

/* Only the newest prisms can be growing, so this walks back from the newest and never sees the rest. */
void prisms_grow(skimmer_game *game) {
    for (uint64_t back = 1; back <= game->prisms_made && back <= game->pool_size; back++) {
        uint32_t index = (uint32_t)((game->prisms_made - back) % game->pool_size);
        uint64_t age = game->tick - game->prisms[index].laid_tick;
        if (age > SKIMMER_GROWTH_TICKS) return;

        tac_id id = skimmer_id(ROLE_PRISM, index);
        if (tac_id_is_nil(game->prisms[index].layer) || !tac_entity_find(game->world, id)) continue;
        tac_shape shape = shape_at_age(age);
        succeeds(game, tac_physics_set_shape(game->physics, id, &shape));
    }
}

/* A blow pops the shield if it met the shield, and otherwise breaks the prism. Grace keeps the blade that
 * popped it from breaking it on the follow-through. */
void prism_strike(skimmer_game *game, vessel *striker, uint32_t index, tac_part part) {
    prism *record = &game->prisms[index];
    if (record->popped_tick == game->tick) return; /* The shield takes all the blows of its last tick. */

    tac_id id = skimmer_id(ROLE_PRISM, index);
    if (part == TAC_PART_SHELL) {
        succeeds(game, tac_physics_drop_shell(game->physics, id, SKIMMER_GRACE_TICKS));
        record->popped_tick = game->tick;
        striker->score.pops++;
    } else {
        succeeds(game, tac_entity_despawn(game->world, id));
        striker->score.breaks++;
    }
}
