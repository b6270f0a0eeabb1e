#include "render/validation/tables.h"

#include <math.h>
#include <string.h>

#include "calibrate/validate/error_summary.h"
#include "render/prose.h"

/* Which columns people see: all would not fit one table. */
typedef enum {
    VIEW_NONE = 0,
    VIEW_ERRORS = 1 << 0,
    VIEW_SCALING = 1 << 1, /* only of the sets that are split by role */
    VIEW_ADVICE = 1 << 2,
} view_t;

static void put_score(output_table_t *table, const error_summary_t *summary, view_t view)
{
    const struct {
        const char *name;
        const char *heading;
        unsigned views;
        cell_t cell;
    } columns[] = {
        {"fitted_points", "fitted", VIEW_ADVICE, cell_exact((double)summary->fitted)},
        {"predicted_points", "predicted", VIEW_ADVICE, cell_exact((double)summary->predicted)},
        {"median_error", "median", VIEW_ERRORS | VIEW_SCALING, cell_share(summary->median_error)},
        {"worst_error", "worst", VIEW_ERRORS, cell_share(summary->worst_error)},
        {"within_20_percent", "in 20%", VIEW_ERRORS, cell_share(summary->within_20)},
        {"mean_error", "mean", VIEW_ERRORS, cell_share(summary->mean_error)},
        {"flat_mean_error", "flat", VIEW_ERRORS, cell_share(summary->flat_error)},
        {"usl_mean_error", "USL", VIEW_ERRORS, cell_share(summary->usl_error)},
        {"error_over_flat", "mean/flat", VIEW_ERRORS, cell_fixed(summary->error_over_flat, 2)},
        {"advice_loss", "loss", VIEW_ADVICE, cell_share(summary->loss)},
        {"coverage", "held", VIEW_ADVICE, cell_share(summary->coverage)},
        {"median_width", "width", VIEW_ADVICE, cell_share(summary->median_width)},
        {"always_8_loss", "keep 8", VIEW_ADVICE, cell_share(summary->stock_loss)},
        {"p90_error", "90th", VIEW_SCALING, cell_share(summary->error_90)},
        {"within_25_percent", "in 25%", VIEW_SCALING, cell_share(summary->within_25)},
        {"within_35_percent", "in 35%", VIEW_SCALING, cell_share(summary->within_35)},
        {"linear_median_error", "linear", VIEW_SCALING, cell_share(summary->linear.median)},
        {"linear_mean_error", NULL, VIEW_NONE, cell_share(summary->linear.mean)},
        {"best_median_error", "best run", VIEW_SCALING, cell_share(summary->best.median)},
        {"best_mean_error", NULL, VIEW_NONE, cell_share(summary->best.mean)},
    };

    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++)
        table_put(table, columns[i].name,
                  (columns[i].views & view) != 0 ? columns[i].heading : NULL, columns[i].cell);
}

static size_t count_split_by_role(const suite_t *suite, size_t first, size_t last)
{
    size_t count = 0;

    for (size_t i = first; i <= last; i++)
        count += suite->points[i].split_by_role && suite->validations[i].outcomes != NULL;
    return count;
}

static bool has_own_priors(const suite_t *suite, size_t i)
{
    return priors_without(&suite->priors, suite->sets[i].testbed.text) != NULL;
}

