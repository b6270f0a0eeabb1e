/* The regular machine, with equal sockets, groups and cores, that is nearest to a survey. */
#ifndef WALSIM_FORMATS_TOPOLOGY_REGULAR_H
#define WALSIM_FORMATS_TOPOLOGY_REGULAR_H

#include "formats/topology/cpu_models.h"

/* Appends its settings, and notes each thing that had to be assumed. */
bool regular_machine(const survey_t *survey, const cpu_model_t *model, layer_t *layer,
                     notes_t *notes, failure_t *failure);

#endif
