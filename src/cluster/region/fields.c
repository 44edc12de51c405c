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
