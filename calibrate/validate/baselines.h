/*
 * Simple predictions from the fitted points that need no simulator. Validation compares walsim's
 * errors with theirs, to show what the simulation adds.
 */
#ifndef WALSIM_CALIBRATE_VALIDATE_BASELINES_H
#define WALSIM_CALIBRATE_VALIDATE_BASELINES_H

#include "calibrate/fit/points.h"

/* "The lock count changes nothing": the TPS of the same run on a stock server, or NAN. */
double baseline_flat(const points_t *stock, const scenario_t *scenario);

/*
 * Gunther's Universal Scalability Law, fitted to the stock points that differ from the scenario
 * only in their clients. NAN with fewer than three.
 */
double baseline_usl(const points_t *stock, const scenario_t *scenario);

/*
 * Linear scaling up to the CPU count, from a fitted point of the same workload: the one that
 * differs in the fewest other settings, then keeps the most CPUs busy, then has the nearest number
 * of clients. NAN if there is none.
 */
double baseline_linear(const points_t *fitted, const scenario_t *scenario);

/* The highest TPS of the fitted points of the same workload, or NAN. */
double baseline_best(const points_t *fitted, const scenario_t *scenario);

#endif
