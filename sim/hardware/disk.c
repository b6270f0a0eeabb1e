/* The WAL's file. A write is a copy into the page cache; a flush sleeps until the disk is done. */
#include "sim/hardware/parts.h"

void machine_pwrite(task_t *task, lsn_t start, uint64_t bytes, lsn_t final)
{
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

void machine_fdatasync(task_t *task)
{
    machine_t *machine = task->machine;
    const hardware_t *hardware = &machine->hardware;
    const double luck =
        1 + hardware->flush_spread * (2 * machine_random(task, STREAM_PROTOCOL) - 1);

    task_synchronize(task);
    const double duration =
        luck * (double)hardware->flush + (double)machine->unsynced_bytes * hardware->flush_byte;
    machine->unsynced_bytes = 0;
    task_sleep_for(task, (picos_t)duration, BLOCKED_ON_TIMER, WAIT_IO_WAL_SYNC);
}
