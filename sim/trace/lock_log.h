/* Pairs an observer's notes about locks into holds and waits. Times are the simulation's. */
#ifndef WALSIM_SIM_TRACE_LOCK_LOG_H
#define WALSIM_SIM_TRACE_LOCK_LOG_H

#include "model/server.h"
#include "sim/trace/recording.h"
#include "sim/trace/vector.h"

/* A lock, as model/observer.h identifies it. */
typedef struct {
    const void *address;
    uint64_t tag;
} lock_id_t;

typedef struct {
    hold_t hold;
    lock_id_t lock;
} raw_hold_t;

typedef struct {
    lock_wait_t wait;
    lock_id_t lock;
    awaited_t kind;
} raw_wait_t;

typedef struct lock_user lock_user_t;

typedef struct {
    vector_t holds; /* of raw_hold_t, as they end */
    vector_t waits; /* of raw_wait_t, likewise */

    const server_t *server;
    lock_user_t *users; /* by process */
    int64_t waits_begun;
    int last_reserver;
    bool lost;
} lock_log_t;

/* False without memory. It must be closed even then. */
bool lock_log_open(lock_log_t *log, const server_t *server);
void lock_log_close(lock_log_t *log);

void lock_log_note(lock_log_t *log, const note_t *note);

/* Also logs the holds and waits that are under way, as if they ended at `time`. */
void lock_log_cut(lock_log_t *log, picos_t time);

/* Whether memory ran out. */
bool lock_log_has_lost(const lock_log_t *log);

#endif
