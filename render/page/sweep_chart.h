/* A sweep as an SVG file: TPS against the last --vary, a line for each combination of the others.
 */
#ifndef WALSIM_RENDER_PAGE_SWEEP_CHART_H
#define WALSIM_RENDER_PAGE_SWEEP_CHART_H

#include "cli/command.h"

/* Fails early, before long work, if the chart could not be written or would have too many lines. */
bool sweep_chart_check(const call_t *call, const char *path, failure_t *failure);

/* There is one scenario and one result for each combination. */
bool sweep_chart_write(const call_t *call, const scenario_t *scenarios, const result_t *results,
                       const char *path, failure_t *failure);

#endif
