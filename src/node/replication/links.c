#include "node/replication/links.h"

/* Bytes that an entity in view may add to a backlog, beside its description: some poses and events. */
enum { BACKLOG_PER_ENTITY = 256 };

enum { POSES_RECORD_SIZE = 8192 };

static size_t view_size_of(const tac_description *description) {
    return BACKLOG_PER_ENTITY + description_size(description);
}

static void resize_view(tac_feed *feed, size_t removed, size_t added) {
    feed->view_size += added - removed;
    if (feed->view_size > feed->peak_view_size) feed->peak_view_size = feed->view_size;
}

static bool sees(const tac_feed *feed, uint32_t slot) {
    return tac_map_find(&feed->links, slot) != TAC_NONE;
}

static tac_view_link *add_link(tac_relay *relay, tac_feed *feed, uint32_t slot) {
    tac_indices *spare = &relay->free_links;
    uint32_t index = spare->count ? spare->items[spare->count - 1] : relay->links.count;
    tac_relayed *entity = &relay->entities.items[slot];
    if (!TAC_RESERVE_ONE(TAC_HEAP, entity->links) || !TAC_RESERVE(TAC_HEAP, *spare, index + 1) ||
        !TAC_EXTEND(TAC_HEAP, relay->links, index + 1) || !tac_map_put(&feed->links, slot, index))
        return NULL;
    if (spare->count) spare->count--;

    relay->links.items[index] =
        (tac_view_link){.feed = feed, .slot = slot, .place = entity->links.count, .sent = entity->pose};
    *TAC_PUSH(entity->links) = index;
    resize_view(feed, 0, view_size_of(entity->description));
    return &relay->links.items[index];
}

static void remove_link(tac_relay *relay, tac_feed *feed, tac_view_link *link) {
    tac_relayed *entity = &relay->entities.items[link->slot];
    uint32_t last = entity->links.items[--entity->links.count];
    entity->links.items[link->place] = last;
    relay->links.items[last].place = link->place;
    if (entity->links.count == 0) TAC_RELEASE(TAC_HEAP, entity->links);
    resize_view(feed, view_size_of(entity->description), 0);
    tac_map_remove(&feed->links, link->slot);
    link->feed = NULL;
    *TAC_PUSH(relay->free_links) = (uint32_t)(link - relay->links.items);
}

static tac_span data_for(const tac_view_link *link, const tac_description *description) {
    return link->with_data ? description_data(description) : (tac_span){0};
}

static void write_spawn(const tac_view_link *link, uint32_t slot, const tac_description *description) {
    tac_span name = description_name(description), data = data_for(link, description);
    tac_fields head = {0}, pose = {0}, data_size = {0};
    put_var(&head, slot);
    tac_put_id(&head, description->id);
    put_var(&head, name.size);
    tac_put_pose(&pose, &TAC_WIRE_ORIGIN, &link->sent, false);
    put_var(&data_size, data.size);
    const tac_span parts[] = {fields_span(&head),      name,
                              fields_span(&pose),      description_look(description),
                              fields_span(&data_size), data};
    tac_feed_need_geometry(link->feed, description->geometry);
    tac_feed_write(link->feed, TAC_SERVER_SPAWN, parts, TAC_COUNT_OF(parts));
}

static void write_look(tac_feed *feed, uint32_t slot, const tac_description *description) {
    tac_fields head = {0};
    put_var(&head, slot);
    const tac_span parts[] = {fields_span(&head), description_look(description)};
    tac_feed_need_geometry(feed, description->geometry);
    tac_feed_write(feed, TAC_SERVER_LOOK, parts, TAC_COUNT_OF(parts));
}

static void write_data(tac_feed *feed, uint32_t slot, tac_span data) {
    tac_fields head = {0};
    put_var(&head, slot);
    put_var(&head, data.size);
    const tac_span parts[] = {fields_span(&head), data};
    tac_feed_write(feed, TAC_SERVER_DATA, parts, TAC_COUNT_OF(parts));
}

/* Writes this start or stop for each of the entity's open contacts whose other side is in view. */
static void write_contacts(const tac_relay *relay, tac_feed *feed, uint32_t slot, tac_shown_event event) {
    const tac_open_contacts *contacts = &relay->contacts;
    uint8_t common_flags = event.flags;
    for (uint32_t edge = first_open_edge(contacts, slot); edge != TAC_NONE;
         edge = next_open_edge(contacts, edge)) {
        const tac_open_contact *contact = &contacts->records.items[edge / 2];
        if (!sees(feed, contact->slots[1 - edge % 2])) continue;
        tac_fields fields = {0};
        event.flags = common_flags | contact->flags;
        tac_put_event(&fields, &event, contact->slots);
        feed_write_fields(feed, TAC_SERVER_EVENT, &fields);
    }
}

void tac_links_show(tac_relay *relay, tac_feed *feed, uint32_t slot, bool with_data) {
    const tac_description *description = relay->entities.items[slot].description;
    uint32_t index = tac_map_find(&feed->links, slot);
    if (index != TAC_NONE) {
        tac_view_link *link = &relay->links.items[index];
        bool differs = link->with_data != with_data && description->data_size > 0;
        link->with_data = with_data;
        if (differs) write_data(feed, slot, data_for(link, description));
        return;
    }
    tac_view_link *link = add_link(relay, feed, slot);
    if (!link) {
        feed->failed = true;
        return;
    }
    link->with_data = with_data;
    write_spawn(link, slot, description);
    write_contacts(relay, feed, slot,
                   (tac_shown_event){.kind = TAC_SHOWN_START, .flags = TAC_WIRE_EVENT_ALREADY_OPEN});
}

