/* Lists the regions of the model's shared memory, and searches them for an address. */
#include "sim/trace/places.h"

typedef struct {
    const char *name;
    const void *start;
    size_t size; /* of an element */
    size_t count;
} region_t;

#define ONE(name, object)                                                                          \
    {                                                                                              \
        name, &(object), sizeof(object), 1                                                         \
    }
#define LINE(name, field)                                                                          \
    {                                                                                              \
        name, &(field), CACHE_LINE_SIZE, 1                                                         \
    }
#define ARRAY(name, array, count)                                                                  \
    {                                                                                              \
        name, array, sizeof *(array), (size_t)(count)                                              \
    }

/* The first region that holds the address. */
static bool find(const region_t *regions, size_t count, const void *address, shared_place_t *place)
{
    for (const region_t *region = regions; region < regions + count; region++) {
        const uintptr_t offset = (uintptr_t)address - (uintptr_t)region->start;
        if (offset < region->size * region->count) {
            *place = (shared_place_t){region->name,
                                      region->count > 1 ? (int)(offset / region->size) : ONLY_ONE};
            return true;
        }
    }
    return false;
}

static bool find_in_wal(const server_t *server, const void *address, shared_place_t *place)
{
    const xlog_ctl_t *xlog = server->xlog;
    const region_t regions[] = {
        ARRAY("WALInsert", xlog->insertion_locks, server->config.insertion_locks),
        ONE("WALBufMapping", xlog->buffer_mapping),
        ONE("WALWrite", xlog->write),
        ONE("the WAL writer's latch", xlog->wal_writer_latch),
        ARRAY("prev-link table", xlog->prev_links, xlog->prev_link_count),
        LINE("insertpos_lck", xlog->insertpos_lck),
        LINE("RedoRecPtr, LogwrtRqst", xlog->redo),
        LINE("asyncXactLSN", xlog->flush_request),
        LINE("WAL write results", xlog->insert_result),
        LINE("info_lck", xlog->info_lck),
        ARRAY("xlblocks", xlog->xlblocks, server->config.ring_pages),
        ONE("XLogCtl", *xlog),
        ONE("SyncRep", *server->replication),
        ARRAY("WalSnd", server->replication->senders, server->config.standbys),
    };
    return find(regions, sizeof regions / sizeof *regions, address, place);
}

static bool find_in_transactions(const server_t *server, const void *address, shared_place_t *place)
{
    const xact_ctl_t *xact = server->xact;
    const region_t regions[] = {
        ONE("XidGen", xact->xid_gen),
        ONE("ProcArray", xact->proc_array),
        ONE("MultiXactGen", xact->multi_xact_gen),
        ONE("MultiXactOffsetSLRU", xact->multi_xact_offsets),
        ONE("MultiXactMemberSLRU", xact->multi_xact_members),
        ONE("SubtransSLRU", xact->subtrans),
        LINE("SubtransSLRU", xact->overflowed),
        ONE("CommitTsSLRU", xact->commit_ts),
        ONE("CommitTs", xact->last_commit),
        ONE("pg_stat_statements", server->statistics->table),
        ARRAY("pg_stat_statements' entries", server->statistics->entries, WORKLOAD_MAX_STEPS),
        ARRAY("ProcGlobal->subxidStates", server->has_subxids, server->config.clients),
        ONE("XactSLRU", xact->clog_banks),
        LINE("the group updates' lists", xact->proc_array_group),
        ARRAY("pages being filled", server->own_buffers, server->config.clients),
        LINE("TransamVariables", xact->next_xid),
        ONE("the commit log's page", xact->clog_page),
        ONE("the commit log's page", xact->clog_lsns),
        LINE("the commit log's page", xact->clog_dirty),
        ARRAY("ProcGlobal->xids", xact->running_xids, server->config.clients),
        LINE("the clock sweep's hand", xact->next_victim_buffer),
        ARRAY("relations' LOCKs", server->relation_locks.locks,
              server->config.workload.most_relations),
        ONE("the microbenchmark's counter", *server->microbenchmark),
        ARRAY("PGPROC", server->pgprocs, server->proc_count),
        ARRAY("LockManager", server->lock_partitions, server->config.lock_partitions),
        ARRAY("BufferMapping", server->buffer_partitions, server->config.buffer_partitions),
    };
    return find(regions, sizeof regions / sizeof *regions, address, place);
}

/* Buffers are numbered through all the tables. */
static bool find_in_tables(const server_t *server, const void *address, shared_place_t *place)
{
    int buffers = 0;

    for (int i = 0; i < server->config.workload.table_count; i++) {
        const relation_t *relation = &server->relations[i];
        const region_t headers = ARRAY("BufferContent", relation->buffers, relation->buffer_count);
        const region_t rows = ARRAY("row headers", relation->row_slots, relation->row_slot_count);
        const region_t extension =
            ARRAY("free space maps", relation->extensions, relation->extension_count);

        if (find(&headers, 1, address, place)) {
            place->number = buffers + (place->number == ONLY_ONE ? 0 : place->number);
            return true;
        }
        if (find(&rows, 1, address, place) || find(&extension, 1, address, place))
            return true;
        buffers += (int)relation->buffer_count;
    }
    return false;
}

shared_place_t shared_place(const server_t *server, const void *address)
{
    shared_place_t place;

    if (find_in_wal(server, address, &place) || find_in_transactions(server, address, &place) ||
        find_in_tables(server, address, &place))
        return place;
    return (shared_place_t){"other shared memory", ONLY_ONE};
}
