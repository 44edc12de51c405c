/* Every number that a call or a definition takes: NaN, infinity and what is past a limit are refused by name
 * and change nothing, and the limit itself is taken (T2). */
#include "arguments/support/probe.h"

static const float HALF_LEAST = TAC_MIN_SIZE / 2, HALF_MOST = TAC_MAX_SIZE / 2;
static const char BYTES[TAC_MAX_DATA_SIZE + 1];

/* The world and its entities */

#define ENTITY_FIELDS(call)                                                          \
    EXPECT_WITHIN(entity.position, TAC_MAX_COORDINATE, "position", call);            \
    EXPECT_FINITE(entity.rotation, "rotation", call);                                \
    EXPECT_WITHIN(entity.velocity, TAC_MAX_SPEED, "velocity", call);                 \
    EXPECT_WITHIN(entity.angular_velocity, TAC_MAX_SPEED, "angular_velocity", call); \
    EXPECT_RANGE(entity.data_size, 0, TAC_MAX_DATA_SIZE, "data", (in.entity.data = BYTES, call))

TEST(an_entitys_definition) {
    ENTITY_FIELDS(tac_entity_spawn(bare_world, &in.entity, NULL));
    ENTITY_FIELDS(tac_physics_spawn(physics, &in.entity, NULL, NULL));
    EXPECT_WITHIN(entity.position, TAC_MAX_LOCAL_OFFSET, "position",
                  (in.collider.parent = CRATE, tac_physics_spawn(physics, &in.entity, &in.collider, NULL)));
}

TEST(the_commands_of_core) {
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "position",
                  tac_entity_teleport(world, CRATE, in.position, NULL));
    EXPECT_FINITE(rotation, "rotation", tac_entity_teleport(world, CRATE, in.position, &in.rotation));
    EXPECT_WITHIN(vector, TAC_MAX_SPEED, "velocity", tac_entity_set_velocity(world, CRATE, in.vector));
    EXPECT_WITHIN(vector, TAC_MAX_SPEED, "angular_velocity",
                  tac_entity_set_angular_velocity(world, CRATE, in.vector));
    EXPECT_WITHIN(vector, TAC_MAX_SPEED, "velocity",
                  tac_entity_write_velocity(world, tac_entity_find(world, HERO), in.vector));
    EXPECT_WITHIN(vector, TAC_MAX_SPEED, "angular_velocity",
                  tac_entity_write_angular_velocity(world, tac_entity_find(world, LIFT), in.vector));
    EXPECT_RANGE(count, 0, TAC_MAX_DATA_SIZE, "data", tac_entity_set_data(world, CRATE, BYTES, in.count));
}

TEST(what_players_send_and_get) {
    EXPECT_RANGE(count, 0, TAC_MAX_DATA_SIZE, "data", tac_world_queue_input(world, PLAYER, BYTES, in.count));
    EXPECT_RANGE(count, 0, TAC_MAX_DATA_SIZE, "data", tac_player_send(world, PLAYER, BYTES, in.count));
    EXPECT_RANGE(count, 0, TAC_MAX_DATA_SIZE, "data", tac_world_broadcast(world, BYTES, in.count));
    EXPECT_RANGE(number, 0, INFINITY, "ago", tac_world_queue_late_input(world, PLAYER, BYTES, 1, in.number));
#define READ_CONTROLS tac_controls_read(&in.controls, TAC_CONTROLS_SIZE, &out.controls)
    EXPECT_WITHIN(controls.forward, 1, "forward", READ_CONTROLS);
    EXPECT_WITHIN(controls.right, 1, "right", READ_CONTROLS);
    EXPECT_WITHIN(controls.yaw, 2 * PI, "yaw", READ_CONTROLS);
    EXPECT_WITHIN(controls.pitch, PI / 2, "pitch", READ_CONTROLS);
}

