#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "base/io/path.h"

#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

path_t path_in(const char *directory, const char *name)
{
    path_t path;
    if ((size_t)snprintf(path.text, sizeof path.text, "%s/%s", directory, name) >= sizeof path.text)
        path.text[0] = '\0';
    return path;
}

path_t path_directory(const char *path)
{
    path_t directory = {"."};
    const char *slash = strrchr(path, '/');
    if (slash != NULL)
        (void)snprintf(directory.text, sizeof directory.text, "%.*s",
                       slash == path ? 1 : (int)(slash - path), path);
    return directory;
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

bool path_is_same_file(const char *a, const char *b)
{
    struct stat one;
    struct stat other;

    return stat(a, &one) == 0 && S_ISREG(one.st_mode) && stat(b, &other) == 0 &&
           one.st_dev == other.st_dev && one.st_ino == other.st_ino;
}

/* The directory of the file that this code was loaded from: libwalsim, or else the program. */
static bool find_own_directory(path_t *directory, bool *is_library)
{
    static const char anchor = 0;
    struct link_map *object = NULL;
    Dl_info ignored;
    path_t program;

    *is_library = dladdr1(&anchor, &ignored, (void **)&object, RTLD_DL_LINKMAP) != 0 &&
                  *object->l_name != '\0';
    if (*is_library)
        return dlinfo(object, RTLD_DI_ORIGIN, directory->text) == 0;
    if (realpath("/proc/self/exe", program.text) == NULL)
        return false;
    *directory = path_directory(program.text);
    return true;
}

static bool exists_in(const char *directory, const char *name, path_t *found)
{
    return realpath(path_in(directory, name).text, found->text) != NULL;
}

path_t path_installed(const char *in_build, const char *in_prefix, const char *configured)
{
    bool is_library = false;
    path_t own;
    path_t found;

    /* A library can lie one level deeper, as in lib/x86_64-linux-gnu. */
    if (find_own_directory(&own, &is_library) &&
        (exists_in(own.text, in_build, &found) ||
         exists_in(path_in(own.text, "..").text, in_prefix, &found) ||
         (is_library && exists_in(path_in(own.text, "../..").text, in_prefix, &found))))
        return found;
    (void)snprintf(found.text, sizeof found.text, "%s", configured);
    return found;
}
