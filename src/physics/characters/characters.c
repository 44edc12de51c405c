/* The list of characters, and what commands do to them. */
#include "physics/characters/blows.h"
#include "physics/commands/disturb.h"
#include "physics/solver/islands.h"
#include "support/error.h"
#include "support/hash.h"

/* In m/s: a written velocity must be this much more upward than the present one to lift it off the ground.
 * It is more than the rounding of one that was read and written back. */
static const float LEAST_LAUNCH = 1e-3F;

void tac_characters_release(tac_characters *characters, const tac_allocator *allocator) {
    TAC_RELEASE(allocator, characters->walkers);
    TAC_RELEASE(allocator, characters->blows);
    TAC_RELEASE(allocator, characters->efforts);
    TAC_RELEASE(allocator, characters->neighbours);
    TAC_RELEASE(allocator, characters->obstacles);
    TAC_RELEASE(allocator, characters->nearby);
    TAC_RELEASE(allocator, characters->limits);
}

bool tac_characters_reserve(tac_physics *physics, size_t more) {
    return TAC_RESERVE(physics->allocator, physics->characters.walkers,
                       physics->characters.walkers.count + more);
}

void tac_characters_add(tac_physics *physics, uint32_t slot, const tac_character *character) {
    tac_bodies_need_extras(&physics->bodies, slot)->character = physics->characters.walkers.count;
    *TAC_PUSH(physics->characters.walkers) =
        (tac_walker){.character = *character, .slot = slot, .ground_slot = TAC_NONE};
    body_at(physics, slot)->character = true;
    /* It needs pairs even with solids that make no events, to learn when they change. */
    tac_disturb(physics, slot);
    tac_broadphase_misplace(physics, slot);
}

const tac_character *tac_characters_read(const tac_physics *physics, uint32_t slot) {
    return &walker_of(physics, slot)->character;
}

void tac_characters_remove(tac_physics *physics, uint32_t slot) {
    tac_characters *characters = &physics->characters;
    uint32_t index = extras_at(physics, slot)->character;
    characters->walkers.items[index] = characters->walkers.items[--characters->walkers.count];
    extras_to_change(physics, characters->walkers.items[index].slot)->character = index;
    extras_at(physics, slot)->character = TAC_NONE;
    body_at(physics, slot)->character = false;
}

static tac_status set(tac_physics *physics, const tac_entity *entity, const tac_character_def *def) {
    const tac_body *body = body_at(physics, entity->slot);
    if (body->kind != TAC_BODY_KINEMATIC || body->sensor || body->shape_kind != TAC_CONVEX_CAPSULE) {
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND,
                                 "is not a solid kinematic capsule, so it cannot be a character");
    }
    if (body->character) {
        walker_of(physics, entity->slot)->character.def = *def;
    } else {
        if (!tac_characters_reserve(physics, 1)) return TAC_ERR_MEMORY;
        tac_characters_add(physics, entity->slot, &(tac_character){.def = *def});
    }
    tac_islands_wake(physics, entity->slot);
    return TAC_OK;
}

static void end(tac_physics *physics, tac_entity *entity) {
    tac_characters_remove(physics, entity->slot);
    entity->velocity = entity->angular_velocity = vec3_splat(0);
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);
    tac_disturb_filter(physics, entity->slot);
}

tac_status tac_characters_apply(tac_physics *physics, tac_entity *entity, const tac_command *command) {
    uint32_t slot = entity->slot;
    if (command->kind == TAC_COMMAND_SET_CHARACTER) return set(physics, entity, command->payload);
    TAC_TRY(walker_check(physics, slot));
    tac_character *character = &walker_of(physics, slot)->character;
    if (command->kind == TAC_COMMAND_WALK) {
        character->walk = *(const tac_vec3 *)command->payload;
        if (!vec3_is_zero(character->walk)) tac_islands_wake(physics, slot);
    } else if (command->kind == TAC_COMMAND_JUMP) {
        character->jump_speed = *(const float *)command->payload;
        if (character->jump_speed > 0) tac_islands_wake(physics, slot);
    } else {
        assert(command->kind == TAC_COMMAND_END_CHARACTER);
        end(physics, entity);
    }
    return TAC_OK;
}

void tac_characters_note_velocity(tac_physics *physics, uint32_t slot, tac_vec3 velocity) {
    tac_walker *walker = walker_of(physics, slot);
    tac_character *character = &walker->character;
    tac_vec3 up = world_up(physics);
    float present =
        float_max(vec3_dot(entity_at(physics, slot)->velocity, up), vec3_dot(character->carried, up));
    character->thrown = true;
    if (vec3_dot(velocity, up) <= present + LEAST_LAUNCH) return;
    walker_leave_ground(walker);
    character->grace_left = 0;
}

void tac_characters_note_teleport(tac_physics *physics, uint32_t slot) {
    tac_walker *walker = walker_of(physics, slot);
    walker_leave_ground(walker);
    walker->character.carried = walker->character.steep_normal = vec3_splat(0);
    walker->character.grace_left = 0;
}

void tac_characters_note_shape(tac_physics *physics, uint32_t slot, const tac_convex *shape) {
    tac_walker *walker = walker_of(physics, slot);
    tac_entity *entity = entity_at(physics, slot);
    tac_vec3 shift = walker_reshape_shift(physics, walker, shape);
    if (vec3_is_zero(shift)) return;
    tac_history_note_jump(physics, slot);
    entity->position = position_add(entity->position, shift);
    walker->character.ground.point = vec3_sub(walker->character.ground.point, shift);
    store_mark(physics->store, entity, TAC_CHANGE_MOTION);
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        tac_families_carry(physics, child);
        tac_disturb_geometry(physics, child, TAC_REASON_RESHAPED);
    }
}

void tac_characters_note_pair(tac_physics *physics, const uint32_t slots[2]) {
    for (int side = 0; side < 2; side++) {
        if (body_at(physics, slots[side])->character && !body_at(physics, slots[1 - side])->sensor)
            tac_islands_wake(physics, slots[side]);
    }
}

static uint64_t hash_character(uint64_t hash, const tac_character *character) {
    const tac_character_def *def = &character->def;
    const tac_ground *ground = &character->ground;
    const tac_vec3 vectors[] = {{def->step_height, def->max_slope, def->snap_distance},
                                {def->acceleration, def->air_acceleration, def->max_fall_speed},
                                {def->jump_grace, def->mass, def->push_force},
                                {character->jump_speed, character->grace_left, 0},
                                ground->normal,
                                ground->slope,
                                ground->point,
                                character->walk,
                                character->carried,
                                character->steep_normal};
    for (size_t i = 0; i < TAC_COUNT_OF(vectors); i++) hash = hash_vec3(hash, vectors[i]);
    hash = hash_word(hash_id(hash, ground->id), ground->feature);
    return hash_word(hash_word(hash_word(hash, def->turns_with_ground), character->grounded),
                     character->thrown);
}

uint64_t tac_characters_hash(const tac_physics *physics, uint64_t hash) {
    for (uint32_t i = 0; i < physics->characters.walkers.count; i++) {
        const tac_walker *walker = &physics->characters.walkers.items[i];
        hash = hash_character(hash_word(hash, walker->slot), &walker->character);
    }
    return hash;
}
