/** All of Tactus that works without physics. */
#ifndef TACTUS_CORE_H
#define TACTUS_CORE_H

#include <tactus/base.h>
#include <tactus/controls.h>
#include <tactus/entity.h>
#include <tactus/game.h>
#include <tactus/id.h>
#include <tactus/limits.h>
#include <tactus/loop.h>
#include <tactus/module.h>
#include <tactus/players.h>
#include <tactus/rollback.h>
#include <tactus/snapshot.h>
#include <tactus/world.h>

#endif
