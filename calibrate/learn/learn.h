/*
 * Learns a workload file from a stretch of WAL. The records come from walsim import, from measure
 * --script or from observe, and pass through these stages:
 *
 * 1. journal.c groups the records into transactions, and tracks which rows each one touched.
 * 2. families.c groups tables that are used alike, such as partitions.
 * 3. mix.c sorts the transactions into kinds, and finds the usual steps of each kind.
 * 4. heat.c estimates how accesses are spread over a table's rows, and tables.c writes the
 *    declarations of the tables.
 * 5. steps.c writes the steps.
 *
 * The WAL does not show reads, round trips or CPU time. The caller may supply those as hints.
 */
#ifndef WALSIM_CALIBRATE_LEARN_LEARN_H
#define WALSIM_CALIBRATE_LEARN_LEARN_H

#include <stdio.h>

#include "calibrate/learn/journal.h"

/*
 * What the caller knows besides the WAL. Initialize it to {0}, which means that nothing is known.
 */
typedef struct {
    /* How many the journal covers, as TPS counts them; 0 means one per commit. */
    double transactions;
    double cycles;      /* a backend's CPU cycles per transaction */
    double round_trips; /* per transaction */
    /* The first line of each statement, if every transaction sends the same ones. */
    GStrv statements;
} workload_hints_t;

/*
 * Makes a journal for a server of which only the WAL counters are known. It holds one transaction,
 * whose records all have the mean size.
 */
journal_t *journal_of_means(double records, double bytes, bool commits);

/* Whether the journal holds any work, and it is known how many transactions did that work. */
bool learn_is_possible(const journal_t *journal, const workload_hints_t *hints);

/* Writes all of a workload file but its opening comment. */
void learn_write(const journal_t *journal, const workload_hints_t *hints, FILE *stream);

#endif
