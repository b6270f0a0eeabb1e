/*
 * The discrepancy is the model's own error: how far a real server's log TPS lies from the
 * simulator's, even with the right costs. It is defined here and nowhere else.
 *
 * We treat it as a random function of the settings. Only its differences are ever needed, because a
 * gain is a difference, and with a fit a throughput is predicted as a difference from a measured
 * run. So it is defined by its variogram, that is, the variance of the difference between two
 * scenarios. That variance is the sum of the terms below.
 *
 * The distribution is Student's t. Its heavy tails allow for the cases in which the model lacks a
 * mechanism altogether, and then all the terms are larger at once.
 */
#ifndef WALSIM_SIM_STATS_DISCREPANCY_H
#define WALSIM_SIM_STATS_DISCREPANCY_H

#include "sim/study/result.h"

/* Measurement noise: the standard deviation of log TPS between repeats, if none were measured. */
#define REPEAT_SPREAD 0.04

enum {
    DISCREPANCY_FREEDOM = 6 /* degrees of freedom of the Student's t */
};

typedef enum {
    TERM_FLOOR,  /* any two builds or restarts differ a little, for reasons that nobody models */
    TERM_EFFECT, /* a share of the simulated difference in TPS for each busy CPU */
    TERM_SCOPE,  /* grows with how far settings moved, and with the share of time that they touch */
    TERM_CPUS,   /* a random walk over the doublings of the busy CPUs */
    TERM_COUNT
} term_t;

/* The parameters: for each term, its scale in log TPS. */
typedef struct {
    double scale[TERM_COUNT];
} discrepancy_t;

/*
 * Returns the scales in data/discrepancy.def, which were estimated from the shipped runs. If
 * `without` names a machine, they are the ones estimated without that machine's runs.
 */
discrepancy_t discrepancy_shipped(const char *without);

/* Whether there are scales that were estimated without this machine's runs. */
bool discrepancy_leaves_out(const char *testbed);

const char *term_name(term_t term);

/* How far apart two scenarios are: the weight of each term's squared scale in the variogram. */
typedef struct {
    double weight[TERM_COUNT];
} separation_t;

/* `gain` is the simulated one from the base to the patch, in log TPS. */
separation_t separation_of(const scenario_t *base, const result_t *at_base, const scenario_t *patch,
                           const result_t *at_patch, double gain);

/* The separation from a measured run that has nothing in common with the scenario. */
separation_t separation_from_unrelated(double cpu_doublings);

/* The squared scale of the difference. */
double discrepancy_between(discrepancy_t discrepancy, separation_t separation);

/* The scale of the part that one run shares with no other, however alike they are. */
double discrepancy_of_one_run(discrepancy_t discrepancy);

/* The distance between two values, in doublings. Flipping a switch counts as several. */
double setting_doublings(setting_id_t id, double a, double b);

/* The widest part of the server that the settings in which two scenarios differ can touch. */
scope_t scope_between(const scenario_t *a, const scenario_t *b);

#endif
