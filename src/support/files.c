#include "support/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>
#endif

#include "support/error.h"

enum {
    PATH_SIZE = 4096,
    MOST_AT_ONCE = 1 << 30,
    NAMES_TO_TRY =
        1000 /* for the new file: other threads, and crashes of an earlier process, may hold some */
};

static tac_status refuse(const char *path) {
    return tac_fail(TAC_ERR_SYSTEM, "%s: %s", path, strerror(errno));
}

uint64_t tac_file_known_size(FILE *file) {
    struct stat facts;
    return fstat(fileno(file), &facts) == 0 && S_ISREG(facts.st_mode) ? (uint64_t)facts.st_size : 0;
}

#ifdef _WIN32
enum { OPEN_FLAGS = O_BINARY | O_NOINHERIT };

static bool flush_to_disk(int file) {
    return _commit(file) == 0;
}

static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}
#else
enum { OPEN_FLAGS = O_CLOEXEC };

static bool flush_to_disk(int file) {
    return fsync(file) == 0;
}

void tac_file_flush_folder(const char *path) {
    char name[PATH_SIZE] = ".";
    const char *slash = strrchr(path, '/');
    if (slash) (void)snprintf(name, sizeof name, "%.*s", (int)(slash - path + 1), path);
    int folder = open(name, O_RDONLY | OPEN_FLAGS);
    if (folder < 0) return;
    (void)fsync(folder);
    (void)close(folder);
}

static bool move_over(const char *from, const char *to) {
    if (rename(from, to) != 0) return false;
    tac_file_flush_folder(to);
    return true;
}
#endif

static int create_beside(const char *path, char name[PATH_SIZE], mode_t mode) {
    for (int attempt = 0; attempt < NAMES_TO_TRY; attempt++) {
        errno = ENAMETOOLONG;
        if (snprintf(name, PATH_SIZE, "%s.%ld-%d.tmp", path, (long)getpid(), attempt) >= PATH_SIZE) break;
        int file = open(name, O_WRONLY | O_CREAT | O_EXCL | OPEN_FLAGS, mode);
        if (file >= 0 || errno != EEXIST) return file;
    }
    return -1;
}

static bool write_all(int file, tac_span contents) {
    for (size_t done = 0; done < contents.size;) {
        size_t left = contents.size - done;
        ssize_t written =
            write(file, contents.bytes + done, left < MOST_AT_ONCE ? (unsigned)left : MOST_AT_ONCE);
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) done += (size_t)written;
    }
    return true;
}

static tac_status begin_replacing(const char *path, char name[PATH_SIZE], int *file) {
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return tac_fail(TAC_ERR_SYSTEM, "%s: is not an ordinary file", path);
    *file = create_beside(path, name, exists ? old.st_mode & 0777 : 0666);
    return *file < 0 ? refuse(path) : TAC_OK;
}

tac_status tac_file_check_replace(const char *path) {
    char name[PATH_SIZE];
    int file = -1;
    TAC_TRY(begin_replacing(path, name, &file));
    (void)close(file);
    (void)remove(name);
    return TAC_OK;
}

tac_status tac_file_replace(const char *path, tac_span contents) {
    char name[PATH_SIZE];
    int file = -1;
    TAC_TRY(begin_replacing(path, name, &file));
    tac_status status = write_all(file, contents) && flush_to_disk(file) ? TAC_OK : refuse(path);
    if (close(file) != 0 && status == TAC_OK) status = refuse(path);
    if (status == TAC_OK && !move_over(name, path)) status = refuse(path);
    if (status != TAC_OK) (void)remove(name);
    return status;
}
