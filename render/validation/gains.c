/* validate's tables of the gains of other lock counts, and of other settings. */
#include "render/validation/tables.h"

#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "base/spelling.h"
#include "calibrate/validate/error_summary.h"
#include "render/prose.h"
#include "render/results.h"

static const struct {
    const char *prefix; /* of its columns */
    const char *heading;
} kinds[GAINS_COUNT] = {
    [GAINS_UNFITTED] = {"no_fit_", "lock counts, no fit"},
    [GAINS_FITTED] = {"", "lock counts, fitted"},
    [GAINS_WHAT_IFS] = {"what_if_", "other changes, no fit"},
};

static bool put_gain_score(output_table_t *table, const suite_t *suite, size_t first, size_t count,
                           gain_kind_t kind, bool shown, failure_t *failure)
{
    gain_summary_t summary = {0};

    if (!summarize_gains(suite->validations + first, count, kind, &summary, failure))
        return false;
    const struct {
        const char *name;
        const char *heading;
        cell_t cell;
    } columns[] = {
        {"gains", "gains", cell_exact((double)summary.count)},
        {"gain_coverage", "in range", cell_share(summary.coverage)},
        {"gain_median_width", "width", cell_share(summary.median_width)},
        {"gain_median_error", "error", cell_share(summary.median_error)},
        {"gain_flat_error", "flat", cell_share(summary.flat_error)},
        {"advice_loss", "loss", cell_share(summary.loss)},
        {"always_8_loss", "keep 8", cell_share(summary.stock_loss)},
        {"gain_machines", "machines",
         cell_exact((double)suite_machines(suite, first, count, kind))},
    };
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        char name[64] = "";

        append_text(name, sizeof name, "%s%s", kinds[kind].prefix, columns[i].name);
        if (kind == GAINS_WHAT_IFS && strstr(name, "loss") != NULL)
            continue;
        table_put(table, name, shown ? columns[i].heading : NULL, columns[i].cell);
    }
    return true;
}

bool put_gain_scores(output_table_t *table, const suite_t *suite, size_t first, size_t count,
                     failure_t *failure)
{
    for (gain_kind_t kind = 0; kind < GAINS_COUNT; kind++)
        if (!put_gain_score(table, suite, first, count, kind, false, failure))
            return false;
    return true;
}

/* Programs get one table, so theirs has the other changes too. */
static bool put_row(const output_t *out, output_table_t *table, const suite_t *suite,
                    const char *name, size_t first, size_t count, gain_kind_t kind,
                    failure_t *failure)
{
    const bool with_what_ifs = !format_is_for_people(out->format);

    if (suite_machines(suite, first, count, kind) == 0 &&
        (!with_what_ifs || suite_machines(suite, first, count, GAINS_WHAT_IFS) == 0))
        return true;
    table_add_row(table);
    table_put(table, "set", kinds[kind].heading, cell_text(name));
    return put_gain_score(table, suite, first, count, kind, true, failure) &&
           (!with_what_ifs ||
            put_gain_score(table, suite, first, count, GAINS_WHAT_IFS, false, failure));
}

static bool print_scores(const output_t *out, const suite_t *suite, gain_kind_t kind,
                         failure_t *failure)
{
    output_table_t table = {0};
    bool ok = true;

    for (size_t i = 0, first = 0; ok && i < suite->count; i++) {
        char total[sizeof suite->sets->group + 8] = "";

        ok = put_row(out, &table, suite, suite_set_name(suite, i).text, i, 1, kind, failure);
        if (i + 1 < suite->count && strcmp(suite->sets[i + 1].group, suite->sets[i].group) == 0)
            continue;
        append_text(total, sizeof total, "%s total", suite->sets[i].group);
        if (ok && first < i && i + 1 - first < suite->count)
            ok = put_row(out, &table, suite, total, first, i + 1 - first, kind, failure);
        first = i + 1;
    }
    if (!ok ||
        (suite->count > 1 && !put_row(out, &table, suite, "all", 0, suite->count, kind, failure))) {
        table_free(&table);
        return false;
    }
    ok = print_table(out, &table, failure);
    print_gap(out);
    return ok;
}

/* Such as "huge_pages=on". */
static phrase_t change_of(const gain_check_t *check)
{
    const scenario_t sides[] = {check->base->scenario, check->point->scenario};
    const setting_list_t differing = differing_settings(sides, 2);

    return scenario_label(&check->point->scenario, &differing);
}

static bool print_each(const output_t *out, const suite_t *suite, failure_t *failure)
{
    static const setting_list_t first = {{SETTING_CLIENTS, SETTING_LOCKS, SETTING_ATTEMPTS}, 3};
    output_table_t table = {0};

    for (size_t i = 0; i < suite->count; i++) {
        const gain_checks_t *checks = &suite->validations[i].unfitted;

        for (const gain_check_t *check = checks->gains; check < checks->gains + checks->gain_count;
             check++) {
            table_add_row(&table);
            table_put(&table, "set", "set", cell_text(suite_set_name(suite, i).text));
            put_scenario(&table, &check->point->scenario, &first);
            table_put(&table, "gain_measured", "real", cell_gain(expm1(check->measured)));
            table_put(&table, "gain", "gain", cell_gain(check->gain.value));
            table_put(&table, "gain_low", "low", cell_gain(check->gain.low));
            table_put(&table, "gain_high", "high", cell_gain(check->gain.high));
            table_put(&table, "covered", NULL, cell_flag(gain_is_covered(check)));
            if (check->is_what_if)
                table_put(&table, "what_if", "other change", cell_text(change_of(check).text));
        }
    }
    return print_table(out, &table, failure);
}

static void print_discrepancy(const output_t *out, const suite_t *suite)
{
    passage_t passage = {""};
    size_t others = 0;

    SAY(passage, "The model's own error was estimated %s. From all, its scales are",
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
    print_paragraph(out, "%s.", passage.text);
}

bool print_suite_gains(const output_t *out, const suite_t *suite, bool all, failure_t *failure)
{
    if (all && !print_each(out, suite, failure))
        return false;
    if (!format_is_for_people(out->format))
        return all || print_scores(out, suite, GAINS_UNFITTED, failure);
    if (all)
        print_gap(out);
    for (gain_kind_t kind = 0; kind < GAINS_COUNT; kind++)
        if (suite_has(suite, kind) && !print_scores(out, suite, kind, failure))
            return false;
    print_paragraph(
        out, "A gain is over 8 locks, or over an earlier row that differs in one setting "
             "of the server. In range is the share of measured gains that lie in "
             "the range which walsim gave, and width is the median of those ranges. Error is the "
             "median miss, and flat that of \"the change makes no difference\". Loss is "
             "what following the advice gives up, and keep 8 what never changing does.");
    if (!suite_has(suite, GAINS_COUNT)) /* or else the tables of throughput have named them */
        print_suite_exceptions(out, suite);
    print_gap(out);
    print_discrepancy(out, suite);
    return true;
}
