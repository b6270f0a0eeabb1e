/* Reading a live server's WAL through pg_walinspect. No row's data leaves the server. */
#ifndef WALSIM_CALIBRATE_LEARN_WALINSPECT_H
#define WALSIM_CALIBRATE_LEARN_WALINSPECT_H

#include "calibrate/learn/journal.h"
#include "calibrate/measure/connection.h"

#define MOST_INSPECTED (16.0 * 1024 * 1024) /* bytes of WAL: a segment */

/*
 * Reads the records between two positions, or the last `most` bytes of them, and names their
 * tables. `share` is the part of the stretch that was read. After a failure, whose message says
 * what to do, it is NULL.
 */
journal_t *walinspect_read(connection_t *connection, double start, double end, double most,
                           double *share, failure_t *failure);

#endif
