/* Shared memory, as it would be in a server that has been running for a while. */
#include "model/server.h"

/*
 * A large table is folded onto this many buffers and row slots, so that several pages share one
 * buffer. There are enough for false conflicts to be rare.
 */
#define MAX_BUFFERS 4096.0
#define MAX_ROW_SLOTS 32768.0

/* Hands out padded pieces of a region. Without a region, it only adds up their sizes. */
typedef struct {
    char *base;
    size_t used;
} region_t;

static void *take(region_t *region, uint64_t bytes)
{
    void *piece = region->base == NULL ? NULL : region->base + region->used;
    region->used += (size_t)(bytes + PADDED_SIZE - 1) / PADDED_SIZE * PADDED_SIZE;
    return piece;
}

static uint64_t at_most(double count, double limit)
{
    return (uint64_t)(count < limit ? count : limit);
}

/* The WAL's arrays are noted in its control data, which exists only once there is a region. */
static void lay_out_wal(server_t *server, region_t *region)
{
    const server_config_t *config = &server->config;
    const uint64_t link_count = prev_link_slot_count(config);
    xlog_ctl_t *xlog = take(region, sizeof *xlog + config->ring_pages * sizeof(shared_word_t));
    insertion_lock_t *locks = take(region, (size_t)config->insertion_locks * sizeof *locks);
    shared_word_t *links = take(region, link_count * sizeof *links);

    server->xlog = xlog;
    if (xlog != NULL) {
        xlog->insertion_locks = locks;
        xlog->prev_links = links;
        xlog->prev_link_count = link_count;
    }
}

static void lay_out(server_t *server, region_t *region)
{
    const server_config_t *config = &server->config;
    const size_t relations = (size_t)config->workload.most_relations;

    lay_out_wal(server, region);
    server->xact = take(region, sizeof(xact_ctl_t) + (size_t)config->clients * sizeof(xid_t));
    server->has_subxids = take(region, (size_t)config->clients);
    server->statistics = take(region, sizeof(statement_statistics_t));
    server->replication =
        take(region, sizeof(wal_senders_t) + (size_t)config->standbys * sizeof(wal_sender_t));
    server->pgprocs = take(region, (size_t)server->proc_count * sizeof(pgproc_t));
    server->lock_partitions =
        take(region, (size_t)config->lock_partitions * sizeof(lock_partition_t));
    server->relation_locks.locks = take(region, relations * sizeof(relation_lock_t));
    server->relation_locks.places = take(region, relations * sizeof(relation_place_t));
    server->buffer_partitions =
        take(region, (size_t)config->buffer_partitions * sizeof(lwlock_padded_t));
    server->own_buffers = take(region, (size_t)config->clients * sizeof(buffer_t));
    server->microbenchmark = take(region, sizeof(microbenchmark_t));
    for (int i = 0; i < config->workload.table_count; i++) {
        relation_t *relation = &server->relations[i];
        relation->buffer_count = at_most(config->workload.tables[i].pages, MAX_BUFFERS);
        relation->buffers = take(region, relation->buffer_count * sizeof(buffer_t));
        relation->row_slot_count = at_most(config->workload.tables[i].rows, MAX_ROW_SLOTS);
        relation->row_slots = take(region, relation->row_slot_count * sizeof(shared_word_t));
        relation->row_pasts = take(region, relation->row_slot_count * sizeof(row_past_t));
        relation->extension_count = at_most(config->workload.tables[i].copies, MAX_BUFFERS);
        relation->extensions = take(region, relation->extension_count * sizeof(extension_t));
    }
}

