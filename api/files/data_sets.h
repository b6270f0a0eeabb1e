/* The data sets that a question of validating or pooling is about. */
#ifndef WALSIM_API_FILES_DATA_SETS_H
#define WALSIM_API_FILES_DATA_SETS_H

#include "api/files.h"
#include "calibrate/fit/points.h"
#include "calibrate/validate/sets.h"

/* Those of the inputs, or else the shipped ones. Free them even after a failure. */
bool question_data_sets(const question_t *question, data_sets_t *sets, failure_t *failure);

/* After a failure there is nothing to free. */
bool question_read_set(question_t *question, const data_set_t *set, runs_t *runs,
                       failure_t *failure);

/* Gathers ROWS_BY_ROLE, and fails if `obstacle` names one. Then there is nothing to free. */
bool question_set_points(question_t *question, const runs_t *runs,
                         const char *(*obstacle)(const points_t *), points_t *points,
                         failure_t *failure);

/* A file names its real machine in the column testbed, or else by the machine that it simulates. */
data_set_t set_with_testbed(data_set_t set, const runs_t *runs, const points_t *points);

/* Turns a set's failure into a note, if its input is the cause and it is one of several. */
bool question_skip_set(question_t *question, const data_set_t *set, bool alone,
                       const failure_t *failure);

#endif
