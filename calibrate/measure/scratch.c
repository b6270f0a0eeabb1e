/* Creates and removes temporary directories. */
#include "calibrate/measure/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_SOCKET_PARENT_LENGTH = 60 /* an address has about 100 bytes, of which our names take 40 */
};

static bool others_can_reach(const char *directory)
{
    path_t path;
    struct stat status;
    if (realpath(directory, path.text) == NULL)
        return false;
    for (; strcmp(path.text, "/") != 0; path = path_directory(path.text)) {
        if (stat(path.text, &status) != 0 || (status.st_mode & S_IXOTH) == 0)
            return false;
    }
    return true;
}

const char *scratch_parent(bool for_others)
{
    const char *parent = g_get_tmp_dir();
    /* PostgreSQL and libpq parse a socket directory as a list, so commas and quotes are out. */
    if (parent[0] != '/' || strlen(parent) > MAX_SOCKET_PARENT_LENGTH ||
        strpbrk(parent, ",\"") != NULL || (for_others && !others_can_reach(parent)))
        return "/tmp";
    return parent;
}

bool scratch_create(path_t *scratch, const char *parent, failure_t *failure)
{
    path_t absolute;
    if (realpath(parent, absolute.text) != NULL) {
        *scratch = path_in(absolute.text, "walsim-XXXXXX");
        if (mkdtemp(scratch->text) != NULL)
            return true;
    }
    scratch->text[0] = '\0';
    return fail(failure, errno == ENOSPC ? FAILURE_SYSTEM : FAILURE_INPUT,
                "cannot make a directory in %s: %s", parent, strerror(errno));
}

/*
 * Works through descriptors and not paths, because root may be removing a tree in which another
 * user can still replace a directory by a symbolic link.
 */
static bool remove_tree(int parent, const char *name)
{
    const int descriptor = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (descriptor < 0)
        return unlinkat(parent, name, 0) == 0 || errno == ENOENT;
    DIR *directory = fdopendir(descriptor);
    if (directory == NULL) {
        (void)close(descriptor);
        return false;
    }
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory)) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            (void)remove_tree(descriptor, entry->d_name);
    }
    (void)closedir(directory);
    return unlinkat(parent, name, AT_REMOVEDIR) == 0;
}

void scratch_remove(path_t *scratch, notes_t *notes)
{
    if (scratch->text[0] != '\0' && !remove_tree(AT_FDCWD, scratch->text))
        notes_add(notes, "could not remove %s: %s", scratch->text, strerror(errno));
    scratch->text[0] = '\0';
}
