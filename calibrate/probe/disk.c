/* Times writes and flushes in the pattern of WAL: sequential, into a preallocated file. */
#include <glib.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "calibrate/probe/experiments.h"
#include "calibrate/probe/figure.h"
#include "model/wal/position.h"

#define CLEARLY_LONGER 1.1

enum {
    SEGMENT_BYTES = 16 << 20,
    SMALL_WRITE = WAL_PAGE_SIZE,
    LARGE_WRITE = 16 * WAL_PAGE_SIZE,
};

static double sample_write(void *context)
{
    segment_t *segment = context;
    if (segment->offset + segment->write_bytes > SEGMENT_BYTES)
        segment->offset = 0;
    const moment_t start = moment_now();
    const ssize_t written =
        pwrite(segment->descriptor, segment->buffer, segment->write_bytes, (off_t)segment->offset);
    const double time = nanoseconds_since(start);
    if (written != (ssize_t)segment->write_bytes && segment->error == 0)
        segment->error = written < 0 ? errno : ENOSPC;
    segment->offset += segment->write_bytes;
    segment->unsynced_bytes += segment->write_bytes;
    return time;
}

static double flush(segment_t *segment)
{
    const moment_t start = moment_now();
    if (fdatasync(segment->descriptor) != 0 && segment->error == 0)
        segment->error = errno;
    segment->unsynced_bytes = 0;
    return nanoseconds_since(start);
}

static double sample_flush(void *context)
{
    (void)sample_write(context);
    return flush(context);
}

static bool check(const segment_t *segment, failure_t *failure)
{
    return segment->error == 0 ||
           fail(failure, FAILURE_SYSTEM, "cannot write a test file in %s: %s", segment->directory,
                strerror(segment->error));
}

bool segment_open(segment_t *segment, const char *directory, failure_t *failure)
{
    g_autofree char *path = g_build_filename(directory, "walsim-probe-XXXXXX", NULL);
    *segment = (segment_t){.directory = directory, .write_bytes = LARGE_WRITE};
    segment->descriptor = g_mkstemp(path);
    if (segment->descriptor < 0)
        return fail(failure, FAILURE_INPUT,
                    "cannot make a test file in %s: %s; --directory names another place", directory,
                    strerror(errno));
    (void)unlink(path);

    /* Use incompressible bytes, since some disks and file systems compress. */
    segment->buffer = g_malloc(LARGE_WRITE);
    uint64_t state = 1;
    for (size_t i = 0; i < LARGE_WRITE; i++) {
        state = state * 6364136223846793005 + 1;
        segment->buffer[i] = (char)(state >> 56);
    }
    while (segment->offset < SEGMENT_BYTES && segment->error == 0)
        (void)sample_write(segment);
    (void)flush(segment);
    return check(segment, failure);
}

void segment_close(segment_t *segment)
{
    if (segment->descriptor >= 0)
        (void)close(segment->descriptor);
    g_free(segment->buffer);
}

/* Returns how much longer the large operation took, or NAN if that is lost in the noise. */
static double extra_time(double large, double small)
{
    return large > CLEARLY_LONGER * small ? large - small : NAN;
}

/* Timing two sizes separates the cost per call from the cost per byte. */
bool probe_disk(segment_t *segment, round_t *round, failure_t *failure)
{
    segment->write_bytes = SMALL_WRITE;
    const double small_flush = median_of_samples(sample_flush, segment);
    const double small_write = median_of_samples(sample_write, segment);
    segment->write_bytes = LARGE_WRITE;
    const double large_write = median_of_samples(sample_write, segment);
    const double unsynced = (double)segment->unsynced_bytes;
    const double large_flush = flush(segment);

    const double per_byte = extra_time(large_write, small_write) / (LARGE_WRITE - SMALL_WRITE);
    const double bandwidth = unsynced / extra_time(large_flush, small_flush) * SECOND;

    round->value[SETTING_WRITE_CYCLES] = (small_write - SMALL_WRITE * per_byte) * round->ghz;
    round->value[SETTING_WRITE_RATE] = SECOND / per_byte;
    round->value[SETTING_FLUSH_TIME] = small_flush;
    /* A flush this fast reached no disk, so there is no bandwidth to measure. */
    round->value[SETTING_DISK_BANDWIDTH] =
        small_flush < FASTEST_REAL_FLUSH ? setting(SETTING_DISK_BANDWIDTH)->max : bandwidth;
    return check(segment, failure);
}
