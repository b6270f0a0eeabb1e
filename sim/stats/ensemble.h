/*
 * One statistical model stands behind every interval, gain, chance, advice and plan. It is that of
 * Kennedy and O'Hagan, "Bayesian calibration of computer models" (2001):
 *
 *     log TPS = simulator(settings, costs) + discrepancy(settings) + measurement noise
 *
 * and it is carried as samples:
 *
 * 1. samples.c draws servers that the real one could be: costs, and settings given as ranges.
 * 2. The ensemble, here, simulates each scenario in question with the likeliest costs, which we
 *    call its centre, and on each of those samples. That is a matrix of scenarios by samples.
 * 3. effect.c takes the differences between two of its rows, less the simulator's own noise. That
 *    noise tells nothing about the real server, and a brief simulation has much of it.
 * 4. posterior.c adds draws of the discrepancy (discrepancy.h), and conditions on the nearest
 *    fitted runs. Every figure of an answer is a short function of the draws that result.
 *    An offered rate only caps those draws, as rate.h explains.
 *
 * Simulating is dear, so the ensemble first runs a pilot of each centre. From the pilots it settles
 * how much more each scenario needs: little for a change whose sign is clear or that touches
 * little of the time, and more where the noise is large against the doubt that would remain anyway.
 * Samples that turn out to be noisy or small are then repeated. With a fit, the first samples also
 * tell how wide an interval is anyway, and a wide one gets less. All jobs of a round are
 * independent.
 *
 * What a gain gets depends on its two sides alone, so every command gives the same figures for the
 * same question. Only a side that is also part of another question can get more, and be more
 * precise.
 *
 * Callers ask for what they want, again and again, until nothing is left to do:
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
    bool only_ranges; /* its samples leave the costs alone */
    result_t pilot;   /* has no replications until the first round has ended */
    result_t result;  /* of the centre so far */
    estimate_t *samples;
    int sample_count;
    double slack; /* how much noisier than the precision its TPS may be; infinite until that is
                     known */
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
    size_t finished; /* jobs, for the progress report */
    bool failed;     /* then `failure` says why, and nothing may be read */
    failure_t *failure;
} ensemble_t;

ensemble_t ensemble_open(const study_options_t *options, failure_t *failure);

void ensemble_close(ensemble_t *ensemble);

/* Asks for a scenario's TPS, to the precision of the options, and for its interval. */
void ensemble_ask_tps(ensemble_t *ensemble, const scenario_t *scenario);

/* Asks for that of a base, and for the gain of a patch over it. */
void ensemble_ask_gain(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch);

/* Asks only for the gain between the centres, which has no range. */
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
