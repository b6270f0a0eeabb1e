/*
 * A draft is a scenario that has the values from all its sources, but not yet those that are
 * derived from them.
 */
#ifndef WALSIM_SCENARIO_DRAFT_H
#define WALSIM_SCENARIO_DRAFT_H

#include "scenario/layer.h"

typedef struct {
    scenario_t scenario;
    const assignment_t *given[SETTING_COUNT]; /* the assignment that won, or NULL for a default */
    notes_t *notes;
} draft_t;

/* Derives the missing values, checks the settings against each other, and leaves notes. */
bool draft_complete(draft_t *draft, failure_t *failure);

/* The last step of draft_complete(): warns of settings that may not do what the user expects. */
void draft_remark(const draft_t *draft);

#endif
