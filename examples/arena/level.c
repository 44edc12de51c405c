/* The valley, the hut with its swinging door and its scoring zone, and where things stand. */
#include "arena/state.h"

enum { SAMPLES = 33 }; /* Of the terrain, on each side. */

/* In metres. */
static const float HUT_HALF_HEIGHT = 1.5F, WALL_HALF_THICKNESS = 0.15F, DOORWAY_HALF_WIDTH = 0.8F;
static const float DOOR_GAP = 0.05F; /* All round the door, so that it rubs on nothing. */

static const float DOOR_DENSITY = 100; /* In kg/m³, which makes it about 45 kg. */
static const float DOOR_SWING = 1.75F; /* In radians, either way. */
static const float DOOR_LATCH_ANGLE =
    0.01F;                                  /* In radians. Within it the door is shut, and may fall asleep. */
static const float DOOR_CLOSING_RATE = 2;   /* Of the angle that is left, per second. */
static const float DOOR_CLOSER_TORQUE = 60; /* In newton metres: far less than a player pushes with. */

static const float HOME_RADIUS = 23; /* In metres: up on the hills, out of the bots' sight. */

tac_entity_def entity_for(arena_role role, tac_id id, tac_position position) {
    static const struct {
        const char *name, *looks;
    } costumes[] = {[ARENA_TERRAIN] = {"valley", KIT_COLOUR("#47694f")},
                    [ARENA_HUT] = {"hut", KIT_COLOUR("#b9aa90")},
                    [ARENA_DOOR] = {"door", KIT_COLOUR("#8a4b2d")},
                    [ARENA_ZONE] = {"zone", KIT_COLOUR("#ffd75e")},
                    [ARENA_CRATE] = {"crate", KIT_COLOUR("#c98f4e")},
                    [ARENA_MEDKIT] = {"medkit", KIT_COLOUR("#4dff9a")},
                    [ARENA_GRENADE_BOX] = {"grenades", KIT_COLOUR("#ff9a3c")},
                    [ARENA_PLAYER] = {"player", ""},
                    [ARENA_HEAD] = {"head", ""},
                    [ARENA_BODY] = {"body", ""},
                    [ARENA_GRENADE] = {"grenade", KIT_LABELLED("#ff5a1f", "!")},
                    [ARENA_PRISM] = {"prism", KIT_COLOUR("#5ee0ff")}};
    tac_entity_def entity = tac_entity_def_default();
    entity.id = id;
    entity.tag = role;
    entity.position = position;
    kit_dress(&entity, costumes[role].name, costumes[role].looks);
    return entity;
}

static float terrain_height(float x, float z) {
    float outside = fmaxf(fmaxf(fabsf(x), fabsf(z)) - ARENA_FLOOR_HALF_WIDTH, 0);
    return outside * (0.3F + 0.05F * sine(x / 3) * cosine(z / 3));
}

/* The entity holds the geometry from here on, so we let go of it. */
static tac_status add_scenery(arena_game *game, arena_role role, tac_position position,
                              tac_geometry *geometry) {
    tac_entity_def entity = entity_for(role, arena_id(role, 0), position);
    entity.scenery = true;
    tac_collider_def collider = collider_with(TAC_BODY_STATIC, tac_shape_of(geometry), GROUP_LEVEL);
    tac_status status = tac_physics_spawn(game->physics, &entity, &collider, NULL);
    tac_geometry_release(geometry);
    return status;
}

static tac_status add_terrain(arena_game *game) {
    const float corner = -ARENA_HALF_WIDTH, cell = 2 * ARENA_HALF_WIDTH / (SAMPLES - 1);
    float heights[SAMPLES * SAMPLES];
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++)
            heights[row * SAMPLES + column] =
                terrain_height(corner + (float)column * cell, corner + (float)row * cell);
    }
    tac_geometry *terrain;
    tac_status status =
        tac_geometry_create_heightfield(NULL, heights, SAMPLES, SAMPLES, cell, cell, &terrain);
    return status == TAC_OK ? add_scenery(game, ARENA_TERRAIN, (tac_position){corner, 0, corner}, terrain)
                            : status;
}

static tac_child wall(float x, float z, float half_x, float half_z) {
    return (tac_child){.shape = tac_shape_cuboid(half_x, HUT_HALF_HEIGHT, half_z),
                       .position = {x, HUT_HALF_HEIGHT, z},
                       .rotation.w = 1};
}

/* It has no roof, so a grenade can be lobbed in. */
static tac_status add_hut(arena_game *game) {
    const float half = ARENA_HUT_HALF_WIDTH, thin = WALL_HALF_THICKNESS,
                pier = (half - DOORWAY_HALF_WIDTH) / 2;
    const tac_child walls[] = {wall(-half, 0, thin, half + thin), wall(half, 0, thin, half + thin),
                               wall(0, -half, half, thin), wall(pier - half, half, pier, thin),
                               wall(half - pier, half, pier, thin)};
    tac_geometry *hut;
    tac_status status =
        tac_geometry_create_compound(NULL, walls, sizeof *walls, sizeof walls / sizeof *walls, &hut);
    return status == TAC_OK ? add_scenery(game, ARENA_HUT, (tac_position){0, 0, 0}, hut) : status;
}

