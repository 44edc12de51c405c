/* The options that name a clustered world, and those that make `tactus serve` one of its nodes. */
#pragma once

#include "cli/subcommand.h"
#include "cluster/driver.h"

/* Zeros for what was not given. */
typedef struct cluster_flags {
    const char *url, *world, *regions, *advertise;
    float region_size, border;
    uint32_t lease_ms, checkpoint_ticks;
} cluster_flags;

/* Rows for the table of a subcommand whose arguments have a cluster_flags. */
// NOLINTBEGIN(bugprone-macro-parentheses): `flags` is the name of a member
#define WORLD_OPTIONS(type, flags)                                                      \
    TEXT_OPTION(type, flags.url, "--cluster", "URL",                                    \
                "redis://[user:password@]host:port/db; or set " TAC_PASSWORD_VARIABLE), \
        TEXT_OPTION(type, flags.world, "--world", "NAME", "the world's name in that Redis")

#define NODE_OPTIONS(type, flags)                                                          \
    WORLD_OPTIONS(type, flags),                                                            \
        TEXT_OPTION(type, flags.regions, "--regions", "CxR",                               \
                    "the world's grid: columns along x, rows along z; default 1x1"),       \
        LENGTH_OPTION(type, flags.region_size, "--region-size", "METRES", 1000000,         \
                      "a region's side; outer regions have no outer edge"),                \
        LENGTH_OPTION(type, flags.border, "--border", "METRES", 1000000,                   \
                      "how far a region sees and touches into its neighbours; default 8"), \
        TEXT_OPTION(type, flags.advertise, "--advertise", "URL",                           \
                    "where clients reach this node; default: its own address"),            \
        COUNT_OPTION(type, flags.lease_ms, "--lease-ms", "MS", 100, 600000,                \
                     "how long a silent node keeps its region; default 1000"),             \
        COUNT_OPTION(type, flags.checkpoint_ticks, "--checkpoint-ticks", "N", 1, 100000,   \
                     "ticks between a region's checkpoints; default: 5 s of them")
// NOLINTEND(bugprone-macro-parentheses)

/* These complain and return false if the flags are bad. */
bool read_world_address(const cluster_flags *flags, tac_redis_address *address);

/* Without --cluster, it only refuses the other flags. It leaves the scene's digest to the caller. */
bool read_cluster_def(const cluster_flags *flags, tac_cluster_def *def);
