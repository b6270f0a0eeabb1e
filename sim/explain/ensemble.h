/* An explanation that carries a fit's uncertainty. */
#ifndef WALSIM_SIM_EXPLAIN_ENSEMBLE_H
#define WALSIM_SIM_EXPLAIN_ENSEMBLE_H

#include "cli/command.h"
#include "sim/explain/explain.h"

/* To explain what call_simulate is to study_run: with progress, notes, and a fit's intervals. */
bool call_explain(call_t *call, const scenario_t *scenario, explanation_t *explanation,
                  failure_t *failure);

/* Leaves a warning for each doubt about the scenario or a what-if. call_explain does so itself. */
void call_note_explanation(call_t *call, const explanation_t *explanation);

#endif
