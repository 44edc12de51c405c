/* Starts the command as a child process, and keeps the files and memory that takes. */
#include "cli/support/command.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_ARGUMENTS = 16, PATH_SIZE = 4096 };

typedef struct block {
    struct block *next;
    max_align_t bytes[];
} block;

static block *blocks;
static char folder[PATH_SIZE];

static void remove_folder(void) {
    DIR *listing = opendir(folder);
    if (!listing) return;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        unlinkat(dirfd(listing), entry->d_name, 0);
    }
    closedir(listing);
    rmdir(folder);
}

__attribute__((destructor)) static void clean_up(void) {
    remove_folder();
    while (blocks) {
        block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
}

void *lasting_memory(size_t size) {
    block *added = calloc(1, sizeof *added + size);
    EXPECT(added);
    added->next = blocks;
    blocks = added;
    return added->bytes;
}

char *json(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = lasting_memory(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\'')) *quote = '"';
    return text;
}

const char *repeated(const char *text, size_t count) {
    size_t size = strlen(text);
    char *copies = lasting_memory(size * count + 1);
    for (size_t i = 0; i < size * count; i++) copies[i] = text[i % size];
    return copies;
}

const char *path_beside_scene(const char *name) {
    if (folder[0] == '\0') {
        const char *temporary = getenv("TMPDIR");
        snprintf(folder, sizeof folder, "%s/tactus-XXXXXX", temporary ? temporary : "/tmp");
        EXPECT(mkdtemp(folder));
    }
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = lasting_memory(size);
    snprintf(path, size, "%s/%s", folder, name);
    return path;
}

const char *save_file(const char *name, const void *bytes, size_t size) {
    const char *path = path_beside_scene(name);
    FILE *file = fopen(path, "wb");
    EXPECT(file);
    EXPECT(fwrite(bytes, 1, size, file) == size);
    EXPECT(fclose(file) == 0);
    return path;
}

const char *save_bytes(const void *bytes, size_t size) {
    return save_file("scene.json", bytes, size);
}

const char *save_scene(const char *text) {
    const char *quoted = json("%s", text);
    return save_bytes(quoted, strlen(quoted));
}

static const char *read_and_close(FILE *file) {
    EXPECT(fseek(file, 0, SEEK_END) == 0);
    size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = lasting_memory(size + 1);
    EXPECT(fread(text, 1, size, file) == size);
    fclose(file);
    return text;
}

/* The reading end of a pipe that holds this text and then ends. */
static int pipe_holding(const char *text) {
    int ends[2];
    EXPECT(pipe(ends) == 0);
    EXPECT(write(ends[1], text, strlen(text)) == (ssize_t)strlen(text));
    close(ends[1]);
    return ends[0];
}

static void set_limit(int resource, rlim_t limit) {
    if (setrlimit(resource, &(struct rlimit){limit, limit}) != 0) _exit(127);
}

/* The promise is an optimised build's. AddressSanitizer takes terabytes of address space. */
static void ration(void) {
#if defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)
    set_limit(RLIMIT_CPU, 1);
    set_limit(RLIMIT_AS, 256000000);
#endif
}

_Noreturn static void become_tactus(invocation how, int input, int out, int err) {
    const char *words[MAX_ARGUMENTS + 2] = {TACTUS_COMMAND};
    for (size_t i = 0; i < MAX_ARGUMENTS && how.arguments[i]; i++) words[i + 1] = how.arguments[i];
    if (how.simd) setenv("TACTUS_SIMD", how.simd, 1);
    if (how.folder && chdir(how.folder) != 0) _exit(127);
    if (how.disk_room) set_limit(RLIMIT_FSIZE, how.disk_room);
    if (how.is_rationed) ration();
    dup2(input, STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(err, STDERR_FILENO);
    execv(words[0], (char *const *)words);
    _exit(127);
}

outcome invoke(invocation how) {
    FILE *out = tmpfile(), *err = tmpfile();
    EXPECT(out && err);
    int input = pipe_holding(how.input ? how.input : "");
    pid_t child = fork();
    EXPECT(child >= 0);
    if (child == 0) become_tactus(how, input, how.out ? how.out : fileno(out), fileno(err));
    close(input);
    int status = 0;
    EXPECT(waitpid(child, &status, 0) == child);
    return (outcome){WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_and_close(out),
                     read_and_close(err)};
}

void expect_text(const char *text, const char *const *words, const char *file, int line) {
    for (; *words; words++) {
        if (!strstr(text, json("%s", *words))) test_fail(file, line, "expected <%s> in:\n%s", *words, text);
    }
}

void expect_refusal(outcome got, const char *const *words, const char *file, int line) {
    if (got.status != 2 || got.out[0] != '\0') {
        test_fail(file, line, "expected a refusal, got status %d and:\n%s%s", got.status, got.out, got.err);
    }
    expect_text(got.err, words, file, line);
}
