/* Loading modules, `run --game` and `tactus new`, with physics in the build or without. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "node/support/server.h"

TEST(a_plain_game_runs_without_a_clock) {
    outcome got = TACTUS("run", "--game", MODULE("tally"), "--json", "--states");
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, "{'type':'state','id':'clock'", "'ticks':1000,'entities':1,");
    assert_string_equal(TACTUS("run", "--game", MODULE("tally"), "--json", "--states").out, got.out);
    assert_string_not_equal(
        TACTUS("run", "--game", MODULE("tally"), "--json", "--states", "--options", "drift").out, got.out);
    EXPECT_TEXT(TACTUS("run", "--game", MODULE("tally"), "--ticks", "7").out, "7 at 100 Hz");
}

TEST(a_module_is_found_by_a_bare_name_in_the_working_folder) {
    outcome got =
        invoke((invocation){.arguments = WORDS("run", "--game", "tally.so"), .folder = TACTUS_MODULES});
    assert_int_equal(got.status, 0);
}

TEST(a_module_that_cannot_be_used_is_refused_with_the_cause) {
    EXPECT_REFUSAL(TACTUS("run", "--game", "nowhere.so"), "nowhere.so", "No such file");
    EXPECT_REFUSAL(TACTUS("run", "--game", save_file("text.so", "text", 4)), "text.so", "cannot be loaded");
    EXPECT_REFUSAL(TACTUS("run", "--game", MODULE("no_entry")), "not a Tactus module", "TAC_EXPORT_MODULE");
    EXPECT_REFUSAL(TACTUS("run", "--game", MODULE("missing_symbol")), "tac_world_from_the_future");
    EXPECT_REFUSAL(TACTUS("run", "--game", MODULE("later_version")), "of version 2", "runs version 1");
    EXPECT_REFUSAL(TACTUS("run", "--game", MODULE("tally"), "--options", "broken"), "the level is missing");
}

#if !TACTUS_PHYSICS
TEST(a_game_with_physics_is_refused_by_a_build_without) {
    EXPECT_REFUSAL(TACTUS("run", "--game", MODULE("coins")), "needs physics", "TACTUS_PHYSICS=OFF");
}
#endif

/* Link-time optimisation, or an archive member that the command never calls, could drop one. */
TEST(the_command_exports_every_function_of_the_public_headers) {
    const char *headers = TACTUS_PHYSICS ? "tactus.h" : "core.h";
    const char *source = save_file("all.c", "", 0), *module = path_beside_scene("all.so");
    const char *script =
        json("cd '%s/include' && { echo '#include <tactus/%s>'; echo 'void (*const all[])(void) = {';"
             " cc -E -P -I. tactus/%s | tr '\\n' ' ' | grep -o 'default.))) [^(]*(' | grep -o "
             "'tac_[a-z0-9_]*($' | tr -d '(' |"
             " grep -v -e tac_module_entry %s | sed 's/.*/(void (*)(void))&,/'; echo '};'; } >'%s' &&"
             " cc -shared -fPIC -I. '%s' ../tests/node/modules/tally.c -o '%s'",
             TACTUS_SOURCE_DIR, headers, headers, TACTUS_PHYSICS ? "" : "-e tac_setup_add_physics", source,
             source, module);
    assert_int_equal(system(script), 0); /* NOLINT(cert-env33-c) */
    EXPECT_TEXT(read_whole_file(source, NULL), "tac_id_parse,", "tac_loop_stop,", "tac_player_dismiss,");
    outcome got = TACTUS("run", "--game", module);
    assert_string_equal(got.err, "");
    assert_int_equal(got.status, 0);
}

TEST(a_new_game_never_goes_into_a_folder_that_holds_something) {
    const char *kept = save_file("game.c", "mine", 4);
    EXPECT_REFUSAL(TACTUS("new", path_beside_scene("")), "is not empty");
    EXPECT_REFUSAL(TACTUS("new", kept), "Not a directory");
    EXPECT_REFUSAL(TACTUS("new"), "no folder");
    assert_string_equal(read_whole_file(kept, NULL), "mine");
}
