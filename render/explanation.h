/* An explanation on standard output. */
#ifndef WALSIM_RENDER_EXPLANATION_H
#define WALSIM_RENDER_EXPLANATION_H

#include "calibrate/measured/figures.h"
#include "sim/explain/explain.h"

/* A page for people, or a row for each what-if for programs. */
bool print_explanation(call_t *call, const scenario_t *scenario, const explanation_t *explanation,
                       const measured_t *measured, failure_t *failure);

#endif
