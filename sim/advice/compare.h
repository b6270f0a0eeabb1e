/* Two builds or configurations on the same work. */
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
    bool helps; /* the patch is worthwhile, a real server can run it, and no measurement objects */
    sensitivity_t sensitivity;
    deciding_range_t deciding_range;
} comparison_t;

bool compare(const scenario_t *bases, const scenario_t *patches, size_t count,
             const study_options_t *options, comparison_t *comparisons, failure_t *failure);

#endif
