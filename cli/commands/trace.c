#include <math.h>
#include <string.h>

#include "base/io/output_file.h"
#include "base/words.h"
#include "cli/command.h"
#include "cli/overwrite.h"
#include "render/prose.h"
#include "render/trace/chrome.h"
#include "render/trace/timeline.h"

#define TRIGGER_NAMES "insert-wait scan-wait mapping-wait write-wait spin fault no-cpu flush"

static const timeline_kind_t triggers[] = {
    TIMELINE_WAIT_LOCK, TIMELINE_WAIT_SCAN, TIMELINE_WAIT_MAPPING, TIMELINE_WAIT_WRITE,
    TIMELINE_SPIN,      TIMELINE_FAULT,     TIMELINE_NO_CPU,       TIMELINE_SYNC};

typedef struct {
    recording_options_t recording;
    timeline_options_t timeline;
    const char *path; /* of the JSON; NULL for none, and "-" for standard output */
} request_t;

static bool read_time(const call_t *call, const char *name, double least, picos_t *time,
                      failure_t *failure)
{
    const setting_t kind = {.name = name, .type = TYPE_TIME, .min = least, .max = 60 * SECOND};
    double value = (double)*time / (double)PICOS_PER_NS;
    const bool read = call_value(call, &kind, &value, failure);

    *time = llround(value * (double)PICOS_PER_NS);
    return read;
}

static bool read_count(const call_t *call, const char *name, double least, double most, int *count,
                       failure_t *failure)
{
    const setting_t kind = {.name = name, .type = TYPE_INTEGER, .min = least, .max = most};
    double value = 0;
    const bool read = call_value(call, &kind, &value, failure);

    *count = (int)value;
    return read;
}

static bool read_request(const call_t *call, request_t *request, failure_t *failure)
{
    const char *trigger = call_option(call, "trigger");
    recording_options_t *recording = &request->recording;
    timeline_options_t *timeline = &request->timeline;
    int events = 0;

    *request = (request_t){.recording.seed = call->question->study.seed,
                           .path = call_option(call, "output")};
    if (trigger != NULL) {
        recording->triggered = true;
        recording->trigger = triggers[words_find(TRIGGER_NAMES, trigger)];
    }
    if (!read_time(call, "duration", MICROSECOND, &recording->length, failure) ||
        !read_time(call, "skip", 0, &recording->skip, failure) ||
        !read_count(call, "events", 1000, 2e7, &events, failure) ||
        !read_count(call, "width", 40, 1000, &timeline->width, failure) ||
        !read_count(call, "show-backends", 1, 16384, &timeline->backends, failure) ||
        !read_count(call, "show-locks", 1, 1024, &timeline->locks, failure))
        return false;
    recording->most_events = (size_t)events;
    return true;
}

static bool write_file(const char *path, const recording_t *recording, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    chrome_write(file.stream, recording);
    return output_file_commit(&file, failure);
}

static void note_surprises(call_t *call, const request_t *request, const recording_t *recording)
{
    if (call->question->study.replications > 1 || call->question->study.precision > 0)
        notes_add(call->notes, "a trace is of one replication; --seed chooses another");
    if (recording->cut_short && request->recording.length > 0)
        notes_add(call->notes, "the trace was full after %s; --events makes room for more",
                  time_label(recording->length).text);
    if (recording->missed_trigger)
        notes_add(call->notes, "--trigger %s: no backend came to that; this is an ordinary window",
                  call_option(call, "trigger"));
    flush_warnings(call->walsim);
}

static bool print_timeline(const output_t *out, const scenario_t *scenario,
                           const request_t *request, const recording_t *recording)
{
    print_scenario(out, scenario, NULL);
    print_gap(out);
    if (!timeline_draw(stdout, recording, request->timeline))
        return false;
    print_gap(out);
    print_paragraph(out, "In these %s, %zu transaction%s ended, with %zu wake-up%s.%s",
                    time_label(recording->length).text, recording->finish_count,
                    recording->finish_count == 1 ? "" : "s", recording->wake_count,
                    recording->wake_count == 1 ? "" : "s",
                    request->path != NULL ? " The file opens in https://ui.perfetto.dev" : "");
    return true;
}

static bool trace(call_t *call, failure_t *failure)
{
    request_t request;
    scenario_t scenario;
    recording_t recording;

    if (!read_request(call, &request, failure) ||
        !question_resolve(call->question, NULL, &scenario, failure) ||
        !scenario_check_known(&scenario, "a trace", failure))
        return false;

    const bool piped = request.path != NULL && strcmp(request.path, "-") == 0;
    const bool to_file = request.path != NULL && !piped;
    if (to_file && !call_check_output(call, request.path, FILE_TRACE, failure))
        return false;
    flush_warnings(call->walsim);
    if (!recording_make(&scenario, &request.recording, &recording, failure))
        return false;
    note_surprises(call, &request, &recording);

    bool written = !to_file || write_file(request.path, &recording, failure);
    if (piped)
        chrome_write(stdout, &recording);
    else if (written)
        written =
            print_timeline(&call->out, &scenario, &request, &recording) || fail_no_memory(failure);
    recording_free(&recording);
    return written;
}

static const option_t options[] = {
    {.name = "output",
     .letter = 'o',
     .argument = "FILE",
     .help = "Write Chrome trace JSON for Perfetto; - is standard output"},
    {.name = "duration",
     .argument = "TIME",
     .help = "The window's length (default: about two transactions, at most 20ms)"},
    {.name = "skip", .argument = "TIME", .help = "Begin this long after the warm-up"},
    {.name = "trigger",
     .argument = "EVENT",
     .choices = TRIGGER_NAMES,
     .help = "Begin just before a backend comes to this"},
    {.name = "events", .argument = "N", .help = "End the window at this size (default 200000)"},
    {.name = "width", .argument = "N", .help = "Characters in a line of the timeline (default 76)"},
    {.name = "show-backends", .argument = "N", .help = "Rows of backends (default 12)"},
    {.name = "show-locks", .argument = "N", .help = "Rows of insertion locks (default 8)"},
    {0},
};

const command_t trace_command = {
    .name = "trace",
    .summary = "Draw a timeline, and write it for Perfetto",
    .usage = "[--output FILE] [OPTION]...",
    .description = "Warms one simulation up and records a short window of it. Prints the window as "
                   "text, with a row for each backend and lock.\n"
                   "--output also writes it as Chrome trace JSON, with tracks for CPUs, backends "
                   "and locks, and an arrow for each wake-up.",
    .examples = "walsim trace --clients 8 --flush-time 1ms\n"
                "walsim trace --workload bulk-rows --clients 64 --output trace.json",
    .options = options,
    .takes = TAKES_SETTINGS | (TAKES_STUDY & ~TAKES_DURATION) | TAKES_FORCE,
    .run = trace,
};
