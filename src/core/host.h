/* What the program that makes a game keeps in its tac_setup. Modules never see inside, so it may change. */
#pragma once

#include <tactus/module.h>

typedef struct tac_host {
    struct tac_workers *workers; /* or NULL */
    /* Takes the place of tac_physics_create, unless it is NULL. */
    tac_status (*make_physics)(void *user, const struct tac_physics_def *def, struct tac_physics **physics);
    void *user;
} tac_host;
