/* A scene that a release has read means the same for ever. Never edit a fixture: new keys go into a new
 * every-key file, which the schema's test then finds too. */
#include "cli/support/lines.h"

/* Only what follows from the file itself is compared, since another release may solve contacts otherwise. */
TEST(a_scene_with_every_key_of_the_first_release_means_the_same) {
    outcome got = play_file(TACTUS_SOURCE_DIR "/tests/cli/fixtures/every-key-1.json");
    assert_string_equal(got.err, "");
    EXPECT_TEXT(got.out, "'ticks':12,'entities':17,'starts':1,'stops':1");
    EXPECT_TEXT(line_with(got, "'start'"), "'tick':7,'a':'prism','b':'rocket'", "'a_part':'shell'",
                "'b_tag':4");
    EXPECT_TEXT(line_with(got, "'stop'"), "'tick':12", "'disabled'", "'reached_body':true");
    EXPECT_TEXT(line_with(got, "'out_of_bounds'"), "'tick':9,'id':'ghost'");
    EXPECT_TEXT(state_of(got, "far"), "'position':[150,5,0]", "'culled':true");
    EXPECT_NEAR(number_in(state_of(got, "link/4"), "position", 0), -20 + 9 * 0.05 * (1 + 4 / 2.0), 1e-4);
    EXPECT_NEAR(number_in(state_of(got, "hero"), "velocity", 2), 2, 1e-4);

    EXPECT_NEAR(number_in(answer_to(got, "margin"), "margin", 0), 0.5 + 0.1 * 1.7320508, 1e-5);
    EXPECT_NEAR(number_in(hit_of(got, "ray"), "distance", 0), 9.75, 1e-3);
    EXPECT_NEAR(number_in(hit_of(got, "cast"), "distance", 0), 8.5, 1e-3);
    EXPECT_NEAR(number_in(answer_to(got, "rays"), "mean_distance", 0), (9 + 8 + 7 + 6 + 5) / 5.0, 1e-2);
    EXPECT_TEXT(hit_of(got, "overlap"), "'id':'rock'");
    EXPECT_NEAR(number_in(answer_to(got, "distance"), "distance", 0), 0, 1e-4);
}
