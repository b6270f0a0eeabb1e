/*
 * The events are one flat list of numbers. Each event is the ticks since the one before, its kind,
 * and its values. Events at different times are always at least a tick apart, so that the page sees
 * them in their true order. The only words are walsim's own, so nothing needs escaping, in JSON or
 * in a page.
 */
#include "formats/trace/recording_json.h"

#include <inttypes.h>
#include <stdlib.h>

#include "formats/trace/replay_events.h"

#define TICK (PICOS_PER_NS / 10)

static const struct {
    const char *word;
    int values;
} event_kinds[REPLAY_KIND_COUNT] = {
#define X(id, word, values) {word, values},
    REPLAY_EVENT_KINDS(X)
#undef X
};

static const char *const lock_kinds[AWAIT_COUNT] = {
    [AWAIT_LWLOCK] = "lwlock",        [AWAIT_TRANSACTION] = "transaction",
    [AWAIT_TUPLE] = "tuple",          [AWAIT_EXTENSION] = "extension",
    [AWAIT_GROUP] = "group",          [AWAIT_STANDBY] = "standby",
    [AWAIT_CONDITION] = "condition",  [AWAIT_KERNEL_PAGE] = "kernel",
    [AWAIT_SPINLOCK] = "spinlock",    [AWAIT_WAIT_LIST] = "list",
    [AWAIT_BUFFER_HEADER] = "header", [AWAIT_PREV_LINK] = "link",
};

static const char *comma(size_t index)
{
    return index > 0 ? "," : "";
}

static void write_names(FILE *stream, const recording_t *recording)
{
    fputs("\"doings\":[", stream);
    for (int i = 0; replay_doing_word(i) != NULL; i++)
        fprintf(stream, "%s\"%s\"", comma((size_t)i), replay_doing_word(i));
    fputs("],\n\"kinds\":[", stream);
    for (size_t i = 0; i < REPLAY_KIND_COUNT; i++)
        fprintf(stream, "%s[\"%s\",%d]", comma(i), event_kinds[i].word, event_kinds[i].values);
    fputs("],\n\"processes\":[", stream);
    for (size_t i = 0; i < (size_t)recording->process_count; i++)
        fprintf(stream, "%s\"%s\"", comma(i), recording->processes[i].name.text);
    fputs("],\n\"locks\":[", stream);
    for (size_t i = 0; i < (size_t)recording->lock_count; i++)
        fprintf(stream, "%s[\"%s\",\"%s\"]", comma(i), recording->locks[i].name.text,
                lock_kinds[recording->locks[i].kind]);
    fputs("],\n", stream);
}

/* The length and the trigger's time come last, since they depend on the events' ticks. */
static void write_events(FILE *stream, const recording_t *recording, const vector_t *list)
{
    const replay_event_t *events = list->items;
    int64_t ticks = 0;
    int64_t trigger_ticks = 0;

    fputs("\"events\":[", stream);
    for (size_t i = 0; i < list->count; i++) {
        const replay_event_t *event = &events[i];
        const int64_t due = event->time / TICK - ticks;
        const int64_t gap = i == 0 || event->time == event[-1].time ? 0 : due > 1 ? due : 1;

        ticks += gap;
        if (recording->trigger != NULL && event->time <= recording->trigger->from)
            trigger_ticks = ticks;
        fprintf(stream, "%s%" PRId64 ",%d", comma(i), gap, (int)event->kind);
        for (int j = 0; j < event_kinds[event->kind].values; j++)
            fprintf(stream, ",%" PRId64, event->values[j]);
    }
    fprintf(stream, "],\n\"length\":%" PRId64,
            ticks < recording->length / TICK ? recording->length / TICK : ticks + 1);
    if (recording->trigger != NULL)
        fprintf(stream, ",\"trigger\":{\"time\":%" PRId64 ",\"process\":%d}", trigger_ticks,
                recording->trigger->process);
}

bool recording_write_json(FILE *stream, const recording_t *recording)
{
    const positions_t *first = recording->positions;
    const vector_t events = replay_events(recording);

    fprintf(stream,
            "{\"ticksPerNs\":%d,\"bufferBytes\":%" PRIu64 ",\"cpus\":%d,\"sockets\":%d,"
            "\"insertionLocks\":%d,\"lineLock\":%d,\n",
            (int)(PICOS_PER_NS / TICK), recording->ring_bytes, recording->cpus, recording->sockets,
            recording->insertion_lock_count, recording->fetched_lock);
    fprintf(stream,
            "\"positions\":{\"insert\":%" PRIu64 ",\"write\":%" PRIu64 ",\"flush\":%" PRIu64 "},\n",
            first->insert, first->write, first->flush);
    write_names(stream, recording);
    if (!events.lost)
        write_events(stream, recording, &events);
    fputc('}', stream);
    free(events.items);
    return !events.lost;
}
