/* Reading a live server's WAL through pg_walinspect. No row's data leaves the server. */
#ifndef WALSIM_CALIBRATE_LEARN_WALINSPECT_H
#define WALSIM_CALIBRATE_LEARN_WALINSPECT_H

#include "calibrate/learn/journal.h"
#include "calibrate/measure/connection.h"

#define MOST_INSPECTED (16.0 * 1024 * 1024) /* bytes of WAL: a segment */

/* What to tell a user whose server refuses. */
#define WALINSPECT_ADVICE                                                                          \
    "run CREATE EXTENSION pg_walinspect in this database, and GRANT EXECUTE ON FUNCTION "          \
    "pg_get_wal_records_info TO this role"

/*
 * Reads the records between two positions, or the last of them, and names their tables. `share` is
 * the part of the stretch that was read. NULL if the extension is not there, or not ours to use.
 */
journal_t *walinspect_read(connection_t *connection, double start, double end, double *share,
                           failure_t *failure);

#endif
