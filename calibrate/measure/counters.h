/*
 * Reads the server's statistics and samples its wait events. Counters are never reset; we subtract
 * two readings instead.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_COUNTERS_H
#define WALSIM_CALIBRATE_MEASURE_COUNTERS_H

#include "base/notes.h"
#include "base/words.h"
#include "calibrate/measure/connection.h"
#include "model/wait_event.h"

typedef enum {
    COUNTER_RECORDS, /* these four are from pg_stat_wal, and cover the whole cluster */
    COUNTER_BYTES,
    COUNTER_BUFFERS_FULL,
    COUNTER_PAGE_IMAGES,
    COUNTER_RESET_AT,
    COUNTER_XIDS,
    COUNTER_TRANSACTIONS, /* of this database, read-only ones included */
    COUNTER_LSN,
    COUNTER_COUNT
} counter_t;

bool counters_read(connection_t *connection, double counters[COUNTER_COUNT], failure_t *failure);

enum {
    MAX_OTHER_WAITS = 32
};

/* Samples of the wait events that the model lacks. Starts out as {0}. */
typedef struct {
    word_t names[MAX_OTHER_WAITS];
    double sums[MAX_OTHER_WAITS];
    int count;
} other_waits_t;

void other_waits_add(other_waits_t *others, const char *name, double count);

/* Warns of each wait event that takes a notable share of `backends`, the total of all samples. */
void other_waits_note(const other_waits_t *others, double backends, notes_t *notes);

/* Sums over samples of pg_stat_activity. Starts out as {0}. */
typedef struct {
    double backends;
    double waiting[WAIT_EVENT_COUNT]; /* at WAIT_NONE, those that wait for nothing */
    double other_active;              /* active client backends that are not pgbench's */
    double hidden;                    /* those of other roles, whose state we may not see */
    other_waits_t others;
    int samples;
} activity_sums_t;

/* Takes a sample, but discards it unless all `clients` sessions called `application` exist. */
bool activity_sample(connection_t *connection, const char *application, int clients,
                     activity_sums_t *sums, failure_t *failure);

/* Whether the server runs on this host. */
bool server_is_local(const connection_t *connection);

#endif
