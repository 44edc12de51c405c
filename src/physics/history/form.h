/* What a query needs to know of a body at some past time: how it stood, and its form. */
#pragma once

#include "physics/bodies/bodies.h"

typedef struct tac_pose {
    tac_position position;
    tac_quat rotation;
} tac_pose;

/* Whatever keeps one is a holder of its geometry. */
typedef struct tac_form {
    const tac_geometry *geometry;
    tac_vec3 half;
    float radius;
    tac_convex_kind kind;
    tac_shell shell;
    uint32_t group; /* 0 if it was not present */
} tac_form;

/* One life of an entity. A record of an earlier life in the same slot is stale. */
typedef struct tac_life {
    uint32_t slot, number;
} tac_life;

static inline tac_pose pose_of(const tac_entity *entity) {
    return (tac_pose){entity->position, entity->rotation};
}

static inline tac_form form_of(const tac_body *body) {
    return (tac_form){body->geometry,   body->half,           body->radius, (tac_convex_kind)body->shape_kind,
                      body_shell(body), body_tree_group(body)};
}

/* As much of a body as its surface and its bounds are made from. */
static inline tac_body form_as_body(const tac_form *form) {
    return (tac_body){.geometry = form->geometry,
                      .half = form->half,
                      .radius = form->radius,
                      .shape_kind = (uint8_t)form->kind,
                      .shell_type = (uint8_t)form->shell.type,
                      .shell_scale = form->shell.scale};
}

static inline tac_box form_box(const tac_form *form, const tac_pose *pose) {
    tac_body body = form_as_body(form);
    return box_at(pose->position, body_bounds(&body, pose->rotation, 1));
}
