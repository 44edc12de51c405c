/* Reading the viewer's input. */
#include <tactus/controls.h>

#include "support/bytes.h"
#include "support/error.h"

/* π/2 rounded up, so that a sender's own rounding of it is within range. */
static const float QUARTER_TURN = 1.5707964F;

tac_status tac_controls_read(const void *data, size_t size, tac_controls *controls) {
    if (size != TAC_CONTROLS_SIZE)
        return tac_fail(TAC_ERR_ARGUMENT, "size: controls are %d bytes, not %zu", TAC_CONTROLS_SIZE, size);
    if (!tac_check_given(data, "data") || !tac_check_given(controls, "controls")) return TAC_ERR_ARGUMENT;

    tac_controls read = {0};
    tac_codec reader = codec_reader(NULL, (tac_span){data, size});
    tac_code_float(&reader, &read.forward, 1, "forward");
    tac_code_float(&reader, &read.right, 1, "right");
    tac_code_float(&reader, &read.yaw, 4 * QUARTER_TURN, "yaw");
    tac_code_float(&reader, &read.pitch, QUARTER_TURN, "pitch");
    tac_code_u32(&reader, &read.buttons);
    if (codec_is_sound(&reader)) *controls = read;
    return reader.status;
}
