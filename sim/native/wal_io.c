/* The machine's ring and file: real bytes, real CRCs and real system calls. */
#include "sim/native/task.h"

void machine_checksum(task_t *task, uint64_t bytes)
{
    record_checksum_payload(&task->record, bytes);
}

void machine_ring_record(task_t *task, uint64_t size, lsn_t previous_record)
{
    record_seal(&task->record, size, previous_record);
}

void machine_ring_copy(task_t *task, lsn_t start, uint64_t bytes)
{
    record_copy(&task->record, log_page(task->machine->config.log, start), start, bytes);
}

void machine_ring_zero(task_t *task, lsn_t start, uint64_t bytes)
{
    for (lsn_t page = start; page < start + bytes; page += WAL_PAGE_SIZE)
        log_initialize_page(task->machine->config.log, page);
}

void machine_pwrite(task_t *task, lsn_t start, uint64_t bytes, lsn_t final)
{
    const picos_t since = machine_now(task);
    const int error = log_write(task->machine->config.log, start, bytes, final);
    if (error != 0)
        task_fail(task, "write the log", error);
    task_end_wait(task, WAIT_IO_WAL_WRITE, since);
}

/* Never needed, because native_twin() makes every segment exist already. */
void machine_pwrite_zeros(task_t *task, uint64_t bytes)
{
    ASSERT(task, bytes == 0);
}

void machine_fdatasync(task_t *task)
{
    const picos_t since = machine_now(task);
    const int error = log_sync(task->machine->config.log);
    if (error != 0)
        task_fail(task, "flush the log", error);
    task_end_wait(task, WAIT_IO_WAL_SYNC, since);
}
