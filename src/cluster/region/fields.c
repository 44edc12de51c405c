/* The fields that letters, journal records and checkpoints have in common. */
#include "cluster/region/state.h"

void tac_code_format(tac_codec *codec) {
    uint32_t format = TAC_REGION_FORMAT;
    tac_code_u32(codec, &format);
    if (codec_is_sound(codec) && format != TAC_REGION_FORMAT) {
        codec->status =
            tac_fail(TAC_ERR_ARGUMENT, "written by another release, in format %u; this one reads format %d",
                     format, TAC_REGION_FORMAT);
    }
}

void tac_code_region(tac_codec *codec, const tac_region *region, uint32_t *number) {
    tac_code_u32(codec, number);
    if (!tac_codec_require(codec, *number < grid_count(&region->grid), "a region is not in the grid"))
        *number = 0;
}

void tac_code_buffer(tac_codec *codec, tac_buffer *buffer) {
    tac_span span = span_of(buffer);
    tac_code_span(codec, &span);
    if (!codec_reads(codec) || !codec_is_sound(codec)) return;
    tac_codec copier = codec_writer(TAC_HEAP, buffer);
    tac_code_bytes(&copier, &span);
    codec->status = copier.status;
}
