/* The helm of an ace: what a keyboard and a mouse mean, whether a player or a bot holds them. */
#include "skimmer/state.h"

static const float CRUISE = 26, BOOST = 46, SLIDE = 10; /* In m/s. */
static const float RESPONSE = 5; /* Of the change of velocity that is left, per second. */
static const float BOOST_COST = 15, SHIELD_COST = 20; /* In energy a second. */
static const float TWIRL = 16;                        /* Of a drawn sword, in rad/s. */

/* Inputs come from players, so nothing in one is trusted. The reader refuses what is out of range. */
void pilot_take_input(skimmer_game *game, const tac_input *input) {
    vessel craft;
    if (!kit_is_ours(game->world, input->sender) || !vessel_read(game, input->sender, &craft) ||
        tac_controls_read(input->data, input->size, &craft.helm) != TAC_OK) {
        return;
    }
    craft.pressed |= craft.helm.buttons;
    craft.ago = input->ago;
    vessel_write(game, &craft);
}

/* Pays for one tick of something, if it is wanted and there is the energy. */
static bool affords(vessel *craft, bool wanted, float cost_a_second) {
    float cost = cost_a_second / SKIMMER_TICK_RATE;
    if (!wanted || craft->score.energy < cost) return false;
    craft->score.energy -= cost;
    return true;
}

/* A sheathed sword is disabled, or it would break all that the skimmer could steal. */
static void wield_sword(skimmer_game *game, vessel *craft, bool drawn) {
    tac_id sword = part_id(craft->id, ROLE_SWORD);
    tac_collider_def collider = tac_collider_def_default();
    if (succeeds(game, tac_physics_read_collider(game->physics, sword, &collider)) &&
        collider.enabled != drawn)
        succeeds(game, tac_physics_set_enabled(game->physics, sword, drawn));
    if (drawn) craft->sword_angle = wrapped(craft->sword_angle);
    craft->controls.sword_angle = drawn ? craft->sword_angle + TWIRL / SKIMMER_TICK_RATE : KIT_PI;
}

void pilot_steer(skimmer_game *game, vessel *craft) {
    const tac_controls *helm = &craft->helm;
    vessel_controls *controls = &craft->controls;
    uint32_t buttons = helm->buttons | craft->pressed;
    craft->pressed = 0;

    bool onwards = helm->forward > 0;
    float speed = affords(craft, onwards && buttons & TAC_BUTTON_SHIFT, BOOST_COST) ? BOOST
                  : onwards                                                         ? CRUISE
                                                                                    : SLIDE;
    tac_vec3 wanted = plus(with_length(ahead_of(helm->yaw, helm->pitch), speed * helm->forward),
                           SLIDE * helm->right, right_of(helm->yaw));
    tac_vec3 change = plus(wanted, -1, controls->velocity);
    controls->velocity =
        magnitude(change) < 0.1F ? wanted : plus(controls->velocity, RESPONSE / SKIMMER_TICK_RATE, change);

    bool lays = magnitude(controls->velocity) > CRUISE / 2;
    craft->trail = affords(craft, lays && buttons & TAC_BUTTON_E, SHIELD_COST) ? PRISM_SHIELDED : PRISM_PLAIN;
    controls->buttons = lays ? BUTTON_LAY : 0;
    if (buttons & TAC_BUTTON_LEFT_MOUSE) controls->buttons |= BUTTON_BEAM;
    if (buttons & TAC_BUTTON_SPACE) controls->buttons |= BUTTON_BLAST;
    wield_sword(game, craft, buttons & TAC_BUTTON_RIGHT_MOUSE);
}
