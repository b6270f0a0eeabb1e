/*
 * Where the file system allows, a new file has no name until it is whole, so that a process which
 * dies leaves nothing behind. It then takes a temporary name, because only a rename can replace
 * the earlier file in one step.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/io/output_file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40, /* as many as Linux follows */
    MOST_NAME_TRIES = 1000,
};

static bool fail_to_write(const char *path, int error, failure_t *failure)
{
    const bool wrong_path = error == ENOENT || error == ENOTDIR || error == EISDIR ||
                            error == EACCES || error == EPERM || error == EROFS || error == ELOOP ||
                            error == ENAMETOOLONG;
    const char *cause = strerror(error);
    if (error == ENOENT)
        cause = *path == '\0' ? "the file name is empty" : "its directory does not exist";
    if (error == EISDIR)
        cause = "it is a directory, not a file";
    return fail(failure, wrong_path ? FAILURE_INPUT : FAILURE_SYSTEM, "%s%scannot write: %s", path,
                *path == '\0' ? "" : ": ", cause);
}

/* The path of `name` in the directory of `path`, newly allocated. */
static char *beside(const char *path, const char *name)
{
    const char *slash = strrchr(path, '/');
    const int directory = slash == NULL || *name == '/' ? 0 : (int)(slash - path) + 1;
    const size_t size = (size_t)directory + strlen(name) + 1;
    char *joined = malloc(size);
    if (joined != NULL)
        (void)snprintf(joined, size, "%.*s%s", directory, path, name);
    return joined;
}

/* Where a chain of symbolic links ends, even if nothing is there yet. Newly allocated. */
static char *follow_links(const char *path)
{
    char *current = strdup(path);
    for (int links = 0; current != NULL && links < MOST_LINKS; links++) {
        char target[PATH_MAX];
        const ssize_t length = readlink(current, target, sizeof target - 1);
        if (length < 0)
            break;
        target[length] = '\0';
        char *next = beside(current, target);
        free(current);
        current = next;
    }
    return current;
}

/* What is at a path before it is written. */
typedef struct {
    bool exists;
    struct stat status;
    int shared_with; /* standard output or error if it is that very file, or else -1 */
} destination_t;

static bool inspect(const char *path, destination_t *destination, failure_t *failure)
{
    *destination = (destination_t){.shared_with = -1};
    destination->exists = stat(path, &destination->status) == 0;
    if (!destination->exists)
        return (errno == ENOENT && *path != '\0') || fail_to_write(path, errno, failure);
    if (S_ISDIR(destination->status.st_mode))
        return fail_to_write(path, EISDIR, failure);

    for (int descriptor = STDERR_FILENO; descriptor >= STDOUT_FILENO; descriptor--) {
        struct stat status;
        if (fstat(descriptor, &status) == 0 && status.st_dev == destination->status.st_dev &&
            status.st_ino == destination->status.st_ino)
            destination->shared_with = descriptor;
    }
    return destination->shared_with >= 0 || access(path, W_OK) == 0 ||
           fail_to_write(path, errno, failure);
}

static bool is_written_in_place(const destination_t *destination)
{
    return destination->exists &&
           (destination->shared_with >= 0 || !S_ISREG(destination->status.st_mode));
}

typedef struct {
    char text[32];
} descriptor_path_t;

static descriptor_path_t path_of(int descriptor)
{
    descriptor_path_t path;
    (void)snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", descriptor);
    return path;
}

/* Returns a descriptor, or -1. */
static int create_nameless(const output_file_t *file)
{
    char *directory = beside(file->path, ".");
    const int descriptor =
        directory != NULL ? open(directory, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666) : -1;
    free(directory);
    if (descriptor < 0 || access(path_of(descriptor).text, F_OK) == 0)
        return descriptor;
    (void)close(descriptor);
    return -1;
}

static int create_at(const char *path, int nameless)
{
    if (nameless < 0)
        return open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    const int linked = linkat(AT_FDCWD, path_of(nameless).text, AT_FDCWD, path, AT_SYMLINK_FOLLOW);
    return linked == 0 ? nameless : -1;
}

