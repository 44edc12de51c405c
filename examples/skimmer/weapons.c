/* The blast, which is an overlap, and the beam, which is a ball cast into the past. */
#include "skimmer/state.h"

enum { HIT_POINTS = 10 };

static const float BEAM_RANGE = 90, BEAM_RADIUS = 1.2F, DRAWN_RADIUS = 0.05F; /* In metres. */
static const float DRAIN = 25; /* The most energy that a beam takes from a rival. */

/* Strikes every prism in range, once. */
void blast_fire(skimmer_game *game, const vessel *blaster) {
    tac_overlap_query query = tac_overlap_query_default();
    query.position = tac_entity_position(tac_entity_find(game->world, blaster->id));
    query.shape = tac_shape_ball(SKIMMER_BLAST_RADIUS);
    query.mask = GROUP_PRISMS;
    size_t count = 0;
    succeeds(game, tac_physics_overlap(game->physics, &query, game->hits, sizeof(tac_hit),
                                       SKIMMER_MOST_BLASTED, &count));
    for (size_t i = 0; i < count && i < SKIMMER_MOST_BLASTED; i++)
        vessel_credit(game, blaster->id,
                      prism_strike(game, game->hits[i].id, game->hits[i].part, blaster->team));
    succeeds(game,
             kit_flash_ball(game->physics, query.position, SKIMMER_BLAST_RADIUS, team_colour(blaster->team)));
}

static void drain(skimmer_game *game, const vessel *shooter, tac_id id) {
    vessel rival;
    if (!vessel_read(game, id, &rival) || rival.team == shooter->team) return;
    float taken = fminf(rival.score.energy, DRAIN);
    vessel_credit(game, id, (vessel_score){.energy = -taken});
    vessel_credit(game, shooter->id, (vessel_score){.energy = taken, .points = HIT_POINTS});
    succeeds(game, kit_announce(game->world, kit_format("%s drained %s", shooter->name, rival.name).text));
}

/* It goes where the crosshair was. A pilot sees their own hull as late as everything else, and flight is
 * smooth enough for the velocity to say where that was. */
void beam_fire(skimmer_game *game, const vessel *shooter) {
    const tac_entity *hull = tac_entity_find(game->world, shooter->id);
    tac_position origin =
        moved(tac_entity_position(hull), -shooter->ago / SKIMMER_TICK_RATE, tac_entity_velocity(hull));
    origin.y += SKIMMER_SIGHT_HEIGHT;

    tac_cast_query beam = tac_cast_query_default();
    beam.ray = (tac_ray){origin, ahead_of(shooter->helm.yaw, shooter->helm.pitch), BEAM_RANGE};
    beam.shape = tac_shape_ball(BEAM_RADIUS);
    beam.ago = shooter->ago;
    beam.ignore = &shooter->id;
    beam.ignore_count = 1;
    /* A rival comes first: its own trail would otherwise shelter it from behind. */
    tac_hit hit;
    size_t count = 0;
    beam.mask = GROUP_HULLS;
    succeeds(game, tac_physics_cast(game->physics, &beam, &hit, sizeof hit, 1, &count));
    beam.mask = GROUP_PRISMS;
    if (count == 0) succeeds(game, tac_physics_cast(game->physics, &beam, &hit, sizeof hit, 1, &count));

    tac_position end = count > 0 ? hit.point : moved(origin, BEAM_RANGE, beam.ray.direction);
    succeeds(game, kit_flash_line(game->physics, tac_entity_position(hull), end, DRAWN_RADIUS,
                                  team_colour(shooter->team)));
    if (count == 0) return;
    if (tag_role(hit.tag) == ROLE_HULL) {
        drain(game, shooter, hit.id);
    } else {
        vessel_credit(game, shooter->id, prism_strike(game, hit.id, hit.part, shooter->team));
    }
}
