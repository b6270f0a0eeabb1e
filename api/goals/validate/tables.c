/* A validation's tables of throughput: for each point, for each set, and for each group of sets. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/columns.h"
#include "api/goals/validate/suite.h"
#include "api/summary.h"
#include "api/words/words.h"

static void put_errors(walsim_table_t *table, const error_summary_t *summary)
{
    table_put(table, "fitted_points", cell_exact((double)summary->fitted));
    table_put(table, "predicted_points", cell_exact((double)summary->predicted));
    table_put(table, "median_error", cell_share(summary->median_error));
    table_put(table, "worst_error", cell_share(summary->worst_error));
    table_put(table, "within_20_percent", cell_share(summary->within_20));
    table_put(table, "mean_error", cell_share(summary->mean_error));
    table_put(table, "flat_mean_error", cell_share(summary->flat_error));
    table_put(table, "usl_mean_error", cell_share(summary->usl_error));
    table_put(table, "error_over_flat", cell_fixed(summary->error_over_flat, 2));
    table_put(table, "advice_loss", cell_share(summary->loss));
    table_put(table, "coverage", cell_share(summary->coverage));
    table_put(table, "median_width", cell_share(summary->median_width));
    table_put(table, "always_8_loss", cell_share(summary->stock_loss));
    table_put(table, "p90_error", cell_share(summary->error_90));
    table_put(table, "within_25_percent", cell_share(summary->within_25));
    table_put(table, "within_35_percent", cell_share(summary->within_35));
    table_put(table, "linear_median_error", cell_share(summary->linear.median));
    table_put(table, "linear_mean_error", cell_share(summary->linear.mean));
    table_put(table, "best_median_error", cell_share(summary->best.median));
    table_put(table, "best_mean_error", cell_share(summary->best.mean));
}

static bool has_own_priors(const suite_t *suite, size_t i)
{
    return priors_without(&suite->priors, suite->sets[i].testbed.text) != NULL;
}

static bool are_split_by_role(const suite_t *suite, size_t first, size_t count)
{
    for (size_t i = first; i < first + count; i++)
        if (!suite->points[i].split_by_role || suite->validations[i].outcomes == NULL)
            return false;
    return true;
}

/* Adds the row of one set, or the total of several, to `rows` and to the table "errors". */
static bool put_sets(walsim_table_t *rows, const suite_t *suite, size_t first, size_t count,
                     answer_t *answer, failure_t *failure)
{
    const data_set_t *set = &suite->sets[first];
    walsim_table_t *errors = table_named(answer, "errors");
    char total[sizeof set->group + 8];
    error_summary_t summary = {0};

    if (!summarize_errors(suite->validations + first, count, &summary, failure))
        return false;
    snprintf(total, sizeof total, "%s%stotal", set->group, *set->group != '\0' ? " " : "");
    table_add_row(rows);
    table_put(rows, "set", cell_text(count == 1 ? set->name : total));
    table_put(rows, "group", cell_text(set->group));
    table_put(rows, "testbed", cell_text(count == 1 ? set->testbed.text : NULL));
    table_put(rows, "machines",
              cell_exact((double)suite_machines(suite, first, count, GAINS_COUNT)));
    put_errors(rows, &summary);
    if (!put_gain_summaries(rows, suite, first, count, failure))
        return false;
    if (count == 1) {
        table_put(rows, "priors",
                  cell_text(has_own_priors(suite, first) ? "left-out" : "defaults"));
        table_put(rows, "model_error",
                  cell_text(suite_leaves_out(suite, first) ? "left-out" : "defaults"));
    }

    table_add_row(errors);
    table_put_row(errors, rows, rows->row_count - 1);
    table_put(errors, "set", cell_text(count == 1 ? suite_set_name(suite, first).text : total));
    table_put(errors, "by_role", cell_flag(are_split_by_role(suite, first, count)));
    return true;
}

/* A row for each set, and a total after each group of several. */
static bool put_all_sets(walsim_table_t *rows, const suite_t *suite, answer_t *answer,
                         failure_t *failure)
{
    for (size_t i = 0, first = 0; i < suite->count; i++) {
        if (!put_sets(rows, suite, i, 1, answer, failure))
            return false;
        if (i + 1 < suite->count && strcmp(suite->sets[i + 1].group, suite->sets[i].group) == 0)
            continue;
        if (first < i && !put_sets(rows, suite, first, i + 1 - first, answer, failure))
            return false;
        first = i + 1;
    }
    return true;
}

