/* Mutations that know a little of the formats, so that most inputs get past the first check of a reader. */
#include <ctype.h>

#include "fuzz/support/fuzzer.h"

#define ANY_OF(items) ((items)[random_below(chance, TAC_COUNT_OF(items))])

enum { LONGEST_PIECE = 512 };

/* The run of bytes of one kind that is at a random place, or next after it. */
static tac_span any_run(tac_span text, bool (*is_of_kind)(unsigned char), random_source *chance) {
    size_t start = random_below(chance, (uint32_t)text.size);
    while (start < text.size && !is_of_kind(text.bytes[start])) start++;
    size_t end = start;
    while (start > 0 && is_of_kind(text.bytes[start - 1])) start--;
    while (end < text.size && is_of_kind(text.bytes[end])) end++;
    return (tac_span){text.bytes + start, end - start};
}

static bool is_in_number(unsigned char byte) {
    return isdigit(byte) || byte == '-' || byte == '.';
}

static bool is_in_word(unsigned char byte) {
    return isalpha(byte) || byte == '_';
}

static bool is_in_line(unsigned char byte) {
    return byte != '\n';
}

/* Both pieces may be of the text itself. */
static size_t replace(unsigned char *bytes, size_t size, size_t room, tac_span old, tac_span fresh) {
    unsigned char kept[LONGEST_PIECE];
    if (fresh.size > sizeof kept || size - old.size + fresh.size > room) return size;
    memcpy(kept, fresh.bytes, fresh.size);
    size_t start = (size_t)(old.bytes - bytes);
    memmove(bytes + start + fresh.size, old.bytes + old.size, size - start - old.size);
    memcpy(bytes + start, kept, fresh.size);
    return size - old.size + fresh.size;
}

size_t mutate_text(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    static const char *const numbers[] = {
        "0",     "-0",    "1",     "-1",     "2",          "3",         "0.5",  "0.001", "0.0005",
        "1e-7",  "1e-30", "1e-45", "1e-320", "7",          "100",       "1000", "1e4",   "-1e4",
        "5e4",   "1e5",   "1e6",   "2e7",    "-2e7",       "1e9",       "1e12", "3e38",  "1e308",
        "1e999", "null",  "[]",    "{}",     "4294967295", "4294967296"};
    tac_span text = {bytes, size};
    uint32_t way = random_below(chance, 8);
    if (way < 3) {
        tac_span number = text_span(ANY_OF(numbers));
        return replace(bytes, size, room, any_run(text, is_in_number, chance), number);
    }
    if (way > 4) return LLVMFuzzerMutate(bytes, size, room);
    bool (*kind)(unsigned char) = way == 3 ? is_in_word : is_in_line;
    tac_span old = any_run(text, kind, chance);
    tac_span fresh = any_run(text, kind, chance);
    if (way == 4 && random_below(chance, 2)) (random_below(chance, 2) ? &old : &fresh)->size = 0;
    return replace(bytes, size, room, old, fresh);
}

size_t mutate_fields(unsigned char *bytes, size_t size, size_t room, random_source *chance) {
    static const uint32_t words[] = {0, 1, 2, 3, 5, 9, 255, 65536, INT32_MAX, TAC_NONE - 1, TAC_NONE};
    static const float floats[] = {1e-40F, 1e-20F, 1e-3F, 1, -1, 1e4F, 1e6F, -1e9F, 1e12F, 1e20F, 3e38F, NAN};
    static const double doubles[] = {1, -1e5, 2e7, -1e9, 1e12, 1e300};
    enum { WINDOW = 8 };
    if (size <= WINDOW || random_below(chance, 16) == 0) return LLVMFuzzerMutate(bytes, size, room);
    unsigned char *place = bytes + random_below(chance, (uint32_t)(size - WINDOW + 1));
    switch (random_below(chance, 8)) {
    case 0: memcpy(place, &ANY_OF(words), sizeof *words); break;
    case 1: memcpy(place, &ANY_OF(floats), sizeof *floats); break;
    case 2: memcpy(place, &ANY_OF(doubles), sizeof *doubles); break;
    case 3: *place = (unsigned char)random_below(chance, 12); break;
    case 4: *place = (unsigned char)(*place + (random_below(chance, 2) ? 1 : -1)); break;
    case 5: *place ^= (unsigned char)(1U << random_below(chance, 8)); break;
    default: LLVMFuzzerMutate(place, WINDOW, WINDOW); break;
    }
    return size;
}
