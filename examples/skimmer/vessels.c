/* A vessel is a family: a hull, and attached to it a skimmer, a sword or both. This file builds one and obeys
 * its controls. */
#include "skimmer/state.h"

static const float TURNING_RATE = 12; /* Of the angle that is left, per second. */

void vessel_collider(const skimmer_game *game, const tac_entity *entity, tac_collider_def *collider) {
    uint32_t tag = tac_entity_tag(entity), role = tag_role(tag);
    bool is_ace = tag_kind(tag) == VESSEL_ACE;
    if (role == ROLE_HULL) {
        collider->body = TAC_BODY_KINEMATIC;
        collider->shape = is_ace ? tac_shape_of(game->dart) : tac_shape_ball(SKIMMER_HULL_RADIUS);
        collider->group = GROUP_HULLS;
        collider->mask = 0;
        collider->focus = true;
        return;
    }
    collider->parent = part_id(tac_entity_id(entity), role);
    collider->group = GROUP_TOOLS;
    collider->mask = GROUP_PRISMS;
    collider->shape =
        role == ROLE_SKIMMER
            ? tac_shape_ball(SKIMMER_REACH)
            : tac_shape_capsule(SKIMMER_SWORD_LENGTH / 2 - SKIMMER_SWORD_RADIUS, SKIMMER_SWORD_RADIUS);
}

/* In the hull's axes. */
static tac_position sword_centre(float angle) {
    return (tac_position){-sine(angle) * SKIMMER_SWORD_LENGTH / 2, cosine(angle) * SKIMMER_SWORD_LENGTH / 2,
                          0};
}

static tac_status spawn_part(skimmer_game *game, const vessel *craft, uint32_t role, tac_position position) {
    const char *name = role == ROLE_HULL ? craft->name : role == ROLE_SWORD ? "sword" : "skimmer";
    kit_text looks = kit_looks(team_colour(craft->team), "");
    tac_entity_def def = tac_entity_def_default();
    def.id = part_id(craft->id, role);
    def.tag = make_tag(role, craft->team, craft->kind, 0);
    def.position = position;
    kit_dress(&def, name, looks.text);
    return tac_entity_spawn(game->world, &def, NULL);
}

tac_status vessel_spawn(skimmer_game *game, vessel record, tac_position position) {
    tac_status status = spawn_part(game, &record, ROLE_HULL, position);
    if (status != TAC_OK) return status;
    status = kit_record_attach(game->physics, record.id, &record, sizeof record);
    if (status == TAC_OK && record.kind != VESSEL_LANCER)
        status = spawn_part(game, &record, ROLE_SKIMMER, (tac_position){0, 0, 0});
    if (status == TAC_OK && record.kind != VESSEL_GLIDER)
        status = spawn_part(game, &record, ROLE_SWORD, sword_centre(0));
    if (status != TAC_OK) tac_entity_despawn(game->world, record.id);
    return status;
}

tac_status skimmer_add_vessel(skimmer_game *game, vessel_def def) {
    if (def.team >= SKIMMER_TEAMS) return TAC_ERR_ARGUMENT;
    if (game->vessel_count == SKIMMER_MAX_VESSELS) return TAC_ERR_LIMIT;
    vessel record = {.id = skimmer_id(ROLE_HULL, game->vessel_count),
                     .name = "Vessel",
                     .kind = def.kind,
                     .team = def.team,
                     .trail = def.trail};
    tac_status status = vessel_spawn(game, record, def.position);
    if (status == TAC_OK) game->vessel_count++;
    return status;
}

static bool in_range(const vessel_controls *controls) {
    tac_vec3 velocity = controls->velocity;
    return fabsf(velocity.x) <= SKIMMER_TOP_SPEED && fabsf(velocity.y) <= SKIMMER_TOP_SPEED &&
           fabsf(velocity.z) <= SKIMMER_TOP_SPEED && isfinite(controls->sword_angle);
}

tac_status skimmer_steer(skimmer_game *game, uint32_t pilot, vessel_controls controls) {
    vessel craft;
    if (!in_range(&controls) || !vessel_read(game, skimmer_id(ROLE_HULL, pilot), &craft)) return TAC_OK;
    craft.controls = controls;
    return kit_record_write(game->world, craft.id, &craft, sizeof craft);
}

/* The sword is swept along the way, so it misses nothing between two ticks. */
static void swing(skimmer_game *game, vessel *lancer) {
    float most = SKIMMER_SWING_SPEED / SKIMMER_TICK_RATE;
    float angle = clamp(lancer->controls.sword_angle, lancer->sword_angle - most, lancer->sword_angle + most);
    if (angle == lancer->sword_angle) return;
    lancer->sword_angle = angle;
    tac_quat rotation = {0, 0, sine(angle / 2), cosine(angle / 2)};
    succeeds(game, tac_physics_move_to(game->physics, part_id(lancer->id, ROLE_SWORD), sword_centre(angle),
                                       &rotation));
}

/* The hull turns after the helm, by the shorter way. */
static void turn(skimmer_game *game, const vessel *craft, const tac_entity *hull) {
    tac_quat a = tac_entity_rotation(hull), b = rotation_of(craft->helm.yaw, craft->helm.pitch);
    tac_vec3 half_turn = {a.w * b.x - b.w * a.x + a.y * b.z - a.z * b.y,
                          a.w * b.y - b.w * a.y + a.z * b.x - a.x * b.z,
                          a.w * b.z - b.w * a.z + a.x * b.y - a.y * b.x};
    float rate = copysignf(2 * TURNING_RATE, a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w);
    succeeds(game, tac_entity_write_angular_velocity(game->world, hull,
                                                     plus((tac_vec3){0, 0, 0}, rate, half_turn)));
}

void vessel_fly(skimmer_game *game, tac_id id) {
    vessel craft;
    if (!vessel_read(game, id, &craft)) return;
    const tac_entity *hull = tac_entity_find(game->world, id);
    if (craft.pilot == PILOT_BOT) bot_take_helm(game, &craft);
    if (craft.pilot != PILOT_NOBODY) {
        pilot_steer(game, &craft);
        turn(game, &craft, hull);
    }
    uint32_t buttons = craft.controls.buttons;
    craft.controls.buttons &= BUTTON_LAY;
    succeeds(game, tac_entity_write_velocity(game->world, hull, craft.controls.velocity));
    if (craft.kind != VESSEL_GLIDER) swing(game, &craft);

    if (craft.charging > 0) craft.charging--;
    bool blasts = buttons & BUTTON_BLAST && craft.charging == 0 && craft.score.energy >= SKIMMER_BLAST_COST;
    bool beams = buttons & BUTTON_BEAM && craft.charging == 0 && !blasts;
    if (blasts) craft.score.energy -= SKIMMER_BLAST_COST;
    if (blasts || beams) craft.charging = blasts ? 2 * SKIMMER_CHARGING_TICKS : SKIMMER_CHARGING_TICKS;
    /* First, since what follows adds to its score. */
    vessel_write(game, &craft);
    if (blasts) blast_fire(game, &craft);
    if (beams) beam_fire(game, &craft);
    if (buttons & BUTTON_LAY && game->tick % SKIMMER_LAYING_TICKS == 0) prism_lay(game, &craft);
}
