/* The answer to a sweep, drawn as TPS against the last varied setting. */
#ifndef WALSIM_RENDER_PAGE_SWEEP_CHART_H
#define WALSIM_RENDER_PAGE_SWEEP_CHART_H

#include "base/failure.h"

/* Refuses, from the answer to a dry run, a question that cannot be drawn. */
bool sweep_chart_check(const walsim_answer_t *dry_run, failure_t *failure);

bool sweep_chart_write(const walsim_answer_t *answer, const char *path, failure_t *failure);

#endif
