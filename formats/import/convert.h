/*
 * Converts findings (findings.h) into runs, settings, a machine or a workload. There must be at
 * least one finding. Anything that had to be assumed is reported in the notes.
 */
#ifndef WALSIM_FORMATS_IMPORT_CONVERT_H
#define WALSIM_FORMATS_IMPORT_CONVERT_H

#include <stdio.h>

#include "formats/import/findings.h"
#include "formats/runs/runs.h"
#include "formats/topology/topology.h"

/*
 * Makes a row for each run. A row gets the settings that were found before its run. Settings after
 * the last run apply only if none came before it. The rows also get the machine, if just one was
 * found. After a failure there is nothing to free.
 */
bool convert_to_runs(const findings_t *findings, runs_t *runs, notes_t *notes, failure_t *failure);

/*
 * Appends all settings except the machine's shape. A later finding overrides an earlier one, and
 * WAL statistics select a workload preset.
 */
bool convert_to_settings(const findings_t *findings, layer_t *layer, notes_t *notes,
                         failure_t *failure);

bool convert_to_surveys(const findings_t *findings, surveys_t *surveys, failure_t *failure);

/* Appends the settings of the first machine, if there is one, as topology_of_surveys does. */
bool convert_machine(const findings_t *findings, layer_t *layer, cost_choice_t *costs,
                     notes_t *notes, failure_t *failure);

/*
 * If a machine was found, appends the setting `machine` with the name of its file. A pipe cannot be
 * read again, so for one it appends the machine's shape and the nearest preset instead.
 */
bool convert_machine_to_name(const findings_t *findings, layer_t *layer, notes_t *notes,
                             failure_t *failure);

/*
 * Computes the WAL of one transaction, without its commit record, from the last WAL statistics.
 * Each count is divided by `transactions`. If that is 0, the number is taken from the findings, or
 * guessed.
 */
bool convert_to_transaction(const findings_t *findings, double transactions, wal_statistics_t *wal,
                            notes_t *notes, failure_t *failure);

/* Writes a workload file for such a transaction. */
void write_workload(const wal_statistics_t *wal, FILE *stream);

#endif
