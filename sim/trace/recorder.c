/*
 * The recorder listens from the start, so that it knows who holds each lock and who waits for it
 * when the window opens.
 */
#include "sim/trace/recorder.h"

#include <stdlib.h>
#include <string.h>

/* How often the size of the recording is checked. A large machine can fill it in a few steps. */
#define FIRST_STEP PICOS_PER_US
#define LATER_STEP (10 * PICOS_PER_US)
#define FIRST_STEPS_END (200 * PICOS_PER_US)

enum {
    FEWEST_TO_FORGET = 256
};

static void keep(const recorder_t *recorder, vector_t *vector, const void *item, size_t size)
{
    if (recorder->recording)
        vector_add(vector, item, size);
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
    positions_advance(&recorder->latest, &positions);
    keep(recorder, &recorder->moves, &positions, sizeof positions);
}

static void on_stretch(void *context, const stretch_t *stretch)
{
    recorder_t *recorder = context;
    const lsn_t written = recorder->writing[stretch->process];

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
    const server_t *server = recorder->follower.simulation.server;
    const fetch_t fetch = {now(recorder), now(recorder) + transfer->stall, transfer->process,
                           transfer->cpu};

    if (transfer->line == &server->xlog->insertpos_lck)
        vector_add(&recorder->insertpos_fetches, &fetch, sizeof fetch);
    else if (transfer->line == &server->xact->proc_array)
        vector_add(&recorder->proc_array_fetches, &fetch, sizeof fetch);
}

static size_t count_intervals(const recorder_t *recorder)
{
    return recorder->locks.holds.count + recorder->locks.waits.count +
           recorder->insertpos_fetches.count + recorder->proc_array_fetches.count;
}

_Static_assert(offsetof(raw_hold_t, hold.to) == offsetof(fetch_t, to) &&
                   offsetof(raw_wait_t, wait.to) == offsetof(fetch_t, to),
               "drop_ended finds the end of each in one place");

static void drop_ended(vector_t *intervals, size_t size, picos_t time)
{
    char *items = intervals->items;
    size_t kept = 0;

    for (size_t i = 0; i < intervals->count; i++)
        if (*(const picos_t *)(items + i * size + offsetof(fetch_t, to)) > time)
            memmove(items + kept++ * size, items + i * size, size);
    intervals->count = kept;
}

/*
 * A process runs ahead of the simulation, so a hold or a wait that is noted before the window can
 * end within it. So all are logged, and those that are really over are dropped from time to time.
 */
static void forget_the_past(recorder_t *recorder)
{
    drop_ended(&recorder->locks.holds, sizeof(raw_hold_t), now(recorder));
    drop_ended(&recorder->locks.waits, sizeof(raw_wait_t), now(recorder));
    drop_ended(&recorder->insertpos_fetches, sizeof(fetch_t), now(recorder));
    drop_ended(&recorder->proc_array_fetches, sizeof(fetch_t), now(recorder));
    recorder->forget_at = 2 * count_intervals(recorder) + FEWEST_TO_FORGET;
}

static void on_note(void *context, const note_t *note)
{
    recorder_t *recorder = context;

    lock_log_note(&recorder->locks, note);
    if (!recorder->recording && count_intervals(recorder) > recorder->forget_at)
        forget_the_past(recorder);
    switch (note->kind) {
    case NOTE_RESERVED:
        move(recorder, (positions_t){.time = note->time, .insert = position_to_end_lsn(note->to)});
        break;
    case NOTE_INITIALIZED:
        move(recorder, (positions_t){.time = note->time, .initialized = note->to});
        break;
    case NOTE_WRITTEN: /* the position moves when the system call returns */
        recorder->writing[note->proc_number] = note->to;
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

    const server_t *server = recorder->follower.simulation.server;
    recorder->writing = calloc((size_t)recorder->follower.process_count, sizeof(lsn_t));
    if (!lock_log_open(&recorder->locks, server) || recorder->writing == NULL) {
        recorder_close(recorder);
        return fail_no_memory(failure);
    }
    move(recorder, (positions_t){.flush = server->xlog->flush_result.value,
                                 .initialized = server->xlog->initialized_up_to.value});
    return true;
}

void recorder_close(recorder_t *recorder)
{
    lock_log_close(&recorder->locks);
    free(recorder->writing);
    free(recorder->stretches.items);
    free(recorder->wakes.items);
    free(recorder->insertpos_fetches.items);
    free(recorder->proc_array_fetches.items);
    free(recorder->finishes.items);
    free(recorder->moves.items);
    follower_close(&recorder->follower);
}

static bool has_lost_events(const recorder_t *recorder)
{
    return lock_log_has_lost(&recorder->locks) || recorder->stretches.lost ||
           recorder->wakes.lost || recorder->insertpos_fetches.lost ||
           recorder->proc_array_fetches.lost || recorder->finishes.lost || recorder->moves.lost;
}

static size_t count_events(const recorder_t *recorder)
{
    return recorder->stretches.count + count_intervals(recorder);
}

bool recorder_record(recorder_t *recorder, window_t window, picos_t shortest, size_t most_events,
                     recording_t *recording, failure_t *failure)
{
    machine_t *machine = recorder->follower.simulation.machine;

    simulated_run_until(machine, window.start);
    follower_cut(&recorder->follower);
    forget_the_past(recorder);
    recorder->stretches.count = recorder->moves.count = 0;
    recorder->before = recorder->latest;
    recorder->recording = true;

    *recording = (recording_t){.start = window.start};
    do {
        const picos_t left = window.length - recording->length;
        const picos_t step = recording->length < FIRST_STEPS_END ? FIRST_STEP : LATER_STEP;

        recording->length += left < step ? left : step;
        simulated_run_until(machine, window.start + recording->length);
    } while (recording->length < window.length && !has_lost_events(recorder) &&
             (recording->length <= shortest || count_events(recorder) < most_events));
    follower_cut(&recorder->follower);
    lock_log_cut(&recorder->locks, now(recorder));
    recorder->recording = false;
    recording->cut_short = recording->length < window.length;
    recording->ring_bytes = recorder->follower.simulation.server->config.ring_pages * WAL_PAGE_SIZE;

    const bool arranged = simulated_is_sound(machine, failure) &&
                          ((!has_lost_events(recorder) && recorder_arrange(recorder, recording)) ||
                           fail_no_memory(failure));
    if (!arranged)
        recording_free(recording);
    return arranged;
}
