/* Turns names into ids, and keeps the hash table from ids to roles. */
#include "scene/cast.h"

#include <sha1.h>

#include "support/hash.h"

enum { FIRST_BUCKET_COUNT = 64 };

static uint64_t big_endian_word(const uint8_t *bytes) {
    uint64_t word = 0;
    for (size_t i = 0; i < sizeof word; i++) word = word << 8 | bytes[i];
    return word;
}

/* RFC 9562, section 5.5. */
static tac_id version_5_id(const char *name, size_t size) {
    static const uint8_t oid_namespace[] = {0x6B, 0xA7, 0xB8, 0x12, 0x9D, 0xAD, 0x11, 0xD1,
                                            0x80, 0xB4, 0x00, 0xC0, 0x4F, 0xD4, 0x30, 0xC8};
    uint8_t digest[SHA1_DIGEST_LENGTH];
    SHA1_CTX context;
    SHA1Init(&context);
    SHA1Update(&context, oid_namespace, sizeof oid_namespace);
    SHA1Update(&context, (const uint8_t *)name, size);
    SHA1Final(digest, &context);
    digest[6] = (uint8_t)((digest[6] & 0x0F) | 0x50); /* the version */
    digest[8] = (uint8_t)((digest[8] & 0x3F) | 0x80); /* the variant */
    return (tac_id){big_endian_word(digest), big_endian_word(digest + 8)};
}

bool tac_spells_id(const char *text, tac_id *id) {
    return strlen(text) >= TAC_MIN_UUID_SIZE && tac_id_parse(text, id) == TAC_OK;
}

tac_id tac_id_of_text(const char *text) {
    tac_id id;
    return tac_spells_id(text, &id) ? id : version_5_id(text, strlen(text));
}

/* The bucket that holds this id's role, or the free one where it would go. */
static uint32_t *bucket_of(const tac_cast *cast, tac_id id) {
    for (uint64_t probe = hash_id(TAC_HASH_SEED, id);; probe++) {
        uint32_t *bucket = &cast->buckets.items[probe & (cast->buckets.count - 1)];
        if (*bucket == TAC_NONE || tac_id_equal(cast->roles.items[*bucket].id, id)) return bucket;
    }
}

uint32_t tac_cast_find(const tac_cast *cast, tac_id id) {
    return cast->buckets.count > 0 ? *bucket_of(cast, id) : TAC_NONE;
}

static bool double_buckets(tac_cast *cast) {
    size_t count = cast->buckets.count > 0 ? 2 * (size_t)cast->buckets.count : FIRST_BUCKET_COUNT;
    if (!TAC_RESERVE(TAC_HEAP, cast->buckets, count)) return false;
    cast->buckets.count = (uint32_t)count;
    for (size_t i = 0; i < count; i++) cast->buckets.items[i] = TAC_NONE;
    for (uint32_t role = 0; role < cast->roles.count; role++) *bucket_of(cast, cast_id(cast, role)) = role;
    return true;
}

uint32_t tac_cast_add(tac_cast *cast, tac_id id, const char *name) {
    if (cast->roles.count >= cast->buckets.count / 2 && !double_buckets(cast)) return TAC_NONE;
    uint32_t *bucket = bucket_of(cast, id);
    if (*bucket != TAC_NONE) return *bucket;

    uint32_t name_offset = chars_append_text(&cast->names, name);
    if (name_offset == TAC_NONE || !TAC_RESERVE_ONE(TAC_HEAP, cast->roles)) return TAC_NONE;
    *bucket = cast->roles.count;
    *TAC_PUSH(cast->roles) = (tac_role){.id = id, .name = name_offset, .drive = TAC_NONE};
    return *bucket;
}

bool tac_cast_rename(tac_cast *cast, uint32_t role, const char *name) {
    if (strcmp(cast_name(cast, role), name) == 0) return true;
    uint32_t name_offset = chars_append_text(&cast->names, name);
    if (name_offset != TAC_NONE) cast->roles.items[role].name = name_offset;
    return name_offset != TAC_NONE;
}

void tac_cast_release(tac_cast *cast) {
    TAC_RELEASE(TAC_HEAP, cast->roles);
    TAC_RELEASE(TAC_HEAP, cast->names);
    TAC_RELEASE(TAC_HEAP, cast->buckets);
}
