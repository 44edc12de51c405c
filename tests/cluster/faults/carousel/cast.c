/* The carousel's entities, and how each moves. */
#include <math.h>
#include <string.h>
#include <time.h>

#include "carousel.h"

static const float RIDER_RADIUS = 0.5F, WALKER_RADIUS = 1.5F, WALKER_SPEED = 10, PARKING_GAP = 5;

papers papers_of(const tac_entity *entity) {
    papers own = {0};
    size_t size = 0;
    const void *data = tac_entity_data(entity, &size);
    if (size == sizeof own) memcpy(&own, data, size);
    return own;
}

typedef struct entrant {
    tac_id id, parent;
    papers papers;
    tac_position position;
    tac_vec3 velocity;
    float radius;
    bool is_dynamic;
} entrant;

static tac_status spawn(carousel *game, entrant added) {
    tac_entity_def entity = tac_entity_def_default();
    entity.id = added.id;
    entity.position = added.position;
    entity.velocity = added.velocity;
    entity.data = &added.papers;
    entity.data_size = sizeof added.papers;
#if TACTUS_PHYSICS
    tac_collider_def collider = tac_collider_def_default();
    collider.shape = tac_shape_ball(added.radius);
    collider.body = added.is_dynamic ? TAC_BODY_DYNAMIC : TAC_BODY_KINEMATIC;
    collider.sensor = true;
    collider.gravity_scale = 0;
    collider.linear_damping = 2;
    collider.parent = added.parent;
    return tac_physics_spawn(game->physics, &entity, &collider, NULL);
#else
    return tac_entity_spawn(game->world, &entity, NULL);
#endif
}

#if TACTUS_PHYSICS
static tac_status spawn_follower(carousel *game, const entrant *rider) {
    uint32_t number = rider->papers.number;
    entrant follower = {
        .id = {FOLLOWER_ID, number}, .papers = {.role = ROLE_FOLLOWER, .number = number}, .radius = 0.2F};
    if (number % 8 == 3) {
        follower.parent = rider->id;
        follower.position.x = 0.5;
        return spawn(game, follower);
    }
    if (number % 8 != 5) return TAC_OK;
    follower.position = rider->position;
    follower.position.z += 0.6;
    follower.is_dynamic = true;
    tac_joint_def rod = tac_joint_def_default();
    rod.type = TAC_JOINT_DISTANCE;
    rod.a = rider->id;
    rod.b = follower.id;
    rod.anchor = rider->position;
    rod.anchor_b = follower.position;
    tac_status status = spawn(game, follower);
    return status == TAC_OK ? tac_physics_add_joint(game->physics, &rod, NULL) : status;
}
#endif

tac_status spawn_rider(carousel *game, tac_id id, uint32_t number) {
    float lane = 7.5F + 0.7F * (float)(number % 5), angle = 2.4F * (float)number;
    entrant rider = {.id = id,
                     .papers = {ROLE_RIDER, number, .pace = 12 + (float)(number % 7), .lane = lane},
                     .position = {lane * cosf(angle), 0, lane * sinf(angle)},
                     .radius = RIDER_RADIUS};
    tac_status status = spawn(game, rider);
#if TACTUS_PHYSICS
    if (status == TAC_OK && id.high == RIDER_ID) status = spawn_follower(game, &rider);
#endif
    return status;
}

tac_status spawn_walker(carousel *game, uint32_t number, float x) {
    return spawn(game, (entrant){.id = rider_id(number),
                                 .papers = {ROLE_RIDER, number, .goal = x},
                                 .position = {x, 0, 0},
                                 .radius = WALKER_RADIUS});
}

/* They start in the middle of this region, on the riders' path, and fly along x. */
void spawn_visitors(carousel *game, uint64_t tick) {
    if (tick % 5 != 0) return;
    uint32_t region = region_of(game), turn = (uint32_t)(tick / 5);
    entrant visitor = {.papers = {ROLE_SPARK, turn * REGION_COUNT + region, .ticks_left = 5 + turn * 7 % 40},
                       .position = {8.0 * region - 8, 0, region == 1 ? 8 : 3},
                       .velocity = {turn % 2 ? 9 : -9, 0, 0},
                       .radius = RIDER_RADIUS};
    if (spawn(game, visitor) == TAC_OK) add_to(&game->books.sparks_lit, visitor.papers.number);

    visitor.id = (tac_id){MOTH_ID, turn % MOTH_COUNT};
    visitor.papers.role = ROLE_MOTH;
    if (!tac_entity_find(game->world, visitor.id)) {
        spawn(game, visitor);
    } else if (turn % 4 == 0) {
        tac_entity_despawn(game->world, visitor.id);
    }
}

static tac_vec3 course_of(const papers *own, tac_position at) {
    if (own->pace == 0)
        return (tac_vec3){fmaxf(-WALKER_SPEED, fminf(WALKER_SPEED, (own->goal - (float)at.x) * TICK_RATE)), 0,
                          0};
    float radius = (float)hypot(at.x, at.z), x = (float)at.x / radius, z = (float)at.z / radius;
    float outwards = 10 * (own->lane - radius);
    return (tac_vec3){outwards * x - own->pace * z, 0, outwards * z + own->pace * x};
}

/* Each rider has a height of its own, so that in the end nothing touches. */
static void park(carousel *game, const tac_entity *rider, uint32_t number) {
    double height = PARKING_GAP * (float)(number + 1);
    if (tac_entity_position(rider).y > 1) return;
    const tac_entity *party[] = {
        rider, number % 8 == 5 ? tac_entity_find(game->world, (tac_id){FOLLOWER_ID, number}) : NULL};
    for (int i = 0; i < 2 && party[i]; i++) {
        tac_position at = tac_entity_position(party[i]);
        tac_entity_teleport(game->world, tac_entity_id(party[i]), (tac_position){at.x, height, at.z}, NULL);
        tac_entity_set_velocity(game->world, tac_entity_id(party[i]), (tac_vec3){0, 0, 0});
    }
}

static void steer_rider(carousel *game, const tac_entity *entity, const papers *own) {
    if (game->books.resting) {
        park(game, entity, own->number);
        return;
    }
    if (tac_entity_position(entity).y > 1) return;
    tac_vec3 velocity = course_of(own, tac_entity_position(entity));
    struct timespec now;
    if (game->reads_clock && clock_gettime(CLOCK_MONOTONIC, &now) == 0)
        velocity.x += (float)now.tv_nsec * 1e-9F;
    tac_entity_set_velocity(game->world, tac_entity_id(entity), velocity);
}

void move(carousel *game, const tac_entity *entity, papers *own) {
    tac_id id = tac_entity_id(entity);
    if (own->role == ROLE_RIDER) {
        steer_rider(game, entity, own);
    } else if (own->role != ROLE_FOLLOWER && own->ticks_left-- == 0) {
        if (own->role == ROLE_SPARK) add_to(&game->books.sparks_out, own->number);
        tac_entity_despawn(game->world, id);
        return;
    }
#if !TACTUS_PHYSICS
    tac_position at = tac_entity_position(entity);
    tac_vec3 velocity = tac_entity_velocity(entity);
    tac_entity_teleport(game->world, id,
                        (tac_position){at.x + velocity.x / TICK_RATE, at.y, at.z + velocity.z / TICK_RATE},
                        NULL);
#endif
}
