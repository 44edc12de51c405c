#include "physics/display/display.h"

#include "physics/bodies/collider.h"
#include "physics/bodies/families.h"

_Static_assert((int)TAC_SHOWN_START == TAC_EVENT_START && (int)TAC_SHOWN_STOP == TAC_EVENT_STOP &&
                   (int)TAC_SHOWN_DESPAWNED == TAC_REASON_DESPAWNED &&
                   (int)TAC_SHOWN_CULLED == TAC_REASON_CULLED && (int)TAC_SHOWN_STATIC == TAC_BODY_STATIC,
               "what is shown has physics's numbers");

static bool read_look(const void *self, const tac_entity *entity, tac_look *look) {
    const tac_physics *physics = self;
    const tac_body *body = body_at(physics, entity->slot);
    if (!body->seen) return false;
    tac_shape shape = tac_body_shape(body);
    *look = (tac_look){.body = body->dynamic_at_home ? TAC_BODY_DYNAMIC : body->kind,
                       .shape = (uint8_t)shape.type,
                       .shell = body->shell_type,
                       .sensor = body->sensor,
                       .disabled = !body->present,
                       .shell_scale = body->shell_scale,
                       .parent = parent_id(physics, entity->slot),
                       .geometry = body->geometry};
    look->size_count = tac_display_sizes(&shape, look->sizes);
    if (body_is_static(body)) {
        tac_box bounds = body_bounds(body, entity->rotation, 1);
        look->centre = vec3_scale(vec3_add(bounds.min, bounds.max), 0.5F);
        look->half = vec3_scale(vec3_sub(bounds.max, bounds.min), 0.5F);
    } else {
        look->half = vec3_splat(body_core_reach(body, 1) + body->radius);
    }
    return true;
}

static bool is_asleep(const void *self, const tac_entity *entity) {
    return body_is_asleep(self, entity->slot);
}

static uint8_t flags_of(bool sensor, bool on_shell_a, bool on_shell_b, bool reached_body) {
    return (uint8_t)((sensor ? TAC_SHOWN_SENSOR : 0) | (on_shell_a ? TAC_SHOWN_ON_SHELL_A : 0) |
                     (on_shell_b ? TAC_SHOWN_ON_SHELL_B : 0) | (reached_body ? TAC_SHOWN_REACHED_BODY : 0));
}

static bool read_event(const void *self, size_t index, tac_shown_event *shown) {
    const tac_event *event = tac_physics_event(self, index);
    if (!event) return false;
    *shown = (tac_shown_event){.kind = (uint8_t)event->kind,
                               .reason = (uint8_t)event->reason,
                               .flags = flags_of(event->sensor, event->a->part == TAC_PART_SHELL,
                                                 event->b->part == TAC_PART_SHELL, event->reached_body),
                               .has_details = event->kind != TAC_EVENT_STOP,
                               .ids = {event->a->id, event->b->id},
                               .incarnations = {event->a->incarnation, event->b->incarnation},
                               .point = event->point,
                               .normal = event->normal,
                               .speed = event->speed,
                               .impulse = event->impulse,
                               .time = event->time,
                               .joint = event->joint};
    return true;
}

static void visit_contacts(const void *self, const tac_entity *entity, tac_contact_visitor *visit,
                           void *context) {
    const tac_physics *physics = self;
    const tac_pairs *pairs = &physics->pairs;
    for (uint32_t edge = body_at(physics, entity->slot)->first_edge; edge != TAC_NONE;
         edge = edge_next(pairs, edge)) {
        const tac_pair *pair = edge_pair(pairs, edge);
        if (!pair->open) continue;
        int first =
            tac_id_less(entity_at(physics, pair->slots[1])->id, entity_at(physics, pair->slots[0])->id);
        const tac_entity *a = entity_at(physics, pair->slots[first]);
        const tac_entity *b = entity_at(physics, pair->slots[1 - first]);
        visit(context, &(tac_shown_event){.kind = TAC_SHOWN_START,
                                          .flags = flags_of(pair->sensor, pair->on_shell >> first & 1,
                                                            pair->on_shell >> (1 - first) & 1, false),
                                          .ids = {a->id, b->id},
                                          .incarnations = {a->incarnation, b->incarnation}});
    }
}

static tac_shown_counts read_counts(const void *self) {
    const tac_physics *physics = self;
    return (tac_shown_counts){.awake = physics->awake.movers.count - 1,
                              .open_contacts = physics->events.open_count,
                              .events = tac_physics_event_count(physics),
                              .dropped_steps = physics->schedule.dropped_steps};
}

static void hold_geometry(const void *geometry) {
    tac_geometry_retain(geometry);
}

static void drop_geometry(const void *geometry) {
    tac_geometry_release(geometry);
}

const tac_display tac_physics_display = {.look = read_look,
                                         .is_asleep = is_asleep,
                                         .event = read_event,
                                         .visit_contacts = visit_contacts,
                                         .counts = read_counts,
                                         .hold_geometry = hold_geometry,
                                         .drop_geometry = drop_geometry,
                                         .write_geometry = tac_display_write_geometry};
