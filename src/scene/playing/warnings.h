/* The wording of warnings. */
#pragma once

#include "scene/state.h"

/* Says that an action is skipped and why, going by its status and the library's last error. */
void tac_describe_failure(const tac_scene *scene, const tac_full_action *action, tac_status status,
                          char *text, size_t capacity);
