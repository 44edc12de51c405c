/* How worlds share entities, with or without a simulation: by proxies, mail, export and import. */
#pragma once

#include <tactus/limits.h>

#include "core/simulation.h"

static inline float within_speed_limit(float speed) {
    if (speed < -TAC_MAX_SPEED) return -TAC_MAX_SPEED;
    return speed > TAC_MAX_SPEED ? TAC_MAX_SPEED : speed;
}

/* The tip of a long attachment can be faster than any velocity that another world accepts. */
static inline tac_vec3 transferable_velocity(tac_vec3 velocity) {
    return (tac_vec3){within_speed_limit(velocity.x), within_speed_limit(velocity.y),
                      within_speed_limit(velocity.z)};
}

/* Proxies. A proxy stands in for an entity that another world owns. Only reported poses move it, and a
 * command on it lands in the outbox.
 *
 * A pair's keeper is the one with the smaller id, of those that are not scenery. Only the world in which the
 * keeper is local reports the pair. */

/* Makes an entity and its family proxies, or local again, with no event. Open contacts stay open. Under
 * physics a proxy stands still between reports, so its velocity is lost. */
tac_status tac_world_set_residence(tac_world *world, tac_id id, tac_residence residence);

/* Sweeps a proxy to a pose over the coming steps, as move_to does, and until then it shows the velocities.
 * One that was teleported, is static or has no physics is there at once. */
tac_status tac_world_report_motion(tac_world *world, tac_id id, const tac_motion *motion);

/* For an entity that has had its first sight. Call these two in the IEEE mode. */
tac_outline tac_world_outline(const tac_world *world, tac_entity *entity);
void tac_world_visit_ties(const tac_world *world, const tac_entity *entity, tac_tie_visitor *visit,
                          void *context);

/* Brings forward the first sights that are due. */
void tac_world_see_all(tac_world *world);

/* Its attachments go with it. */
tac_status tac_world_remove_proxy(tac_world *world, tac_id id, tac_departure departure);

/* A command for another world. Its payload is durable, and is checked when it is delivered. */
typedef struct tac_mail {
    tac_id target;
    uint32_t incarnation; /* of the proxy, so that mail for an earlier life can be dropped */
    uint32_t kind;
    /* The proxy has had the command too. That happens only in a shared world, to a despawn and to the drop of
     * a shell: a game uses each to consume something, and must not meet it again. */
    bool anticipated;
    tac_span payload;
} tac_mail;

void tac_code_mail(tac_codec *codec, tac_mail *mail);
void tac_code_pose_order(tac_codec *codec, tac_pose_order *order);

/* Carries mail out on a local entity, or, if it is anticipated, once more on a proxy. */
tac_status tac_world_deliver(tac_world *world, const tac_mail *mail);

/* Walks the outbox, oldest first, from a cursor of 0. A payload is valid until the world's next command. */
bool tac_world_next_mail(const tac_world *world, size_t *cursor, tac_mail *mail);
void tac_world_clear_outbox(tac_world *world);

/* Export and import. Neither makes an event of its own or calls `collider_for` for what has arrived. Both
 * bring forward any first sights that are due, even if they are then refused. Lists and buffers are the
 * caller's to release, and grow by the world's allocator. */

/* Replaces the list with these local entities and all that must travel with them, in order of id: their
 * families, and whatever local is joined to those. */
tac_status tac_world_list_group(tac_world *world, const tac_id *ids, size_t count, tac_entity_list *group);

typedef enum tac_export_mode {
    TAC_EXPORT_COPY,          /* changes nothing */
    TAC_EXPORT_COPY_FAMILIES, /* the same, without what is joined to them: for a neighbour's proxies */
    /* These two hand over the open contacts that they keep, which this world will then never stop. */
    TAC_EXPORT_LEAVE_PROXIES,
    TAC_EXPORT_REMOVE
} tac_export_mode;

/* Appends a parcel with the durable record of each entity in their group. */
tac_status tac_world_export(tac_world *world, const tac_id *ids, size_t count, tac_export_mode mode,
                            tac_buffer *parcel);

/* Brings in one parcel's entities, as local ones or as proxies. A proxy that is here already takes on its
 * record and keeps its contacts; one of another life is despawned first.
 *
 * Local entities bring the open contacts that they keep, each of which will stop once in this world: in this
 * tick if the partner is not here. One that is open here already stays one contact.
 *
 * Refuses with TAC_ERR_ARGUMENT bytes that are damaged, of another version or out of range; with
 * TAC_ERR_DUPLICATE_ID an id that a local entity, scenery or another joint has; and with
 * TAC_ERR_UNKNOWN_ENTITY a parent, or the far end of a local entity's joint, that is not here. A shared
 * world must not lose the entities, so it goes without such a joint, and without one whose id is taken. */
tac_status tac_world_import(tac_world *world, tac_span parcel, tac_residence residence);
