/* Physics's record of each entity, by slot. Its pose and velocity are not here: the store owns those. */
#pragma once

#include <tactus/physics.h>

#include "core/store.h"
#include "physics/geometry/bounds.h"
#include "physics/shapes/shapes.h"

/* One cache line. */
typedef struct tac_body {
    const tac_geometry *geometry; /* or NULL; the body is a holder */
    tac_vec3 half; /* as in a tac_convex; with a geometry, of a cuboid the size of its bounds */
    float radius;
    float shell_scale;
    uint32_t group, mask;
    uint32_t first_edge; /* of its pairs, or TAC_NONE */
    uint32_t extras;     /* or TAC_NONE */
    uint32_t traits;     /* a record of its own, or TAC_DEFAULT_TRAITS */
    uint32_t colours;    /* a bit for each colour that its manifolds use */
    uint32_t order;      /* of the latest command that disturbed it, within this tick */

    uint8_t kind;       /* a tac_body_kind */
    uint8_t shape_kind; /* a tac_convex_kind */
    uint8_t shell_type; /* of the one that is up */
    bool seen : 1;
    bool being_seen : 1; /* its first sight is waiting for its parent's */
    bool sensor : 1, lock_rotation : 1, events : 1, cullable : 1, focus : 1;
    bool attached : 1, bullet : 1, character : 1;
    bool dynamic_at_home : 1; /* a proxy, kinematic here, of a body that is dynamic */
    bool wall : 1;            /* of the world's bounds: no game ever learns of it */
    bool has_source : 1, has_force : 1, wants_impacts : 1;
    bool squeezed : 1;   /* it may have a pair that is sunk */
    bool by_a_solid : 1; /* it may have a pair with a static solid, and no manifold for it */
    bool orphan : 1;     /* its parent was despawned before its first sight */
    bool has_move : 1;   /* a move_to is under way */

    /* The three switches, and what they come to. */
    bool enabled : 1, armed : 1, culled : 1;
    bool present : 1; /* enabled, with its parent, and armed: queries see it */

    /* Which lists it is on. */
    bool disturbed : 1, misplaced : 1, under_review : 1;
    bool in_tree : 1;
    uint8_t tree : 2;           /* a tac_tree_kind, if so */
    bool placed_by_command : 1; /* its bounds were made anew since the last tick's commands */
    bool found : 1;             /* only during one search: of the broad phase, or for a group */
} tac_body;

/* What a step seldom reads, and many bodies leave at its defaults. Those all share the first record. */
typedef struct tac_traits {
    float density, friction, restitution;
    float linear_damping, angular_damping, gravity_scale;
    float shell_threshold;
    uint32_t next_free;
} tac_traits;

enum { TAC_DEFAULT_TRAITS = 0 };

/* A force or an impulse, about the centre of mass. */
typedef struct tac_push {
    tac_vec3 linear, angular;
} tac_push;

/* What only some entities have. Ticks here are the ones in which something takes effect; 0 is none. */
typedef struct tac_extras {
    uint32_t slot; /* or the next free record */
    uint32_t parent, first_child, next_sibling, previous_sibling;
    tac_vec3 local_position; /* an attachment's pose in its parent's axes */
    tac_quat local_rotation;
    tac_vec3 local_shift, local_turn; /* how that changes in the step under way */

    tac_position target_position; /* of a move_to */
    tac_quat target_rotation;

    tac_push force; /* in this tick */
    tac_push owed;  /* impulse: what forces have added up to since the last step */

    tac_id source;
    tac_shell settling_shell;
    uint64_t arm_tick, settle_tick, source_end_tick;
    uint32_t first_joint; /* an edge, or TAC_NONE: see joints/ */
    uint32_t character;   /* its record, or TAC_NONE: see characters/ */
    float impact_speed;
    uint32_t timer; /* its place among the timers, or TAC_NONE */
} tac_extras;

/* Every array here has room for all slots, so that no command needs memory. */
typedef struct tac_bodies {
    TAC_ARRAY(tac_body) records;
    TAC_ARRAY(tac_extras) extras;
    TAC_ARRAY(tac_traits) traits;
    uint32_t first_free_extras; /* or TAC_NONE */
    uint32_t first_free_traits; /* or TAC_DEFAULT_TRAITS */
    tac_marks marks, extras_marks, traits_marks;
    tac_indices unseen;    /* in order of spawning; some may since have been seen or despawned */
    tac_indices forced;    /* those that have a force, or had */
    tac_indices disturbed; /* by commands: their pairs must be found and judged anew before the steps */
} tac_bodies;

bool tac_bodies_reserve(tac_bodies *bodies, const tac_allocator *allocator, size_t slots);
void tac_bodies_init(tac_bodies *bodies); /* once it has room */
void tac_bodies_release(tac_bodies *bodies, const tac_allocator *allocator);

/* Gives a body a shape that has been checked, letting go of the geometry that it had. */
void tac_body_take_shape(tac_body *body, const tac_shape *shape);
tac_shape tac_body_shape(const tac_body *body);

/* Takes those of a collider that has been checked. */
void tac_bodies_take_traits(tac_bodies *bodies, uint32_t slot, const tac_collider_def *def);
void tac_bodies_take_impact_speed(tac_bodies *bodies, uint32_t slot, float impact_speed);

