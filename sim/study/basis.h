/* What an answer rests on: how far a scenario lies from the runs that were fitted. */
#ifndef WALSIM_SIM_STUDY_BASIS_H
#define WALSIM_SIM_STUDY_BASIS_H

#include "base/notes.h"
#include "scenario/scenario.h"
#include "scenario/uncertainty.h"

/* From the best to the worst. */
typedef enum {
    BASIS_FIT,
    BASIS_EXTRAPOLATED,
    BASIS_PRESETS,
    BASIS_POOR_FIT
} basis_t;

/* `uncertainty` may be NULL. */
basis_t basis_of(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* The word in the column `basis`, and a sentence. */
const char *basis_name(basis_t basis);
const char *basis_sentence(basis_t basis);

/* Warns of what is wrong with a fit, and with using it for this scenario. */
void basis_warn(const uncertainty_t *uncertainty, const scenario_t *scenario, notes_t *notes);

/* How far a setting lies outside its fitted range, and the busy CPUs beyond theirs. */
double doublings_outside(const uncertainty_t *uncertainty, const scenario_t *scenario,
                         setting_id_t id);
double cpu_doublings(const uncertainty_t *uncertainty, const scenario_t *scenario);

/* The same scenario on the nearest build that was fitted. For most fits, that is the stock one. */
scenario_t anchor_of(const uncertainty_t *uncertainty, scenario_t scenario);

bool was_fitted(const uncertainty_t *uncertainty, const scenario_t *scenario);

#endif
