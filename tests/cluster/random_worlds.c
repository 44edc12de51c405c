/* C1 to C4 in a world whose game does all that it can near the borders, while its regions tick unevenly, put
 * off their commits and crash. */
#include <string.h>

#include "cluster/support/realm.h"
#include "core/store.h"
#include "support/hash.h"

enum { ROVERS = 36, PRIZES = 12, FIRST_PRIZE = 100, FIRST_MAST = 200, WILD_TICKS = 160, HALF_WIDTH = 30 };
enum { ROVER = 1, PRIZE, MAST, SPARK };
enum { SEEDS = 4 };

typedef struct ledger {
    uint32_t sent, received;
} ledger;

/* The game keeps no state, so its chances come from the tick and the entity. */
typedef struct dice {
    uint64_t state;
} dice;

static uint32_t roll(dice *die, uint32_t sides) {
    die->state = hash_word(die->state, sides);
    return (uint32_t)(die->state >> 32) % sides;
}

static tac_position anywhere(dice *die) {
    double x = roll(die, 2 * HALF_WIDTH), z = roll(die, 12);
    return at(x - HALF_WIDTH + 0.25, 0, z - 6);
}

static body tagged(body made, tac_id id, uint32_t tag) {
    made.entity.tag = tag;
    return with_id(made, id);
}

static body prize_at(tac_id id, tac_position position) {
    return tagged(static_sensor(ball(1.5), position), id, PRIZE);
}

static void build(rig sim) {
    dice die = {1};
    static const ledger empty;
    for (uint64_t n = 1; n <= ROVERS; n++) {
        tac_position position = anywhere(&die);
        body rover = n % 3 ? dynamic_solid(cube(0.5), position) : kinematic_solid(cube(0.6), position);
        rover.entity.data = &empty;
        rover.entity.data_size = sizeof empty;
        rover.collider.sensor = n % 3 == 0;
        rover.collider.linear_damping = 1;
        spawn(sim, tagged(rover, numbered(n), ROVER));
    }
    for (uint64_t n = 0; n < PRIZES; n++) spawn(sim, prize_at(numbered(FIRST_PRIZE + n), anywhere(&die)));
}

static void add_to_ledger(tac_world *world, tac_id id, ledger more) {
    ledger books = *(const ledger *)tac_entity_data(tac_entity_find(world, id), NULL);
    books = (ledger){books.sent + more.sent, books.received + more.received};
    EXPECT_OK(tac_entity_set_data(world, id, &books, sizeof books));
}

static void on_input(void *user, const tac_physics_tick *tick, const tac_input *input) {
    (void)user;
    const tac_entity *rover = tac_entity_find(tick->world, input->sender);
    EXPECT(rover && !tac_entity_is_proxy(rover));
    add_to_ledger(tick->world, input->sender, (ledger){0, 1});
}

static void meddle_with(rig sim, const tac_entity *rover, const tac_entity *other, dice *die) {
    tac_position here = rover->position;
    if (roll(die, 2)) {
        EXPECT_OK(tac_world_queue_input(sim.world, other->id, "+", 1));
        add_to_ledger(sim.world, rover->id, (ledger){1, 0});
    }
    if (roll(die, 12) == 0)
        EXPECT_OK(tac_physics_raise_shell(sim.physics, other->id, OCTAHEDRON, roll(die, 3)));
    if (roll(die, 6) == 0) EXPECT_OK(tac_physics_drop_shell(sim.physics, other->id, roll(die, 5)));
    if (roll(die, 20) == 0) EXPECT_OK(tac_physics_set_enabled(sim.physics, other->id, roll(die, 4) > 0));
    if (roll(die, 60) == 0) EXPECT_OK(tac_entity_teleport(sim.world, other->id, anywhere(die), NULL));
    tac_joint_def rope = tac_joint_def_default();
    rope.id = numbered(1 + roll(die, 4));
    rope.type = TAC_JOINT_BALL;
    rope.a = rover->id;
    rope.b = other->id;
    rope.anchor = here;
    /* Each of these may be refused. */
    if (roll(die, 30) == 0 && other != rover && fabs(other->position.x - here.x) < 4)
        (void)tac_physics_add_joint(sim.physics, &rope, NULL);
    if (roll(die, 60) == 0) (void)tac_physics_remove_joint(sim.physics, rope.id);
}

