#include "arguments/support/yard.h"

#include "support/bytes.h"

tac_world *world, *bare_world;
tac_physics *physics;
arguments in;
results out;

static uint64_t first_mark;

static tac_status create_nothing(tac_setup *setup) {
    (void)setup;
    return TAC_OK;
}

void reset_arguments(void) {
    static const tac_module module = {
        .version = TAC_MODULE_VERSION, .name = "none", .create = create_nothing};
    in = (arguments){.entity = tac_entity_def_default(),
                     .collider = tac_collider_def_default(),
                     .physics = tac_physics_def_default(),
                     .character = tac_character_def_default(),
                     .joint = tac_joint_def_default(),
                     .loop = tac_loop_def_default(),
                     .workers = tac_workers_def_default(),
                     .node = tac_node_def_default(),
                     .overlap = query_for(ball(1), at(0, 0, 0)),
                     .cast = ray_from(at(0, 9, 0), vec(1, -9, 1)),
                     .form = {STELLA, {1, 1, 1}, {1, 1, 1}},
                     .ball = ball(0.5),
                     .capsule = capsule(0, 0.5),
                     .cuboid = cube(0.5),
                     .child = {.shape = cube(0.5), .rotation.w = 1},
                     .points = {{0, 0, 0}, {9, 0, 0}, {0, 9, 0}, {0, 0, 9}},
                     .indices = {0, 1, 2},
                     .rotation.w = 1};
    in.collider.shape = in.cuboid;
    in.collider.shell = STELLA;
    in.physics.bounds_policy = TAC_BOUNDS_WALL;
    in.physics.bounds_min = at(-1, -1, -1);
    in.physics.bounds_max = at(1, 1, 1);
    in.joint.type = TAC_JOINT_DISTANCE;
    in.joint.a = CRATE;
    in.joint.b = HERO;
    in.joint.limited = true;
    in.joint.limits = (tac_joint_limits){0, 1};
    in.node.module = &module;
    in.node.port = 0;
    in.cast.shape = ball(0.1);
    in.ray = in.cast.ray;
}

static uint64_t mark_of(tac_world *saved) {
    tac_snapshot *snapshot = NULL;
    EXPECT_OK(tac_world_save(saved, NULL, &snapshot));
    tac_span bytes = {0};
    bytes.bytes = tac_snapshot_bytes(snapshot, &bytes.size);
    uint64_t mark = tac_checksum(bytes);
    tac_snapshot_destroy(snapshot);
    return mark;
}

__attribute__((destructor)) static void close_yard(void) {
    tac_node_destroy(out.node);
    tac_loop_destroy(out.loop);
    tac_world_destroy(world);
    tac_world_destroy(bare_world);
    tac_workers_destroy(out.workers);
    tac_snapshot_destroy(out.snapshot);
    tac_geometry_release(out.geometry);
    out = (results){0};
}

static void fill(rig sim) {
    body crate = with_id(dynamic_solid(cube(0.5), at(0, 0.5, 0)), CRATE);
    crate.collider.shell = STELLA;
    spawn(sim, ground());
    spawn(sim, crate);
    spawn(sim, with_id(kinematic_solid(cube(0.5), at(5, 0.5, 0)), LIFT));
    spawn(sim, with_id(kinematic_solid(capsule(0.5, 0.4), at(-5, 0.9, 0)), HERO));
    EXPECT_OK(tac_character_set(physics, HERO, NULL));
    tac_joint_def hinge = tac_joint_def_default();
    hinge.id = HINGE;
    hinge.type = TAC_JOINT_HINGE;
    hinge.a = LIFT;
    hinge.b = CRATE;
    EXPECT_OK(tac_physics_add_joint(physics, &hinge, NULL));
    EXPECT_OK(tac_world_queue_join(world, PLAYER, NULL));
    tick(sim);
}

void open_yard(void) {
    close_yard();
    tac_physics_def def = tac_physics_def_default();
    def.history = TAC_MAX_HISTORY;
    rig sim = rig_from(def);
    world = sim.world;
    physics = sim.physics;
    fill(sim);
    EXPECT_OK(tac_world_create(NULL, &bare_world));
    first_mark = mark_of(world) ^ mark_of(bare_world);
    reset_arguments();
}

void expect_yard_unchanged(void) {
    assert_int_equal(mark_of(world) ^ mark_of(bare_world), first_mark);
}

/* A save refuses any number that is not finite. */
void expect_yard_to_run(void) {
    for (int n = 0; n < 3; n++) {
        EXPECT_OK(tac_physics_run_tick(physics, (tac_duration){1, 60}));
        EXPECT_OK(tac_world_run_tick(bare_world, tac_physics_as_game(out.physics), (tac_duration){1, 60}));
    }
    (void)mark_of(world);
    (void)mark_of(bare_world);
}
