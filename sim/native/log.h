/*
 * Real WAL buffers, and the real file behind them. The file holds a few segments that are reused,
 * as recycled segments are. It is unlinked at once, so nothing is left if the program dies.
 */
#ifndef WALSIM_SIM_NATIVE_LOG_H
#define WALSIM_SIM_NATIVE_LOG_H

#include "sim/native/log_check.h"

typedef struct { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    unsigned char *ring;
    uint64_t ring_pages;
    int file;
    uint64_t file_size;
    lsn_t start; /* where this run's first record goes */
    /* On its own cache line, since it changes with every write while inserters read those above. */
    _Alignas(PADDED_SIZE) lsn_t written;
} log_t;

/* Creates both, with every page of each already in place. After a failure it is closed. */
bool log_open(log_t *log, uint64_t ring_pages, const char *directory, uint64_t segments,
              failure_t *failure);
void log_close(log_t *log);

static inline unsigned char *log_page(const log_t *log, lsn_t lsn)
{
    return log->ring + page_of(lsn) % log->ring_pages * WAL_PAGE_SIZE;
}

/* Zeroes the slot of the page that begins at `start`, and fills in its header. */
void log_initialize_page(const log_t *log, lsn_t start);

/* These two return 0, or the errno of the failure. */

/* Writes whole pages that lie together in the ring and in one segment, with zeroes from `final`. */
int log_write(log_t *log, lsn_t start, uint64_t bytes, lsn_t final);
int log_sync(const log_t *log);

/* Checks all that was written and is still in the file. */
bool log_check_file(const log_t *log, log_summary_t *summary, failure_t *failure);

#endif