static void act(rig sim, const tac_entity *rover, dice *die) {
    tac_position here = rover->position;
    if (roll(die, 8) == 0) {
        tac_position goal = anywhere(die);
        /* Refused if it has come from a region in which the game is over. */
        (void)tac_entity_set_velocity(sim.world, rover->id,
                                      vec((goal.x - here.x) / 2, -here.y, goal.z - here.z));
    }
    const tac_entity *other = tac_entity_find(sim.world, numbered(1 + roll(die, ROVERS)));
    if (other) meddle_with(sim, rover, other, die);

    tac_id prize = numbered(FIRST_PRIZE + roll(die, PRIZES)), mast = numbered(FIRST_MAST + rover->id.low);
    if (roll(die, 30) == 0 && tac_entity_despawn(sim.world, prize) == TAC_OK)
        spawn(sim, prize_at(prize, anywhere(die)));
    if (roll(die, 20) == 0 && tac_entity_despawn(sim.world, mast) != TAC_OK)
        spawn(sim, tagged(attachment(rover->id, ball(0.8), at(1, 0, 0)), mast, MAST));
    if (roll(die, 10) == 0) (void)tac_physics_move_to(sim.physics, mast, at(roll(die, 3), 0, 1), NULL);
    if (roll(die, 40) == 0)
        spawn(sim, tagged(moving(dynamic_solid(ball(0.2), at(here.x, here.y, here.z + 1)), vec(15, 0, 0)),
                          (tac_id){0, 0}, SPARK));
}

static void play(const tac_physics_tick *tick, uint64_t seed) {
    rig sim = {.world = tick->world, .physics = tick->physics};
    for (const tac_entity *entity = NULL; (entity = tac_world_next_entity(sim.world, entity));) {
        dice die = {hash_id(hash_word(seed, tick->number), entity->id)};
        bool is_over = tick->number > WILD_TICKS;
        if (entity->tag == SPARK && (is_over || roll(&die, 30) == 0)) {
            EXPECT_OK(tac_entity_despawn(sim.world, entity->id));
        } else if (entity->tag == ROVER && is_over) {
            EXPECT_OK(tac_physics_set_body_kind(sim.physics, entity->id, TAC_BODY_STATIC));
        } else if (entity->tag == ROVER && roll(&die, 2)) {
            act(sim, entity, &die);
        }
    }
}

static void on_tick(void *seed, const tac_physics_tick *tick) {
    play(tick, *(const uint64_t *)seed);
}

static void post_physics(void *seed, const tac_physics_tick *tick) {
    play(tick, ~*(const uint64_t *)seed);
}

/* C4: not only the match comes back as it was, but all that the region knew. */
static void crash_after_commit(realm *world, uint32_t region) {
    tac_region_checkpoint before, after;
    realm_commit(world, region);
    EXPECT_OK(tac_region_checkpoint_take(world->provinces[region].region, &before));
    uint64_t hash = tac_physics_hash(world->provinces[region].physics);
    realm_crash(world, region);
    EXPECT_OK(tac_region_checkpoint_take(world->provinces[region].region, &after));
    assert_int_equal(tac_physics_hash(world->provinces[region].physics), hash);
    assert_int_equal(after.own.count, before.own.count);
    assert_memory_equal(after.own.items, before.own.items, before.own.count);
    tac_region_checkpoint_release(&before);
    tac_region_checkpoint_release(&after);
}

