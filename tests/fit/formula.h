/* A formula in place of the simulator, so that a test knows the truth, and runs fitted to it. */
#ifndef WALSIM_TESTS_FIT_FORMULA_H
#define WALSIM_TESTS_FIT_FORMULA_H

#include "tests/input/fixture.h"

#include "calibrate/fit/fit.h"

/*
 * A transaction takes statement_cycles and client_cycles, fault_cycles for each client that shares
 * a lock, all over core_speed; and flush_time with fsync on. No other cost acts.
 */
double formula_tps(const scenario_t *scenario);

/* With a seed other than 0 it has 2% of noise, which any change of a setting draws anew. */
simulator_t formula_simulator(uint64_t seed);

typedef struct {
    runs_t runs;
    points_t points;
    fit_t fit;
} calibration_t;

/* Fills in the runs and the points of a runs file with this text. */
void calibration_gather(fixture_t *fixture, const char *text, rows_t rows,
                        calibration_t *calibration);

/* Fits them too. */
void calibration_fit(fixture_t *fixture, const char *text, uint64_t seed,
                     calibration_t *calibration);

/* The index of a fitted cost, or SIZE_MAX. */
size_t calibration_cost(const calibration_t *calibration, setting_id_t id, const char *owner);

void calibration_free(calibration_t *calibration);

/* Fails the test unless `actual` is within this share of `expected`. */
void assert_near(double actual, double expected, double share);

#endif
