/* The data sets that a call of validate or pool names. */
#ifndef WALSIM_CLI_VALIDATE_OPERANDS_H
#define WALSIM_CLI_VALIDATE_OPERANDS_H

#include "calibrate/fit/points.h"
#include "calibrate/validate/sets.h"
#include "cli/command.h"

/* Those of the operands, or else the shipped ones. Free them even after a failure. */
bool call_data_sets(const call_t *call, data_sets_t *sets, failure_t *failure);

/* After a failure there is nothing to free. */
bool call_read_set(call_t *call, const data_set_t *set, runs_t *runs, failure_t *failure);

/* Gathers ROWS_BY_ROLE, and fails if `obstacle` names one. Then there is nothing to free. */
bool call_set_points(call_t *call, const runs_t *runs, const char *(*obstacle)(const points_t *),
                     points_t *points, failure_t *failure);

/* A file names its real machine in the column testbed, or else by the machine that it simulates. */
data_set_t set_with_testbed(data_set_t set, const runs_t *runs, const points_t *points);

/* Turns a set's failure into a note, if its input is the cause and it is one of several. */
bool call_skip_set(call_t *call, const data_set_t *set, bool alone, const failure_t *failure);

#endif