/* The body's traits, to be changed: a record of its own, made if it had none. */
tac_traits *tac_bodies_own_traits(tac_bodies *bodies, uint32_t slot);
void tac_bodies_free_traits(tac_bodies *bodies, uint32_t slot);

/* The body's extras, made if it had none. */
tac_extras *tac_bodies_need_extras(tac_bodies *bodies, uint32_t slot);
void tac_bodies_free_extras(tac_bodies *bodies, uint32_t slot);

static inline bool body_collides(const tac_body *body) {
    return body->present && !body->culled;
}

static inline bool body_is_dynamic(const tac_body *body) {
    return body->kind == TAC_BODY_DYNAMIC;
}

static inline bool body_is_static(const tac_body *body) {
    return body->kind == TAC_BODY_STATIC;
}

static inline bool body_can_turn(const tac_body *body) {
    return body_is_dynamic(body) ? !body->lock_rotation : !body_is_static(body);
}

static inline bool body_is_triangles(const tac_body *body) {
    return body->geometry && geometry_is_triangles(body->geometry);
}

static inline tac_convex body_convex(const tac_body *body) {
    return (tac_convex){
        .kind = (tac_convex_kind)body->shape_kind, .half = body->half, .radius = body->radius};
}

static inline double body_size(const tac_body *body) {
    tac_convex convex = body_convex(body);
    return convex_size(&convex);
}

static inline tac_shell body_shell(const tac_body *body) {
    return (tac_shell){body->shell_type, body->shell_scale};
}

static inline void body_take_shell(tac_body *body, tac_shell shell) {
    body->shell_type = (uint8_t)shell.type;
    body->shell_scale = shell.scale;
}

static inline bool body_has_shell(const tac_body *body) {
    return body->shell_type != TAC_SHELL_NONE;
}

/* What it turns about, in its own axes: a dynamic body's centre of mass, or else its origin. The solver's
 * velocities, travels and arms are those of this point. */
static inline tac_vec3 body_pivot(const tac_body *body) {
    return body->geometry && body_is_dynamic(body) ? body->geometry->centre_of_mass : vec3_splat(0);
}

static inline tac_position body_pivot_position(const tac_body *body, const tac_entity *entity) {
    return body->geometry ? position_add(entity->position, quat_rotate(entity->rotation, body_pivot(body)))
                          : entity->position;
}

/* Shifts its pivot, and turns it about that. */
static inline void body_move(const tac_body *body, tac_entity *entity, tac_vec3 shift, tac_vec3 turn) {
    tac_vec3 pivot = body_pivot(body), before = quat_rotate(entity->rotation, pivot);
    entity->rotation = quat_turned(entity->rotation, turn);
    entity->position = position_add(position_add(entity->position, shift),
                                    vec3_sub(before, quat_rotate(entity->rotation, pivot)));
}

/* As if it were dynamic. The inertia is about the principal axes. A solid shell spreads the same mass over
 * its own size: on arms far longer than its inertia suits, a body would bounce and sink. */
static inline tac_mass body_mass_at(const tac_body *body, float density) {
    if (body->geometry) {
        tac_mass unit = body->geometry->unit_mass;
        return (tac_mass){unit.mass * density, vec3_scale(unit.inertia, density)};
    }
    tac_convex convex = body_convex(body);
    tac_mass mass = tac_mass_of(&convex, density);
    if (body_has_shell(body) && !body->sensor)
        mass.inertia = vec3_scale(mass.inertia, body->shell_scale * body->shell_scale);
    return mass;
}

/* Takes its principal axes to the world's. */
static inline tac_quat body_principal_axes(const tac_body *body, tac_quat rotation) {
    return body->geometry && body_is_dynamic(body) ? quat_multiply(rotation, body->geometry->principal_axes)
                                                   : rotation;
}

/* The smallest half extent of its shape. */
static inline float body_thickness(const tac_body *body) {
    return body->geometry ? body->geometry->thickness : vec3_smallest(body->half) + body->radius;
}

/* The half extents of its core in its own axes, or of its shell's bounds with the shell scaled by `swell`. */
static inline tac_vec3 body_core_extents(const tac_body *body, float swell) {
    return body_has_shell(body) ? vec3_scale(body->half, body->shell_scale * swell) : body->half;
}

/* How far its core, or its shell scaled by `swell`, reaches from its origin. */
static inline float body_core_reach(const tac_body *body, float swell) {
    return body->geometry ? body->geometry->reach : vec3_length(body_core_extents(body, swell));
}

/* Its bounds along the world's axes, relative to its position. */
static inline tac_box body_bounds(const tac_body *body, tac_quat rotation, float swell) {
    tac_vec3 half = vec3_splat(body->radius);
    if (body->shape_kind == TAC_CONVEX_BALL) return box_of_extents(half);
    tac_axes axes = axes_from_quat(rotation);
    half = vec3_add(axes_extents(&axes, body_core_extents(body, swell)), half);
    if (!body->geometry) return box_of_extents(half);
    tac_vec3 centre = axes_to_outer(&axes, body->geometry->centre);
    return (tac_box){vec3_sub(centre, half), vec3_add(centre, half)};
}

/* Forgets that commands disturbed it. */
static inline void body_calm(tac_body *body) {
    body->disturbed = body->placed_by_command = false;
    body->order = 0;
}

/* What is not present has no group in the trees, so that no search meets it. */
static inline uint32_t body_tree_group(const tac_body *body) {
    return body->present ? body->group : 0;
}
