/* An entity, with all of its body's durable record. */
#include "physics/diff/subjects.h"
#include "physics/transfer/geometries.h"
#include "physics/transfer/record.h"

typedef struct facts {
    tac_entity entity;
    uint32_t residence;
    tac_span data, geometry;
    const char *name;
    bool seen, awake, culled;
    tac_body_record body;
} facts;

static const char *const RESIDENCES[] = {"none", "local", "scenery", "fixture", "proxy", NULL};
static const char *const KINDS[] = {"dynamic", "kinematic", "static", NULL};
static const char *const SHAPES[] = {"none",     "ball", "capsule",     "cuboid", "hull",
                                     "compound", "mesh", "heightfield", NULL};
static const char *const SHELLS[] = {"none", "octahedron", "stella", NULL};

#define OWN(member, kind) FIELD(facts, #member, member, kind)
#define ENTITY(member, kind) FIELD(facts, #member, entity.member, kind)
#define BODY(member, kind) FIELD(facts, #member, body.member, kind)
#define COLLIDER(member, kind) FIELD(facts, #member, body.collider.member, kind)
#define CHARACTER(member) FIELD(facts, "character." #member, body.character.def.member, FLOAT)

static const tac_field FIELDS[] = {
    ENTITY(position, DOUBLE),
    ENTITY(rotation, FLOAT),
    ENTITY(velocity, FLOAT),
    ENTITY(angular_velocity, FLOAT),
    ENTITY(tag, U32),
    OWN(name, TEXT),
    OWN(data, BYTES),
    ENTITY(incarnation, U32),
    ENTITY(slot, U32),
    WORD_FIELD(facts, "residence", residence, RESIDENCES),
    OWN(seen, BOOL),
    OWN(awake, BOOL),
    OWN(culled, BOOL),
    BODY(rest_steps, U32),

    WORD_FIELD(facts, "body", body.collider.body, KINDS),
    WORD_FIELD(facts, "shape.type", body.collider.shape.type, SHAPES),
    COLLIDER(shape.radius, FLOAT),
    COLLIDER(shape.half_height, FLOAT),
    COLLIDER(shape.half_extents, FLOAT),
    FIELD(facts, "shape.geometry", geometry, BYTES),
    WORD_FIELD(facts, "shell.type", body.collider.shell.type, SHELLS),
    COLLIDER(shell.scale, FLOAT),
    COLLIDER(shell_threshold, FLOAT),
    COLLIDER(density, FLOAT),
    COLLIDER(friction, FLOAT),
    COLLIDER(restitution, FLOAT),
    COLLIDER(linear_damping, FLOAT),
    COLLIDER(angular_damping, FLOAT),
    COLLIDER(gravity_scale, FLOAT),
    COLLIDER(impact_speed, FLOAT),
    COLLIDER(group, U32),
    COLLIDER(mask, U32),
    COLLIDER(arm_after, U32),
    COLLIDER(source, ID),
    COLLIDER(source_ticks, U32),
    COLLIDER(parent, ID),
    COLLIDER(bullet, BOOL),
    COLLIDER(sensor, BOOL),
    COLLIDER(lock_rotation, BOOL),
    COLLIDER(enabled, BOOL),
    COLLIDER(events, BOOL),
    COLLIDER(cullable, BOOL),
    COLLIDER(focus, BOOL),

    BODY(local_position, FLOAT),
    BODY(local_rotation, FLOAT),
    WORD_FIELD(facts, "settling_shell.type", body.settling_shell.type, SHELLS),
    BODY(settling_shell.scale, FLOAT),
    BODY(settle_after, U32),
    BODY(has_move, BOOL),
    BODY(target_position, DOUBLE),
    BODY(target_rotation, FLOAT),
    BODY(force.linear, FLOAT),
    BODY(force.angular, FLOAT),
    BODY(owed.linear, FLOAT),
    BODY(owed.angular, FLOAT),

    BODY(is_character, BOOL),
    CHARACTER(step_height),
    CHARACTER(max_slope),
    CHARACTER(snap_distance),
    CHARACTER(acceleration),
    CHARACTER(air_acceleration),
    CHARACTER(max_fall_speed),
    CHARACTER(jump_grace),
    CHARACTER(mass),
    CHARACTER(push_force),
    FIELD(facts, "character.turns_with_ground", body.character.def.turns_with_ground, BOOL),
    BODY(character.grounded, BOOL),
    BODY(character.ground.id, ID),
    BODY(character.ground.normal, FLOAT),
    BODY(character.ground.slope, FLOAT),
    BODY(character.ground.point, FLOAT),
    BODY(character.ground.feature, U32),
    BODY(character.walk, FLOAT),
    BODY(character.carried, FLOAT),
    BODY(character.steep_normal, FLOAT),
    BODY(character.jump_speed, FLOAT),
    BODY(character.grace_left, FLOAT),
    BODY(character.thrown, BOOL),
    {0},
};

static uint32_t limit(const tac_compared *from) {
    return tac_world_store(from->world)->slot_count;
}

static bool find_key(const tac_compared *from, uint32_t slot, tac_item_key *key) {
    const tac_entity *entity = store_entity(tac_world_store(from->world), slot);
    key->ids[0] = entity->id;
    return entity_is_alive(entity) && entity->residence != TAC_RESIDENCE_FIXTURE;
}

static bool spell_out_geometry(tac_compared *from, tac_shape shape) {
    if (shape.geometry == from->geometry) return true;
    tac_geometry_list known = {0};
    from->geometry_bytes.count = 0;
    tac_codec writer = codec_writer(from->physics->allocator, &from->geometry_bytes);
    tac_code_shape(from->physics, &writer, &known, &shape);
    tac_geometry_list_release(&known, writer.allocator);
    from->geometry = shape.geometry;
    return codec_is_sound(&writer);
}

static bool gather(tac_compared *from, uint32_t slot, void *into) {
    facts *all = into;
    const tac_entity *entity = store_entity(tac_world_store(from->world), slot);
    all->entity = *entity;
    all->name = entity_name(entity);
    all->residence = all->entity.residence;
    all->data.bytes = tac_entity_data(entity, &all->data.size);
    all->seen = from->physics && body_at(from->physics, slot)->seen;
    if (!all->seen) return true;

    tac_body_record *body = &all->body;
    tac_record_body(from->physics, slot, body);
    all->culled = body_at(from->physics, slot)->culled;
    all->awake = body->rest_steps != TAC_AT_REST;
    if (!all->awake) body->rest_steps = 0;
    if (!body->has_move) {
        body->target_position = (tac_position){0};
        body->target_rotation = (tac_quat){0};
    }
    if (!body->collider.shape.geometry) return true;
    bool spelt = spell_out_geometry(from, body->collider.shape);
    all->geometry = buffer_span(&from->geometry_bytes);
    return spelt;
}

void tac_print_entity(tac_line *line, const tac_entity *entity) {
    if (entity->residence == TAC_RESIDENCE_FIXTURE) {
        tac_line_add(line, "a wall");
    } else if (entity_name(entity)) {
        tac_line_add(line, "%s", entity_name(entity));
        tac_line_add(line, " (%s)", tac_id_format(entity->id).text);
    } else {
        tac_line_add(line, "%s", tac_id_format(entity->id).text);
    }
}

static void print_title(tac_line *line, const tac_compared *from, uint32_t slot) {
    tac_line_add(line, "entity ");
    tac_print_entity(line, store_entity(tac_world_store(from->world), slot));
}

const tac_subject TAC_DIFF_ENTITIES = {"entities", FIELDS, sizeof(facts), limit,
                                       find_key,   gather, print_title};
