/* The portable goals, with their options and inputs that are files. */
#include "api/files/measured.h"
#include "api/goals/goals.h"
#include "api/goals/portable.h"
#include "api/goals/sweep.h"
#include "base/io/output_file.h"
#include "base/io/path.h"
#include "formats/runs/runs.h"
#include "formats/trace/chrome.h"

static bool ask_predict(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *resume = question_option(question, "resume");

    if (question->input_count > 0 && resume != NULL)
        return fail(failure, FAILURE_INPUT, "only a sweep can be resumed, and not a runs file");
    if (resume != NULL && !wants_results(question))
        return fail(failure, FAILURE_INPUT, "resume goes with no dry_run, profile or accesses");
    if (question->input_count > 0)
        return predict_runs(question, answer, failure);
    return resume != NULL ? predict_resuming(question, resume, answer, failure)
                          : answer_predict(question, answer, failure);
}

const goal_t predict_goal = {"WALSIM_PREDICT", predict_options, .takes_axes = true,
                             .most_inputs = 1, .ask = ask_predict};

/* Makes the shipped suite the question's cases. */
static bool read_suite(question_t *question, failure_t *failure)
{
    runs_t runs;

    if (!runs_read(path_in(question->walsim->host.data_directory, "suite.csv").text, NULL,
                   RUNS_SETTINGS_ONLY, &runs, question->study.notes, failure))
        return false;
    question->cases = calloc(runs.row_count, sizeof *question->cases);
    for (size_t i = 0; question->cases != NULL && i < runs.row_count; i++) {
        question->cases[question->case_count++] = runs.rows[i].settings;
        runs.rows[i].settings = (layer_t){0};
    }
    runs_free(&runs);
    return question->cases != NULL || fail_no_memory(failure);
}

static bool ask_recommend(question_t *question, answer_t *answer, failure_t *failure)
{
    return (!question_flag(question, "suite") ||
            (read_suite(question, failure) && question_check(question, failure))) &&
           answer_recommend(question, answer, failure);
}

const goal_t recommend_goal = {"WALSIM_RECOMMEND", recommend_options, .takes_axes = true,
                               .ask = ask_recommend};

static bool ask_explain(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "measured");
    measured_t measured;

    if (path == NULL)
        return answer_explain(question, answer, failure);
    if (question->axis_count > 0)
        return fail(failure, FAILURE_INPUT,
                    "--measured is of one scenario, so nothing can be varied");
    if (!measured_read(question, path, &measured, failure))
        return false;

    question_t about_it = question_about(question, &measured.scenario, 1);
    about_it.measured = &measured;
    return answer_explain(&about_it, answer, failure);
}

const goal_t explain_goal = {"WALSIM_EXPLAIN", explain_options, .takes_axes = true,
                             .ask = ask_explain};

static bool write_trace(const char *path, const recording_t *recording, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    chrome_write(file.stream, recording);
    return output_file_commit(&file, failure);
}

static bool ask_trace(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "output");
    recording_t recording = {0};
    const bool done = question_check_output(question, path, FILE_TRACE, failure) &&
                      trace_record(question, &recording, answer, failure) &&
                      (path == NULL || write_trace(path, &recording, failure));

    recording_free(&recording);
    return done;
}

const goal_t trace_goal = {"WALSIM_TRACE", trace_options, .refuses = EFFORT_OPTIONS,
                           .ask = ask_trace};
