/* A vessel is a family: a hull, and attached to it a skimmer or a sword. This file builds one and obeys its
 * controls. */
#include "skimmer/state.h"

#include <math.h>

void vessel_collider(uint32_t tag, tac_collider_def *collider) {
    collider->group = GROUP_VESSELS;
    collider->mask = GROUP_PRISMS;
    if (tag_role(tag) == ROLE_HULL) {
        collider->body = TAC_BODY_KINEMATIC;
        collider->shape = tac_shape_ball(SKIMMER_HULL_RADIUS);
        collider->sensor = true;
        collider->focus = true;
        return;
    }
    collider->parent = skimmer_id(ROLE_HULL, tag_index(tag));
    collider->shape =
        tag_role(tag) == ROLE_SKIMMER
            ? tac_shape_ball(SKIMMER_REACH)
            : tac_shape_capsule(SKIMMER_SWORD_LENGTH / 2 - SKIMMER_SWORD_RADIUS, SKIMMER_SWORD_RADIUS);
}

/* In the hull's axes. */
static tac_position sword_centre(double angle) {
    return (tac_position){-sin(angle) * SKIMMER_SWORD_LENGTH / 2, cos(angle) * SKIMMER_SWORD_LENGTH / 2, 0};
}

static tac_status spawn_part(skimmer_game *game, uint32_t role, uint32_t team, tac_position position) {
    tac_entity_def def = tac_entity_def_default();
    def.id = skimmer_id(role, game->vessel_count);
    def.tag = make_tag(role, team, game->vessel_count);
    def.position = position;
    return tac_entity_spawn(game->world, &def, NULL);
}

tac_status skimmer_add_vessel(skimmer_game *game, vessel_def def) {
    if (def.team >= SKIMMER_TEAMS) return TAC_ERR_ARGUMENT;
    if (game->vessel_count == SKIMMER_MAX_VESSELS) return TAC_ERR_LIMIT;
    tac_status status = spawn_part(game, ROLE_HULL, def.team, def.position);
    if (status != TAC_OK) return status;

    status = def.kind == VESSEL_GLIDER ? spawn_part(game, ROLE_SKIMMER, def.team, (tac_position){0, 0, 0})
                                       : spawn_part(game, ROLE_SWORD, def.team, sword_centre(0));
    if (status != TAC_OK) {
        tac_entity_despawn(game->world, skimmer_id(ROLE_HULL, game->vessel_count));
        return status;
    }
    game->vessels[game->vessel_count++] = (vessel){.def = def};
    return TAC_OK;
}

tac_status skimmer_steer(skimmer_game *game, uint32_t pilot, vessel_controls controls) {
    return tac_world_queue_input(game->world, skimmer_id(ROLE_HULL, pilot), &controls, sizeof controls);
}

static bool in_range(const vessel_controls *controls) {
    tac_vec3 velocity = controls->velocity;
    return fabsf(velocity.x) <= SKIMMER_TOP_SPEED && fabsf(velocity.y) <= SKIMMER_TOP_SPEED &&
           fabsf(velocity.z) <= SKIMMER_TOP_SPEED && isfinite(controls->sword_angle);
}

/* Inputs come from players, so nothing in one is trusted. */
void vessel_take_input(skimmer_game *game, const tac_input *input) {
    uint32_t tag = tac_entity_tag(tac_entity_find(game->world, input->sender));
    const vessel_controls *controls = input->data;
    if (tag_role(tag) != ROLE_HULL || input->size != sizeof *controls || !in_range(controls)) return;
    game->vessels[tag_index(tag)].controls = *controls;
}

/* The sword is swept along the way, so it misses nothing between two ticks. */
static void swing(skimmer_game *game, uint32_t pilot) {
    vessel *lancer = &game->vessels[pilot];
    float most = SKIMMER_SWING_SPEED / SKIMMER_TICK_RATE;
    float angle =
        fminf(fmaxf(lancer->controls.sword_angle, lancer->sword_angle - most), lancer->sword_angle + most);
    if (angle == lancer->sword_angle) return;
    lancer->sword_angle = angle;
    tac_quat rotation = {0, 0, sinf(angle / 2), cosf(angle / 2)};
    succeeds(game, tac_physics_move_to(game->physics, skimmer_id(ROLE_SWORD, pilot), sword_centre(angle),
                                       &rotation));
}

/* Strikes every prism in range, once. */
static void blast(skimmer_game *game, vessel *blaster, tac_position centre) {
    tac_overlap_query query = tac_overlap_query_default();
    query.position = centre;
    query.shape = tac_shape_ball(SKIMMER_BLAST_RADIUS);
    query.mask = GROUP_PRISMS;
    size_t count;
    if (!succeeds(game, tac_physics_overlap(game->physics, &query, game->hits, sizeof(tac_hit),
                                            game->pool_size, &count)))
        return;
    for (size_t i = 0; i < count; i++)
        prism_strike(game, blaster, tag_index(game->hits[i].tag), game->hits[i].part);
    blaster->score.energy -= SKIMMER_BLAST_COST;
}

void vessel_fly(skimmer_game *game, uint32_t pilot) {
    vessel *craft = &game->vessels[pilot];
    const tac_entity *hull = tac_entity_find(game->world, skimmer_id(ROLE_HULL, pilot));
    uint32_t buttons = craft->controls.buttons;
    craft->controls.buttons &= ~(uint32_t)BUTTON_BLAST;

    succeeds(game, tac_entity_write_velocity(game->world, hull, craft->controls.velocity));
    if (craft->def.kind == VESSEL_LANCER) swing(game, pilot);
    if (buttons & BUTTON_BLAST && craft->score.energy >= SKIMMER_BLAST_COST)
        blast(game, craft, tac_entity_position(hull));
    if (buttons & BUTTON_LAY && game->tick % SKIMMER_LAYING_TICKS == 0) prism_lay(game, pilot);
}
