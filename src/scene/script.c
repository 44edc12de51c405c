/* Packs an action's values as a list of patches to the defaults: each is a word's number in one byte, and
 * then that word. */
#include "scene/script.h"

#include <stdlib.h>

enum {
    WORD_SIZE = 4,
    WORD_COUNT = sizeof(tac_action_values) / WORD_SIZE,
    PATCH_SIZE = 1 + WORD_SIZE,
    NO_MORE_PATCHES = UINT8_MAX
};
static_assert(WORD_COUNT < NO_MORE_PATCHES, "a word's number must fit in a byte");
static_assert(sizeof(tac_action_values) % WORD_SIZE == 0, "the values must be whole words");

void tac_script_init(tac_script *script) {
    memset(script, 0, sizeof *script);
    tac_action_values *defaults = &script->defaults;
    tac_entity_def_init(&defaults->entity.def, sizeof defaults->entity.def);
    tac_collider_def_init(&defaults->entity.collider, sizeof defaults->entity.collider);
    tac_character_def_init(&defaults->entity.character.def, sizeof defaults->entity.character.def);
    tac_joint_def_init(&defaults->joint, sizeof defaults->joint);
    defaults->entity.parent = TAC_NONE;
    defaults->entity.source = TAC_NONE;
    defaults->shell.scale = TAC_DEFAULT_SHELL_SCALE;
    defaults->other = TAC_NONE;
    defaults->joint_role = TAC_NONE;
    defaults->name = TAC_NONE;
    defaults->find = TAC_NONE;
}

void tac_script_release(tac_script *script) {
    TAC_RELEASE(TAC_HEAP, script->actions);
    TAC_RELEASE(TAC_HEAP, script->packed);
    TAC_RELEASE(TAC_HEAP, script->texts);
    TAC_RELEASE(TAC_HEAP, script->roles);
}

void tac_script_blank(const tac_script *script, tac_full_action *action) {
    action->head = (tac_action){.role = TAC_NONE};
    memcpy(&action->values, &script->defaults, sizeof action->values);
}

bool tac_script_add(tac_script *script, const tac_full_action *action) {
    const unsigned char *values = (const unsigned char *)&action->values;
    const unsigned char *defaults = (const unsigned char *)&script->defaults;
    unsigned char patches[WORD_COUNT * PATCH_SIZE + 1];
    size_t size = 0;
    for (size_t word = 0; word < WORD_COUNT; word++) {
        if (memcmp(values + word * WORD_SIZE, defaults + word * WORD_SIZE, WORD_SIZE) == 0) continue;
        patches[size] = (unsigned char)word;
        memcpy(&patches[size + 1], values + word * WORD_SIZE, WORD_SIZE);
        size += PATCH_SIZE;
    }
    patches[size++] = NO_MORE_PATCHES;

    tac_action head = action->head;
    head.packed = chars_append(&script->packed, patches, size);
    if (head.packed == TAC_NONE || !TAC_RESERVE_ONE(TAC_HEAP, script->actions)) return false;
    *TAC_PUSH(script->actions) = head;
    return true;
}

void tac_script_get(const tac_script *script, uint32_t index, tac_full_action *action) {
    tac_script_blank(script, action);
    action->head = script->actions.items[index];
    const unsigned char *patch = (const unsigned char *)script->packed.items + action->head.packed;
    for (; *patch != NO_MORE_PATCHES; patch += PATCH_SIZE) {
        memcpy((unsigned char *)&action->values + (size_t)*patch * WORD_SIZE, patch + 1, WORD_SIZE);
    }
}

static int compare_actions(const void *left, const void *right) {
    const tac_action *a = left, *b = right;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

void tac_script_sort(tac_script *script) {
    /* Most files are in order already, and qsort may borrow as much memory again. */
    for (uint32_t i = 1; i < script->actions.count; i++) {
        if (script->actions.items[i - 1].tick <= script->actions.items[i].tick) continue;
        qsort(script->actions.items, script->actions.count, sizeof(tac_action), compare_actions);
        return;
    }
}
