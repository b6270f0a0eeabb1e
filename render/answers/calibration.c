/* How a fit and a plan of runs are shown. */
#include <math.h>

#include "base/words.h"
#include "render/answers.h"

static void print_agreement(const output_t *out, const walsim_answer_t *answer)
{
    const walsim_table_t *points = walsim_table(answer, "points");
    const size_t count = walsim_rows(points);
    double worst = 0;

    for (size_t row = 0; row < count; row++)
        worst = fmax(worst, fabs(walsim_number(points, row, "error")));
    print_paragraph(
        out,
        "Wrote %s. Give it to other commands with --scenario. Its TPS is within %.0f%% of the %zu "
        "measured point%s. It was fitted to %s, so that is no test of its predictions.",
        summary_text(answer, "output"), fmax(1, ceil(100 * worst)), count, plural((double)count),
        count == 1 ? "that point" : "those points");
}

static bool print_points(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {{"repeats", "runs"},
                                      {"tps", "measured TPS"},
                                      {"tps_fitted", "fitted TPS"},
                                      {"error", "error"},
                                      {0}};
    const walsim_table_t *points = walsim_table(answer, "points");
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(points); row++) {
        table_add_row(&view);
        view_put_named(&view, points, row, summary_text(answer, "varied"));
        view_put(&view, points, row, columns);
    }
    return print_view_apart(out, &view, failure);
}

/* By default only the costs that the runs said something about. */
static bool print_costs(const output_t *out, const walsim_table_t *costs, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(costs); row++) {
        if (!out->verbose && words_find("pinned narrowed", text_at(costs, row, "evidence")) < 0)
            continue;
        table_add_row(&view);
        view_put(&view, costs, row,
                 (shown_t[]){{"cost", "cost"},
                             {"owner", "workload or machine"},
                             {"prior", "before"},
                             {"value", "fitted"},
                             {0}});
        view_put_range(&view, "95% interval", costs, row, "");
        table_put(&view, "evidence",
                  out->verbose ? cell_at(costs, row, "evidence") : cell_text(NULL));
    }

    const size_t shown = view.row_count;
    if (!print_view_apart(out, &view, failure))
        return false;
    if (out->verbose && shown > 0)
        print_apart(out,
                    "The evidence says what the runs did to a cost. They at least halved the "
                    "interval of a \"pinned\" cost, and cut that of a \"narrowed\" one by 15%% or "
                    "more. A \"prior\" cost acts on the runs and may have moved, but other costs "
                    "could make up for it. An \"unseen\" cost does not act on them.");
    else if (shown > 0)
        print_apart(out,
                    "The runs narrowed the uncertainty of %s. They say little about the other %zu, "
                    "which --verbose lists.",
                    shown == 1 ? "this cost" : "these costs", walsim_rows(costs) - shown);
    else if (walsim_rows(costs) > 0)
        print_apart(out,
                    "The runs single out none of the %zu costs, because some can make up for "
                    "others. --verbose lists them.",
                    walsim_rows(costs));
    return true;
}

bool print_fit(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    print_agreement(out, answer);
    if (!print_points(out, answer, failure) ||
        !print_costs(out, walsim_table(answer, "costs"), failure))
        return false;
    print_apart(out, "%s", summary_text(answer, "next_run"));
    if (out->verbose)
        print_apart(out, "The fit took %s simulations.",
                    spell_at(walsim_table(answer, "summary"), 0, "simulations").text);
    return true;
}

bool print_plan(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const char *path = summary_text(answer, "output");
    walsim_table_t view = {0};

    print_paragraph(out, "Wrote %s, a plan of %zu run%s with walsim's prediction for each.", path,
                    walsim_rows(answer), plural((double)walsim_rows(answer)));
    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        view_put_named(&view, answer, row, "clients locks");
        view_put(&view, answer, row,
                 (shown_t[]){{"tps_predicted", "TPS"}, {"gain_predicted", "gain over 8"}, {0}});
        view_put_range(&view, RANGE_HEADING, answer, row, "gain_predicted");
    }
    if (!print_view_apart(out, &view, failure))
        return false;
    print_apart(out,
                "The predictions are for shared_buffers = %s.%s Run the plan with walsim measure "
                "%s %s, which ends with a table of predicted against measured. Then calibrate with "
                "the result, and recommend with that fit.",
                summary_text(answer, "shared_buffers"),
                flag_at(walsim_table(answer, "summary"), 0, "fitted")
                    ? ""
                    : " Without a fit the TPS are rough, so judge them by the gains.",
                path, summary_text(answer, "builds"));
    return true;
}
