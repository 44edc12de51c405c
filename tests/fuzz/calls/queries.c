#include "fuzz/calls/commands.h"
#include "support/error.h"

enum { MOST_HITS = 4 };

#define EXPECT_FINITE(v) EXPECT(isfinite((v).x) && isfinite((v).y) && isfinite((v).z))

static tac_status cast(rig sim, tac_cast_query query) {
    tac_hit all[MOST_HITS], nearest;
    size_t count = 0, found = 0;
    query.find = TAC_FIND_ALL;
    TAC_TRY(tac_physics_cast(sim.physics, &query, all, sizeof *all, MOST_HITS, &count));
    for (size_t i = 0; i < count && i < MOST_HITS; i++) {
        EXPECT(all[i].distance >= (i > 0 ? all[i - 1].distance : 0));
        EXPECT(all[i].distance <= query.ray.max_distance);
        EXPECT_FINITE(all[i].point);
        EXPECT_FINITE(all[i].normal);
    }
    query.find = TAC_FIND_ANY;
    EXPECT_OK(tac_physics_cast(sim.physics, &query, NULL, sizeof *all, 0, &found));
    assert_int_equal(found, count > 0);
    EXPECT_OK(tac_physics_cast_batch(sim.physics, &query, &query.ray, 1, &nearest, sizeof nearest));
    assert_int_equal(!tac_id_is_nil(nearest.id), count > 0);
    return TAC_OK;
}

static tac_status find_overlaps(rig sim, tac_cast_query like) {
    tac_overlap_query query = query_for(like.shape, like.ray.origin);
    query.rotation = like.rotation;
    query.ago = like.ago;
    tac_hit all[MOST_HITS];
    size_t count = 0, found = 0;
    TAC_TRY(tac_physics_overlap(sim.physics, &query, all, sizeof *all, MOST_HITS, &count));
    query.find = TAC_FIND_ANY;
    EXPECT_OK(tac_physics_overlap(sim.physics, &query, NULL, sizeof *all, 0, &found));
    assert_int_equal(found, count > 0);
    return TAC_OK;
}

static tac_status measure(rig sim, tac_id a, tac_id b) {
    tac_distance gap;
    TAC_TRY(tac_physics_distance(sim.physics, a, b, &gap, sizeof gap));
    EXPECT(isfinite(gap.distance));
    EXPECT_FINITE(gap.normal);
    EXPECT_FINITE(gap.point_a);
    EXPECT_FINITE(gap.point_b);
    return TAC_OK;
}

static tac_status find_margin(rig sim, tac_id id, tac_position centre, float radius) {
    float margin = 0;
    TAC_TRY(tac_physics_sphere_margin(sim.physics, id, centre, radius, &margin));
    EXPECT(!isnan(margin));
    return TAC_OK;
}

static tac_status read_joint(rig sim, tac_id id) {
    tac_joint_state joint;
    TAC_TRY(tac_physics_read_joint(sim.physics, id, &joint, sizeof joint));
    EXPECT(isfinite(joint.position) && isfinite(joint.speed) && isfinite(joint.swing));
    EXPECT_FINITE(joint.force);
    EXPECT_FINITE(joint.torque);
    return TAC_OK;
}

/* What is read back must be fit to spawn with. */
static tac_status read_collider(rig sim, tac_id id) {
    tac_collider_def collider = tac_collider_def_default();
    TAC_TRY(tac_physics_read_collider(sim.physics, id, &collider));
    EXPECT_OK(tac_collider_def_check(&collider));
    EXPECT(isfinite(state_of(sim, id).mass));
    return TAC_OK;
}

tac_status ask(rig sim, draws *from) {
    uint32_t kind = draw_below(from, 9);
    tac_id id = draw_id(from);
    tac_cast_query query = tac_cast_query_default();
    query.ray.origin = draw_position(from);
    query.ray.direction = draw_vec3(from, 1);
    query.ray.max_distance = draw_amount(from, 10);
    query.rotation = draw_rotation(from);
    query.shape = draw_shape(from);
    query.ago = fabsf(draw_number(from));
    query.sensors = draw_flag(from);
    query.ignore = &id;
    query.ignore_count = 1;
    switch (kind) {
    case 1: return find_overlaps(sim, query);
    case 2: return measure(sim, id, draw_id(from));
    case 3: return find_margin(sim, id, query.ray.origin, draw_size(from));
    case 4: return read_joint(sim, id);
    case 5: return read_collider(sim, id);
    case 6: return tac_character_has_room(sim.physics, id, &query.shape, &(bool){false});
    case 7: query.shape = (tac_shape){0}; return cast(sim, query);
    default: return cast(sim, query);
    }
}
