#include "cli/module_file.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cli/command.h"
#include "node/match.h"

static const tac_module *read_entry(void *library, const char *path) {
    const tac_module *(*entry)(void) = NULL;
    void *symbol = dlsym(library, "tac_module_entry");
    memcpy((void *)&entry, (const void *)&symbol, sizeof entry);
    if (!entry) {
        complain("%s: not a Tactus module, as it has no tac_module_entry; define that with TAC_EXPORT_MODULE",
                 path);
        return NULL;
    }
    const tac_module *module = entry();
    if (tac_module_check(module) == TAC_OK) return module;
    complain("%s: %s", path, tac_last_error());
    return NULL;
}

/* A module of another version is likely to lack symbols too, so its version is looked at first. */
static void explain_failure(const char *path, const char *full_path) {
    char cause[1024];
    (void)snprintf(cause, sizeof cause, "%s", dlerror());
    void *library = dlopen(full_path, RTLD_LAZY | RTLD_LOCAL);
    if (library && !read_entry(library, path)) return;

    static const char missing[] = "undefined symbol: ";
    const char *symbol = strstr(cause, missing);
    symbol = symbol ? symbol + strlen(missing) : "";
    if (strncmp(symbol, "tac_", strlen("tac_")) != 0) {
        complain("%s: cannot be loaded: %s", path, cause);
    } else if (TACTUS_PHYSICS) {
        complain("%s: needs %s, which this Tactus (%s) does not have", path, symbol, tac_version());
    } else {
        complain("%s: needs physics (it calls %s), and this tactus was built with TACTUS_PHYSICS=OFF", path,
                 symbol);
    }
}

const tac_module *load_module(const char *path) {
    /* Given a bare name, dlopen would search the system's folders instead. */
    char *full_path = realpath(path, NULL);
    if (!full_path) {
        complain("%s: %s", path, strerror(errno));
        return NULL;
    }
    void *library = dlopen(full_path, RTLD_NOW | RTLD_LOCAL);
    if (!library) explain_failure(path, full_path);
    free(full_path);
    return library ? read_entry(library, path) : NULL;
}
