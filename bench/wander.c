/* The game of the cluster's benchmark: each entity with tag 1 walks, and picks a new heading every two
 * seconds, for as long as the nodes run. */
#include <math.h>
#include <tactus/tactus.h>

#include "support/random.h"

enum { TICK_RATE = 20, TICKS_ON_ONE_HEADING = 2 * TICK_RATE, WALKER = 1 };

static void on_tick(void *user, const tac_tick *tick) {
    (void)user;
    for (const tac_entity *walker = tac_world_next_entity(tick->world, NULL); walker;
         walker = tac_world_next_entity(tick->world, walker)) {
        if (tac_entity_tag(walker) != WALKER) continue;
        tac_id id = tac_entity_id(walker);
        uint64_t leg = (tick->number + id.high % TICKS_ON_ONE_HEADING) / TICKS_ON_ONE_HEADING;
        random_source source = {id.low ^ leg * id.high};
        float angle = random_between(&source, 0, 6.2831853F);
        float speed = random_between(&source, 2, 5);
        tac_vec3 velocity = {speed * cosf(angle), tac_entity_velocity(walker).y, speed * sinf(angle)};
        tac_entity_write_velocity(tick->world, walker, velocity);
    }
}

static tac_status create(tac_setup *setup) {
    setup->game->on_tick = on_tick;
    return TAC_OK;
}

static const tac_module MODULE = {TAC_MODULE_VERSION, TICK_RATE, "wander", create, NULL, NULL};
TAC_EXPORT_MODULE(MODULE)
