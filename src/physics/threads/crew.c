#include "physics/physics.h"
#include "physics/threads/processors.h"
#include "support/error.h"

/* In nanoseconds. Handing over a stage and hearing back takes about a fifth of this. */
enum { LEAST_BLOCK_COST = 2000 };

/* In least blocks: a shorter step would be over before a sleeping helper had come. */
enum { WORTH_A_CALL = 75 };

/* A few for each thread, so that one that is behind can be helped. */
enum { BLOCKS_PER_DESK = 20 };

static void *resize_in_turn(void *user, void *block, size_t old_size, size_t new_size) {
    tac_crew *crew = user;
    for (uint32_t turn = 0; atomic_flag_test_and_set(&crew->allocating); turn++) tac_processor_relax(turn, 0);
    void *resized = crew->allocator->resize(crew->allocator->user, block, old_size, new_size);
    atomic_flag_clear(&crew->allocating);
    return resized;
}

bool tac_crew_init(tac_crew *crew, tac_physics *physics, tac_workers *workers) {
    uint32_t desk_count = tac_workers_thread_count(workers);
    crew->workers = desk_count > 1 ? workers : NULL;
    crew->least_block_cost = LEAST_BLOCK_COST;
    crew->allocator = physics->allocator;
    if (crew->allocator->resize) crew->in_turn = (tac_allocator){resize_in_turn, crew};
    atomic_flag_clear(&crew->allocating);
    if (!TAC_RESERVE(crew->allocator, crew->desks, desk_count) ||
        !TAC_RESERVE(crew->allocator, crew->pages, (size_t)desk_count * BLOCKS_PER_DESK)) {
        return false;
    }
    while (crew->desks.count < desk_count)
        *TAC_PUSH(crew->desks) = (tac_desk){.physics = physics, .allocator = &crew->in_turn};
    return true;
}

void tac_crew_release(tac_crew *crew) {
    for (uint32_t i = 0; i < crew->desks.count; i++) {
        TAC_RELEASE(crew->allocator, crew->desks.items[i].notes);
        TAC_RELEASE(crew->allocator, crew->desks.items[i].found);
    }
    TAC_RELEASE(crew->allocator, crew->desks);
    TAC_RELEASE(crew->allocator, crew->pages);
}

void tac_crew_dismiss(tac_crew *crew) {
    if (crew->leading) tac_workers_dismiss(crew->workers);
    crew->leading = false;
}

void tac_crew_muster(tac_crew *crew, uint64_t cost) {
    if (crew->workers && !crew->leading && cost / crew->least_block_cost >= WORTH_A_CALL)
        crew->leading = tac_workers_try_lead(crew->workers);
}

uint32_t tac_crew_block_count(const tac_crew *crew, uint64_t cost) {
    uint64_t count = crew->leading ? cost / crew->least_block_cost : 0;
    if (count == 0) return 1;
    uint32_t desks = crew->desks.count;
    if (count > desks) count -= count % desks; /* equal shares */
    return count < (uint64_t)desks * BLOCKS_PER_DESK ? (uint32_t)count : desks * BLOCKS_PER_DESK;
}

void tac_crew_run(tac_crew *crew, uint32_t block_count, tac_block_work *work, void *context) {
    if (block_count == 1) {
        work(context, 0, 0);
    } else {
        tac_workers_run(crew->workers, block_count, work, context);
    }
}

typedef struct surveying {
    tac_crew *crew;
    const tac_survey *survey;
} surveying;

static void survey_block(void *context, uint32_t block, uint32_t seat) {
    tac_crew *crew = ((const surveying *)context)->crew;
    const tac_survey *survey = ((const surveying *)context)->survey;
    tac_desk *desk = &crew->desks.items[seat];
    uint32_t first_note = desk->notes.count;
    if (!survey->look(desk, survey->context, block_start(block, crew->pages.count, survey->count),
                      block_start(block + 1, crew->pages.count, survey->count))) {
        desk->out_of_memory = true;
    }
    crew->pages.items[block] = (tac_page){seat, first_note, desk->notes.count};
}

/* Any desk may get all the work next time, and a warmed-up step must not allocate because it did. */
static bool level_desks(tac_crew *crew) {
    size_t notes = 0, found = 0;
    for (uint32_t i = 0; i < crew->desks.count; i++) {
        const tac_desk *desk = &crew->desks.items[i];
        notes += desk->notes.count;
        if (desk->found.capacity > found) found = desk->found.capacity;
    }
    for (uint32_t i = 0; i < crew->desks.count; i++) {
        tac_desk *desk = &crew->desks.items[i];
        if (!TAC_RESERVE(crew->allocator, desk->notes, notes)) return false;
        if (desk->found.capacity == found) continue;
        /* Growing it would overshoot, and the others would follow. */
        TAC_RELEASE(crew->allocator, desk->found);
        if (!TAC_RESERVE(crew->allocator, desk->found, found)) return false;
    }
    return true;
}

bool tac_crew_survey(tac_crew *crew, const tac_survey *survey) {
    crew->pages.count = 0;
    if (survey->count == 0) return true;
    crew->pages.count = tac_crew_block_count(crew, (uint64_t)survey->count * survey->item_cost);
    uint32_t desk_count = crew->pages.count > 1 ? crew->desks.count : 1;
    tac_gate *gate = &crew->desks.items[0].physics->gate;
    for (uint32_t i = 0; i < desk_count; i++) {
        tac_desk *desk = &crew->desks.items[i];
        desk->gate = (tac_gate){.margin_decides = gate->margin_decides};
        desk->notes.count = 0;
        desk->out_of_memory = false;
    }

    tac_crew_run(crew, crew->pages.count, survey_block, &(surveying){crew, survey});

    for (uint32_t i = 0; i < desk_count; i++) {
        const tac_desk *desk = &crew->desks.items[i];
        if (desk->out_of_memory) {
            tac_fail(TAC_ERR_MEMORY, "out of memory in a step"); /* a helper's message is its own thread's */
            return false;
        }
        gate->margin_rejections += desk->gate.margin_rejections;
        gate->exact_tests += desk->gate.exact_tests;
        gate->sweeps += desk->gate.sweeps;
    }
    return desk_count == 1 || level_desks(crew);
}
