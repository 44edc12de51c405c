#include "examples/support/table.h"

#include <stdio.h>
#include <string.h>

tac_status table_try_open(table *match, const tac_module *module, const char *options) {
    *match = (table){.module = module, .game = tac_game_default()};
    EXPECT_OK(tac_world_create(NULL, &match->world));
    tac_setup setup = {.world = match->world, .options = options, .game = &match->game};
    tac_status status = module->create(&setup);
    match->state = setup.state;
    return status;
}

void table_open(table *match, const tac_module *module, const char *options) {
    EXPECT_OK(table_try_open(match, module, options));
}

void table_close(table *match) {
    EXPECT_OK(tac_world_destroy(match->world));
    if (match->state) match->module->destroy(match->state);
}

static void take_messages(table *match) {
    tac_notice notice;
    for (size_t cursor = 0; tac_world_next_notice(match->world, &cursor, &notice, sizeof notice);) {
        if (notice.kind != TAC_NOTICE_MESSAGE) continue;
        bool is_hud = memcmp(notice.data, "{\"hud\"", 6) == 0;
        size_t used = is_hud ? 0 : strlen(match->remarks);
        (void)snprintf(is_hud ? match->hud : match->remarks + used,
                       is_hud ? sizeof match->hud : sizeof match->remarks - used, "%.*s", (int)notice.size,
                       (const char *)notice.data);
    }
}

void table_play(table *match, int ticks) {
    for (int i = 0; i < ticks; i++) {
        EXPECT_OK(
            tac_world_run_tick(match->world, &match->game, (tac_duration){1, match->module->tick_rate}));
        take_messages(match);
    }
}

tac_id guest(uint64_t number) {
    return (tac_id){(number + 1) * UINT64_C(0x9E3779B97F4A7C15), UINT64_C(1) << 63 | number};
}

bool table_join(table *match, tac_id player) {
    size_t before = tac_world_player_count(match->world);
    EXPECT_OK(tac_world_queue_join(match->world, player, NULL));
    table_play(match, 1);
    return tac_world_player_count(match->world) > before;
}

void table_steer(table *match, tac_id player, tac_controls controls, float ago) {
    uint32_t fields[TAC_CONTROLS_SIZE / 4];
    unsigned char bytes[TAC_CONTROLS_SIZE];
    memcpy(fields, &controls, sizeof fields);
    for (size_t i = 0; i < sizeof bytes; i++) bytes[i] = (unsigned char)(fields[i / 4] >> i % 4 * 8);
    EXPECT_OK(tac_world_queue_late_input(match->world, player, bytes, sizeof bytes, ago));
}

tac_position table_place(const table *match, tac_id id) {
    const tac_entity *entity = tac_entity_find(match->world, id);
    EXPECT(entity);
    return tac_entity_position(entity);
}

static void fidget(table *match, uint32_t round) {
    if (round % 20 == 5) EXPECT(table_join(match, guest(round)));
    tac_controls controls = {1, (float)(round % 3) - 1, (float)(round % 7) / 4 - 0.75F, -0.05F,
                             round * 37 % 32};
    table_steer(match, guest(0), controls, 7.5F);
    table_play(match, 15);
}

void expect_a_restored_match_to_go_on_alike(const tac_module *module) {
    static table first, second;
    table_open(&first, module, "");
    EXPECT(table_join(&first, guest(0)));
    for (uint32_t round = 0; round < 40; round++) fidget(&first, round);

    tac_snapshot *snapshot;
    size_t size;
    EXPECT_OK(tac_world_save(first.world, &first.game, &snapshot));
    const void *bytes = tac_snapshot_bytes(snapshot, &size);
    table_open(&second, module, "bots=0");
    EXPECT_OK(tac_world_restore(second.world, &second.game, bytes, size));
    tac_snapshot_destroy(snapshot);
    for (uint32_t round = 40; round < 80; round++) {
        fidget(&first, round);
        fidget(&second, round);
        assert_int_equal(tac_world_hash(second.world), tac_world_hash(first.world));
    }
    EXPECT_ERROR(second.game.load(second.game.user, "?", 1), TAC_ERR_ARGUMENT, "another version");
    table_close(&first);
    table_close(&second);
}
