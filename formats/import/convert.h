/* From findings, at least one, to what walsim works with. What had to be assumed goes to notes. */
#ifndef WALSIM_FORMATS_IMPORT_CONVERT_H
#define WALSIM_FORMATS_IMPORT_CONVERT_H

#include <stdio.h>

#include "formats/import/findings.h"
#include "formats/runs/runs.h"
#include "formats/topology/topology.h"

/*
 * A row for each run. It has the settings found before it, or after the last run when there are
 * none before any; and the machine, if only one was found. After a failure there is nothing to
 * free.
 */
bool convert_to_runs(const findings_t *findings, runs_t *runs, notes_t *notes, failure_t *failure);

/* Appends all settings but the machine's shape; a later finding wins. WAL statistics pick a preset.
 */
bool convert_to_settings(const findings_t *findings, layer_t *layer, notes_t *notes,
                         failure_t *failure);

bool convert_to_surveys(const findings_t *findings, surveys_t *surveys, failure_t *failure);

/* Appends the settings of the first machine, if there is one, as topology_of_surveys does. */
bool convert_machine(const findings_t *findings, layer_t *layer, cost_choice_t *costs,
                     notes_t *notes, failure_t *failure);

/* Appends `machine`, if there is one: its file or, for a pipe, its shape and the nearest preset. */
bool convert_machine_to_name(const findings_t *findings, layer_t *layer, notes_t *notes,
                             failure_t *failure);

/*
 * The WAL of one transaction, from the last statistics: every count is divided by `transactions`,
 * or when that is 0 by the number that the findings give or suggest. The commit is left out.
 */
bool convert_to_transaction(const findings_t *findings, double transactions, wal_statistics_t *wal,
                            notes_t *notes, failure_t *failure);

/* Writes a workload file for such a transaction. */
void write_workload(const wal_statistics_t *wal, FILE *stream);

#endif
