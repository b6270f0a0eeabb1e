/* Taking paths apart, and putting them together. */
#ifndef WALSIM_BASE_IO_PATH_H
#define WALSIM_BASE_IO_PATH_H

#include <limits.h>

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

#endif
