/* Every pointer that a call takes may be NULL: that is an error which names it and changes nothing, or else
 * it means what the header says (T2). */
#include "arguments/support/yard.h"

static void expect_named(tac_status status, const char *name, int line) {
    test_expect_status(status, TAC_ERR_ARGUMENT, name, __FILE__, line);
    expect_yard_unchanged();
}

#define REFUSED(name, call) expect_named((call), name, __LINE__)

static const tac_duration A_STEP = {1, 60};

TEST(calls_on_worlds_and_entities) {
    open_yard();
    const tac_entity *crate = tac_entity_find(world, CRATE);
    REFUSED("world", tac_world_create(NULL, NULL));
    REFUSED("world", tac_world_run_tick(NULL, NULL, A_STEP));
    REFUSED("world", tac_entity_spawn(NULL, &in.entity, NULL));
    REFUSED("entity", tac_entity_spawn(world, NULL, NULL));
    REFUSED("world", tac_entity_despawn(NULL, CRATE));
    REFUSED("world", tac_entity_teleport(NULL, CRATE, in.position, NULL));
    REFUSED("world", tac_entity_set_velocity(NULL, CRATE, in.vector));
    REFUSED("world", tac_entity_set_angular_velocity(NULL, CRATE, in.vector));
    REFUSED("world", tac_entity_write_velocity(NULL, crate, in.vector));
    REFUSED("entity", tac_entity_write_velocity(world, NULL, in.vector));
    REFUSED("world", tac_entity_write_angular_velocity(NULL, crate, in.vector));
    REFUSED("entity", tac_entity_write_angular_velocity(world, NULL, in.vector));
    REFUSED("world", tac_entity_set_tag(NULL, CRATE, 1));
    REFUSED("world", tac_entity_set_data(NULL, CRATE, "x", 1));
    REFUSED("data", tac_entity_set_data(world, CRATE, NULL, 1));
    REFUSED("text", tac_id_parse(NULL, &out.id));
    REFUSED("id", tac_id_parse(tac_id_format(CRATE).text, NULL));
    in.entity.data_size = 1;
    REFUSED("data", tac_entity_spawn(world, &in.entity, NULL));
}

TEST(calls_for_players) {
    open_yard();
    REFUSED("world", tac_world_queue_join(NULL, PLAYER, ""));
    REFUSED("world", tac_world_queue_leave(NULL, PLAYER));
    REFUSED("world", tac_world_queue_input(NULL, PLAYER, "x", 1));
    REFUSED("data", tac_world_queue_input(world, PLAYER, NULL, 1));
    REFUSED("world", tac_world_queue_late_input(NULL, PLAYER, "x", 1, 0));
    REFUSED("data", tac_world_queue_late_input(world, PLAYER, NULL, 1, 0));
    REFUSED("world", tac_player_send(NULL, PLAYER, "x", 1));
    REFUSED("data", tac_player_send(world, PLAYER, NULL, 1));
    REFUSED("world", tac_world_broadcast(NULL, "x", 1));
    REFUSED("data", tac_world_broadcast(world, NULL, 1));
    REFUSED("world", tac_player_dismiss(NULL, PLAYER, ""));
    REFUSED("world", tac_player_refuse(NULL, ""));
    REFUSED("data", tac_controls_read(NULL, TAC_CONTROLS_SIZE, &out.controls));
    REFUSED("controls", tac_controls_read(&in.controls, TAC_CONTROLS_SIZE, NULL));
}

TEST(calls_on_loops_workers_and_nodes) {
    open_yard();
    REFUSED("world", tac_loop_create(NULL, NULL, NULL, &out.loop));
    REFUSED("loop", tac_loop_create(world, NULL, NULL, NULL));
    REFUSED("loop", tac_loop_run(NULL, 1));
    REFUSED("loop", tac_loop_poll(NULL, NULL));
    REFUSED("workers", tac_workers_create(NULL, NULL));
    REFUSED("def", tac_node_create(NULL, &out.node));
    REFUSED("node", tac_node_create(&in.node, NULL));
    REFUSED("node", tac_node_run(NULL));
    REFUSED("setup", tac_setup_add_physics(NULL, NULL, &out.physics));
    tac_game game = tac_game_default();
    REFUSED("physics", tac_setup_add_physics(&(tac_setup){.world = bare_world, .game = &game}, NULL, NULL));
    REFUSED("world", tac_setup_add_physics(&(tac_setup){.game = &game}, NULL, &out.physics));
    REFUSED("game", tac_setup_add_physics(&(tac_setup){.world = bare_world}, NULL, &out.physics));
    in.node.bind = NULL;
    REFUSED("bind", tac_node_create(&in.node, &out.node));
    in.node.module = NULL;
    REFUSED("module", tac_node_create(&in.node, &out.node));
}

