/* A grid of recommendations, with a column for each value of the last varied setting. */
#ifndef WALSIM_RENDER_PAGE_ATLAS_CHART_H
#define WALSIM_RENDER_PAGE_ATLAS_CHART_H

#include "api/answer.h"

/* Refuses, before anything is simulated, a question that cannot be drawn. */
bool atlas_chart_check(const question_t *question, failure_t *failure);

bool atlas_chart_write(const question_t *question, const answer_t *answer, const char *path,
                       failure_t *failure);

#endif
