#include "api/evaluation.h"

#include "api/columns.h"
#include "api/summary.h"
#include "base/hash.h"
#include "sim/study/effort.h"

/* `slots` is a hash table of 2 * asked + 1: 0 for a free slot, else an index plus 1. */
static size_t find_or_add(evaluation_t *evaluation, size_t *slots, const scenario_t *scenario)
{
    const uint64_t hash = hash_bytes(HASH_START, scenario->value, sizeof scenario->value);
    const size_t size = 2 * evaluation->asked + 1;
    size_t slot = (size_t)(hash ^ (hash >> 32)) % size; /* the low bits alone are weak */

    while (slots[slot] != 0 && !same_scenario(&evaluation->scenarios[slots[slot] - 1], scenario))
        slot = (slot + 1) % size;
    if (slots[slot] == 0) {
        evaluation->scenarios[evaluation->count++] = *scenario;
        slots[slot] = evaluation->count;
    }
    return slots[slot] - 1;
}

static bool resolve_side(const question_t *question, int side, size_t index, scenario_t *scenario,
                         failure_t *failure)
{
    question_t sided = *question;

    sided.side = &question->sides[side];
    return question_scenario(&sided, index, scenario, failure);
}

static bool resolve(evaluation_t *evaluation, const question_t *question, failure_t *failure)
{
    const bool has_sides = question->goal == WALSIM_COMPARE;
    size_t *slots = calloc(2 * evaluation->asked + 1, sizeof *slots);
    bool resolved = true;

    evaluation->of = calloc(evaluation->asked, sizeof *evaluation->of);
    evaluation->scenarios = calloc(evaluation->asked, sizeof *evaluation->scenarios);
    evaluation->patches = calloc(has_sides ? evaluation->asked : 1, sizeof *evaluation->patches);
    if (slots == NULL || evaluation->of == NULL || evaluation->scenarios == NULL ||
        evaluation->patches == NULL) {
        free(slots);
        return fail_no_memory(failure);
    }
    for (size_t i = 0; resolved && i < evaluation->asked; i++) {
        scenario_t scenario;

        resolved = has_sides
                       ? resolve_side(question, SIDE_BASE, i, &scenario, failure) &&
                             resolve_side(question, SIDE_PATCH, i, &evaluation->patches[i], failure)
                       : question_scenario(question, i, &scenario, failure);
        if (resolved && (has_sides || question_is_across(question)))
            evaluation->scenarios[evaluation->of[i] = evaluation->count++] = scenario;
        else if (resolved)
            evaluation->of[i] = find_or_add(evaluation, slots, &scenario);
    }
    free(slots);
    return resolved;
}

/* The counts that would crash are simulated all the same, for the comparison. */
static void warn_of_crashes(const question_t *question, scenario_t scenario)
{
    for (int i = 0; i < question->search.locks.count; i++) {
        scenario.value[SETTING_LOCKS] = question->search.locks.values[i];
        scenario_note_crash(&scenario, question->study.notes);
    }
}

bool evaluation_open(evaluation_t *evaluation, const question_t *question, const method_t *method,
                     failure_t *failure)
{
    const walsim_host_t *host = &question->walsim->host;
    const bool is_across = question_is_across(question);

    *evaluation =
        (evaluation_t){.question = question,
                       .method = method,
                       .sink = {host->rows, host->context, question_flag(question, "stream")},
                       .columns = question_columns(question),
                       .asked = question_count(question),
                       .group = is_across ? question_group_size(question) : 1};
    evaluation->columns.count -= is_across ? question->across_count : 0;
    if (!resolve(evaluation, question, failure))
        return false;
    evaluation->findings = calloc(evaluation->count / evaluation->group + 1, method->finding_size);
    return evaluation->findings != NULL || fail_no_memory(failure);
}

