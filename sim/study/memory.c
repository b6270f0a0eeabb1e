/* Sizes are those of 64-bit Linux, with the server's other settings at their defaults. */
#include "sim/study/memory.h"

#include <math.h>

#define FEW_CONNECTIONS 100.0
#define MANY_CONNECTIONS 1000.0

#define FAST_PATH_GROUP 72.0 /* 16 OIDs, and their lock modes in one word */
#define LOCK_LIST_HEAD 16.0  /* in each PGPROC, for each lock partition */
#define STOCK_LOCK_PARTITIONS 16.0
#define PREDICATE_LOCKS_PER_TRANSACTION 64.0
#define SERIALIZABLE_BYTES 4080.0 /* ten transactions, with their conflicts */
/* Version 16's PGPROC without its fast-path group, backend status, signals and the like. */
#define OTHER_ARRAYS (3096.0 - FAST_PATH_GROUP)
/* From version 18: 64 handles of 144 bytes, each with 16 iovecs and 16 words of data. */
#define ASYNC_IO_BYTES (64 * (144 + 16 * (16 + 8.0)))

/* hash_estimate_size, without its constant header. Entries are allocated `batch` at a time. */
static double hash_table(double entries, double entry_size, double batch)
{
    const double segments = ceil(exp2(ceil(log2(entries))) / 256);
    return 8 * fmax(256, segments) + 2048 * segments +
           (entry_size + 16) * batch * ceil(entries / batch);
}

static double with_safety_margin(double bytes)
{
    return bytes + floor(bytes / 10);
}

/*
 * The backends beyond max_connections in MaxBackends: autovacuum, background workers, walsenders.
 */
static double further_backends(int version)
{
    if (version >= 18)
        return 36;
    return version == 17 ? 23 : 22;
}

static memory_t memory_for(const scenario_t *scenario, double connections)
{
    const double *value = scenario->value;
    const int version = scenario_int(scenario, SETTING_PG_VERSION);
    const double backends = connections + further_backends(version);
    const double locks = backends * value[SETTING_MAX_LOCKS_PER_TRANSACTION];
    const double targets = backends * PREDICATE_LOCKS_PER_TRANSACTION;
    const double further_partitions = value[SETTING_LOCK_PARTITIONS] - STOCK_LOCK_PARTITIONS;

    return (memory_t){
        .part = {
            [MEMORY_LOCK_TABLE] =
                with_safety_margin(hash_table(locks, 152, 48) + hash_table(2 * locks, 64, 51)),
            [MEMORY_PREDICATE_LOCKS] =
                with_safety_margin(hash_table(targets, 32, 42) + hash_table(2 * targets, 56, 56)) +
                hash_table(10 * backends, 16, 32) + backends * SERIALIZABLE_BYTES,
            [MEMORY_FAST_PATH] = backends * FAST_PATH_GROUP * value[SETTING_FAST_PATH_GROUPS],
            [MEMORY_ASYNC_IO] = version >= 18 ? backends * ASYNC_IO_BYTES : 0,
            [MEMORY_OTHER] = backends * (OTHER_ARRAYS + LOCK_LIST_HEAD * further_partitions),
        }};
}

memory_t memory_per_connection(const scenario_t *scenario)
{
    const memory_t few = memory_for(scenario, FEW_CONNECTIONS);
    const memory_t many = memory_for(scenario, MANY_CONNECTIONS);
    memory_t each = {0};

    for (memory_part_t part = 0; part < MEMORY_PART_COUNT; part++) {
        each.part[part] =
            round((many.part[part] - few.part[part]) / (MANY_CONNECTIONS - FEW_CONNECTIONS));
        each.total += each.part[part];
    }
    return each;
}
