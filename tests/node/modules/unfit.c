/* Modules that cannot be loaded: each calls a function that Tactus lacks, or has no entry point. */
#include <tactus/module.h>

#ifdef VERSION
TAC_API tac_status tac_world_from_the_future(tac_world *world);

static tac_status create(tac_setup *setup) {
    return tac_world_from_the_future(setup->world);
}

static const tac_module MODULE = {VERSION, 0, "unfit", create, NULL, NULL};
TAC_EXPORT_MODULE(MODULE)
#endif