static tac_status save_from_nowhere(void *user, tac_saver *saver) {
    (void)user;
    return tac_saver_write(saver, NULL, 1);
}

TEST(calls_that_save_and_restore) {
    open_yard();
    tac_game careless = tac_game_default();
    careless.save = save_from_nowhere;
    REFUSED("data", tac_world_save(bare_world, &careless, &out.snapshot));
    REFUSED("saver", tac_saver_write(NULL, "x", 1));
    REFUSED("world", tac_world_save(NULL, NULL, &out.snapshot));
    REFUSED("snapshot", tac_world_save(world, NULL, NULL));

    EXPECT_OK(tac_world_save(world, NULL, &out.snapshot));
    size_t size = 0;
    const void *bytes = tac_snapshot_bytes(out.snapshot, &size);
    REFUSED("world", tac_world_restore(NULL, NULL, bytes, size));
    REFUSED("bytes", tac_world_restore(world, NULL, NULL, size));
    REFUSED("snapshot", tac_snapshot_write_file(NULL, "unwritten"));
    REFUSED("path", tac_snapshot_write_file(out.snapshot, NULL));
    REFUSED("world", tac_world_restore_file(NULL, NULL, "unread"));
    REFUSED("path", tac_world_restore_file(world, NULL, NULL));
    REFUSED("A: bytes", tac_snapshot_diff(NULL, size, bytes, size, NULL, &out.flag));
    REFUSED("B: bytes", tac_snapshot_diff(bytes, size, NULL, size, NULL, &out.flag));
    REFUSED("same", tac_snapshot_diff(bytes, size, bytes, size, NULL, NULL));

    REFUSED("world", tac_rollback_create(NULL, NULL, 1, &out.rollback));
    REFUSED("rollback", tac_rollback_create(world, NULL, 1, NULL));
    REFUSED("rollback", tac_rollback_save(NULL));
    REFUSED("rollback", tac_rollback_restore(NULL, 0));
}

TEST(calls_that_make_geometry) {
    open_yard();
    REFUSED("points", tac_geometry_create_hull(NULL, NULL, 4, &out.geometry));
    REFUSED("geometry", tac_geometry_create_hull(NULL, in.points, 4, NULL));
    REFUSED("children", tac_geometry_create_compound(NULL, NULL, sizeof in.child, 1, &out.geometry));
    REFUSED("geometry", tac_geometry_create_compound(NULL, &in.child, sizeof in.child, 1, NULL));
    REFUSED("vertices", tac_geometry_create_mesh(NULL, NULL, 3, in.indices, 1, &out.geometry));
    REFUSED("indices", tac_geometry_create_mesh(NULL, in.points, 3, NULL, 1, &out.geometry));
    REFUSED("geometry", tac_geometry_create_mesh(NULL, in.points, 3, in.indices, 1, NULL));
    REFUSED("heights", tac_geometry_create_heightfield(NULL, NULL, 2, 2, 1, 1, &out.geometry));
    REFUSED("geometry", tac_geometry_create_heightfield(NULL, in.heights, 2, 2, 1, 1, NULL));
}

TEST(a_shape_that_lacks_its_geometry) {
    open_yard();
    in.collider.shape = in.child.shape = in.overlap.shape = in.cast.shape =
        (tac_shape){.type = TAC_SHAPE_HULL};
    REFUSED("geometry", tac_geometry_create_compound(NULL, &in.child, sizeof in.child, 1, &out.geometry));
    REFUSED("tac_shape_of", tac_physics_spawn(physics, &in.entity, &in.collider, NULL));
    REFUSED("tac_shape_of", tac_physics_set_shape(physics, LIFT, &in.collider.shape));
    REFUSED("tac_shape_of", tac_physics_overlap(physics, &in.overlap, NULL, sizeof out.hit, 0, &out.count));
    REFUSED("tac_shape_of", tac_physics_cast(physics, &in.cast, NULL, sizeof out.hit, 0, &out.count));
}

