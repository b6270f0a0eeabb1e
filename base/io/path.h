/* Taking paths apart, and putting them together. */
#ifndef WALSIM_BASE_IO_PATH_H
#define WALSIM_BASE_IO_PATH_H

#include <limits.h>
#include <stdbool.h>

/* It is returned by value, so `path_in(...).text` can be an argument. */
typedef struct {
    char text[PATH_MAX];
} path_t;

/* DIRECTORY/NAME. A path that is too long comes out empty, which no system call accepts. */
path_t path_in(const char *directory, const char *name);

/* What comes before the last slash, or ".". */
path_t path_directory(const char *path);

/* What comes after it. */
const char *path_name(const char *path);

/* Whether both lead to one ordinary file. */
bool path_is_same_file(const char *a, const char *b);

/*
 * Finds a part of walsim's installation, wherever that has been moved. `in_build` is the part's
 * path from the program in a build tree, and `in_prefix` its path from the top of an installation.
 * If neither exists, the result is `configured`.
 */
path_t path_installed(const char *in_build, const char *in_prefix, const char *configured);

#endif
