/* The caches of bodies: their boxes, the lists that they are on, and the order of each list where that steers
 * anything. A reader starts from bodies that have all just been adopted, and first takes them off every list.
 */
#include <tactus/limits.h>

#include "physics/characters/walker.h"
#include "physics/commands/disturb.h"
#include "physics/snapshot/snapshot.h"

_Static_assert(sizeof(tac_body) == 64, "a snapshot must code what a body has gained");
_Static_assert(sizeof(tac_traits) == 32, "a snapshot must code what the traits have gained");
_Static_assert(sizeof(tac_extras) == 224, "a snapshot must code what the extras have gained");
_Static_assert(sizeof(tac_mover) == 144, "code_mover must code what a mover has gained");

typedef struct body_flags {
    bool squeezed, placed_by_command, misplaced, under_review, has_extras, has_box;
} body_flags;

#define BODY_FLAGS(X) X(squeezed) X(placed_by_command) X(misplaced) X(under_review) X(has_extras) X(has_box)

/* Puts every body into the trees. A static one's box follows from its pose, so only the others' are stored.
 */
static void clear_lists(tac_physics *physics, tac_codec *reader) {
    if (!codec_is_sound(reader) || !tac_codec_got_memory(reader, tac_broadphase_place(physics))) return;
    while (physics->awake.movers.count > 1)
        tac_awake_remove(physics, physics->awake.movers.items[physics->awake.movers.count - 1].slot);
    for (uint32_t slot = 0; slot < physics->bodies.records.count; slot++) {
        body_calm(body_at(physics, slot));
        body_at(physics, slot)->under_review = false;
    }
    physics->bodies.disturbed.count = physics->culling.review.count = physics->culling.foci.count = 0;
}

/* What is left of a move or a settling that is over. It steers nothing, but the hash has it. */
static void code_leftovers(tac_codec *codec, const tac_body *body, tac_extras *extras) {
    if (!body->has_move) {
        code_in_place(codec, &extras->target_position, sizeof extras->target_position);
        code_in_place(codec, &extras->target_rotation, sizeof extras->target_rotation);
    }
    if (extras->settle_tick == 0)
        code_in_place(codec, &extras->settling_shell, sizeof extras->settling_shell);
}

static void code_box(tac_physics *physics, tac_codec *codec, uint32_t slot) {
    tac_tree *tree = &physics->broadphase.trees[TAC_TREE_MOVING];
    tac_box box = tree_item_box(tree, slot);
    tac_code_vec3(codec, &box.min, TAC_LARGE_LENGTH, "box");
    tac_code_vec3(codec, &box.max, TAC_LARGE_LENGTH, "box");
    if (!codec_reads(codec) ||
        !tac_codec_require(codec, vec3_smallest(vec3_sub(box.max, box.min)) >= 0, "box: is inside out"))
        return;
    tac_codec_got_memory(codec,
                         tac_tree_update(tree, physics->allocator,
                                         tree_item(slot, box, body_tree_group(body_at(physics, slot)))));
}

static void code_body(tac_physics *physics, tac_codec *codec, uint32_t slot) {
    tac_body *body = body_at(physics, slot);
    tac_code_u32(codec, &body->order);
    if (!body->seen) return;
    body_flags flags = {body->squeezed,           body->placed_by_command,
                        body->misplaced,          body->under_review,
                        body->extras != TAC_NONE, !body_is_static(body) && !body->misplaced};
    TAC_CODE_FLAGS(codec, body_flags, &flags, BODY_FLAGS);
    if (!tac_codec_require(codec, !flags.has_box || !body_is_static(body), "a static body has a box")) return;
    if (codec_reads(codec)) {
        body->squeezed = flags.squeezed;
        body->placed_by_command = flags.placed_by_command;
        if (flags.misplaced) tac_broadphase_misplace(physics, slot);
        if (flags.under_review) culling_review(&physics->culling, body, slot);
    }
    if (flags.has_extras) code_leftovers(codec, body, tac_bodies_need_extras(&physics->bodies, slot));
    if (flags.has_box) code_box(physics, codec, slot);
}

static void code_disturbed(tac_physics *physics, tac_codec *codec) {
    tac_indices *disturbed = &physics->bodies.disturbed;
    for (uint32_t i = 0; !codec_reads(codec) && i < disturbed->count; i++) {
        if (slot_is_alive(physics, disturbed->items[i])) tac_code_u32(codec, &disturbed->items[i]);
    }
    uint32_t slot = TAC_NONE;
    for (tac_code_u32(codec, &slot); slot != TAC_NONE; tac_code_u32(codec, &slot)) {
        if (!tac_codec_require(codec, slot_has_body(physics, slot) && !body_at(physics, slot)->disturbed,
                               "a body cannot be disturbed"))
            return;
        body_at(physics, slot)->disturbed = true;
        *TAC_PUSH(*disturbed) = slot;
    }
}

