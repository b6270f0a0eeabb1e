/* A patch against its base, ready for a mail. */
#include "render/answers.h"

static const char *side_words(const walsim_answer_t *answer, const char *side)
{
    return *text_at(answer, 0, side) != '\0' ? text_at(answer, 0, side) : "the unchanged server";
}

bool print_comparisons(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        view_put_named(&view, answer, row, summary_text(answer, "varied"));
        view_put(&view, answer, row,
                 (shown_t[]){
                     {"tps_base", "base TPS"}, {"tps_patch", "patch TPS"}, {"gain", "gain"}, {0}});
        view_put_range(&view, RANGE_HEADING, answer, row, "gain");
        table_put(&view, "expected", cell_at(answer, row, "gain_expected"));
        if (out->verbose)
            table_put(&view, "chance of +3%", cell_at(answer, row, "chance"));
        view_put(&view, verdict, row,
                 (shown_t[]){{"latency_p99_ms_base", "base p99 ms"},
                             {"latency_p99_ms_patch", "patch p99 ms"},
                             {"outcome", "verdict"},
                             {0}});
    }
    view_drop_if_wide(&view, "patch TPS");
    if (walsim_rows(answer) == 1) {
        print_paragraph(out, "%s", text_at(verdict, 0, "advice"));
        print_gap(out);
    }
    if (!print_view(out, &view, failure))
        return false;

    print_apart(out,
                "Base: %s. Patch: %s. These figures are simulated by walsim, not measured. %s The "
                "column \"gain\" uses the likeliest costs, and \"expected\" is the mean gain over "
                "all plausible ones. "
                "The verdict is \"same\" unless that mean is a gain or a loss of more than 3%%.",
                side_words(answer, "base"), side_words(answer, "patch"), RANGE_LEGEND);
    print_apart(out, "%s", summary_text(answer, "trust"));
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}
