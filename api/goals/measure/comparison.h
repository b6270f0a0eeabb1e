/* A plan's predictions against what was then measured. */
#ifndef WALSIM_API_GOALS_MEASURE_COMPARISON_H
#define WALSIM_API_GOALS_MEASURE_COMPARISON_H

#include "api/goals/measure/progress.h"

/* Adds a phrase, unless it is there, for each setting in which a run was not as it was planned. */
void note_deviations(catalog_t *catalog, const run_t *planned, const run_t *run,
                     notes_t *deviations);

/*
 * If the runs had predictions, adds the table "comparison", and the sentences that go with it to
 * the summary. `first` is the measurement of the first build.
 */
void put_comparison(const measure_log_t *record, const measurement_t *first);

#endif
