/*
 * A library for LD_PRELOAD that makes one allocation of a program fail, or interrupts it.
 *
 *   FAIL_LOG=FILE   Gets a line for the allocation that failed. At a normal exit without a failure,
 *                   FILE.count gets the number of allocations.
 *   FAIL_AT=N       Fails the Nth allocation.
 *   FAIL_DEPTH=N    Instead, fails the first whose N innermost callers are not yet in FAIL_LOG. So
 *                   running a command until nothing fails tries each such path once.
 *   INTERRUPT=1     Raises SIGINT when a file is synced: it is written, and not yet in its place.
 *
 * Allocations of GLib, hwloc and LLVM's OpenMP are spared, because they do not survive it.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <dlfcn.h>
#include <errno.h>
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <link.h>

/* The C library's declarations use reserved names for the parameters. */
/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */

enum {
    MOST_FRAMES = 16,
    OWN_FRAMES = 2,
    PATH_SIZE = 1024,
    LOG_SIZE = 4 << 20,
    KNOWN_SLOTS = 1024,
};

static struct {
    atomic_bool armed;
    atomic_long count;
    long at;
    int depth;
    pid_t process;
    char log_path[PATH_MAX];
    char log[LOG_SIZE];
} plan;

static _Thread_local bool busy __attribute__((tls_model("initial-exec")));

/* Calls the function of this name that would have been called without this library. */
#define NEXT(name, ...)                                                                            \
    static __typeof__(name) *next;                                                                 \
    if (next == NULL)                                                                              \
        *(void **)&next = dlsym(RTLD_NEXT, #name);                                                 \
    return next(__VA_ARGS__)

static long number_in(const char *variable)
{
    const char *text = getenv(variable);
    return text != NULL ? strtol(text, NULL, 10) : 0;
}

__attribute__((constructor)) static void arm(void)
{
    const char *path = getenv("FAIL_LOG");
    void *frame;

    unsetenv("LD_PRELOAD");
    if (path == NULL)
        return;
    snprintf(plan.log_path, sizeof plan.log_path, "%s", path);
    FILE *log = fopen(path, "r");
    if (log != NULL) {
        plan.log[fread(plan.log, 1, LOG_SIZE - 1, log)] = '\0';
        fclose(log);
    }
    backtrace(&frame, 1); /* the first call loads the unwinder */
    plan.at = number_in("FAIL_AT");
    plan.depth = (int)number_in("FAIL_DEPTH");
    plan.process = getpid();
    plan.armed = true;
}

static void append_to(const char *suffix, const char *line)
{
    char path[PATH_MAX + 16];
    snprintf(path, sizeof path, "%s%s", plan.log_path, suffix);
    const int file = open(path, O_WRONLY | O_CREAT | O_APPEND, 0666);
    if (file < 0 || write(file, line, strlen(line)) < 0)
        abort();
    close(file);
}

__attribute__((destructor)) static void leave_count(void)
{
    char line[32];
    snprintf(line, sizeof line, "%ld\n", (long)plan.count);
    if (atomic_exchange(&plan.armed, false))
        append_to(".count", line);
}

/* Spells the callers as a line such as "<walsim+1a2b libc.so.6+3c >". False for one to spare. */
static bool spell_path(void *const *frames, int count, char path[PATH_SIZE])
{
    int used = snprintf(path, PATH_SIZE, "<");

    for (int i = 0; i < count; i++) {
        struct dl_find_object object;
        if (_dl_find_object(frames[i], &object) != 0)
            continue;
        const char *file = basename(object.dlfo_link_map->l_name);
        if (strstr(file, "libglib") != NULL || strstr(file, "libhwloc") != NULL ||
            strstr(file, "libomp") != NULL)
            return false;
        if (plan.depth == 0 || i < plan.depth)
            used += snprintf(path + used, (size_t)(PATH_SIZE - used), "%.20s+%tx ", file,
                             (char *)frames[i] - (char *)object.dlfo_map_start);
    }
    snprintf(path + used, (size_t)(PATH_SIZE - used), ">\n");
    return true;
}

/*
 * Whether these innermost callers are new to the log. Nearly all are not, and the same few come
 * again and again, so each thread remembers those that it has looked up.
 */
static bool is_new_path(void *const *frames, int count)
{
    static _Thread_local uint64_t known[KNOWN_SLOTS] __attribute__((tls_model("initial-exec")));
    uint64_t hash = 1;
    char path[PATH_SIZE];

    for (int i = 0; i < count; i++)
        hash = (hash ^ (uintptr_t)frames[i]) * UINT64_C(0x9e3779b97f4a7c15);
    uint64_t *slot = &known[(hash >> 32) % KNOWN_SLOTS];
    if (*slot != hash && spell_path(frames, count, path) && strstr(plan.log, path) == NULL)
        return true;
    *slot = hash;
    return false;
}

__attribute__((noinline)) static bool fails(void)
{
    if (!plan.armed || busy || (++plan.count != plan.at && plan.depth == 0))
        return false;

    void *frames[MOST_FRAMES];
    void *const *callers = frames + OWN_FRAMES;
    const int innermost =
        OWN_FRAMES + plan.depth < MOST_FRAMES ? OWN_FRAMES + plan.depth : MOST_FRAMES;
    char path[PATH_SIZE];
    busy = true;
    /* Unwinding is slow, so the outer callers are only looked at on a new path. */
    const bool failing =
        (plan.depth == 0 || is_new_path(callers, backtrace(frames, innermost) - OWN_FRAMES)) &&
        spell_path(callers, backtrace(frames, MOST_FRAMES) - OWN_FRAMES, path) &&
        getpid() == plan.process && atomic_exchange(&plan.armed, false);
    busy = false;
    if (failing) {
        append_to("", path);
        errno = ENOMEM;
    }
    return failing;
}

void *malloc(size_t size)
{
    if (fails())
        return NULL;
    NEXT(malloc, size);
}

void *calloc(size_t count, size_t size)
{
    if (fails())
        return NULL;
    NEXT(calloc, count, size);
}

void *realloc(void *block, size_t size)
{
    if (fails())
        return NULL;
    NEXT(realloc, block, size);
}

void *aligned_alloc(size_t alignment, size_t size)
{
    if (fails())
        return NULL;
    NEXT(aligned_alloc, alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size)
{
    if (fails())
        return ENOMEM;
    NEXT(posix_memalign, block, alignment, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    if (fails())
        return MAP_FAILED;
    NEXT(mmap, address, size, protection, flags, file, offset);
}

int fsync(int file)
{
    if (number_in("INTERRUPT") != 0)
        raise(SIGINT);
    NEXT(fsync, file);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
