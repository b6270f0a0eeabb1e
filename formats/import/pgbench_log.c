/* Reads pgbench's --log, either with --aggregate-interval or with a line for each transaction. */
#include "formats/import/reader.h"

#include <math.h>
#include <string.h>

#define EARLIEST_TIME 1e9 /* seconds since 1970: in 2001 */
#define LATEST_TIME 1e10

/*
 * An interval's line starts with its time and its transactions. A transaction's line has its time
 * in the fifth and sixth numbers. The logs of several threads may follow one another.
 */
#define INTERVAL "%d %d %d %d %d %d"

typedef struct {
    double transactions;
    double first; /* seconds */
    double last;
    double step; /* between intervals; 0 if there is a line for each transaction */
} log_t;

static bool is_time(double number)
{
    return number >= EARLIEST_TIME && number < LATEST_TIME;
}

static bool take_line(const char *line, log_t *log)
{
    double figures[6];
    const char *end = scan(line, INTERVAL, figures);

    if (!end || end > span_line(line).end || is_time(figures[0]) == is_time(figures[4]))
        return false;
    const bool is_interval = is_time(figures[0]);
    const double time = is_interval ? figures[0] : figures[4] + figures[5] / 1e6;

    if (is_interval && log->step == 0 && log->last > 0 && time > log->last)
        log->step = time - log->last;
    log->transactions += is_interval ? figures[1] : 1;
    log->first = log->first > 0 ? fmin(log->first, time) : time;
    log->last = fmax(log->last, time);
    return true;
}

bool read_pgbench_log(reader_t *reader)
{
    for (const char *line = reader->all.start; *line; line = next_line(line)) {
        const char *start = line;
        log_t log = {0};

        /* A mail may have wrapped the zeros at the end of a line. */
        while (*line &&
               (take_line(line, &log) || (line > start && *line == '0' &&
                                          span_length(span_line(line)) == strspn(line, "0 "))))
            line = next_line(line);
        const double seconds = log.last - log.first + log.step;

        if (line > start && (seconds == 0 || log.transactions == 0)) {
            reader_unreadable(
                reader, start,
                "pgbench's log is too short: expected two lines or more, with transactions");
        } else if (line > start && 1000 * log.transactions < seconds) {
            reader_unreadable(reader, start,
                              "the times in pgbench's log lie too far apart for one run");
        } else if (line > start) {
            finding_t *run = reader_add(reader, FINDING_RUN, "pgbench", start);

            run->run = (benchmark_t){.tps = round(1000 * log.transactions / seconds) / 1000,
                                     .transactions = log.transactions};
            if (!layer_add_value(&run->settings, SETTING_RUN_TIME,
                                 fmin(ceil(seconds) * SECOND, setting(SETTING_RUN_TIME)->max),
                                 run->place, reader->failure))
                return false;
        }
    }
    return true;
}
