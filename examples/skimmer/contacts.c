/* What a touch means: a skimmer gains energy and steals, and a sword strikes. */
#include "skimmer/state.h"

enum { MOST_SKIMS = 32 }; /* A skimmer draws energy from at most this many prisms at once. */

static float worth_of(uint32_t prism_tag) {
    return tag_kind(prism_tag) == PRISM_DANGER ? SKIMMER_DANGER_BONUS : 1;
}

/* A prism with no shield goes over to the skimmer's team. */
static vessel_score skim(skimmer_game *game, const tac_event_side *target, uint32_t team) {
    uint32_t steals = target->part == TAC_PART_BODY && prism_steal(game, target->id, team);
    return (vessel_score){.energy = SKIMMER_GRAZE_ENERGY * worth_of(target->tag),
                          .skims = 1,
                          .steals = steals,
                          .points = steals};
}

void contact_start(skimmer_game *game, const tac_event *event) {
    const tac_event_side *target = tac_event_side_tagged(event, ROLE_PRISM, ROLE_BITS);
    /* An earlier event may have broken the prism, or this one may be about an earlier life of its id. */
    if (!target || !tac_event_side_entity(game->world, target)) return;

    const tac_event_side *tool = tac_event_other_side(event, target);
    uint32_t team = tag_team(tool->tag);
    vessel_credit(game, tool->parent,
                  tag_role(tool->tag) == ROLE_SKIMMER ? skim(game, target, team)
                                                      : prism_strike(game, target->id, target->part, team));
}

/* From 0 at the end of the skimmer's reach to 1 with the hull at the prism's surface, shield and all. */
static float skim_strength(skimmer_game *game, tac_id hull, tac_id target) {
    tac_distance gap;
    if (!succeeds(game, tac_physics_distance(game->physics, hull, target, &gap, sizeof gap))) return 0;
    return clamp(1 - gap.distance / (SKIMMER_REACH - SKIMMER_HULL_RADIUS), 0, 1);
}

/* Tactus knows who is touching now, so the game keeps no list of skims. */
void contacts_give_energy(skimmer_game *game, const vessel *glider) {
    if (glider->kind == VESSEL_LANCER) return;
    tac_contact skims[MOST_SKIMS];
    size_t count;
    tac_id skimmer = part_id(glider->id, ROLE_SKIMMER);
    if (!succeeds(game, tac_physics_list_contacts(game->physics, skimmer, skims, sizeof *skims, MOST_SKIMS,
                                                  &count)))
        return;

    float energy = 0;
    for (size_t i = 0; i < count && i < MOST_SKIMS; i++) {
        float strength = skim_strength(game, glider->id, skims[i].other);
        energy += SKIMMER_SKIM_ENERGY / SKIMMER_TICK_RATE * strength * worth_of(skims[i].other_tag);
    }
    if (energy > 0) vessel_credit(game, glider->id, (vessel_score){.energy = energy});
}
