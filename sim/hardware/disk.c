/* The WAL's file. A write is a copy into the page cache; a flush sleeps until the disk is done. */
#include <math.h>

#include "sim/hardware/parts.h"

void machine_pwrite(task_t *task, lsn_t start, uint64_t bytes, lsn_t final)
{
    PROFILE_AS(task, KERNEL);
    machine_t *machine = task->machine;
    const hardware_t *hardware = &machine->hardware;

    (void) final;
    task_synchronize(task);
    task_set_wait(task, WAIT_IO_WAL_WRITE);
    machine->unsynced_bytes += bytes;
    if (!hardware->huge_pages)
        faults_read(task, start, bytes);
    warmth_stream(task, (double)bytes, (double)bytes);
    task_work(task, (double)hardware->write_call + (double)bytes * hardware->write_byte +
                        ring_read_delay(task, start, bytes));
    task_synchronize(task);
    task_set_wait(task, WAIT_NONE);
}

void machine_pwrite_zeros(task_t *task, uint64_t bytes)
{
    PROFILE_AS(task, KERNEL);
    const hardware_t *hardware = &task->machine->hardware;

    task_synchronize(task);
    task->machine->unsynced_bytes += bytes;
    warmth_stream(task, (double)bytes, (double)bytes);
    task_work(task, (double)hardware->write_call + (double)bytes * hardware->write_byte);
}

/* On a volume with an IOPS cap, operations start at fixed intervals. Returns how long to wait. */
static picos_t wait_for_cap(const task_t *task, double bytes)
{
    machine_t *machine = task->machine;
    const double operations = fmax(1, ceil(bytes / LARGEST_OPERATION));
    const picos_t start = later(task->clock, machine->disk_free_at);
    const picos_t last = start + (picos_t)((operations - 1) * machine->hardware.disk_operation);

    machine->disk_free_at = last + (picos_t)machine->hardware.disk_operation;
    return last - task->clock;
}

/*
 * The file system sends the data and sleeps, then has the device flush its cache and sleeps again.
 * So the flushing process must get a CPU twice, and may preempt another each time. A wait that is
 * shorter than going to sleep and waking implies a file in memory, so it is spent on the CPU.
 */
void machine_fdatasync(task_t *task)
{
    PROFILE_AS(task, KERNEL);
    machine_t *machine = task->machine;
    const hardware_t *hardware = &machine->hardware;
    const double jitter =
        1 + hardware->flush_spread * (2 * machine_random(task, STREAM_PROTOCOL) - 1);
    const picos_t half = (picos_t)(jitter * (double)(hardware->flush - hardware->flush_cpu) / 2);

    task_synchronize(task);
    const double bytes = (double)machine->unsynced_bytes;
    machine->unsynced_bytes = 0;

    for (int request = 0; request < 2; request++) {
        const picos_t transfer = request == 0 ? (picos_t)(bytes * hardware->flush_byte) : 0;

        task_set_wait(task, WAIT_IO_WAL_SYNC);
        task_work(task, (double)hardware->flush_cpu / 2);
        task_synchronize(task);
        const picos_t held =
            request == 0 && hardware->disk_operation > 0 ? wait_for_cap(task, bytes) : 0;
        const picos_t wait = half + later(transfer, held);
        if (wait > hardware->context_switch + hardware->wake + hardware->idle_exit)
            task_sleep_for(task, wait, BLOCKED_ON_TIMER, WAIT_IO_WAL_SYNC);
        else
            task_work(task, (double)wait);
    }
    task_set_wait(task, WAIT_NONE);
}
