/* Two builds or configurations on the same work. */
#ifndef WALSIM_SIM_STUDY_COMPARE_H
#define WALSIM_SIM_STUDY_COMPARE_H

#include "sim/study/gain.h"

enum {
    SIDE_BASE,
    SIDE_PATCH,
    SIDE_COUNT
};

typedef struct {
    result_t results[SIDE_COUNT];
    effect_t effect;
} comparison_t;

/* `scenarios` holds SIDE_COUNT for each of the `count` comparisons in turn. */
bool compare(const scenario_t *scenarios, size_t count, const study_options_t *options,
             comparison_t *comparisons, failure_t *failure);

gain_t comparison_gain(const comparison_t *comparison);

#endif
