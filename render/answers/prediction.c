/* How predicted throughput is shown. */
#include <math.h>
#include <string.h>

#include "render/answers.h"

enum {
    BAR_WIDTH = 30,
    ROW_BAR_WIDTH = 10,
};

void print_scenario(const output_t *out, const walsim_table_t *table, size_t row)
{
    const char *all = text_at(table, row, "scenario_in_full");
    const char *shown = out->verbose ? all : text_at(table, row, "scenario");

    print_apart(out, "Simulated %s%s%s.", *shown != '\0' ? "with " : "in several cases", shown,
                strcmp(shown, all) != 0 ? ", and further settings that --verbose lists" : "");
}

static bool print_figures(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    static const struct {
        const char *column;
        const char *label;
        bool is_detail;
    } figures[] = {
        {"latency_ms", "mean latency, ms", false},
        {"latency_p99_ms", "99th percentile of latency, ms", false},
        {"wal_records_per_txn", "WAL records", false},
        {"wal_bytes_per_txn", "WAL bytes", false},
        {"wal_buffers_full_per_txn", "wal_buffers_full", true},
        {"switches_per_txn", "context switches", true},
        {"scan_us_per_txn", "scanning the insertion locks, us", true},
        {"scan_read_us_per_txn", "of which reading them, us", true},
    };
    walsim_table_t view = {0};

    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        if (isnan(walsim_number(answer, 0, figures[i].column)) ||
            (figures[i].is_detail && !out->verbose))
            continue;
        table_add_row(&view);
        table_put(&view, "per transaction", cell_text(figures[i].label));
        table_put(&view, "#figure", cell_at(answer, 0, figures[i].column));
    }
    return print_view_apart(out, &view, failure);
}

static bool print_waits(const output_t *out, const walsim_table_t *waits, failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(waits); row++) {
        const char *event = text_at(waits, row, "wait_event");
        const double share = walsim_number(waits, row, "share");

        if (share < SMALLEST_SHARE)
            continue;
        table_add_row(&view);
        table_put(&view, "wait event",
                  cell_text(strcmp(event, "none") == 0 ? "none: running or runnable" : event));
        table_put(&view, "backends", cell_share(share));
        view_put_bar(&view, out, share, BAR_WIDTH);
    }
    return print_view_apart(out, &view, failure);
}

bool print_result(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    print_paragraph(out, "%s The CPUs are %s busy.",
                    text_at(walsim_table(answer, "verdict"), 0, "limit"),
                    cell_for_people(cell_share(walsim_number(answer, 0, "cpu_busy"))).text);
    if (!isnan(walsim_number(answer, 0, "data_mb_per_s")))
        print_apart(out, "Rows come in at %s MB/s, and WAL at %s MB/s.",
                    spell_at(answer, 0, "data_mb_per_s").text,
                    spell_at(answer, 0, "wal_mb_per_s").text);
    if (!isnan(walsim_number(answer, 0, "stall_us")))
        print_apart(out, "Taking and releasing all the insertion locks lasts %s us.",
                    spell_at(answer, 0, "stall_us").text);
    if (!print_waits(out, walsim_table(answer, "waits"), failure) ||
        !print_figures(out, answer, failure))
        return false;
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}

/* People see the settings in which rows differ, and below the table those that all rows share. */
bool print_results(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    const double most = greatest_of(answer, all_rows(answer), "tps");
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        table_add_row(&view);
        view_put_varying(&view, answer, row, summary_text(answer, "varied"));
        table_put(&view, "TPS", cell_at(answer, row, "tps"));
        if (walsim_number(answer, row, "tps_high") > walsim_number(answer, row, "tps_low"))
            view_put_range(&view, "95% interval", answer, row, "tps");
        table_put(&view, "data MB/s", cell_at(answer, row, "data_mb_per_s"));
        table_put(&view, "p99 ms",
                  walsim_number(answer, row, "rate") > 0 ? cell_at(answer, row, "latency_p99_ms")
                                                         : cell_text(NULL));
        table_put(&view, "headroom", cell_fixed(walsim_number(answer, row, "headroom"), 2));
        view_put_bar(&view, out, walsim_number(answer, row, "tps") / most, ROW_BAR_WIDTH);
        table_put(&view, "main wait", cell_at(walsim_table(answer, "verdict"), row, "main_wait"));
        table_put(&view, "bottleneck", cell_at(answer, row, "bottleneck"));
    }
    view_drop_if_wide(&view, "#bar");
    view_drop_if_wide(&view, "main wait");
    if (!print_view(out, &view, failure))
        return false;
    print_scenario(out, walsim_table(answer, "summary"), 0);
    return true;
}

bool print_accesses(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    return print_columns(out, answer,
                         (shown_t[]){{"access", "access"}, {"per_txn", "per transaction"}, {0}},
                         failure);
}

/* People are spared the smallest rows, which one last row sums up. */
bool print_cpu_profile(const output_t *out, const walsim_answer_t *answer, failure_t *failure)
{
    walsim_table_t view = {0};
    double rest = 0;

    for (size_t row = 0; row < walsim_rows(answer); row++) {
        const double share = walsim_number(answer, row, "cpu_share");

        if (share < SMALLEST_SHARE) {
            rest += share;
            continue;
        }
        table_add_row(&view);
        view_put(&view, answer, row,
                 (shown_t[]){{"function", "function"}, {"cpu_share", "CPU time"}, {0}});
        view_put_bar(&view, out, share, BAR_WIDTH);
    }
    if (rest >= SMALLEST_SHARE) {
        table_add_row(&view);
        table_put(&view, "function", cell_text("(smaller ones)"));
        table_put(&view, "CPU time", cell_share(rest));
    }
    if (view.row_count == 0) {
        print_paragraph(out, "The run is too short to show any CPU time. Use a longer --duration.");
        return true;
    }
    print_paragraph(out, "The largest share of the CPU time, %s, goes to \"%s\".",
                    spell_at(answer, 0, "cpu_share").text, text_at(answer, 0, "function"));
    if (!print_view_apart(out, &view, failure))
        return false;
    print_apart(out, "These are shares of the busy CPUs' time, without the functions that each one "
                     "calls, as in perf report --no-children. The row \"queries\" has the rest of "
                     "the server's own code. The row \"kernel\" has the system calls and context "
                     "switches of both the server and its clients.");
    return true;
}