TEST(no_world_holds_a_place_that_is_not_finite) {
    open_yard();
    EXPECT(tac_world_holds(world, at(0, 0, 0)));
    EXPECT(!tac_world_holds(world, at(0, NAN, 0)) && !tac_world_holds(world, at(INFINITY, 0, 0)));
}

static void run_late(void *user, tac_task *task, void *context) {
    (void)user, (void)task, (void)context;
    FAIL("no world uses these workers");
}

TEST(loops_rollbacks_workers_and_nodes) {
    EXPECT_RANGE(loop.tick_rate, 1, TAC_MAX_RATE, "tick_rate",
                 tac_loop_create(world, NULL, &in.loop, &out.loop));
    EXPECT_RANGE(whole, 1, TAC_MAX_ROLLBACK_DEPTH, "depth",
                 tac_rollback_create(world, NULL, in.whole, &out.rollback));
    EXPECT_RANGE(workers.threads, 0, TAC_MAX_THREADS, "threads",
                 (in.workers.submit = run_late, tac_workers_create(&in.workers, &out.workers)));
    EXPECT_RANGE(node.view_radius, 0, TAC_MAX_LOD_RADIUS, "view_radius",
                 tac_node_create(&in.node, &out.node));
}

/* Physics and colliders */

TEST(the_definition_of_physics) {
#define CREATE tac_physics_create(bare_world, &in.physics, &out.physics)
    EXPECT_WITHIN(physics.gravity, TAC_MAX_GRAVITY, "gravity", CREATE);
    EXPECT_RANGE(physics.step_rate, 1, TAC_MAX_RATE, "step_rate", CREATE);
    EXPECT_RANGE(physics.history, 0, TAC_MAX_HISTORY, "history", CREATE);
    EXPECT_RANGE(physics.default_radius, HALF_LEAST, HALF_MOST, "default_radius", CREATE);
    EXPECT_RANGE(physics.lod_radius, 0, TAC_MAX_LOD_RADIUS, "lod_radius", CREATE);
    EXPECT_RANGE(physics.bounds_min, -TAC_MAX_COORDINATE, INFINITY, "bounds", CREATE);
    EXPECT_RANGE(physics.bounds_max, -INFINITY, TAC_MAX_COORDINATE, "bounds", CREATE);
}

/* `call` uses `shape`, and has no shell that would outgrow the limit. */
#define SHAPE_FIELDS(shape, call)                                                                        \
    EXPECT_RANGE(ball.radius, HALF_LEAST, HALF_MOST, "radius", (in.shape = in.ball, call));              \
    EXPECT_RANGE(capsule.radius, HALF_LEAST, HALF_MOST, "radius", (in.shape = in.capsule, call));        \
    EXPECT_RANGE(capsule.half_height, 0, HALF_MOST - 0.5, "half_height", (in.shape = in.capsule, call)); \
    EXPECT_RANGE(cuboid.half_extents, HALF_LEAST, HALF_MOST, "half_extents", (in.shape = in.cuboid, call))

#define COLLIDER_FIELDS(call)                                                            \
    SHAPE_FIELDS(collider.shape, (in.collider.shell.type = TAC_SHELL_NONE, call));       \
    EXPECT_RANGE(collider.shell.scale, 1, TAC_MAX_SHELL_SCALE, "shell.scale", call);     \
    EXPECT_RANGE(collider.shell_threshold, -1, INFINITY, "shell_threshold", call);       \
    EXPECT_RANGE(collider.density, TAC_MIN_DENSITY, TAC_MAX_DENSITY, "density", call);   \
    EXPECT_RANGE(collider.friction, 0, TAC_MAX_FRICTION, "friction", call);              \
    EXPECT_RANGE(collider.restitution, 0, 1, "restitution", call);                       \
    EXPECT_RANGE(collider.linear_damping, 0, TAC_MAX_DAMPING, "linear_damping", call);   \
    EXPECT_RANGE(collider.angular_damping, 0, TAC_MAX_DAMPING, "angular_damping", call); \
    EXPECT_WITHIN(collider.gravity_scale, TAC_MAX_GRAVITY_SCALE, "gravity_scale", call); \
    EXPECT_RANGE(collider.impact_speed, 0, TAC_MAX_SPEED, "impact_speed", call);         \
    EXPECT_RANGE(collider.arm_after, 0, TAC_MAX_DELAY, "arm_after", call);               \
    EXPECT_RANGE(collider.shell_settle, 0, TAC_MAX_DELAY, "shell_settle", call);         \
    EXPECT_RANGE(collider.source_ticks, 0, TAC_MAX_DELAY, "source_ticks", call)

