/* What PostgreSQL's private work costs. scenario/settings.def explains each. */
#ifndef WALSIM_MODEL_COSTS_H
#define WALSIM_MODEL_COSTS_H

#include "model/machine.h"

/* The field, and the setting that gives it. */
#define MODEL_COSTS(X)                                                                             \
    X(client, CLIENT_CYCLES)                                                                       \
    X(plan, PLAN_CYCLES)                                                                           \
    X(parse_message, PARSE_MESSAGE_CYCLES)                                                         \
    X(insert, INSERT_CYCLES)                                                                       \
    X(scan_lock, SCAN_LOCK_CYCLES)                                                                 \
    X(held_lock, HELD_LOCK_CYCLES)                                                                 \
    X(spinlock, SPINLOCK_CYCLES)                                                                   \
    X(queue, QUEUE_CYCLES)                                                                         \
    X(page, PAGE_CYCLES)                                                                           \
    X(prune, PRUNE_CYCLES)                                                                         \
    X(recheck, RECHECK_CYCLES)                                                                     \
    X(mapping, MAPPING_CYCLES)                                                                     \
    X(read, READ_CYCLES)                                                                           \
    X(extend, EXTEND_CYCLES)                                                                       \
    X(bulk_page, BULK_PAGE_CYCLES)                                                                 \
    X(clog_status, CLOG_STATUS_CYCLES)                                                             \
    X(clog_slot, CLOG_SLOT_CYCLES)                                                                 \
    X(clog_read, CLOG_READ_CYCLES)                                                                 \
    X(clog_extend, CLOG_EXTEND_CYCLES)                                                             \
    X(proc_entry, PROC_ENTRY_CYCLES)                                                               \
    X(lock_table, LOCK_TABLE_CYCLES)                                                               \
    X(lock_sleep, LOCK_SLEEP_CYCLES)                                                               \
    X(set_latch, SET_LATCH_CYCLES)                                                                 \
    X(fast_path, FAST_PATH_CYCLES)                                                                 \
    X(list_head, LIST_HEAD_CYCLES)                                                                 \
    X(statistics, STATISTICS_CYCLES)                                                               \
    X(statistics_update, STATISTICS_UPDATE_CYCLES)                                                 \
    X(wal_sender, WAL_SENDER_CYCLES)

typedef struct {
#define X(field, setting) cycles_t field;
    MODEL_COSTS(X)
#undef X
} model_costs_t;

#endif
