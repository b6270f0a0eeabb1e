/* Each interval of the recording becomes an event at its start, and one at its end. */
#include "formats/trace/replay_events.h"

#include <stdlib.h>

/* A replay shows whether a process has a CPU, so it tells apart more than a timeline does. */
enum {
    DOING_WAKING = TIMELINE_KIND_COUNT,
    DOING_COMMIT_DELAY,
    DOING_COUNT
};

typedef struct {
    const recording_t *recording;
    vector_t events;
} list_t;

const char *replay_doing_word(int doing)
{
    if (doing < TIMELINE_KIND_COUNT)
        return timeline_kind_trigger((timeline_kind_t)doing);
    return doing == DOING_WAKING ? "waking" : doing == DOING_COMMIT_DELAY ? "commit-delay" : NULL;
}

/*
 * The page knows from the locks who spins and who inserts, which keeps those in step with the
 * holders that it shows. So neither is told here.
 */
static int doing_of(process_state_t doing)
{
    if (doing.state == TASK_RUNNABLE)
        return TIMELINE_NO_CPU;
    if (is_waking(doing))
        return DOING_WAKING;
    if (doing.state == TASK_SLEEPING && doing.activity == ACTIVITY_SYNC &&
        (doing.wait == WAIT_NONE || doing.wait == WAIT_COMMIT_DELAY))
        return DOING_COMMIT_DELAY;
    if (doing.detour == DETOUR_SPIN)
        doing.detour = DETOUR_NONE;
    doing.inserting = true;
    return (int)timeline_kind_of(doing);
}

/* What lasts to the end of the recording has not ended there. */
static void add(list_t *list, picos_t time, replay_kind_t kind, int64_t first, int64_t second)
{
    const replay_event_t event = {time, list->events.count, kind, {first, second}};

    if (time < list->recording->length)
        vector_add(&list->events, &event, sizeof event);
}

static void add_span(list_t *list, const time_span_t *span)
{
    const process_state_t doing = span->doing;
    const process_state_t before =
        span->from > 0 ? span[-1].doing : (process_state_t){.cpu = NO_CPU};

    if (span->from == 0 || doing_of(doing) != doing_of(before))
        add(list, span->from, REPLAY_ACT, span->process, doing_of(doing));
    if (doing.cpu != before.cpu)
        add(list, span->from, REPLAY_RUN, span->process, doing.cpu);
    if (doing.ring_full != before.ring_full)
        add(list, span->from, REPLAY_MAKE_ROOM, span->process, doing.ring_full);
}

/* Until it is sorted, a join has the index of its wait in place of its lock. */
static void add_wait(list_t *list, const lock_wait_t *wait)
{
    if (list->recording->locks[wait->lock].kind >= AWAIT_SPINLOCK) {
        add(list, wait->from, REPLAY_SPIN, wait->process, wait->lock);
        add(list, wait->to, REPLAY_SPIN, wait->process, NO_LOCK);
        return;
    }
    add(list, wait->from, REPLAY_JOIN, wait->process, wait - list->recording->waits);
    if (wait->waker != NO_TASK)
        add(list, wait->dequeued, REPLAY_DEQUEUE, wait->waker, wait->process);
    add(list, wait->to, REPLAY_LEAVE, wait->process, 0);
}

static void add_moves(list_t *list, const positions_t *at)
{
    if (at->insert > at[-1].insert)
        add(list, at->time, REPLAY_RESERVE, (int64_t)(at->insert - at[-1].insert), 0);
    if (at->write > at[-1].write)
        add(list, at->time, REPLAY_WRITE, (int64_t)(at->write - at[-1].write), 0);
    if (at->flush > at[-1].flush)
        add(list, at->time, REPLAY_FLUSH, (int64_t)(at->flush - at[-1].flush), 0);
}

static void add_all(list_t *list)
{
    const recording_t *recording = list->recording;

    for (size_t i = 0; i < recording->span_count; i++)
        add_span(list, &recording->spans[i]);
    for (size_t i = 0; i < recording->hold_count; i++) {
        const hold_t *hold = &recording->holds[i];
        add(list, hold->from, hold->shared ? REPLAY_SHARE : REPLAY_TAKE, hold->process, hold->lock);
        add(list, hold->to, REPLAY_RELEASE, hold->process, hold->lock);
    }
    for (size_t i = 0; i < recording->wait_count; i++)
        add_wait(list, &recording->waits[i]);
    for (size_t i = 0; i < recording->fetch_count; i++) {
        const fetch_t *fetch = &recording->fetches[i];
        add(list, fetch->from, REPLAY_ASK, fetch->process, 0);
        add(list, fetch->to, REPLAY_RECEIVE, fetch->process, fetch->cpu);
    }
    for (size_t i = 0; i < recording->wake_count; i++) {
        const wake_t *wake = &recording->wakes[i];
        if (wake->waker != NO_TASK && recording->processes[wake->waker].role != ROLE_CLIENT &&
            recording->processes[wake->woken].role != ROLE_CLIENT)
            add(list, wake->time, REPLAY_WAKE, wake->waker, wake->woken);
    }
    for (size_t i = 1; i < recording->position_count; i++)
        add_moves(list, &recording->positions[i]);
}

static int by_time(const void *left, const void *right)
{
    const replay_event_t *a = left;
    const replay_event_t *b = right;

    if (a->time != b->time)
        return a->time > b->time ? 1 : -1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

/* Works out where in its queue each process joins. `queued` has the wait of each that is in one. */
static void place_joins(const list_t *list, const lock_wait_t **queued)
{
    replay_event_t *events = list->events.items;

    for (replay_event_t *event = events; event < events + list->events.count; event++) {
        if (event->kind == REPLAY_DEQUEUE || event->kind == REPLAY_LEAVE)
            queued[event->values[event->kind == REPLAY_DEQUEUE]] = NULL;
        if (event->kind != REPLAY_JOIN)
            continue;

        const lock_wait_t *wait = &list->recording->waits[event->values[1]];
        event->values[1] = wait->lock;
        event->values[2] = wait->mode;
        for (int i = 0; i < list->recording->process_count; i++)
            event->values[3] +=
                queued[i] != NULL && queued[i]->lock == wait->lock && queued[i]->rank <= wait->rank;
        queued[wait->process] = wait;
    }
}

vector_t replay_events(const recording_t *recording)
{
    const lock_wait_t **queued = calloc((size_t)recording->process_count, sizeof(lock_wait_t *));
    list_t list = {.recording = recording};

    add_all(&list);
    list.events.lost |= queued == NULL;
    if (!list.events.lost && list.events.count > 0) {
        qsort(list.events.items, list.events.count, sizeof(replay_event_t), by_time);
        place_joins(&list, queued);
    }
    free((void *)queued);
    return list.events;
}
