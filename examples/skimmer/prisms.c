/* The life of a prism: laid from the pool, grown, shielded, stolen, popped and broken. */
#include "skimmer/state.h"

enum { RETURN_TICKS = 8 * SKIMMER_TICK_RATE, DANGER_COLOUR = 0xffb224, POP_POINTS = 2 };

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

static uint32_t colour_of(uint32_t tag) {
    return tag_kind(tag) == PRISM_DANGER ? DANGER_COLOUR : team_colour(tag_team(tag));
}

void prism_collider(const skimmer_game *game, uint32_t tag, tac_collider_def *collider) {
    collider->body = TAC_BODY_STATIC;
    collider->cullable = true;
    collider->group = GROUP_PRISMS;
    collider->mask = GROUP_TOOLS;
    if (tag_index(tag) == OF_THE_COURSE || tac_id_is_nil(game->prisms[tag_index(tag)].layer)) {
        collider->shape = shape_at_age(SKIMMER_GROWTH_TICKS);
        collider->shell = shield_for(tag_kind(tag));
    } else {
        collider->shape = shape_at_age(0);
        collider->source = game->prisms[tag_index(tag)].layer;
        collider->source_ticks = SKIMMER_TRAIL_TICKS;
    }
}

/* `looks` holds its data until the spawn. */
static tac_entity_def entity_for(uint32_t tag, tac_position position, tac_quat rotation, kit_text *looks) {
    tac_entity_def def = tac_entity_def_default();
    def.tag = tag;
    def.position = position;
    def.rotation = rotation;
    *looks = kit_looks(colour_of(tag), "");
    kit_dress(&def, "prism", looks->text);
    return def;
}

tac_status prism_place(skimmer_game *game, prism_kind kind, tac_position position, tac_quat rotation,
                       uint32_t arm_after) {
    kit_text looks;
    tac_entity_def def =
        entity_for(make_tag(ROLE_PRISM, NEUTRAL_TEAM, kind, OF_THE_COURSE), position, rotation, &looks);
    tac_collider_def collider = tac_collider_def_default();
    prism_collider(game, def.tag, &collider);
    collider.arm_after = arm_after;
    return tac_physics_spawn(game->physics, &def, &collider, NULL);
}

/* Pooling is a despawn and a spawn of the same id. Nothing of the old life is left: no shield, not even one
 * that was still settling, and no contact. */
static tac_status take_from_pool(skimmer_game *game, tac_entity_def def, tac_id layer, tac_id *id) {
    prism *record = &game->prisms[tag_index(def.tag)];
    const tac_entity *old = tac_entity_find(game->world, record->id);
    /* The id of one that another region has taken over is not ours to use again. */
    if (!tac_entity_is_proxy(old)) def.id = record->id;
    tac_status status = old ? tac_entity_despawn(game->world, record->id) : TAC_OK;
    if (status == TAC_OK) status = tac_entity_spawn(game->world, &def, &record->id);
    if (status != TAC_OK) return status;
    record->layer = layer;
    record->laid_tick = game->tick;
    game->prisms_made++;
    if (id) *id = record->id;
    return TAC_OK;
}

static uint32_t next_tag(const skimmer_game *game, uint32_t team, prism_kind kind) {
    return make_tag(ROLE_PRISM, team, kind, (uint32_t)(game->prisms_made % game->pool_size));
}

tac_status skimmer_add_prism(skimmer_game *game, prism_kind kind, uint32_t team, tac_position position,
                             tac_id *id) {
    if (team >= SKIMMER_TEAMS) return TAC_ERR_ARGUMENT;
    kit_text looks;
    tac_entity_def def = entity_for(next_tag(game, team, kind), position, (tac_quat){0, 0, 0, 1}, &looks);
    return take_from_pool(game, def, (tac_id){0, 0}, id);
}

void prism_lay(skimmer_game *game, const vessel *layer) {
    const tac_entity *hull = tac_entity_find(game->world, layer->id);
    kit_text looks;
    tac_entity_def def = entity_for(next_tag(game, layer->team, layer->trail), tac_entity_position(hull),
                                    tac_entity_rotation(hull), &looks);
    tac_id id;
    if (!succeeds(game, take_from_pool(game, def, layer->id, &id))) return;
    vessel_credit(game, layer->id, (vessel_score){.laid = 1});

    tac_shell shield = shield_for(layer->trail);
    if (shield.type != TAC_SHELL_NONE)
        succeeds(game, tac_physics_raise_shell(game->physics, id, shield, SKIMMER_GROWTH_TICKS));
}

/* Only the newest prisms can be growing, so this walks back from the newest and never sees the rest. */
void prisms_grow(skimmer_game *game) {
    for (uint64_t back = 1; back <= game->prisms_made && back <= game->pool_size; back++) {
        const prism *record = &game->prisms[(game->prisms_made - back) % game->pool_size];
        uint64_t age = game->tick - record->laid_tick;
        if (age > SKIMMER_GROWTH_TICKS) return;

        if (age % SKIMMER_SPURT_TICKS != 0 || tac_id_is_nil(record->layer) ||
            !tac_entity_find(game->world, record->id))
            continue;
        tac_shape shape = shape_at_age(age);
        succeeds(game, tac_physics_set_shape(game->physics, record->id, &shape));
    }
}

/* False if the team had it already. */
bool prism_steal(skimmer_game *game, tac_id id, uint32_t team) {
    uint32_t tag = tac_entity_tag(tac_entity_find(game->world, id));
    if (tag_team(tag) == team) return false;
    tag = make_tag(ROLE_PRISM, team, tag_kind(tag), tag_index(tag));
    return succeeds(game, tac_entity_set_tag(game->world, id, tag)) &&
           succeeds(game, kit_paint(game->world, id, colour_of(tag), ""));
}

static bool is_shielded(skimmer_game *game, tac_id id) {
    tac_collider_def collider = tac_collider_def_default();
    return succeeds(game, tac_physics_read_collider(game->physics, id, &collider)) &&
           collider.shell.type != TAC_SHELL_NONE;
}

static void shatter(skimmer_game *game, const tac_entity *target) {
    uint32_t tag = tac_entity_tag(target);
    /* A proxy lingers until its owner has heard, and could be broken, and so come back, twice. */
    if (tag_index(tag) == OF_THE_COURSE && tac_entity_is_proxy(target)) return;
    if (tag_index(tag) == OF_THE_COURSE) {
        succeeds(game, prism_place(game, tag_kind(tag), tac_entity_position(target),
                                   tac_entity_rotation(target), RETURN_TICKS));
    }
    succeeds(game, tac_entity_despawn(game->world, tac_entity_id(target)));
}

/* A blow pops the shield if it met the shield, and otherwise breaks the prism. Grace keeps the blade that
 * popped it from breaking it on the follow-through. A team gets no points for its own. */
vessel_score prism_strike(skimmer_game *game, tac_id id, tac_part part, uint32_t team) {
    const tac_entity *target = tac_entity_find(game->world, id);
    uint32_t counts = tag_team(tac_entity_tag(target)) != team;
    if (part == TAC_PART_BODY) {
        shatter(game, target);
        return (vessel_score){.breaks = 1, .points = counts};
    }
    if (!is_shielded(game, id)) return (vessel_score){0}; /* An earlier blow has popped it. */
    succeeds(game, tac_physics_drop_shell(game->physics, id, SKIMMER_GRACE_TICKS));
    return (vessel_score){.pops = 1, .points = POP_POINTS * counts};
}
