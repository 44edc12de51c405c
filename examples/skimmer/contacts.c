/* What a touch means: a skimmer gains energy and steals, and a sword strikes. */
#include "skimmer/state.h"

#include <math.h>

enum { MOST_SKIMS = 32 }; /* A skimmer draws energy from at most this many prisms at once. */

static float worth_of(const skimmer_game *game, uint32_t prism_tag) {
    return game->prisms[tag_index(prism_tag)].kind == PRISM_DANGER ? SKIMMER_DANGER_BONUS : 1;
}

/* A prism with no shield goes over to the skimmer's team. */
static void skim(skimmer_game *game, vessel *glider, const tac_event_side *target, uint32_t team) {
    glider->score.skims++;
    glider->score.energy += SKIMMER_GRAZE_ENERGY * worth_of(game, target->tag);
    if (target->part == TAC_PART_SHELL || team == glider->def.team) return;
    uint32_t stolen = make_tag(ROLE_PRISM, glider->def.team, tag_index(target->tag));
    if (succeeds(game, tac_entity_set_tag(game->world, target->id, stolen))) glider->score.steals++;
}

void contact_start(skimmer_game *game, const tac_event *event) {
    const tac_event_side *target = tac_event_side_tagged(event, ROLE_PRISM, ROLE_BITS);
    if (!target) return;
    /* An earlier event may have broken the prism, or this one may be about an earlier life of its id. */
    const tac_entity *living = tac_entity_find(game->world, target->id);
    if (!living || tac_entity_incarnation(living) != target->incarnation) return;

    uint32_t tool = tac_event_other_side(event, target)->tag;
    vessel *craft = &game->vessels[tag_index(tool)];
    if (tag_role(tool) == ROLE_SKIMMER) skim(game, craft, target, tag_team(tac_entity_tag(living)));
    if (tag_role(tool) == ROLE_SWORD) prism_strike(game, craft, tag_index(target->tag), target->part);
}

/* From 0 at the end of the skimmer's reach to 1 with the hull at the prism's surface, shield and all. */
static float skim_strength(skimmer_game *game, uint32_t pilot, tac_id target) {
    tac_distance gap;
    if (!succeeds(game, tac_physics_distance(game->physics, skimmer_id(ROLE_HULL, pilot), target, &gap,
                                             sizeof gap)))
        return 0;
    return fminf(fmaxf(1 - gap.distance / (SKIMMER_REACH - SKIMMER_HULL_RADIUS), 0), 1);
}

/* Tactus knows who is touching now, so the game keeps no list of skims. */
void contacts_give_energy(skimmer_game *game, uint32_t pilot) {
    vessel *glider = &game->vessels[pilot];
    if (glider->def.kind != VESSEL_GLIDER) return;
    tac_contact skims[MOST_SKIMS];
    size_t count;
    tac_id skimmer = skimmer_id(ROLE_SKIMMER, pilot);
    if (!succeeds(game, tac_physics_list_contacts(game->physics, skimmer, skims, sizeof *skims, MOST_SKIMS,
                                                  &count)))
        return;

    for (size_t i = 0; i < count && i < MOST_SKIMS; i++) {
        float strength = skim_strength(game, pilot, skims[i].other);
        glider->score.energy +=
            SKIMMER_SKIM_ENERGY / SKIMMER_TICK_RATE * strength * worth_of(game, skims[i].other_tag);
    }
}
