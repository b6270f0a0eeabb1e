/* Observes a live server under its own load, using only SELECT statements. */
#ifndef WALSIM_CALIBRATE_OBSERVE_WATCH_H
#define WALSIM_CALIBRATE_OBSERVE_WATCH_H

#include "calibrate/learn/journal.h"
#include "calibrate/measure/counters.h"
#include "calibrate/measure/server_settings.h"

/*
 * What was observed. Rates are per second, times are in nanoseconds, and figures for backends are
 * mean numbers of backends.
 */
typedef struct {
    double seconds;
    double samples;
    double tps;       /* of the transactions that write */
    double commits;   /* of all transactions */
    bool takes_no_id; /* writers take no transaction ID, as with non-transactional messages */
    double wal_records;
    double wal_bytes;
    double page_images;
    journal_t *journal; /* of a stretch of its WAL, or NULL... */
    failure_t refusal;  /* ...and the reason why it is NULL */

    double flushes;
    double flush_time;    /* NAN if there was no flush */
    bool flush_is_timed;  /* the server timed the flushes, so we need not rely on samples */
    double flush_samples; /* how often a sample found a process flushing WAL */
    double standby_round_trip_time; /* each is NAN if no lag showed it */
    double standby_flush_time;

    double connections; /* that were active at some time */
    double most_running;
    double waiting[WAIT_EVENT_COUNT]; /* at WAIT_NONE, those that wait for nothing; no idle ones */
    other_waits_t others;
    double vacuums;
} observation_t;

/*
 * Observes the server for `seconds`. `settings` must hold the server's settings, and is changed to
 * those of the application's sessions. Fails if our role cannot see other sessions. The caller
 * frees the observation's journal.
 */
bool watch_server(connection_t *connection, double seconds, server_settings_t *settings,
                  observation_t *observation, notes_t *notes, failure_t *failure);

/* The backends that were not idle between two transactions. */
double observation_busy(const observation_t *observation);

#endif
