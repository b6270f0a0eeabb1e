/* The tables that validate prints. All the figures of a set would not fit in one. */
#include <string.h>

#include "render/answers.h"

static const shown_t errors[] = {
    {"set", "set"},
    {"median_error", "median"},
    {"worst_error", "worst"},
    {"within_20_percent", "within 20%"},
    {"mean_error", "mean"},
    {"flat_mean_error", "flat"},
    {"usl_mean_error", "USL"},
    {"error_over_flat", "mean/flat"},
    {0},
};

static const shown_t scaling[] = {
    {"set", "set"},
    {"median_error", "median"},
    {"p90_error", "90th"},
    {"within_25_percent", "within 25%"},
    {"within_35_percent", "within 35%"},
    {"linear_median_error", "linear"},
    {"best_median_error", "best run"},
    {0},
};

static const shown_t advice[] = {
    {"set", "set"},
    {"fitted_points", "fitted"},
    {"predicted_points", "predicted"},
    {"coverage", "covered"},
    {"median_width", "width"},
    {"advice_loss", "advice loses"},
    {"always_8_loss", "8 loses"},
    {"machines", "machines"},
    {0},
};

/* Prints the sets that have predictions and, unless it is NULL, this flag. */
static bool print_sets(const output_t *out, const walsim_table_t *sets, const shown_t *shown,
                       const char *flag, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(sets); row++) {
        if (walsim_number(sets, row, "machines") == 0 ||
            (flag != NULL && !flag_at(sets, row, flag)))
            continue;
        table_add_row(&view);
        view_put(&view, sets, row, shown);
    }

    const bool is_empty = view.row_count == 0;
    const bool printed = print_view(out, &view, failure);
    if (!is_empty)
        print_gap(out);
    return printed;
}

static bool print_errors(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *sets = walsim_table(answer, "errors");
    const bool has_scaling = first_with(sets, all_rows(sets), "by_role") < walsim_rows(sets);
    const bool has_advice = !flag_at(walsim_table(answer, "summary"), 0, "errors_only");

    if (!print_sets(out, sets, errors, NULL, failure) ||
        !print_sets(out, sets, scaling, "by_role", failure) ||
        (has_advice && !print_sets(out, sets, advice, NULL, failure)))
        return false;
    print_paragraph(
        out,
        "These are the errors of the predicted TPS. Each fit saw only the stock rows of its own "
        "set%s, and the errors are on the other points. A microbenchmark has no fit. \"Flat\" and "
        "\"USL\" are the mean errors of two baselines: that the lock count changes nothing, and a "
        "fit of the Universal Scalability Law.%s%s",
        has_scaling ? ", or those with the role fit" : "",
        has_scaling ? " \"Linear\" and \"best run\" are the median errors of two more baselines: "
                      "linear scaling up to the number of CPUs, and the highest TPS that the fit "
                      "saw. \"90th\" is the 90th percentile of the errors."
                    : "",
        has_advice ? " \"Covered\" is the share of points that lie inside their 95% interval, and "
                     "\"width\" is the median width of those intervals. The two losses are the "
                     "shares of the best measured TPS that are given up by following the advice, "
                     "and by always keeping 8 locks."
                   : "");
    print_apart(out, "%s", summary_text(answer, "priors"));
    return true;
}

/* People get a table for each set, as each varies other settings. */
static bool print_points(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {{"role", "role"},
                                      {"tps_measured", "measured"},
                                      {"tps", "model"},
                                      {"error", "error"},
                                      {"covered", "covered"},
                                      {"advised_locks", "advice"},
                                      {0}};
    const walsim_table_t *sets = walsim_table(answer, "sets");
    const walsim_table_t *points = walsim_table(answer, "points");

    for (size_t set = 0; set < walsim_rows(sets); set++) {
        const rows_range_t rows = rows_of(points, set);
        walsim_table_t view = {0};

        if (rows.first == rows.end)
            continue;
        for (size_t row = rows.first; row < rows.end; row++) {
            table_add_row(&view);
            view_put_named(&view, points, row, text_at(sets, set, "varied"));
            view_put(&view, points, row, columns);
        }
        print_paragraph(out, "%s", text_at(sets, set, "set"));
        if (!print_view_apart(out, &view, failure))
            return false;
        print_gap(out);
    }
    return true;
}

