/*
 * An observer is told of the protocol's steps as they happen. It takes no simulated time and
 * changes nothing. The tests use one to check the protocol's invariants.
 */
#ifndef WALSIM_MODEL_OBSERVER_H
#define WALSIM_MODEL_OBSERVER_H

#include "model/machine.h"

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
