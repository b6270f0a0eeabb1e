/*
 * Turns a recorder's raw events into a recording: sorts them, makes their times relative to the
 * window, and names the processes and locks.
 */
#include <stdio.h>
#include <stdlib.h>

#include "sim/trace/places.h"
#include "sim/trace/recorder.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

enum {
    MOST_SINGLE_LOCKS = 8
};

/* Maps a lock's address in the simulation to its number in the recording. */
typedef struct {
    const void *address;
    int lock;
} lock_key_t;

typedef struct {
    lock_key_t *keys; /* by address */
    size_t count;
} lock_index_t;

static int by_address(const void *left, const void *right)
{
    const lock_key_t *a = left;
    const lock_key_t *b = right;
    return COMPARE((uintptr_t)a->address, (uintptr_t)b->address);
}

static int by_process(const void *left, const void *right)
{
    const time_span_t *a = left;
    const time_span_t *b = right;
    return a->process != b->process ? COMPARE(a->process, b->process) : COMPARE(a->from, b->from);
}

static int by_lock(const void *left, const void *right)
{
    const hold_t *a = left;
    const hold_t *b = right;

    if (a->lock != b->lock)
        return COMPARE(a->lock, b->lock);
    return a->from != b->from ? COMPARE(a->from, b->from) : COMPARE(a->process, b->process);
}

static int by_finish(const void *left, const void *right)
{
    const finish_t *a = left;
    const finish_t *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->process, b->process);
}

static int by_arrival(const void *left, const void *right)
{
    const arrival_t *a = left;
    const arrival_t *b = right;
    return a->time != b->time ? COMPARE(a->time, b->time) : COMPARE(a->process, b->process);
}

static int by_move(const void *left, const void *right)
{
    return COMPARE(((const positions_t *)left)->time, ((const positions_t *)right)->time);
}

static void sort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

static picos_t in_window(const recording_t *recording, picos_t time)
{
    time -= recording->start;
    if (time < 0)
        return 0;
    return time < recording->length ? time : recording->length;
}

static int lock_at(const lock_index_t *index, const void *address)
{
    const lock_key_t *key =
        bsearch(&(lock_key_t){address, 0}, index->keys, index->count, sizeof *key, by_address);
    return key != NULL ? key->lock : NO_LOCK;
}

/* Lists the locks that every recording has. Returns how many. */
static size_t list_usual_locks(const server_t *server, lock_key_t *keys)
{
    const void *const single[MOST_SINGLE_LOCKS] = {
        &server->xlog->write.lock,       &server->xlog->buffer_mapping.lock,
        &server->xact->xid_gen.lock,     &server->xact->proc_array.lock,
        &server->xact->clog_banks->lock, &server->xlog->insertpos_lck,
        &server->xlog->info_lck,
    };
    int count = 0;

    for (; count < server->config.insertion_locks; count++)
        keys[count] = (lock_key_t){&server->xlog->insertion_locks[count].lock, count};
    for (int i = 0; single[i] != NULL; i++, count++)
        keys[count] = (lock_key_t){single[i], count};
    return (size_t)count;
}

/* Adds the other locks that were slept on, each once. */
static void list_awaited_locks(const recorder_t *recorder, lock_index_t *index)
{
    const stretch_t *stretches = recorder->stretches.items;
    lock_key_t *others = index->keys + index->count;
    size_t count = 0;

    for (size_t i = 0; i < recorder->stretches.count; i++)
        if (stretches[i].lock != NULL && lock_at(index, stretches[i].lock) == NO_LOCK)
            others[count++].address = stretches[i].lock;
    sort(others, count, sizeof *others, by_address);
    for (size_t i = 0; i < count; i++) {
        if (i == 0 || others[i].address != index->keys[index->count - 1].address) {
            index->keys[index->count] = (lock_key_t){others[i].address, (int)index->count};
            index->count++;
        }
    }
}

static void name_lock(const server_t *server, const void *address, recorded_lock_t *lock)
{
    const shared_place_t place = shared_place(server, address);
    label_t *name = &lock->name;

    lock->spinlock = address == &server->xlog->insertpos_lck || address == &server->xlog->info_lck;
    if (!lock->spinlock) /* the wait event names even a lock that places.c does not know */
        snprintf(name->text, sizeof name->text, place.number == ONLY_ONE ? "%s" : "%s %d",
                 wait_event_name(((const lwlock_t *)address)->event), place.number);
    else
        snprintf(name->text, sizeof name->text, "%s", place.name);
}

static bool arrange_locks(const recorder_t *recorder, recording_t *recording, lock_index_t *index)
{
    const server_t *server = recorder->follower.simulation.server;
    const size_t most =
        (size_t)server->config.insertion_locks + MOST_SINGLE_LOCKS + recorder->stretches.count;

    index->keys = calloc(most, sizeof *index->keys);
    if (index->keys == NULL)
        return false;
    index->count = list_usual_locks(server, index->keys);
    sort(index->keys, index->count, sizeof *index->keys, by_address);
    list_awaited_locks(recorder, index);
    sort(index->keys, index->count, sizeof *index->keys, by_address);

    recording->locks = calloc(index->count + 1, sizeof *recording->locks);
    if (recording->locks == NULL)
        return false;
    recording->lock_count = (int)index->count;
    recording->insertion_lock_count = server->config.insertion_locks;
    for (size_t i = 0; i < index->count; i++)
        name_lock(server, index->keys[i].address, &recording->locks[index->keys[i].lock]);
    return true;
}

