/* How likely each lock count is to be as good as the best. */
#ifndef WALSIM_SIM_STUDY_CHANCES_H
#define WALSIM_SIM_STUDY_CHANCES_H

#include "sim/study/ensemble.h"

/* The model may have the size of another build's effect wrong by this share. */
#define EFFECT_DOUBT 0.3

/* `draws` holds ENSEMBLE_DRAWS results for each candidate in turn, from the same sets of costs. */
bool chances_estimate(recommendation_t *recommendation, const result_t *draws, failure_t *failure);

#endif
