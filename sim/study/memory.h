/* The shared memory that a connection costs, from the sizes of PostgreSQL's structures. */
#ifndef WALSIM_SIM_STUDY_MEMORY_H
#define WALSIM_SIM_STUDY_MEMORY_H

#include "scenario/scenario.h"

typedef enum {
    MEMORY_LOCK_TABLE,
    MEMORY_PREDICATE_LOCKS,
    MEMORY_FAST_PATH,
    MEMORY_ASYNC_IO,
    MEMORY_OTHER,
    MEMORY_PART_COUNT
} memory_part_t;

/* In bytes. */
typedef struct {
    double part[MEMORY_PART_COUNT];
    double total;
} memory_t;

/* Hash tables grow in steps, so this is the mean growth from 100 connections to 1,000. */
memory_t memory_per_connection(const scenario_t *scenario);

#endif
