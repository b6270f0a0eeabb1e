/* The one way from a question to the studies. */
#include "api/answer.h"

#include "api/columns.h"
#include "base/c_locale.h"
#include "base/hash.h"
#include "base/spelling.h"
#include "sim/advice/predict.h"
#include "sim/study/effort.h"

static const struct {
    size_t batch; /* scenarios at once for each process: enough for many threads, little to lose */
    double studies; /* the work for each, in studies of one scenario */
} goals[] = {
    [WALSIM_PREDICT] = {32, 1},
    [WALSIM_RECOMMEND] = {4, 12},
    [WALSIM_EXPLAIN] = {1, 20},
    [WALSIM_COMPARE] = {16, 3},
};

/* `slots` is a hash table of 2 * asked + 1: 0 for a free slot, else an index plus 1. */
static size_t find_or_add(answer_t *answer, size_t *slots, const scenario_t *scenario)
{
    const uint64_t hash = hash_bytes(HASH_START, scenario->value, sizeof scenario->value);
    const size_t size = 2 * answer->asked + 1;
    size_t slot = (size_t)(hash ^ (hash >> 32)) % size; /* the low bits alone are weak */

    while (slots[slot] != 0 && !same_scenario(&answer->scenarios[slots[slot] - 1], scenario))
        slot = (slot + 1) % size;
    if (slots[slot] == 0) {
        answer->scenarios[answer->count++] = *scenario;
        slots[slot] = answer->count;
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

static bool resolve(answer_t *answer, const question_t *question, failure_t *failure)
{
    const bool has_sides = answer->goal == WALSIM_COMPARE;
    size_t *slots = calloc(2 * answer->asked + 1, sizeof *slots);
    bool resolved = true;

    answer->of = calloc(answer->asked, sizeof *answer->of);
    answer->scenarios = calloc(answer->asked, sizeof *answer->scenarios);
    answer->patches = calloc(has_sides ? answer->asked : 1, sizeof *answer->patches);
    if (slots == NULL || answer->of == NULL || answer->scenarios == NULL ||
        answer->patches == NULL) {
        free(slots);
        return fail_no_memory(failure);
    }
    for (size_t i = 0; resolved && i < answer->asked; i++) {
        scenario_t scenario;

        resolved = has_sides
                       ? resolve_side(question, SIDE_BASE, i, &scenario, failure) &&
                             resolve_side(question, SIDE_PATCH, i, &answer->patches[i], failure)
                       : question_scenario(question, i, &scenario, failure);
        if (resolved && (has_sides || question_is_across(question)))
            answer->scenarios[answer->of[i] = answer->count++] = scenario;
        else if (resolved)
            answer->of[i] = find_or_add(answer, slots, &scenario);
    }
    free(slots);
    return resolved;
}

static phrase_t describe_side(const layer_t *side)
{
    phrase_t words = {""};

    for (const assignment_t *given = side->assignments;
         given != NULL && given < side->assignments + side->count; given++)
        append_text(words.text, sizeof words.text, "%s%s=%s", given > side->assignments ? " " : "",
                    setting(given->id)->name, cell_for_people(cell_assignment(given)).text);
    return words;
}

static bool make_room(answer_t *answer, const question_t *question, failure_t *failure)
{
    const void *findings = NULL;

    if (answer->goal == WALSIM_PREDICT)
        findings = answer->results = calloc(answer->count + 1, sizeof(result_t));
    else if (question_is_across(question))
        findings = answer->acrosses = calloc(answer->count / answer->group + 1, sizeof(across_t));
    else if (answer->goal == WALSIM_COMPARE)
        findings = answer->comparisons = calloc(answer->count + 1, sizeof(comparison_t));
    else if (answer->goal == WALSIM_RECOMMEND)
        findings = answer->recommendations = calloc(answer->count + 1, sizeof(recommendation_t));
    else if (answer->goal == WALSIM_EXPLAIN)
        findings = answer->explanations = calloc(answer->count + 1, sizeof(explanation_t));
    else
        return fail(failure, FAILURE_INPUT, "this walsim has no goal %d", (int)answer->goal);
    return findings != NULL || fail_no_memory(failure);
}

answer_t *answer_open(const question_t *question, failure_t *failure)
{
    if (!question_exists(question, failure) || !question_check(question, failure))
        return NULL;

    answer_t *answer = malloc(sizeof *answer);
    if (answer == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    *answer = (answer_t){.goal = question->goal,
                         .columns = question_columns(question),
                         .searched = question->searched,
                         .all = question->all,
                         .by_case = question->by_case,
                         .sensitivity = question->sensitivity,
                         .asked = question_count(question),
                         .sides = {describe_side(&question->sides[SIDE_BASE]),
                                   describe_side(&question->sides[SIDE_PATCH])},
                         .group = question_is_across(question) ? question_group_size(question) : 1};
    for (int side = 0; side < SIDE_COUNT; side++)
        for (size_t i = 0; i < question->sides[side].count; i++)
            setting_list_add(&answer->sided[side], question->sides[side].assignments[i].id);
    if (question_is_across(question))
        answer->columns.count -= question->across_count;
    if (resolve(answer, question, failure) && make_room(answer, question, failure))
        return answer;
    walsim_answer_free(answer);
    return NULL;
}

/* The counts that would crash are simulated all the same, for the comparison. */
static void warn_of_crashes(const question_t *question, scenario_t scenario)
{
    for (int i = 0; i < question->search.locks.count; i++) {
        scenario.value[SETTING_LOCKS] = question->search.locks.values[i];
        scenario_note_crash(&scenario, question->study.notes);
    }
}

static bool study(answer_t *answer, const question_t *question, size_t first, size_t count,
                  failure_t *failure)
{
    const uncertainty_t *fit = question->study.uncertainty;
    uncertainty_t grounds = fit != NULL ? *fit : (uncertainty_t){0};
    study_options_t with_grounds = question->study;
    const study_options_t *options = &with_grounds;
    const scenario_t *scenarios = answer->scenarios + first;
    bool studied = true;

    grounds.conflict = answer->conflict;
    with_grounds.uncertainty = &grounds;
    if (answer->goal == WALSIM_PREDICT)
        return predict(scenarios, count, options, answer->results + first, failure);
    if (answer->goal == WALSIM_COMPARE)
        return compare(scenarios, answer->patches + first, count, options,
                       answer->comparisons + first, failure);
    if (answer->acrosses != NULL)
        return recommend_across(scenarios, count, &question->rules, options,
                                &answer->acrosses[first / answer->group], failure);
    if (answer->goal == WALSIM_RECOMMEND)
        return recommend(scenarios, count, options, answer->recommendations + first, failure);
    for (size_t i = 0; studied && i < count; i++)
        studied = explain(&scenarios[i], question->sensitivity, options,
                          &answer->explanations[first + i], failure);
    return studied;
}

bool answer_work_out(answer_t *answer, const question_t *question, size_t first, failure_t *failure)
{
    const size_t batch = answer->acrosses != NULL
                             ? answer->group
                             : goals[answer->goal].batch * study_processes(&question->study);
    walsim_t *walsim = question->walsim;
    size_t from = answer->count;

    for (size_t i = first; i < answer->asked; i++)
        from = answer->of[i] < from ? answer->of[i] : from;
    for (size_t i = 0; i < answer->count; i++) {
        /* All columns must be known before the first row is printed. */
        answer_put_settings(answer, i);
        warn_of_crashes(question, answer->scenarios[i]);
    }
    if (!study_warn_if_long(answer->scenarios + from, answer->count - from,
                            goals[answer->goal].studies * question->work_ahead, &question->study,
                            failure))
        return false;
    if (!question_weigh_evidence(question, &answer->conflict, failure))
        return false;
    if (is_conflict(&answer->conflict) && !question->tells_conflict)
        notes_add(question->study.notes, "%s", conflict_passage(&answer->conflict).text);
    flush_warnings(walsim);

    for (; from < answer->count; from += batch) {
        const size_t end = from + batch < answer->count ? from + batch : answer->count;

        if (end - from < answer->count)
            handle_announce(walsim, "Scenarios %zu-%zu of %zu", from + 1, end, answer->count);
        if (!study(answer, question, from, end - from, failure))
            return false;
        for (; first < answer->asked && answer->of[first] < end; first++)
            answer_put_rows(answer, answer->of[first], walsim->catalog);
        flush_warnings(walsim);
        if (answer->table.out_of_memory)
            return fail_no_memory(failure);
        if (walsim->host.rows != NULL && !walsim->host.rows(walsim->host.context, answer, failure))
            return false;
    }
    return true;
}

walsim_answer_t *walsim_ask(const walsim_question_t *question, walsim_error_t *error)
{
    const locale_t before = c_locale_enter();
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    answer_t *answer = answer_open(question, failure);

    if (answer != NULL && !answer_work_out(answer, question, 0, failure)) {
        walsim_answer_free(answer);
        answer = NULL;
    }
    c_locale_leave(before);
    return answer;
}

void walsim_answer_free(walsim_answer_t *answer)
{
    if (answer == NULL)
        return;
    table_free(&answer->table);
    for (size_t i = 0; answer->acrosses != NULL && i < answer->count / answer->group; i++)
        across_free(&answer->acrosses[i]);
    free(answer->acrosses);
    free(answer->comparisons);
    free(answer->patches);
    free(answer->explanations);
    free(answer->recommendations);
    free(answer->results);
    free(answer->scenarios);
    free(answer->of);
    free(answer);
}
