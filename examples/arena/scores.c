/* What happens to players, what it is worth, and what they are shown of it. */
#include "arena/state.h"

enum { KILL_POINTS = 5, POP_POINTS = 1, HUD_TICKS = 10, SMARTING_TICKS = 6 };
enum { SAFE_COLOUR = 0x9aa7b8, SMARTING_COLOUR = 0xffffff };

static const kit_camera FIRST_PERSON = {0, ARENA_EYE_HEIGHT};

/* In place of the scores, until a new player has got going. */
static const char RULES[] = "Points come from kills, popped shields, and being alone in the hut. "
                            "Click fires, E throws, Space jumps. Green heals; orange gives grenades.";

static void suffer(player *victim, const news *harm) {
    if (victim->status.health <= 0 || victim->safe > 0) return;
    victim->status.health -= (float)harm->damage;
    victim->status.hurt_how = harm->how;
    victim->hurt_by = harm->by;
    victim->smarting = SMARTING_TICKS;
}

static void count_kill(arena_game *game, player *killer, const news *kill) {
    static const char *const verbs[] = {[HARM_BODY_SHOT] = "shot",
                                        [HARM_HEAD_SHOT] = "sniped",
                                        [HARM_BLAST] = "blew up",
                                        [HARM_COLLISION] = "flattened"};
    killer->status.kills++;
    killer->status.points += KILL_POINTS;
    succeeds(game, kit_announce(game->world,
                                kit_format("%s %s %s", killer->name, verbs[kill->how], kill->victim).text));
}

void player_tell(arena_game *game, tac_id id, news what) {
    player self;
    if (!kit_is_ours(game->world, id) || !player_read(game, id, &self)) {
        succeeds(game, kit_news_send(game->world, id, &what, sizeof what));
        return;
    }
    arena_status *status = &self.status;
    switch (what.kind) {
    case NEWS_HARM: suffer(&self, &what); break;
    case NEWS_KILL: count_kill(game, &self, &what); break;
    case NEWS_MEDKIT: status->health = fminf(status->health + ARENA_MEDKIT_HEALTH, ARENA_FULL_HEALTH); break;
    case NEWS_GRENADES: status->grenades = ARENA_MAX_GRENADES; break;
    case NEWS_POP: status->points += POP_POINTS; break;
    case NEWS_ZONE: status->points += ++status->zone_ticks % ARENA_TICK_RATE == 0; break;
    }
    status->pickups += what.kind == NEWS_MEDKIT || what.kind == NEWS_GRENADES;
    player_write(game, &self);
}

void player_hurt(arena_game *game, tac_id id, float damage, arena_harm how, tac_id by) {
    if (damage > 0) player_tell(game, id, (news){.kind = NEWS_HARM, .damage = damage, .how = how, .by = by});
}

/* Walks the players of this world, from NULL, reading each into `record`. */
static const tac_entity *next_player(const arena_game *game, const tac_entity *entity, player *record) {
    while ((entity = tac_world_next_entity(game->world, entity))) {
        if (tac_entity_tag(entity) == ARENA_PLAYER && player_read(game, tac_entity_id(entity), record)) break;
    }
    return entity;
}

static void show(arena_game *game, const player *self, const player *leader, bool with_hud) {
    const arena_status *status = &self->status;
    double health = ceilf(status->health);
    uint32_t colour = self->smarting ? SMARTING_COLOUR : self->safe ? SAFE_COLOUR : self->colour;
    succeeds(game,
             kit_paint(game->world, self->id, colour, kit_format("%s · %.0f", self->name, health).text));
    if (self->kind != PLAYER_HUMAN || !with_hud) return;
    kit_text line = kit_format(
        "Health %.0f · Grenades %u · %s", health, status->grenades,
        kit_standing(status->points, ARENA_WINNING_POINTS, leader->name, leader->status.points).text);
    bool is_new = self->safe > 0 && status->deaths == 0 && status->points == 0;
    succeeds(game, kit_show_hud(game->world, self->id, FIRST_PERSON, is_new ? RULES : line.text));
}

void scores_show(arena_game *game, uint64_t tick) {
    player self, leader = {0};
    for (const tac_entity *entity = NULL; (entity = next_player(game, entity, &self));) {
        if (self.status.points > leader.status.points) leader = self;
    }
    bool won = leader.status.points >= ARENA_WINNING_POINTS;
    if (won) succeeds(game, kit_announce(game->world, kit_format("%s wins the round!", leader.name).text));
    for (const tac_entity *entity = NULL; (entity = next_player(game, entity, &self));) {
        show(game, &self, &leader, tick % HUD_TICKS == 0);
        if (!won) continue;
        self.status.points = 0;
        player_write(game, &self);
    }
}
