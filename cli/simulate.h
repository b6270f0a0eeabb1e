/*
 * Where commands simulate. These apply the call's study options, carry the uncertainty of a fit
 * given with --scenario, show progress, and turn the doubts about results into warnings.
 */
#ifndef WALSIM_CLI_SIMULATE_H
#define WALSIM_CLI_SIMULATE_H

#include "cli/command.h"
#include "sim/study/ensemble.h"

/*
 * Warns if these scenarios would take an hour or more. Only its first use in a call counts, so a
 * command that simulates in batches uses it on the whole beforehand. Others need not.
 */
bool call_foresee(call_t *call, const scenario_t *scenarios, size_t count, failure_t *failure);

bool call_simulate(call_t *call, const scenario_t *scenarios, size_t count, result_t *results,
                   failure_t *failure);

bool call_recommend(call_t *call, const scenario_t *scenarios, size_t count,
                    recommendation_t *recommendations, chances_t *chances, failure_t *failure);

/* Leaves a warning for each doubt about a result. The two above do so themselves. */
void call_note_doubts(call_t *call, const result_t *result);

#endif
