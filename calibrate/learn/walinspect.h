/* Reading a live server's WAL through pg_walinspect. No row's data leaves the server. */
#ifndef WALSIM_CALIBRATE_LEARN_WALINSPECT_H
#define WALSIM_CALIBRATE_LEARN_WALINSPECT_H

#include "calibrate/learn/journal.h"
#include "calibrate/measure/connection.h"

#define MAX_INSPECTED_BYTES (16.0 * 1024 * 1024) /* bytes of WAL: a segment */

/*
 * Reads the records between two LSNs, but at most the last `most` bytes, and looks up the names of
 * their tables. Sets `share` to the fraction of the range that was read. On failure it returns
 * NULL, with a message that tells the user what to do.
 */
journal_t *walinspect_read(connection_t *connection, double start, double end, double most,
                           double *share, failure_t *failure);

#endif
