/*
 * Reads pgbench's summary, from version 9.x to 18. A run ends with its "tps =" line, and its other
 * figures are the last ones printed since the previous run.
 */
#include <math.h>
#include <string.h>

#include "base/words.h"
#include "formats/import/reader.h"

/* A mean schedule lag, in ms, from which the server counts as unable to keep up with --rate. */
#define OVERLOADED_LAG 1000.0
#define OVERLOADED_SKIPS 1.0 /* the same for the percentage of skipped transactions */

typedef struct {
    span_t line;
    double tps;
    bool before_14; /* versions up to 13 print two figures */
    const char *caveat;
} result_line_t;

/*
 * Returns false if this "tps =" is not a run's result: it is the figure of one script, is part of a
 * sentence, or is cut off.
 */
static bool read_result(const reader_t *reader, span_t match, result_line_t *result)
{
    const char *rest = match.end;
    result->line = match;
    if (scan(rest, " ( including connection", NULL)) {
        span_t next = {rest, next_line(next_line(next_line(rest)))};
        span_t second = scan_find(next, "tps = %f ( excluding", &result->tps);
        result->before_14 = true;
        if (second.start)
            result->line.end = second.end;
        else
            result->caveat = "this TPS includes the time to connect; the line after it is missing";
        return true;
    }
    if (scan(rest, " ( including reconnection", NULL)) {
        result->caveat = "this run reconnects for each transaction, which is not simulated";
        return true;
    }
    result->before_14 = scan(rest, " ( excluding", NULL) != NULL;
    if (result->before_14 || scan(rest, " ( without", NULL))
        return true;
    bool alone = (match.start == reader->all.start || match.start[-1] == '\n') && *rest == '\n';
    bool all_decimals = span_length(match) > 7 && rest[-7] == '.';
    result->caveat = "this line is cut short: it does not say if TPS includes the time to connect";
    return alone && (all_decimals || !paste_stops_at(&reader->paste, rest));
}

/* The banner names the server's version when it is not pgbench's own. */
static double version_in(span_t range)
{
    double version = 0;
    span_t banner = scan_find_last(range, "pgbench (%d", &version);
    if (banner.start)
        scan_find(span_line(banner.start), "server %d", &version);
    return version;
}

static bool read_script(reader_t *reader, finding_t *run, span_t summary)
{
    span_t label = scan_find(summary, "transaction type:", NULL);
    if (!label.start)
        return true;
    span_t script = span_trim(span_line(label.end));
    const bool is_simple_update =
        scan(label.end, " Update only pgbench_accounts| <builtin: simple update", NULL);
    if (!is_simple_update && !scan(label.end, " TPC-B (sort| <builtin: TPC-B", NULL)) {
        span_copy(script, run->run.script, sizeof run->run.script);
        return true;
    }
    return layer_add(&run->settings, SETTING_WORKLOAD, is_simple_update ? "simple-update" : "tpcb",
                     run->place, reader->failure) &&
           reader_set(reader, run, SETTING_SCALE, summary, "scaling factor: %d", 1);
}

static bool read_query_mode(reader_t *reader, finding_t *run, span_t range, const char *label)
{
    const span_t found = scan_find_last(range, label, NULL);
    const char *word = found.start ? found.end + strspn(found.end, " \n") : "";
    const int mode =
        words_find(setting(SETTING_QUERY_MODE)->choices, word_of(word, strspn(word, LETTERS)).text);

    return mode < 0 ||
           layer_add_value(&run->settings, SETTING_QUERY_MODE, mode, run->place, reader->failure);
}

/* Where only the "tps =" lines were kept, the command before them may still be there. */
static bool read_command(reader_t *reader, finding_t *run, span_t range)
{
    span_t command = scan_find_last(range, "pgbench -", NULL);
    if (!command.start)
        return true;
    span_t line = span_line(command.start);
    return read_query_mode(reader, run, line, "--protocol=|-M") &&
           reader_set(reader, run, SETTING_RATE, line, "--rate=%f|-R %f", 1) &&
           reader_set(reader, run, SETTING_CLIENTS, line, "--client=%d|-c %d", 1) &&
           reader_set(reader, run, SETTING_CLIENT_THREADS, line, "--jobs=%d|-j %d", 1);
}

static void note_caveats(reader_t *reader, span_t summary, const result_line_t *result)
{
    double failed = 0;
    const char *at = result->line.start;
    if (result->caveat)
        reader_note(reader, at, result->caveat);
    if (scan_find(summary, "number of failed transactions: %d", &failed).start && failed > 0)
        reader_note(reader, at, "some of this run's transactions failed, and TPS leaves them out");
    if (span_has(span_line(next_line(result->line.end)), "run was aborted"))
        reader_note(reader, at, "this run was aborted, so its figures are incomplete");
}

