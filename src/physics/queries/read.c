/* Reading back an entity's collider, its state and its open contacts. */
#include "physics/queries/read.h"

#include <tactus/queries.h>

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"
#include "physics/bodies/sight.h"
#include "physics/contacts/touches.h"
#include "physics/queries/shortlist.h"
#include "support/error.h"
#include "support/float_mode.h"
#include "support/sized.h"

static uint32_t ticks_until(const tac_physics *physics, uint64_t tick) {
    return tick > physics->schedule.tick ? (uint32_t)(tick - physics->schedule.tick) : 0;
}

tac_collider_def tac_collider_of(const tac_physics *physics, uint32_t slot) {
    const tac_body *body = body_at(physics, slot);
    const tac_traits *traits = traits_of(physics, body);
    tac_collider_def def = {.body = body->dynamic_at_home ? TAC_BODY_DYNAMIC : body->kind,
                            .shape = tac_body_shape(body),
                            .shell = body_shell(body),
                            .shell_threshold = traits->shell_threshold,
                            .density = traits->density,
                            .friction = traits->friction,
                            .restitution = traits->restitution,
                            .linear_damping = traits->linear_damping,
                            .angular_damping = traits->angular_damping,
                            .gravity_scale = traits->gravity_scale,
                            .group = body->group,
                            .mask = body->mask,
                            .source_ticks = TAC_FOR_EVER,
                            .parent = parent_id(physics, slot),
                            .bullet = body->bullet,
                            .sensor = body->sensor,
                            .lock_rotation = body->lock_rotation,
                            .enabled = body->enabled,
                            .events = body->events,
                            .cullable = body->cullable,
                            .focus = body->focus};
    if (body->extras == TAC_NONE) return def;

    const tac_extras *extras = extras_at(physics, slot);
    def.arm_after = ticks_until(physics, extras->arm_tick);
    def.source = extras->source;
    def.impact_speed = extras->impact_speed;
    bool ends = body->has_source ? extras->source_end_tick != 0 : !tac_id_is_nil(extras->source);
    if (ends) def.source_ticks = ticks_until(physics, extras->source_end_tick);
    return def;
}

tac_status tac_physics_read_collider(tac_physics *physics, tac_id id, tac_collider_def *collider) {
    if (!tac_check_def_size(collider, "collider")) return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(tac_sight_resolve(physics, id, &slot));
    tac_collider_def def = tac_collider_of(physics, slot);
    tac_def_give(collider, collider->size, &def, sizeof def);
    return TAC_OK;
}

tac_status tac_physics_read_body(tac_physics *physics, tac_id id, tac_body_state *state, size_t state_size) {
    if (!tac_check_given(state, "state")) return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(tac_sight_resolve(physics, id, &slot));
    const tac_body *body = body_at(physics, slot);

    tac_float_mode mode = tac_float_mode_enter();
    tac_body_state read = {.mass = body_is_dynamic(body) ? body_mass(physics, body).mass : 0,
                           .centre_of_mass = body_pivot(body),
                           .asleep = body_is_asleep(physics, slot),
                           .culled = body->culled,
                           .collides = body_collides(body)};
    read.local_position = body->attached ? extras_at(physics, slot)->local_position : vec3_splat(0);
    read.local_rotation = body->attached ? extras_at(physics, slot)->local_rotation : (tac_quat){0, 0, 0, 1};
    tac_sized_give(state, state_size, &read, sizeof read);
    tac_float_mode_leave(mode);
    return TAC_OK;
}

static bool other_is_less(const void *a, const void *b) {
    return tac_id_less(((const tac_contact *)a)->other, ((const tac_contact *)b)->other);
}

static const tac_record_type BY_OTHER = {"contacts", sizeof(tac_contact), sizeof(tac_id), other_is_less};

tac_status tac_physics_list_contacts(tac_physics *physics, tac_id id, tac_contact *contacts,
                                     size_t contact_size, size_t capacity, size_t *count) {
    tac_shortlist list;
    if (!tac_shortlist_begin(&list, (tac_results){contacts, contact_size, capacity, count}, &BY_OTHER))
        return TAC_ERR_ARGUMENT;
    uint32_t slot = 0;
    TAC_TRY(tac_sight_resolve(physics, id, &slot));

    tac_float_mode mode = tac_float_mode_enter();
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        const tac_pair *pair = edge_pair(pairs, edge);
        if (!pair->open) continue;
        const tac_entity *other = entity_at(physics, edge_other(pairs, edge));
        tac_contact contact = {.other = other->id,
                               .other_tag = other->tag,
                               .part = pair_part(pair, edge % 2),
                               .other_part = pair_part(pair, 1 - edge % 2),
                               .impulse = tac_pairs_impulse(physics, pair),
                               .sensor = pair->sensor,
                               .reached_body = pair->reached_body};
        tac_shortlist_offer(&list, &contact);
    }
    tac_float_mode_leave(mode);
    tac_shortlist_finish(&list);
    return TAC_OK;
}
