/** The input that the viewer sends: a keyboard and a mouse, as they are held now. A game need not use it.
 *
 *  On the wire it is the struct's five fields in order, little-endian. */
#ifndef TACTUS_CONTROLS_H
#define TACTUS_CONTROLS_H

#include <tactus/base.h>

#define TAC_CONTROLS_SIZE 20 /**< Bytes on the wire. */

/** The bits of `buttons`. The others are passed on as they came. */
enum {
    TAC_BUTTON_LEFT_MOUSE = 1 << 0,
    TAC_BUTTON_RIGHT_MOUSE = 1 << 1,
    TAC_BUTTON_SPACE = 1 << 2,
    TAC_BUTTON_SHIFT = 1 << 3,
    TAC_BUTTON_E = 1 << 4,
    TAC_BUTTON_Q = 1 << 5,
    TAC_BUTTON_R = 1 << 6,
    TAC_BUTTON_F = 1 << 7
};

/** Final. */
typedef struct tac_controls {
    float forward, right; /**< Each from −1 to 1. */
    float yaw;            /**< In radians, within ±2π. 0 looks along −Z, and it grows turning left. */
    float pitch;          /**< In radians, within ±π/2. It grows upwards. */
    uint32_t buttons;
} tac_controls;

/** Reads an input's bytes, which need not be aligned.
 *  @return TAC_OK, or TAC_ERR_ARGUMENT for a size other than TAC_CONTROLS_SIZE or a number that is out of
 *          range or not finite. After an error `controls` is as it was. */
TAC_API tac_status tac_controls_read(const void *data, size_t size, tac_controls *controls);

#endif
