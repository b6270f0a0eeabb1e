/* A file that is written under a temporary name and renamed, so an earlier one is never lost. */
#ifndef WALSIM_BASE_IO_OUTPUT_FILE_H
#define WALSIM_BASE_IO_OUTPUT_FILE_H

#include <stdio.h>

#include "base/failure.h"

typedef struct {
    FILE *stream;
    char *path;
    bool in_place;   /* it is a device or a pipe */
    char *temporary; /* its name meanwhile, if it has one */
} output_file_t;

/* Fails early, before long work, if `path` could not be written. Leaves nothing behind. */
bool output_file_check(const char *path, failure_t *failure);

bool output_file_open(output_file_t *file, const char *path, failure_t *failure);

/* Flushes, syncs and renames. If any write had failed, removes the temporary file instead. */
bool output_file_commit(output_file_t *file, failure_t *failure);

void output_file_abandon(output_file_t *file);

#endif
