/* WALSIM_PREDICT: the throughput of each scenario, and what limits it. */
#include "api/goals/portable.h"

#include <stdio.h>

#include "api/columns.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "sim/advice/predict.h"

const setting_t predict_options[] = {
    FLAG_OPTION("accesses"), FLAG_OPTION("profile"), FLAG_OPTION("dry_run"),
    FLAG_OPTION("stream"),   TEXT_OPTION("resume"),  {0},
};

static bool study(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure)
{
    return predict(evaluation->scenarios + first, count, options,
                   (result_t *)evaluation->findings + first, failure);
}

static void put(const evaluation_t *evaluation, size_t index, answer_t *answer)
{
    const result_t *result = (const result_t *)evaluation->findings + index;
    walsim_table_t *verdict = table_named(answer, "verdict");

    put_waits(table_named(answer, "waits"), answer->row_count, result);
    table_add_row(answer);
    evaluation_put_scenario(evaluation, index, answer);
    put_result(answer, result);

    table_add_row(verdict);
    table_put(verdict, "limit", cell_text(result_passage(result).text));
    table_put(verdict, "cause", cell_text(cause_phrase(result->bottleneck)));
    table_put(verdict, "main_wait", cell_text_if_any(main_waits(result->metric, 1).text));
}

const method_t predict_method = {32, 1, sizeof(result_t), study, evaluation_put_scenario, put};

bool predict_results(const question_t *question, result_t *results, answer_t *answer,
                     failure_t *failure)
{
    evaluation_t evaluation;
    const bool done = evaluation_open(&evaluation, question, &predict_method, failure) &&
                      evaluation_run(&evaluation, 0, NULL, failure);

    for (size_t i = 0; done && i < evaluation.asked; i++)
        results[i] = ((const result_t *)evaluation.findings)[evaluation.of[i]];
    if (done && answer != NULL)
        report_conflict(question, &evaluation.conflict, "", answer);
    evaluation_close(&evaluation);
    return done;
}

static void put_access(walsim_table_t *table, const char *name, double count)
{
    if (!(count > 0))
        return;
    table_add_row(table);
    table_put(table, "access", cell_text(name));
    table_put(table, "per_txn", cell_number(count));
}

static bool count_accesses(const question_t *question, answer_t *answer, failure_t *failure)
{
    result_t result = {0};

    if (!predict_results(question, &result, answer, failure))
        return false;
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        for (int shared = 0; shared <= 1; shared++) {
            char name[64];

            snprintf(name, sizeof name, "%s %s", wait_event_name(event),
                     shared ? "shared" : "exclusive");
            put_access(answer, name, result.accesses[access_of_lock(event, shared)]);
        }
#define X(id, name) put_access(answer, name, result.accesses[ACCESS_##id]);
    CALLS(X)
#undef X
    return true;
}

static bool profile_cpus(const question_t *question, answer_t *answer, failure_t *failure)
{
    scenario_t scenario;
    conflict_t conflict;
    profile_t profile;

    if (!question_scenario(question, 0, &scenario, failure) ||
        !question_check_evidence(question, &conflict, failure) ||
        !profile_make(&scenario, &question->study, &profile, failure))
        return false;
    report_conflict(question, &conflict, "", answer);
    put_cpu_shares(answer, &profile);
    return true;
}

bool wants_results(const question_t *question)
{
    return !question_flag(question, "dry_run") && !question_flag(question, "profile") &&
           !question_flag(question, "accesses");
}

bool answer_predict(question_t *question, answer_t *answer, failure_t *failure)
{
    const bool wants_profile = question_flag(question, "profile");
    const bool wants_accesses = question_flag(question, "accesses");

    if (!wants_profile && !wants_accesses)
        return evaluate(question, &predict_method, answer, failure);
    if (wants_profile && wants_accesses)
        return fail(failure, FAILURE_INPUT, "give either --profile or --accesses, not both");
    if (question_flag(question, "dry_run"))
        return fail(failure, FAILURE_INPUT, "dry_run goes with no profile or accesses");
    if (question_count(question) > 1)
        return fail(failure, FAILURE_INPUT, "--profile and --accesses are about one scenario");
    return (wants_profile ? profile_cpus : count_accesses)(question, answer, failure);
}
