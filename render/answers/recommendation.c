/* How a recommendation is shown. */
#include <math.h>

#include "render/answers.h"

#define GAIN_HEADING "gain over 8"

enum {
    BAR_WIDTH = 10
};

static const char *mark(const walsim_table_t *candidates, size_t row)
{
    if (flag_at(candidates, row, "recommended"))
        return "*";
    return flag_at(candidates, row, "crashes") ? "!" : "";
}

static bool print_candidates(const output_t *out, const walsim_answer_t *answer, rows_range_t rows,
                             failure_t *failure)
{
    static const shown_t details[] = {{"gain_expected", "expected gain"},
                                      {"chance", "chance of +3%"},
                                      {"main_wait", "main wait"},
                                      {0}};
    const walsim_table_t *candidates = walsim_table(answer, "candidates");
    const double most = greatest_of(candidates, rows, "tps");
    walsim_table_t view = {0};

    for (size_t row = rows.first; row < rows.end; row++) {
        table_add_row(&view);
        table_put(&view, "#mark", cell_text(mark(candidates, row)));
        table_put(&view, "locks", cell_at(candidates, row, "locks"));
        view_put_named(&view, candidates, row, summary_text(answer, "searched"));
        table_put(&view, "TPS", cell_at(candidates, row, "tps"));
        view_put_bar(&view, out, walsim_number(candidates, row, "tps") / most, BAR_WIDTH);
        table_put(&view, GAIN_HEADING, cell_at(candidates, row, "gain"));
        view_put_range(&view, RANGE_HEADING, candidates, row, "gain");
        view_put(&view, candidates, row,
                 (shown_t[]){{"latency_p99_ms", "p99 ms"}, {"bottleneck", "bottleneck"}, {0}});
        if (out->verbose)
            view_put(&view, candidates, row, details);
    }
    view_drop_if_wide(&view, "#bar");
    return print_view_apart(out, &view, failure);
}

static bool print_in_full(const output_t *out, const walsim_answer_t *answer, size_t row,
                          failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const walsim_table_t *candidates = walsim_table(answer, "candidates");
    const rows_range_t rows = rows_of(candidates, row);

    print_paragraph(out, "%s", text_at(verdict, row, "advice"));
    if (!print_candidates(out, answer, rows, failure))
        return false;
    print_apart(out, "* marks the advised count%s. %s %s",
                first_with(candidates, rows, "crashes") < rows.end
                    ? ", and ! one that would crash a real server"
                    : "",
                RANGE_LEGEND, text_at(verdict, row, "trust"));
    if (out->verbose)
        print_apart(out,
                    "%s A change is advised only if that is above 3%%, which is what a rebuild is "
                    "taken to be worth. Of counts within 2%% of each other, the one nearest to 8 "
                    "is advised. The main wait is a share of the backends.",
                    EXPECTED_LEGEND);
    print_scenario(out, verdict, row);
    return true;
}

static void put_answer(walsim_table_t *view, const output_t *out, const walsim_answer_t *answer,
                       size_t row)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const walsim_table_t *candidates = walsim_table(answer, "candidates");
    const size_t chosen = first_with(candidates, rows_of(candidates, row), "recommended");
    const double long_run = walsim_number(verdict, row, "locks_long_run");

    table_add_row(view);
    view_put_named(view, verdict, row, summary_text(answer, "varied"));
    view_put_named(view, candidates, chosen, summary_text(answer, "searched"));
    view_put(view, candidates, chosen,
             (shown_t[]){{"locks", "locks"}, {"tps", "TPS"}, {"gain", GAIN_HEADING}, {0}});
    view_put_range(view, RANGE_HEADING, candidates, chosen, "gain");
    table_put(view, "expected", cell_at(candidates, chosen, "gain_expected"));
    if (out->verbose)
        table_put(view, "main wait", cell_at(candidates, chosen, "main_wait"));
    table_put(view, "confidence", cell_at(verdict, row, "confidence"));
    table_put(view, "bottleneck", cell_at(candidates, chosen, "bottleneck"));
    view_put(view, verdict, row,
             (shown_t[]){{"try_first", "try first"}, {"decided_by", "depends on"}, {0}});
    table_put(view, "locks in a long run",
              cell_exact(long_run != walsim_number(candidates, chosen, "locks") ? long_run : NAN));
}

/* A row for each scenario. */
static bool print_summary(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(walsim_table(answer, "verdict")); row++)
        put_answer(&view, out, answer, row);

    const bool has_change = greatest_of(&view, all_rows(&view), "expected") > 0;
    const bool has_long_run = greatest_of(&view, all_rows(&view), "locks in a long run") > 0;
    view_drop_if_wide(&view, "TPS");
    if (!print_view(out, &view, failure))
        return false;
    print_apart(
        out,
        "Each row has the advised count, and the bottleneck that remains with it. %s%s The "
        "confidence is the chance that the advice is right: that the advised count gains "
        "the 3%% that would justify a rebuild or, where 8 locks stay, that the most promising "
        "other count does not.%s %s",
        RANGE_LEGEND, has_change ? " " EXPECTED_LEGEND : "",
        has_long_run ? " The last column has the count for a server that keeps running, "
                       "where that differs from the benchmark's."
                     : "",
        summary_text(answer, "trust"));
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}

bool print_recommendations(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const size_t count = walsim_rows(walsim_table(answer, "verdict"));

    if (walsim_table(answer, "policies") != NULL)
        return print_across(out, answer, failure);
    if (*summary_text(answer, "varied") != '\0' &&
        walsim_number(walsim_table(answer, "summary"), 0, "all") == 0)
        return print_summary(out, answer, failure);
    for (size_t row = 0; row < count; row++) {
        if (row > 0) {
            print_gap(out);
            print_gap(out);
        }
        if (!print_in_full(out, answer, row, failure))
            return false;
    }
    return true;
}