static void code_mover(tac_codec *codec, tac_mover *mover, tac_travel *travel) {
    tac_code_u32(codec, &mover->rest_steps);
    tac_code_float(codec, &mover->arrival, 1, "arrival");
    tac_codec_require(codec, mover->arrival > 0, "arrival: must be after the start of the step");
    tac_code_vec3(codec, &mover->drift, TAC_LARGE_LENGTH, "drift");
    tac_code_vec3(codec, &travel->shift, TAC_LARGE_LENGTH, "travel.shift");
    tac_code_vec3(codec, &travel->turn, TAC_LARGE_LENGTH, "travel.turn");
    tac_code_float(codec, &travel->stray, TAC_LARGE_LENGTH, "travel.stray");
    tac_code_float(codec, &travel->unrest, TAC_LARGE_IMPULSE, "travel.unrest");
}

static void code_awake(tac_physics *physics, tac_codec *codec) {
    tac_awake *awake = &physics->awake;
    uint32_t count = awake->movers.count - 1;
    code_count_up_to(codec, &count, physics->store->slot_count);
    for (uint32_t index = 1; index <= count; index++) {
        uint32_t slot = codec_reads(codec) ? 0 : awake->movers.items[index].slot;
        if (!code_body_slot(physics, codec, &slot)) return;
        if (codec_reads(codec)) {
            if (!tac_codec_require(codec,
                                   !awake_index(physics, slot) && !body_is_static(body_at(physics, slot)),
                                   "a body cannot be awake"))
                return;
            tac_awake_add(physics, slot);
        }
        code_mover(codec, &awake->movers.items[index], &awake->travels.items[index]);
    }
}

/* The reader has the same characters already, in another order. */
static void code_walkers(tac_physics *physics, tac_codec *codec) {
    tac_walker *walkers = physics->characters.walkers.items;
    for (uint32_t place = 0; place < physics->characters.walkers.count; place++) {
        uint32_t slot = walkers[place].slot;
        if (!code_body_slot(physics, codec, &slot) ||
            !tac_codec_require(
                codec, body_at(physics, slot)->character && extras_at(physics, slot)->character >= place,
                "a body is not a character"))
            return;
        uint32_t was = extras_at(physics, slot)->character;
        if (was != place) {
            TAC_SWAP(tac_walker, walkers[place], walkers[was]);
            extras_at(physics, walkers[was].slot)->character = was;
            extras_at(physics, slot)->character = place;
        }
        uint32_t *ground = &walkers[place].ground_slot;
        tac_code_u32(codec, ground);
        tac_codec_require(codec,
                          *ground == TAC_NONE ||
                              (walkers[place].character.grounded && *ground < physics->store->slot_count),
                          "a character's ground is out of range");
    }
}

/* The tree holds the foci by which bodies were last judged, even those that have gone since. */
static bool build_focus_tree(tac_culling *culling, const tac_allocator *allocator) {
    if (!TAC_RESERVE(allocator, culling->focus_entries, culling->foci.count)) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < culling->foci.count; i++) {
        const tac_focus *focus = &culling->foci.items[i];
        if (!focus->is_new)
            culling->focus_entries.items[count++] = tree_item(i, box_at(focus->position, (tac_box){0}), 1);
    }
    return tac_tree_build(&culling->focus_tree, allocator, culling->focus_entries.items, count);
}

static void code_foci(tac_physics *physics, tac_codec *codec) {
    tac_culling *culling = &physics->culling;
    if (culling->radius == 0) return;
    uint32_t slots = physics->store->slot_count;
    tac_code_bool(codec, &culling->tree_is_stale);
    code_count_up_to(codec, &culling->foci.count, slots);
    for (uint32_t i = 0; i < culling->foci.count; i++) {
        tac_focus *focus = &culling->foci.items[i];
        tac_code_u32(codec, &focus->slot);
        tac_code_bool(codec, &focus->is_new);
        tac_code_position(codec, &focus->position, TAC_LARGE_LENGTH, "focus");
        tac_codec_require(codec, focus->slot < slots, "a focus is out of range");
    }
    if (!codec_reads(codec) || !codec_is_sound(codec)) return;
    /* Room for every slot to become a focus, whichever the list names already. */
    tac_codec_got_memory(
        codec, TAC_RESERVE(physics->allocator, culling->foci, (size_t)slots + culling->foci.count) &&
                   build_focus_tree(culling, physics->allocator));
}

void tac_code_caches(tac_physics *physics, tac_codec *codec) {
    tac_code_float(codec, &physics->broadphase.swell, 2, "swell");
    tac_codec_require(codec, physics->broadphase.swell >= 1, "swell: must be at least 1");
    if (codec_reads(codec)) clear_lists(physics, codec);
    for (uint32_t slot = 0; slot < physics->bodies.records.count && codec_is_sound(codec); slot++) {
        if (slot_is_alive(physics, slot)) code_body(physics, codec, slot);
    }
    static void (*const parts[])(tac_physics *, tac_codec *) = {
        code_disturbed,        code_awake,           code_walkers,    code_foci,
        tac_code_joint_caches, tac_code_pair_caches, tac_history_code};
    for (size_t i = 0; i < TAC_COUNT_OF(parts) && codec_is_sound(codec); i++) parts[i](physics, codec);
}
