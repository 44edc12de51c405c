#include "cli/cluster/flags.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cluster/store/redis.h"

/* With one region there is no line for the size to place. */
static const double UNUSED_REGION_SIZE = 1000;

static bool refuse(const char *why) {
    complain("%s", why);
    return false;
}

bool read_world_address(const cluster_flags *flags, tac_redis_address *address) {
    if (!flags->world) return refuse("--cluster needs the name of a world: --world NAME");
    return tac_redis_address_parse(flags->url, getenv(TAC_PASSWORD_VARIABLE), flags->world, address) ==
               TAC_OK ||
           refuse(tac_last_error());
}

/* 0 unless a count of regions comes next, followed by `end`. */
static uint32_t read_side(const char **text, char end) {
    char *after = NULL;
    unsigned long count = isdigit((unsigned char)**text) ? strtoul(*text, &after, 10) : 0;
    if (count == 0 || count > TAC_MAX_REGIONS || *after != end) return 0;
    *text = after + 1;
    return (uint32_t)count;
}

static bool read_grid(const cluster_flags *flags, tac_cluster_def *def) {
    const char *text = flags->regions ? flags->regions : "1x1";
    def->columns = read_side(&text, 'x');
    def->rows = def->columns ? read_side(&text, '\0') : 0;
    uint32_t count = def->columns * def->rows;
    if (count == 0 || count > TAC_MAX_REGIONS) {
        complain("--regions needs columns and rows, such as 3x2, with at most %d regions in all, not \"%s\"",
                 TAC_MAX_REGIONS, flags->regions);
        return false;
    }
    def->region_size = flags->region_size > 0 ? flags->region_size : UNUSED_REGION_SIZE;
    return count == 1 || flags->region_size > 0 || refuse("--regions needs their size: --region-size METRES");
}

/* Browsers are sent there, and every node shows it. */
static bool is_plain_web_address(const char *url) {
    const char *host = strstr(url, "://");
    if (strncmp(url, "http://", strlen("http://")) != 0 && strncmp(url, "https://", strlen("https://")) != 0)
        return false;
    for (const char *c = url; *c; c++) {
        if (!isalnum((unsigned char)*c) && !strchr(":/.-_~[]%", *c)) return false;
    }
    return strcspn(host + strlen("://"), "/") > 0 && strlen(url) < TAC_NODE_TEXT_SIZE;
}

bool read_cluster_def(const cluster_flags *flags, tac_cluster_def *def) {
    *def = (tac_cluster_def){.scene_digest = "",
                             .advertise = flags->advertise,
                             .border = flags->border,
                             .lease_ms = flags->lease_ms,
                             .checkpoint_ticks = flags->checkpoint_ticks};
    if (!flags->url) {
        bool has_others = flags->world || flags->regions || flags->advertise || flags->region_size > 0 ||
                          flags->border > 0 || flags->lease_ms || flags->checkpoint_ticks;
        return !has_others ||
               refuse("the options of a cluster, such as --world and --regions, need --cluster URL");
    }
    if (flags->advertise && !is_plain_web_address(flags->advertise))
        return refuse("--advertise needs a plain URL under 256 bytes, such as http://node1.example:8080/");
    return read_world_address(flags, &def->address) && read_grid(flags, def);
}
