/* An explanation as a page of text. */
#include <math.h>
#include <string.h>

#include "render/answers.h"

#define SHOWN_BESIDE_REPORT 0.01

enum {
    BAR_WIDTH = 16,
    WHAT_IFS_SHOWN = 5, /* and any others that help */
    STEPS_SHOWN = 4,
    HOLDERS_SHOWN = 5,
    LINES_SHOWN = 3,
};

/* What an administrator can do. */
static void print_steps(const output_t *out, const walsim_table_t *what_ifs)
{
    for (size_t row = 0, shown = 0; row < walsim_rows(what_ifs) && shown < STEPS_SHOWN; row++) {
        if (*text_at(what_ifs, row, "how_to") == '\0')
            continue;
        print_apart(out, "%s", text_at(what_ifs, row, "how_to"));
        print_paragraph(out, "%s", text_at(what_ifs, row, "statement"));
        shown++;
    }
}

static bool print_beside_perf(const output_t *out, const walsim_answer_t *answer,
                              failure_t *failure)
{
    static const shown_t columns[] = {{"function", "CPU time by function"},
                                      {"cpu_share", "simulated"},
                                      {"measured", "perf"},
                                      {0}};
    const walsim_table_t *profile = walsim_table(answer, "profile");
    const double unlisted = walsim_number(walsim_table(answer, "verdict"), 0, "perf_unlisted");
    walsim_table_t view = {0};

    if (isnan(unlisted))
        return true;
    for (size_t row = 0; fmax(walsim_number(profile, row, "cpu_share"),
                              walsim_number(profile, row, "measured")) >= SHOWN_BESIDE_REPORT;
         row++) {
        table_add_row(&view);
        view_put(&view, profile, row, columns);
    }
    if (!print_view_apart(out, &view, failure))
        return false;
    print_apart(out, "perf's shares leave out idle CPUs and other programs.");
    if (unlisted >= SMALLEST_SHARE)
        print_paragraph(out,
                        "The report is cut short, and lacks %.0f%% of the samples. So its shares "
                        "are lower bounds, and are empty for functions that it does not reach.",
                        100 * unlisted);
    return true;
}

static bool print_what_ifs(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t latencies[] = {
        {"latency_ms", "mean ms"}, {"latency_p99_ms", "p99 ms"}, {"headroom", "headroom"}, {0}};
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    const walsim_table_t *what_ifs = walsim_table(answer, "what_ifs");
    const bool keeps_up = flag_at(verdict, 0, "keeps_up");
    walsim_table_t view = {0};
    size_t left_out = 0;

    if (keeps_up) {
        table_add_row(&view);
        table_put(&view, "change", cell_text("none"));
        view_put(&view, verdict, 0, latencies);
    }
    for (size_t row = 0; row < walsim_rows(what_ifs); row++) {
        if (row >= WHAT_IFS_SHOWN && !flag_at(what_ifs, row, "helps") && !out->verbose) {
            left_out++;
            continue;
        }
        table_add_row(&view);
        table_put(&view, "change", cell_at(what_ifs, row, "what_if"));
        view_put(&view, what_ifs, row,
                 keeps_up ? latencies : (shown_t[]){{"tps", "TPS"}, {"gain", "gain"}, {0}});
        if (!keeps_up)
            view_put_range(&view, RANGE_HEADING, what_ifs, row, "gain");
        if (!keeps_up && out->verbose)
            table_put(&view, "expected gain", cell_at(what_ifs, row, "gain_expected"));
        table_put(&view, "needs", cell_at(what_ifs, row, "needs"));
        table_put(&view, "next bottleneck",
                  keeps_up ? cell_text(NULL) : cell_at(what_ifs, row, "bottleneck"));
    }
    view_drop_if_wide(&view, "TPS");
    if (!print_view_apart(out, &view, failure))
        return false;

    spelling_t others = {""};
    if (left_out > 0)
        append_text(others.text, sizeof others.text,
                    " --verbose lists the other %zu change%s that walsim tried.", left_out,
                    plural((double)left_out));
    if (keeps_up) {
        print_apart(out,
                    "Headroom is the server's capacity over its load. These figures have no "
                    "ranges, and differences of less than a tenth may be noise.%s",
                    others.text);
    } else {
        print_apart(
            out, "%s The changes are in the order of their expected gains, with rebuilds last.%s",
            RANGE_LEGEND, others.text);
        print_apart(out, "%s", text_at(verdict, 0, "trust"));
    }
    return true;
}