static bool print_each_gain(const output_t *out, const walsim_table_t *gains, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(gains); row++) {
        table_add_row(&view);
        view_put_named(&view, gains, row, "set clients locks attempts");
        view_put(&view, gains, row,
                 (shown_t[]){{"gain_measured", "measured"}, {"gain", "predicted"}, {0}});
        view_put_range(&view, RANGE_HEADING, gains, row, "gain");
        table_put(&view, "other change", cell_at(gains, row, "what_if"));
    }

    const bool printed = print_view(out, &view, failure);
    print_gap(out);
    return printed;
}

static bool print_gains(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t kinds[] = {
        {"no-fit", "Gains of other lock counts, with no fit:"},
        {"fitted", "Gains of other lock counts, after a fit to the stock rows:"},
        {"what-if", "Gains of other changes, with no fit:"},
        {0}};
    static const shown_t columns[] = {
        {"gains", "gains"},
        {"gain_coverage", "covered"},
        {"gain_median_width", "width"},
        {"gain_median_error", "error"},
        {"gain_flat_error", "flat"},
        {"advice_loss", "advice loses"},
        {"always_8_loss", "8 loses"},
        {"gain_machines", "machines"},
        {0},
    };
    const walsim_table_t *gains = walsim_table(answer, "gains");

    for (const shown_t *kind = kinds; kind->column != NULL; kind++) {
        walsim_table_t view = {0};

        for (size_t row = 0; row < walsim_rows(gains); row++) {
            if (strcmp(text_at(gains, row, "kind"), kind->column) != 0)
                continue;
            table_add_row(&view);
            table_put(&view, "set", cell_at(gains, row, "set"));
            view_put(&view, gains, row, columns);
        }

        if (view.row_count == 0)
            continue;
        print_paragraph(out, "%s", kind->heading);
        if (!print_view_apart(out, &view, failure))
            return false;
        print_gap(out);
    }
    print_paragraph(
        out, "These are the errors of the predicted gains. A gain is over 8 locks, or over an "
             "earlier row that differs in one setting of the server. \"Covered\" is the share of "
             "measured gains that lie in the range which walsim gave, and \"width\" is the median "
             "width of those ranges. \"Error\" is the median miss, and \"flat\" is that of a "
             "baseline: that the change makes no difference. The two losses are what is given up "
             "by following the advice, and by always keeping 8 locks.");
    print_apart(out, "%s", summary_text(answer, "model_error"));
    return true;
}

/* Someone who checks a single set, of their own runs, gets the outcome first. */
static void print_outcome(const output_t *out, const walsim_table_t *sets)
{
    if (walsim_number(sets, 0, "predicted_points") > 0) {
        print_paragraph(out,
                        "For the %s point%s that the fit did not see, the predicted TPS is off by "
                        "%s in the median, and by %s at worst.",
                        spell_at(sets, 0, "predicted_points").text,
                        plural(walsim_number(sets, 0, "predicted_points")),
                        spell_at(sets, 0, "median_error").text,
                        spell_at(sets, 0, "worst_error").text);
        print_gap(out);
    }
}

bool print_validation(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *sets = walsim_table(answer, "sets");
    const bool has_points = walsim_rows(walsim_table(answer, "points")) > 0;
    const bool has_gains = walsim_rows(walsim_table(answer, "measured_gains")) > 0 || !has_points;

    if (has_points && walsim_rows(sets) == 1)
        print_outcome(out, walsim_table(answer, "errors"));
    if (flag_at(walsim_table(answer, "summary"), 0, "each_point") &&
        !(has_points ? print_points(out, answer, failure)
                     : print_each_gain(out, walsim_table(answer, "measured_gains"), failure)))
        return false;
    if (has_points && !print_errors(out, answer, failure))
        return false;
    if (has_points && has_gains)
        print_gap(out);
    if (has_gains && !print_gains(out, answer, failure))
        return false;
    for (size_t set = 0; set < walsim_rows(sets); set++)
        if (flag_at(sets, set, "excluded"))
            print_apart(out, "No total counts %s, for the reason in its column doubt.",
                        text_at(sets, set, "set"));
    return true;
}
