/* After a tick or a flush, queries run on several threads at once (Q1). ThreadSanitizer sees any write. */
#include "physics/support/busy_scene.h"
#include "physics/support/job_system.h"
#include "support/hash.h"
#include "support/random.h"

#include <pthread.h>

enum { THREADS = 4, HISTORY = 6, MOST_HITS = 16 };

/* Threads cannot fail a test, so each sums up all that it was told, errors included. */
typedef struct asker {
    rig sim;
    uint64_t digest;
    size_t hits, rooms;
} asker;

static void note_hits(asker *self, tac_status status, const tac_hit *hits, size_t count) {
    self->digest = hash_word(self->digest, (uint64_t)status);
    self->hits += count;
    for (size_t i = 0; i < count && i < MOST_HITS; i++)
        self->digest = hash_float(hash_id(self->digest, hits[i].id), hits[i].distance);
}

static void search_near(asker *self, tac_position place, float ago) {
    tac_hit hits[MOST_HITS] = {0};
    size_t count = 0;
    tac_overlap_query blast = query_for(ball(1), place);
    blast.ago = ago;
    tac_status status = tac_physics_overlap(self->sim.physics, &blast, hits, sizeof *hits, MOST_HITS, &count);
    note_hits(self, status, hits, count);

    tac_cast_query cast = ray_from(at(place.x, place.y + 5, place.z), vec(0, -1, 0));
    cast.ago = ago;
    cast.sensors = true;
    status = tac_physics_cast_batch(self->sim.physics, &cast, &cast.ray, 1, hits, sizeof *hits);
    note_hits(self, status, hits, 1);
    cast.shape = ball(0.25);
    status = tac_physics_cast(self->sim.physics, &cast, hits, sizeof *hits, 1, &count);
    note_hits(self, status, hits, count);
}

static void read_entity(asker *self, const tac_entity *entity, tac_id other) {
    tac_physics *physics = self->sim.physics;
    tac_id id = tac_entity_id(entity);
    tac_collider_def collider = tac_collider_def_default();
    tac_body_state state = {0};
    tac_character_state walker = {0};
    tac_distance gap = {0};
    tac_contact contacts[4];
    tac_shape tall = capsule(1, 0.5);
    size_t count = 0;
    float margin = 0;
    bool has_room = false;
    tac_status room = tac_character_has_room(physics, id, &tall, &has_room);
    const tac_status statuses[] = {
        tac_physics_read_collider(physics, id, &collider),
        tac_physics_read_body(physics, id, &state, sizeof state),
        tac_character_read(physics, id, &walker, sizeof walker),
        tac_physics_distance(physics, id, other, &gap, sizeof gap),
        tac_physics_list_contacts(physics, id, contacts, sizeof *contacts, 4, &count),
        tac_physics_sphere_margin(physics, id, at(0, 2, 6), 0.5F, &margin)};
    self->rooms += room == TAC_OK;
    uint64_t digest = self->digest;
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++)
        digest = hash_word(digest, (uint64_t)statuses[i]);
    digest = hash_float(hash_float(hash_float(digest, state.mass), gap.distance), margin);
    self->digest =
        hash_word(hash_word(hash_word(hash_word(digest, count), has_room), walker.grounded), collider.group);
}

static void *ask_everything(void *context) {
    asker *self = context;
    tac_id previous = {0, 0};
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(self->sim.world, entity));) {
        read_entity(self, entity, previous);
        search_near(self, tac_entity_position(entity), 0);
        search_near(self, tac_entity_position(entity), HISTORY - 0.5F);
        previous = tac_entity_id(entity);
    }
    return NULL;
}