TEST(a_colliders_definition) {
    COLLIDER_FIELDS(tac_collider_def_check(&in.collider));
    COLLIDER_FIELDS(tac_physics_spawn(physics, &in.entity, &in.collider, NULL));
}

TEST(pushes_and_moves) {
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "position",
                  tac_physics_move_to(physics, LIFT, in.position, NULL));
    EXPECT_FINITE(rotation, "rotation", tac_physics_move_to(physics, LIFT, in.position, &in.rotation));
    EXPECT_WITHIN(vector, TAC_MAX_IMPULSE, "impulse",
                  tac_physics_apply_impulse(physics, CRATE, in.vector, NULL));
    EXPECT_WITHIN(vector, TAC_MAX_IMPULSE, "impulse",
                  tac_physics_apply_torque_impulse(physics, CRATE, in.vector));
    EXPECT_WITHIN(vector, TAC_MAX_IMPULSE, "force", tac_physics_apply_force(physics, CRATE, in.vector, NULL));
    EXPECT_WITHIN(vector, TAC_MAX_IMPULSE, "torque", tac_physics_apply_torque(physics, CRATE, in.vector));
    const tac_vec3 most = {TAC_MAX_IMPULSE, TAC_MAX_IMPULSE, TAC_MAX_IMPULSE};
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "point",
                  tac_physics_apply_impulse(physics, CRATE, most, &in.position));
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "point",
                  tac_physics_apply_force(physics, CRATE, most, &in.position));
}

TEST(changes_of_properties) {
    EXPECT_RANGE(number, 0, TAC_MAX_FRICTION, "friction",
                 tac_physics_set_material(physics, CRATE, in.number, 0));
    EXPECT_RANGE(number, 0, 1, "restitution", tac_physics_set_material(physics, CRATE, 0, in.number));
    EXPECT_RANGE(number, 0, TAC_MAX_DAMPING, "linear_damping",
                 tac_physics_set_damping(physics, CRATE, in.number, 0));
    EXPECT_RANGE(number, 0, TAC_MAX_DAMPING, "angular_damping",
                 tac_physics_set_damping(physics, CRATE, 0, in.number));
    EXPECT_WITHIN(number, TAC_MAX_GRAVITY_SCALE, "gravity_scale",
                  tac_physics_set_gravity_scale(physics, CRATE, in.number));
    EXPECT_RANGE(number, TAC_MIN_DENSITY, TAC_MAX_DENSITY, "density",
                 tac_physics_set_density(physics, CRATE, in.number));
    /* The crate is a cubic metre. */
    EXPECT_RANGE(number, TAC_MIN_DENSITY, TAC_MAX_DENSITY, "mass",
                 tac_physics_set_mass(physics, CRATE, in.number));
    EXPECT_RANGE(number, 0, TAC_MAX_SPEED, "impact_speed",
                 tac_physics_set_impact_speed(physics, CRATE, in.number));
    EXPECT_WITHIN(vector, TAC_MAX_GRAVITY, "gravity", tac_physics_set_gravity(physics, in.vector));
    SHAPE_FIELDS(collider.shape, tac_physics_set_shape(physics, LIFT, &in.collider.shape));
    EXPECT_RANGE(form.shell.scale, 1, TAC_MAX_SHELL_SCALE, "scale",
                 tac_physics_raise_shell(physics, LIFT, in.form.shell, 0));
    EXPECT_RANGE(whole, 0, TAC_MAX_DELAY, "settle", tac_physics_raise_shell(physics, LIFT, STELLA, in.whole));
    EXPECT_RANGE(whole, 0, TAC_MAX_DELAY, "grace", tac_physics_drop_shell(physics, CRATE, in.whole));
}

