/* Reads the time of a flush from a fio job that writes and syncs, as text or as JSON. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"

#define MAX_SMALL_WRITE (96 * KILOBYTE)
#define SLOWEST_CACHED_WRITE 100.0 /* microseconds */

/* Times are means, in microseconds. What was not printed is 0. */
typedef struct {
    const char *at;
    double sync;
    double write;
    double block_bytes;
} job_t;

/*
 * A write into the page cache is quick, and is not part of the flush. With direct I/O and on some
 * file systems, the write itself waits for the disk, so a slow write is added to the flush time. A
 * job with large blocks gives the disk's bandwidth instead.
 */
static bool add_job(reader_t *reader, job_t job)
{
    const double time =
        job.sync + (job.write > fmin(job.sync, SLOWEST_CACHED_WRITE) ? job.write : 0);

    if (job.block_bytes <= MAX_SMALL_WRITE || !(time > 0))
        return reader_add_flush(reader, "fio", job.at, time);

    const setting_t *kind = setting(SETTING_DISK_BANDWIDTH);
    const double rate = round(job.block_bytes / time * 1e6 / MEGABYTE) * MEGABYTE;
    finding_t *finding = reader_add(reader, FINDING_DISK, "fio", job.at);

    reader_note(reader, job.at,
                "this job writes large blocks, so it gives disk_bandwidth; for flush_time, run it "
                "with --bs=8k");
    return layer_add_value(&finding->settings, SETTING_DISK_BANDWIDTH,
                           fmin(fmax(rate, kind->min), kind->max), finding->place, reader->failure);
}

/* The mean in a line such as "sync (usec): min=610, max=9400, avg=800.00". NAN if it is cut off. */
static double mean_after(const reader_t *reader, span_t label)
{
    const char *unit = (const char *)memchr(label.start, '(', span_length(label)) + 1;
    double mean = 0;
    const span_t figure =
        scan_find((span_t){label.end, next_line(next_line(label.end))}, "avg= %f", &mean);

    if (!figure.start || paste_stops_at(&reader->paste, figure.end))
        return NAN;
    return mean * (*unit == 'n' ? 1e-3 : *unit == 'm' ? 1e3 : 1) * (*figure.end == 'k' ? 1e3 : 1);
}

static double with_prefix(double number, const char *prefix)
{
    const char *found = *prefix != '\0' ? strchr("kmg", g_ascii_tolower(*prefix)) : NULL;

    return number * (found == NULL   ? 1
                     : *found == 'k' ? KILOBYTE
                     : *found == 'm' ? MEGABYTE
                                     : GIGABYTE);
}

/*
 * The block size is bandwidth divided by IOPS. If that line is missing, the job's options give it.
 */
static double block_bytes_in(span_t job, span_t before)
{
    double operations = 0;
    double size = 0;
    const span_t iops = scan_find_last(job, "write: IOPS=%f", &operations);
    const span_t rate = iops.start ? scan_find(span_line(iops.end), "BW=%f", &size) : (span_t){0};

    if (rate.start && operations > 0)
        return with_prefix(size, rate.end) / with_prefix(operations, iops.end);

    const span_t option = scan_find_last(before, "(W) %f|bs=%f", &size);
    return option.start ? with_prefix(size, option.end) : 0;
}

static bool read_text(reader_t *reader)
{
    span_t rest = reader->all;

    for (span_t sync;
         (sync = scan_find(rest, "sync (nsec):|sync (usec):|sync (msec):", NULL)).start;
         rest.start = sync.end) {
        const span_t before = {rest.start, sync.start};
        const span_t write = scan_find_last(before, "write: IOPS", NULL);
        const span_t own = {write.start ? write.start : before.start, before.end};
        span_t latency = scan_find(own, "lat (nsec): min|lat (usec): min|lat (msec): min", NULL);

        if (!latency.start)
            latency = scan_find(own, "clat (nsec):|clat (usec):|clat (msec):", NULL);

        const job_t job = {sync.start, mean_after(reader, sync),
                           latency.start ? mean_after(reader, latency) : 0,
                           block_bytes_in(own, before)};
        if (isnan(job.sync))
            reader_unreadable(reader, sync.start,
                              "fio's output is cut off: expected \"avg=\" in this line");
        else if (!add_job(reader, job))
            return false;
    }
    return true;
}

/* Returns the number that `pattern` first matches after `label` within `range`, or 0. */
static double member(span_t range, const char *label, const char *pattern)
{
    const span_t found = scan_find(range, label, NULL);
    double number = 0;

    if (found.start)
        scan_find((span_t){found.start, range.end}, pattern, &number);
    return number;
}

static bool read_json(reader_t *reader)
{
    static const char write_label[] = "\"write\" : {";
    span_t rest = reader->all;

    for (span_t sync; (sync = scan_find(rest, "\"sync\" : {", NULL)).start; rest.start = sync.end) {
        const span_t write = scan_find_last((span_t){rest.start, sync.start}, write_label, NULL);
        const span_t own = {write.start ? write.start : sync.start, sync.start};
        const double operations = member(own, write_label, "\"iops\" : %f");
        const job_t job = {
            sync.start,
            member((span_t){sync.start, sync.end + strcspn(sync.end, "}")}, "\"sync\"",
                   "\"mean\" : %f") /
                1e3,
            member(own, "\"lat_ns\"", "\"mean\" : %f") / 1e3,
            operations > 0 ? member(own, write_label, "\"bw\" : %f") * KILOBYTE / operations : 0};

        if (job.sync > 0 && !add_job(reader, job))
            return false;
    }
    return true;
}

bool read_fio(reader_t *reader)
{
    return read_text(reader) && read_json(reader);
}
