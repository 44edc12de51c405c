/* The cast: each id that an action or a drive names, held once and known by its index, its role. Entities
 * that nothing names are not in it. Joints have a cast of their own. */
#pragma once

#include <tactus/id.h>

#include "scene/chars.h"

enum { TAC_MIN_UUID_SIZE = 32 }; /* Bytes: the digits alone. */

typedef struct tac_role {
    tac_id id;
    uint32_t name;  /* Offset in the cast's names. */
    uint32_t drive; /* Index among the scene's drives, or TAC_NONE. */
    bool exists;    /* Some entity, spawn or add_joint of the scene has this id. */
    bool can_carry; /* One that does is not an attachment. */
} tac_role;

/* Starts as all zeros. */
typedef struct tac_cast {
    TAC_ARRAY(tac_role) roles;
    tac_chars names;
    tac_indices buckets; /* Roles by the hash of their id, probed in order; at most half are taken. */
} tac_cast;

/* Whether the text is a UUID, in any spelling. */
bool tac_spells_id(const char *text, tac_id *id);

/* The id that a scene means by this text: the UUID that it spells, or else its version 5 UUID. */
tac_id tac_id_of_text(const char *text);

/* TAC_NONE if the id has no role. */
uint32_t tac_cast_find(const tac_cast *cast, tac_id id);

/* The id's role, which is made if need be; TAC_NONE if there is no memory for that. */
uint32_t tac_cast_add(tac_cast *cast, tac_id id, const char *name);

/* Gives a role another spelling. */
bool tac_cast_rename(tac_cast *cast, uint32_t role, const char *name);

/* The nil id for TAC_NONE. */
static inline tac_id cast_id(const tac_cast *cast, uint32_t role) {
    return role == TAC_NONE ? (tac_id){0, 0} : cast->roles.items[role].id;
}

/* Valid until the cast next grows. */
static inline const char *cast_name(const tac_cast *cast, uint32_t role) {
    return cast->names.items + cast->roles.items[role].name;
}

void tac_cast_release(tac_cast *cast);