TEST(the_commands_of_physics) {
    open_yard();
    REFUSED("world", tac_physics_create(NULL, NULL, &out.physics));
    REFUSED("physics", tac_physics_create(bare_world, NULL, NULL));
    REFUSED("name", tac_simd_select(NULL, NULL));
    REFUSED("collider", tac_collider_def_check(NULL));
    REFUSED("physics", tac_physics_run_tick(NULL, A_STEP));
    REFUSED("physics", tac_physics_flush(NULL));
    REFUSED("physics", tac_physics_spawn(NULL, &in.entity, NULL, NULL));
    REFUSED("entity", tac_physics_spawn(physics, NULL, NULL, NULL));
    REFUSED("physics", tac_physics_set_enabled(NULL, CRATE, false));
    REFUSED("physics", tac_physics_set_filter(NULL, CRATE, 1, 1));
    REFUSED("physics", tac_physics_wake(NULL, CRATE));
    REFUSED("physics", tac_physics_move_to(NULL, LIFT, in.position, NULL));
    REFUSED("physics", tac_physics_apply_impulse(NULL, CRATE, in.vector, NULL));
    REFUSED("physics", tac_physics_apply_torque_impulse(NULL, CRATE, in.vector));
    REFUSED("physics", tac_physics_apply_force(NULL, CRATE, in.vector, NULL));
    REFUSED("physics", tac_physics_apply_torque(NULL, CRATE, in.vector));
    REFUSED("physics", tac_physics_set_body_kind(NULL, CRATE, TAC_BODY_STATIC));
    REFUSED("physics", tac_physics_set_material(NULL, CRATE, 1, 1));
    REFUSED("physics", tac_physics_set_damping(NULL, CRATE, 1, 1));
    REFUSED("physics", tac_physics_set_gravity_scale(NULL, CRATE, 1));
    REFUSED("physics", tac_physics_set_density(NULL, CRATE, 1));
    REFUSED("physics", tac_physics_set_mass(NULL, CRATE, 1));
    REFUSED("physics", tac_physics_set_impact_speed(NULL, CRATE, 1));
    REFUSED("physics", tac_physics_set_gravity(NULL, in.vector));
    REFUSED("physics", tac_physics_set_shape(NULL, CRATE, &in.ball));
    REFUSED("shape", tac_physics_set_shape(physics, CRATE, NULL));
    REFUSED("physics", tac_physics_raise_shell(NULL, CRATE, STELLA, 0));
    REFUSED("physics", tac_physics_drop_shell(NULL, CRATE, 0));
}

TEST(calls_on_characters_and_joints) {
    open_yard();
    REFUSED("character", tac_character_def_check(NULL));
    REFUSED("physics", tac_character_set(NULL, HERO, NULL));
    REFUSED("physics", tac_character_end(NULL, HERO));
    REFUSED("physics", tac_character_walk(NULL, HERO, in.vector));
    REFUSED("physics", tac_character_jump(NULL, HERO, 1));
    REFUSED("physics", tac_character_read(NULL, HERO, &out.character, sizeof out.character));
    REFUSED("state", tac_character_read(physics, HERO, NULL, sizeof out.character));
    REFUSED("physics", tac_character_read_def(NULL, HERO, &in.character));
    REFUSED("character", tac_character_read_def(physics, HERO, NULL));
    REFUSED("physics", tac_character_has_room(NULL, HERO, &in.capsule, &out.flag));
    REFUSED("shape", tac_character_has_room(physics, HERO, NULL, &out.flag));
    REFUSED("has_room", tac_character_has_room(physics, HERO, &in.capsule, NULL));

    REFUSED("joint", tac_joint_def_check(NULL));
    REFUSED("physics", tac_physics_add_joint(NULL, &in.joint, NULL));
    REFUSED("joint", tac_physics_add_joint(physics, NULL, NULL));
    REFUSED("physics", tac_physics_remove_joint(NULL, HINGE));
    REFUSED("physics", tac_physics_set_joint_motor(NULL, HINGE, in.joint.motor));
    REFUSED("physics", tac_physics_set_joint_limits(NULL, HINGE, NULL));
    REFUSED("physics", tac_physics_read_joint(NULL, HINGE, &out.joint, sizeof out.joint));
    REFUSED("state", tac_physics_read_joint(physics, HINGE, NULL, sizeof out.joint));
}