/* Each wait event, and under it the parts that pg_stat_activity cannot tell apart. */
static bool print_time(const output_t *out, const walsim_table_t *waits, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(waits); row++) {
        const char *event = text_at(waits, row, "wait_event");
        const char *part = text_at(waits, row, "part");
        const double share = walsim_number(waits, row, "share");
        spelling_t label = {""};

        if (fmax(share, walsim_number(waits, row, "measured")) < SMALLEST_SHARE)
            continue;
        if (*part != '\0')
            append_text(label.text, sizeof label.text, "- %s", part);
        else
            append_text(label.text, sizeof label.text, "%s",
                        strcmp(event, "none") == 0 ? "no wait event" : event);
        table_add_row(&view);
        table_put(&view, "where backends' time goes", cell_text(label.text));
        view_put(&view, waits, row, (shown_t[]){{"share", "share"}, {"measured", "measured"}, {0}});
        view_put_bar(&view, out, *part == '\0' ? share : 0, BAR_WIDTH);
    }
    return print_view_apart(out, &view, failure);
}

static bool waits_for_insertion_locks(const walsim_table_t *waits)
{
    for (size_t row = 0; row < walsim_rows(waits); row++)
        if (strcmp(text_at(waits, row, "wait_event"), "LWLock:WALInsert") == 0)
            return walsim_number(waits, row, "share") >= SMALLEST_SHARE;
    return false;
}

static bool print_holders(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *holders = walsim_table(answer, "holders");
    walsim_table_t view = {0};

    if (!waits_for_insertion_locks(walsim_table(answer, "waits")))
        return true;
    for (size_t row = 0;
         row < HOLDERS_SHOWN && walsim_number(holders, row, "share") >= SMALLEST_SHARE; row++) {
        table_add_row(&view);
        view_put(&view, holders, row,
                 (shown_t[]){{"doing", "what an insertion lock's holder does while others wait"},
                             {"share", "share"},
                             {0}});
    }
    return print_view_apart(out, &view, failure);
}

static bool print_details(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {{"name", "hottest cache lines"},
                                      {"lines", "lines"},
                                      {"transfers_per_txn", "transfers/txn"},
                                      {"stall_us_per_txn", "stall us/txn"},
                                      {"busy", "time in transit"},
                                      {0}};
    const walsim_table_t *lines = walsim_table(answer, "cache_lines");
    const walsim_table_t *latency = walsim_table(answer, "latency");
    const walsim_table_t *verdict = walsim_table(answer, "verdict");
    spelling_t percentiles = {""};
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(lines) && row < LINES_SHOWN; row++) {
        table_add_row(&view);
        view_put(&view, lines, row, columns);
    }
    if (!print_view_apart(out, &view, failure))
        return false;
    for (size_t row = 0; row < walsim_rows(latency); row++)
        if (!isnan(walsim_number(latency, row, "latency_ms")))
            append_text(percentiles.text, sizeof percentiles.text, ", p%s %s",
                        spell_at(latency, row, "percentile").text,
                        spell_at(latency, row, "latency_ms").text);
    if (!isnan(walsim_number(verdict, 0, "latency_mean_ms")))
        print_apart(out, "Latency in ms: mean %s%s.", spell_at(verdict, 0, "latency_mean_ms").text,
                    percentiles.text);
    print_apart(out, "Insertion locks held on average: %s of %s.",
                spell_at(verdict, 0, "locks_held").text, spell_at(verdict, 0, "locks").text);
    return true;
}

bool print_explanation(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const walsim_table_t *verdict = walsim_table(answer, "verdict");

    print_paragraph(out, "%s. %s", text_at(verdict, 0, "throughput"), text_at(verdict, 0, "limit"));
    print_apart(out, "%s", text_at(verdict, 0, "remedy"));
    print_steps(out, walsim_table(answer, "what_ifs"));
    print_apart(out, "%s", text_at(verdict, 0, "advice"));
    if (!print_beside_perf(out, answer, failure) || !print_what_ifs(out, answer, failure) ||
        !print_time(out, walsim_table(answer, "waits"), failure) ||
        !print_holders(out, answer, failure) ||
        (out->verbose && !print_details(out, answer, failure)))
        return false;
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}

bool print_sensitivity(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const shown_t columns[] = {{"setting", "setting"},
                                      {"value", "value"},
                                      {"low", "low"},
                                      {"high", "high"},
                                      {"effect", "change in the gain"},
                                      {0}};
    const walsim_table_t *verdict = walsim_table(answer, "verdict");

    print_paragraph(out, "%s", text_at(verdict, 0, "advice"));
    print_apart(out, "%s", text_at(verdict, 0, "trust"));
    if (walsim_rows(answer) > 0) {
        print_gap(out);
        if (!print_columns(out, answer, columns, failure))
            return false;
        print_apart(out,
                    "These are the costs that stand out, and any ranges that you gave. A cost "
                    "lies between low and high nine times in ten. The last column is the change in "
                    "the gain, in percentage points, from the one to the other. Give a "
                    "setting as an option to see the answer with another value.");
    }
    for (size_t row = 0; row < walsim_rows(answer); row++)
        print_apart(out, "%s: %s. To find its value, %s. (Source of the assumed value: %s.)",
                    text_at(answer, row, "setting"), text_at(answer, row, "description"),
                    text_at(answer, row, "to_measure"), text_at(answer, row, "source"));
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}
