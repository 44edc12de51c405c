/* Bots fly from one place on the course to another, and use what they have now and then. */
#include "skimmer/state.h"

/* A bot's mood changes this often. */
enum { MOOD_TICKS = 2 * SKIMMER_TICK_RATE, MOODS = 8, BLASTING_TICKS = 12 * SKIMMER_TICK_RATE };

static const float ARRIVAL = 16, SCATTER = 5; /* In metres. The first is more than it needs to turn in. */
static const float STEERING = 2.2F / SKIMMER_TICK_RATE; /* Radians a tick, at the most. */

static void choose_goal(vessel *bot) {
    tac_vec3 offset;
    offset.x = chance(&bot->seed);
    offset.y = chance(&bot->seed);
    offset.z = chance(&bot->seed);
    bot->goal = moved(course_point(KIT_PI * chance(&bot->seed)), SCATTER, offset);
}

tac_status bot_spawn(skimmer_game *game) {
    static const char *const names[] = {"Swift", "Kite", "Tern", "Merlin", "Petrel", "Skua"};
    enum { NAMES = sizeof names / sizeof *names };
    uint32_t index = game->vessel_count;
    vessel bot = {.id = skimmer_id(ROLE_HULL, index),
                  .kind = VESSEL_ACE,
                  .team = (index + 1) % NEUTRAL_TEAM,
                  .pilot = PILOT_BOT,
                  .seed = 7919 * (index + 1)};
    kit_name(bot.name, names[index % NAMES], index / NAMES);
    choose_goal(&bot);
    /* Those who join take places from the other end. */
    tac_position start = course_start(SKIMMER_MAX_VESSELS - 1 - index, &bot.helm.yaw);
    tac_status status = vessel_spawn(game, bot, start);
    if (status == TAC_OK) game->vessel_count++;
    return status;
}

void bot_take_helm(skimmer_game *game, vessel *bot) {
    static const uint32_t moods[MOODS] = {0,
                                          TAC_BUTTON_E,
                                          0,
                                          TAC_BUTTON_LEFT_MOUSE,
                                          TAC_BUTTON_SHIFT,
                                          0,
                                          TAC_BUTTON_RIGHT_MOUSE,
                                          TAC_BUTTON_LEFT_MOUSE};
    tac_vec3 way = way_between(tac_entity_position(tac_entity_find(game->world, bot->id)), bot->goal);
    if (magnitude(way) < ARRIVAL) choose_goal(bot);

    tac_controls *helm = &bot->helm;
    way = with_length(way, 1);
    float to_the_right = dot(way, right_of(helm->yaw));
    if (dot(way, ahead_of(helm->yaw, 0)) < 0) to_the_right = copysignf(1, to_the_right);
    helm->yaw = wrapped(helm->yaw - STEERING * clamp(3 * to_the_right, -1, 1));
    helm->pitch += STEERING * clamp(3 * (way.y - sine(helm->pitch)), -1, 1);
    helm->forward = 0.85F;
    helm->buttons = moods[(game->tick / MOOD_TICKS + 3 * bot->id.low) % MOODS];
    if ((game->tick + MOOD_TICKS * bot->id.low) % BLASTING_TICKS == 0) helm->buttons |= TAC_BUTTON_SPACE;
}
