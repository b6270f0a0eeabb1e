/* Picking from a runs file the measurements that belong in a report. */
#ifndef WALSIM_CLI_MEASURED_CURVE_H
#define WALSIM_CLI_MEASURED_CURVE_H

#include "render/page/report.h"

/*
 * Of the file's rows that agree with the question's settings, takes the busiest set that differs
 * only in locks, and makes its settings the scenario's. If no row agrees, the scenario is the
 * question's own. `nearest` is the point whose count is most like the scenario's.
 */
bool measurements_read(const question_t *question, const char *path, measurements_t *measured,
                       scenario_t *scenario, measured_t *nearest, failure_t *failure);

#endif
