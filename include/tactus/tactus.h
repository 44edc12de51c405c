/** Core and physics: all that a game needs. */
#ifndef TACTUS_TACTUS_H
#define TACTUS_TACTUS_H

#include <tactus/character.h>
#include <tactus/collider.h>
#include <tactus/commands.h>
#include <tactus/core.h>
#include <tactus/diff.h>
#include <tactus/events.h>
#include <tactus/geometry.h>
#include <tactus/joints.h>
#include <tactus/physics.h>
#include <tactus/queries.h>
#include <tactus/shape.h>
#include <tactus/shell.h>
#include <tactus/stats.h>
#include <tactus/workers.h>

#endif
