/*
 * Estimates the effect of a change on the simulator's log TPS, with as much of the simulation's
 * noise removed as possible. Two things help to tell a real effect from noise.
 *
 * First, the replications show how large the noise is. So the spread of the gain over the samples
 * is shrunk to the part that is likely to be real, as in a random-effects model.
 *
 * Second, by Amdahl's law, a change to a part of the server that takes a share s of the time can at
 * best remove that share. This gives a prior around zero, towards which a noisy difference is
 * shrunk. A difference that is far beyond the noise overrules the prior, because queueing can
 * amplify a change.
 */
#ifndef WALSIM_SIM_STATS_EFFECT_H
#define WALSIM_SIM_STATS_EFFECT_H

#include "sim/stats/ensemble.h"

typedef struct {
    double simulated; /* the difference between the centres; NAN if a side measured nothing */
    double gain;      /* the estimate after shrinkage, corrected by the samples if any */
    double noise;     /* the variance of `gain` that is due to simulation noise */
    double prior_sd;  /* by Amdahl's law */
    double weight;    /* the factor from 0 to 1 by which `simulated` was shrunk */
    separation_t separation;
    double shift;                    /* the samples' mean gain, less `gain` */
    double variance;                 /* of the samples' gains */
    double deviations[MOST_SAMPLES]; /* of each sample's gain from their mean */
    double kept[MOST_SAMPLES];       /* the factor by which each deviation was shrunk */
    int count;                       /* 0 if there are no samples */
} effect_t;

/* Estimates the effect from the two centres alone, without the samples. */
effect_t effect_at_centre(const scenario_t *base, const result_t *at_base, const scenario_t *patch,
                          const result_t *at_patch);

/* The gain to report. It is not shrunk if the user has fixed the replications or the duration. */
static inline double effect_shown(const effect_t *effect, const study_options_t *options)
{
    return study_is_fixed(options) ? effect->simulated : effect->gain;
}

effect_t effect_between(const subject_t *base, const subject_t *patch);

/* The deviations of one subject's own log TPS from its centre. */
effect_t effect_of_samples(const subject_t *subject);

#endif
