/* The lock is flock's, on the file itself: the system drops it however the process ends. */
#define _DARWIN_C_SOURCE /* NOLINT: macOS hides flock from programs that ask for POSIX */
#include "node/storage/locked_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/error.h"
#include "support/files.h"

typedef struct sibling {
    char path[PATH_MAX + sizeof ".kept"];
} sibling;

static sibling sibling_of(const tac_locked_file *file, const char *suffix) {
    sibling named;
    (void)snprintf(named.path, sizeof named.path, "%s%s", file->path, suffix);
    return named;
}

static tac_status checked(bool succeeded) {
    return succeeded ? TAC_OK : tac_fail(TAC_ERR_SYSTEM, "%s", strerror(errno));
}

static tac_status lock(int descriptor, const char *path, uint64_t *size) {
    struct stat held, named;
    TAC_TRY(checked(fstat(descriptor, &held) == 0));
    if (!S_ISREG(held.st_mode)) return tac_fail(TAC_ERR_ARGUMENT, "not a regular file");
    bool locked = flock(descriptor, LOCK_EX | LOCK_NB) == 0;
    TAC_TRY(checked(locked || errno == EWOULDBLOCK));
    TAC_TRY(checked(stat(path, &named) == 0));
    /* If the name has moved on, another node has just replaced the file, and holds the new one. */
    if (!locked || named.st_ino != held.st_ino) return tac_fail(TAC_ERR_SYSTEM, "in use by another node");
    *size = (uint64_t)named.st_size;
    return TAC_OK;
}

tac_status tac_locked_file_open(tac_locked_file *file, const char *path) {
    *file = (tac_locked_file){.descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)};
    TAC_TRY(checked(file->descriptor >= 0));
    tac_status status = lock(file->descriptor, path, &file->size);
    if (status == TAC_OK) {
        file->path = realpath(path, NULL);
        status = checked(file->path != NULL);
    }
    if (status != TAC_OK) close(file->descriptor);
    return status;
}

void tac_locked_file_close(tac_locked_file *file) {
    if (!file->path) return;
    close(file->descriptor);
    free(file->path);
    file->path = NULL;
}

tac_status tac_locked_file_cut(tac_locked_file *file, uint64_t size) {
    TAC_TRY(checked(ftruncate(file->descriptor, (off_t)size) == 0));
    file->size = size;
    return TAC_OK;
}

tac_status tac_locked_file_append(tac_locked_file *file, tac_span bytes) {
    for (size_t done = 0; done < bytes.size;) {
        ssize_t count =
            pwrite(file->descriptor, bytes.bytes + done, bytes.size - done, (off_t)(file->size + done));
        if (count < 0 && errno != EINTR) {
            int cause = errno;
            (void)tac_locked_file_cut(file, file->size);
            return tac_fail(TAC_ERR_SYSTEM, "%s", strerror(cause));
        }
        if (count > 0) done += (size_t)count;
    }
    file->size += bytes.size;
    return TAC_OK;
}

tac_status tac_locked_file_sync(const tac_locked_file *file) {
    return checked(fsync(file->descriptor) == 0);
}

static tac_status fill(tac_locked_file *next, const tac_locked_file *file, tac_span bytes) {
    struct stat facts;
    TAC_TRY(checked(flock(next->descriptor, LOCK_EX | LOCK_NB) == 0));
    if (fstat(file->descriptor, &facts) == 0) (void)fchmod(next->descriptor, facts.st_mode & ~(mode_t)S_IFMT);
    TAC_TRY(tac_locked_file_append(next, bytes));
    return tac_locked_file_sync(next);
}

tac_status tac_locked_file_replace(tac_locked_file *file, tac_span bytes) {
    sibling draft = sibling_of(file, ".new");
    (void)unlink(draft.path); /* a crash may have left one */
    tac_locked_file next = {file->path,
                            open(draft.path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR), 0};
    TAC_TRY(checked(next.descriptor >= 0));
    tac_status status = fill(&next, file, bytes);
    if (status == TAC_OK) status = checked(rename(draft.path, file->path) == 0);
    if (status != TAC_OK) {
        close(next.descriptor);
        (void)unlink(draft.path);
        return status;
    }
    close(file->descriptor);
    *file = next;
    tac_file_flush_folder(file->path);
    return TAC_OK;
}

tac_status tac_locked_file_keep(const tac_locked_file *file) {
    sibling kept = sibling_of(file, ".kept");
    (void)unlink(kept.path);
    return checked(link(file->path, kept.path) == 0);
}