static void run_with_mishaps(realm *world, dice *die) {
    uint32_t count = world->columns * world->rows, pauses[REALM_MOST_REGIONS] = {0};
    for (uint32_t finished = 0; finished < count;) {
        finished = 0;
        for (uint32_t i = 0; i < count; i++) {
            finished += tac_region_tick_count(world->provinces[i].region) > WILD_TICKS;
            if (pauses[i] > 0 && pauses[i]-- > 0) continue;
            if (roll(die, 200) == 0) pauses[i] = roll(die, 4 * REALM_RATE);
            if (roll(die, 5) == 0) continue;
            realm_tick_uncommitted(
                world, i, &(tac_turn){.watched = roll(die, 40) == 0, .sight = {{-50, -50}, {50, 50}}}, NULL);
            if (roll(die, 100) == 0) realm_crash(world, i);
            if (roll(die, 4) > 0) realm_commit(world, i);
            if (roll(die, 15) == 0) realm_checkpoint(world, i);
            if (roll(die, 50) == 0) crash_after_commit(world, i);
        }
    }
}

static void expect_true_proxy(const realm *world, rig sim, const tac_entity *proxy) {
    uint32_t owner = realm_owner(world, proxy->id);
    if (owner == TAC_NONE) FAIL("%s is a proxy of nothing", tac_id_format(proxy->id).text);
    rig home = realm_rig(world, owner);
    const tac_entity *real = entity_of(home, proxy->id);
    assert_int_equal(proxy->incarnation, real->incarnation);
    EXPECT_XYZ(proxy->position, real->position.x, real->position.y, real->position.z, 1e-4);
    assert_int_equal(collider_of(sim, proxy->id).shell.type, collider_of(home, real->id).shell.type);
    assert_int_equal(collider_of(sim, proxy->id).enabled, collider_of(home, real->id).enabled);
    if (real->data) assert_memory_equal(proxy->data->bytes, real->data->bytes, real->data->size);
}

static void expect_whole_world(const realm *world) {
    ledger sum = {0};
    tac_grid grid = {world->columns, world->rows, REALM_REGION_SIZE};
    for (uint64_t n = 0; n < PRIZES; n++) EXPECT(realm_owner(world, numbered(FIRST_PRIZE + n)) != TAC_NONE);
    for (uint64_t n = 1; n <= ROVERS; n++) {
        uint32_t owner = realm_owner(world, numbered(n));
        EXPECT(owner != TAC_NONE);
        const tac_entity *rover = entity_of(realm_rig(world, owner), numbered(n));
        const ledger *books = tac_entity_data(rover, NULL);
        sum = (ledger){sum.sent + books->sent, sum.received + books->received};
        for (uint32_t i = 0; i < grid_count(&grid); i++)
            EXPECT(area_gap(tac_grid_area(&grid, i), area_at(rover->position)) > 8 ||
                   tac_entity_find(realm_rig(world, i).world, rover->id));
    }
    EXPECT(sum.sent > 0);
    assert_int_equal(sum.received, sum.sent);
    for (uint32_t i = 0; i < grid_count(&grid); i++) {
        rig sim = realm_rig(world, i);
        for (const tac_entity *proxy = NULL; (proxy = tac_world_next_proxy(sim.world, proxy));)
            expect_true_proxy(world, sim, proxy);
    }
}

TEST(no_entity_mail_or_event_is_lost_or_doubled_and_proxies_end_up_true) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        realm world = {
            .columns = 2 + seed % 2,
            .rows = 1 + seed / 2 % 2,
            .build = build,
            .hooks = {.user = &seed, .on_input = on_input, .on_tick = on_tick, .post_physics = post_physics}};
        realm_open(&world);
        run_with_mishaps(&world, &(dice){seed});
        realm_run(&world, 2 * REALM_RATE);
        expect_whole_world(&world);
        tac_world_totals totals = realm_close(&world);
        EXPECT(totals.handoffs > 50 && totals.mail_forwarded > 0 && totals.stops > 100);
    }
}
