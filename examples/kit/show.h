/* What the viewer shows of a game: colours, labels, flashes and lines of text. Text goes into JSON as it is,
 * so it must be the game's own, with no quotation mark or backslash. */
#pragma once

#include <tactus/tactus.h>

enum { KIT_TEXT_SIZE = 320, KIT_NAME_SIZE = 16 };

typedef struct kit_text {
    char text[KIT_TEXT_SIZE];
} kit_text;

/* Cuts off what does not fit. */
__attribute__((format(printf, 1, 2))) kit_text kit_format(const char *format, ...);

/* A word, and a number unless that is 0. */
void kit_name(char name[KIT_NAME_SIZE], const char *word, uint32_t number);

/* An entity's data, for a colour such as "#ff8800". */
#define KIT_COLOUR(colour) "{\"color\":\"" colour "\"}"
#define KIT_LABELLED(colour, label) "{\"color\":\"" colour "\",\"label\":\"" label "\"}"

/* The same, for a colour as 0xRRGGBB. The label may be empty. */
kit_text kit_looks(uint32_t colour, const char *label);

/* The definition points at both texts. */
void kit_dress(tac_entity_def *entity, const char *name, const char *looks);

/* Does nothing if it looks so already. */
tac_status kit_paint(tac_world *world, tac_id id, uint32_t colour, const char *label);

/* A flash touches nothing, and is gone after a few ticks. Call kit_fade for each entity, once a tick. */
tac_status kit_flash_ball(tac_physics *physics, tac_position centre, float radius, uint32_t colour);
tac_status kit_flash_line(tac_physics *physics, tac_position from, tac_position to, float radius,
                          uint32_t colour);
tac_status kit_fade(tac_world *world, const tac_entity *entity);

/* In metres: the camera looks from `distance` behind a point that is `height` above the player. */
typedef struct kit_camera {
    float distance, height;
} kit_camera;

/* The line that stays on a player's screen. A page that was reloaded needs it and its camera again, so send
 * it a few times a second. */
tac_status kit_show_hud(tac_world *world, tac_id player, kit_camera camera, const char *line);

/* For that line: how a player stands in a round. */
kit_text kit_standing(uint32_t points, uint32_t goal, const char *leader, uint32_t leaders_points);

/* Turns a player's view. */
tac_status kit_face(tac_world *world, tac_id player, float yaw);

/* A remark that passes, for all. */
tac_status kit_announce(tac_world *world, const char *remark);