/* Adds the row of one set, or the total of the sets from `first` to `last`. */
static bool put_sets(output_table_t *table, const suite_t *suite, size_t first, size_t last,
                     view_t view, failure_t *failure)
{
    const data_set_t *set = &suite->sets[first];
    char label[sizeof set->group + 8];
    const size_t machines = suite_machines(suite, first, last - first + 1, GAINS_COUNT);
    const phrase_t name = suite_set_name(suite, first);
    error_summary_t summary = {0};

    if ((view == VIEW_SCALING && count_split_by_role(suite, first, last) <= last - first) ||
        (view != VIEW_NONE && machines == 0))
        return true;
    if (!summarize_errors(suite->validations + first, last - first + 1, &summary, failure))
        return false;
    snprintf(label, sizeof label, "%s total", set->group);
    table_add_row(table);
    table_put(table, "set", NULL, cell_text(first == last ? set->name : label + (*label == ' ')));
    table_put(table, NULL, "set", cell_text(first == last ? name.text : label + (*label == ' ')));
    table_put(table, "group", NULL, cell_text(set->group));
    put_score(table, &summary, view);
    if (first == last)
        table_put(table, "priors", NULL,
                  cell_text(has_own_priors(suite, first) ? "left-out" : "defaults"));
    if (view == VIEW_ADVICE)
        table_put(table, NULL, "machines", cell_exact((double)machines));
    if (!put_gain_scores(table, suite, first, last - first + 1, failure))
        return false;
    table_put(table, "machines", NULL, cell_exact((double)machines));
    if (first == last) {
        table_put(table, "testbed", NULL, cell_text(set->testbed.text));
        table_put(table, "model_error", NULL,
                  cell_text(suite_leaves_out(suite, first) ? "left-out" : "defaults"));
    }
    return true;
}

static bool print_scores(const output_t *out, const suite_t *suite, view_t view, failure_t *failure)
{
    output_table_t table = {0};
    bool ok = true;

    for (size_t i = 0, first = 0; ok && i < suite->count; i++) {
        ok = put_sets(&table, suite, i, i, view, failure);
        if (i + 1 < suite->count && strcmp(suite->sets[i + 1].group, suite->sets[i].group) == 0)
            continue;
        ok = ok && (first == i || put_sets(&table, suite, first, i, view, failure));
        first = i + 1;
    }
    if (ok)
        return print_table(out, &table, failure);
    table_free(&table);
    return false;
}

static void print_legend(const output_t *out, bool has_scaling, bool has_advice)
{
    print_paragraph(
        out,
        "Each fit saw only the stock rows of its own set%s, and the errors are on the other "
        "points. A microbenchmark has no fit. Flat and USL are the mean errors of two baselines: "
        "\"the lock count changes nothing\", and a Universal Scalability Law fit.%s%s",
        has_scaling ? ", or those with the role fit" : "",
        has_scaling ? " Linear and best run are the median errors of two more: linear scaling up "
                      "to the CPU count, and the highest TPS that the fit saw."
                    : "",
        has_advice ? " Loss is the share of the best measured TPS that following the advice gives "
                     "up, and keep 8 is what always keeping 8 locks gives up. Held is the share "
                     "of points inside their 95% interval, and width is the median interval."
                   : "");
}

void print_suite_exceptions(const output_t *out, const suite_t *suite)
{
    for (size_t i = 0; i < suite->count; i++) {
        if (!suite->sets[i].is_doubted)
            continue;
        print_gap(out);
        print_paragraph(out, "No total counts %s, for the reason in its column doubt.",
                        suite_set_name(suite, i).text);
    }
}

static void print_priors(const output_t *out, const suite_t *suite)
{
    char others[1024] = "";
    size_t own = 0;

    for (size_t i = 0; i < suite->count; i++)
        if (has_own_priors(suite, i))
            own++;
        else
            append_text(others, sizeof others, "%s%s", *others != '\0' ? ", " : "",
                        suite->sets[i].name);
    if (own == 0)
        print_paragraph(out, "The pooled costs started from their defaults.");
    else
        print_paragraph(out,
                        "The pooled costs started from each set's row of " PRIORS_FILE
                        ", which was estimated without any run of its machine.%s%s%s",
                        own < suite->count ? " These have no row, and took the defaults: " : "",
                        others, own < suite->count ? "." : "");
}

static bool print_further_scores(const output_t *out, const suite_t *suite, view_t view,
                                 failure_t *failure)
{
    print_gap(out);
    return print_scores(out, suite, view, failure);
}

