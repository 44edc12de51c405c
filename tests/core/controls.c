/* The viewer's input, as a game reads it. */
#include <math.h>
#include <string.h>
#include <tactus/controls.h>

#include "support/test.h"

static tac_status read_numbers(const float numbers[4], tac_controls *controls) {
    unsigned char bytes[TAC_CONTROLS_SIZE] = {0};
    for (size_t i = 0; i < 4; i++) {
        uint32_t bits;
        memcpy(&bits, &numbers[i], sizeof bits);
        for (size_t byte = 0; byte < 4; byte++) bytes[4 * i + byte] = (unsigned char)(bits >> 8 * byte);
    }
    return tac_controls_read(bytes, sizeof bytes, controls);
}

TEST(controls_are_five_little_endian_fields_at_any_alignment) {
    static const char wire[] = "?\0\0\x80\x3f\0\0\0\xbf\0\0\x40\x40\0\0\x80\xbe\x05\0\0\x80";
    tac_controls controls;
    EXPECT_OK(tac_controls_read(wire + 1, TAC_CONTROLS_SIZE, &controls));
    EXPECT(controls.forward == 1 && controls.right == -0.5F && controls.yaw == 3 && controls.pitch == -0.25F);
    EXPECT(controls.buttons == (TAC_BUTTON_LEFT_MOUSE | TAC_BUTTON_SPACE | 0x80000000U));
}

TEST(an_input_of_another_size_is_not_controls) {
    unsigned char bytes[TAC_CONTROLS_SIZE + 1] = {0};
    tac_controls controls;
    EXPECT_ERROR(tac_controls_read(NULL, 0, &controls), TAC_ERR_ARGUMENT, "20 bytes, not 0");
    EXPECT_ERROR(tac_controls_read(bytes, 19, &controls), TAC_ERR_ARGUMENT, "not 19");
    EXPECT_ERROR(tac_controls_read(bytes, 21, &controls), TAC_ERR_ARGUMENT, "not 21");
    EXPECT_ERROR(tac_controls_read(NULL, 20, &controls), TAC_ERR_ARGUMENT, "data");
    EXPECT_ERROR(tac_controls_read(bytes, 20, NULL), TAC_ERR_ARGUMENT, "controls");
}

TEST(a_number_past_its_range_is_refused_by_name_and_changes_nothing) {
    static const char *const names[] = {"forward", "right", "yaw", "pitch"};
    const float ends[] = {1, 1, (float)(2 * acos(-1)), (float)acos(0)};
    tac_controls controls;
    EXPECT_OK(read_numbers(ends, &controls));
    for (size_t field = 0; field < 4; field++) {
        const float bad[] = {NAN, INFINITY, 1.001F * ends[field], -1.001F * ends[field]};
        for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
            float numbers[4] = {0};
            numbers[field] = bad[i];
            EXPECT_ERROR(read_numbers(numbers, &controls), TAC_ERR_ARGUMENT, names[field]);
            EXPECT(controls.forward == 1 && controls.pitch == ends[3]);
        }
    }
}
