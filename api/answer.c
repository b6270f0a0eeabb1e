/* The one way from a question to the studies. */
#include "api/answer.h"

#include "api/columns.h"
#include "base/c_locale.h"
#include "base/hash.h"
#include "sim/study/effort.h"

#define SECONDS_PER_HOUR 3600.0

/* Scenarios at once for each process: enough for many threads, and little to lose. */
static const size_t batch_sizes[] = {
    [WALSIM_PREDICT] = 32, [WALSIM_RECOMMEND] = 4, [WALSIM_EXPLAIN] = 1};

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

static bool resolve(answer_t *answer, const question_t *question, failure_t *failure)
{
    size_t *slots = calloc(2 * answer->asked + 1, sizeof *slots);
    bool resolved = true;

    answer->of = calloc(answer->asked, sizeof *answer->of);
    answer->scenarios = calloc(answer->asked, sizeof *answer->scenarios);
    if (slots == NULL || answer->of == NULL || answer->scenarios == NULL) {
        free(slots);
        return fail_no_memory(failure);
    }
    for (size_t i = 0; resolved && i < answer->asked; i++) {
        scenario_t scenario;
        resolved = question_scenario(question, i, &scenario, failure);
        if (resolved)
            answer->of[i] = find_or_add(answer, slots, &scenario);
    }
    free(slots);
    return resolved;
}

static bool make_room(answer_t *answer, failure_t *failure)
{
    const void *findings = NULL;

    if (answer->goal == WALSIM_PREDICT)
        findings = answer->results = calloc(answer->count + 1, sizeof(result_t));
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
    if (question != NULL && !question_check(question, failure))
        return NULL;

    answer_t *answer = question != NULL ? malloc(sizeof *answer) : NULL;
    if (answer == NULL) {
        fail_no_memory(failure);
        return NULL;
    }
    *answer = (answer_t){.goal = question->goal,
                         .columns = question_columns(question),
                         .searched = question->searched,
                         .all = question->all,
                         .asked = question_count(question)};
    if (resolve(answer, question, failure) && make_room(answer, failure))
        return answer;
    walsim_answer_free(answer);
    return NULL;
}

static bool warn_if_long(const question_t *question, const scenario_t *scenarios, size_t count,
                         failure_t *failure)
{
    double seconds = 0;

    if (!study_effort(scenarios, count, &question->study, &seconds, failure))
        return false;

    const double hours = seconds / SECONDS_PER_HOUR;
    if (hours >= 1)
        notes_add(question->study.notes,
                  "this will take about %s %s, or more; fewer scenarios, a shorter --duration or "
                  "fewer --replications take less",
                  cell_for_people(cell_fixed(hours < 48 ? hours : hours / 24, 1)).text,
                  hours < 48 ? "hours" : "days");
    return true;
}

/* The counts that would crash are simulated all the same, for the comparison. */
static void warn_of_crashes(const question_t *question, scenario_t scenario)
{
    for (int i = 0; i < question->search.locks.count; i++) {
        scenario.value[SETTING_LOCKS] = question->search.locks.values[i];
        scenario_note_crash(&scenario, question->study.notes);
    }
}

static bool study(answer_t *answer, const study_options_t *options, size_t first, size_t count,
                  failure_t *failure)
{
    const scenario_t *scenarios = answer->scenarios + first;
    bool studied = true;

    if (answer->goal == WALSIM_PREDICT)
        return study_run(scenarios, count, options, answer->results + first, failure);
    if (answer->goal == WALSIM_RECOMMEND)
        return recommend(scenarios, count, options, answer->recommendations + first, failure);
    for (size_t i = 0; studied && i < count; i++)
        studied = explain(&scenarios[i], options, &answer->explanations[first + i], failure);
    return studied;
}

bool answer_work_out(answer_t *answer, const question_t *question, size_t first, failure_t *failure)
{
    const size_t batch = batch_sizes[answer->goal] * study_processes(&question->study);
    walsim_t *walsim = question->walsim;
    size_t from = answer->count;

    for (size_t i = first; i < answer->asked; i++)
        from = answer->of[i] < from ? answer->of[i] : from;
    for (size_t i = 0; i < answer->count; i++) {
        /* All columns must be known before the first row is printed. */
        if (answer->goal != WALSIM_EXPLAIN)
            put_scenario(&answer->table, &answer->scenarios[i], &answer->columns);
        warn_of_crashes(question, answer->scenarios[i]);
    }
    if (!warn_if_long(question, answer->scenarios + from, answer->count - from, failure))
        return false;
    handle_tell(walsim);

    for (; from < answer->count; from += batch) {
        const size_t end = from + batch < answer->count ? from + batch : answer->count;

        if (end - from < answer->count)
            handle_announce(walsim, "Scenarios %zu-%zu of %zu", from + 1, end, answer->count);
        if (!study(answer, &question->study, from, end - from, failure))
            return false;
        for (; first < answer->asked && answer->of[first] < end; first++)
            answer_put_rows(answer, answer->of[first]);
        handle_tell(walsim);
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
    answer_t *answer = answer_open(question, error);

    if (answer != NULL && !answer_work_out(answer, question, 0, error)) {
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
    free(answer->explanations);
    free(answer->recommendations);
    free(answer->results);
    free(answer->scenarios);
    free(answer->of);
    free(answer);
}