static void name_process(const server_t *server, int number, recorded_process_t *process)
{
    const int backends = server->config.clients;
    label_t *name = &process->name;

    process->role = ROLE_AUXILIARY;
    if (number < backends) {
        process->role = ROLE_BACKEND;
        snprintf(name->text, sizeof name->text, "backend %d", number);
    } else if (number >= server->proc_count) {
        process->role = ROLE_CLIENT;
        snprintf(name->text, sizeof name->text, "client %d", number - server->proc_count);
    } else if (number >= server->proc_count - server->config.standbys) {
        snprintf(name->text, sizeof name->text, "walsender %d",
                 number - server->proc_count + server->config.standbys);
    } else {
        snprintf(name->text, sizeof name->text, "%s",
                 number == backends ? "WAL writer" : "checkpointer");
    }
}

static bool arrange_spans(const recorder_t *recorder, recording_t *recording,
                          const lock_index_t *index)
{
    const server_t *server = recorder->follower.simulation.server;
    const stretch_t *stretches = recorder->stretches.items;

    recording->backend_count = server->config.clients;
    recording->process_count = recorder->follower.process_count;
    recording->processes = calloc((size_t)recording->process_count, sizeof(recorded_process_t));
    recording->span_count = recorder->stretches.count;
    recording->spans = calloc(recording->span_count + 1, sizeof(time_span_t));
    if (recording->processes == NULL || recording->spans == NULL)
        return false;

    for (size_t i = 0; i < recording->span_count; i++)
        recording->spans[i] = (time_span_t){
            in_window(recording, stretches[i].from), in_window(recording, stretches[i].to),
            stretches[i].process, lock_at(index, stretches[i].lock), stretches[i].doing};
    sort(recording->spans, recording->span_count, sizeof(time_span_t), by_process);
    for (size_t i = 0; i < recording->span_count; i++) {
        const time_span_t *span = &recording->spans[i];
        recorded_process_t *process = &recording->processes[span->process];
        if (process->span_count++ == 0)
            process->spans = span;
        if (span->lock != NO_LOCK && span->doing.state == TASK_SLEEPING)
            recording->locks[span->lock].waited +=
                (double)(span->to - span->from) / (double)recording->length;
    }
    for (int i = 0; i < recording->process_count; i++)
        name_process(server, i, &recording->processes[i]);
    return true;
}

static bool arrange_holds(const recorder_t *recorder, recording_t *recording,
                          const lock_index_t *index)
{
    const raw_hold_t *raw = recorder->holds.items;
    picos_t counted_to = 0;

    recording->holds = calloc(recorder->holds.count + 1, sizeof(hold_t));
    if (recording->holds == NULL)
        return false;
    for (size_t i = 0; i < recorder->holds.count; i++) {
        const hold_t hold = {in_window(recording, raw[i].hold.from),
                             in_window(recording, raw[i].hold.to), raw[i].hold.process,
                             lock_at(index, raw[i].lock), raw[i].hold.shared};
        if (hold.lock != NO_LOCK && hold.to > hold.from)
            recording->holds[recording->hold_count++] = hold;
    }
    sort(recording->holds, recording->hold_count, sizeof(hold_t), by_lock);

    for (size_t i = 0; i < recording->hold_count; i++) {
        const hold_t *hold = &recording->holds[i];
        recorded_lock_t *lock = &recording->locks[hold->lock];
        if (lock->hold_count++ == 0)
            lock->holds = hold;
        if (lock->hold_count == 1 || counted_to < hold->from)
            counted_to = hold->from;
        if (counted_to < hold->to) {
            lock->held += (double)(hold->to - counted_to) / (double)recording->length;
            counted_to = hold->to;
        }
    }
    return true;
}

static bool arrange_positions(recorder_t *recorder, recording_t *recording)
{
    positions_t *moves = recorder->moves.items;
    positions_t *last = calloc(recorder->moves.count + 1, sizeof *last);

    recording->positions = last;
    if (last == NULL)
        return false;
    *last = recorder->before;
    sort(moves, recorder->moves.count, sizeof *moves, by_move);
    for (size_t i = 0; i < recorder->moves.count; i++) {
        const picos_t time = in_window(recording, moves[i].time);
        if (time > last->time) {
            last[1] = last[0];
            (++last)->time = time;
        }
        positions_advance(last, &moves[i]);
    }
    recording->position_count = (size_t)(last - recording->positions) + 1;
    return true;
}

/* The recording takes over these arrays from the recorder. */
static void arrange_point_events(recorder_t *recorder, recording_t *recording)
{
    recording->wakes = recorder->wakes.items;
    recording->wake_count = recorder->wakes.count;
    recording->finishes = recorder->finishes.items;
    recording->finish_count = recorder->finishes.count;
    recording->arrivals = recorder->arrivals.items;
    recording->arrival_count = recorder->arrivals.count;
    recorder->wakes = recorder->finishes = recorder->arrivals = (vector_t){0};

    for (size_t i = 0; i < recording->arrival_count; i++)
        recording->arrivals[i].time = in_window(recording, recording->arrivals[i].time);
    sort(recording->arrivals, recording->arrival_count, sizeof(arrival_t), by_arrival);
    for (size_t i = 0; i < recording->wake_count; i++)
        recording->wakes[i].time = in_window(recording, recording->wakes[i].time);
    for (size_t i = 0; i < recording->finish_count; i++)
        recording->finishes[i].time = in_window(recording, recording->finishes[i].time);
    sort(recording->finishes, recording->finish_count, sizeof(finish_t), by_finish);
}

bool recorder_arrange(recorder_t *recorder, recording_t *recording)
{
    lock_index_t index = {0};

    arrange_point_events(recorder, recording);
    const bool arranged = !recorder->out_of_memory && arrange_locks(recorder, recording, &index) &&
                          arrange_spans(recorder, recording, &index) &&
                          arrange_holds(recorder, recording, &index) &&
                          arrange_positions(recorder, recording);
    free(index.keys);
    return arranged;
}
