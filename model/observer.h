/*
 * An observer is told of the protocol's steps as they happen. It takes no simulated time and
 * changes nothing. The tests use one to check the protocol's invariants.
 */
#ifndef WALSIM_MODEL_OBSERVER_H
#define WALSIM_MODEL_OBSERVER_H

#include "model/machine.h"

/* What a process can wait for. */
typedef enum {
    /* It sleeps in a queue for these. */
    AWAIT_LWLOCK,
    AWAIT_TRANSACTION, /* the lock on a transaction's ID, which stands for the rows that it holds */
    AWAIT_TUPLE,
    AWAIT_EXTENSION,
    AWAIT_GROUP, /* the leader of a group update */
    AWAIT_STANDBY,
    AWAIT_CONDITION,
    AWAIT_KERNEL_PAGE, /* the kernel's lock on a page, in a page fault */
    /* It spins for these. */
    AWAIT_SPINLOCK,
    AWAIT_WAIT_LIST,
    AWAIT_BUFFER_HEADER,
    AWAIT_PREV_LINK,
    AWAIT_COUNT
} awaited_t;

/*
 * A lock is known by its address, `lock`, and a tag, `from`, which is mostly 0. A tuple lock or an
 * extension lock has only a tag. A group update counts as a lock that its leader holds: the address
 * is that of the list, and the tag is the leader's link in it.
 */
typedef enum {
    NOTE_LOCKED,        /* `lock` was taken exclusively */
    NOTE_LOCKED_SHARED, /* `lock` was taken shared */
    NOTE_UNLOCKED,      /* `lock` was released */
    NOTE_RESERVED,      /* the usable bytes `from` up to `to` belong to one record */
    NOTE_LINKED,      /* the record at the position `to` was told that the last one is at `from` */
    NOTE_COPIED,      /* the LSNs `from` up to `to`, all on one page, are in the ring */
    NOTE_INITIALIZED, /* the page of the LSNs `from` up to `to` took its slot */
    NOTE_WRITTEN,     /* the LSNs `from` up to `to` are being written */
    NOTE_FLUSHED,     /* the LSNs `from` up to `to` are as safe as they will get */
    NOTE_COMMITTED,   /* a synchronous commit that ends at the LSN `to` has returned */
    NOTE_FINISHED,    /* a backend has run the last step of a transaction that was due at `from` */
    NOTE_WAITING,     /* it queues or spins for `lock`, of the awaited_t `to` */
    NOTE_DEQUEUED,    /* it took the process `to`, which may be itself, off its queue */
    NOTE_BROADCAST,   /* it took every process off the queue of `lock` */
    NOTE_RESUMED,     /* its sleep in a queue is over */
    NOTE_SPUN,        /* its spinning is over */
} note_kind_t;

typedef struct {
    note_kind_t kind;
    int proc_number;
    picos_t time;
    const void *lock;
    uint64_t from;
    uint64_t to;
} note_t;

typedef struct {
    void (*note)(void *context, const note_t *note); /* NULL: nobody is watching */
    void *context;
} observer_t;

#endif
