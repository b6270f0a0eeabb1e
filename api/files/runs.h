/* Runs files as the inputs of a question. */
#ifndef WALSIM_API_FILES_RUNS_H
#define WALSIM_API_FILES_RUNS_H

#include "api/files.h"
#include "calibrate/fit/fit.h"

/* The settings that a runs file has columns for, in order. */
setting_list_t runs_settings(const runs_t *runs);

/* A question's scenarios, one for each row. */
listed_t runs_listed(const runs_t *runs);

/* Makes the question one about the rows of its first input. Free them if it succeeds. */
bool question_about_runs(question_t *question, runs_t *runs, failure_t *failure);

/*
 * Reads runs files, observations, and whatever `walsim import` takes, into `files`, which has a
 * place for each input. Some inputs may give none. Free all the places, even after a failure.
 */
bool read_measured_runs(question_t *question, const input_t *inputs, size_t count, runs_t *files,
                        size_t *file_count, notes_t *notes, failure_t *failure);

/* Groups runs into points, with the question's settings. */
bool question_points(const question_t *question, const runs_t *files, size_t file_count,
                     rows_t rows, points_t *points, failure_t *failure);

/* The real simulator, with the question's study options and its progress reports. */
simulator_t question_simulator(const question_t *question);

#endif
