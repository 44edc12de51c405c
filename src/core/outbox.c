/* The commands that were given to proxies, laid end to end: each is a header and then its payload. */
#include <string.h>

#include "core/world.h"

typedef struct mail_header {
    _Alignas(max_align_t) tac_id target;
    uint32_t incarnation, kind;
    size_t size;
} mail_header;

static size_t padding_after(size_t size) {
    size_t unit = _Alignof(mail_header);
    return (unit - size % unit) % unit;
}

static void write_zeros(tac_codec *writer, size_t size) {
    static const unsigned char zeros[sizeof(mail_header)];
    tac_code_bytes(writer, &(tac_span){zeros, size});
}

/* Returns the kind of the command as it was written. */
static uint32_t write_payload(const tac_world *world, tac_codec *writer, const tac_command *command) {
    const tac_simulation *simulation = &world->simulation;
    if (simulation->self) return simulation->pack(simulation->self, writer, command);
    tac_code_bytes(writer, &(tac_span){command->payload, command->size});
    return command->kind;
}

tac_status tac_outbox_add(tac_world *world, const tac_entity *proxy, const tac_command *command) {
    tac_buffer *outbox = &world->outbox;
    uint32_t start = outbox->count;
    tac_codec writer = codec_writer(&world->store.allocator, outbox);
    write_zeros(&writer, sizeof(mail_header));
    mail_header header = {proxy->id, proxy->incarnation, write_payload(world, &writer, command), 0};
    header.size = outbox->count - start - sizeof header;
    write_zeros(&writer, padding_after(header.size));
    if (codec_is_sound(&writer)) {
        memcpy(outbox->items + start, &header, sizeof header);
    } else {
        outbox->count = start;
    }
    return writer.status;
}

bool tac_world_next_mail(const tac_world *world, size_t *cursor, tac_mail *mail) {
    if (*cursor >= world->outbox.count) return false;
    const unsigned char *record = world->outbox.items + *cursor;
    mail_header header;
    memcpy(&header, record, sizeof header);
    *mail = (tac_mail){header.target, header.incarnation, {header.kind, record + sizeof header, header.size}};
    *cursor += sizeof header + header.size + padding_after(header.size);
    return true;
}

void tac_world_clear_outbox(tac_world *world) {
    world->outbox.count = 0;
}
