/* Turning the user's pgbench script into a workload file, from what it makes the server log. */
#ifndef WALSIM_CALIBRATE_MEASURE_LEARN_H
#define WALSIM_CALIBRATE_MEASURE_LEARN_H

#include <stdint.h>
#include <stdio.h>

#include "calibrate/measure/trial.h"

enum {
    MOST_RECORD_KINDS = 16
};

typedef struct {
    char name[48];
    double count; /* in one run of the script */
    double bytes; /* the mean */
} learnt_record_t;

/* One run of a script, on average. */
typedef struct {
    int round_trips;
    int commits;
    double xids;
    double cycles;                            /* of a backend */
    learnt_record_t kinds[MOST_RECORD_KINDS]; /* commit records are not among them */
    int kind_count;
    bool is_by_type; /* else there is one kind, of the mean size */
} wal_profile_t;

/* What tells a script, with the options that it is run with, from others. */
uint32_t learn_checksum(const recipe_t *recipe, GStrv options);

/*
 * Chooses the workload file for a script, in `directory`: NAME.workload, or else NAME-2.workload
 * and so on, whichever was made from this very script, or is the first not to exist.
 */
path_t learn_choose_file(const char *directory, const char *script, uint32_t checksum,
                         bool *exists);

/* From a trial with one client and --report-per-command, on a core that does `ghz` of work. */
bool learn_profile(connection_t *connection, const bench_trial_t *trial, double ghz,
                   wal_profile_t *profile, failure_t *failure);

void learn_write(const wal_profile_t *profile, const char *script, uint32_t checksum, FILE *stream);

#endif