TEST(queries_about_an_entity) {
    open_yard();
    REFUSED("physics", tac_physics_read_collider(NULL, CRATE, &in.collider));
    REFUSED("collider", tac_physics_read_collider(physics, CRATE, NULL));
    REFUSED("physics", tac_physics_read_body(NULL, CRATE, &out.body, sizeof out.body));
    REFUSED("state", tac_physics_read_body(physics, CRATE, NULL, sizeof out.body));
    REFUSED("physics",
            tac_physics_list_contacts(NULL, CRATE, &out.contact, sizeof out.contact, 1, &out.count));
    REFUSED("contacts", tac_physics_list_contacts(physics, CRATE, NULL, sizeof out.contact, 1, &out.count));
    REFUSED("count", tac_physics_list_contacts(physics, CRATE, &out.contact, sizeof out.contact, 1, NULL));
    REFUSED("physics", tac_physics_distance(NULL, CRATE, LIFT, &out.distance, sizeof out.distance));
    REFUSED("distance", tac_physics_distance(physics, CRATE, LIFT, NULL, sizeof out.distance));
}

TEST(overlaps_and_casts) {
    open_yard();
    size_t size = sizeof out.hit;
    REFUSED("physics", tac_physics_overlap(NULL, &in.overlap, &out.hit, size, 1, &out.count));
    REFUSED("query", tac_physics_overlap(physics, NULL, &out.hit, size, 1, &out.count));
    REFUSED("hits", tac_physics_overlap(physics, &in.overlap, NULL, size, 1, &out.count));
    REFUSED("count", tac_physics_overlap(physics, &in.overlap, &out.hit, size, 1, NULL));
    REFUSED("physics", tac_physics_cast(NULL, &in.cast, &out.hit, size, 1, &out.count));
    REFUSED("query", tac_physics_cast(physics, NULL, &out.hit, size, 1, &out.count));
    REFUSED("hits", tac_physics_cast(physics, &in.cast, NULL, size, 1, &out.count));
    REFUSED("count", tac_physics_cast(physics, &in.cast, &out.hit, size, 1, NULL));
    REFUSED("physics", tac_physics_cast_batch(NULL, &in.cast, &in.ray, 1, &out.hit, size));
    REFUSED("query", tac_physics_cast_batch(physics, NULL, &in.ray, 1, &out.hit, size));
    REFUSED("rays", tac_physics_cast_batch(physics, &in.cast, NULL, 1, &out.hit, size));
    REFUSED("hits", tac_physics_cast_batch(physics, &in.cast, &in.ray, 1, NULL, size));
    in.overlap.ignore_count = in.cast.ignore_count = 1;
    REFUSED("ignore", tac_physics_overlap(physics, &in.overlap, &out.hit, size, 1, &out.count));
    REFUSED("ignore", tac_physics_cast(physics, &in.cast, &out.hit, size, 1, &out.count));
    REFUSED("ignore", tac_physics_cast_batch(physics, &in.cast, &in.ray, 1, &out.hit, size));
}

TEST(margins) {
    open_yard();
    REFUSED("form", tac_shell_point_margin(NULL, in.vector, &out.margin));
    REFUSED("margin", tac_shell_point_margin(&in.form, in.vector, NULL));
    REFUSED("form", tac_shell_sphere_margin(NULL, in.vector, 1, &out.margin));
    REFUSED("margin", tac_shell_sphere_margin(&in.form, in.vector, 1, NULL));
    REFUSED("form", tac_shell_contains(NULL, in.vector, &out.flag));
    REFUSED("inside", tac_shell_contains(&in.form, in.vector, NULL));
    REFUSED("physics", tac_physics_point_margin(NULL, CRATE, in.position, &out.margin));
    REFUSED("margin", tac_physics_point_margin(physics, CRATE, in.position, NULL));
    REFUSED("physics", tac_physics_sphere_margin(NULL, CRATE, in.position, 1, &out.margin));
    REFUSED("margin", tac_physics_sphere_margin(physics, CRATE, in.position, 1, NULL));
    REFUSED("physics", tac_physics_shell_contains(NULL, CRATE, in.position, &out.flag));
    REFUSED("inside", tac_physics_shell_contains(physics, CRATE, in.position, NULL));
}

TEST(the_readers_of_no_entity_give_zeros) {
    EXPECT(tac_id_is_nil(tac_entity_id(NULL)) && tac_entity_rotation(NULL).w == 1);
    EXPECT_XYZ(tac_entity_position(NULL), 0, 0, 0, 0);
    EXPECT_XYZ(tac_entity_velocity(NULL), 0, 0, 0, 0);
    EXPECT_XYZ(tac_entity_angular_velocity(NULL), 0, 0, 0, 0);
    EXPECT(tac_entity_tag(NULL) == 0 && tac_entity_incarnation(NULL) == 0 && !tac_entity_name(NULL));
    EXPECT(!tac_entity_is_alive(NULL) && !tac_entity_is_proxy(NULL));
    size_t size = 1;
    EXPECT(!tac_entity_data(NULL, NULL) && !tac_entity_data(NULL, &size) && size == 0);
}

