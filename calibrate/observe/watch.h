/* Watching a live server through SELECT alone. */
#ifndef WALSIM_CALIBRATE_OBSERVE_WATCH_H
#define WALSIM_CALIBRATE_OBSERVE_WATCH_H

#include "calibrate/learn/journal.h"
#include "calibrate/measure/counters.h"
#include "calibrate/measure/server_settings.h"

/* Rates are for a second, times in nanoseconds, and figures of backends are mean numbers of them.
 */
typedef struct {
    double seconds;
    double samples;
    double tps;       /* of the transactions that write */
    double commits;   /* of all */
    bool takes_no_id; /* those write without one, as for messages that are not transactional */
    double wal_records;
    double wal_bytes;
    double page_images;
    journal_t *journal; /* of a stretch of its WAL, or NULL... */
    failure_t refusal;  /* ...and why */

    double flushes;
    double flush_time;              /* NAN if there was no flush */
    bool flush_is_timed;            /* by the server, and not only sampled */
    double flush_samples;           /* that found a process in one */
    double standby_round_trip_time; /* each is NAN if no lag showed it */
    double standby_flush_time;

    double connections; /* that did anything */
    double most_running;
    double waiting[WAIT_EVENT_COUNT]; /* at WAIT_NONE, those that wait for nothing; no idle ones */
    other_waits_t others;
    double vacuums;
} observation_t;

/*
 * The server's `settings` have been read, and become those of the application's sessions. Fails
 * without the right to see them. Free the journal.
 */
bool watch_server(connection_t *connection, double seconds, server_settings_t *settings,
                  observation_t *observation, notes_t *notes, failure_t *failure);

/* The backends that were not idle between two transactions. */
double observation_busy(const observation_t *observation);

#endif
