/*
 * Learning a workload from its WAL. import, measure --script and observe are three sources for it.
 *
 *   records -> journal.c -> families.c -> mix.c -> steps.c -> a workload file
 *                                           \-> heat.c -> tables.c -/
 *
 * The WAL shows neither reads, nor round trips, nor CPU time. The caller may know those.
 */
#ifndef WALSIM_CALIBRATE_LEARN_LEARN_H
#define WALSIM_CALIBRATE_LEARN_LEARN_H

#include <stdio.h>

#include "calibrate/learn/journal.h"

/* What is known besides the WAL. Starts out as {0}, in which nothing is. */
typedef struct {
    double transactions; /* as TPS counts them, during the journal; 0 is one for each commit */
    double cycles;       /* of a backend, for one of those */
    double round_trips;  /* likewise */
    GStrv statements;    /* their first lines, if each transaction sends these and no others */
} workload_hints_t;

/* A journal for a server that shows only its counters: one transaction, of records of one size. */
journal_t *journal_of_means(double records, double bytes, bool commits);

/* Whether there is work to learn, and a number of transactions to share it out among. */
bool learn_is_possible(const journal_t *journal, const workload_hints_t *hints);

/* Writes all of a workload file but its opening comment. */
void learn_write(const journal_t *journal, const workload_hints_t *hints, FILE *stream);

#endif