/*
 * Gives a temporary name to the file `nameless`, or to a new one if that is -1. Unlike mkstemp,
 * lets the umask decide the permissions. Returns the descriptor, or -1.
 */
static int create_temporary(output_file_t *file, int nameless)
{
    for (int tries = 0; tries < MOST_NAME_TRIES; tries++) {
        char name[64];
        (void)snprintf(name, sizeof name, ".walsim-%ld-%d.tmp", (long)getpid(), tries);
        char *temporary = beside(file->path, name);
        if (temporary == NULL)
            return -1;
        const int descriptor = create_at(temporary, nameless);
        if (descriptor >= 0) {
            file->temporary = temporary;
            return descriptor;
        }
        const int error = errno;
        free(temporary);
        errno = error;
        if (error != EEXIST)
            break;
    }
    return -1;
}

static int open_descriptor(output_file_t *file, const destination_t *destination)
{
    if (destination->shared_with >= 0)
        return fcntl(destination->shared_with, F_DUPFD_CLOEXEC, 0);
    if (file->in_place)
        return open(file->path, O_WRONLY | O_CLOEXEC);

    int descriptor = create_nameless(file);
    if (descriptor < 0)
        descriptor = create_temporary(file, -1);
    if (descriptor >= 0 && destination->exists) {
        /* Only root may give a file away, and some file systems have no permissions. */
        if (fchown(descriptor, destination->status.st_uid, destination->status.st_gid) != 0)
            errno = 0;
        (void)fchmod(descriptor, destination->status.st_mode & 0777);
    }
    return descriptor;
}

bool output_file_open(output_file_t *file, const char *path, failure_t *failure)
{
    *file = (output_file_t){0};
    destination_t destination;
    if (!inspect(path, &destination, failure))
        return false;
    file->in_place = is_written_in_place(&destination);
    file->path = file->in_place ? strdup(path) : follow_links(path);
    if (file->path == NULL)
        return fail_no_memory(failure);

    const int descriptor = open_descriptor(file, &destination);
    if (descriptor >= 0)
        file->stream = fdopen(descriptor, "w");
    if (file->stream != NULL)
        return true;

    const int error = errno;
    if (descriptor >= 0)
        (void)close(descriptor);
    output_file_abandon(file);
    return fail_to_write(path, error, failure);
}

bool output_file_check(const char *path, failure_t *failure)
{
    destination_t destination;
    if (!inspect(path, &destination, failure))
        return false;
    /* Opening a pipe would wait for its reader, and closing it would send the reader away. */
    if (is_written_in_place(&destination))
        return true;

    output_file_t file;
    if (!output_file_open(&file, path, failure))
        return false;
    output_file_abandon(&file);
    return true;
}

/* Returns 0, or the number of the first error. */
static int finish(output_file_t *file)
{
    if (fflush(file->stream) != 0)
        return errno;
    if (ferror(file->stream))
        return EIO;
    if (!file->in_place && fsync(fileno(file->stream)) != 0 && errno != EINVAL)
        return errno;
    if (!file->in_place && file->temporary == NULL &&
        create_temporary(file, fileno(file->stream)) < 0)
        return errno;

    FILE *stream = file->stream;
    file->stream = NULL;
    if (fclose(stream) != 0)
        return errno;
    if (file->temporary != NULL && rename(file->temporary, file->path) != 0)
        return errno;
    free(file->temporary);
    file->temporary = NULL;
    return 0;
}

bool output_file_commit(output_file_t *file, failure_t *failure)
{
    const int error = finish(file);
    if (error != 0)
        (void)fail_to_write(file->path, error, failure);
    output_file_abandon(file);
    return error == 0;
}

void output_file_abandon(output_file_t *file)
{
    if (file->stream != NULL)
        (void)fclose(file->stream);
    if (file->temporary != NULL)
        (void)unlink(file->temporary);
    free(file->temporary);
    free(file->path);
    *file = (output_file_t){0};
}
