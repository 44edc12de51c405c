#include "physics/support/mayhem.h"

#include "core/transfer.h"
#include "physics/support/busy_scene.h"
#include "physics/support/shapes_levels.h"
#include "support/hash.h"

enum { FIRST_ACTOR = 100, ACTORS = 48, FIRST_JOINT = 500, JOINTS = 12, YARD_Z = 13, HISTORY = 6 };

static uint32_t roll(mayhem *game, uint32_t sides) {
    return random_below(&game->state.dice, sides);
}

static tac_id any_actor(mayhem *game) {
    return numbered(FIRST_ACTOR + roll(game, ACTORS));
}

static tac_position any_place(mayhem *game) {
    tac_vec3 spread = random_vec3(&game->state.dice, -3, 3);
    return at(spread.x, 0.5 + fabsf(spread.y) / 3, YARD_Z + spread.z);
}

static tac_shape any_plain_shape(mayhem *game) {
    const tac_shape shapes[] = {ball(0.4), capsule(0.3, 0.3), cube(0.3), cuboid(0.5, 0.2, 0.4)};
    return shapes[roll(game, COUNT_OF(shapes))];
}

/* The caller releases its geometry. Some of a hull's points are inside it, and the child is turned. */
static tac_shape any_shape(mayhem *game) {
    if (roll(game, 4) > 0) return any_plain_shape(game);
    tac_vec3 points[20];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = random_vec3(&game->state.dice, -0.4F, 0.4F);
    tac_geometry *hull = NULL;
    EXPECT_OK(tac_geometry_create_hull(NULL, points, COUNT_OF(points), &hull));
    if (roll(game, 2)) return tac_shape_of(hull);
    tac_child parts[] = {child(tac_shape_of(hull), 0.2, 0, 0), child(cube(0.2), -0.3, 0, 0)};
    parts[1].rotation = random_rotation(&game->state.dice);
    tac_geometry *whole = NULL;
    EXPECT_OK(tac_geometry_create_compound(NULL, parts, sizeof *parts, COUNT_OF(parts), &whole));
    tac_geometry_release(hull);
    return tac_shape_of(whole);
}

static void collider_for(void *user, const tac_entity *entity, tac_collider_def *collider) {
    mayhem *game = user;
    game->state.heard = hash_id(game->state.heard, tac_entity_id(entity));
    collider->shape = any_plain_shape(game);
}

static tac_status spawn_actor(mayhem *game, tac_id id) {
    body made = with_id(dynamic_solid(any_shape(game), at(0, 0, 0)), id);
    made.entity.position = any_place(game);
    made.entity.name = roll(game, 3) ? "actor" : NULL;
    tac_collider_def *collider = &made.collider;
    collider->body = roll(game, 2) ? TAC_BODY_DYNAMIC : roll(game, 3);
    collider->sensor = roll(game, 6) == 0;
    collider->cullable = roll(game, 4) == 0;
    collider->focus = roll(game, 12) == 0;
    collider->events = roll(game, 8) > 0;
    collider->angular_damping = 4;
    collider->impact_speed = (float)roll(game, 3);
    collider->shell_threshold = roll(game, 30) ? 0 : -0.4F;
    collider->arm_after = roll(game, 4) ? 0 : roll(game, 5);
    if (roll(game, 4) == 0) {
        collider->source = any_actor(game);
        collider->source_ticks = roll(game, 6);
    }
    if (roll(game, 5) == 0) {
        collider->parent = numbered(FIRST_ACTOR + roll(game, 4));
        made.entity.position = at(0.5, 0, 0);
    }
    tac_status status = roll(game, 5) ? try_spawn(game->sim, made, NULL)
                                      : tac_entity_spawn(game->sim.world, &made.entity, NULL);
    tac_geometry_release(collider->shape.geometry);
    return status;
}

