/*
 * Data pages that backends share (bufmgr.c). A page that is changed stays locked until its WAL
 * record is inserted, because the page must carry that record's LSN before anyone can write it out,
 * and its records must be in the order of its changes. So every wait in the WAL is also a wait for
 * whoever wants that page.
 *
 * A page is found through a partition of the mapping table, chosen by hash. More partitions spread
 * the look-ups of different pages, but all look-ups of one hot page still use the same partition.
 *
 * Up to version 18 a buffer has one word for its pins and another for its content lock. From 19
 * they are one word, so a pin can make a locker's compare-and-exchange fail, and the other way
 * round. In return, releasing both is one subtraction, which cannot fail.
 *
 * Left out: the disk. A page that is not in shared_buffers comes from the kernel's cache.
 */
#include <math.h>

#include "model/server.h"

#define BUFFER_PIN (UINT64_C(1) << 32) /* pins are counted above the bits of an LWLock */
#define BM_LOCKED LW_FLAG_LOCKED

static shared_word_t *state_of(const proc_t *proc, buffer_t *buffer)
{
    return proc->config->version >= 19 ? &buffer->content.state : &buffer->state;
}

/* How an observer knows the header's lock. From version 19 it is also the wait list's. */
static const void *header_lock_of(const proc_t *proc, const buffer_t *buffer)
{
    return proc->config->version >= 19 ? (const void *)&buffer->content.head : &buffer->state;
}

/* WaitBufHdrUnlocked */
static uint64_t wait_until_unlocked(proc_t *proc, buffer_t *buffer)
{
    PROFILE_AS(proc->task, LockBufHdr);
    const shared_word_t *word = state_of(proc, buffer);
    spin_delay_t delay = {0};

    proc_note(proc, NOTE_WAITING, header_lock_of(proc, buffer), 0, AWAIT_BUFFER_HEADER);
    spin_until_clear(proc, &delay, word, BM_LOCKED);
    finish_spin_delay(proc, &delay);
    return machine_load(proc->task, word);
}

/* Adds to the state by compare-and-exchange, as pinning, unpinning and dirtying all do. */
static void change_state(proc_t *proc, buffer_t *buffer, uint64_t addend)
{
    shared_word_t *word = state_of(proc, buffer);
    uint64_t state = machine_load(proc->task, word);

    do {
        while (state & BM_LOCKED)
            state = wait_until_unlocked(proc, buffer);
    } while (!machine_compare_exchange(proc->task, word, &state, state + addend));
}

/* LockBufHdr and UnlockBufHdr, around a few loads. Returns the state that it found. */
static uint64_t read_under_header_lock(proc_t *proc, buffer_t *buffer)
{
    PROFILE_AS(proc->task, LockBufHdr);
    shared_word_t *word = state_of(proc, buffer);
    spin_delay_t delay = {0};
    uint64_t state = 0;

    while ((state = machine_fetch_or(proc->task, word, BM_LOCKED)) & BM_LOCKED) {
        proc_note(proc, NOTE_WAITING, header_lock_of(proc, buffer), 0, AWAIT_BUFFER_HEADER);
        perform_spin_delay(proc, &delay);
    }
    finish_spin_delay(proc, &delay);
    proc_note(proc, NOTE_LOCKED, header_lock_of(proc, buffer), 0, 0);
    if (proc->config->version >= 19)
        machine_fetch_and(proc->task, word, ~BM_LOCKED);
    else
        machine_store(proc->task, word, state);
    proc_note(proc, NOTE_UNLOCKED, header_lock_of(proc, buffer), 0, 0);
    return state;
}

/* BufferGetLSNAtomic */
void buffer_read_lsn(proc_t *proc, buffer_t *buffer)
{
    if (!proc->config->logs_hints || proc->config->version >= 19)
        return;

    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE);
    read_under_header_lock(proc, buffer);
    machine_activity(proc->task, before);
}

/* BufMappingPartitionLock */
static lwlock_t *mapping_partition(const proc_t *proc, uint64_t hash)
{
    return &proc->server->buffer_partitions[hash % (uint64_t)proc->config->buffer_partitions].lock;
}

/* BufTableInsert or BufTableDelete. */
static void change_mapping(proc_t *proc, lwlock_t *partition)
{
    lwlock_acquire(proc, partition, LW_EXCLUSIVE);
    machine_compute(proc->task, proc->config->costs.mapping);
    lwlock_release(proc, partition, LW_EXCLUSIVE);
}

/* BufferAlloc after a miss: the old page is taken out of the table, and the new one put in. */
static void replace_buffer(proc_t *proc, lwlock_t *partition)
{
    const uint64_t victim =
        machine_fetch_add(proc->task, &proc->server->xact->next_victim_buffer, 1);

    change_mapping(proc, mapping_partition(proc, victim * 2654435761U >> 16));
    change_mapping(proc, partition);
    machine_activity(proc->task, ACTIVITY_QUERY);
    machine_system_call(proc->task, proc->config->costs.read);
}

void table_seek(proc_t *proc, int table, double key)
{
    table_use_t *use = &proc->tables[table];

    use->key = key;
    use->page = (uint64_t)(key * table_of(proc, table)->pages);
    use->heat = 1;
    use->page_changed = false;
}

