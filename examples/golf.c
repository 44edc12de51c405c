/* Mini-golf, in a game that keeps its own loop: it spawns, commands, ticks and reads events, with no hooks.
 * The player is a bot that tries putts ahead of time, rolls the world back, and plays the best. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <tactus/tactus.h>

enum { GREEN = 1, WALL, SAILS, CUP, BALL }; /* tags */
enum { PAR = 3, TICKS_PER_PUTT = 1200 };

static const tac_duration TICK = {1, 60};
static const tac_position TEE = {-0.6, 0.05, 4}, HOLE = {-0.7, 0, -4};

typedef struct course {
    tac_world *world;
    tac_physics *physics;
    tac_rollback *rollback;
    tac_id ball;
} course;

static void check(tac_status status) {
    if (status == TAC_OK) return;
    fprintf(stderr, "golf: %s\n", tac_last_error());
    exit(EXIT_FAILURE);
}

static tac_id spawn(course *golf, uint32_t tag, const char *name, tac_position position,
                    const tac_collider_def *collider) {
    tac_entity_def entity = tac_entity_def_default();
    entity.tag = tag;
    entity.name = name;
    entity.position = position;
    tac_id id;
    check(tac_physics_spawn(golf->physics, &entity, collider, &id));
    return id;
}

static tac_id add_block(course *golf, uint32_t tag, const char *name, tac_position position,
                        tac_shape shape) {
    tac_collider_def block = tac_collider_def_default();
    block.shape = shape;
    block.body = TAC_BODY_STATIC;
    block.restitution = tag == WALL ? 0.8F : 0;
    block.sensor = tag == CUP;
    return spawn(golf, tag, name, position, &block);
}

/* Two walls leave a gate in the middle of the lane, and a motor turns four sails in front of it. */
static void add_windmill(course *golf) {
    tac_shape half_wall = tac_shape_cuboid(0.4F, 0.6F, 0.1F);
    tac_id mill = add_block(golf, WALL, "mill", (tac_position){-0.6, 0.6, 0}, half_wall);
    add_block(golf, WALL, "mill", (tac_position){0.6, 0.6, 0}, half_wall);

    tac_child cross[2] = {tac_child_default(), tac_child_default()};
    cross[0].shape = tac_shape_cuboid(0.8F, 0.15F, 0.02F);
    cross[1].shape = tac_shape_cuboid(0.15F, 0.8F, 0.02F);
    tac_geometry *geometry;
    check(tac_geometry_create_compound(NULL, cross, sizeof cross[0], 2, &geometry));
    tac_collider_def sails = tac_collider_def_default();
    sails.shape = tac_shape_of(geometry);

    tac_joint_def axle = tac_joint_def_default();
    axle.type = TAC_JOINT_HINGE;
    axle.anchor = (tac_position){0, 0.84, 0.15};
    axle.axis = (tac_vec3){0, 0, 1};
    axle.motor = (tac_joint_motor){.speed = 1, .max_force = 100};
    axle.a = mill;
    axle.b = spawn(golf, SAILS, "sails", axle.anchor, &sails);
    check(tac_physics_add_joint(golf->physics, &axle, NULL));
    tac_geometry_release(geometry); /* the entity holds it now */
}

static void build(course *golf) {
    add_block(golf, GREEN, "green", (tac_position){0, -0.5, 0}, tac_shape_cuboid(1, 0.5F, 5));
    add_block(golf, CUP, "cup", HOLE, tac_shape_ball(0.1F));
    for (int side = -1; side <= 1; side += 2) {
        add_block(golf, WALL, "side wall", (tac_position){1.1 * side, 0, 0}, tac_shape_cuboid(0.1F, 1, 5));
        add_block(golf, WALL, "end wall", (tac_position){0, 0, 5.1 * side}, tac_shape_cuboid(1, 1, 0.1F));
    }
    add_windmill(golf);

    tac_collider_def ball = tac_collider_def_default();
    ball.shape = tac_shape_ball(0.05F);
    ball.linear_damping = ball.angular_damping = 0.7F; /* the grass */
    ball.bullet = true;                                /* or it could pass through a sail */
    ball.impact_speed = 0.3F;
    golf->ball = spawn(golf, BALL, "ball", TEE, &ball);
}

/* Ticks once. Returns whether the ball has dropped, which it does not if it is too fast. */
static bool tick(course *golf, bool aloud) {
    check(tac_physics_run_tick(golf->physics, TICK));
    for (size_t i = 0; i < tac_physics_event_count(golf->physics); i++) {
        const tac_event *event = tac_physics_event(golf->physics, i);
        const tac_event_side *ball = tac_event_side_tagged(event, BALL, UINT32_MAX);
        if (!ball) continue;
        const tac_event_side *other = tac_event_other_side(event, ball);
        if (event->kind == TAC_EVENT_START && other->tag == CUP && event->speed < 1.5F) return true;
        if (event->kind == TAC_EVENT_IMPACT && aloud)
            printf("  off the %s at %.1f m/s\n", other->name, (double)event->speed);
    }
    return false;
}

/* Putts, and ticks until the ball drops or rests. Returns the metres that are left to the hole. */
static double putt(course *golf, tac_vec3 velocity, bool aloud) {
    check(tac_entity_set_velocity(golf->world, golf->ball, velocity));
    tac_body_state body = {0};
    for (int i = 0; i < TICKS_PER_PUTT && !body.asleep; i++) {
        if (tick(golf, aloud)) return 0;
        check(tac_physics_read_body(golf->physics, golf->ball, &body, sizeof body));
    }
    tac_position ball = tac_entity_position(tac_entity_find(golf->world, golf->ball));
    return hypot(ball.x - HOLE.x, ball.z - HOLE.z);
}

/* The same commands give the same ticks after a restore, so a putt goes exactly as it was tried. */
static tac_vec3 choose_putt(course *golf) {
    uint64_t now = tac_world_tick_count(golf->world);
    check(tac_rollback_save(golf->rollback));
    tac_position ball = tac_entity_position(tac_entity_find(golf->world, golf->ball));
    float to_x = (float)(HOLE.x - ball.x), to_z = (float)(HOLE.z - ball.z);

    tac_vec3 best = {0, 0, 0};
    double least = INFINITY;
    for (int power = 2; power <= 4; power++) {
        for (int slant = -3; slant <= 3; slant++) {
            float along = 0.35F * (float)power, across = 0.06F * (float)slant * along;
            tac_vec3 velocity = {along * to_x - across * to_z, 0, along * to_z + across * to_x};
            double left = putt(golf, velocity, false);
            check(tac_rollback_restore(golf->rollback, now));
            if (left >= least) continue;
            least = left;
            best = velocity;
        }
    }
    return best;
}

int main(void) {
    check(tac_version_check(TAC_VERSION_MAJOR, TAC_VERSION_MINOR));
    course golf;
    check(tac_world_create(NULL, &golf.world));
    check(tac_physics_create(golf.world, NULL, &golf.physics));
    check(tac_rollback_create(golf.world, NULL, 1, &golf.rollback));
    build(&golf);

    double left = INFINITY;
    for (int stroke = 1; stroke <= PAR && left > 0; stroke++) {
        printf("Stroke %d\n", stroke);
        left = putt(&golf, choose_putt(&golf), true);
        if (left > 0) printf("  %.2f m from the hole\n", left);
    }
    puts(left > 0 ? "Over par" : "In the hole");
    tac_world_destroy(golf.world);
    return left > 0 ? EXIT_FAILURE : EXIT_SUCCESS;
}