static tac_status reshape(mayhem *game, tac_id id) {
    tac_shape shape = any_shape(game);
    tac_status status = tac_physics_set_shape(game->sim.physics, id, &shape);
    tac_geometry_release(shape.geometry);
    return status;
}

static tac_status join(mayhem *game, tac_id id, tac_id joint) {
    tac_joint_def def = tac_joint_def_default();
    def.id = roll(game, 8) ? joint : numbered(0);
    def.a = id;
    def.b = any_actor(game);
    def.type = TAC_JOINT_DISTANCE;
    def.anchor = tac_entity_position(tac_entity_find(game->sim.world, def.a));
    def.anchor_b = tac_entity_position(tac_entity_find(game->sim.world, def.b));
    def.break_force = roll(game, 2) ? 20000 : 0;
    return tac_physics_add_joint(game->sim.physics, &def, NULL);
}

static tac_status make_character(mayhem *game, tac_id id) {
    tac_shape shape = capsule(0.3, 0.3);
    (void)tac_physics_set_shape(game->sim.physics, id, &shape);
    (void)tac_physics_set_body_kind(game->sim.physics, id, TAC_BODY_KINEMATIC);
    return tac_character_set(game->sim.physics, id, NULL);
}

/* Most commands do not suit most actors. Those are refused, which changes nothing. */
static tac_status command(mayhem *game) {
    tac_world *world = game->sim.world;
    tac_physics *physics = game->sim.physics;
    tac_id id = any_actor(game), joint = numbered(FIRST_JOINT + roll(game, JOINTS));
    tac_vec3 push = random_vec3(&game->state.dice, -2, 2);
    tac_position spot = any_place(game);
    uint32_t few = roll(game, 4);
    if (!tac_entity_find(world, id)) return spawn_actor(game, id);
    switch (roll(game, 28)) {
    case 0: return tac_entity_despawn(world, id);
    case 1: return tac_entity_despawn(world, id) == TAC_OK ? spawn_actor(game, id) : TAC_OK;
    case 2: return tac_entity_teleport(world, id, spot, NULL);
    case 3: return tac_entity_set_velocity(world, id, few ? push : vec(0, 0, 0));
    case 4: return tac_entity_set_tag(world, id, few);
    case 5: return tac_entity_set_data(world, id, &push, few * sizeof(float));
    case 6: return tac_physics_set_enabled(physics, id, few > 0);
    case 7: return tac_physics_set_filter(physics, id, 1 + few % 2, few ? UINT32_MAX : 1);
    case 8: return tac_physics_move_to(physics, id, spot, NULL);
    case 9: return tac_physics_apply_force(physics, id, vec(0, 900, 0), &spot);
    case 10: return tac_physics_apply_impulse(physics, id, vec(100, 0, 0), NULL);
    case 11: return tac_physics_set_body_kind(physics, id, few % 3);
    case 12: return tac_physics_set_material(physics, id, 0.25F * (float)(few + 1), few ? 0 : 0.5F);
    case 13: return tac_physics_set_density(physics, id, few ? 1000 : 200);
    case 14: return reshape(game, id);
    case 15:
    case 16: return tac_physics_raise_shell(physics, id, (tac_shell){1 + few % 2, 2}, few);
    case 17: return tac_physics_drop_shell(physics, id, 3 * few);
    case 18: return join(game, id, joint);
    case 19: return tac_physics_remove_joint(physics, joint);
    case 20: return tac_physics_set_joint_limits(physics, joint, few % 2 ? &(tac_joint_limits){0, 3} : NULL);
    case 21: return few ? make_character(game, id) : tac_character_end(physics, id);
    case 22: return tac_character_walk(physics, id, few ? push : vec(0, 0, 0));
    case 23: return tac_world_set_residence(world, id, few ? TAC_RESIDENCE_LOCAL : TAC_RESIDENCE_PROXY);
    case 24:
        return tac_world_report_motion(
            world, id, &(tac_motion){.position = spot, .rotation.w = 1, .teleported = few == 0});
    case 25: return tac_world_queue_input(world, id, &push, sizeof push);
    case 26: return few ? tac_world_queue_join(world, id, "token") : tac_world_queue_leave(world, id);
    default:
        return few ? tac_physics_flush(physics) : tac_physics_set_gravity(physics, vec(0, -9 - push.x, 0));
    }
}

