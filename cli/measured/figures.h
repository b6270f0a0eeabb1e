/* What the user has measured on a real server, to stand beside the simulation. */
#ifndef WALSIM_CLI_MEASURED_FIGURES_H
#define WALSIM_CLI_MEASURED_FIGURES_H

#include "api/question.h"
#include "sim/study/result.h"

typedef struct {
    double metric[METRIC_COUNT]; /* NAN for what was not measured */
    hints_t hints;               /* its waits again, and the largest that is not modelled */
} measured_t;

/*
 * Reads a table of wait events, or finds the scenario's rows in a runs file or a benchmark's log.
 * Settings that the rows have and the call lacks are added to the scenario. `path` may be NULL.
 */
bool measured_read(const question_t *question, const char *path, scenario_t *scenario,
                   measured_t *measured, failure_t *failure);

#endif
