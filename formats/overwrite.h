/* What walsim may write over. A result can be made again, but a measurement cannot. */
#ifndef WALSIM_FORMATS_OVERWRITE_H
#define WALSIM_FORMATS_OVERWRITE_H

#include "base/failure.h"

/* Tells a scenario that happens to hold only a machine's settings from a machine file. */
#define IMPORTED_HEADING "# A scenario that walsim import wrote.\n"

typedef enum {
    FILE_MEASURED_RUNS,
    FILE_OBSERVATION,
    FILE_PROBED_MACHINE,
    FILE_MEASURED_WORKLOAD,
    FILE_PLAN,
    FILE_FIT,
    FILE_SCENARIO,
    FILE_MACHINE,
    FILE_WORKLOAD, /* that import wrote */
    FILE_PAGE,
    FILE_CHART,
    FILE_TRACE,
    FILE_LESSON,
    FILE_PRIORS,
    FILE_DISCREPANCY,
    FILE_OTHER,
} file_kind_t;

/*
 * Fails early, before long work, unless a file of that kind can be written at `path` without loss.
 * What is there may be replaced if it is of the same kind and holds no measurements, or with
 * `force`.
 */
bool overwrite_check(const char *path, file_kind_t kind, bool force, failure_t *failure);

#endif
