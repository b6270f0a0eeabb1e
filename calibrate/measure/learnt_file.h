/* Turning the user's pgbench script into a workload file, from what it makes the server log. */
#ifndef WALSIM_CALIBRATE_MEASURE_LEARNT_FILE_H
#define WALSIM_CALIBRATE_MEASURE_LEARNT_FILE_H

#include <stdint.h>
#include <stdio.h>

#include "calibrate/measure/trial.h"

/* What tells a script, with the options that it is run with, from others. */
uint32_t learn_checksum(const recipe_t *recipe, GStrv options);

/*
 * Chooses the workload file for a script, in `directory`: NAME.workload, or else NAME-2.workload
 * and so on, whichever was made from this very script, or is the first not to exist.
 */
path_t learn_choose_file(const char *directory, const char *script, uint32_t checksum,
                         bool *exists);

/*
 * Learns the workload from a trial with one client and --report-per-command, on a core that does
 * `ghz` of work, and writes its file.
 */
bool learn_from_trial(connection_t *connection, const bench_trial_t *trial, double ghz,
                      const char *script, uint32_t checksum, FILE *stream, notes_t *notes,
                      failure_t *failure);

#endif
