/*
 * The effect of a change as the simulator has it, in log TPS, with the simulator's noise taken out
 * as far as it can be. Two things tell noise from a real effect.
 *
 * The noise has a known size, from the replications. So the spread over the samples is shrunk
 * to the part that is likely to be real, as in a random-effects model.
 *
 * And by Amdahl's law, a change to a part of the server that takes a share s of the time can do no
 * more than remove that share. So s gives a prior, towards which a noisy difference is shrunk. A
 * difference of the centres that is far beyond the noise overrules that prior, because a queue can
 * amplify a change.
 */
#ifndef WALSIM_SIM_STATS_EFFECT_H
#define WALSIM_SIM_STATS_EFFECT_H

#include "sim/stats/ensemble.h"

typedef struct {
    double simulated; /* the difference between the centres; NAN if a side measured nothing */
    double gain;      /* what is believed of that, given the samples if there are any */
    double noise;     /* the variance that chance leaves in that */
    double prior_sd;  /* by Amdahl's law */
    double weight;    /* how much of the simulated difference is believed, from 0 to 1 */
    separation_t separation;
    double shift;                    /* of the samples' mean gain from `gain` */
    double variance;                 /* of their gains */
    double deviations[MOST_SAMPLES]; /* of each from that mean */
    double kept[MOST_SAMPLES];       /* the factor by which each was shrunk */
    int count;                       /* 0 if there are no samples */
} effect_t;

/* Without the samples. */
effect_t effect_at_centre(const scenario_t *base, const result_t *at_base, const scenario_t *patch,
                          const result_t *at_patch);

/* The gain that an answer shows. A user who fixes the replications gets just what they gave. */
static inline double effect_shown(const effect_t *effect, const study_options_t *options)
{
    return study_is_fixed(options) ? effect->simulated : effect->gain;
}

effect_t effect_between(const subject_t *base, const subject_t *patch);

/* The deviations of one subject's own log TPS from its centre. */
effect_t effect_of_samples(const subject_t *subject);

#endif
