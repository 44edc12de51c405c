/* Two bodies as geometry sees them: surfaces, frames and paths about an origin close to both. */
#pragma once

#include "physics/physics.h"
#include "physics/shells/surface.h"

typedef struct tac_encounter {
    uint32_t slots[2];
    int smaller;         /* which side */
    tac_position origin; /* its position */
    tac_meeting meeting; /* as they stand now */
    bool traced;
    tac_path paths[2]; /* through the last step, once traced */
} tac_encounter;

/* A ball is the same whichever way it is turned. */
static inline tac_frame frame_of(const tac_entity *entity, const tac_body *body, tac_position origin) {
    tac_quat rotation = body->shape_kind == TAC_CONVEX_BALL ? (tac_quat){0, 0, 0, 1} : entity->rotation;
    return (tac_frame){position_offset(entity->position, origin), axes_from_quat(rotation)};
}

/* As a toucher with that threshold meets it. */
static inline void body_surface(const tac_body *body, float threshold, tac_surface *surface) {
    surface->geometry = body->geometry;
    surface->count = body->geometry == NULL;
    surface->shell_count = 0;
    /* Field by field: a copy of the whole would have to wait for its parts to be stored. */
    tac_convex *piece = &surface->pieces[0];
    piece->kind = (tac_convex_kind)body->shape_kind;
    piece->half = body->half;
    piece->radius = body->radius;
    if (body_has_shell(body) && !body->geometry) tac_surface_add_shell(surface, body_shell(body), threshold);
}

/* Each meets the other's shell as its threshold says. */
void tac_encounter_begin(tac_encounter *encounter, const tac_physics *physics, const uint32_t slots[2]);

/* Returns the two paths. */
const tac_path *tac_encounter_trace(tac_encounter *encounter, const tac_physics *physics);

/* A body's path through the step that is under way. */
void tac_encounter_path(const tac_physics *physics, uint32_t slot, tac_position origin, tac_path *path);

/* The velocity of the body's point that is at this place in the world. */
tac_vec3 tac_velocity_at(const tac_physics *physics, uint32_t slot, tac_position point);

/* How fast two bodies are closing at a point, along a normal from the first to the second, by their
 * velocities now. */
static inline float tac_closing_speed(const tac_physics *physics, const uint32_t slots[2], tac_position point,
                                      tac_vec3 normal) {
    return vec3_dot(normal, vec3_sub(tac_velocity_at(physics, slots[0], point),
                                     tac_velocity_at(physics, slots[1], point)));
}
