/*
 * The simulator needs a regular machine, whose sockets, L3 groups and cores are all alike. This
 * finds the one that is nearest to a survey.
 */
#ifndef WALSIM_FORMATS_TOPOLOGY_REGULAR_H
#define WALSIM_FORMATS_TOPOLOGY_REGULAR_H

#include "formats/topology/cpu_models.h"

/* Appends its settings to the layer, with a note for each thing that had to be assumed. */
bool regular_machine(const survey_t *survey, const cpu_model_t *model, layer_t *layer,
                     notes_t *notes, failure_t *failure);

#endif
