/* Mail: commands for entities that other worlds own, as durable bytes. The outbox holds them end to end. */
#include <string.h>
#include <tactus/limits.h>

#include "core/transfer.h"
#include "core/world.h"
#include "support/float_mode.h"

typedef union core_payload {
    tac_pose_order pose;
    tac_vec3 velocity;
    uint32_t tag;
} core_payload;

void tac_code_pose_order(tac_codec *codec, tac_pose_order *order) {
    tac_code_position(codec, &order->position, TAC_MAX_COORDINATE, "position");
    tac_code_rotation(codec, &order->rotation, "rotation");
    tac_code_bool(codec, &order->turns);
}

/* Points the command at `payload`, or at its bytes in the input. */
static void code_core_payload(tac_codec *codec, tac_command *command, core_payload *payload) {
    tac_span bytes = {command->payload, command->size};
    if (command->kind == TAC_COMMAND_SET_DATA || command->kind == TAC_COMMAND_INPUT) {
        tac_code_span(codec, &bytes);
        TAC_CODEC_CHECK(codec, tac_check_data(bytes.bytes, bytes.size));
        *command = (tac_command){command->kind, bytes.bytes, bytes.size};
        return;
    }
    if (bytes.size) memcpy(payload, bytes.bytes, bytes.size);
    *command = (tac_command){command->kind, payload, sizeof *payload};
    switch (command->kind) {
    case TAC_COMMAND_DESPAWN: break;
    case TAC_COMMAND_TELEPORT: tac_code_pose_order(codec, &payload->pose); break;
    case TAC_COMMAND_SET_VELOCITY:
    case TAC_COMMAND_SET_ANGULAR_VELOCITY:
        tac_code_vec3(codec, &payload->velocity, TAC_MAX_SPEED, "velocity");
        break;
    case TAC_COMMAND_SET_TAG: tac_code_u32(codec, &payload->tag); break;
    default: tac_codec_require(codec, false, "mail: is of an unknown kind");
    }
}

void tac_code_mail(tac_codec *codec, tac_mail *mail) {
    tac_code_id(codec, &mail->target);
    tac_code_u32(codec, &mail->incarnation);
    tac_code_u32(codec, &mail->kind);
    tac_code_bool(codec, &mail->anticipated);
    tac_code_span(codec, &mail->payload);
}

static bool can_anticipate(const tac_world *world, const tac_entity *proxy, uint32_t kind) {
    const tac_simulation *simulation = &world->simulation;
    if (!world->sharing) return false;
    return kind == TAC_COMMAND_DESPAWN ||
           (simulation->self && simulation->can_anticipate(simulation->self, proxy, kind));
}

static tac_status write_mail(tac_world *world, tac_mail *mail, const tac_command *command) {
    tac_buffer *outbox = &world->outbox;
    uint32_t start = outbox->count;
    tac_codec writer = codec_writer(&world->store.allocator, outbox);
    tac_code_mail(&writer, mail);
    uint32_t payload_start = outbox->count;
    if (command->kind < TAC_COMMAND_FIRST_OF_SIMULATION) {
        code_core_payload(&writer, &(tac_command){command->kind, command->payload, command->size},
                          &(core_payload){0});
    } else {
        world->simulation.pack(world->simulation.self, &writer, command);
    }
    if (codec_is_sound(&writer)) {
        tac_buffer_patch_u32(outbox, payload_start - sizeof(uint32_t), outbox->count - payload_start);
    } else {
        outbox->count = start;
    }
    return writer.status;
}

tac_status tac_outbox_add(tac_world *world, tac_entity *proxy, const tac_command *command) {
    tac_mail mail = {.target = proxy->id,
                     .incarnation = proxy->incarnation,
                     .kind = command->kind,
                     .anticipated = can_anticipate(world, proxy, command->kind)};
    TAC_TRY(write_mail(world, &mail, command));
    return mail.anticipated ? tac_world_carry_out(world, proxy, command) : TAC_OK;
}

bool tac_world_next_mail(const tac_world *world, size_t *cursor, tac_mail *mail) {
    const tac_buffer *outbox = &world->outbox;
    if (*cursor >= outbox->count) return false;
    tac_codec reader = codec_reader(NULL, (tac_span){outbox->items + *cursor, outbox->count - *cursor});
    *mail = (tac_mail){0};
    tac_code_mail(&reader, mail);
    *cursor = outbox->count - reader.input.size;
    return codec_is_sound(&reader);
}

void tac_world_clear_outbox(tac_world *world) {
    world->outbox.count = 0;
}

static tac_status deliver_to_simulation(tac_world *world, tac_entity *entity, uint32_t kind,
                                        tac_codec *reader) {
    const tac_simulation *simulation = &world->simulation;
    if (!simulation->self) return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "has no physics");
    tac_float_mode mode = tac_float_mode_enter();
    tac_status status = simulation->deliver(simulation->self, entity, kind, reader);
    tac_float_mode_leave(mode);
    return status;
}

tac_status tac_world_deliver(tac_world *world, const tac_mail *mail) {
    tac_entity *entity = NULL;
    TAC_TRY(tac_world_resolve(world, mail->target, &entity));
    if (!entity_is_local(entity) && !(entity_is_proxy(entity) && mail->anticipated))
        return tac_entity_refuse(entity, TAC_ERR_WRONG_KIND, "is not this world's own, so it takes no mail");
    tac_codec reader = codec_reader(&world->store.allocator, mail->payload);
    if (mail->kind >= TAC_COMMAND_FIRST_OF_SIMULATION)
        return deliver_to_simulation(world, entity, mail->kind, &reader);

    core_payload payload = {0};
    tac_command command = {.kind = mail->kind};
    code_core_payload(&reader, &command, &payload);
    tac_codec_require(&reader, reader.input.size == 0, "mail: has bytes after its command");
    TAC_TRY(reader.status);
    if (command.kind == TAC_COMMAND_INPUT)
        return tac_world_queue_input(world, entity->id, command.payload, command.size);
    return tac_world_carry_out(world, entity, &command);
}
