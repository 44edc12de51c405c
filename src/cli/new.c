/* The game gets its own copy of the headers, so it needs no Tactus installed, and matches this command. */
#include "cli/new.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/escape.h"
#include "support/memory.h"

typedef struct arguments {
    bool plain;
} arguments;

typedef struct starter_file {
    const char *name;
    const char *text;
} starter_file;

static const starter_file FILES[] = {
#include "starter_files.inc"
};

static const char *const FOLDERS[] = {"include", "include/tactus"};

static const option OPTIONS[] = {
    SWITCH_OPTION(arguments, plain, "--plain", "a game without physics"),
    {0},
};

/* What it is written as, or NULL for the game that is not wanted. */
static const char *name_for(const starter_file *file, bool plain) {
    if (strcmp(file->name, plain ? "game.c" : "plain.c") == 0) return NULL;
    return strcmp(file->name, "plain.c") == 0 ? "game.c" : file->name;
}

static bool write_file(int folder, const char *name, const char *text) {
    int descriptor = openat(folder, name, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (descriptor < 0) return false;
    bool written = dprintf(descriptor, "%s", text) >= 0;
    int cause = errno;
    if (close(descriptor) != 0) return false;
    errno = cause;
    return written;
}

static bool write_all(int folder, bool plain) {
    for (size_t i = 0; i < TAC_COUNT_OF(FOLDERS); i++) {
        if (mkdirat(folder, FOLDERS[i], 0777) != 0) return false;
    }
    for (size_t i = 0; i < TAC_COUNT_OF(FILES); i++) {
        const char *name = name_for(&FILES[i], plain);
        if (name && !write_file(folder, name, FILES[i].text)) return false;
    }
    return true;
}

static void remove_all(int folder) {
    for (size_t i = 0; i < TAC_COUNT_OF(FILES); i++) (void)unlinkat(folder, FILES[i].name, 0);
    for (size_t i = TAC_COUNT_OF(FOLDERS); i-- > 0;) (void)unlinkat(folder, FOLDERS[i], AT_REMOVEDIR);
}

/* A repository that has just been made counts as empty. */
static bool is_empty(DIR *listing) {
    for (const struct dirent *entry; (entry = readdir(listing));) {
        const char *name = entry->d_name;
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && strcmp(name, ".git") != 0) return false;
    }
    return true;
}

static exit_status fill(const char *path, DIR *listing, bool plain) {
    if (!is_empty(listing)) {
        complain("%s: is not empty; name a new folder", path);
        return EXIT_BAD_INPUT;
    }
    if (!write_all(dirfd(listing), plain)) {
        complain("%s: %s", path, strerror(errno));
        remove_all(dirfd(listing));
        return EXIT_FAILED;
    }
    (void)fputs("Wrote a game in ", stdout);
    write_for_terminal(stdout, path);
    (void)puts(". To play it, go there and run:\n\n  make\n  tactus serve --game game.so");
    return EXIT_DONE;
}

static exit_status run(char **words) {
    arguments given = {.plain = !TACTUS_PHYSICS};
    const char *path = NULL;
    if (!parse_words(&NEW_COMMAND, words, &given, &path)) return EXIT_BAD_INPUT;
    if (!path) {
        complain("no folder is given; use: tactus new DIR");
        return EXIT_BAD_INPUT;
    }
    bool is_made = mkdir(path, 0777) == 0;
    DIR *listing = is_made || errno == EEXIST ? opendir(path) : NULL;
    if (!listing) {
        complain("%s: %s", path, strerror(errno));
        return EXIT_BAD_INPUT;
    }
    exit_status status = fill(path, listing, given.plain);
    closedir(listing);
    if (status != EXIT_DONE && is_made) (void)rmdir(path);
    return status;
}

const subcommand NEW_COMMAND = {
    .name = "new",
    .usage = "DIR [--plain]",
    .summary = "write a small game to start from",
    .about = "Writes a playable game in C, its Makefile and Tactus's headers into a new or empty folder.\n",
    .options = OPTIONS,
    .takes = "one folder",
    .max_operands = 1,
    .run = run,
};
