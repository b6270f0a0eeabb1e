/* What calibrate and validate have in common. */
#ifndef WALSIM_CLI_FITTING_H
#define WALSIM_CLI_FITTING_H

#include "calibrate/fit/fit.h"
#include "cli/command.h"
#include "render/columns.h"

/* Reads a runs file, or a benchmark's log. After a failure there is nothing to free. */
bool read_measured_runs(const char *path, runs_t *runs, notes_t *notes, failure_t *failure);

/* Groups runs into points, with the call's settings. */
bool call_points(call_t *call, const runs_t *files, size_t file_count, rows_t rows,
                 points_t *points, failure_t *failure);

/* The real simulator, with the call's study options and its progress line. */
simulator_t call_simulator(call_t *call);

/* The settings that tell the points apart; for a single point, its clients and locks. */
setting_list_t point_columns(const points_t *points);

#endif
