/* This comes first, since the rig has a type with the name of many of its parameters. */
#include "physics/physics.h"

#include <pthread.h>
#include <stdlib.h>

#include "physics/support/job_system.h"

typedef struct job {
    tac_task *task;
    void *context;
} job;

static void *run_job(void *given) {
    job own = *(job *)given;
    free(given);
    own.task(own.context);
    return NULL;
}

static void submit(void *user, tac_task *task, void *context) {
    (void)user;
    job *given = malloc(sizeof *given);
    pthread_t thread;
    if (!given) abort();
    *given = (job){task, context};
    if (pthread_create(&thread, NULL, run_job, given) != 0) abort();
    pthread_detach(thread);
}

tac_workers *workers_on_jobs(uint32_t threads) {
    tac_workers_def def = tac_workers_def_default();
    def.threads = threads;
    def.submit = submit;
    tac_workers *workers;
    EXPECT_OK(tac_workers_create(&def, &workers));
    return workers;
}

void share_every_stage(rig sim) {
    sim.physics->crew.least_block_cost = 1;
}