/* BufferAlloc, as far as it goes for a page that is found. Returns the page's partition. */
static lwlock_t *find_and_pin(proc_t *proc, buffer_t *buffer, int table, uint64_t page)
{
    PROFILE_AS(proc->task, PinBuffer);
    const uint64_t tag = page * WORKLOAD_MAX_TABLES + (uint64_t)table + 1;
    lwlock_t *partition = mapping_partition(proc, tag * UINT64_C(0x9e3779b97f4a7c15) >> 32);

    lwlock_acquire(proc, partition, LW_SHARED);
    change_state(proc, buffer, BUFFER_PIN);
    lwlock_release(proc, partition, LW_SHARED);
    return partition;
}

/* ReadBuffer */
buffer_t *buffer_read(proc_t *proc, int table, bool may_miss)
{
    const relation_t *relation = &proc->server->relations[table];
    const double miss_share = may_miss ? table_of(proc, table)->miss_share : 0;
    const uint64_t page = proc->tables[table].page;
    buffer_t *buffer = &relation->buffers[page % relation->buffer_count];
    const activity_t before = machine_activity(proc->task, ACTIVITY_BUFFER_MAPPING);
    lwlock_t *partition = find_and_pin(proc, buffer, table, page);

    if (miss_share > 0 &&
        machine_random(proc->task, STREAM_WORK) < pow(miss_share, proc->tables[table].heat))
        replace_buffer(proc, partition);
    machine_activity(proc->task, before);
    return buffer;
}

/* RelationGetBufferForTuple */
buffer_t *buffer_read_own(proc_t *proc, int table)
{
    buffer_t *buffer = &proc->server->own_buffers[proc->number];
    const activity_t before = machine_activity(proc->task, ACTIVITY_BUFFER_MAPPING);

    find_and_pin(proc, buffer, table, ~(uint64_t)proc->number);
    machine_activity(proc->task, before);
    return buffer;
}

/* ReleaseBuffer */
void buffer_release(proc_t *proc, buffer_t *buffer)
{
    PROFILE_AS(proc->task, UnpinBuffer);
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE);
    if (proc->config->version >= 19)
        machine_fetch_add(proc->task, state_of(proc, buffer), -BUFFER_PIN);
    else
        change_state(proc, buffer, -BUFFER_PIN);
    machine_activity(proc->task, before);
}

/* LockBuffer */
void buffer_lock(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE);
    lwlock_acquire(proc, &buffer->content, mode);
    machine_read(proc->task, &buffer->header);
    machine_activity(proc->task, before);
}

/* LockBuffer, with BUFFER_LOCK_UNLOCK. */
void buffer_unlock(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode)
{
    const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE);
    lwlock_release(proc, &buffer->content, mode);
    machine_activity(proc->task, before);
}

/* ConditionalLockBufferForCleanup */
bool buffer_try_cleanup_lock(proc_t *proc, buffer_t *buffer)
{
    if (!lwlock_conditional_acquire(proc, &buffer->content, LW_EXCLUSIVE))
        return false;
    if (read_under_header_lock(proc, buffer) / BUFFER_PIN == 1)
        return true;
    buffer_unlock(proc, buffer, LW_EXCLUSIVE);
    return false;
}

buffer_t *buffer_lock_page(proc_t *proc, int table, bool may_miss, lwlock_mode_t mode)
{
    buffer_t *buffer = buffer_read(proc, table, may_miss);
    buffer_lock(proc, buffer, mode);
    return buffer;
}

/* UnlockReleaseBuffer */
void buffer_unlock_page(proc_t *proc, buffer_t *buffer, lwlock_mode_t mode)
{
    if (proc->config->version >= 19) {
        const activity_t before = machine_activity(proc->task, ACTIVITY_PAGE);
        lwlock_release_and_subtract(proc, &buffer->content, mode, BUFFER_PIN);
        machine_activity(proc->task, before);
    } else {
        buffer_unlock(proc, buffer, mode);
        buffer_release(proc, buffer);
    }
}

/*
 * MarkBufferDirtyHint. If hints are logged, the page's image may be due now, and is then no longer
 * due with its next change. From version 19 a hint first makes the lock share-exclusive.
 *
 * Left out: a page that stays dirty across a checkpoint logs no image for a hint, and the look at
 * the redo pointer takes info_lck.
 */
void buffer_hint(proc_t *proc, buffer_t *buffer, int table)
{
    if (proc->config->version >= 19)
        change_state(proc, buffer, 0);
    if (!proc->config->logs_hints || proc->config->full_page_share > 0)
        return;

    const uint64_t image = full_page_image_size(proc, table);
    if (image > 0)
        xlog_insert(proc, HINT_RECORD_SIZE + image);
}

/* MarkBufferDirty */
static void mark_dirty(proc_t *proc, buffer_t *buffer)
{
    PROFILE_AS(proc->task, MarkBufferDirty);
    change_state(proc, buffer, 0);
}

void buffer_change(proc_t *proc, buffer_t *buffer, int table, uint64_t record_size)
{
    ASSERT(proc->task, lwlock_held_by_me(proc, &buffer->content, LW_EXCLUSIVE));
    machine_compute(proc->task, proc->config->costs.page);
    machine_write(proc->task, &buffer->header);
    mark_dirty(proc, buffer);
    xlog_insert(proc, record_size + full_page_image_size(proc, table));
}
