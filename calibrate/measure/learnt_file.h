/* Turning the user's pgbench script into a workload file, from what it makes the server log. */
#ifndef WALSIM_CALIBRATE_MEASURE_LEARNT_FILE_H
#define WALSIM_CALIBRATE_MEASURE_LEARNT_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "calibrate/measure/trial.h"

/* A checksum of a script and its pgbench options, which identifies its workload file. */
uint32_t learn_checksum(const recipe_t *recipe, GStrv options);

/*
 * Chooses a script's workload file in `directory`. It tries NAME.workload, NAME-2.workload and so
 * on, and takes the first that either has this checksum or does not exist yet.
 */
path_t learn_choose_file(const char *directory, const char *script, uint32_t checksum,
                         bool *exists);

/*
 * Learns the workload from a trial with one client and --report-per-command, and writes it to
 * `stream`. `ghz` is the core's effective speed, which converts time to cycles.
 */
bool learn_from_trial(connection_t *connection, const bench_trial_t *trial, double ghz,
                      const char *script, uint32_t checksum, FILE *stream, notes_t *notes,
                      failure_t *failure);

#endif
