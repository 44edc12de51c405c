/* The library words its errors in ids. Here they get the names that the file uses. */
#include "scene/playing/warnings.h"

#include "scene/reading/ops.h"

/* What a message says after "entity ID" or "joint ID", or NULL if it does not mention this id. */
static const char *said_of(const char *message, tac_id id) {
    tac_id_text written = tac_id_format(id);
    const char *mention = strstr(message, written.text);
    return mention ? mention + strlen(written.text) : NULL;
}

/* The role of the entity that the action failed on, or TAC_NONE. */
static uint32_t culprit_of(const tac_scene *scene, const tac_full_action *action, tac_status status) {
    uint32_t other = action->values.other;
    if (other == TAC_NONE) return action->head.role;
    bool is_other = status == TAC_ERR_UNKNOWN_ENTITY
                        ? tac_entity_find(scene->facts.world, target(scene, action)) != NULL
                        : said_of(tac_last_error(), cast_id(&scene->cast, other)) != NULL;
    return is_other ? other : action->head.role;
}

static void describe_joint_failure(const tac_scene *scene, const tac_full_action *action, tac_status status,
                                   char *text, size_t capacity) {
    uint32_t joint = action->values.joint_role, entity = culprit_of(scene, action, status);
    const char *name = entity != TAC_NONE ? cast_name(&scene->cast, entity) : "";
    const char *of_entity = status == TAC_ERR_UNKNOWN_ENTITY
                                ? " is not alive"
                                : said_of(tac_last_error(), cast_id(&scene->cast, entity));
    const char *of_joint = said_of(tac_last_error(), cast_id(&scene->joints, joint));
    if (status == TAC_ERR_UNKNOWN_JOINT) {
        (void)snprintf(text, capacity, "there is no such joint now");
    } else if (status == TAC_ERR_DUPLICATE_ID) {
        (void)snprintf(text, capacity, "there is already a joint of that name");
    } else if (of_entity) {
        (void)snprintf(text, capacity, "\"%.200s\"%s", name, of_entity);
    } else {
        (void)snprintf(text, capacity, "%s%s", of_joint ? "it" : "", of_joint ? of_joint : tac_last_error());
    }
}

static void describe_entity_failure(const tac_full_action *action, tac_id id, tac_status status, char *text,
                                    size_t capacity) {
    const char *cause = tac_last_error();
    if (status == TAC_ERR_NO_SHELL) cause = "its shell is not up";
    if (status == TAC_ERR_UNKNOWN_ENTITY) {
        cause = action->head.op == TAC_OP_SPAWN ? "its parent is not alive" : "no such entity is alive";
    }
    const char *said = status == TAC_ERR_WRONG_KIND ? said_of(cause, id) : NULL;
    (void)snprintf(text, capacity, "%s%s", said ? "it" : "", said ? said : cause);
}

void tac_describe_failure(const tac_scene *scene, const tac_full_action *action, tac_status status,
                          char *text, size_t capacity) {
    char cause[TAC_CAUSE_SIZE - TAC_MAX_NAME_SIZE];
    const char *subject = "";
    if (action->values.joint_role != TAC_NONE) {
        subject = cast_name(&scene->joints, action->values.joint_role);
        describe_joint_failure(scene, action, status, cause, sizeof cause);
    } else {
        uint32_t role = culprit_of(scene, action, status);
        if (action->values.name != TAC_NONE) subject = scene->script.texts.items + action->values.name;
        if (role != TAC_NONE) subject = cast_name(&scene->cast, role);
        describe_entity_failure(action, cast_id(&scene->cast, role), status, cause, sizeof cause);
    }
    (void)snprintf(text, capacity, "%s of \"%s\" is skipped: %s", tac_ops[action->head.op].name, subject,
                   cause);
}
