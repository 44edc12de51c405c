#include "physics/support/rig.h"

tac_physics_def weightless_def(void) {
    tac_physics_def def = tac_physics_def_default();
    def.gravity = vec(0, 0, 0);
    return def;
}

rig rig_from(tac_physics_def def) {
    rig sim = {.tick_rate = 60};
    EXPECT_OK(tac_world_create(NULL, &sim.world));
    EXPECT_OK(tac_physics_create(sim.world, &def, &sim.physics));
    return sim;
}

rig rig_without_gravity(void) {
    return rig_from(weightless_def());
}

rig rig_with_gravity(void) {
    return rig_from(tac_physics_def_default());
}

void rig_destroy(rig sim) {
    EXPECT_OK(tac_world_destroy(sim.world));
}

event_log ticks(rig sim, int count) {
    event_log log = {0};
    for (int i = 0; i < count; i++) {
        EXPECT_OK(tac_physics_run_tick(sim.physics, (tac_duration){1, sim.tick_rate}));
        event_log_append(&log, sim.physics, tac_world_tick_count(sim.world));
    }
    return log;
}

event_log tick(rig sim) {
    return ticks(sim, 1);
}

tac_quat turn_about(tac_vec3 unit_axis, double angle) {
    float sine = (float)sin(angle / 2);
    return (tac_quat){unit_axis.x * sine, unit_axis.y * sine, unit_axis.z * sine, (float)cos(angle / 2)};
}

static body make_body(tac_body_kind kind, bool sensor, tac_shape shape, tac_position position) {
    body made = {tac_entity_def_default(), tac_collider_def_default()};
    made.entity.position = position;
    made.collider.body = kind;
    made.collider.sensor = sensor;
    made.collider.shape = shape;
    return made;
}

body dynamic_solid(tac_shape shape, tac_position position) {
    return make_body(TAC_BODY_DYNAMIC, false, shape, position);
}

body kinematic_solid(tac_shape shape, tac_position position) {
    return make_body(TAC_BODY_KINEMATIC, false, shape, position);
}

body static_solid(tac_shape shape, tac_position position) {
    return make_body(TAC_BODY_STATIC, false, shape, position);
}

body kinematic_sensor(tac_shape shape, tac_position position) {
    return make_body(TAC_BODY_KINEMATIC, true, shape, position);
}

body static_sensor(tac_shape shape, tac_position position) {
    return make_body(TAC_BODY_STATIC, true, shape, position);
}

body attachment(tac_id parent, tac_shape shape, tac_position local_position) {
    body made = dynamic_solid(shape, local_position);
    made.collider.parent = parent;
    return made;
}

body shielded_cube(tac_shell shell) {
    body made = static_sensor(cube(1), at(0, 0, 0));
    made.collider.shell = shell;
    return made;
}

body ground(void) {
    return static_solid(cuboid(100, 1, 100), at(0, -1, 0));
}

body moving(body made, tac_vec3 velocity) {
    made.entity.velocity = velocity;
    return made;
}

body with_id(body made, tac_id id) {
    made.entity.id = id;
    return made;
}

tac_status try_spawn(rig sim, body made, tac_id *id) {
    return tac_physics_spawn(sim.physics, &made.entity, &made.collider, id);
}

tac_id spawn(rig sim, body made) {
    tac_id id;
    EXPECT_OK(try_spawn(sim, made, &id));
    return id;
}

void teleport(rig sim, tac_id id, tac_position position) {
    EXPECT_OK(tac_entity_teleport(sim.world, id, position, NULL));
}

void move_to(rig sim, tac_id id, tac_position position) {
    EXPECT_OK(tac_physics_move_to(sim.physics, id, position, NULL));
}

void set_velocity(rig sim, tac_id id, tac_vec3 velocity) {
    EXPECT_OK(tac_entity_set_velocity(sim.world, id, velocity));
}

void set_shape(rig sim, tac_id id, tac_shape shape) {
    EXPECT_OK(tac_physics_set_shape(sim.physics, id, &shape));
}

const tac_entity *entity_of(rig sim, tac_id id) {
    const tac_entity *entity = tac_entity_find(sim.world, id);
    if (!entity) FAIL("%s is not alive", tac_id_format(id).text);
    return entity;
}

tac_position position_of(rig sim, tac_id id) {
    return tac_entity_position(entity_of(sim, id));
}

tac_vec3 velocity_of(rig sim, tac_id id) {
    return tac_entity_velocity(entity_of(sim, id));
}

tac_vec3 spin_of(rig sim, tac_id id) {
    return tac_entity_angular_velocity(entity_of(sim, id));
}

tac_body_state state_of(rig sim, tac_id id) {
    tac_body_state state;
    EXPECT_OK(tac_physics_read_body(sim.physics, id, &state, sizeof state));
    return state;
}

tac_collider_def collider_of(rig sim, tac_id id) {
    tac_collider_def collider = tac_collider_def_default();
    EXPECT_OK(tac_physics_read_collider(sim.physics, id, &collider));
    return collider;
}

tac_physics_stats stats_of(rig sim) {
    return *tac_physics_read_stats(sim.physics);
}

tac_distance distance_between(rig sim, tac_id a, tac_id b) {
    tac_distance distance;
    EXPECT_OK(tac_physics_distance(sim.physics, a, b, &distance, sizeof distance));
    return distance;
}

size_t contact_count(rig sim, tac_id id) {
    size_t count;
    EXPECT_OK(tac_physics_list_contacts(sim.physics, id, NULL, sizeof(tac_contact), 0, &count));
    return count;
}

tac_contact only_contact(rig sim, tac_id id) {
    tac_contact contact;
    size_t count;
    EXPECT_OK(tac_physics_list_contacts(sim.physics, id, &contact, sizeof contact, 1, &count));
    assert_int_equal(count, 1);
    return contact;
}

tac_overlap_query query_for(tac_shape shape, tac_position position) {
    tac_overlap_query query = tac_overlap_query_default();
    query.shape = shape;
    query.position = position;
    return query;
}

hit_list overlap(rig sim, tac_overlap_query query) {
    hit_list list = {0};
    size_t capacity = sizeof list.hits / sizeof *list.hits;
    EXPECT_OK(tac_physics_overlap(sim.physics, &query, list.hits, sizeof(tac_hit), capacity, &list.count));
    return list;
}

tac_cast_query ray_from(tac_position origin, tac_vec3 direction) {
    tac_cast_query query = tac_cast_query_default();
    query.ray = (tac_ray){origin, direction, 100};
    return query;
}

hit_list cast_hits(rig sim, tac_cast_query query) {
    hit_list list = {0};
    size_t capacity = sizeof list.hits / sizeof *list.hits;
    EXPECT_OK(tac_physics_cast(sim.physics, &query, list.hits, sizeof(tac_hit), capacity, &list.count));
    return list;
}
