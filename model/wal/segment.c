/*
 * Creating WAL segments. PostgreSQL fills a new segment with zeros and recycles old ones, so that a
 * commit's flush need not also make new file space durable. A segment that no checkpoint has
 * recycled must be created by whoever first writes to it, with WALWriteLock held.
 *
 * A run that starts with min_wal_size creates segments until the server has as many as its
 * checkpoints keep. A simulation is too short for that, so it computes the share of the run's
 * segments that are missing, and creates each segment with that probability.
 *
 * Without wal_init_zero a new segment is a sparse file. A flush that reaches a new page of it must
 * then also make that page's allocation durable, which takes about as long as another small flush.
 * On ext4, flushing 8kB took 1.9 times as long as in a zeroed file, while rewriting a page took no
 * longer.
 */
#include "model/wal/xlog.h"

#include <math.h>

#define SAFETY_MARGIN 1.1 /* on the segments that XLOGfileslop keeps */

enum {
    SYNCS = 4 /* the file's, and three in durable_rename */
};

/* The share of the benchmark's segments that it finds missing. */
static double missing_share(const proc_t *proc)
{
    const server_config_t *config = proc->config;
    const double pace = (double)(proc->write_result - proc->xlog->first_written) /
                        ((double)machine_now(proc->task) + 1);
    const double in_run = pace * (double)config->run_time;
    const double distance =
        fmin(pace * (double)config->checkpoint_timeout, (double)config->checkpoint_distance);
    const double recycled = SAFETY_MARGIN * (1 + config->checkpoint_completion_target) * distance;
    const double in_use = fmin(in_run, fmin(recycled, config->max_wal_size));

    if (!config->wal_recycle)
        return 1;
    return in_use > config->min_wal_size ? (in_use - config->min_wal_size) / in_run : 0;
}

/* XLogFileInitInternal */
void xlog_file_init(proc_t *proc)
{
    const double share = missing_share(proc);

    if (share == 0 || machine_random(proc->task, STREAM_PROTOCOL) >= share)
        return;
    const activity_t before = machine_activity(proc->task, ACTIVITY_NEW_SEGMENT);

    machine_pwrite_zeros(proc->task, proc->config->wal_init_zero ? WAL_SEGMENT_SIZE : 1);
    for (int i = 0; i < SYNCS && proc->config->fsync; i++)
        machine_fdatasync(proc->task);
    machine_activity(proc->task, before);
}

bool xlog_flush_allocates(proc_t *proc)
{
    return !proc->config->wal_init_zero &&
           page_of(proc->write_result - 1) > page_of(proc->flush_result - 1) &&
           machine_random(proc->task, STREAM_PROTOCOL) < missing_share(proc);
}
