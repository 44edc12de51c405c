#include "physics/transfer/ties.h"

#include "physics/bodies/families.h"
#include "physics/joints/graph.h"

/* A toucher's threshold can make it meet a shell at up to twice its size. */
static const float LARGEST_SWELL = 2;

static float reach_of(const tac_body *body) {
    return body_core_reach(body, LARGEST_SWELL) + body->radius;
}

static tac_box family_bounds(const tac_physics *physics, const tac_entity *head) {
    const tac_body *body = body_at(physics, head->slot);
    float reach = body_is_static(body) ? 0 : reach_of(body);
    for (uint32_t child = first_attachment(physics, head->slot); child != TAC_NONE;
         child = next_attachment(physics, child)) {
        reach = float_max(reach, vec3_length(extras_at(physics, child)->local_position) +
                                     reach_of(body_at(physics, child)));
    }
    tac_box box = box_of_extents(vec3_splat(reach));
    return body_is_static(body) ? box_union(box, body_bounds(body, head->rotation, LARGEST_SWELL)) : box;
}

void tac_ties_outline(const void *self, tac_entity *entity, tac_outline *outline) {
    const tac_physics *physics = self;
    if (body_at(physics, entity->slot)->attached) {
        const tac_extras *extras = extras_at(physics, entity->slot);
        tac_entity *parent = entity_at(physics, extras->parent);
        if (parent->residence != TAC_RESIDENCE_SCENERY) outline->head = parent;
        outline->position = position_add((tac_position){0, 0, 0}, extras->local_position);
        outline->rotation = extras->local_rotation;
        outline->attached = true;
    }
    if (outline->head != entity) return;
    tac_box box = family_bounds(physics, entity);
    outline->low = box.min;
    outline->high = box.max;
}

static void visit_touches(const tac_physics *physics, uint32_t slot, tac_tie_visitor *visit, void *context) {
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        const tac_pair *pair = edge_pair(pairs, edge);
        uint32_t other = edge_other(pairs, edge);
        const tac_body *body = body_at(physics, other);
        bool leans = pair->pushes || (!pair->sensor && pair_has_character(physics, pair));
        if (!pair->touching || !leans || body_is_static(body)) continue;
        visit(context, entity_at(physics, other),
              body->character && pair->pushes ? TAC_TIE_CHARACTER : TAC_TIE_TOUCH);
    }
}

void tac_ties_visit(const void *self, const tac_entity *entity, tac_tie_visitor *visit, void *context) {
    const tac_physics *physics = self;
    uint32_t slot = entity->slot;
    for (uint32_t child = first_attachment(physics, slot); child != TAC_NONE;
         child = next_attachment(physics, child))
        visit(context, entity_at(physics, child), TAC_TIE_ATTACHMENT);
    for (uint32_t edge = first_joint_edge(physics, slot); edge != TAC_NONE;
         edge = next_joint_edge(physics, edge))
        visit(context, entity_at(physics, joint_edge_other(physics, edge)), TAC_TIE_JOINT);
    if (!body_is_static(body_at(physics, slot))) visit_touches(physics, slot, visit, context);
}

bool tac_ties_owe_event(const void *self, const tac_entity *entity) {
    const tac_event_list *making = &((const tac_physics *)self)->events.making;
    for (uint32_t i = 0; i < making->records.count; i++) {
        const tac_event_side *sides = making->records.items[i].sides;
        if (tac_id_equal(sides[0].id, entity->id) || tac_id_equal(sides[1].id, entity->id)) return true;
    }
    return false;
}
