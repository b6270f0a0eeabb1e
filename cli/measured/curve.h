/* Picking from a runs file the measurements that belong in a report. */
#ifndef WALSIM_CLI_MEASURED_CURVE_H
#define WALSIM_CLI_MEASURED_CURVE_H

#include "render/page/report.h"

/*
 * Of the file's rows that agree with the question's settings, takes the busiest set that differs
 * only in locks, and makes its settings the scenario's. If no row agrees, the scenario is the
 * question's own. `evidence` is what was measured with the scenario's own count.
 */
bool measurements_read(const question_t *question, const char *path, measurements_t *measured,
                       scenario_t *scenario, evidence_t *evidence, failure_t *failure);

#endif
