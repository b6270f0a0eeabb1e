#include "api/goals/sweep.h"

#include <errno.h>
#include <string.h>

#include "api/columns.h"
#include "api/files/resume.h"
#include "api/files/runs.h"
#include "api/goals/portable.h"
#include "base/io/table_file.h"

enum {
    WINDOW = 8192 /* rows. Equal ones within a window are simulated once. */
};

/* With the option stream, a file's rows need not all be in memory. */
typedef struct {
    question_t *question;
    answer_t *answer;
    size_t row_count;
    bool has_begun;
} streamed_runs_t;

/* Bad input is refused, and every column is known, before anything is simulated. */
static bool check_window(void *context, const runs_t *runs, failure_t *failure)
{
    streamed_runs_t *stream = context;
    question_t *question = stream->question;
    scenario_t scenario;

    question->listed = runs_listed(runs);
    stream->row_count += runs->row_count;
    for (size_t row = 0; row < runs->row_count; row++) {
        if (!question_scenario(question, row, &scenario, failure))
            return false;
        put_scenario(stream->answer, &scenario, &question->listed.columns);
    }
    return true;
}

static bool answer_window(void *context, const runs_t *runs, failure_t *failure)
{
    streamed_runs_t *stream = context;
    question_t *question = stream->question;
    evaluation_t evaluation;

    question->listed = runs_listed(runs);
    question->work_ahead =
        stream->has_begun ? 0 : (double)stream->row_count / (double)runs->row_count;
    stream->has_begun = true;

    const bool answered = evaluation_open(&evaluation, question, &predict_method, failure) &&
                          evaluation_run(&evaluation, 0, stream->answer, failure);
    evaluation_close(&evaluation);
    return answered;
}

static bool stream_runs(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *source = input_name(question->inputs);
    notes_t *notes = question->study.notes;
    streamed_runs_t stream = {.question = question, .answer = answer};
    text_t text;

    if (!input_read(question, question->inputs, &text, failure))
        return false;

    const bool answered =
        runs_visit(&text, source, &(runs_visitor_t){WINDOW, check_window, &stream}, notes,
                   failure) &&
        runs_visit(&text, source, &(runs_visitor_t){WINDOW, answer_window, &stream}, notes,
                   failure);
    text_free(&text);
    return answered;
}

bool predict_runs(question_t *question, answer_t *answer, failure_t *failure)
{
    runs_t runs;

    if (question_flag(question, "stream") && wants_results(question))
        return stream_runs(question, answer, failure);
    if (!question_about_runs(question, &runs, failure))
        return false;

    const bool answered = answer_predict(question, answer, failure);
    runs_free(&runs);
    return answered;
}

static const scenario_t *scenario_at(const evaluation_t *evaluation, size_t row)
{
    return &evaluation->scenarios[evaluation->of[row]];
}

static bool is_first_of_its_files(const evaluation_t *evaluation, size_t row)
{
    const scenario_t *scenario = scenario_at(evaluation, row);

    while (row-- > 0)
        if (strcmp(scenario_at(evaluation, row)->machine, scenario->machine) == 0 &&
            strcmp(scenario_at(evaluation, row)->workload, scenario->workload) == 0)
            return false;
    return true;
}

/*
 * A row does not show what is in a fit, a workload or a machine file, nor the seed. But results are
 * repeatable, so simulating it again shows whether it answers the same question.
 */
static bool check_row(const evaluation_t *evaluation, const resumed_t *file, size_t row,
                      failure_t *failure)
{
    const question_t question =
        question_about(evaluation->question, scenario_at(evaluation, row), 1);
    phrase_t cells = {""};
    result_t again = {0};

    if (!predict_results(&question, &again, NULL, failure))
        return false;
    append_text(cells.text, sizeof cells.text, "%s,%s,%s",
                cell_for_programs(cell_number(again.metric[METRIC_TPS])).text,
                cell_for_programs(cell_number(again.tps_low)).text,
                cell_for_programs(cell_number(again.tps_high)).text);
    return strcmp(cells.text, file->results->pdata[row]) == 0 ||
           fail(failure, FAILURE_INPUT,
                "%s:%zu: this row now gives another result, so the fit, the workload, the machine, "
                "an option such as --seed, or walsim itself has changed; start again with another "
                "file",
                file->path, row + 2);
}

static bool check_rows(const evaluation_t *evaluation, const resumed_t *file, failure_t *failure)
{
    for (size_t row = 0; row < file->results->len; row++)
        if ((row + 1 == file->results->len || is_first_of_its_files(evaluation, row)) &&
            !check_row(evaluation, file, row, failure))
            return false;
    return true;
}

/* Opens the file, if it has the columns and the settings that this sweep would write. */
static bool open_file(const evaluation_t *evaluation, const char *path, resumed_t *file,
                      failure_t *failure)
{
    walsim_table_t expected = {0};

    for (size_t i = 0; i < evaluation->count; i++)
        evaluation_put_scenario(evaluation, i, &expected);
    put_result(&expected, &(result_t){.basis = BASIS_PRESETS});
    for (size_t i = 0; i < evaluation->asked; i++) {
        table_add_row(&expected);
        evaluation_put_scenario(evaluation, evaluation->of[i], &expected);
    }

    const bool opened = resume_open(file, path, &expected, failure);
    table_free(&expected);
    return opened;
}

static bool append_rows(void *context, answer_t *answer, failure_t *failure)
{
    const resumed_t *file = context;

    return table_write(answer, ftello(file->stream) > 0 ? TABLE_CSV_ROWS : TABLE_CSV, file->stream,
                       failure);
}

static bool complete_file(evaluation_t *evaluation, const char *path, answer_t *answer,
                          failure_t *failure)
{
    resumed_t file;
    bool ok = open_file(evaluation, path, &file, failure) &&
              check_rows(evaluation, &file, failure) && resume_truncate(&file, failure);
    const size_t rows = file.results->len;

    if (ok && rows > 0)
        notes_add(evaluation->question->study.notes, "%s already has %zu of the %zu rows", path,
                  rows, evaluation->asked);
    evaluation->sink = (row_sink_t){append_rows, &file, true};
    ok = ok && evaluation_run(evaluation, rows, answer, failure);
    evaluation->sink = (row_sink_t){0};
    if (!resume_close(&file) && ok)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", path, strerror(errno));
    return ok;
}

bool predict_resuming(const question_t *question, const char *path, answer_t *answer,
                      failure_t *failure)
{
    evaluation_t evaluation;
    const bool done = evaluation_open(&evaluation, question, &predict_method, failure) &&
                      complete_file(&evaluation, path, answer, failure);

    evaluation_close(&evaluation);
    return done;
}
