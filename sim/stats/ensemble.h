/*
 * The ensemble is the set of simulations behind an answer. This comment also introduces the rest of
 * sim/stats.
 *
 * Every interval, gain, probability, piece of advice and plan comes from one statistical model,
 * that of Kennedy and O'Hagan, "Bayesian calibration of computer models" (2001):
 *
 *     log TPS = simulator(settings, costs) + discrepancy(settings) + measurement noise
 *
 * We evaluate it by Monte Carlo, in four steps:
 *
 * 1. samples.c draws plausible servers, called samples. Each has its own values for the uncertain
 *    costs, and for the settings that were given as ranges.
 * 2. The ensemble simulates each scenario with the likeliest costs, which we call the scenario's
 *    centre, and also on each sample. That gives a matrix of scenarios by samples.
 * 3. effect.c takes the differences between two rows, and removes the simulator's own noise. That
 *    noise says nothing about the real server, and a brief simulation has much of it.
 * 4. posterior.c adds draws of the discrepancy (discrepancy.h), and conditions on the nearest
 *    fitted runs. Every figure in an answer is computed from the resulting draws. An offered rate
 *    only caps those draws, as rate.h explains.
 *
 * Simulation is expensive, so the ensemble works in rounds of independent jobs. The first round is
 * a short run of each centre, called its pilot. The pilots decide how much more each scenario
 * needs. A change whose sign is clear, or that affects little of the time, gets little more. A
 * change gets more if its noise is large compared with the uncertainty that would remain anyway.
 * Samples that turn out to be noisy or small are repeated. With a fit, the first samples also show
 * how wide the interval of TPS will be anyway, and a wide one is simulated less precisely.
 *
 * The effort spent on a gain depends only on its two sides, the base and the patch, so every
 * command gives the same figures for the same question. The exception is a side that is also part
 * of another question, which may be simulated more and so be more precise.
 *
 * Callers repeat their requests before each round, until nothing is left to do:
 *
 *     do
 *         ensemble_ask_gain(&ensemble, &base, &patch);
 *     while (ensemble_advance(&ensemble));
 */
#ifndef WALSIM_SIM_STATS_ENSEMBLE_H
#define WALSIM_SIM_STATS_ENSEMBLE_H

#include "sim/stats/basis.h"
#include "sim/stats/discrepancy.h"
#include "sim/stats/samples.h"
#include "sim/study/estimate.h"

enum {
    USUAL_SAMPLES = 2 * SAMPLE_BLOCK,
    MOST_SAMPLES = 16 * SAMPLE_BLOCK
};

/* One scenario's row of the matrix. */
typedef struct subject {
    estimate_t centre;
    bool only_ranges; /* its samples vary only the ranges, and not the costs */
    result_t pilot;   /* has no replications until the first round has ended */
    result_t result;  /* of the centre so far */
    estimate_t *samples;
    int sample_count;
    /*
     * The factor by which the noise in its TPS may exceed the requested precision. It is infinite
     * until settle_slack() has computed it.
     */
    double slack;
    bool has_anchor;
    anchor_t anchor;
} subject_t;

typedef struct {
    study_options_t options;
    const uncertainty_t *fit;  /* empty if there is none */
    discrepancy_t discrepancy; /* the shipped one, unless a validation puts another here */
    subject_t **subjects;
    size_t count;
    size_t capacity;
    size_t finished; /* the number of jobs done, for the progress report */
    bool failed;     /* if set, `failure` says why, and no result may be read */
    failure_t *failure;
} ensemble_t;

ensemble_t ensemble_open(const study_options_t *options, failure_t *failure);

void ensemble_close(ensemble_t *ensemble);

/* Asks for a scenario's TPS, to the precision of the options, and for its interval. */
void ensemble_ask_tps(ensemble_t *ensemble, const scenario_t *scenario);

/* Asks for the base's TPS, and for the gain of the patch over the base. */
void ensemble_ask_gain(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* Asks only for the point estimate of a gain. That needs no samples, and gives no interval. */
void ensemble_ask_centres(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* Asks for more samples of a scenario that has been simulated, each as long as a replication. */
void ensemble_ask_samples(ensemble_t *ensemble, const scenario_t *scenario, int count);

/* Runs one round. False if there was nothing to do, or if the ensemble has failed. */
bool ensemble_advance(ensemble_t *ensemble);

/* A scenario that was asked about, or NULL. */
const subject_t *ensemble_find(const ensemble_t *ensemble, const scenario_t *scenario);

/* The same scenario with samples of its ranges alone. There is one only if there is no fit. */
const subject_t *ensemble_find_ranged(const ensemble_t *ensemble, const scenario_t *scenario);

#endif
