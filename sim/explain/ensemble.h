/* An explanation that carries a fit's uncertainty. */
#ifndef WALSIM_SIM_EXPLAIN_ENSEMBLE_H
#define WALSIM_SIM_EXPLAIN_ENSEMBLE_H

#include "sim/explain/explain.h"

/* Widens the intervals of the scenario and of its what-ifs. Without a fit it does nothing. */
bool what_ifs_widen(const scenario_t *scenario, const study_options_t *options,
                    explanation_t *explanation, failure_t *failure);

#endif
