#include <stdlib.h>

#include "base/spelling.h"
#include "cli/scenarios.h"
#include "cli/simulate.h"
#include "render/prose.h"
#include "render/recommendation.h"
#include "scenario/variation.h"

enum {
    BATCH = 4 /* scenarios for each process, each with all its candidates */
};

/* One question for each combination of --vary, and what has been printed of the answers. */
typedef struct {
    scenario_t *scenarios;
    size_t count;
    setting_list_t varied;
    search_t search;
    setting_list_t searched; /* besides the count */
    bool all;                /* every candidate, and not only the chosen one */
    bool in_full;            /* a page for people for each answer, instead of rows of `table` */
    output_table_t table;
} questions_t;

static bool show_answer(const call_t *call, questions_t *questions, const answer_t *answer,
                        failure_t *failure)
{
    if (questions->in_full) {
        if (answer->scenario != questions->scenarios)
            print_gap(call->format);
        return print_answer(call->format, answer, failure);
    }
    for (int i = 0; i < answer->recommendation->count; i++)
        if (questions->all || i == answer->recommendation->chosen)
            put_candidate(&questions->table, answer, i, &questions->varied);
    return table_stream(&questions->table, call->format, stdout, failure);
}

static bool answer_batch(call_t *call, questions_t *questions, size_t first, size_t count,
                         failure_t *failure)
{
    const scenario_t *scenarios = questions->scenarios + first;
    recommendation_t *recommendations = calloc(count, sizeof *recommendations);
    chances_t *chances = calloc(count, sizeof *chances);
    bool answered = recommendations != NULL && chances != NULL;

    if (!answered)
        fail_no_memory(failure);
    progress_batch(&call->progress, first, count, questions->count);
    answered =
        answered && call_recommend(call, scenarios, count, recommendations, chances, failure);
    for (size_t i = 0; answered && i < count; i++) {
        const answer_t answer = {&scenarios[i], &recommendations[i], &chances[i],
                                 &questions->searched};
        answered = show_answer(call, questions, &answer, failure);
    }
    free(chances);
    free(recommendations);
    return answered;
}

static bool answer_all(call_t *call, questions_t *questions, failure_t *failure)
{
    const size_t batch = BATCH * study_processes(&call->study);

    if (!call_foresee(call, questions->scenarios, questions->count, failure))
        return false;
    for (size_t first = 0; first < questions->count; first += batch) {
        const size_t left = questions->count - first;
        if (!answer_batch(call, questions, first, left < batch ? left : batch, failure))
            return false;
    }
    return true;
}

static bool print_summary(call_t *call, questions_t *questions, failure_t *failure)
{
    setting_list_t omitted = differing_settings(questions->scenarios, questions->count);

    setting_list_add(&omitted, SETTING_LOCKS);
    for (size_t i = 0; i < questions->varied.count; i++)
        setting_list_add(&omitted, questions->varied.ids[i]);
    print_scenario(call->format, &questions->scenarios[0], &omitted);
    print_gap(call->format);
    table_hide_if_wide(&questions->table, "main wait");
    return call_print_table(call, &questions->table, failure);
}

/* The counts that would crash are simulated all the same, for the comparison. */
static void warn_of_crashes(call_t *call, const questions_t *questions)
{
    for (size_t i = 0; i < questions->count; i++) {
        scenario_t scenario = questions->scenarios[i];
        for (int j = 0; j < questions->search.locks.count; j++) {
            scenario.value[SETTING_LOCKS] = questions->search.locks.values[j];
            scenario_note_crash(&scenario, call->notes);
        }
    }
}

static bool ask(call_t *call, questions_t *questions, failure_t *failure)
{
    /* All columns must be known before the first row is printed. */
    for (size_t i = 0; i < questions->count; i++)
        put_scenario(&questions->table, &questions->scenarios[i], &questions->varied);
    warn_of_crashes(call, questions);
    return answer_all(call, questions, failure) &&
           (questions->in_full || print_summary(call, questions, failure));
}

static bool read_search(const char *text, questions_t *questions, failure_t *failure)
{
    variation_t variation = {0};
    bool read = variation_read("--search", text, &variation, failure);

    if (read && setting_list_has(&questions->varied, variation.id))
        read = fail(failure, FAILURE_INPUT, "--search: %s is also varied; choose one of the two",
                    setting(variation.id)->name);
    for (size_t i = 0; read && i < variation.values.count; i++)
        read = search_add(&questions->search, variation.id, variation.values.assignments[i].value,
                          failure) ||
               fail_at(failure, "--search");
    if (read && variation.id != SETTING_LOCKS)
        setting_list_add(&questions->searched, variation.id);
    layer_free(&variation.values);
    return read;
}

static bool find_best_count(call_t *call, failure_t *failure)
{
    questions_t questions = {
        .count = call_combinations(call),
        .varied = call_varied(call),
        .all = call_flag(call, "all"),
    };
    questions.in_full =
        format_is_for_people(call->format) && (questions.all || call->variation_count == 0);

    if (setting_list_has(&questions.varied, SETTING_LOCKS))
        return fail(failure, FAILURE_INPUT,
                    "--vary: recommend varies locks itself; --search locks=A,B,C limits it to "
                    "counts of your choice");
    if (layer_find(&call->settings, SETTING_LOCKS) != NULL)
        notes_add(call->notes, "--locks is ignored: recommend tries its own counts");

    for (size_t i = 0; i < call->given_count; i++)
        if (same_name(call->given[i].option->name, "search") &&
            !read_search(call->given[i].value, &questions, failure))
            return false;

    call->study.search = &questions.search;
    questions.scenarios = call_all_combinations(call, failure);
    const bool answered = questions.scenarios != NULL && ask(call, &questions, failure);
    call->study.search = NULL;
    table_free(&questions.table);
    free(questions.scenarios);
    return answered;
}

static const option_t options[] = {
    {.name = "all", .help = "Print every candidate, not only the recommended one"},
    {.name = "search",
     .argument = "NAME=A,B,C",
     .help = "Choose among these values of locks, attempts or wal_buffers. Repeatable"},
    {0},
};

const command_t recommend_command = {
    .name = "recommend",
    .summary = "Find the best number of WAL insertion locks",
    .usage = "[OPTION]...",
    .description =
        "Simulates 1, 2, 4 ... 128 locks, and prints for each the throughput, its gain "
        "over the stock 8 and the main waits, then one sentence of advice. Differences "
        "inside the noise are ties, and 8 wins a tie.\n"
        "--search gives the legal counts, or values of attempts and wal_buffers to try with each. "
        "A count marked ! would crash a real server, and is never recommended.\n"
        "With --vary there is one answer for each value. CSV and JSON have one row for "
        "each answer, in which locks is the recommended count.\n"
        "With a fit as --scenario, it also gives the chance that each count is within "
        "2% of the best.",
    .examples = "walsim recommend --machine xeon-5215-2s --workload message --message-bytes 1MB "
                "--clients 80 --fsync off\n"
                "walsim recommend --search locks=8,24,48 --search attempts=0,2\n"
                "walsim recommend --workload bulk-rows --vary machine=1x8x2,2x16x2,epyc-7763",
    .options = options,
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY,
    .run = find_best_count,
};
