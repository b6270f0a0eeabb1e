/* validate's tables of the gains of other lock counts. */
#include "render/validation/tables.h"

#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "base/spelling.h"
#include "calibrate/validate/score.h"
#include "render/prose.h"
#include "render/results.h"

static bool put_gain_score(output_table_t *table, const validation_t *validations, size_t count,
                           bool fitted, bool shown, failure_t *failure)
{
    gain_score_t score = {0};

    if (!score_gains(validations, count, fitted, &score, failure))
        return false;
    const struct {
        const char *name;
        const char *heading;
        cell_t cell;
    } columns[] = {
        {"gains", "gains", cell_exact((double)score.count)},
        {"gain_coverage", "in range", cell_share(score.coverage)},
        {"gain_median_width", "width", cell_share(score.median_width)},
        {"gain_median_error", "error", cell_share(score.median_error)},
        {"gain_flat_error", "flat", cell_share(score.flat_error)},
        {"advice_loss", "loss", cell_share(score.loss)},
        {"always_8_loss", "keep 8", cell_share(score.stock_loss)},
    };
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        char name[64] = "";

        append_text(name, sizeof name, "%s%s", fitted ? "" : "no_fit_", columns[i].name);
        if (shown)
            table_put(table, name, columns[i].heading, columns[i].cell);
        else
            table_put_late(table, name, columns[i].cell);
    }
    return true;
}

bool put_gain_scores(output_table_t *table, const suite_t *suite, size_t first, size_t count,
                     failure_t *failure)
{
    return put_gain_score(table, suite->validations + first, count, false, false, failure) &&
           put_gain_score(table, suite->validations + first, count, true, false, failure);
}

static bool put_row(output_table_t *table, const suite_t *suite, const char *name, size_t first,
                    size_t count, bool fitted, failure_t *failure)
{
    size_t gains = 0;

    for (size_t i = first; i < first + count; i++)
        gains += suite->validations[i].unfitted.gain_count;
    if (gains == 0)
        return true;
    table_add_row(table);
    table_put(table, "set", fitted ? "with a fit" : "without a fit", cell_text(name));
    return put_gain_score(table, suite->validations + first, count, fitted, true, failure);
}

static bool print_scores(const output_t *out, const suite_t *suite, bool fitted, failure_t *failure)
{
    output_table_t table = {0};
    bool ok = true;

    for (size_t i = 0, first = 0; ok && i < suite->count; i++) {
        char total[sizeof suite->sets->group + 8] = "";

        ok = put_row(&table, suite, suite->sets[i].name, i, 1, fitted, failure);
        if (i + 1 < suite->count && strcmp(suite->sets[i + 1].group, suite->sets[i].group) == 0)
            continue;
        append_text(total, sizeof total, "%s total", suite->sets[i].group);
        if (ok && first < i && i + 1 - first < suite->count)
            ok = put_row(&table, suite, total, first, i + 1 - first, fitted, failure);
        first = i + 1;
    }
    if (ok &&
        (suite->count == 1 || put_row(&table, suite, "all", 0, suite->count, fitted, failure)))
        return print_table(out, &table, failure);
    table_free(&table);
    return false;
}

static bool print_each(const output_t *out, const suite_t *suite, failure_t *failure)
{
    static const setting_list_t shown = {{SETTING_CLIENTS, SETTING_LOCKS, SETTING_ATTEMPTS}, 3};
    output_table_t table = {0};

    for (size_t i = 0; i < suite->count; i++) {
        const gain_checks_t *checks = &suite->validations[i].unfitted;

        for (size_t j = 0; j < checks->gain_count; j++) {
            const gain_check_t *check = &checks->gains[j];
            const gain_t gain = gain_of(&check->effect, checks->error);

            table_add_row(&table);
            table_put(&table, "set", "set", cell_text(suite->sets[i].name));
            put_scenario(&table, &check->point->scenario, &shown);
            table_put(&table, "gain_measured", "real", cell_gain(expm1(check->measured)));
            table_put(&table, "gain", "gain", cell_gain(gain.value));
            table_put(&table, "gain_low", "low", cell_gain(gain.low));
            table_put(&table, "gain_high", "high", cell_gain(gain.high));
            table_put(&table, "covered", NULL, cell_flag(gain_is_covered(checks, check)));
        }
    }
    return print_table(out, &table, failure);
}

bool print_suite_gains(const output_t *out, const suite_t *suite, bool all, failure_t *failure)
{
    if (all && !print_each(out, suite, failure))
        return false;
    if (all && !format_is_for_people(out->format))
        return true;
    if (all)
        print_gap(out);
    if (!print_scores(out, suite, false, failure))
        return false;
    print_gap(out);
    if (!suite->without_fit && !print_scores(out, suite, true, failure))
        return false;
    if (!suite->without_fit)
        print_gap(out);
    print_paragraph(out, "Gains are over 8 locks. In range is the share that lie from gain_low to "
                         "gain_high, and width is the median of that range. Error is the median "
                         "miss, and flat that of \"the lock count changes nothing\". Loss is what "
                         "following the advice gives up, and keep 8 what never changing does.");
    print_gap(out);
    if (suite->has_error)
        print_paragraph(
            out,
            "The model's error was estimated for each set from the other sources' sets, where "
            "those had gains enough. From all, it is %.1f%% and %.0f%% of the effect.",
            100 * suite->error.without_fit.floor, 100 * suite->error.without_fit.share);
    else
        print_paragraph(out,
                        "The model's error is the shipped one, which has seen the shipped sets.");
    if (suite->has_fitted_error)
        print_paragraph(out, "With a fit, it is %.1f%% and %.0f%%.",
                        100 * suite->error.with_fit.floor, 100 * suite->error.with_fit.share);
    return true;
}
