/* What each build gained over the first, as measured. */
#ifndef WALSIM_API_GOALS_MEASURE_GAINS_H
#define WALSIM_API_GOALS_MEASURE_GAINS_H

#include "api/goals/measure/repeats.h"
#include "base/table.h"
#include "scenario/setting_list.h"

/* A row for each point of a later build that an earlier one ran too. `varied` tells them apart. */
void put_measured_gains(walsim_table_t *table, const GArray *runs,
                        const measurement_t *measurements, size_t count,
                        const setting_list_t *varied);

#endif
