/* Sequences with CACHE 1 (sequence.c): every value is taken under the lock of their one page. */
#include "model/server.h"

enum {
    VALUES_PER_RECORD = 33, /* SEQ_LOG_VALS, and the one that is taken now */
    SEQUENCE_RECORD_SIZE = 99,
};

/* nextval_internal */
void sequence_next_value(proc_t *proc, int sequence)
{
    relation_lock_for(proc, sequence, true);
    table_seek_at_random(proc, sequence);

    buffer_t *buffer = buffer_lock_page(proc, sequence, false, LW_EXCLUSIVE);
    if (machine_random(proc->task, STREAM_WORK) * VALUES_PER_RECORD < 1) {
        buffer_change(proc, buffer, NO_TABLE, SEQUENCE_RECORD_SIZE);
    } else {
        /* GetRedoRecPtr: a checkpoint since the last record would call for a new one. */
        spinlock_acquire(proc, &proc->xlog->info_lck);
        machine_read(proc->task, &proc->xlog->redo);
        spinlock_release(proc, &proc->xlog->info_lck);
        machine_write(proc->task, &buffer->header);
    }
    buffer_unlock_page(proc, buffer, LW_EXCLUSIVE);
}