static void put_outcome(walsim_table_t *table, const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    bool predicted = !outcome->fitted;
    bool bounded = outcome->has_interval;
    cell_t none = cell_text(NULL);

    table_put(table, "role", cell_text(predicted ? "predicted" : "fitted"));
    table_put(table, "tps_measured", cell_number(outcome->point->measured[METRIC_TPS]));
    table_put(table, "tps", cell_number(result->metric[METRIC_TPS]));
    table_put(table, "tps_low", bounded ? cell_number(result->tps_low) : none);
    table_put(table, "tps_high", bounded ? cell_number(result->tps_high) : none);
    table_put(table, "error", cell_gain(outcome_error(outcome)));
    table_put(table, "covered", bounded ? cell_flag(outcome_is_covered(outcome)) : none);
    table_put(table, "tps_flat", cell_number(outcome->flat));
    table_put(table, "tps_usl", cell_number(outcome->usl));
    table_put(table, "advised_locks",
              outcome->advised_locks > 0 ? cell_exact(outcome->advised_locks) : none);
    table_put(table, "advice_loss", cell_share(outcome->loss));
    table_put(table, "bottleneck", cell_text(cause_name(result->bottleneck)));
    table_put(table, "tps_linear", cell_number(outcome->linear));
    table_put(table, "tps_best", cell_number(outcome->best));
    table_put(table, "always_8_loss", cell_share(outcome->stock_loss));
    for (metric_t metric = METRIC_TPS + 1; metric < METRIC_COUNT; metric++) {
        char name[64];

        if (isnan(outcome->point->measured[metric]))
            continue;
        snprintf(name, sizeof name, "%s_measured", metric_name(metric));
        table_put(table, name, cell_number(outcome->point->measured[metric]));
        table_put(table, metric_name(metric), cell_number(result->metric[metric]));
    }
}

/* Points that differ only in their load form a series. It has the number of its first point. */
static size_t series_of(const points_t *points, const point_t *point)
{
    size_t first = 0;

    while (!scenario_equal(&points->points[first].scenario, &point->scenario, setting_is_load))
        first++;
    return first;
}

/* Adds a set to the table "sets", and its points to `rows` and to the table "points". */
static void put_points(walsim_table_t *rows, const suite_t *suite, size_t index, answer_t *answer)
{
    const points_t *points = &suite->points[index];
    const validation_t *validation = &suite->validations[index];
    const setting_list_t columns = point_columns(points);
    walsim_table_t *sets = table_named(answer, "sets");
    walsim_table_t *table = table_named(answer, "points");
    setting_list_t differing = {0};
    setting_list_t of_series = {0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (points_vary(points, id))
            setting_list_add(&differing, id);
        if (points_vary(points, id) && !setting_is_load(id))
            setting_list_add(&of_series, id);
    }
    table_add_row(sets);
    table_put(sets, "set", cell_text(suite_set_name(suite, index).text));
    table_put(sets, "excluded", cell_flag(suite->sets[index].is_excluded));
    table_put(sets, "by_role", cell_flag(points->split_by_role));

    put_names(sets, "varied", &columns);
    put_names(sets, "differing", &differing);
    put_names(sets, "differing_in_series", &of_series);

    for (size_t i = 0; validation->outcomes != NULL && i < points->count; i++) {
        const outcome_t *outcome = &validation->outcomes[i];

        table_add_row(rows);
        table_put(rows, "set", cell_text(suite->sets[index].name));
        put_scenario(rows, &points->points[i].scenario, &columns);
        put_outcome(rows, outcome);

        table_add_row(table);
        table_put(table, "row", cell_exact((double)index));
        table_put_row(table, rows, rows->row_count - 1);
        put_settings(table, &points->points[i].scenario, &differing);
        table_put(table, "series", cell_exact((double)series_of(points, &points->points[i])));
        /* Unlike the rows, this has an interval that holds only the simulation's noise too. */
        table_put(table, "tps_low", cell_number(outcome->result.tps_low));
        table_put(table, "tps_high", cell_number(outcome->result.tps_high));
    }
}

static passage_t priors_passage(const suite_t *suite)
{
    passage_t passage = {"The pooled costs started from each set's row of " PRIORS_FILE
                         ", which was estimated without any run of its machine."};
    size_t others = 0;

    for (size_t i = 0; i < suite->count; i++)
        if (!has_own_priors(suite, i))
            SAY(passage, "%s %s", others++ > 0 ? "," : " These have no row, and took the defaults:",
                suite->sets[i].name);
    SAY(passage, "%s", others > 0 ? "." : "");
    return others < suite->count ? passage
                                 : (passage_t){"The pooled costs started from their defaults."};
}

bool put_suite(const suite_t *suite, bool all, answer_t *answer, failure_t *failure)
{
    walsim_table_t *summary = answer_summary(answer);
    walsim_table_t unwanted = {0}; /* takes the rows that the options do not ask for */
    bool ok = true;

    table_put(summary, "each_point", cell_flag(all));
    table_put(summary, "errors_only", cell_flag(suite->validations->errors_only));
    table_put(summary, "priors", cell_text(priors_passage(suite).text));
    for (size_t i = 0; i < suite->count; i++)
        put_points(all && !suite->without_fit ? answer : &unwanted, suite, i, answer);
    answer->out_of_memory |= unwanted.out_of_memory;
    table_free(&unwanted);
    if (!suite->without_fit)
        ok = put_all_sets(all ? &unwanted : answer, suite, answer, failure);
    answer->out_of_memory |= unwanted.out_of_memory;
    table_free(&unwanted);
    return ok && put_suite_gains(suite, all, answer, failure);
}
