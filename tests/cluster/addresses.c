/* Reaching Redis: URLs, passwords, settings and silence. */
#include <signal.h>
#include <string.h>

#include "cluster/support/holder.h"

TEST(a_url_gives_the_server_the_database_and_the_credentials) {
    tac_redis_address address;
    EXPECT_OK(tac_redis_address_parse("redis://ann:p%40ss:w/rd@db.example:7000/3", "unused", "w", &address));
    assert_string_equal(address.user, "ann");
    assert_string_equal(address.password, "p@ss:w/rd");
    assert_string_equal(address.label, "db.example:7000/3");

    EXPECT_OK(tac_redis_address_parse("redis://[::1]", "from the environment", "w", &address));
    assert_string_equal(address.host, "::1");
    assert_string_equal(address.password, "from the environment");
    assert_string_equal(address.label, "[::1]:6379/0");
}

TEST(a_bad_url_is_refused_without_being_quoted) {
    const char *cases[][2] = {{"http://hunter2@host", "not a Redis URL"},
                              {"rediss://hunter2@host", "TLS"},
                              {"redis://:hunter2@", "host"},
                              {"redis://ann:hunter2", "port"},
                              {"redis://hunter2@host:65536", "port"},
                              {"redis://hunter2@host/x", "database"},
                              {"redis://host/0?password=hunter2", "more than"},
                              {"redis://hunter2%@host", "%25"},
                              {"redis://hunter2%00@host", "%00"},
                              {json("redis://%s@host", repeated("hunter2", 74)), "512"}};
    for (size_t i = 0; i < TAC_COUNT_OF(cases); i++) {
        tac_redis_address address;
        EXPECT_ERROR(tac_redis_address_parse(cases[i][0], NULL, "w", &address), TAC_ERR_ARGUMENT,
                     cases[i][1]);
        EXPECT(!strstr(tac_last_error(), "hunter2"));
    }
}

TEST(any_name_is_a_world_of_its_own_under_one_hash_tag) {
    const char *url = fresh_redis();
    const char *names[] = {"a", "a}:world", "a%7D:world", "{}", "* \"]] --", repeated("\xC3\xA9", 32)};
    for (size_t i = 0; i < TAC_COUNT_OF(names); i++) {
        holder *h = candidate_at(url, names[i], 60000);
        EXPECT_DONE(acquire(h));
        EXPECT(h->tenure.region == 0);
    }
    EXPECT(redis_command("EXISTS %s", "tactus:{a%7D%3Aworld}:world")->integer == 1);

    tac_redis_address address;
    EXPECT_ERROR(tac_redis_address_parse(url, NULL, repeated("x", 65), &address), TAC_ERR_ARGUMENT,
                 "64 bytes");
    EXPECT_ERROR(tac_redis_address_parse(url, NULL, "a\nb", &address), TAC_ERR_ARGUMENT, "control");
}

TEST(an_unreachable_server_is_named) {
    uint32_t port = closed_port();
    holder *h = candidate_at(json("redis://:hunter2@127.0.0.1:%u", port), "test", 200);
    EXPECT_RESULT(acquire(h), TAC_REDIS_UNAVAILABLE, json("Redis at 127.0.0.1:%u/0 is unreachable", port));
}

TEST(a_missing_or_wrong_password_is_told_apart) {
    fresh_redis();
    EXPECT_RESULT(acquire(candidate_at(redis_url(":hunter2@"), "test", 60000)), TAC_REDIS_REFUSED,
                  "has no password");
    redis_command("CONFIG SET requirepass hunter2");
    EXPECT_RESULT(acquire(new_candidate()), TAC_REDIS_REFUSED, "wants a password");
    EXPECT_RESULT(acquire(candidate_at(redis_url(":hunter3@"), "test", 60000)), TAC_REDIS_REFUSED,
                  "refused the user or the password");
    EXPECT(!strstr(tac_last_error(), "hunter"));
    EXPECT_DONE(acquire(candidate_at(redis_url(":hunter2@"), "test", 60000)));
}

TEST(each_unsafe_setting_is_named_with_its_risk) {
    fresh_redis();
    redis_command("CONFIG SET appendfsync always aof-load-truncated yes");
    const char *warning = NULL;
    EXPECT_DONE(tac_redis_check_settings(new_candidate()->redis, &warning));
    EXPECT_TEXT(warning, "set appendonly yes, or a restart of Redis loses the world",
                "set aof-load-truncated no");
    EXPECT(!strstr(warning, "appendfsync"));
}

TEST(a_user_who_may_not_see_the_settings_is_warned_and_served) {
    fresh_redis();
    redis_command("ACL SETUSER ann on >pw ~tactus:* +@all -@admin -@dangerous");
    holder *h = candidate_at(redis_url("ann:pw@"), "test", 60000);
    const char *warning = NULL;
    EXPECT_DONE(tac_redis_check_settings(h->redis, &warning));
    EXPECT_TEXT(warning, "does not show its settings", "appendfsync always");
    EXPECT_DONE(acquire(h));
    commit_tick(h);
}

TEST(a_user_who_could_not_finish_a_commit_is_refused_at_once) {
    fresh_redis();
    redis_command("ACL SETUSER bob on >pw ~tactus:* +@all -rename");
    EXPECT_RESULT(acquire(candidate_at(redis_url("bob:pw@"), "test", 60000)), TAC_REDIS_REFUSED,
                  "may not use RENAME");
}

/* C4: the commit may have landed, so nothing but a new acquisition is heard after it. */
TEST(after_a_timeout_a_holder_must_acquire_again) {
    holder *h = candidate_at(fresh_redis(), "test", 500);
    for (int attempt = 0; acquire(h) != TAC_REDIS_OK; attempt++) EXPECT(attempt < 100);
    signal_redis(SIGSTOP);
    EXPECT_RESULT(try_tick(h), TAC_REDIS_UNAVAILABLE, "did not answer in time");
    signal_redis(SIGCONT);
    EXPECT_RESULT(try_tick(h), TAC_REDIS_UNAVAILABLE, "not connected");
    const char *warning = NULL;
    for (int attempt = 0; tac_redis_check_settings(h->redis, &warning) != TAC_REDIS_OK; attempt++)
        EXPECT(attempt < 100);
    EXPECT(try_tick(h) != TAC_REDIS_OK);

    for (int attempt = 0; acquire(h) != TAC_REDIS_OK; attempt++) EXPECT(attempt < 100);
    EXPECT(h->tenure.region == 0 && h->tenure.tick == 1);
}
