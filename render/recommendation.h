/* How a recommendation is shown. */
#ifndef WALSIM_RENDER_RECOMMENDATION_H
#define WALSIM_RENDER_RECOMMENDATION_H

#include "render/columns.h"
#include "sim/study/ensemble.h"

typedef struct {
    const scenario_t *scenario;
    const recommendation_t *recommendation;
    const chances_t *chances;
    const setting_list_t *searched; /* besides the count; may be NULL */
} answer_t;

/* Adds a row for one candidate: every column for programs, and for people `shown` and a summary. */
void put_candidate(output_table_t *table, const answer_t *answer, int index,
                   const setting_list_t *shown);

/* Prints for people the scenario, every candidate, the bottlenecks and the advice. */
bool print_answer(format_t format, const answer_t *answer, failure_t *failure);

#endif
