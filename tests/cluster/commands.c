/* `tactus cluster`, and the cluster's options of `tactus serve`. */
#include <stdlib.h>
#include <string.h>

#include "cluster/support/holder.h"

#define ASK(action, ...) TACTUS("cluster", action, "--cluster", redis_url(""), "--world", __VA_ARGS__)
#define SERVE(...) TACTUS("serve", save_scene("{}"), "--port", "0", __VA_ARGS__)

static void expect_failure(outcome got, const char *words) {
    if (got.status != 1) FAIL("exit status %d: %s%s", got.status, got.out, got.err);
    EXPECT_TEXT(got.err, words);
    EXPECT(!strstr(got.err, "hunter") && !strstr(got.out, "hunter"));
}

TEST(status_shows_each_region_for_people_and_for_programs) {
    const char *name = "my \"world\"";
    holder *h = candidate_at(fresh_redis(), name, 60000);
    EXPECT_DONE(acquire(h));
    commit_tick(h);
    EXPECT_TEXT(ASK("status", name, "--json").out, "{'world':'my \\'world\\''",
                "'regions':[{'holder':'http://127.0.0.1:1/','entities':7,'tick':1,",
                "{'holder':null,'entities':0,'tick':0,");
    EXPECT_TEXT(ASK("status", name).out, "2x1 regions of 100 m, game chess", "http://127.0.0.1:1/\n",
                "  none\n");
    expect_failure(ASK("status", "other"), "world 'other': there is no such world");
}

TEST(the_audits_exit_status_tells_whether_the_guarantees_hold) {
    fresh_redis();
    holder *h = new_holder();
    tac_batch_spawn(&h->batch, life(1));
    commit_tick(h);
    outcome got = ASK("audit", "test");
    EXPECT(got.status == 0);
    EXPECT_TEXT(got.out, "entities  1,", "The guarantees hold.");

    tac_batch_spawn(&h->batch, life(1));
    commit_tick(h);
    got = ASK("audit", "test");
    EXPECT(got.status == 1);
    EXPECT_TEXT(got.out, "C1: region 0, tick 2: spawned", "do not hold");
    EXPECT_TEXT(ASK("audit", "test", "--json").out, "{'ok':false,'breach_count':1,'breaches':['C1");
}

TEST(the_password_can_come_from_the_environment_and_is_never_printed) {
    fresh_redis();
    new_holder();
    redis_command("CONFIG SET requirepass hunter2");
    setenv(TAC_PASSWORD_VARIABLE, "hunter2", 1);
    EXPECT(ASK("status", "test").status == 0);
    setenv(TAC_PASSWORD_VARIABLE, "hunter3", 1);
    expect_failure(ASK("status", "test"), "refused the user or the password");
    expect_failure(SERVE("--cluster", redis_url(""), "--world", "test"), "refused the user or the password");
    unsetenv(TAC_PASSWORD_VARIABLE);

    const char *url = redis_url(":hunter2@");
    outcome slips[] = {TACTUS("cluster", "status", url), TACTUS("serve", url), TACTUS(url),
                       SERVE("--lease-ms", url)};
    for (size_t i = 0; i < TAC_COUNT_OF(slips); i++)
        EXPECT(slips[i].status == 2 && !strstr(slips[i].err, "hunter"));
}

TEST(a_node_says_why_it_cannot_join) {
    const char *nowhere = json("redis://:hunter2@127.0.0.1:%u", closed_port());
    expect_failure(SERVE("--cluster", nowhere, "--world", "test"), "is unreachable");
    const char *url = fresh_redis();
    new_holder();
    outcome got = SERVE("--cluster", url, "--world", "test");
    expect_failure(got, "founded with another scene");
    EXPECT_TEXT(got.err, "set appendonly yes");
}

TEST(bad_cluster_options_are_refused) {
    const char *url = fresh_redis();
    EXPECT_REFUSAL(TACTUS("cluster", "status"), "--cluster URL");
    EXPECT_REFUSAL(SERVE("--cluster", url), "--world NAME");
    EXPECT_REFUSAL(SERVE("--regions", "2x2"), "need --cluster");
    EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--regions", "2x2"), "--region-size");
    EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--state", "file"), "--state");
    EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--checkpoint-seconds", "1"),
                   "--checkpoint-ticks");
    EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--bind", "0.0.0.0", "--operator-token", "t"),
                   "--advertise");
    const char *grids[] = {"2", "2x", "x2", "0x1", "2x2x2", "9x8", "-1x-1", "4294967297x1"};
    for (size_t i = 0; i < TAC_COUNT_OF(grids); i++)
        EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--regions", grids[i]), "at most 64 regions");
    const char *urls[] = {"node1:8080", "http://", "http://a/\"><b>", "javascript://a"};
    for (size_t i = 0; i < TAC_COUNT_OF(urls); i++)
        EXPECT_REFUSAL(SERVE("--cluster", url, "--world", "w", "--advertise", urls[i]), "--advertise");
}
