/* What a question of measuring asks for. */
#ifndef WALSIM_API_GOALS_MEASURE_REQUEST_H
#define WALSIM_API_GOALS_MEASURE_REQUEST_H

#include "api/files.h"
#include "calibrate/measure/measure.h"

/* Fills in what all builds share. In any case the caller frees the options' lists of strings. */
bool request_read(question_t *question, measure_options_t *options, failure_t *failure);

/* A scenario for each run, which the caller frees. NULL on failure. */
scenario_t *request_scenarios(const question_t *question, const measure_options_t *options,
                              failure_t *failure);

#endif
