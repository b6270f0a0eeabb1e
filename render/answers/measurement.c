/* How measurements are shown: those of a real server, and those of this host. */
#include <math.h>

#include "render/answers.h"

bool print_measured_runs(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        table_put(&view, "build", cell_at(answer, row, "build"));
        view_put_named(&view, answer, row, summary_text(answer, "varied"));
        view_put(&view, answer, row,
                 (shown_t[]){{"tps", "TPS"}, {"wal_bytes_per_txn", "WAL bytes/txn"}, {0}});
        table_put(&view, "main waits", cell_at(walsim_table(answer, "verdict"), row, "main_waits"));
    }
    return print_view(out, &view, failure);
}

static bool print_gains(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *gains = walsim_table(answer, "gains");
    walsim_table_t view = {0};

    if (walsim_rows(gains) == 0)
        return true;
    print_apart(out, "Measured gain over the first build, from the geometric means of the runs. "
                     "Its interval takes two repeats or more.");
    for (size_t row = 0; row < walsim_rows(gains); row++) {
        table_add_row(&view);
        view_put_named(&view, gains, row, "build script");
        view_put_named(&view, gains, row, summary_text(answer, "varied"));
        view_put(&view, gains, row,
                 (shown_t[]){{"tps_base", "base TPS"}, {"tps", "TPS"}, {"gain", "gain"}, {0}});
        view_put_range(&view, "95% interval", gains, row, "gain");
    }
    return print_view_apart(out, &view, failure);
}

/* A plan's predictions against what was then measured. It is always plain text, for a mail. */
static bool print_mail(FILE *stream, const walsim_answer_t *answer, failure_t *failure)
{
    const output_t out = {.stream = stream, .format = FORMAT_TABLE};
    const walsim_table_t *comparison = walsim_table(answer, "comparison");
    walsim_table_t view = {0};

    print_paragraph(&out, "%s", summary_text(answer, "subject"));
    print_paragraph(&out, "%s", summary_text(answer, "host"));
    print_paragraph(&out, "%s", summary_text(answer, "deviations"));
    for (size_t row = 0; row < walsim_rows(comparison); row++) {
        table_add_row(&view);
        view_put_named(&view, comparison, row, "clients locks runs");
        view_put(&view, comparison, row,
                 (shown_t[]){{"tps_predicted", "pred. TPS"},
                             {"tps", "real"},
                             {"gain_predicted", "pred. gain"},
                             {0}});
        view_put_range(&view, RANGE_HEADING, comparison, row, "gain_predicted");
        table_put(&view, "real gain", cell_at(comparison, row, "gain"));
    }
    if (!print_view_apart(&out, &view, failure))
        return false;
    print_apart(&out, "%s", summary_text(answer, "caveats"));
    return true;
}

bool print_measured_gains(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const bool is_fenced = out->format == FORMAT_MARKDOWN;

    if (!print_gains(out, answer, failure))
        return false;
    if (walsim_table(answer, "comparison") == NULL)
        return true;
    fputs(is_fenced ? "\n```text\n" : "\n", out->stream);

    const bool printed = print_mail(out->stream, answer, failure);
    fputs(is_fenced ? "```\n" : "", out->stream);
    return printed;
}

bool print_observation(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const char *workload = text_at(answer, 0, "workload_file");

    (void)failure;
    print_paragraph(out,
                    "Saw %s writing transactions and %s MB of WAL a second, on %s connections.",
                    spell_at(answer, 0, "tps").text, spell_at(answer, 0, "wal_mb_per_s").text,
                    spell_at(answer, 0, "connections").text);
    if (flag_at(answer, 0, "reproduced"))
        print_paragraph(out, "The simulation reproduces that, with %s TPS and similar waits.",
                        spell_at(answer, 0, "tps_simulated").text);
    else
        print_paragraph(out, "walsim cannot reproduce this server.");
    print_paragraph(
        out,
        "Wrote %s%s%s. Give it to walsim explain with --scenario, to see what limits the server.",
        text_at(answer, 0, "output"), *workload != '\0' ? ", which needs the workload in " : "",
        workload);
    return true;
}

bool print_probe(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {{"name", "setting"},       {"value", "median"},
                                      {"low", "lower quartile"}, {"high", "upper quartile"},
                                      {"spread", "spread"},      {0}};

    return print_columns(out, answer, columns, failure);
}

bool print_native(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *summary = walsim_table(answer, "summary");
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        view_put_named(&view, answer, row, summary_text(answer, "varied"));
        view_put(
            &view, answer, row,
            (shown_t[]){{"tps", "TPS"}, {"tps_simulated", "simulated"}, {"error", "error"}, {0}});
        view_put(&view, walsim_table(answer, "verdict"), row,
                 (shown_t[]){
                     {"main_wait", "main wait"}, {"main_wait_simulated", "simulated wait"}, {0}});
    }
    view_drop_if_wide(&view, "simulated wait");
    view_drop_if_wide(&view, "main wait");
    if (isnan(walsim_number(summary, 0, "median_error")))
        print_paragraph(out,
                        "The runs are too short to compare the simulator with the real threads.");
    else
        print_paragraph(out, "The simulator's TPS is %s away from that of the real threads%s.",
                        spell_at(summary, 0, "median_error").text,
                        walsim_rows(answer) > 1 ? ", in the median" : "");
    if (!print_view_apart(out, &view, failure))
        return false;
    if (walsim_number(summary, 0, "records_checked") > 0)
        print_apart(out,
                    "All %s records read back from the log are whole and linked to the one before.",
                    spell_at(summary, 0, "records_checked").text);
    print_scenario(out, summary, 0);
    return true;
}
