/* A patch against its base, ready for a mail. */
#include <string.h>

#include "render/answers.h"

static const char *side_words(const walsim_answer_t *answer, const char *side)
{
    return *text_at(answer, 0, side) != '\0' ? text_at(answer, 0, side) : "the unchanged server";
}

/* Counts the cases by their verdicts. */
static void print_tally(const output_t *out, const walsim_answer_t *answer)
{
    static const struct {
        const char *outcome;
        const char *words;
    } kinds[] = {{"gain", "be faster"},
                 {"same", "make little difference"},
                 {"loss", "be slower"},
                 {"unsafe", "crash a real server"}};
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    spelling_t tally = {""};
    size_t left = walsim_rows(verdict);

    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        size_t count = 0;

        for (size_t row = 0; row < walsim_rows(verdict); row++)
            count += strcmp(text_at(verdict, row, "outcome"), kinds[i].outcome) == 0;
        if (count == 0)
            continue;
        left -= count;
        append_text(tally.text, sizeof tally.text, "%s %s in %zu",
                    *tally.text == '\0' ? "the patch is expected to"
                    : left == 0         ? ", and"
                                        : ",",
                    kinds[i].words, count);
    }
    if (left > 0)
        append_text(tally.text, sizeof tally.text, "%swalsim has no verdict on %zu",
                    *tally.text != '\0' ? ", and " : "", left);
    print_paragraph(out, "Of the %zu cases, %s.", walsim_rows(verdict), tally.text);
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
    if (walsim_rows(answer) == 1)
        print_paragraph(out, "%s", text_at(verdict, 0, "advice"));
    else
        print_tally(out, answer);
    if (!print_view_apart(out, &view, failure))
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
