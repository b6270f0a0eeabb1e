/* Runs files as operands. */
#ifndef WALSIM_CLI_RUNS_H
#define WALSIM_CLI_RUNS_H

#include "calibrate/fit/fit.h"
#include "cli/command.h"
#include "render/results.h"

/* The settings that a runs file has columns for, in order. */
setting_list_t runs_settings(const runs_t *runs);

/* Makes the question one about the rows of the first operand. Free them if it succeeds. */
bool call_about_runs(call_t *call, runs_t *runs, failure_t *failure);

/*
 * Reads runs files, observations, and whatever `walsim import` takes, into `files`, which has a
 * place for each path. Some paths may give none. Free all the places, even after a failure.
 */
bool read_measured_runs(const call_t *call, const char *const *paths, size_t count, runs_t *files,
                        size_t *file_count, notes_t *notes, failure_t *failure);

/* Groups runs into points, with the call's settings. */
bool call_points(call_t *call, const runs_t *files, size_t file_count, rows_t rows,
                 points_t *points, failure_t *failure);

/* The real simulator, with the call's study options and its progress line. */
simulator_t call_simulator(call_t *call);

/* A question's scenarios, one for each row. */
listed_t runs_listed(const runs_t *runs);

#endif
