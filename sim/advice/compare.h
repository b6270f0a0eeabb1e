/* Compares two builds or configurations, the base and the patch, on the same workload. */
#ifndef WALSIM_SIM_ADVICE_COMPARE_H
#define WALSIM_SIM_ADVICE_COMPARE_H

#include "sim/advice/decision.h"
#include "sim/stats/sensitivity.h"

enum {
    SIDE_BASE,
    SIDE_PATCH,
    SIDE_COUNT
};

typedef struct {
    result_t results[SIDE_COUNT];
    gain_t gain;
    /*
     * The patch is worthwhile, a real server can run it, and no measurement contradicts the model.
     */
    bool helps;
    sensitivity_t sensitivity;
    deciding_range_t deciding_range;
} comparison_t;

bool compare(const scenario_t *bases, const scenario_t *patches, size_t count,
             const study_options_t *options, comparison_t *comparisons, failure_t *failure);

#endif
