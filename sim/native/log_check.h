/* Reading a log back, as recovery would. */
#ifndef WALSIM_SIM_NATIVE_LOG_CHECK_H
#define WALSIM_SIM_NATIVE_LOG_CHECK_H

#include "base/failure.h"
#include "sim/native/log_format.h"

typedef struct {
    uint64_t records; /* found whole, and linked to the one before */
    uint64_t bytes;   /* the sum of their sizes */
} log_summary_t;

/*
 * `image` is a file of `size` bytes, with the LSN n at n mod size. Records were written to it from
 * `start` up to `end`, which may be inside a record. Checks those that later ones have not
 * replaced. The failure names the first fault and its LSN.
 */
bool log_check(const unsigned char *image, uint64_t size, lsn_t start, lsn_t end,
               log_summary_t *summary, failure_t *failure);

#endif
