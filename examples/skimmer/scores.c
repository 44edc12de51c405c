/* Scores and rounds, and what players are shown of them. */
#include "skimmer/state.h"

enum { HUD_TICKS = 10 };

static const kit_camera CHASE = {15, SKIMMER_SIGHT_HEIGHT};

/* In place of the scores, until a new player has got going. */
static const char RULES[] =
    "W flies. Skim prisms to steal them and gain energy for Shift (boost), Space (blast) and "
    "E (shields). Left click fires a beam; right click draws the sword.";

void vessel_credit(skimmer_game *game, tac_id id, vessel_score gain) {
    vessel craft;
    if (!kit_is_ours(game->world, id) || !vessel_read(game, id, &craft)) {
        succeeds(game, kit_news_send(game->world, id, &gain, sizeof gain));
        return;
    }
    vessel_score *score = &craft.score;
    float most = craft.kind == VESSEL_ACE ? SKIMMER_FULL_ENERGY : INFINITY;
    score->energy = clamp(score->energy + gain.energy, 0, most);
    score->skims += gain.skims;
    score->steals += gain.steals;
    score->pops += gain.pops;
    score->breaks += gain.breaks;
    score->laid += gain.laid;
    score->points += gain.points;
    vessel_write(game, &craft);
}

/* Walks the vessels of this world, from NULL. In a cluster each is met by the one region that owns it. */
const tac_entity *next_vessel(const skimmer_game *game, const tac_entity *previous, vessel *record) {
    const tac_entity *entity = previous;
    while ((entity = tac_world_next_entity(game->world, entity))) {
        if (tag_role(tac_entity_tag(entity)) == ROLE_HULL && vessel_read(game, tac_entity_id(entity), record))
            break;
    }
    return entity;
}

static void show(skimmer_game *game, const vessel *craft, const vessel *leader) {
    uint32_t points = craft->score.points;
    succeeds(game, kit_paint(game->world, craft->id, team_colour(craft->team),
                             kit_format("%s · %u", craft->name, points).text));
    if (craft->pilot != PILOT_HUMAN) return;
    kit_text line =
        kit_format("Energy %.0f · %s", (double)floorf(craft->score.energy),
                   kit_standing(points, SKIMMER_WINNING_POINTS, leader->name, leader->score.points).text);
    succeeds(game, kit_show_hud(game->world, craft->id, CHASE, craft->score.laid == 0 ? RULES : line.text));
}

void scores_show(skimmer_game *game) {
    if (game->tick % HUD_TICKS != 0) return;
    vessel craft, leader = {0};
    for (const tac_entity *hull = NULL; (hull = next_vessel(game, hull, &craft));) {
        if (craft.score.points > leader.score.points) leader = craft;
    }
    bool won = leader.score.points >= SKIMMER_WINNING_POINTS;
    if (won) succeeds(game, kit_announce(game->world, kit_format("%s wins the round!", leader.name).text));
    for (const tac_entity *hull = NULL; (hull = next_vessel(game, hull, &craft));) {
        show(game, &craft, &leader);
        if (!won) continue;
        craft.score.points = 0;
        vessel_write(game, &craft);
    }
}
