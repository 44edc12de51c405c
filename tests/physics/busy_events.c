/* The event contract holds in a scene that uses everything at once. */
#include "physics/support/busy_scene.h"

enum { MOST_OPEN = 2048, MOST_CONTACTS = 256 };

/* The starts that have had no stop. */
typedef struct open_pairs {
    size_t count;
    struct {
        tac_id a, b;
    } pairs[MOST_OPEN];
} open_pairs;

/* Its count if the pair is not open. */
static size_t index_of(const open_pairs *open, tac_id a, tac_id b) {
    size_t i = 0;
    while (i < open->count && !(tac_id_equal(open->pairs[i].a, a) && tac_id_equal(open->pairs[i].b, b))) i++;
    return i;
}

static void note_event(open_pairs *open, const tac_event *event) {
    size_t index = index_of(open, event->a->id, event->b->id);
    bool is_open = index < open->count;
    if (event->kind == TAC_EVENT_START) {
        EXPECT(!is_open && open->count < MOST_OPEN);
        open->pairs[index].a = event->a->id;
        open->pairs[index].b = event->b->id;
        open->count++;
    } else if (event->kind == TAC_EVENT_STOP) {
        EXPECT(is_open);
        open->pairs[index] = open->pairs[--open->count];
    } else if (event->kind == TAC_EVENT_IMPACT) {
        EXPECT(is_open && event->speed > 1 && event->impulse >= 0);
    }
}

static void note_tick(open_pairs *open, rig sim) {
    float time = 0;
    for (size_t i = 0; i < tac_physics_event_count(sim.physics); i++) {
        const tac_event *event = tac_physics_event(sim.physics, i);
        EXPECT(event->time >= time && event->time <= 1);
        time = event->time;
        note_event(open, event);
    }
}

static void expect_lists_to_match(const open_pairs *open, rig sim) {
    size_t listed = 0;
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(sim.world, entity));) {
        tac_id id = tac_entity_id(entity);
        tac_contact contacts[MOST_CONTACTS];
        size_t count;
        EXPECT_OK(
            tac_physics_list_contacts(sim.physics, id, contacts, sizeof *contacts, MOST_CONTACTS, &count));
        EXPECT(count <= MOST_CONTACTS);
        for (size_t i = 0; i < count; i++) {
            if (tac_id_less(id, contacts[i].other))
                EXPECT(index_of(open, id, contacts[i].other) < open->count);
        }
        listed += count;
    }
    assert_int_equal(listed, 2 * open->count);
    assert_int_equal(stats_of(sim).open_contacts, open->count);
}

/* E2, E3, E10, E11, E12 */
TEST(events_pair_up_in_order_of_time_and_add_up_to_the_lists_of_contacts) {
    static open_pairs open;
    rig sim = rig_from(busy_scene_def());
    EXPECT_OK(busy_scene_fill(sim, 100));
    for (int n = 0; n < 400; n++) {
        EXPECT_OK(busy_scene_tick(sim));
        note_tick(&open, sim);
        expect_lists_to_match(&open, sim);
    }
    EXPECT(open.count > 50);

    for (const tac_entity *entity; (entity = tac_world_next_entity(sim.world, NULL));)
        EXPECT_OK(tac_entity_despawn(sim.world, tac_entity_id(entity)));
    tick(sim);
    note_tick(&open, sim);
    assert_int_equal(open.count, 0);
    rig_destroy(sim);
}