/*
 * Finds the run's --rate, which the summary does not print. If the command line is missing and the
 * server kept up, the rate is taken to be the TPS.
 */
static bool read_rate(reader_t *reader, finding_t *run, span_t range)
{
    const span_t command = scan_find_last(range, "pgbench -", NULL);
    double lag = 0;
    double skipped[2] = {0}; /* their number, and their percentage */

    if (!scan_find_last(range, "rate limit schedule lag: avg %f", &lag).start)
        return true;
    if (command.start &&
        !reader_set(reader, run, SETTING_RATE, span_line(command.start), "--rate=%f|-R %f", 1))
        return false;
    /* With --latency-limit, pgbench skips what it cannot start in time, and so never lags. */
    scan_find_last(range, "transactions skipped: %d (%f%", skipped);
    if (layer_find(&run->settings, SETTING_RATE) != NULL || lag >= OVERLOADED_LAG ||
        skipped[1] > OVERLOADED_SKIPS)
        return true;
    reader_note(reader, range.end, "this run had a rate limit, which is taken to be its TPS");
    return layer_add_value(&run->settings, SETTING_RATE,
                           fmin(ceil(run->run.tps), setting(SETTING_RATE)->max), run->place,
                           reader->failure);
}

/*
 * Decides whether the comma in a TPS such as 1,234 separates thousands or decimals, from the run's
 * other figures. Returns NAN if they do not tell.
 */
static double resolve_comma(span_t range, const result_line_t *result)
{
    double whole = 0;
    const char *end = scan(result->line.start, "tps = %d", &whole);

    if (!end || scan(end, ".|,", NULL) || fabs(whole - 1000 * result->tps) > 0.5 || whole == 0)
        return result->tps;
    if (scan_find(range, "%d.%d ms|%d.%d%", NULL).start)
        return whole;
    return scan_find(range, "%f ms", NULL).start ? result->tps : NAN;
}

/* `range` is all the text since the previous run. */
static bool add_run(reader_t *reader, span_t range, const result_line_t *result)
{
    const double tps = resolve_comma(range, result);

    if (isnan(tps))
        return reader_unreadable(
            reader, range.end,
            "this tps is ambiguous: its comma may separate thousands or decimals; "
            "drop it, or add a decimal place");
    if (tps == 0)
        return reader_unreadable(reader, range.end, "pgbench finished no transaction in this run");
    span_t first = scan_find(range, "transaction type:", NULL);
    span_t last = scan_find_last(range, "transaction type:", NULL);
    span_t summary = {last.start ? last.start : range.start, range.end};
    if (first.start != last.start)
        reader_unreadable(reader, first.start, "this pgbench run has no line \"tps = ...\"");
    finding_t *run = reader_add(reader, FINDING_RUN, "pgbench", result->line.start);
    run->run = (benchmark_t){.tps = tps};
    run->run.version = result->before_14 ? 13 : version_in(range);
    scan_find(summary, "transactions actually processed: %d", &run->run.transactions);
    note_caveats(reader, summary, result);
    if (!read_script(reader, run, summary) || !read_rate(reader, run, range) ||
        !read_query_mode(reader, run, summary, "query mode:") ||
        !reader_set(reader, run, SETTING_RUN_TIME, summary, "duration: %d s", SECOND))
        return false;
    if (!scan_find(summary, "number of clients: %d", NULL).start)
        return read_command(reader, run, range);
    return reader_set(reader, run, SETTING_CLIENTS, summary, "number of clients: %d", 1) &&
           reader_set(reader, run, SETTING_CLIENT_THREADS, summary, "number of threads: %d", 1);
}

bool read_pgbench(reader_t *reader)
{
    span_t rest = reader->all;
    const char *since = rest.start;
    double tps;
    for (span_t match; (match = scan_find(rest, "tps = %f", &tps)).start;) {
        result_line_t result = {.tps = tps};
        bool is_result = read_result(reader, match, &result);
        rest.start = result.line.end;
        if (!is_result)
            continue;
        if (!add_run(reader, (span_t){since, match.start}, &result))
            return false;
        since = rest.start;
    }
    span_t unfinished = scan_find((span_t){since, rest.end},
                                  "transaction type:|number of clients: %d|scaling factor: %d|"
                                  "progress: %f s, %f tps|pgbench (%d",
                                  NULL);
    return !unfinished.start ||
           reader_unreadable(reader, unfinished.start,
                             "pgbench's output is cut off: expected a line \"tps = ...\"");
}
