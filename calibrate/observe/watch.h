/* Watching a live server through SELECT alone. */
#ifndef WALSIM_CALIBRATE_OBSERVE_WATCH_H
#define WALSIM_CALIBRATE_OBSERVE_WATCH_H

#include "calibrate/measure/counters.h"
#include "calibrate/measure/server_settings.h"

/* Rates are for a second, and figures of backends are mean numbers of them. Unknowns are NAN. */
typedef struct {
    double seconds;
    double writing_transactions;
    double wal_bytes;
    double record_bytes; /* the mean */
    double image_share;  /* of the records */
    double flush_time;   /* in nanoseconds, like the two below */
    bool flush_is_timed; /* and not only sampled */
    double standby_round_trip_time;
    double standby_flush_time;

    double connections; /* that did anything */
    double most_running;
    double waiting[WAIT_EVENT_COUNT]; /* at WAIT_NONE, those that wait for nothing; no idle ones */
    other_waits_t others;
    double vacuums;
} sighting_t;

/* The server's settings have been read. Fails without the right to see other roles' sessions. */
bool watch_server(connection_t *connection, double seconds, sighting_t *sighting,
                  failure_t *failure);

#endif
