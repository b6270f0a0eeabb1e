/* Reads the output of sysbench's OLTP tests, from 0.4 to 1.1. Each thread is one connection. */
#include <math.h>
#include <stdio.h>

#include "formats/import/reader.h"

#define RESULT "transactions: %d ( %f per sec"

static bool add_run(reader_t *reader, span_t before, span_t after, const double *figures)
{
    if (scan_find(before, "db-driver=mysql|mysql-host|mysql-user|mysql-socket|mysql-db", NULL)
            .start)
        return reader_unreadable(reader, before.end, OTHER_DATABASE);
    if (figures[1] == 0)
        return reader_unreadable(reader, before.end,
                                 "sysbench finished no transaction in this run");
    finding_t *run = reader_add(reader, FINDING_RUN, "sysbench", before.end);
    run->run = (benchmark_t){.transactions = figures[0], .tps = figures[1]};
    snprintf(run->run.script, sizeof run->run.script, "sysbench's script");
    double seconds = 0;
    scan_find(after, "total time: %f s|time elapsed: %f s", &seconds);
    if (seconds >= 1 && seconds * SECOND <= setting(SETTING_RUN_TIME)->max &&
        !layer_add_value(&run->settings, SETTING_RUN_TIME, round(seconds) * SECOND, run->place,
                         reader->failure))
        return false;
    return reader_set(reader, run, SETTING_CLIENTS, before,
                      "Number of threads: %d|thds: %d|] threads: %d|threads=%d", 1);
}

bool read_sysbench(reader_t *reader)
{
    span_t rest = reader->all;
    double figures[2];
    for (span_t match; (match = scan_find(rest, RESULT, figures)).start; rest.start = match.end) {
        span_t next = scan_find((span_t){match.end, rest.end}, RESULT, NULL);
        span_t after = {match.end, next.start ? next.start : rest.end};
        if (!add_run(reader, (span_t){rest.start, match.start}, after, figures))
            return false;
    }
    span_t unfinished = scan_find(rest,
                                  "Running the test with following options|SQL statistics:|"
                                  "OLTP test statistics:|thds: %d tps:|sysbench %d.%d.%d (",
                                  NULL);
    return !unfinished.start ||
           reader_unreadable(reader, unfinished.start,
                             "sysbench's output is cut off, or is not from a database test: "
                             "expected a line \"transactions: N (N per sec.)\"");
}
