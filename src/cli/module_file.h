/* Loading a game from a shared object. */
#pragma once

#include <tactus/module.h>

/* The module, which stays loaded until the process ends; or NULL, after a complaint that names the cause. */
const tac_module *load_module(const char *path);
