/* What the game's files share. Poses, shapes and shields are not here: Tactus holds them. */
#pragma once

#include "skimmer/skimmer.h"

/* Collision groups. Vessels touch prisms only. */
enum { GROUP_VESSELS = 1 << 0, GROUP_PRISMS = 1 << 1 };

typedef struct vessel {
    vessel_def def;
    vessel_controls controls;
    float sword_angle; /* Where the sword is, on its way to that of the controls. */
    vessel_score score;
} vessel;

typedef struct prism {
    prism_kind kind;
    tac_id layer; /* The hull that laid it; nil for a prism of the level. */
    uint64_t laid_tick;
    uint64_t popped_tick; /* 0 for never. */
} prism;

struct skimmer_game {
    tac_world *world;
    tac_physics *physics;
    uint64_t tick;
    tac_status trouble; /* The first error of this tick's hooks. */

    vessel vessels[SKIMMER_MAX_VESSELS];
    uint32_t vessel_count;

    uint32_t pool_size;
    uint64_t prisms_made;
    prism *prisms; /* A ring: prism n is at n % pool_size. */
    tac_hit *hits; /* Room for a blast that reaches the whole pool. */
};

/* A hook cannot return an error, so it leaves it here for skimmer_tick. True if there was none. */
static inline bool succeeds(skimmer_game *game, tac_status status) {
    if (game->trouble == TAC_OK) game->trouble = status;
    return status == TAC_OK;
}

/* prisms.c */
void prism_collider(const skimmer_game *game, uint32_t index, tac_collider_def *collider);
void prism_lay(skimmer_game *game, uint32_t pilot);
void prisms_grow(skimmer_game *game);
void prism_strike(skimmer_game *game, vessel *striker, uint32_t index, tac_part part);

/* vessels.c */
void vessel_collider(uint32_t tag, tac_collider_def *collider);
void vessel_take_input(skimmer_game *game, const tac_input *input);
void vessel_fly(skimmer_game *game, uint32_t pilot);

/* contacts.c */
void contact_start(skimmer_game *game, const tac_event *event);
void contacts_give_energy(skimmer_game *game, uint32_t pilot);
