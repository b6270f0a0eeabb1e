/* Picking from a runs file the measurements that belong in a report. */
#ifndef WALSIM_API_FILES_MEASURED_CURVE_H
#define WALSIM_API_FILES_MEASURED_CURVE_H

#include "api/question.h"

/*
 * Of the file's rows that agree with the question's settings, takes the busiest set that differs
 * only in locks, and makes its settings the scenario's. `curve` gets their `locks` and `tps`. If no
 * row agrees, the scenario is the question's own. `nearest` is the point whose count is most like
 * the scenario's.
 */
bool measured_curve_read(const question_t *question, const char *path, walsim_table_t *curve,
                         scenario_t *scenario, measured_t *nearest, failure_t *failure);

#endif