TEST(numbers_that_a_definition_does_not_use_do_no_harm) {
    open_yard();
    in.collider.shape =
        (tac_shape){.type = TAC_SHAPE_BALL, .radius = 1, .half_height = NAN, .half_extents.x = NAN};
    in.collider.shell = (tac_shell){TAC_SHELL_NONE, NAN};
    EXPECT_OK(tac_physics_spawn(physics, &in.entity, &in.collider, NULL));
    in.joint.limited = false;
    in.joint.limits = (tac_joint_limits){NAN, NAN};
    EXPECT_OK(tac_physics_add_joint(physics, &in.joint, NULL));
    in.physics.bounds_policy = TAC_BOUNDS_NONE;
    in.physics.bounds_min = in.physics.bounds_max = at(NAN, NAN, NAN);
    EXPECT_OK(tac_physics_create(bare_world, &in.physics, &out.physics));
    expect_yard_to_run();
}

/* Geometry */

TEST(the_contents_of_a_geometry) {
    EXPECT_FINITE(points, "points", tac_geometry_create_hull(NULL, in.points, 4, &out.geometry));
    EXPECT_FINITE(points, "vertices",
                  tac_geometry_create_mesh(NULL, in.points, 4, in.indices, 1, &out.geometry));
#define HEIGHTFIELD(cell_x, cell_z) \
    tac_geometry_create_heightfield(NULL, in.heights, 2, 2, cell_x, cell_z, &out.geometry)
    EXPECT_WITHIN(heights, TAC_MAX_SIZE, "heights", HEIGHTFIELD(1, 1));
    EXPECT_RANGE(number, TAC_MIN_SIZE, TAC_MAX_SIZE, "cell_x", HEIGHTFIELD(in.number, 1));
    EXPECT_RANGE(number, TAC_MIN_SIZE, TAC_MAX_SIZE, "cell_z", HEIGHTFIELD(1, in.number));
#define COMPOUND tac_geometry_create_compound(NULL, &in.child, sizeof in.child, 1, &out.geometry)
    SHAPE_FIELDS(child.shape, COMPOUND);
    EXPECT_FINITE(child.position, "position", COMPOUND);
    EXPECT_FINITE(child.rotation, "rotation", COMPOUND);
}

/* The arrays are far shorter than they are said to be. */
TEST(a_geometry_that_is_said_to_be_too_large_is_refused_unread) {
    open_yard();
    const size_t excesses[] = {1, UINT32_MAX, SIZE_MAX / 2, SIZE_MAX - 3 * (size_t)TAC_MAX_TRIANGLES};
    for (size_t i = 0; i < sizeof excesses / sizeof *excesses; i++) {
        size_t more = excesses[i], triangles = TAC_MAX_TRIANGLES;
        tac_geometry **made = &out.geometry;
        EXPECT_ERROR(tac_geometry_create_hull(NULL, in.points, TAC_MAX_HULL_POINTS + more, made),
                     TAC_ERR_ARGUMENT, "10000");
        EXPECT_ERROR(
            tac_geometry_create_compound(NULL, &in.child, sizeof in.child, TAC_MAX_CHILDREN + more, made),
            TAC_ERR_ARGUMENT, "65536");
        EXPECT_ERROR(tac_geometry_create_mesh(NULL, in.points, 4, in.indices, triangles + more, made),
                     TAC_ERR_ARGUMENT, "4194304");
        EXPECT_ERROR(tac_geometry_create_mesh(NULL, in.points, 3 * triangles + more, in.indices, 1, made),
                     TAC_ERR_ARGUMENT, "12582912");
        EXPECT_ERROR(tac_geometry_create_heightfield(NULL, in.heights, 2, triangles / 2 + 1 + more, 0.01F,
                                                     0.01F, made),
                     TAC_ERR_ARGUMENT, "4194304");
        EXPECT_ERROR(tac_geometry_create_heightfield(NULL, in.heights, 1449 + more, 1449 + more, 1, 1, made),
                     TAC_ERR_ARGUMENT, "4194304");
    }
}

