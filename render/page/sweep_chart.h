/* The answer to a question with axes, drawn as TPS against the last of them. */
#ifndef WALSIM_RENDER_PAGE_SWEEP_CHART_H
#define WALSIM_RENDER_PAGE_SWEEP_CHART_H

#include "api/answer.h"

/* Before any work: whether the chart can be drawn and written. */
bool sweep_chart_check(const question_t *question, failure_t *failure);

bool sweep_chart_write(const question_t *question, const answer_t *answer, const char *path,
                       failure_t *failure);

#endif
