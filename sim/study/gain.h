/*
 * What one scenario gains over another, with all that is not known: the costs, which are drawn
 * alike for both sides; the simulation's noise; and the model's own error.
 */
#ifndef WALSIM_SIM_STUDY_GAIN_H
#define WALSIM_SIM_STUDY_GAIN_H

#include "scenario/words.h"
#include "sim/study/ensemble.h"

#define Z_90 1.645 /* half of a 90% range, in standard deviations */

/* How far real gains lie from simulated ones, beyond what the costs explain. In log TPS. */
typedef struct {
    double floor; /* a standard deviation, however small the effect... */
    double share; /* ...and this share of the effect */
} error_size_t;

/* A fit to runs like the one in question mends part of it. Any other basis counts as none. */
typedef struct {
    error_size_t without_fit;
    error_size_t with_fit;
} model_error_t;

static inline error_size_t model_error_on(model_error_t error, basis_t basis)
{
    return basis == BASIS_FIT ? error.with_fit : error.without_fit;
}

/* What `walsim validate` estimates from all shipped runs. */
#define SHIPPED_MODEL_ERROR ((model_error_t){{0.068, 0.16}, {0.048, 0}})

/* What the simulations say, as differences of log TPS. */
typedef struct {
    double simulated;            /* with the costs as they are; NAN if a side measured nothing */
    double expected;             /* over the costs that are plausible */
    double spread;               /* its standard deviation: from the costs, noise and a poor fit */
    double parts[UNKNOWN_COUNT]; /* the deviation that each unknown alone would give */
    bool is_none;                /* the sides are the same scenario */
    basis_t basis;
} effect_t;

effect_t effect_between(const outlook_t *base, const outlook_t *patch);

/* The standard deviation of the real effect about the expected one. */
double effect_doubt(const effect_t *effect, model_error_t error);

/* The chance that a real server gains more than `gain`. */
double effect_chance_above(const effect_t *effect, model_error_t error, double gain);

/* 0.1 is 10% more TPS. A real server should fall in the range nine times in ten. */
typedef struct {
    double value;
    double low; /* both NAN after too short a run */
    double high;
} gain_t;

gain_t gain_of(const effect_t *effect, model_error_t error);

/* Such as "-3% to +25%". */
phrase_t gain_range_phrase(gain_t gain);

enum {
    MOST_UNKNOWNS = 3
};

/* What an answer rests on, and what it hangs on: the largest doubt first. */
typedef struct {
    basis_t basis;
    unknown_t unknowns[MOST_UNKNOWNS];
    int unknown_count;
} grounds_t;

grounds_t grounds_of(const effect_t *effect, model_error_t error);

/* The unknowns' names, with spaces between them. */
phrase_t grounds_names(const grounds_t *grounds);

typedef struct {
    char text[480];
} passage_t;

/* The basis, and the unknowns with the way to measure each. */
passage_t grounds_passage(const grounds_t *grounds);

#endif