/* Characters and joints */

#define CHARACTER_FIELDS(call)                                                                             \
    EXPECT_RANGE(character.step_height, 0, TAC_MAX_CHARACTER_STEP, "step_height", call);                   \
    EXPECT_RANGE(character.max_slope, 0, TAC_MAX_CHARACTER_SLOPE, "max_slope", call);                      \
    EXPECT_RANGE(character.snap_distance, 0, TAC_MAX_CHARACTER_STEP, "snap_distance", call);               \
    EXPECT_RANGE(character.acceleration, 0, TAC_MAX_CHARACTER_ACCELERATION, "acceleration", call);         \
    EXPECT_RANGE(character.air_acceleration, 0, TAC_MAX_CHARACTER_ACCELERATION, "air_acceleration", call); \
    EXPECT_RANGE(character.max_fall_speed, 0, TAC_MAX_SPEED, "max_fall_speed", call);                      \
    EXPECT_RANGE(character.jump_grace, 0, TAC_MAX_JUMP_GRACE, "jump_grace", call);                         \
    EXPECT_RANGE(character.mass, TAC_MIN_CHARACTER_MASS, TAC_MAX_CHARACTER_MASS, "mass", call);            \
    EXPECT_RANGE(character.push_force, 0, TAC_MAX_IMPULSE, "push_force", call)

TEST(characters) {
    CHARACTER_FIELDS(tac_character_def_check(&in.character));
    CHARACTER_FIELDS(tac_character_set(physics, HERO, &in.character));
    EXPECT_WITHIN(vector, TAC_MAX_SPEED, "velocity", tac_character_walk(physics, HERO, in.vector));
    EXPECT_RANGE(number, 0, TAC_MAX_SPEED, "speed", tac_character_jump(physics, HERO, in.number));
#define HAS_ROOM tac_character_has_room(physics, HERO, &in.capsule, &out.flag)
    EXPECT_RANGE(capsule.radius, HALF_LEAST, HALF_MOST, "radius", HAS_ROOM);
    EXPECT_RANGE(capsule.half_height, 0, HALF_MOST - 0.5, "half_height", HAS_ROOM);
}

#define JOINT_FIELDS(call)                                                                         \
    EXPECT_FINITE(joint.anchor, "anchor", call);                                                   \
    EXPECT_FINITE(joint.anchor_b, "anchor_b", call);                                               \
    EXPECT_FINITE(joint.axis, "axis", call);                                                       \
    EXPECT_RANGE(joint.limits.low, 0, INFINITY, "limits", call);                                   \
    EXPECT_RANGE(joint.limits.high, -INFINITY, 1e12F, "limits", call);                             \
    EXPECT_WITHIN(joint.motor.speed, TAC_MAX_SPEED, "motor.speed", call);                          \
    EXPECT_RANGE(joint.motor.max_force, 0, TAC_MAX_IMPULSE, "motor.max_force", call);              \
    EXPECT_RANGE(joint.spring.frequency, 0, TAC_MAX_RATE, "spring.frequency", call);               \
    EXPECT_RANGE(joint.spring.damping_ratio, 0, 1000, "spring.damping_ratio", call);               \
    EXPECT_RANGE(joint.length, 0, TAC_MAX_COORDINATE, "length", call);                             \
    EXPECT_RANGE(joint.swing_limit, 0, PI, "swing_limit", (in.joint.type = TAC_JOINT_BALL, call)); \
    EXPECT_RANGE(joint.break_force, 0, TAC_MAX_IMPULSE, "break_force", call);                      \
    EXPECT_RANGE(joint.break_torque, 0, TAC_MAX_IMPULSE, "break_torque", call)

