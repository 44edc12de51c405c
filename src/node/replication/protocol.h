/* The numbers and limits of docs/protocol.md. */
#pragma once

#include <stdint.h>
#include <tactus/limits.h>

enum { TAC_PROTOCOL_MAGIC = 0x53544354, TAC_PROTOCOL_VERSION = 1 };

enum {
    TAC_MAX_CLIENT_MESSAGE_SIZE = 8192,
    TAC_MAX_CLIENT_INPUT_SIZE = 1024,
    TAC_MAX_WAITING_INPUTS = 256,
    TAC_UNITS_PER_METRE = 1024
};

typedef enum tac_client_record_type {
    TAC_CLIENT_HELLO = 1,
    TAC_CLIENT_ACK,
    TAC_CLIENT_INPUT,
    TAC_CLIENT_VIEW,
    TAC_CLIENT_OPERATE,
    TAC_CLIENT_LEAVE
} tac_client_record_type;

typedef enum tac_server_record_type {
    TAC_SERVER_WELCOME = 1,
    TAC_SERVER_ADMITTED,
    TAC_SERVER_GOODBYE,
    TAC_SERVER_TICK,
    TAC_SERVER_SYNC,
    TAC_SERVER_STATUS,
    TAC_SERVER_SPAWN,
    TAC_SERVER_LOOK,
    TAC_SERVER_DATA,
    TAC_SERVER_DESPAWN,
    TAC_SERVER_POSES,
    TAC_SERVER_EVENT,
    TAC_SERVER_GEOMETRY,
    TAC_SERVER_FORGET,
    TAC_SERVER_INPUT_ACK,
    TAC_SERVER_MESSAGE,
    TAC_SERVER_REGIONS
} tac_server_record_type;

typedef enum tac_view_mode { TAC_VIEW_OWN_ENTITY, TAC_VIEW_POINT, TAC_VIEW_WHOLE_WORLD } tac_view_mode;

typedef enum tac_operator_action {
    TAC_OPERATE_PAUSE,
    TAC_OPERATE_RESUME,
    TAC_OPERATE_STEP,
    TAC_OPERATE_RESTART
} tac_operator_action;

typedef enum tac_goodbye {
    TAC_GOODBYE_NONE,
    TAC_GOODBYE_VERSION,
    TAC_GOODBYE_MALFORMED,
    TAC_GOODBYE_REFUSED,
    TAC_GOODBYE_FORBIDDEN,
    TAC_GOODBYE_REPLACED,
    TAC_GOODBYE_LEFT,
    TAC_GOODBYE_TOO_FAST,
    TAC_GOODBYE_FULL,
    TAC_GOODBYE_TOO_SLOW,
    TAC_GOODBYE_UNAVAILABLE,
    TAC_GOODBYE_MOVED,
    TAC_GOODBYE_UNKNOWN_PLAYER,
    TAC_GOODBYE_RESTARTED,
    TAC_GOODBYE_COUNT
} tac_goodbye;

enum {
    TAC_POSE_X = 1 << 0, /* y and z follow */
    TAC_POSE_ROTATION = 1 << 3,
    TAC_POSE_LARGEST_SHIFT = 4,
    TAC_POSE_UPRIGHT = 1 << 4, /* without TAC_POSE_ROTATION: the part left out is y or w, and x and z are 0 */
    TAC_POSE_TELEPORTED = 1 << 6,
    TAC_POSE_ASLEEP = 1 << 7
};

enum {
    TAC_LOOK_SENSOR = 1 << 0,
    TAC_LOOK_HAS_PARENT = 1 << 1,
    TAC_LOOK_DISABLED = 1 << 2,
    TAC_LOOK_PROXY = 1 << 3,
    TAC_LOOK_SCENERY = 1 << 4
};

/* Beside the flags of a tac_shown_event. */
enum { TAC_WIRE_EVENT_ALREADY_OPEN = 1 << 4, TAC_WIRE_EVENT_DETAILS = 1 << 5 };

enum { TAC_WIRE_REASON_OUT_OF_VIEW = 255 };

typedef enum tac_despawn_cause { TAC_GONE_DESPAWNED, TAC_GONE_OUT_OF_VIEW } tac_despawn_cause;

/* What a player shows in order to resume. */
typedef struct tac_secret {
    unsigned char bytes[16];
} tac_secret;
