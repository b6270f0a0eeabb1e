/* The tables that show where a scenario's time goes, in more detail than a server can report. */
#include "api/goals/portable.h"

#include <math.h>

#include "api/summary.h"

/* Lists the indexes of some weights, the largest first. */
static void rank(const double *weights, int count, int *order)
{
    for (int next = 0; next < count; next++) {
        int at = next;

        for (; at > 0 && weights[order[at - 1]] < weights[next]; at--)
            order[at] = order[at - 1];
        order[at] = next;
    }
}

void put_cpu_shares(walsim_table_t *table, const profile_t *profile)
{
    int order[FUNCTION_COUNT];

    rank(profile->cpu_share, FUNCTION_COUNT, order);
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        table_add_row(table);
        table_put(table, "function", cell_text(function_name((function_t)order[i])));
        table_put(table, "cpu_share", cell_share(profile->cpu_share[order[i]]));
    }
}

/* With a perf report, the shares are those that such a report would show. */
static void put_functions(const profile_t *profile, const measured_profile_t *measured,
                          answer_t *answer)
{
    const bool has_report = measured_profile_exists(measured);
    double simulated[FUNCTION_COUNT];
    double larger[FUNCTION_COUNT];
    int order[FUNCTION_COUNT];

    if (has_report)
        profile_as_measured(measured, profile->cpu_share, simulated);
    for (function_t function = 0; function < FUNCTION_COUNT; function++) {
        simulated[function] = has_report ? simulated[function] : profile->cpu_share[function];
        larger[function] = fmax(simulated[function], measured->share[function]);
    }
    rank(larger, FUNCTION_COUNT, order);
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        const double real = measured->share[order[i]];
        /* A report that is cut short says nothing of the functions that it does not reach. */
        const bool is_known = has_report && (real > 0 || measured->smallest < SMALLEST_SHARE);
        walsim_table_t *table = add_detail(answer, "profile");

        table_put(table, "function", cell_text(function_name((function_t)order[i])));
        table_put(table, "cpu_share", cell_share(simulated[order[i]]));
        table_put(table, "measured", cell_share(is_known ? real : NAN));
    }
    table_put(table_named(answer, "verdict"), "perf_unlisted",
              cell_share(has_report ? measured->unlisted : NAN));
}

static walsim_table_t *put_time(answer_t *answer, wait_event_t event, const char *part,
                                double share)
{
    walsim_table_t *table = add_detail(answer, "waits");

    table_put(table, "wait_event",
              cell_text(event == WAIT_NONE ? "none" : wait_event_label(event)));
    table_put(table, "part", cell_text(part));
    table_put(table, "share", cell_share(share));
    return table;
}

/* What pg_stat_activity shows as one wait event, or as none, has parts that it cannot tell apart.
 */
static void put_parts(const profile_t *profile, wait_event_t event, answer_t *answer)
{
    double woken = 0;

    if (event == WAIT_WAL_INSERT) {
        put_time(answer, event, "inserters", profile->time[part_of_wait(event)]);
        put_time(answer, event, "scanners, before a write", profile->time[PART_SCANNERS]);
    }
    for (part_t part = 0; part < PART_COUNT; part++) {
        if (part_wait(part) == event && event == WAIT_NONE)
            put_time(answer, event, part_label(part).text, profile->time[part]);
        else if (part_wait(part) == event)
            woken += profile->woken[part];
    }
    if (woken > 0)
        put_time(answer, event, "of these, woken and waiting for a CPU", woken);
}

static void put_events(const profile_t *profile, const double *measured, answer_t *answer)
{
    double shares[WAIT_EVENT_COUNT] = {0};
    int order[WAIT_EVENT_COUNT];

    for (part_t part = 0; part < PART_COUNT; part++)
        shares[part_wait(part)] += profile->time[part];
    rank(shares, WAIT_EVENT_COUNT, order);
    for (int i = 0; i < WAIT_EVENT_COUNT; i++) {
        const wait_event_t event = (wait_event_t)order[i];
        const double real = event != WAIT_NONE ? measured[metric_of_wait(event)] : NAN;

        if (!(shares[event] > 0 || real > 0))
            continue;
        table_put(put_time(answer, event, NULL, shares[event]), "measured", cell_share(real));
        put_parts(profile, event, answer);
    }
}

void put_profile(const profile_t *profile, const evidence_t *evidence, answer_t *answer)
{
    put_events(profile, evidence->metric, answer);
    put_functions(profile, &evidence->profile, answer);
    table_put(table_named(answer, "verdict"), "locks_held", cell_fixed(profile->locks_held, 1));
    for (const holder_t *holder = profile->holders;
         holder < profile->holders + profile->holder_count; holder++) {
        walsim_table_t *table = add_detail(answer, "holders");

        table_put(table, "doing", cell_text(holder->doing.text));
        table_put(table, "share", cell_share(holder->share));
    }
    for (const hot_line_t *line = profile->lines; line < profile->lines + profile->line_count;
         line++) {
        walsim_table_t *table = add_detail(answer, "cache_lines");

        table_put(table, "name", cell_text(line->name));
        table_put(table, "lines", cell_exact(line->lines > 0 ? (double)line->lines : NAN));
        table_put(table, "transfers_per_txn", cell_number(line->transfers_per_txn));
        table_put(table, "stall_us_per_txn", cell_number(line->stall_us_per_txn));
        table_put(table, "busy", cell_share(line->busy));
    }
    for (int i = 0; i < PROFILE_PERCENTILES; i++) {
        walsim_table_t *table = add_detail(answer, "latency");

        table_put(table, "percentile", cell_exact(round(1000 * profile->latency[i].fraction) / 10));
        table_put(table, "latency_ms", cell_number(profile->latency[i].milliseconds));
    }
}
