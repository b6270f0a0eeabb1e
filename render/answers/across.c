/* How one answer for many cases is shown. */
#include "render/answers.h"

/* A policy is a fixed count, or a rule. */
static cell_t policy_at(const walsim_table_t *policies, size_t row)
{
    return cell_at(policies, row, *text_at(policies, row, "rule") != '\0' ? "rule" : "locks");
}

static bool print_policies(const output_t *out, const walsim_table_t *policies, rows_range_t rows,
                           failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = rows.first; row < rows.end; row++) {
        const char *unsafe = flag_at(policies, row, "crashes") ? "!" : "";

        table_add_row(&view);
        table_put(&view, "#mark", cell_text(flag_at(policies, row, "recommended") ? "*" : unsafe));
        table_put(&view, "locks", policy_at(policies, row));
        view_put(&view, policies, row,
                 (shown_t[]){{"mean_loss", "mean loss"}, {"worst_loss", "worst loss"}, {0}});
        view_put_range(&view, RANGE_HEADING, policies, row, "worst_loss");
        table_put(&view, "worst case", cell_at(policies, row, "worst_case"));
    }
    return print_view_apart(out, &view, failure);
}

/* A row for each case, and a column of losses for each policy. The answer has a row for each pair.
 */
static bool print_cases(const output_t *out, const walsim_answer_t *answer, rows_range_t rows,
                        size_t cases, failure_t *failure)
{
    const walsim_table_t *policies = walsim_table(answer, "policies");
    size_t pair = rows.first * cases;
    walsim_table_t view = {0};

    for (size_t i = 0; i < cases && *text_at(answer, pair, "case") != '\0'; i++) {
        table_add_row(&view);
        table_put(&view, "loss with this many locks", cell_at(answer, pair, "case"));
        for (size_t row = rows.first; row < rows.end; row++)
            table_put(&view, cell_for_people(policy_at(policies, row)).text,
                      cell_at(answer, pair++, "loss"));
    }
    return print_view_apart(out, &view, failure);
}

bool print_across(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const walsim_table_t *policies = walsim_table(answer, "policies");

    for (size_t row = 0; row < walsim_rows(verdict); row++) {
        const rows_range_t rows = rows_of(policies, row);

        if (row > 0)
            print_gap(out);
        print_paragraph(out, "%s", text_at(verdict, row, "advice"));
        if (!print_policies(out, policies, rows, failure) ||
            !print_cases(out, answer, rows, (size_t)walsim_number(verdict, row, "cases"), failure))
            return false;
        print_apart(out,
                    "A loss is the share of a case's best throughput that a count is expected to "
                    "give up. * marks the advised count%s. A real server's loss should lie in the "
                    "90%% range nine times in ten. %s",
                    first_with(policies, rows, "crashes") < rows.end
                        ? ", and ! one that would crash a real server"
                        : "",
                    text_at(verdict, row, "trust"));
        print_scenario(out, verdict, row);
    }
    return true;
}