static void take_turn(mayhem *game) {
    for (uint32_t left = roll(game, (uint32_t)game->state.commands + 1); left > 0; left--) {
        tac_status status = command(game);
        EXPECT(status != TAC_ERR_MEMORY && status != TAC_ERR_BUSY);
    }
}

static uint64_t mix_text(uint64_t mark, const char *text) {
    return text ? hash_bytes(mark, text, strlen(text)) : mark;
}

static uint64_t mix_side(uint64_t mark, const tac_event_side *side) {
    mark = mix_text(mix_text(hash_id(hash_id(mark, side->id), side->parent), side->name), side->parent_name);
    return hash_word(hash_word(hash_word(hash_word(mark, side->tag), side->incarnation), side->part),
                     side->feature);
}

static uint64_t mix_events(uint64_t mark, const tac_physics *physics) {
    for (size_t i = 0; i < tac_physics_event_count(physics); i++) {
        const tac_event *event = tac_physics_event(physics, i);
        mark = mix_side(mix_side(hash_id(mark, event->joint), event->a), event->b);
        mark = hash_vec3(hash_position(mark, event->point), event->normal);
        mark = hash_vec3(mark, (tac_vec3){event->speed, event->time, event->impulse});
        mark = hash_word(hash_word(hash_word(hash_word(mark, event->kind), event->reason), event->sensor),
                         event->reached_body);
    }
    return mark;
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    mayhem *game = user;
    game->state.heard = hash_bytes(hash_id(game->state.heard, input->sender), input->data, input->size);
    EXPECT_OK(tac_world_broadcast(tick->world, input->data, input->size));
}

static void on_turn(void *user, const tac_physics_tick *tick) {
    mayhem *game = user;
    game->state.heard = mix_events(game->state.heard, tick->physics);
    take_turn(game);
}

static tac_status save(void *user, tac_saver *saver) {
    mayhem *game = user;
    return tac_saver_write(saver, &game->state, sizeof game->state);
}

static tac_status load(void *user, const void *data, size_t size) {
    mayhem *game = user;
    if (size != sizeof game->state) return TAC_ERR_ARGUMENT;
    if (game->load_status == TAC_OK) memcpy(&game->state, data, size);
    return game->load_status;
}

static void open_with(mayhem *game, mayhem_def def, tac_physics_def physics) {
    *game = (mayhem){.sim.tick_rate = 60, .state = {.dice = {def.seed}, .commands = def.commands}};
    tac_physics_game hooks = tac_physics_game_default();
    hooks.user = game;
    hooks.collider_for = collider_for;
    hooks.on_input = on_input;
    hooks.on_tick = hooks.post_physics = on_turn;
    hooks.save = save;
    hooks.load = load;
    physics.game = &hooks;
    physics.simd = def.simd;
    physics.history = HISTORY;
    physics.workers = def.workers;
    tac_world_def world = tac_world_def_default();
    world.allocator = def.allocator;
    EXPECT_OK(tac_world_create(&world, &game->sim.world));
    EXPECT_OK(tac_physics_create(game->sim.world, &physics, &game->sim.physics));
}

void mayhem_open(mayhem *game, mayhem_def def) {
    open_with(game, def, tac_physics_def_default());
}

