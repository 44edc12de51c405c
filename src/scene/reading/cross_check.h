/* The checks that need the whole file: that each id names something, and that the world never overflows. */
#pragma once

#include "scene/state.h"

/* @param waiting  the scene's own entities that are not spawned yet. The scene's script must be sorted. */
bool tac_cross_check(tac_scene *scene, const tac_script *waiting, tac_fault *fault);

/* Places a fault in an action of the list under the top-level key `list`. Returns false. */
bool tac_fault_in_list(tac_fault *fault, const char *list, const tac_action *action);

/* Refuses an entity whose parent, of this name, is an attachment. Returns false. */
bool tac_refuse_attached_parent(tac_fault *fault, const char *parent);