TEST(the_other_readers_give_zeros_too) {
    open_yard();
    const tac_entity *crate = tac_entity_find(world, CRATE);
    EXPECT(!tac_entity_find(NULL, CRATE) && !tac_world_next_entity(NULL, crate) &&
           !tac_world_next_proxy(NULL, crate));
    EXPECT(tac_world_entity_count(NULL) == 0 && tac_world_tick_count(NULL) == 0 && tac_world_hash(NULL) == 0);
    EXPECT(tac_world_change_count(NULL) == 0 && !tac_world_change(NULL, 0));
    EXPECT(!tac_world_holds(NULL, in.position) && !tac_world_is_replaying(NULL));
    EXPECT(tac_world_player_count(NULL) == 0 && tac_id_is_nil(tac_world_player(NULL, 0)));
    EXPECT(!tac_world_next_notice(NULL, &out.count, &out.notice, sizeof out.notice));
    EXPECT(!tac_world_next_notice(world, NULL, &out.notice, sizeof out.notice));
    EXPECT(!tac_world_next_notice(world, &out.count, NULL, sizeof out.notice));

    EXPECT(!tac_physics_world(NULL) && !tac_physics_as_game(NULL) && tac_physics_hash(NULL) == 0);
    EXPECT(tac_physics_event_count(NULL) == 0 && !tac_physics_event(NULL, 0));
    EXPECT(!tac_physics_read_stats(NULL) && tac_physics_stage_time(NULL, 0) == 0);
    EXPECT(!tac_geometry_read(NULL) && !tac_shape_of(NULL).geometry);
    EXPECT(tac_rollback_count(NULL) == 0 && tac_rollback_tick(NULL, 0) == 0);
    EXPECT(tac_loop_dropped_ticks(NULL) == 0 && tac_workers_thread_count(NULL) == 1 && !tac_node_url(NULL));
    size_t size = 1;
    EXPECT(!tac_snapshot_bytes(NULL, NULL) && !tac_snapshot_bytes(NULL, &size) && size == 0);
}

TEST(the_helpers_for_events_give_null_for_no_event_or_side) {
    open_yard();
    const tac_event *event = tac_physics_event(physics, 0);
    EXPECT(event && !tac_event_side_tagged(NULL, 0, 0) && !tac_event_other_side(NULL, event->a));
    EXPECT(!tac_event_other_side(event, NULL));
    EXPECT(!tac_event_side_entity(world, NULL) && !tac_event_side_entity(NULL, event->a));
}

TEST(nothing_can_be_destroyed_stopped_or_filled_in) {
    EXPECT_OK(tac_world_destroy(NULL));
    EXPECT_OK(tac_loop_destroy(NULL));
    EXPECT_OK(tac_rollback_destroy(NULL));
    EXPECT_OK(tac_node_destroy(NULL));
    tac_snapshot_destroy(NULL);
    tac_workers_destroy(NULL);
    tac_geometry_retain(NULL);
    tac_geometry_release(NULL);
    tac_loop_stop(NULL);
    tac_node_stop(NULL);
    tac_world_fail_tick(NULL, TAC_ERR_SYSTEM, NULL);
    EXPECT_ERROR(tac_game_fail(TAC_ERR_MEMORY, NULL), TAC_ERR_MEMORY, "out of memory");

    tac_world_def_init(NULL, sizeof(tac_world_def));
    tac_entity_def_init(NULL, sizeof(tac_entity_def));
    tac_game_init(NULL, sizeof(tac_game));
    tac_loop_def_init(NULL, sizeof(tac_loop_def));
    tac_physics_def_init(NULL, sizeof(tac_physics_def));
    tac_physics_game_init(NULL, sizeof(tac_physics_game));
    tac_collider_def_init(NULL, sizeof(tac_collider_def));
    tac_child_init(NULL, sizeof(tac_child));
    tac_character_def_init(NULL, sizeof(tac_character_def));
    tac_joint_def_init(NULL, sizeof(tac_joint_def));
    tac_overlap_query_init(NULL, sizeof(tac_overlap_query));
    tac_cast_query_init(NULL, sizeof(tac_cast_query));
    tac_workers_def_init(NULL, sizeof(tac_workers_def));
    tac_diff_def_init(NULL, sizeof(tac_diff_def));
    tac_node_def_init(NULL, sizeof(tac_node_def));
}
