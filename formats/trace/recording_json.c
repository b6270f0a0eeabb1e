/*
 * Lists of records are flat lists of numbers, with times in nanoseconds. The only words are
 * walsim's own, so nothing needs escaping, in JSON or in a page.
 */
#include "formats/trace/recording_json.h"

#include <inttypes.h>

/* The script's and the styles' word for each look. */
static const char *const look_styles[TIMELINE_KIND_COUNT] = {
    [TIMELINE_WORK] = "work",
    [TIMELINE_INSERT] = "insert",
    [TIMELINE_ZERO] = "zero",
    [TIMELINE_SCAN] = "scan",
    [TIMELINE_WRITE] = "write",
    [TIMELINE_SPIN] = "spin",
    [TIMELINE_FAULT] = "fault",
    [TIMELINE_SYNC] = "sync",
    [TIMELINE_NO_CPU] = "no-cpu",
    [TIMELINE_WAIT_LOCK] = "wait-insert",
    [TIMELINE_WAIT_SCAN] = "wait-scan",
    [TIMELINE_WAIT_MAPPING] = "wait-mapping",
    [TIMELINE_WAIT_WRITE] = "wait-write",
    [TIMELINE_WAIT_OTHER] = "wait-other",
    [TIMELINE_IDLE] = "idle",
};

static int64_t nanoseconds(picos_t time)
{
    return time / PICOS_PER_NS;
}

static const char *comma(size_t index)
{
    return index > 0 ? "," : "";
}

/* Start, look, awaited lock and CPU. Spans that would look alike are joined. */
static void write_spans(FILE *stream, const recorded_process_t *process)
{
    for (size_t i = 0; i < process->span_count; i++) {
        const time_span_t *span = &process->spans[i];
        const timeline_kind_t look = timeline_kind_of(span->doing);

        if (i == 0 || look != timeline_kind_of(span[-1].doing) || span->lock != span[-1].lock ||
            span->doing.cpu != span[-1].doing.cpu)
            fprintf(stream, "%s%" PRId64 ",%d,%d,%d", comma(i), nanoseconds(span->from), (int)look,
                    span->lock, span->doing.cpu);
    }
}

/* Start, end and holder. A hold of no length would be a step that shows nothing. */
static void write_holds(FILE *stream, const recorded_lock_t *lock)
{
    size_t written = 0;

    for (const hold_t *hold = lock->holds;
         lock->hold_count > 0 && hold < lock->holds + lock->hold_count; hold++)
        if (nanoseconds(hold->from) < nanoseconds(hold->to))
            fprintf(stream, "%s%" PRId64 ",%" PRId64 ",%d", comma(written++),
                    nanoseconds(hold->from), nanoseconds(hold->to), hold->process);
}

static void write_moments(FILE *stream, const recording_t *recording)
{
    fputs("\"wakes\":[", stream);
    for (size_t i = 0; i < recording->wake_count; i++) {
        const wake_t *wake = &recording->wakes[i];
        fprintf(stream, "%s%" PRId64 ",%d,%d", comma(i), nanoseconds(wake->time), wake->waker,
                wake->woken);
    }
    fputs("],\n\"arrivals\":[", stream);
    for (size_t i = 0; i < recording->arrival_count; i++) {
        const arrival_t *arrival = &recording->arrivals[i];
        fprintf(stream, "%s%" PRId64 ",%" PRId64 ",%d,%d", comma(i), nanoseconds(arrival->time),
                nanoseconds(arrival->waited), arrival->process, arrival->cpu);
    }
    fputs("],\n\"positions\":[", stream);
    for (size_t i = 0; i < recording->position_count; i++) {
        const positions_t *at = &recording->positions[i];

        if (i == 0 || at->insert != at[-1].insert || at->write != at[-1].write ||
            at->flush != at[-1].flush)
            fprintf(stream, "%s%" PRId64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, comma(i),
                    nanoseconds(at->time), at->insert, at->write, at->flush);
    }
    fputc(']', stream);
}

void recording_write_json(FILE *stream, const recording_t *recording)
{
    fprintf(stream,
            "{\"length\":%" PRId64 ",\"ring\":%" PRIu64
            ",\"cpus\":%d,\"sockets\":%d,\"backends\":%d,\"insertionLocks\":%d,\n\"looks\":[",
            nanoseconds(recording->length), recording->ring_bytes, recording->cpus,
            recording->sockets, recording->backend_count, recording->insertion_lock_count);
    for (timeline_kind_t look = 0; look < TIMELINE_KIND_COUNT; look++)
        fprintf(stream, "%s\"%s\"", comma(look), look_styles[look]);
    fputs("],\n\"processes\":[", stream);
    for (size_t i = 0; i < (size_t)recording->process_count; i++) {
        fprintf(stream, "%s{\"name\":\"%s\",\"spans\":[", comma(i),
                recording->processes[i].name.text);
        write_spans(stream, &recording->processes[i]);
        fputs("]}\n", stream);
    }
    fputs("],\"locks\":[", stream);
    for (size_t i = 0; i < (size_t)recording->lock_count; i++) {
        fprintf(stream, "%s{\"name\":\"%s\",\"holds\":[", comma(i), recording->locks[i].name.text);
        write_holds(stream, &recording->locks[i]);
        fputs("]}\n", stream);
    }
    fputs("],", stream);
    write_moments(stream, recording);
    fputc('}', stream);
}
