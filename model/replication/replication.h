/*
 * Streaming and synchronous replication. Each standby has a walsender on the primary, which sends
 * WAL and reads the replies. It sends only what has been flushed, so that a standby never has WAL
 * that the primary could lose in a crash. A synchronous commit sleeps until enough standbys have
 * confirmed it, so its own flush, the round trip and the standby's flush come one after another.
 *
 * Left out: the network's bandwidth, slots, keep-alives, and conflicts with a standby's queries. A
 * standby is not simulated as a process. standby.c only computes when its replies arrive, which
 * takes no CPU time from the primary.
 */
#ifndef WALSIM_MODEL_REPLICATION_REPLICATION_H
#define WALSIM_MODEL_REPLICATION_REPLICATION_H

#include "model/lock/latch.h"
#include "model/lock/lwlock.h"

/* WalSnd */
typedef struct {
    latch_t latch;
    _Alignas(CACHE_LINE_SIZE) shared_word_t confirmed; /* at the level that commits wait for */
} wal_sender_t;

/* WalSndCtlData. All commits wait at one level, so there is one queue. */
typedef struct {
    lwlock_padded_t sync_rep;                 /* SyncRepLock, which guards these: */
    _Alignas(CACHE_LINE_SIZE) lsn_t released; /* all up to here is confirmed */
    pgproc_t *first_waiter;                   /* in the order of their LSNs */
    pgproc_t *last_waiter;
    wal_sender_t senders[];
} wal_senders_t;

/* wal_sender.c: WalSndLoop, given its proc_t, and the call that follows a flush. */
void wal_sender_main(void *argument);
void wal_senders_wake(proc_t *proc);

/* sync_rep.c */
void sync_rep_wait_for_lsn(proc_t *proc, lsn_t lsn);
void sync_rep_release_waiters(proc_t *proc);

enum {
    MOST_REPLIES = 256
};

typedef struct {
    picos_t arrival; /* at the primary */
    lsn_t confirmed; /* at the level that commits wait for; 0 if it reports another level */
} reply_t;

/* standby.c: what a walsender can work out about its standby. Starts out as {0}. */
typedef struct {
    picos_t flush_start; /* of the last flush that is due, which later WAL can join until then */
    picos_t flush_end;
    picos_t disk_free_at; /* under a cap on its operations */
    picos_t replayed_at;
    reply_t replies[MOST_REPLIES]; /* a ring, oldest first */
    int first;
    int count;
} standby_t;

/* The standby gets the WAL from `from` up to `to`, half a round trip from now. */
void standby_receive(proc_t *proc, standby_t *standby, lsn_t from, lsn_t to);

/* Whether it can take another message. If not, the socket is full. */
bool standby_has_room(const standby_t *standby);

reply_t standby_take_reply(standby_t *standby);

#endif
