/* The order that every byte of WAL goes through: reserved, copied, written, flushed, committed. */
#include <inttypes.h>

#include "tests/protocol/auditor.h"

static uint64_t ring_bytes(const auditor_t *auditor)
{
    return auditor->server->config.ring_pages * WAL_PAGE_SIZE;
}

static lsn_t *slot_end(auditor_t *auditor, lsn_t lsn)
{
    return &auditor->slot_ends[page_of(lsn) % auditor->server->config.ring_pages];
}

static void audit_reservation(auditor_t *auditor, const note_t *note)
{
    uncopied_t *own = &auditor->uncopied[note->proc_number];

    if (note->from != auditor->reserved || note->to <= note->from)
        auditor_fail(auditor, "reservation",
                     "process %d reserved from %" PRIu64 ", but the last one ended at %" PRIu64,
                     note->proc_number, note->from, auditor->reserved);
    if (own->from < own->to)
        auditor_fail(auditor, "reservation", "process %d never copied LSN %" PRIu64,
                     note->proc_number, own->from);
    auditor->predecessor[note->proc_number] = auditor->last_start;
    auditor->last_start = note->from;
    auditor->reserved = note->to;
    *own = (uncopied_t){position_to_lsn(note->from), position_to_end_lsn(note->to)};
}

static void audit_link(const auditor_t *auditor, const note_t *note)
{
    const byte_position_t expected = auditor->predecessor[note->proc_number];

    if (expected != 0 && note->from != expected)
        auditor_fail(auditor, "prev-link",
                     "process %d linked to %" PRIu64 ", but the record before is at %" PRIu64,
                     note->proc_number, note->from, expected);
}

static void audit_copy(auditor_t *auditor, const note_t *note)
{
    uncopied_t *own = &auditor->uncopied[note->proc_number];

    if (note->from != own->from || note->to > own->to || note->to > page_end(note->from))
        auditor_fail(auditor, "reservation",
                     "process %d copied to LSN %" PRIu64 ", which is not next in its own space",
                     note->proc_number, note->from);
    if (*slot_end(auditor, note->from) != page_end(note->from))
        auditor_fail(auditor, "slot-reuse",
                     "process %d copied to LSN %" PRIu64 ", whose slot holds another page",
                     note->proc_number, note->from);
    auditor->last_copy[note->proc_number] = *note;
    own->from = note->to == page_start(note->to) ? page_body(note->to) : note->to;
}

static void audit_initialization(auditor_t *auditor, const note_t *note)
{
    if (*slot_end(auditor, note->from) != note->to - ring_bytes(auditor))
        auditor_fail(auditor, "slot-reuse", "process %d zeroed the page at %" PRIu64 " out of turn",
                     note->proc_number, note->from);
    if (note->to - ring_bytes(auditor) > auditor->written)
        auditor_fail(auditor, "slot-reuse",
                     "process %d zeroed the page at %" PRIu64 ", but %" PRIu64 " is not written",
                     note->proc_number, note->from - ring_bytes(auditor), auditor->written);
    *slot_end(auditor, note->from) = note->to;
}

static void audit_write(auditor_t *auditor, const note_t *note)
{
    if (note->from != auditor->written || auditor->writing != auditor->written)
        auditor_fail(auditor, "write-order",
                     "process %d writes from LSN %" PRIu64 ", but writes have come to %" PRIu64,
                     note->proc_number, note->from, auditor->written);
    if (note->to > position_to_end_lsn(auditor->reserved))
        auditor_fail(auditor, "copied-first", "process %d writes up to LSN %" PRIu64 ", unreserved",
                     note->proc_number, note->to);
    for (int i = 0; i < auditor->server->proc_count; i++) {
        const uncopied_t *other = &auditor->uncopied[i];
        if (other->from < other->to && other->from < note->to)
            auditor_fail(auditor, "copied-first",
                         "process %d writes LSN %" PRIu64 ", which process %d has not copied",
                         note->proc_number, other->from, i);
        /* A process runs ahead while it needs nothing shared, so a copy is told of early. */
        const note_t *copy = &auditor->last_copy[i];
        if (copy->time > note->time && copy->from < note->to)
            auditor_fail(auditor, "copied-first",
                         "process %d writes LSN %" PRIu64 ", which process %d is still copying",
                         note->proc_number, copy->from, i);
    }
    auditor->writing = note->to;
    auditor->writer = note->proc_number;
}

static void audit_flush(auditor_t *auditor, const note_t *note)
{
    if (note->to > auditor->written)
        auditor_fail(auditor, "write-order",
                     "process %d flushed up to LSN %" PRIu64 ", but %" PRIu64 " is not written",
                     note->proc_number, note->to, auditor->written);
    auditor->flushed = note->to;
}

static void audit_commit(const auditor_t *auditor, const note_t *note)
{
    if (note->to > auditor->flushed)
        auditor_fail(auditor, "durable-commit",
                     "process %d committed at LSN %" PRIu64 ", but %" PRIu64 " is not flushed",
                     note->proc_number, note->to, auditor->flushed);
}

void audit_wal(auditor_t *auditor, const note_t *note)
{
    /* A write is announced as it begins. It is over when its process is next heard of. */
    if (note->proc_number == auditor->writer)
        auditor->written = auditor->writing;

    switch (note->kind) {
    case NOTE_RESERVED:
        audit_reservation(auditor, note);
        break;
    case NOTE_LINKED:
        audit_link(auditor, note);
        break;
    case NOTE_COPIED:
        audit_copy(auditor, note);
        break;
    case NOTE_INITIALIZED:
        audit_initialization(auditor, note);
        break;
    case NOTE_WRITTEN:
        audit_write(auditor, note);
        break;
    case NOTE_FLUSHED:
        audit_flush(auditor, note);
        break;
    case NOTE_COMMITTED:
        audit_commit(auditor, note);
        break;
    default:
        break;
    }
}
