/*
 * An observer that holds the protocol to its promises. It keeps its own books from the notes. At
 * the first broken promise it names the check, the time and the parties, and ends the program: a
 * model that has gone wrong may not get any further.
 */
#ifndef WALSIM_TESTS_PROTOCOL_AUDITOR_H
#define WALSIM_TESTS_PROTOCOL_AUDITOR_H

#include "model/server.h"

enum {
    AUDITOR_MAX_PROCS = 64,
    AUDITOR_MAX_HOLDS = 4096,
    AUDITOR_MAX_SLOTS = 2048,
    NOTE_KIND_LIMIT = 32,
};

typedef struct {
    const void *lock;
    int holder;
    bool exclusive;
} audited_hold_t;

/* What a process has reserved and not yet copied. */
typedef struct {
    lsn_t from;
    lsn_t to;
} uncopied_t;

typedef struct {
    const server_t *server;
    const char *title; /* says which run this is */
    picos_t time;
    uint64_t notes;
    uint64_t notes_of_kind[NOTE_KIND_LIMIT];

    /* audit_locks.c */
    audited_hold_t holds[AUDITOR_MAX_HOLDS];
    int hold_count;
    const void *last_lock[AUDITOR_MAX_PROCS]; /* of each process's last note, if any */
    uint64_t sleepers_on_free_locks;          /* how often the wake-up check had a case */

    /* audit_wal.c */
    byte_position_t reserved;
    byte_position_t last_start;                     /* 0 until the first reservation */
    byte_position_t predecessor[AUDITOR_MAX_PROCS]; /* of each process's last one */
    uncopied_t uncopied[AUDITOR_MAX_PROCS];
    note_t last_copy[AUDITOR_MAX_PROCS];
    lsn_t slot_ends[AUDITOR_MAX_SLOTS]; /* of the page in each slot of the ring */
    lsn_t writing;                      /* the end of the write under way, or of the last one */
    int writer;
    lsn_t written;
    lsn_t flushed;
} auditor_t;

/* The observer to start the server with. */
observer_t auditor_observer(auditor_t *auditor);

/* Opens the books, after the server has been set up and before it runs. */
void auditor_begin(auditor_t *auditor, const server_t *server, const char *title);

_Noreturn void auditor_fail(const auditor_t *auditor, const char *check, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* The checks. Each is given every note. */
void audit_holders(auditor_t *auditor, const note_t *note);
void audit_sleepers(auditor_t *auditor);
void audit_wal(auditor_t *auditor, const note_t *note);

#endif