static tac_status add_door(arena_game *game) {
    tac_entity_def door = entity_for(ARENA_DOOR, arena_id(ARENA_DOOR, 0),
                                     (tac_position){0, HUT_HALF_HEIGHT, ARENA_HUT_HALF_WIDTH});
    tac_shape leaf = tac_shape_cuboid(DOORWAY_HALF_WIDTH - DOOR_GAP, HUT_HALF_HEIGHT - DOOR_GAP, 0.05F);
    tac_collider_def collider = collider_with(TAC_BODY_DYNAMIC, leaf, GROUP_LEVEL);
    collider.density = DOOR_DENSITY;
    tac_status status = tac_physics_spawn(game->physics, &door, &collider, NULL);
    if (status != TAC_OK) return status;

    tac_joint_def hinge = tac_joint_def_default();
    hinge.type = TAC_JOINT_HINGE;
    hinge.a = arena_id(ARENA_HUT, 0);
    hinge.b = hinge.id = door.id;
    hinge.anchor = (tac_position){-DOORWAY_HALF_WIDTH, HUT_HALF_HEIGHT, ARENA_HUT_HALF_WIDTH};
    hinge.limited = true;
    hinge.limits = (tac_joint_limits){-DOOR_SWING, DOOR_SWING};
    return tac_physics_add_joint(game->physics, &hinge, NULL);
}

static tac_status add_zone(arena_game *game) {
    const float half = ARENA_HUT_HALF_WIDTH - 1;
    tac_entity_def zone = entity_for(ARENA_ZONE, arena_id(ARENA_ZONE, 0), (tac_position){0, 1, 0});
    tac_collider_def collider =
        collider_with(TAC_BODY_STATIC, tac_shape_cuboid(half, 1, half), GROUP_TRIGGERS);
    collider.sensor = true;
    collider.mask = GROUP_PLAYERS;
    return tac_physics_spawn(game->physics, &zone, &collider, NULL);
}

tac_status level_build(arena_game *game) {
    tac_status status = add_terrain(game);
    if (status == TAC_OK) status = add_hut(game);
    if (status == TAC_OK) status = add_door(game);
    if (status == TAC_OK) status = add_zone(game);
    return status;
}

static tac_position above_ground(float x, float z, float height) {
    return (tac_position){x, terrain_height(x, z) + height, z};
}

/* Each faces the hut. The first is before its door, and each next one is far round from the last. */
tac_position level_home(uint32_t number, double *yaw) {
    *yaw = wrapped(2 * KIT_PI * (float)(number * 7 % ARENA_MAX_PLAYERS) / ARENA_MAX_PLAYERS);
    tac_vec3 inwards = ahead_of((float)*yaw, 0);
    return above_ground(-HOME_RADIUS * inwards.x, -HOME_RADIUS * inwards.z, 0.3F);
}

static tac_status stack_crates(arena_game *game, float x, float z) {
    static const tac_vec3 places[] = {
        {-1.1F, 0.5F, 0}, {0, 0.5F, 0}, {1.1F, 0.5F, 0}, {-0.55F, 1.5F, 0}, {0.55F, 1.5F, 0}};
    tac_status status = TAC_OK;
    for (size_t i = 0; i < sizeof places / sizeof *places && status == TAC_OK; i++)
        status = arena_add_item(game, ARENA_CRATE, moved((tac_position){x, 0, z}, 1, places[i]), NULL);
    return status;
}

/* Whoever joins first has a medkit straight ahead, and a prism behind that. */
tac_status arena_furnish(arena_game *game) {
    static const struct {
        arena_role role;
        float x, z;
    } layout[] = {{ARENA_MEDKIT, 0, 19},
                  {ARENA_PRISM, 0, 14},
                  {ARENA_PRISM, 13, 0},
                  {ARENA_PRISM, -13, 0},
                  {ARENA_PRISM, 0, -13},
                  {ARENA_MEDKIT, 6.4F, -6.4F},
                  {ARENA_MEDKIT, -6.4F, 6.4F},
                  {ARENA_GRENADE_BOX, 6.4F, 6.4F},
                  {ARENA_GRENADE_BOX, -6.4F, -6.4F},
                  {ARENA_CRATE, 6, 11},
                  {ARENA_CRATE, -7, 12},
                  {ARENA_CRATE, 11, -9},
                  {ARENA_CRATE, -11, -8}};
    tac_status status = TAC_OK;
    for (size_t i = 0; i < sizeof layout / sizeof *layout && status == TAC_OK; i++) {
        float x = layout[i].x, z = layout[i].z, height = layout[i].role == ARENA_PRISM ? 0.9F : 0.7F;
        status = layout[i].role == ARENA_CRATE
                     ? stack_crates(game, x, z)
                     : arena_add_item(game, layout[i].role, above_ground(x, z, height), NULL);
    }
    return status;
}

/* Players open the door by walking into it. A weak motor closes it behind them. */
void level_close_door(arena_game *game) {
    tac_id hinge = arena_id(ARENA_DOOR, 0);
    tac_joint_state state;
    if (!succeeds(game, tac_physics_read_joint(game->physics, hinge, &state, sizeof state))) return;
    float speed = fabsf(state.position) > DOOR_LATCH_ANGLE ? -DOOR_CLOSING_RATE * state.position : 0;
    succeeds(game,
             tac_physics_set_joint_motor(game->physics, hinge, (tac_joint_motor){speed, DOOR_CLOSER_TORQUE}));
}

/* Tactus knows who is in the zone, so the game keeps no list. */
void level_score_zone(arena_game *game) {
    tac_contact holder;
    size_t count;
    tac_id zone = arena_id(ARENA_ZONE, 0);
    if (kit_is_ours(game->world, zone) &&
        succeeds(game, tac_physics_list_contacts(game->physics, zone, &holder, sizeof holder, 1, &count)) &&
        count == 1)
        player_tell(game, holder.other, (news){.kind = NEWS_ZONE});
}