/* The threads go first, so that they would be the ones to catch up with a command. */
static void expect_threads_to_agree(rig sim) {
    asker askers[THREADS], alone = {.sim = sim};
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        askers[i] = alone;
        assert_int_equal(pthread_create(&threads[i], NULL, ask_everything, &askers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) assert_int_equal(pthread_join(threads[i], NULL), 0);
    ask_everything(&alone);
    EXPECT(alone.hits > 100 && alone.rooms == 1);
    for (int i = 0; i < THREADS; i++) assert_int_equal(askers[i].digest, alone.digest);
}

static void count_sight(void *user, const tac_entity *entity, tac_collider_def *collider) {
    (void)entity;
    (void)collider;
    ++*(uint64_t *)user;
}

static void command_after_the_steps(void *user, const tac_physics_tick *tick) {
    (void)user;
    tac_entity_def late = tac_entity_def_default();
    late.position = at(0, 6, 0);
    EXPECT_OK(tac_entity_spawn(tick->world, &late, NULL));
    EXPECT_OK(busy_scene_command((rig){tick->world, tick->physics, 60}));
}

TEST(queries_on_several_threads_agree_after_a_tick_and_after_a_flush) {
    uint64_t sights = 0;
    tac_physics_game game = tac_physics_game_default();
    game.user = &sights;
    game.collider_for = count_sight;
    game.post_physics = command_after_the_steps;
    tac_physics_def def = busy_scene_def();
    def.game = &game;
    def.history = HISTORY;
    rig sim = rig_from(def);
    EXPECT_OK(busy_scene_fill(sim, 20));
    for (uint64_t n = 1; n <= 12; n++) {
        if (n % 3 == 1) {
            EXPECT_OK(busy_scene_command(sim));
            EXPECT_OK(tac_physics_flush(sim.physics));
            expect_threads_to_agree(sim);
        }
        EXPECT_OK(tac_physics_run_tick(sim.physics, (tac_duration){1, 60}));
        assert_int_equal(sights, n);
        expect_threads_to_agree(sim);
    }
    rig_destroy(sim);
}

enum { BATCH_RAYS = 3001 };

typedef struct volley {
    tac_physics *physics;
    const tac_ray *rays;
    tac_hit hits[BATCH_RAYS];
    tac_status status;
} volley;

static void *cast_volley(void *context) {
    volley *self = context;
    tac_cast_query query = tac_cast_query_default();
    self->status =
        tac_physics_cast_batch(self->physics, &query, self->rays, BATCH_RAYS, self->hits, sizeof(tac_hit));
    return NULL;
}

/* One of them gets the workers, and those that find them busy go on alone. */
TEST(batches_that_share_the_workers_find_what_single_casts_do) {
    tac_physics_def def = busy_scene_def();
    def.workers = workers_on_jobs(4);
    rig sim = rig_from(def);
    EXPECT_OK(busy_scene_fill(sim, 20));
    EXPECT_OK(tac_physics_flush(sim.physics));
    random_source random = {3};
    static tac_ray rays[BATCH_RAYS];
    for (int i = 0; i < BATCH_RAYS; i++) {
        tac_vec3 from = random_vec3(&random, -6, 6);
        rays[i] = (tac_ray){at(from.x, from.y + 6, from.z), random_vec3(&random, -1, 1), 50};
    }

    static volley volleys[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        volleys[i] = (volley){.physics = sim.physics, .rays = rays};
        assert_int_equal(pthread_create(&threads[i], NULL, cast_volley, &volleys[i]), 0);
    }
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_int_equal(volleys[i].status, TAC_OK);
    }

    size_t hit_count = 0;
    for (int ray = 0; ray < BATCH_RAYS; ray++) {
        tac_cast_query query = tac_cast_query_default();
        query.ray = rays[ray];
        tac_hit hit = {.feature = TAC_NO_FEATURE};
        size_t count;
        EXPECT_OK(tac_physics_cast(sim.physics, &query, &hit, sizeof hit, 1, &count));
        hit_count += count;
        for (int i = 0; i < THREADS; i++) {
            const tac_hit *shared = &volleys[i].hits[ray];
            EXPECT(tac_id_equal(shared->id, hit.id) && shared->distance == hit.distance &&
                   shared->feature == hit.feature);
        }
    }
    EXPECT(hit_count > BATCH_RAYS / 10 && hit_count < BATCH_RAYS);
    rig_destroy(sim);
    tac_workers_destroy(def.workers);
}
