/*
 * The first change to a page after a checkpoint carries a full-page image. A crash can leave a data
 * page half written, and recovery then restores it from that image.
 *
 * A simulation is far shorter than the time between checkpoints, so we compute the share of first
 * changes instead of tracking them. If each page of a table is changed x times between checkpoints
 * on average, at random, then (1 - exp(-x)) / x of the changes are first ones. Each backend
 * estimates x from its own pace.
 *
 * If since_checkpoint is given, the share is taken over the run's own part of the cycle, including
 * the burst of images after a checkpoint. A run that starts with warm_pages, and ends before its
 * first checkpoint, has no images.
 */
#include <math.h>

#include "model/wal/xlog.h"

/* The share of a table's pages that has had an image, summed over the cycles up to a time. */
static double images_until(double time, double interval, double page_rate)
{
    return -floor(time / interval) * expm1(-page_rate * interval) -
           expm1(-page_rate * fmod(time, interval));
}

static double first_change_share(proc_t *proc, int table)
{
    const server_config_t *config = proc->config;
    const double elapsed = (double)machine_now(proc->task) + 1;
    const double wal_rate = (proc->counters.wal_bytes + 1) * config->clients / elapsed;
    const double change_rate =
        (double)proc->tables[table].pages_changed * config->clients / elapsed;
    const double interval =
        fmin((double)config->checkpoint_timeout, (double)config->checkpoint_distance / wal_rate);
    const double changes =
        proc->tables[table].heat * change_rate * interval / config->workload.tables[table].pages;

    if (config->since_checkpoint >= 0) {
        const double start = (double)config->since_checkpoint;
        const double run = (double)config->run_time;
        const double rate = changes / interval;

        return (images_until(start + run, interval, rate) - images_until(start, interval, rate)) /
               (rate * run);
    }
    if (config->warm_pages && interval >= (double)config->run_time)
        return 0;
    return -expm1(-changes) / changes;
}

/* XLogRecordAssemble's choice of whether to add an image. */
uint64_t full_page_image_size(proc_t *proc, int table)
{
    double share = proc->config->full_page_share;

    if (!proc->config->full_page_images || (share == 0 && table == NO_TABLE))
        return 0;
    if (share == 0 && table != NO_TABLE && !proc->tables[table].page_changed) {
        proc->tables[table].page_changed = true;
        proc->tables[table].pages_changed++;
        share = first_change_share(proc, table);
    }
    if (machine_random(proc->task, STREAM_WORK) >= share)
        return 0;
    /* XLogCompressBackupBlock: before any insertion lock, but with the page locked. */
    machine_compute(proc->task, proc->config->image_compression);
    proc->counters.image_bytes += (double)proc->config->image_size;
    return proc->config->image_size;
}
