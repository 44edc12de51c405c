/* A snapshot's envelope and its three sections. docs/snapshots.md has the format. Any change to what is
 * durable needs a new version, a reader that still takes every older one, and a new fixture. */
#pragma once

#include "core/world.h"

typedef struct tac_sections {
    tac_span world;
    tac_span simulation; /* empty in a world without one */
    tac_span game;
} tac_sections;

/* Checks that the bytes are one whole, undamaged snapshot. */
tac_status tac_sections_open(tac_span bytes, tac_sections *sections);

/* The first section. A reader fills in a world that has just been made. */
void tac_code_world(tac_codec *codec, tac_world *world);