/* All that can be said before anything long is simulated. */
static bool prepare(evaluation_t *evaluation, size_t from, answer_t *answer, failure_t *failure)
{
    const question_t *question = evaluation->question;
    const method_t *method = evaluation->method;

    for (size_t i = 0; i < evaluation->count; i++) {
        /* All columns must be known before the first row is handed over. */
        if (answer != NULL && answer->row_count == 0 && method->put_settings != NULL)
            method->put_settings(evaluation, i, answer);
        warn_of_crashes(question, evaluation->scenarios[i]);
    }
    if (!study_warn_if_long(evaluation->scenarios + from, evaluation->count - from,
                            method->studies * question->work_ahead, &question->study, failure) ||
        !question_check_evidence(question, &evaluation->conflict, failure))
        return false;
    report_conflict(question, &evaluation->conflict, "", answer);
    flush_warnings(question->walsim);
    return true;
}

static bool study(const evaluation_t *evaluation, size_t first, size_t count, failure_t *failure)
{
    study_options_t options = evaluation->question->study;
    uncertainty_t with_conflict =
        options.uncertainty != NULL ? *options.uncertainty : (uncertainty_t){0};

    with_conflict.conflict = evaluation->conflict;
    options.uncertainty = &with_conflict;
    return evaluation->method->study(evaluation, first, count, &options, failure);
}

static bool hand_over(const row_sink_t *sink, answer_t *answer, failure_t *failure)
{
    if (!table_is_whole(answer))
        return fail_no_memory(failure);
    if (sink->take != NULL && !sink->take(sink->context, answer, failure))
        return false;
    for (walsim_table_t *table = answer; table != NULL && sink->empties; table = table->next)
        if (table != walsim_table(answer, "summary"))
            table_clear(table);
    return true;
}

bool evaluation_run(evaluation_t *evaluation, size_t first, answer_t *answer, failure_t *failure)
{
    const question_t *question = evaluation->question;
    const size_t at_once = question_is_across(question)
                               ? evaluation->group
                               : evaluation->method->at_once * study_processes(&question->study);
    const size_t count = evaluation->count;
    size_t from = count;

    for (size_t i = first; i < evaluation->asked; i++)
        from = evaluation->of[i] < from ? evaluation->of[i] : from;
    if (!prepare(evaluation, from, answer, failure))
        return false;

    for (; from < count; from += at_once) {
        const size_t end = from + at_once < count ? from + at_once : count;

        if (end - from < count)
            handle_announce(question->walsim, "Scenarios %zu-%zu of %zu", from + 1, end, count);
        if (!study(evaluation, from, end - from, failure))
            return false;
        for (; answer != NULL && first < evaluation->asked && evaluation->of[first] < end; first++)
            evaluation->method->put(evaluation, evaluation->of[first], answer);
        flush_warnings(question->walsim);
        if (answer != NULL && !hand_over(&evaluation->sink, answer, failure))
            return false;
    }
    return true;
}

void evaluation_close(evaluation_t *evaluation)
{
    free(evaluation->findings);
    free(evaluation->patches);
    free(evaluation->scenarios);
    free(evaluation->of);
}

void evaluation_put_scenario(const evaluation_t *evaluation, size_t index, walsim_table_t *table)
{
    put_scenario(table, &evaluation->scenarios[index], &evaluation->columns);
}

bool evaluation_answer(evaluation_t *evaluation, answer_t *answer, failure_t *failure)
{
    const question_t *question = evaluation->question;

    put_summary(question, evaluation->scenarios, evaluation->count, &evaluation->columns, answer);
    if (!question_flag(question, "dry_run"))
        return evaluation_run(evaluation, 0, answer, failure);
    for (size_t i = 0; i < evaluation->asked; i++) {
        table_add_row(answer);
        evaluation_put_scenario(evaluation, evaluation->of[i], answer);
    }
    if (evaluation->count == 1)
        put_assumptions(evaluation->scenarios, table_named(answer, "settings"));
    return true;
}

bool evaluate(const question_t *question, const method_t *method, answer_t *answer,
              failure_t *failure)
{
    evaluation_t evaluation;
    const bool answered = evaluation_open(&evaluation, question, method, failure) &&
                          evaluation_answer(&evaluation, answer, failure);

    evaluation_close(&evaluation);
    return answered;
}
