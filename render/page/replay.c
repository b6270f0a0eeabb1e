/*
 * The script gets the recording as JSON that holds nothing but numbers, in flat lists, with times
 * in nanoseconds. Names reach it through the page's own elements, and so stay text.
 */
#include "render/page/replay.h"

#include <inttypes.h>

#include "render/page/markup.h"
#include "render/page/page.h"

/* The script's and the styles' word for each look. */
static const char *const look_styles[TIMELINE_KIND_COUNT] = {
    [TIMELINE_WORK] = "work",
    [TIMELINE_INSERT] = "insert",
    [TIMELINE_ZERO] = "zero",
    [TIMELINE_SCAN] = "scan",
    [TIMELINE_WRITE] = "write",
    [TIMELINE_SPIN] = "spin",
    [TIMELINE_FAULT] = "fault",
    [TIMELINE_SYNC] = "sync asleep",
    [TIMELINE_NO_CPU] = "no-cpu asleep",
    [TIMELINE_WAIT_LOCK] = "insert asleep",
    [TIMELINE_WAIT_SCAN] = "scan asleep",
    [TIMELINE_WAIT_MAPPING] = "zero asleep",
    [TIMELINE_WAIT_WRITE] = "write asleep",
    [TIMELINE_WAIT_OTHER] = "other asleep",
    [TIMELINE_IDLE] = "idle",
};

enum {
    OTHER_LOCKS = 6 /* shown after the insertion locks */
};

static int64_t nanoseconds(picos_t time)
{
    return time / PICOS_PER_NS;
}

/* The backends and the WAL writer, which come first, but not the clients. */
static int shown_processes(const recording_t *recording)
{
    const int with_writer = recording->backend_count + 1;
    return with_writer < recording->process_count ? with_writer : recording->process_count;
}

static int shown_locks(const recording_t *recording)
{
    const int most = recording->insertion_lock_count + OTHER_LOCKS;
    return most < recording->lock_count ? most : recording->lock_count;
}

/* Start, look and awaited lock. Spans that would look alike are joined. */
static void write_spans(FILE *stream, const recorded_process_t *process)
{
    for (size_t i = 0; i < process->span_count; i++) {
        const time_span_t *span = &process->spans[i];
        const timeline_kind_t look = timeline_kind_of(span->doing);
        if (i == 0 || look != timeline_kind_of(span[-1].doing) || span->lock != span[-1].lock)
            fprintf(stream, "%s%" PRId64 ",%d,%d", i > 0 ? "," : "", nanoseconds(span->from),
                    (int)look, span->lock);
    }
}

/* Start, end and holder. A hold of no length would be a step that shows nothing. */
static void write_holds(FILE *stream, const recorded_lock_t *lock)
{
    const char *comma = "";

    for (size_t i = 0; i < lock->hold_count; i++) {
        const hold_t *hold = &lock->holds[i];
        if (nanoseconds(hold->from) == nanoseconds(hold->to))
            continue;
        fprintf(stream, "%s%" PRId64 ",%" PRId64 ",%d", comma, nanoseconds(hold->from),
                nanoseconds(hold->to), hold->process);
        comma = ",";
    }
}

static void write_data(FILE *stream, const recording_t *recording)
{
    fprintf(stream,
            "<script type=\"application/json\">{\"length\":%" PRId64 ",\"ring\":%" PRIu64
            ",\"backends\":%d,\"insertionLocks\":%d,\n\"spans\":[",
            nanoseconds(recording->length), recording->ring_bytes, recording->backend_count,
            recording->insertion_lock_count);
    for (int i = 0; i < shown_processes(recording); i++) {
        fputs(i > 0 ? ",\n[" : "[", stream);
        write_spans(stream, &recording->processes[i]);
        fputc(']', stream);
    }
    fputs("],\n\"holds\":[", stream);
    for (int i = 0; i < shown_locks(recording); i++) {
        fputs(i > 0 ? ",\n[" : "[", stream);
        write_holds(stream, &recording->locks[i]);
        fputc(']', stream);
    }
    fputs("],\n\"positions\":[", stream);
    for (size_t i = 0; i < recording->position_count; i++) {
        const positions_t *at = &recording->positions[i];
        if (i == 0 || at->insert != at[-1].insert || at->write != at[-1].write ||
            at->flush != at[-1].flush)
            fprintf(stream, "%s%" PRId64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64, i > 0 ? "," : "",
                    nanoseconds(at->time), at->insert, at->write, at->flush);
    }
    fputs("]}</script>\n", stream);
}

static void write_names(FILE *stream, const recording_t *recording)
{
    markup(stream, "<div hidden>\n");
    for (timeline_kind_t look = 0; look < TIMELINE_KIND_COUNT; look++)
        markup(stream, "<i data-look=\"%s\" data-letter=\"%s\">%s</i>", look_styles[look],
               (char[]){timeline_kind_letter(look), '\0'}, timeline_kind_name(look));
    for (int i = 0; i < shown_processes(recording); i++)
        markup(stream, "<i data-process>%s</i>", recording->processes[i].name.text);
    for (int i = 0; i < shown_locks(recording); i++)
        markup(stream, "<i data-lock>%s</i>", recording->locks[i].name.text);
    markup(stream, "\n</div>\n");
}

bool replay_write(FILE *stream, const recording_t *recording, const char *data_directory,
                  failure_t *failure)
{
    markup(stream, "<div class=\"replay\">\n");
    if (!page_include(stream, data_directory, "replay.html", failure))
        return false;
    write_names(stream, recording);
    write_data(stream, recording);
    markup(stream, "</div>\n");
    return true;
}
