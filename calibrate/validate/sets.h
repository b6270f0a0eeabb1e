/* Finds the data sets to validate. A data set is one runs file. */
#ifndef WALSIM_CALIBRATE_VALIDATE_SETS_H
#define WALSIM_CALIBRATE_VALIDATE_SETS_H

#include <limits.h>
#include <stddef.h>

#include "base/failure.h"
#include "base/words.h"

typedef struct {
    char path[PATH_MAX];
    char name[NAME_MAX + 1];  /* the file's, without its extension */
    char group[NAME_MAX + 1]; /* the name of its directory, or "" if its path has none */
    word_t testbed;           /* the real machine that it was measured on, once it has been read */
    bool is_excluded; /* its data is doubtful, so nothing is tuned on it and no total counts it */
} data_set_t;

/* Starts out as {0}. */
typedef struct {
    data_set_t *sets;
    size_t count;
} data_sets_t;

/* Adds a file, or the CSV files of a directory and of those right below it, sorted by name. */
bool data_sets_add(data_sets_t *sets, const char *path, failure_t *failure);

/* Whether one of the sets is this file, under any name. */
bool data_sets_hold(const data_sets_t *sets, const char *path);

bool data_sets_share_testbed(const data_set_t *a, const data_set_t *b);

/* Whether no set before this one was measured on its machine. */
bool data_set_is_first_of_testbed(const data_set_t *sets, size_t index);

void data_sets_free(data_sets_t *sets);

#endif
