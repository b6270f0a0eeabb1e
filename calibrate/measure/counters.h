/* What the server tells about its work. Counters are only ever read, and subtracted. */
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
    MOST_OTHER_WAITS = 32
};

/* Samples of the wait events that the model lacks. Starts out as {0}. */
typedef struct {
    word_t names[MOST_OTHER_WAITS];
    double sums[MOST_OTHER_WAITS];
    int count;
} other_waits_t;

void other_waits_add(other_waits_t *others, const char *name, double count);

/* Warns of those that have a notable share of so many samples of backends. */
void other_waits_note(const other_waits_t *others, double backends, notes_t *notes);

/* Sums over samples of pg_stat_activity. Starts out as {0}. */
typedef struct {
    double backends;
    double waiting[WAIT_EVENT_COUNT]; /* at WAIT_NONE, those that wait for nothing */
    double strangers;                 /* active client backends that are not ours */
    double hidden;                    /* those of other roles, whose state we may not see */
    other_waits_t others;
    int samples;
} activity_sums_t;

/* Adds a sample, but only if all `clients` sessions called `application` are there. */
bool activity_sample(connection_t *connection, const char *application, int clients,
                     activity_sums_t *sums, failure_t *failure);

/* Whether the server shares this host's CPUs with us. */
bool server_is_here(const connection_t *connection);

#endif
