/* How likely each lock count is to be as good as the best. */
#ifndef WALSIM_SIM_STUDY_CHANCES_H
#define WALSIM_SIM_STUDY_CHANCES_H

#include "sim/study/recommend.h"

/* Sets each candidate's `near_best`, from their outlooks. */
void chances_estimate(recommendation_t *recommendation, model_error_t error);

#endif
