/* A validation's tables of gains: those of other lock counts, and those of other settings. */
#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "api/goals/validate/suite.h"
#include "api/summary.h"
#include "api/words/words.h"

static const struct {
    const char *name;
    const char *prefix; /* of its columns, where all kinds share a row */
} kinds[GAINS_COUNT] = {
    [GAINS_UNFITTED] = {"no-fit", "no_fit_"},
    [GAINS_FITTED] = {"fitted", ""},
    [GAINS_WHAT_IFS] = {"what-if", "what_if_"},
};

static bool put_gain_summary(walsim_table_t *table, const char *prefix, const suite_t *suite,
                             size_t first, size_t count, gain_kind_t kind, failure_t *failure)
{
    gain_summary_t summary = {0};

    if (!summarize_gains(suite->validations + first, count, kind, &summary, failure))
        return false;

    const struct {
        const char *name;
        cell_t cell;
    } columns[] = {
        {"gains", cell_exact((double)summary.count)},
        {"gain_coverage", cell_share(summary.coverage)},
        {"gain_median_width", cell_share(summary.median_width)},
        {"gain_median_error", cell_share(summary.median_error)},
        {"gain_flat_error", cell_share(summary.flat_error)},
        {"advice_loss", cell_share(summary.loss)},
        {"always_8_loss", cell_share(summary.stock_loss)},
        {"gain_machines", cell_exact((double)suite_machines(suite, first, count, kind))},
    };
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        word_t name = {""};

        SAY(name, "%s%s", prefix, columns[i].name);
        /* The advice is only about lock counts. */
        if (kind != GAINS_WHAT_IFS || strstr(name.text, "loss") == NULL)
            table_put(table, name.text, columns[i].cell);
    }
    return true;
}

bool put_gain_summaries(walsim_table_t *table, const suite_t *suite, size_t first, size_t count,
                        failure_t *failure)
{
    for (gain_kind_t kind = 0; kind < GAINS_COUNT; kind++)
        if (!put_gain_summary(table, kinds[kind].prefix, suite, first, count, kind, failure))
            return false;
    return true;
}

/* Adds some sets to "gains", with a row for each kind that they have, and to `rows` if not NULL. */
static bool put_sets(walsim_table_t *rows, const suite_t *suite, const char *name, size_t first,
                     size_t count, answer_t *answer, failure_t *failure)
{
    walsim_table_t *gains = table_named(answer, "gains");
    const size_t before = gains->row_count;

    for (gain_kind_t kind = 0; kind < GAINS_COUNT; kind++) {
        if (suite_machines(suite, first, count, kind) == 0)
            continue;
        table_add_row(gains);
        table_put(gains, "kind", cell_text(kinds[kind].name));
        table_put(gains, "set", cell_text(name));
        if (!put_gain_summary(gains, "", suite, first, count, kind, failure))
            return false;
    }
    if (rows == NULL || gains->row_count == before)
        return true;
    table_add_row(rows);
    table_put(rows, "set", cell_text(name));
    return put_gain_summary(rows, kinds[GAINS_UNFITTED].prefix, suite, first, count, GAINS_UNFITTED,
                            failure) &&
           put_gain_summary(rows, kinds[GAINS_WHAT_IFS].prefix, suite, first, count, GAINS_WHAT_IFS,
                            failure);
}

/* Each set, a total after each group of several, and one of all. */
static bool put_all_sets(walsim_table_t *rows, const suite_t *suite, answer_t *answer,
                         failure_t *failure)
{
    for (size_t i = 0, first = 0; i < suite->count; i++) {
        char total[sizeof suite->sets->group + 8] = "";

        if (!put_sets(rows, suite, suite_set_name(suite, i).text, i, 1, answer, failure))
            return false;
        if (i + 1 < suite->count && strcmp(suite->sets[i + 1].group, suite->sets[i].group) == 0)
            continue;
        append_text(total, sizeof total, "%s total", suite->sets[i].group);
        if (first < i && i + 1 - first < suite->count &&
            !put_sets(rows, suite, total, first, i + 1 - first, answer, failure))
            return false;
        first = i + 1;
    }
    return suite->count == 1 || put_sets(rows, suite, "all", 0, suite->count, answer, failure);
}

/* Such as "huge_pages=on". */
static phrase_t change_of(const gain_check_t *check)
{
    const scenario_t sides[] = {check->base->scenario, check->point->scenario};
    const setting_list_t differing = differing_settings(sides, 2);

    return scenario_label(&check->point->scenario, &differing);
}

static void put_each(walsim_table_t *table, const suite_t *suite)
{
    static const setting_list_t first = {{SETTING_CLIENTS, SETTING_LOCKS, SETTING_ATTEMPTS}, 3};

    for (size_t i = 0; i < suite->count; i++) {
        const gain_checks_t *checks = &suite->validations[i].unfitted;

        for (size_t j = 0; j < checks->gain_count; j++) {
            const gain_check_t *check = &checks->gains[j];

            table_add_row(table);
            table_put(table, "set", cell_text(suite_set_name(suite, i).text));
            put_scenario(table, &check->point->scenario, &first);
            table_put(table, "gain_measured", cell_gain(expm1(check->measured)));
            put_gain(table, check->gain);
            table_put(table, "covered", cell_flag(gain_is_covered(check)));
            if (check->is_what_if)
                table_put(table, "what_if", cell_text(change_of(check).text));
        }
    }
}

static passage_t discrepancy_passage(const suite_t *suite)
{
    passage_t passage = {""};
    size_t others = 0;

    SAY(passage,
        "The model's own error was estimated %s. It has four terms, which docs/uncertainty.md "
        "explains. With no machine left out, their sizes are",
        suite->is_estimated ? "from these sets, leaving out a whole machine at a time"
                            : "from the shipped sets, leaving out a whole machine at a time");
    for (term_t term = 0; term < TERM_COUNT; term++)
        SAY(passage, "%s %s %.1f%%", term > 0 ? "," : ":", term_name(term),
            100 * suite->discrepancies[suite->count].scale[term]);
    for (size_t i = 0; i < suite->count; i++)
        if (!suite_leaves_out(suite, i))
            SAY(passage, "%s %s",
                others++ > 0 ? ","
                             : ". These sets name no shipped machine as their testbed, so they "
                               "were judged by the estimate from all:",
                suite_set_name(suite, i).text);
    SAY(passage, ".");
    return passage;
}

bool put_suite_gains(const suite_t *suite, bool all, answer_t *answer, failure_t *failure)
{
    if (suite->without_fit && all)
        put_each(answer, suite);
    put_each(table_named(answer, "measured_gains"), suite);
    table_put(answer_summary(answer), "model_error", cell_text(discrepancy_passage(suite).text));
    return put_all_sets(suite->without_fit && !all ? answer : NULL, suite, answer, failure);
}
