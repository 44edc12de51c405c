#include "fuzz/support/soundness.h"

#include <stdlib.h>

static void *resize_within(void *user, void *block, size_t old_size, size_t new_size) {
    budget *memory = user;
    if (new_size > memory->left + old_size) {
        memory->has_refused = true;
        return NULL;
    }
    memory->left = memory->left + old_size - new_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

tac_world *world_within(budget *memory) {
    tac_world_def def = tac_world_def_default();
    def.allocator = (tac_allocator){resize_within, memory};
    tac_world *world = NULL;
    EXPECT_OK(tac_world_create(&def, &world));
    return world;
}

void expect_sound_events(rig sim) {
    for (size_t i = 0; i < tac_physics_event_count(sim.physics); i++) {
        const tac_event *event = tac_physics_event(sim.physics, i);
        EXPECT(event->time >= 0 && event->time <= 1);
        EXPECT(isfinite(event->point.x + event->point.y + event->point.z));
        EXPECT(isfinite(event->normal.x + event->normal.y + event->normal.z));
        EXPECT(isfinite(event->speed) && isfinite(event->impulse));
    }
}

bool follow_events(tally *contacts, rig sim) {
    if (contacts->open_count + tac_physics_event_count(sim.physics) >= TAC_COUNT_OF(contacts->open))
        return false;
    expect_sound_events(sim);
    count_events(contacts, sim);
    return true;
}

rig rig_with_history(void) {
    tac_physics_def def = tac_physics_def_default();
    def.history = FUZZ_HISTORY;
    return rig_from(def);
}

/* A twin from its snapshot must give the same snapshot, and the same tick. */
static void tick_beside_a_twin(rig sim) {
    rig twin = rig_with_history();
    tac_buffer bytes = saved_world(sim.world, NULL);
    EXPECT_OK(tac_world_restore(twin.world, NULL, bytes.items, bytes.count));
    tac_buffer again = saved_world(twin.world, NULL);
    tick(twin);
    tick(sim);
    if (has_caches(bytes)) {
        expect_same_bytes(again, bytes);
        assert_int_equal(tac_physics_hash(twin.physics), tac_physics_hash(sim.physics));
    }
    discard(again);
    discard(bytes);
    rig_destroy(twin);
}

/* False if there are too many. */
static bool list_open_contacts(tally *contacts, rig sim) {
    for (const tac_entity *entity = NULL; (entity = tac_store_next(tac_world_store(sim.world), entity));) {
        tac_contact list[64];
        size_t count = 0;
        EXPECT_OK(tac_physics_list_contacts(sim.physics, entity->id, list, sizeof *list, TAC_COUNT_OF(list),
                                            &count));
        if (count > TAC_COUNT_OF(list) || contacts->open_count + count > TAC_COUNT_OF(contacts->open))
            return false;
        for (size_t i = 0; i < count; i++) {
            EXPECT(i == 0 || tac_id_less(list[i - 1].other, list[i].other));
            if (!tac_id_less(entity->id, list[i].other)) continue;
            tac_id *pair = contacts->open[contacts->open_count++];
            pair[0] = entity->id;
            pair[1] = list[i].other;
        }
    }
    return true;
}

static void ask_around(rig sim) {
    tac_overlap_query sphere = query_for(ball(4), at(0, 0, 0));
    tac_cast_query ray = ray_from(at(-9, 0.6, 0.1), vec(1, -0.05, 0));
    ray.find = TAC_FIND_ALL;
    for (int round = 0; round < 2; round++) {
        (void)overlap(sim, sphere);
        (void)cast_hits(sim, ray);
        sphere.ago = ray.ago = 0.7F * FUZZ_HISTORY;
    }
}

void expect_world_to_run(rig sim) {
    ask_around(sim);
    tick(sim);
    tally contacts = {0};
    if (!list_open_contacts(&contacts, sim)) return;

    tick_beside_a_twin(sim);
    if (!follow_events(&contacts, sim)) return;

    ask_around(sim);
    despawn_everything(sim);
    tick(sim);
    if (follow_events(&contacts, sim)) assert_int_equal(contacts.open_count, 0);
}