bool print_suite_summary(const output_t *out, const suite_t *suite, failure_t *failure)
{
    bool has_scaling = count_split_by_role(suite, 0, suite->count - 1) > 0;
    bool has_advice = !suite->validations->errors_only;

    if (!format_is_for_people(out->format))
        return print_scores(out, suite, VIEW_NONE, failure);
    if (!suite_has(suite, GAINS_COUNT))
        return print_suite_gains(out, suite, false, failure);
    if (!print_scores(out, suite, VIEW_ERRORS, failure))
        return false;
    if ((has_scaling && !print_further_scores(out, suite, VIEW_SCALING, failure)) ||
        (has_advice && !print_further_scores(out, suite, VIEW_ADVICE, failure)))
        return false;
    print_gap(out);
    print_legend(out, has_scaling, has_advice);
    print_suite_exceptions(out, suite);
    print_gap(out);
    print_priors(out, suite);
    for (size_t i = 0; i < suite->count; i++)
        if (suite->validations[i].unfitted.gain_count > 0) {
            print_gap(out);
            return print_suite_gains(out, suite, false, failure);
        }
    return true;
}

static void put_outcome(output_table_t *table, const outcome_t *outcome)
{
    const result_t *result = &outcome->result;
    bool predicted = !outcome->fitted;
    bool bounded = outcome->has_interval;
    cell_t none = cell_text(NULL);

    table_put(table, "role", "role", cell_text(predicted ? "predicted" : "fitted"));
    table_put(table, "tps_measured", "measured", cell_number(outcome->point->measured[METRIC_TPS]));
    table_put(table, "tps", "model", cell_number(result->metric[METRIC_TPS]));
    table_put(table, "tps_low", NULL, bounded ? cell_number(result->tps_low) : none);
    table_put(table, "tps_high", NULL, bounded ? cell_number(result->tps_high) : none);
    table_put(table, "error", "error", cell_gain(outcome_error(outcome)));
    table_put(table, "covered", "held", bounded ? cell_flag(outcome_is_covered(outcome)) : none);
    table_put(table, "tps_flat", NULL, cell_number(outcome->flat));
    table_put(table, "tps_usl", NULL, cell_number(outcome->usl));
    table_put(table, "advised_locks", "advice",
              outcome->advised_locks > 0 ? cell_exact(outcome->advised_locks) : none);
    table_put(table, "advice_loss", NULL, cell_share(outcome->loss));
    table_put(table, "bottleneck", NULL, cell_text(cause_name(result->bottleneck)));
    table_put(table, "tps_linear", NULL, cell_number(outcome->linear));
    table_put(table, "tps_best", NULL, cell_number(outcome->best));
    table_put(table, "always_8_loss", NULL, cell_share(outcome->stock_loss));
    for (metric_t metric = METRIC_TPS + 1; metric < METRIC_COUNT; metric++) {
        char name[64];

        if (isnan(outcome->point->measured[metric]))
            continue;
        snprintf(name, sizeof name, "%s_measured", metric_name(metric));
        table_put(table, name, NULL, cell_number(outcome->point->measured[metric]));
        table_put(table, metric_name(metric), NULL, cell_number(result->metric[metric]));
    }
}

/* People get a table for each set, as each varies other settings. */
bool print_suite_points(const output_t *out, const suite_t *suite, failure_t *failure)
{
    bool for_people = format_is_for_people(out->format);
    output_table_t table = {0};

    for (size_t i = 0; i < suite->count; i++) {
        setting_list_t columns = point_columns(&suite->points[i]);

        if (suite->validations[i].outcomes == NULL)
            continue;
        for (size_t j = 0; j < suite->points[i].count; j++) {
            table_add_row(&table);
            table_put(&table, "set", NULL, cell_text(suite->sets[i].name));
            put_scenario(&table, &suite->points[i].points[j].scenario, &columns);
            put_outcome(&table, &suite->validations[i].outcomes[j]);
        }
        if (!for_people)
            continue;
        print_paragraph(out, "%s", suite_set_name(suite, i).text);
        print_gap(out);
        if (!print_table(out, &table, failure))
            return false;
        print_gap(out);
    }
    return for_people ? print_suite_summary(out, suite, failure)
                      : print_table(out, &table, failure);
}