/* InitializeLWLocks */
static void initialize_locks(server_t *server)
{
    const server_config_t *config = &server->config;
    xact_ctl_t *xact = server->xact;

    lwlock_initialize(&server->xlog->buffer_mapping.lock, WAIT_WAL_BUF_MAPPING);
    lwlock_initialize(&server->xlog->write.lock, WAIT_WAL_WRITE);
    lwlock_initialize(&server->replication->sync_rep.lock, WAIT_SYNC_REP);
    lwlock_initialize(&xact->xid_gen.lock, WAIT_XID_GEN);
    lwlock_initialize(&xact->proc_array.lock, WAIT_PROC_ARRAY);
    lwlock_initialize(&xact->multi_xact_gen.lock, WAIT_MULTI_XACT);
    lwlock_initialize(&xact->multi_xact_offsets.lock, WAIT_MULTI_XACT);
    lwlock_initialize(&xact->multi_xact_members.lock, WAIT_MULTI_XACT);
    lwlock_initialize(&xact->subtrans.lock, WAIT_SUBTRANS);
    lwlock_initialize(&xact->commit_ts.lock, WAIT_COMMIT_TS);
    lwlock_initialize(&xact->last_commit.lock, WAIT_COMMIT_TS);
    lwlock_initialize(&server->statistics->table.lock, WAIT_STATEMENTS);

    for (int i = 0; i < CLOG_MAX_BANKS; i++)
        lwlock_initialize(&xact->clog_banks[i].lock, WAIT_XACT_SLRU);
    for (int i = 0; i < config->clients; i++)
        lwlock_initialize(&server->own_buffers[i].content, WAIT_BUFFER_CONTENT);
    for (int i = 0; i < config->insertion_locks; i++)
        lwlock_initialize(&server->xlog->insertion_locks[i].lock, WAIT_WAL_INSERT);
    for (int i = 0; i < config->lock_partitions; i++)
        lwlock_initialize(&server->lock_partitions[i].lock, WAIT_LOCK_MANAGER);
    for (int i = 0; i < config->buffer_partitions; i++)
        lwlock_initialize(&server->buffer_partitions[i].lock, WAIT_BUFFER_MAPPING);
    for (int i = 0; i < config->workload.table_count; i++)
        for (uint64_t page = 0; page < server->relations[i].buffer_count; page++)
            lwlock_initialize(&server->relations[i].buffers[page].content, WAIT_BUFFER_CONTENT);
}

bool commits_wait_for_flush(const server_config_t *config)
{
    for (int i = 0; i < config->workload.step_count; i++)
        if (step_assigns_xid(config->workload.steps[i].kind))
            return config->synchronous_commit != COMMIT_OFF;
    return false;
}

/*
 * How many pages are zeroed and ready, including the present one. If the WAL writer does the
 * writing, it keeps the whole ring ready. If commits do it, we assume that the WAL writer last
 * zeroed pages a segment ago.
 */
static uint64_t ready_pages(const server_config_t *config)
{
    if (config->starts_with_full_ring)
        return 1;
    if (!commits_wait_for_flush(config))
        return config->ring_pages;
    return config->ring_pages > WAL_SEGMENT_PAGES ? config->ring_pages - WAL_SEGMENT_PAGES : 1;
}

/* XLOGShmemInit, and the end of StartupXLOG. */
static void initialize_wal(xlog_ctl_t *xlog, const server_config_t *config, double phase)
{
    /* Far enough from the WAL's start for every slot to have held a page. */
    const uint64_t segment = config->ring_pages / WAL_SEGMENT_PAGES + 1;
    const uint64_t words = USABLE_IN_SEGMENT / 8;
    const byte_position_t position =
        segment * USABLE_IN_SEGMENT + (uint64_t)(phase * (double)words) * 8;
    const lsn_t lsn = position_to_end_lsn(position);
    const uint64_t end_page = page_of(lsn) + ready_pages(config);
    const lsn_t written =
        config->starts_with_full_ring ? (end_page - config->ring_pages) * WAL_PAGE_SIZE : lsn;

    xlog->current_position.value = position;
    prev_link_initialize(xlog, config);
    xlog->next_checkpoint = lsn + (uint64_t)(phase * (double)config->checkpoint_distance);
    xlog->write_request = xlog->flush_request = xlog->async_commit = lsn;
    xlog->insert_result.value = lsn;
    xlog->write_result.value = xlog->flush_result.value = written;
    xlog->first_written = written;
    xlog->initialized_up_to.value = xlog->initialize_reserved.value = end_page * WAL_PAGE_SIZE;
    for (uint64_t page = end_page - config->ring_pages; page < end_page; page++)
        xlog->xlblocks[page % config->ring_pages].value = (page + 1) * WAL_PAGE_SIZE;
}

/* CreateSharedMemoryAndSemaphores */
bool shared_memory_create(server_t *server, machine_t *machine, double phase)
{
    region_t region = {0};
    lay_out(server, &region);
    region = (region_t){.base = machine_share(machine, region.used)};
    if (region.base == NULL)
        return false;

    lay_out(server, &region);
    initialize_locks(server);
    initialize_wal(server->xlog, &server->config, phase);
    for (int i = 0; i < server->config.standbys; i++)
        server->replication->senders[i].confirmed = server->xlog->flush_result;
    server->xact->next_xid = server->xact->oldest_running = FIRST_XID;
    server->xact->latest_completed = FIRST_XID - 1;
    server->xact->clog_phase = 1 + (xid_t)(phase * (XIDS_PER_CLOG_PAGE - 1));
    return relation_locks_initialize(&server->relation_locks, &server->config);
}
