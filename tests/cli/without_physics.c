/* The command as it is built with TACTUS_PHYSICS=OFF. */
#include "cli/support/command.h"

TEST(a_scene_is_refused_with_the_reason) {
    EXPECT_BAD_SCENE("{'version': 1, 'entities': [{'id': 'a'}]}", "needs physics", "TACTUS_PHYSICS=OFF");
}

TEST(the_version_says_that_there_is_no_physics) {
    outcome got = TACTUS("--version");
    assert_int_equal(got.status, 0);
    EXPECT_TEXT(got.out, TAC_VERSION, "without physics");
}