TEST(joints) {
    JOINT_FIELDS(tac_joint_def_check(&in.joint));
    JOINT_FIELDS(tac_physics_add_joint(physics, &in.joint, NULL));
    EXPECT_FINITE(joint.motor, "motor", tac_physics_set_joint_motor(physics, HINGE, in.joint.motor));
    EXPECT_FINITE(joint.limits, "limits", tac_physics_set_joint_limits(physics, HINGE, &in.joint.limits));
}

/* Queries */

/* NOLINTBEGIN(bugprone-macro-parentheses): `ray` is the path of a field. */
#define RAY_FIELDS(ray, call)                                      \
    EXPECT_WITHIN(ray.origin, TAC_MAX_COORDINATE, "origin", call); \
    EXPECT_FINITE(ray.direction, "direction", call);               \
    EXPECT_RANGE(ray.max_distance, 0, INFINITY, "max_distance", call)
/* NOLINTEND(bugprone-macro-parentheses) */

#define CAST_FIELDS(call)                           \
    SHAPE_FIELDS(cast.shape, call);                 \
    EXPECT_FINITE(cast.rotation, "rotation", call); \
    EXPECT_RANGE(cast.ago, 0, TAC_MAX_HISTORY, "ago", call)

TEST(overlaps_and_casts) {
#define OVERLAP tac_physics_overlap(physics, &in.overlap, &out.hit, sizeof out.hit, 1, &out.count)
    SHAPE_FIELDS(overlap.shape, OVERLAP);
    EXPECT_WITHIN(overlap.position, TAC_MAX_COORDINATE, "position", OVERLAP);
    EXPECT_FINITE(overlap.rotation, "rotation", OVERLAP);
    EXPECT_RANGE(overlap.ago, 0, TAC_MAX_HISTORY, "ago", OVERLAP);
#define CAST tac_physics_cast(physics, &in.cast, &out.hit, sizeof out.hit, 1, &out.count)
    CAST_FIELDS(CAST);
    RAY_FIELDS(cast.ray, CAST);
#define BATCH tac_physics_cast_batch(physics, &in.cast, &in.ray, 1, &out.hit, sizeof out.hit)
    CAST_FIELDS(BATCH);
    RAY_FIELDS(ray, BATCH);
}

#define FORM_FIELDS(call)                                                  \
    EXPECT_RANGE(form.shell.scale, 1, TAC_MAX_SHELL_SCALE, "scale", call); \
    EXPECT_FINITE(form.half_extents, "half_extents", call);                \
    EXPECT_FINITE(form.transform_scale, "transform_scale", call);          \
    EXPECT_FINITE(vector, "point", call)

TEST(margins) {
    FORM_FIELDS(tac_shell_point_margin(&in.form, in.vector, &out.margin));
    FORM_FIELDS(tac_shell_sphere_margin(&in.form, in.vector, 1, &out.margin));
    FORM_FIELDS(tac_shell_contains(&in.form, in.vector, &out.flag));
    EXPECT_RANGE(number, 0, HALF_MOST, "radius",
                 tac_shell_sphere_margin(&in.form, in.vector, in.number, &out.margin));
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "point",
                  tac_physics_point_margin(physics, CRATE, in.position, &out.margin));
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "point",
                  tac_physics_sphere_margin(physics, CRATE, in.position, 1, &out.margin));
    EXPECT_RANGE(number, 0, HALF_MOST, "radius",
                 tac_physics_sphere_margin(physics, CRATE, in.position, in.number, &out.margin));
    EXPECT_WITHIN(position, TAC_MAX_COORDINATE, "point",
                  tac_physics_shell_contains(physics, CRATE, in.position, &out.flag));
}
