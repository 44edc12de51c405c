/* Joints in a snapshot. Each keeps its place among the records, as entities keep their slots. */
#include <tactus/limits.h>

#include "physics/joints/graph.h"
#include "physics/snapshot/edges.h"
#include "physics/transfer/record.h"
#include "support/error.h"

static bool is_used(const tac_joint *joint) {
    return joint->slots[0] != TAC_NONE;
}

static bool can_be_joined(const tac_physics *physics, tac_id id) {
    const tac_entity *entity = tac_store_find(physics->store, id);
    return entity && body_at(physics, entity->slot)->seen && !body_at(physics, entity->slot)->attached;
}

static void read_joint(tac_physics *physics, tac_codec *reader) {
    tac_joint_spec spec = {0};
    tac_code_joint(reader, &spec);
    if (tac_codec_require(reader,
                          !tac_joints_find(physics, spec.id) && can_be_joined(physics, spec.entities[0]) &&
                              can_be_joined(physics, spec.entities[1]),
                          "a joint is repeated, or has no body"))
        tac_joints_add(physics, &spec);
}

static void read_joints(tac_physics *physics, tac_codec *reader, uint32_t count) {
    tac_joints *joints = &physics->joints;
    TAC_CODEC_CHECK(reader, tac_check_range(count, 0, TAC_MAX_JOINTS, "joints"));
    if (count == 0 || !codec_is_sound(reader) ||
        !tac_codec_got_memory(reader, tac_joints_reserve(physics, count) == TAC_OK))
        return;
    const tac_joint unused = {.slots = {TAC_NONE, TAC_NONE}};
    *TAC_PUSH(joints->records) = unused; /* TAC_NO_JOINT */
    for (uint32_t i = 0; i < count && codec_is_sound(reader); i++) {
        bool used = false;
        tac_code_bool(reader, &used);
        if (used) {
            read_joint(physics, reader);
        } else {
            *TAC_PUSH(joints->records) = unused;
        }
    }
    for (uint32_t index = 1; index < joints->records.count; index++) {
        if (is_used(joint_at(physics, index))) continue;
        joint_at(physics, index)->next_in_bucket = joints->first_free;
        joints->first_free = index;
    }
}

void tac_code_joints(tac_physics *physics, tac_codec *codec) {
    tac_joints *joints = &physics->joints;
    uint32_t count = joints->records.count ? joints->records.count - 1 : 0;
    tac_code_count(codec, &count, 1);
    if (codec_reads(codec)) read_joints(physics, codec, count);
    for (uint32_t index = 1; !codec_reads(codec) && index <= count; index++) {
        bool used = is_used(joint_at(physics, index));
        tac_code_bool(codec, &used);
        if (used) tac_code_joint(codec, &joint_at(physics, index)->spec);
    }
    tac_code_u64(codec, &joints->ever_added);
}

_Static_assert(sizeof(tac_joint_impulses) == 64, "code_cache must code what a joint has gained");

static void code_cache(tac_codec *codec, tac_joint *joint) {
    tac_joint_impulses *impulses = &joint->impulses;
    tac_vec3 *vectors[] = {&impulses->linear_lock, &impulses->angular_lock, &impulses->step_linear,
                           &impulses->step_angular};
    float *numbers[] = {&impulses->limit,  &impulses->swing,  &impulses->motor,
                        &impulses->spring, &joint->masses[0], &joint->masses[1]};
    for (size_t i = 0; i < TAC_COUNT_OF(vectors); i++)
        tac_code_vec3(codec, vectors[i], TAC_LARGE_IMPULSE, "joint");
    for (size_t i = 0; i < TAC_COUNT_OF(numbers); i++)
        tac_code_float(codec, numbers[i], TAC_LARGE_IMPULSE, "joint");
    if (!joint->spec.limited) { /* they steer nothing, but the hash has them */
        code_in_place(codec, &joint->spec.limits, sizeof joint->spec.limits);
    }
    for (int side = 0; side < 2; side++) {
        tac_code_u32(codec, &joint->next[side]);
        if (codec_reads(codec)) joint->previous[side] = TAC_UNLINKED;
    }
}

/* The reader has the same joints active already, and the same records free, in another order. */
static void code_active(tac_physics *physics, tac_codec *codec) {
    tac_indices *active = &physics->joints.active;
    for (uint32_t place = 0; place < active->count; place++) {
        uint32_t index = active->items[place];
        tac_code_u32(codec, &index);
        if (!codec_reads(codec)) continue;
        tac_joint *joint = index < physics->joints.records.count ? joint_at(physics, index) : NULL;
        bool fits = joint && is_used(joint) && joint->active != TAC_NONE && joint->active >= place;
        if (!tac_codec_require(codec, fits, "a joint cannot be active")) return;
        TAC_SWAP(uint32_t, active->items[place], active->items[joint->active]);
        TAC_SWAP(uint32_t, joint_at(physics, active->items[joint->active])->active, joint->active);
    }
}

static void code_free(tac_physics *physics, tac_codec *codec) {
    tac_joints *joints = &physics->joints;
    uint32_t *link = &joints->first_free;
    for (uint32_t left = joints->records.count - 1 - joints->count; left > 0; left--) {
        tac_code_u32(codec, link);
        if (codec_reads(codec)) {
            bool fits = *link > 0 && *link < joints->records.count && !is_used(joint_at(physics, *link)) &&
                        joint_at(physics, *link)->active == 0;
            if (!tac_codec_require(codec, fits, "a joint's record cannot be free")) return;
            joint_at(physics, *link)->active = TAC_NONE; /* crossed off */
        }
        link = &joint_at(physics, *link)->next_in_bucket;
    }
    *link = TAC_NO_JOINT;
}

void tac_code_joint_caches(tac_physics *physics, tac_codec *codec) {
    tac_joints *joints = &physics->joints;
    if (joints->records.count == 0) return;
    for (uint32_t index = 1; index < joints->records.count; index++) {
        if (is_used(joint_at(physics, index))) code_cache(codec, joint_at(physics, index));
    }
    tac_edge_table table = TAC_EDGE_TABLE(tac_joint, joints->records);
    uint32_t edges = 0;
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++) {
        if (body_is_joined(physics, slot))
            edges += code_edges(codec, &table, slot, &extras_at(physics, slot)->first_joint);
    }
    tac_codec_require(codec, !codec_reads(codec) || edges == 2 * joints->count,
                      "a joint is on no body's list");
    code_active(physics, codec);
    code_free(physics, codec);
}
