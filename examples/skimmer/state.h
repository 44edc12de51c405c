/* What the game's files share. Poses, shapes and shields are not here: Tactus holds them. So it does each
 * vessel's record, which is why the game can be saved, replayed and split among regions. */
#pragma once

#include "kit/maths.h"
#include "kit/records.h"
#include "kit/serving.h"
#include "kit/show.h"
#include "skimmer/skimmer.h"

/* Collision groups. Skimmers and swords touch prisms only, and only a beam meets a hull. */
enum { GROUP_TOOLS = 1 << 0, GROUP_PRISMS = 1 << 1, GROUP_HULLS = 1 << 2 };

/* The index of a prism that is not from the pool. It comes back after it is broken. */
enum { OF_THE_COURSE = SKIMMER_MAX_POOL_SIZE };

enum { NEUTRAL_TEAM = SKIMMER_TEAMS - 1 };

/* Who is at the helm. With nobody, skimmer_steer sets the controls. */
typedef enum pilot_kind { PILOT_NOBODY, PILOT_HUMAN, PILOT_BOT } pilot_kind;

/* These are stored and sent as bytes. */
#pragma GCC diagnostic push
#pragma GCC diagnostic error "-Wpadded"

typedef struct vessel {
    tac_id id;
    tac_position goal; /* Of a bot. */
    char name[KIT_NAME_SIZE];
    vessel_kind kind;
    uint32_t team;
    prism_kind trail;
    vessel_controls controls;
    float sword_angle; /* Where the sword is, on its way to that of the controls. */
    vessel_score score;

    pilot_kind pilot;
    tac_controls helm;
    uint32_t pressed;  /* Every button since the last tick, so that a short click is not lost. */
    float ago;         /* How far behind the pilot's screen is. */
    uint32_t charging; /* Ticks until the next beam or blast. */
    uint32_t seed;
} vessel;

typedef struct prism {
    tac_id id;    /* Nil lets the world choose. */
    tac_id layer; /* The hull that laid it; nil for a prism of the level. */
    uint64_t laid_tick;
} prism;

#pragma GCC diagnostic pop

struct skimmer_game {
    tac_world *world;
    tac_physics *physics;
    tac_geometry *dart; /* The hull of an ace. */
    bool served;
    uint64_t tick;
    tac_status trouble;    /* The first error of this tick's hooks. */
    uint32_t vessel_count; /* Added before play. */
    uint32_t joins;

    uint32_t pool_size;
    uint64_t prisms_made;
    prism *prisms; /* A ring: prism n is at n % pool_size. */
    tac_hit hits[SKIMMER_MOST_BLASTED];
};

static inline bool succeeds(skimmer_game *game, tac_status status) {
    return kit_succeeds(&game->trouble, status);
}

/* The id of a hull's skimmer or sword. */
static inline tac_id part_id(tac_id hull, uint32_t role) {
    return (tac_id){hull.high ^ ROLE_HULL ^ role, hull.low};
}

static inline uint32_t team_colour(uint32_t team) {
    static const uint32_t colours[SKIMMER_TEAMS] = {0x2fd0a0, 0xf0508c, 0x7f8cff, 0x9aa7b8};
    return colours[team];
}

static inline bool vessel_read(const skimmer_game *game, tac_id id, vessel *record) {
    return kit_record_read(game->world, id, record, sizeof *record);
}

static inline void vessel_write(skimmer_game *game, const vessel *record) {
    succeeds(game, kit_record_write(game->world, record->id, record, sizeof *record));
}

/* game.c. A game from game_allocate has no world yet. */
skimmer_game *game_allocate(uint32_t pool_size);
void game_free(void *state);
tac_physics_def game_physics_def(skimmer_game *game, tac_physics_game *hooks);

/* course.c */
tac_status course_build(skimmer_game *game);
tac_position course_start(uint32_t number, float *yaw);
tac_position course_point(float angle);

/* prisms.c */
void prism_collider(const skimmer_game *game, uint32_t tag, tac_collider_def *collider);
tac_status prism_place(skimmer_game *game, prism_kind kind, tac_position position, tac_quat rotation,
                       uint32_t arm_after);
void prism_lay(skimmer_game *game, const vessel *layer);
void prisms_grow(skimmer_game *game);
bool prism_steal(skimmer_game *game, tac_id id, uint32_t team);
vessel_score prism_strike(skimmer_game *game, tac_id id, tac_part part, uint32_t team);

/* vessels.c */
void vessel_collider(const skimmer_game *game, const tac_entity *entity, tac_collider_def *collider);
tac_status vessel_spawn(skimmer_game *game, vessel record, tac_position position);
void vessel_fly(skimmer_game *game, tac_id id);

/* pilots.c */
void pilot_take_input(skimmer_game *game, const tac_input *input);
void pilot_steer(skimmer_game *game, vessel *craft);

/* bots.c */
tac_status bot_spawn(skimmer_game *game);
void bot_take_helm(skimmer_game *game, vessel *bot);

/* weapons.c */
void blast_fire(skimmer_game *game, const vessel *blaster);
void beam_fire(skimmer_game *game, const vessel *shooter);

/* contacts.c */
void contact_start(skimmer_game *game, const tac_event *event);
void contacts_give_energy(skimmer_game *game, const vessel *glider);

/* scores.c. A gain is added to the score of a vessel, which may be in another region. */
void vessel_credit(skimmer_game *game, tac_id id, vessel_score gain);
const tac_entity *next_vessel(const skimmer_game *game, const tac_entity *previous, vessel *record);
void scores_show(skimmer_game *game);