void tac_links_end(tac_relay *relay, tac_feed *feed, uint32_t slot, tac_despawn_cause cause) {
    uint32_t index = tac_map_find(&feed->links, slot);
    if (index == TAC_NONE) return;
    uint8_t reason = cause == TAC_GONE_DESPAWNED ? TAC_SHOWN_DESPAWNED : TAC_WIRE_REASON_OUT_OF_VIEW;
    write_contacts(relay, feed, slot, (tac_shown_event){.kind = TAC_SHOWN_STOP, .reason = reason, .time = 1});
    tac_fields fields = {0};
    put_var(&fields, slot);
    put_u8(&fields, cause);
    feed_write_fields(feed, TAC_SERVER_DESPAWN, &fields);
    remove_link(relay, feed, &relay->links.items[index]);
}

void tac_links_end_all(tac_relay *relay, tac_feed *feed, bool silently) {
    for (uint32_t i = 0; i < feed->links.capacity; i++) {
        /* A removal may move a later cell into this one. */
        for (const tac_map_cell *cell = &feed->links.cells[i]; cell->taken;) {
            if (silently) {
                remove_link(relay, feed, &relay->links.items[cell->value]);
            } else {
                tac_links_end(relay, feed, (uint32_t)cell->key, TAC_GONE_OUT_OF_VIEW);
            }
        }
    }
    tac_map_release(&feed->links);
    TAC_RELEASE(TAC_HEAP, feed->moved);
}

void tac_links_describe(tac_relay *relay, uint32_t slot, tac_description *description) {
    tac_relayed *entity = &relay->entities.items[slot];
    tac_description *old = entity->description;
    bool new_look = !spans_equal(description_look(old), description_look(description));
    bool new_data = !spans_equal(description_data(old), description_data(description));
    for (uint32_t i = 0; (new_look || new_data) && i < entity->links.count; i++) {
        const tac_view_link *link = &relay->links.items[entity->links.items[i]];
        resize_view(link->feed, view_size_of(old), view_size_of(description));
        if (new_look) write_look(link->feed, slot, description);
        if (new_data && link->with_data) write_data(link->feed, slot, description_data(description));
    }
    tac_description_destroy(old);
    entity->description = description;
}

void tac_links_move(tac_relay *relay, const tac_update *update) {
    tac_relayed *entity = &relay->entities.items[update->slot];
    if (wire_poses_equal(&entity->pose, &update->pose)) return;
    entity->pose = update->pose;
    for (uint32_t i = 0; i < entity->links.count; i++) {
        uint32_t index = entity->links.items[i];
        tac_view_link *link = &relay->links.items[index];
        if (!link->has_moved && !TAC_APPEND(TAC_HEAP, link->feed->moved, index)) link->feed->failed = true;
        link->has_moved = true;
        link->teleported |= update->teleported;
    }
}

void tac_links_report(const tac_relay *relay, const tac_shown_event *event, const uint32_t slots[2]) {
    /* Everyone watches the floor, so go by the side with fewer watchers. */
    const tac_relayed *entities = relay->entities.items;
    int side = entities[slots[1]].links.count < entities[slots[0]].links.count;
    tac_fields fields = {0};
    const tac_indices *links = &entities[slots[side]].links;
    for (uint32_t i = 0; i < links->count; i++) {
        tac_feed *feed = relay->links.items[links->items[i]].feed;
        if (!sees(feed, slots[1 - side])) continue;
        if (fields.size == 0) tac_put_event(&fields, event, slots);
        feed_write_fields(feed, TAC_SERVER_EVENT, &fields);
    }
}

static void flush_poses(tac_buffer *poses, tac_feed *feed) {
    tac_span part = buffer_span(poses);
    if (part.size > 0) tac_feed_write(feed, TAC_SERVER_POSES, &part, 1);
    poses->count = 0;
}

void tac_links_write_poses(tac_relay *relay, tac_feed *feed) {
    tac_codec writer = codec_writer(TAC_HEAP, &relay->scratch);
    for (uint32_t i = 0; i < feed->moved.count; i++) {
        tac_view_link *link = &relay->links.items[feed->moved.items[i]];
        if (link->feed != feed) continue;
        uint32_t slot = link->slot;
        const tac_wire_pose *pose = &relay->entities.items[slot].pose;
        if (!wire_poses_equal(&link->sent, pose)) {
            tac_fields fields = {0};
            put_var(&fields, slot);
            tac_put_pose(&fields, &link->sent, pose, link->teleported);
            tac_code_bytes(&writer, &(tac_span){fields.bytes, fields.size});
            link->sent = *pose;
        }
        link->has_moved = link->teleported = false;
        if (relay->scratch.count >= POSES_RECORD_SIZE) flush_poses(&relay->scratch, feed);
    }
    flush_poses(&relay->scratch, feed);
    feed->moved.count = 0;
    feed->failed |= !codec_is_sound(&writer);
}