void mayhem_start(mayhem *game, mayhem_def def) {
    tac_physics_def physics = busy_scene_def();
    if (def.walls) {
        physics.bounds_policy = TAC_BOUNDS_WALL;
        physics.bounds_max.z = YARD_Z + 3;
    }
    open_with(game, def, physics);
    EXPECT_OK(busy_scene_fill(game->sim, def.pile));
    for (uint64_t i = 0; i < ACTORS; i++) (void)spawn_actor(game, numbered(FIRST_ACTOR + i));
}

/* Whether the busy scene's commands for the next tick come before a save, rather than after it. */
static bool commands_early(const mayhem *game) {
    return tac_world_tick_count(game->sim.world) % 5 >= 3;
}

void mayhem_tick(mayhem *game) {
    static const tac_duration lengths[] = {{1, 60}, {1, 60}, {1, 50}, {1, 200}, {1, 25}};
    if (!commands_early(game)) EXPECT_OK(busy_scene_command(game->sim));
    EXPECT_OK(tac_physics_run_tick(game->sim.physics, lengths[roll(game, COUNT_OF(lengths))]));
    if (roll(game, 8) == 0) tac_world_clear_outbox(game->sim.world);
    if (commands_early(game)) EXPECT_OK(busy_scene_command(game->sim));
    take_turn(game);
}

static uint64_t mix_changes(uint64_t mark, const tac_world *world) {
    for (size_t i = 0; i < tac_world_change_count(world); i++) {
        const tac_change *change = tac_world_change(world, i);
        mark = hash_word(
            hash_position(hash_id(mark, tac_entity_id(change->entity)), tac_entity_position(change->entity)),
            change->what);
        mark = mix_text(mark, tac_entity_name(change->entity));
    }
    return mark;
}

uint64_t mayhem_mark(const mayhem *game) {
    const tac_world *world = game->sim.world;
    uint64_t mark =
        hash_word(hash_word(tac_physics_hash(game->sim.physics), game->state.heard), game->state.dice.state);
    mark = mix_changes(mix_events(mark, game->sim.physics), world);
    tac_mail mail;
    for (size_t cursor = 0; tac_world_next_mail(world, &cursor, &mail);)
        mark = hash_bytes(hash_word(hash_id(mark, mail.target), mail.kind), mail.payload.bytes,
                          mail.payload.size);
    tac_notice notice;
    for (size_t cursor = 0; tac_world_next_notice(world, &cursor, &notice, sizeof notice);)
        mark = hash_bytes(mark, notice.data, notice.size);
    tac_physics_stats stats = stats_of(game->sim);
    const uint64_t counts[] = {stats.awake,
                               stats.culled,
                               stats.pairs,
                               stats.parked_pairs,
                               stats.open_contacts,
                               tac_world_player_count(world),
                               tac_world_entity_count(world)};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) mark = hash_word(mark, counts[i]);
    return mark;
}

uint64_t mayhem_probe(const mayhem *game) {
    tac_hit hits[256];
    size_t count = 0;
    tac_overlap_query query = query_for(cuboid(8, 2, 9), at(-1, 1, 5));
    EXPECT_OK(tac_physics_overlap(game->sim.physics, &query, hits, sizeof *hits, COUNT_OF(hits), &count));
    EXPECT(count > 10);
    uint64_t mark = count;
    for (size_t i = 0; i < count && i < COUNT_OF(hits); i++) {
        tac_contact first = {0};
        size_t open = 0;
        EXPECT_OK(tac_physics_list_contacts(game->sim.physics, hits[i].id, &first, sizeof first, 1, &open));
        mark = hash_float(hash_id(hash_word(hash_id(mark, hits[i].id), open), first.other), first.impulse);
    }
    for (int x = -3; x <= 3; x++) {
        tac_cast_query ray = ray_from(at(x, 9, YARD_Z), vec(0, -1, 0));
        ray.ago = 0.75F * (float)(x + 3);
        hit_list below = cast_hits(game->sim, ray);
        if (below.count > 0) mark = hash_float(hash_id(mark, below.hits[0].id), below.hits[0].distance);
    }
    return mark;
}
