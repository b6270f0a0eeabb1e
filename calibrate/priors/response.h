/* How a few points of one data set respond to the pooled costs, from some fifty simulations. */
#ifndef WALSIM_CALIBRATE_PRIORS_RESPONSE_H
#define WALSIM_CALIBRATE_PRIORS_RESPONSE_H

#include "calibrate/fit/batch.h"
#include "calibrate/priors/priors.h"

enum {
    MAX_RESPONSE_POINTS = 6
};

/* All are in log TPS. A slope is per unit of the cost's z-score, and 0 if the cost was given. */
typedef struct {
    double miss;  /* measured minus simulated, with the pooled costs at their starting values */
    double error; /* of the measurement */
    double slopes[SETTING_COUNT]; /* in the order of the pooled costs */
    double speed_slope;           /* of core_speed */
} point_response_t;

typedef struct {
    point_response_t points[MAX_RESPONSE_POINTS];
    size_t count;
} response_t;

/* Leaves out a point at which a simulation committed nothing. It is a failure if none is left. */
bool response_measure(const points_t *points, const pooled_costs_t *pooled,
                      const simulator_t *simulator, response_t *response, failure_t *failure);

#endif
