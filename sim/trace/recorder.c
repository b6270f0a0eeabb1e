/*
 * The recorder listens from the start, so that it knows which locks are held when the window opens.
 */
#include "sim/trace/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static void vector_add(recorder_t *recorder, vector_t *vector, const void *item, size_t size)
{
    void *items = array_reserve(vector->items, &vector->capacity, vector->count + 1, size);

    if (items == NULL) {
        recorder->out_of_memory = true;
        return;
    }
    vector->items = items;
    memcpy((char *)vector->items + vector->count++ * size, item, size);
}

static void keep(recorder_t *recorder, vector_t *vector, const void *item, size_t size)
{
    if (recorder->recording)
        vector_add(recorder, vector, item, size);
}

static picos_t now(const recorder_t *recorder)
{
    return simulated_time(recorder->follower.simulation.machine);
}

static lsn_t further(lsn_t a, lsn_t b)
{
    return a > b ? a : b;
}

void positions_advance(positions_t *positions, const positions_t *move)
{
    positions->flush = further(positions->flush, move->flush);
    positions->write = further(further(positions->write, move->write), positions->flush);
    positions->insert = further(further(positions->insert, move->insert), positions->write);
    positions->initialized = further(positions->initialized, move->initialized);
}

static void move(recorder_t *recorder, positions_t positions)
{
    if (!recorder->recording)
        positions_advance(&recorder->before, &positions);
    keep(recorder, &recorder->moves, &positions, sizeof positions);
}

static void on_stretch(void *context, const stretch_t *stretch)
{
    recorder_t *recorder = context;
    const lsn_t written = recorder->holdings[stretch->process].writing;

    keep(recorder, &recorder->stretches, stretch, sizeof *stretch);
    if (stretch->doing.wait == WAIT_IO_WAL_WRITE && stretch->next_wait != WAIT_IO_WAL_WRITE)
        move(recorder, (positions_t){.time = stretch->to, .write = written});
}

static void on_wake(void *context, int process, int waker)
{
    recorder_t *recorder = context;
    keep(recorder, &recorder->wakes, &(wake_t){now(recorder), waker, process}, sizeof(wake_t));
}

static void on_transfer(void *context, const line_transfer_t *transfer)
{
    recorder_t *recorder = context;
    const arrival_t arrival = {now(recorder) + transfer->stall, transfer->stall, transfer->process,
                               transfer->cpu};

    if (transfer->line == &recorder->follower.simulation.server->xlog->insertpos_lck)
        keep(recorder, &recorder->arrivals, &arrival, sizeof arrival);
}

static void acquire(recorder_t *recorder, const note_t *note)
{
    const raw_hold_t raw = {note->lock,
                            {.from = note->time,
                             .process = note->proc_number,
                             .shared = note->kind == NOTE_LOCKED_SHARED}};
    vector_add(recorder, &recorder->holdings[note->proc_number].held, &raw, sizeof raw);
}

static void release(recorder_t *recorder, const note_t *note)
{
    vector_t *vector = &recorder->holdings[note->proc_number].held;
    raw_hold_t *held = vector->items;

    for (size_t i = vector->count; i-- > 0;) {
        if (held[i].lock == note->lock) {
            held[i].hold.to = note->time;
            keep(recorder, &recorder->holds, &held[i], sizeof *held);
            held[i] = held[--vector->count];
            return;
        }
    }
}

static void on_note(void *context, const note_t *note)
{
    recorder_t *recorder = context;

    switch (note->kind) {
    case NOTE_LOCKED:
    case NOTE_LOCKED_SHARED:
        acquire(recorder, note);
        break;
    case NOTE_UNLOCKED:
        release(recorder, note);
        break;
    case NOTE_RESERVED:
        move(recorder, (positions_t){.time = note->time, .insert = position_to_end_lsn(note->to)});
        break;
    case NOTE_INITIALIZED:
        move(recorder, (positions_t){.time = note->time, .initialized = note->to});
        break;
    case NOTE_WRITTEN: /* the position moves when the system call returns */
        recorder->holdings[note->proc_number].writing = note->to;
        break;
    case NOTE_FLUSHED:
        move(recorder, (positions_t){.time = note->time, .flush = note->to});
        break;
    case NOTE_FINISHED:
        keep(recorder, &recorder->finishes, &(finish_t){note->time, note->proc_number},
             sizeof(finish_t));
        break;
    default:
        break;
    }
}

bool recorder_open(recorder_t *recorder, const scenario_t *scenario, seed_t seed,
                   failure_t *failure)
{
    const listener_t listener = {.stretch = on_stretch,
                                 .wake = on_wake,
                                 .transfer = on_transfer,
                                 .note = on_note,
                                 .context = recorder};

    *recorder = (recorder_t){0};
    if (!follower_open(&recorder->follower, scenario, seed, listener, failure))
        return false;
    recorder->holdings = calloc((size_t)recorder->follower.process_count, sizeof(holdings_t));
    if (recorder->holdings == NULL) {
        follower_close(&recorder->follower);
        return fail_no_memory(failure);
    }

    const xlog_ctl_t *xlog = recorder->follower.simulation.server->xlog;
    move(recorder, (positions_t){.flush = xlog->flush_result.value,
                                 .initialized = xlog->initialized_up_to.value});
    return true;
}

void recorder_close(recorder_t *recorder)
{
    for (int i = 0; i < recorder->follower.process_count; i++)
        free(recorder->holdings[i].held.items);
    free(recorder->holdings);
    free(recorder->stretches.items);
    free(recorder->holds.items);
    free(recorder->wakes.items);
    free(recorder->arrivals.items);
    free(recorder->finishes.items);
    free(recorder->moves.items);
    follower_close(&recorder->follower);
}

void recorder_start(recorder_t *recorder)
{
    follower_cut(&recorder->follower);
    recorder->recording = true;
}

void recorder_stop(recorder_t *recorder)
{
    follower_cut(&recorder->follower);
    for (int i = 0; i < recorder->follower.process_count; i++) {
        raw_hold_t *held = recorder->holdings[i].held.items;
        for (size_t j = 0; j < recorder->holdings[i].held.count; j++) {
            held[j].hold.to = now(recorder);
            keep(recorder, &recorder->holds, &held[j], sizeof *held);
        }
    }
    recorder->recording = false;
}
