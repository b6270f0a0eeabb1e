/* The search records the simulation piece by piece, and judges the moments in each piece. */
#include "sim/trace/trigger.h"

enum {
    PIECE_EVENTS = 40000,
    MOST_PIECES = 4,       /* that are searched once there is a sighting */
    MOST_CANDIDATES = 200, /* that are judged in a piece */
    ENOUGH_WAITERS = 3,    /* a longer queue shows no more */
};

static bool covers(picos_t from, picos_t to, picos_t time)
{
    return from <= time && time < to;
}

/*
 * Whether the lock is held by `process`, or else by some other process. A holder that is waking up
 * does not count, because what it was held up by is already over.
 */
static bool is_held(const recording_t *recording, int lock, int process, bool by_it, picos_t time)
{
    const recorded_lock_t *own = &recording->locks[lock];

    for (size_t i = 0; i < own->hold_count && own->holds[i].from <= time; i++) {
        const hold_t *hold = &own->holds[i];
        if (time < hold->to && (hold->process == process) == by_it &&
            !is_waking(recording_span_at(recording, hold->process, time)->doing))
            return true;
    }
    return false;
}

/* The lock that the process sleeps or spins for, or NO_LOCK. */
static int awaited_lock(const recording_t *recording, int process, picos_t time)
{
    for (size_t i = 0; i < recording->wait_count; i++) {
        const lock_wait_t *wait = &recording->waits[i];
        if (wait->process == process && covers(wait->from, wait->dequeued, time))
            return wait->lock;
    }
    return NO_LOCK;
}

/* Counts those who wait with the backend or, if it does not wait, those who wait for it. */
static int score(const recording_t *recording, const time_span_t *span)
{
    const int awaited = awaited_lock(recording, span->process, span->from);
    int waiters = 0;

    if (awaited != NO_LOCK && !is_held(recording, awaited, span->process, false, span->from))
        return 0;
    for (size_t i = 0; i < recording->wait_count && waiters < ENOUGH_WAITERS; i++) {
        const lock_wait_t *wait = &recording->waits[i];
        if (covers(wait->from, wait->dequeued, span->from))
            waiters += awaited != NO_LOCK
                           ? wait->lock == awaited
                           : is_held(recording, wait->lock, span->process, true, span->from);
    }
    /* With full WAL buffers the backend holds up an insertion lock too, which shows still more. */
    return waiters > 0 && span->doing.ring_full ? waiters + ENOUGH_WAITERS : waiters;
}

static void judge_piece(const recording_t *piece, timeline_kind_t kind, sighting_t *best)
{
    const size_t events =
        piece->span_count + piece->hold_count + piece->wait_count + piece->fetch_count;
    int candidates = 0;

    for (size_t i = 0; i < piece->span_count && candidates < MOST_CANDIDATES; i++) {
        const time_span_t *span = &piece->spans[i];

        if (span->process >= piece->backend_count || span->from == 0 ||
            timeline_kind_of(span->doing) != kind || timeline_kind_of(span[-1].doing) == kind ||
            is_waking(span->doing))
            continue;
        candidates++;

        const sighting_t seen = {true, piece->start + span->from, span->process, score(piece, span),
                                 (double)piece->length / (double)events};
        if (!best->found || seen.score > best->score ||
            (seen.score == best->score && seen.time < best->time))
            *best = seen;
    }
}

bool trigger_search(recorder_t *recorder, timeline_kind_t kind, window_t searched,
                    sighting_t *sighting, failure_t *failure)
{
    int pieces = 0;

    *sighting = (sighting_t){0};
    while (searched.length > 0 && pieces < MOST_PIECES && sighting->score < ENOUGH_WAITERS) {
        recording_t piece;

        if (!recorder_record(recorder, searched, 0, PIECE_EVENTS, &piece, failure))
            return false;
        judge_piece(&piece, kind, sighting);
        pieces += sighting->found;
        searched.start += piece.length;
        searched.length -= piece.length;
        recording_free(&piece);
    }
    return true;
}
