/*
 * Whatever a process can wait for is logged as a lock, so that every wait has the same shape: a
 * waiter, a lock, and that lock's holder. A transaction holds the lock on its ID, the leader of a
 * group update holds its group, and an inserter holds the link that the next one needs. Only a
 * standby's reply and a condition variable have no holder.
 */
#include "sim/trace/lock_log.h"

#include <stdlib.h>

typedef struct {
    raw_wait_t raw;
    bool is_open;
} open_wait_t;

/* A process that is in a queue can also spin, for the queue's own lock. */
struct lock_user {
    vector_t held; /* of raw_hold_t */
    open_wait_t queued;
    open_wait_t spinning;
    int previous_reserver; /* of the record before its own */
};

static bool is_same_lock(lock_id_t a, lock_id_t b)
{
    return a.address == b.address && a.tag == b.tag;
}

static void acquire(lock_log_t *log, int process, lock_id_t lock, picos_t time, bool shared)
{
    const raw_hold_t raw = {{.from = time, .process = process, .shared = shared}, lock};

    vector_add(&log->users[process].held, &raw, sizeof raw);
    log->lost |= log->users[process].held.lost;
}

static void release(lock_log_t *log, int process, lock_id_t lock, picos_t time)
{
    vector_t *vector = &log->users[process].held;
    raw_hold_t *held = vector->items;

    for (size_t i = vector->count; i-- > 0;) {
        if (is_same_lock(held[i].lock, lock)) {
            held[i].hold.to = time;
            vector_add(&log->holds, &held[i], sizeof *held);
            held[i] = held[--vector->count];
            return;
        }
    }
}

static lock_id_t link_from(const lock_log_t *log, int process)
{
    return (lock_id_t){log->server->xlog->prev_links, (uint64_t)process + 1};
}

static lock_id_t awaited_lock(const lock_log_t *log, const note_t *note)
{
    if (note->to == AWAIT_PREV_LINK)
        return link_from(log, log->users[note->proc_number].previous_reserver);
    if (note->to == AWAIT_GROUP) {
        /* The member that joined before this one waits for the leader too, or is the leader. */
        const open_wait_t *before = &log->users[note->from - 1].queued;
        if (before->is_open && before->raw.kind == AWAIT_GROUP)
            return before->raw.lock;
    }
    return (lock_id_t){note->lock, note->from};
}

static void begin_wait(lock_log_t *log, const note_t *note)
{
    lock_user_t *user = &log->users[note->proc_number];
    const pgproc_t *shared = log->server->procs[note->proc_number].shared;
    const awaited_t kind = (awaited_t)note->to;
    open_wait_t *open = kind >= AWAIT_SPINLOCK ? &user->spinning : &user->queued;
    lock_wait_t wait = {.from = note->time,
                        .process = note->proc_number,
                        .waker = NO_TASK,
                        .mode = kind == AWAIT_LWLOCK ? shared->lw_mode : LW_EXCLUSIVE,
                        .rank = ++log->waits_begun};

    if (open->is_open) /* some loops note each of their turns */
        return;
    if (wait.mode == LW_WAIT_UNTIL_FREE || kind == AWAIT_GROUP)
        wait.rank = -wait.rank; /* these join at the head */
    else if (kind == AWAIT_STANDBY)
        wait.rank = (int64_t)shared->wait_lsn;
    *open = (open_wait_t){{wait, awaited_lock(log, note), kind}, true};
}

static void log_wait(lock_log_t *log, const open_wait_t *open, picos_t time)
{
    raw_wait_t raw = open->raw;

    raw.wait.to = time;
    if (raw.wait.waker == NO_TASK)
        raw.wait.dequeued = time;
    if (open->is_open)
        vector_add(&log->waits, &raw, sizeof raw);
}

static void end_wait(lock_log_t *log, open_wait_t *open, picos_t time)
{
    log_wait(log, open, time);
    open->is_open = false;
}

static void dequeue(lock_log_t *log, int process, const note_t *note)
{
    open_wait_t *open = &log->users[process].queued;

    if (process == note->proc_number) {
        end_wait(log, open, note->time);
        return;
    }
    open->raw.wait.waker = note->proc_number;
    open->raw.wait.dequeued = note->time;
    if (open->raw.kind == AWAIT_TUPLE || open->raw.kind == AWAIT_EXTENSION)
        acquire(log, process, open->raw.lock, note->time, false); /* these are handed over */
}

static void broadcast(lock_log_t *log, const note_t *note)
{
    for (int i = 0; i < log->server->proc_count; i++) {
        const open_wait_t *open = &log->users[i].queued;

        if (open->is_open && open->raw.lock.address == note->lock &&
            open->raw.wait.waker == NO_TASK)
            dequeue(log, i, note);
    }
}

static void reserve(lock_log_t *log, const note_t *note)
{
    if (log->server->config.reservation == RESERVATION_SPINLOCK)
        return;
    log->users[note->proc_number].previous_reserver = log->last_reserver;
    log->last_reserver = note->proc_number;
    acquire(log, note->proc_number, link_from(log, note->proc_number), note->time, false);
}

void lock_log_note(lock_log_t *log, const note_t *note)
{
    const int process = note->proc_number;
    const lock_id_t lock = {note->lock, note->from};

    switch (note->kind) {
    case NOTE_LOCKED:
    case NOTE_LOCKED_SHARED:
        acquire(log, process, lock, note->time, note->kind == NOTE_LOCKED_SHARED);
        break;
    case NOTE_UNLOCKED:
        release(log, process, lock, note->time);
        break;
    case NOTE_RESERVED:
        reserve(log, note);
        break;
    case NOTE_LINKED:
        release(log, process, link_from(log, process), note->time);
        break;
    case NOTE_WAITING:
        begin_wait(log, note);
        break;
    case NOTE_DEQUEUED:
        dequeue(log, (int)note->to, note);
        break;
    case NOTE_BROADCAST:
        broadcast(log, note);
        break;
    case NOTE_RESUMED:
        end_wait(log, &log->users[process].queued, note->time);
        break;
    case NOTE_SPUN:
        end_wait(log, &log->users[process].spinning, note->time);
        break;
    default:
        break;
    }
}

void lock_log_cut(lock_log_t *log, picos_t time)
{
    for (int i = 0; i < log->server->proc_count; i++) {
        const lock_user_t *user = &log->users[i];
        raw_hold_t *held = user->held.items;

        for (size_t j = 0; j < user->held.count; j++) {
            held[j].hold.to = time;
            vector_add(&log->holds, &held[j], sizeof *held);
        }
        log_wait(log, &user->queued, time);
        log_wait(log, &user->spinning, time);
    }
}

bool lock_log_has_lost(const lock_log_t *log)
{
    return log->lost || log->holds.lost || log->waits.lost;
}

bool lock_log_open(lock_log_t *log, const server_t *server)
{
    *log = (lock_log_t){.server = server};
    log->users = calloc((size_t)server->proc_count, sizeof *log->users);
    return log->users != NULL;
}

void lock_log_close(lock_log_t *log)
{
    for (int i = 0; log->users != NULL && i < log->server->proc_count; i++)
        free(log->users[i].held.items);
    free(log->users);
    free(log->holds.items);
    free(log->waits.items);
}
