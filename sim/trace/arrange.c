/*
 * Turns a recorder's raw events into a recording: sorts them, makes their times relative to the
 * window, and names the processes.
 */
#include <stdio.h>
#include <stdlib.h>

#include "sim/trace/lock_index.h"
#include "sim/trace/recorder.h"

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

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

static int by_leaving(const void *left, const void *right)
{
    const lock_wait_t *a = &((const raw_wait_t *)left)->wait;
    const lock_wait_t *b = &((const raw_wait_t *)right)->wait;

    if (a->dequeued != b->dequeued)
        return COMPARE(a->dequeued, b->dequeued);
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->process, b->process);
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
            stretches[i].process,
            stretches[i].lock != NULL ? lock_index_find(index, (lock_id_t){stretches[i].lock, 0})
                                      : NO_LOCK,
            stretches[i].doing};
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
    const raw_hold_t *raw = recorder->locks.holds.items;
    picos_t counted_to = 0;

    recording->holds = calloc(recorder->locks.holds.count + 1, sizeof(hold_t));
    if (recording->holds == NULL)
        return false;
    for (size_t i = 0; i < recorder->locks.holds.count; i++) {
        const hold_t hold = {in_window(recording, raw[i].hold.from),
                             in_window(recording, raw[i].hold.to), raw[i].hold.process,
                             lock_index_find(index, raw[i].lock), raw[i].hold.shared};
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

static bool arrange_waits(const recorder_t *recorder, recording_t *recording,
                          const lock_index_t *index)
{
    const raw_wait_t *raw = recorder->locks.waits.items;

    recording->waits = calloc(recorder->locks.waits.count + 1, sizeof(lock_wait_t));
    if (recording->waits == NULL)
        return false;
    for (size_t i = 0; i < recorder->locks.waits.count; i++) {
        lock_wait_t wait = raw[i].wait;

        wait.from = in_window(recording, wait.from);
        wait.to = in_window(recording, wait.to);
        wait.dequeued = in_window(recording, wait.dequeued);
        wait.lock = lock_index_find(index, raw[i].lock);
        if (wait.to > wait.from)
            recording->waits[recording->wait_count++] = wait;
    }
    return true;
}

static picos_t total_time(const vector_t *fetches)
{
    const fetch_t *each = fetches->items;
    picos_t total = 0;

    for (size_t i = 0; i < fetches->count; i++)
        total += each[i].to - each[i].from;
    return total;
}

static bool arrange_fetches(const recorder_t *recorder, recording_t *recording,
                            const lock_index_t *index)
{
    const server_t *server = recorder->follower.simulation.server;
    const bool of_proc_array =
        total_time(&recorder->proc_array_fetches) > total_time(&recorder->insertpos_fetches);
    const vector_t *fetches =
        of_proc_array ? &recorder->proc_array_fetches : &recorder->insertpos_fetches;
    const void *line =
        of_proc_array ? (const void *)&server->xact->proc_array : &server->xlog->insertpos_lck;

    recording->fetched_lock = lock_index_find(index, (lock_id_t){line, 0});
    recording->fetches = calloc(fetches->count + 1, sizeof(fetch_t));
    if (recording->fetches == NULL)
        return false;
    for (size_t i = 0; i < fetches->count; i++) {
        fetch_t fetch = ((const fetch_t *)fetches->items)[i];

        fetch.from = in_window(recording, fetch.from);
        fetch.to = in_window(recording, fetch.to);
        if (fetch.to > fetch.from)
            recording->fetches[recording->fetch_count++] = fetch;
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
    recorder->wakes = recorder->finishes = (vector_t){0};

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
    sort(recorder->locks.waits.items, recorder->locks.waits.count, sizeof(raw_wait_t), by_leaving);
    const bool arranged =
        lock_index_make(&index, &recorder->locks, recording) &&
        arrange_spans(recorder, recording, &index) && arrange_holds(recorder, recording, &index) &&
        arrange_waits(recorder, recording, &index) &&
        arrange_fetches(recorder, recording, &index) && arrange_positions(recorder, recording);
    free(index.keys);
    return arranged;
}
