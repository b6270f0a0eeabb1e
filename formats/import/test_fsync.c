/*
 * Reads the output of pg_test_fsync. The flush time is that of one write with fdatasync, which is
 * the default on Linux. The output has two fdatasync rows, for one write and for two. We go by the
 * method's name, because translations keep it.
 */
#include <math.h>

#include "formats/import/reader.h"

#define ONE_WRITE "methods using one"

/* The microseconds in a row whose method's name ends at `at`, or 0 when it has no figure. */
static double microseconds_after(const char *at)
{
    double rate = 0;
    const char *unit = scan(at, " %f ", &rate);
    const char *end = scan(unit, "%w", NULL);
    if (!end || rate == 0 || !span_has((span_t){unit, end}, "/"))
        return 0;
    /* The column of microseconds exists only from version 9.3. */
    double printed = 0;
    scan(end, " %d", &printed);
    return printed > 0 && fabs(printed - 1e6 / rate) < 1 + printed / 100 ? printed
                                                                         : round(1e8 / rate) / 100;
}

/* Windows has no fdatasync, and uses open_datasync. */
static double fall_back(span_t section)
{
    static const char *const methods[] = {"open_datasync", "fsync"};
    for (size_t i = 0; i < sizeof methods / sizeof *methods; i++)
        for (span_t rest = section, row; (row = scan_find(rest, methods[i], NULL)).start;
             rest.start = row.end)
            if (microseconds_after(row.end) > 0)
                return microseconds_after(row.end);
    return 0;
}

bool read_test_fsync(reader_t *reader)
{
    span_t since = reader->all; /* the text since the previous row */
    const bool has_one_write = scan_find(since, ONE_WRITE, NULL).start != NULL;
    bool after_one_write = false;
    for (span_t rest = since, row; (row = scan_find(rest, "fdatasync", NULL)).start;
         rest.start = row.end) {
        double microseconds = microseconds_after(row.end);
        if (microseconds == 0 && !scan(row.end, " n/a", NULL))
            continue;
        span_t section = {since.start, next_line(next_line(row.end))};
        span_t heading = scan_find_last((span_t){since.start, row.start}, "methods using", NULL);
        after_one_write =
            heading.start ? scan(heading.start, ONE_WRITE, NULL) != NULL : !after_one_write;
        if (heading.start)
            section.start = heading.end;
        const bool stands_in = !after_one_write && heading.start && !has_one_write;
        if (stands_in)
            reader_note(reader, row.start,
                        "the section for one write is missing, so this is the time for two, which "
                        "may be a little longer");
        if ((after_one_write || stands_in) &&
            !reader_add_flush(reader, "pg_test_fsync", row.start,
                              microseconds > 0 ? microseconds : fall_back(section)))
            return false;
        since.start = row.end;
    }
    span_t unfinished =
        scan_find(since, ONE_WRITE "|%d seconds per test|%d operations per test", NULL);
    return !unfinished.start ||
           reader_unreadable(reader, unfinished.start,
                             "pg_test_fsync's output is cut off: expected a line \"fdatasync N "
                             "ops/sec\" for one write");
}
