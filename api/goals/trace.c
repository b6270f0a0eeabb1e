/* WALSIM_TRACE: a short window of one simulation, as a timeline or for a page to replay. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/summary.h"
#include "base/capture.h"
#include "formats/trace/recording_json.h"
#include "formats/trace/timeline.h"

const setting_t trace_options[] = {
    TEXT_OPTION("output"),
    {.name = "duration", .type = TYPE_TIME, .min = MICROSECOND, .max = 60 * SECOND},
    {.name = "skip", .type = TYPE_TIME, .max = 60 * SECOND},
    {.name = "trigger", .type = TYPE_CHOICE, .choices = TIMELINE_TRIGGERS},
    COUNT_OPTION("events", 1000, 2e7),
    COUNT_OPTION("width", 40, 1000),
    COUNT_OPTION("show_backends", 1, 16384),
    COUNT_OPTION("show_locks", 1, 1024),
    FLAG_OPTION("replay"),
    {0},
};

static picos_t time_option(const question_t *question, const char *name)
{
    return llround(question_value(question, name, 0) * (double)PICOS_PER_NS);
}

static recording_options_t window_of(const question_t *question)
{
    return (recording_options_t){
        .seed = question->study.seed,
        .skip = time_option(question, "skip"),
        .length = time_option(question, "duration"),
        .most_events = (size_t)question_value(
            question, "events", question_flag(question, "replay") ? REPLAY_EVENTS : 0),
        .triggered = question_option(question, "trigger") != NULL,
        .trigger = (timeline_kind_t)question_value(question, "trigger", 0),
    };
}

bool put_replay(walsim_table_t *table, const recording_t *recording, failure_t *failure)
{
    capture_t capture;

    if (!capture_open(&capture, failure))
        return false;

    const bool written = recording_write_json(capture.stream, recording);
    return capture_put(&capture, table, "replay", failure) && (written || fail_no_memory(failure));
}

static bool put_timeline(const question_t *question, const recording_t *recording,
                         walsim_table_t *table, failure_t *failure)
{
    const timeline_options_t options = {(int)question_value(question, "width", 0),
                                        (int)question_value(question, "show_backends", 0),
                                        (int)question_value(question, "show_locks", 0)};
    capture_t capture;

    if (!capture_open(&capture, failure))
        return false;

    const bool drawn = timeline_draw(capture.stream, recording, options);
    return capture_put(&capture, table, "timeline", failure) && (drawn || fail_no_memory(failure));
}

bool trace_record(const question_t *question, recording_t *recording, answer_t *answer,
                  failure_t *failure)
{
    const recording_options_t window = window_of(question);
    notes_t *notes = question->study.notes;
    scenario_t scenario;

    *recording = (recording_t){0};
    /* A page replays the middle of a range, to go with an answer that allows for all of it. */
    if (!question_resolve(question, NULL, &scenario, failure) ||
        (!question_flag(question, "replay") &&
         !scenario_check_known(&scenario, "a trace", failure)))
        return false;
    flush_warnings(question->walsim);
    if (!recording_make(&scenario, &window, recording, failure))
        return false;
    if (recording->cut_short && window.length > 0)
        notes_add(notes, "the trace was full after %s; --events makes room for more",
                  time_label(recording->length).text);
    if (recording->missed_trigger)
        notes_add(notes, "--trigger %s: no backend came to that, so this is an ordinary window",
                  question_option(question, "trigger"));

    put_description(answer_summary(answer), &scenario, NULL);
    table_add_row(answer);
    table_put(answer, "length",
              cell_spelled((double)recording->length / (double)PICOS_PER_NS,
                           time_label(recording->length).text));
    table_put(answer, "transactions", cell_exact((double)recording->finish_count));
    table_put(answer, "wake_ups", cell_exact((double)recording->wake_count));
    return question_flag(question, "replay") ? put_replay(answer, recording, failure)
                                             : put_timeline(question, recording, answer, failure);
}
