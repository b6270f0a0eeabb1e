/*
 * Draws from the posterior. The random numbers have fixed seeds, so the same simulations always
 * give the same figures.
 */
#include "sim/stats/posterior.h"

#include <math.h>
#include <stdlib.h>

#include "sim/hardware/random.h"
#include "sim/stats/rate.h"

enum {
    /* Besides the patches, their anchors and that of the base are drawn. */
    MOST_MEMBERS = 2 * MOST_JOINT + 1,
    MOST_FOR_PAIR = 3
};

double draws_mean(const draws_t *draws)
{
    double sum = 0;

    for (int m = 0; m < DRAWS; m++)
        sum += draws->at[m];
    return sum / DRAWS;
}

double draws_covariance(const draws_t *a, const draws_t *b)
{
    const double mean = draws_mean(a);
    double sum = 0;

    for (int m = 0; m < DRAWS; m++)
        sum += (a->at[m] - mean) * b->at[m];
    return sum / DRAWS;
}

static int by_value(const void *left, const void *right)
{
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

void draws_interval(draws_t draws, double share, double *low, double *high)
{
    const int outside = (int)((1 - share) / 2 * DRAWS);

    qsort(draws.at, DRAWS, sizeof *draws.at, by_value);
    *low = draws.at[outside];
    *high = draws.at[DRAWS - 1 - outside];
}

/* Box and Muller's method. */
static double normal(random_t *random)
{
    const double radius = sqrt(-2 * log(1 - random_uniform(random)));
    return radius * cos(2 * M_PI * random_uniform(random));
}

/* Draws the factor that turns a normal variate into one from Student's t. */
static double student_scale(random_t *random)
{
    double chi_square = 0;

    for (int i = 0; i < DISCREPANCY_FREEDOM; i += 2)
        chi_square -= 2 * log(1 - random_uniform(random));
    return sqrt(DISCREPANCY_FREEDOM / chi_square);
}

/*
 * Draws each effect with its noise and its discrepancy. `factor` is the Cholesky factor of the
 * discrepancies' covariance. Draws come in pairs of opposite signs, so their mean is exact.
 */
static void draw_effects(const effect_t *effects, const double *factor, size_t n, draws_t *draws)
{
    random_t random = {0};

    for (int m = 0; m < DRAWS; m += 2) {
        const double tail = student_scale(&random);
        double normals[MOST_MEMBERS];

        for (size_t i = 0; i < n; i++) {
            const effect_t *effect = &effects[i];
            const double simulated =
                effect->gain + effect->shift +
                (effect->count > 0 ? effect->deviations[m / 2 % effect->count] : 0);
            double error = sqrt(effect->noise) * normal(&random);

            normals[i] = normal(&random);
            for (size_t j = 0; j <= i; j++)
                error += tail * factor[i * n + j] * normals[j];
            draws[i].at[m] = simulated + error;
            draws[i].at[m + 1] = simulated - error;
        }
    }
}

/* The scenarios that are drawn jointly, without their rates, each relative to the same base. */
typedef struct {
    const ensemble_t *ensemble;
    const subject_t *base;
    const subject_t *members[MOST_MEMBERS];
    const anchor_t *anchors[MOST_MEMBERS]; /* of a member that is a fitted run, and else NULL */
    size_t count;
    size_t reference; /* the member that is the base's anchor */
} group_t;

static size_t add_anchor(group_t *group, const subject_t *of)
{
    const subject_t *run = ensemble_find(group->ensemble, &of->anchor.scenario);
    size_t i = 0;

    while (i < group->count && group->members[i] != run)
        i++;
    group->members[i] = run;
    group->anchors[i] = &of->anchor;
    group->count += i == group->count;
    return i;
}

static group_t group_of(const ensemble_t *ensemble, const scenario_t *base,
                        const scenario_t *patches, size_t count)
{
    group_t group = {.ensemble = ensemble, .base = find_flat_out(ensemble, base), .count = count};

    for (size_t i = 0; i < count; i++)
        group.members[i] = find_flat_out(ensemble, &patches[i]);
    if (!group.base->has_anchor)
        return group;
    group.reference = add_anchor(&group, group.base);
    for (size_t i = 0; i < count; i++)
        if (group.members[i]->has_anchor)
            add_anchor(&group, group.members[i]);
    return group;
}

/*
 * Builds the covariance of the members' discrepancies from the variogram, and stores its Cholesky
 * factor. It uses cov(a, b) = (var(a) + var(b) - var(a - b)) / 2.
 */
static void factor_discrepancy(const group_t *group, const effect_t *effects, double *factor)
{
    const discrepancy_t discrepancy = group->ensemble->discrepancy;

    for (size_t i = 0; i < group->count; i++)
        for (size_t j = 0; j <= i; j++) {
            const subject_t *a = group->members[i];
            const subject_t *b = group->members[j];
            const separation_t apart =
                separation_of(&a->centre.scenario, &a->result, &b->centre.scenario, &b->result,
                              effects[j].gain - effects[i].gain);
            const double to_a = discrepancy_between(discrepancy, effects[i].separation);
            const double to_b = discrepancy_between(discrepancy, effects[j].separation);

            factor[i * group->count + j] =
                to_a > 0 && to_b > 0 ? (to_a + to_b - discrepancy_between(discrepancy, apart)) / 2
                                     : 0;
        }
    cholesky(factor, group->count);
}

/*
 * If a member is a fitted run other than the base's anchor, the gain between the two runs has been
 * measured. Moves all draws towards that measurement, by the ensemble Kalman update.
 */
static void condition_on(const group_t *group, size_t run, const effect_t *effects, draws_t *draws)
{
    const size_t reference = group->reference;
    const anchor_t *from = group->anchors[reference];
    const anchor_t *to = group->anchors[run];
    const double measured =
        effects[run].gain - effects[reference].gain + to->residual - from->residual;
    const double error = hypot(from->error, to->error);
    random_t random = {run};
    draws_t expected;

    for (int m = 0; m < DRAWS; m += 2) {
        const double chance = error * normal(&random);

        expected.at[m] = draws[run].at[m] - draws[reference].at[m] + chance;
        expected.at[m + 1] = draws[run].at[m + 1] - draws[reference].at[m + 1] - chance;
    }
    const double variance = draws_covariance(&expected, &expected);
    for (size_t i = 0; variance > 0 && i < group->count; i++) {
        const double slope = draws_covariance(&draws[i], &expected) / variance;

        for (int m = 0; m < DRAWS; m++)
            draws[i].at[m] += slope * (measured - expected.at[m]);
    }
}

/* The three arrays have room for the group's members. */
static void draw_group(const group_t *group, effect_t *effects, double *factor, draws_t *draws)
{
    for (size_t i = 0; i < group->count; i++)
        effects[i] = effect_between(group->base, group->members[i]);
    factor_discrepancy(group, effects, factor);
    draw_effects(effects, factor, group->count, draws);
    for (size_t i = 0; i < group->count; i++)
        if (group->anchors[i] != NULL && i != group->reference)
            condition_on(group, i, effects, draws);
}

/*
 * The real TPS is the anchor's TPS times the gain from there. The fit's residual at the anchor is
 * partly discrepancy and partly measurement noise. It is divided in proportion to their variances,
 * and only the first part carries over to the prediction.
 */
effect_t posterior_level(const ensemble_t *ensemble, const scenario_t *scenario)
{
    const subject_t *subject = ensemble_find(ensemble, scenario);
    const anchor_t *anchor = &subject->anchor;
    const double misfit = pow(ensemble->fit->discrepancy, 2);

    if (!subject->has_anchor) {
        effect_t level = effect_of_samples(subject);

        level.separation = separation_from_unrelated(cpu_doublings(ensemble->fit, scenario));
        return level;
    }
    effect_t level = effect_between(ensemble_find(ensemble, &anchor->scenario), subject);
    const double chance = anchor->error * anchor->error;
    const double real = misfit > 0 ? misfit / (misfit + chance) : 0;

    level.gain = real * anchor->residual;
    level.noise = subject->result.noise + real * chance + pow((1 - real) * anchor->fit_sd, 2);
    return level;
}

draws_t level_draws(const ensemble_t *ensemble, const effect_t *level)
{
    const double scale = sqrt(discrepancy_between(ensemble->discrepancy, level->separation));
    draws_t draws;

    draw_effects(level, &scale, 1, &draws);
    return draws;
}

static double flat_out_gain(const ensemble_t *ensemble, const scenario_t *base,
                            const scenario_t *patch)
{
    const subject_t *from = find_flat_out(ensemble, base);
    const subject_t *to = find_flat_out(ensemble, patch);
    const effect_t effect =
        effect_at_centre(&from->centre.scenario, &from->result, &to->centre.scenario, &to->result);

    return effect_shown(&effect, &ensemble->options);
}

double posterior_centre(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    const double gain = flat_out_gain(ensemble, base, patch);
    if (!scenario_has_rate(base) && !scenario_has_rate(patch))
        return gain;

    const rated_pair_t pair = rated_pair(ensemble, base, patch, gain);
    return rated_gain(&pair, 0, gain, 0.5);
}

/* Turns draws of the gain in capacity into draws of the gain in TPS under the offered rates. */
static void apply_rates(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch,
                        draws_t *gains)
{
    if (!scenario_has_rate(base) && !scenario_has_rate(patch))
        return;

    const subject_t *flat_out = find_flat_out(ensemble, base);
    const effect_t level = ensemble->fit->present
                               ? posterior_level(ensemble, &flat_out->centre.scenario)
                               : effect_of_samples(flat_out);
    const draws_t levels = level_draws(ensemble, &level);
    const rated_pair_t pair =
        rated_pair(ensemble, base, patch, flat_out_gain(ensemble, base, patch));
    random_t random = {DRAWS};

    /*
     * Pair each gain with the level that is DRAWS / 2 further on. That one comes from the same
     * sample, but has other random errors.
     */
    for (int m = 0; m < DRAWS; m++)
        gains->at[m] = rated_gain(&pair, levels.at[(m + DRAWS / 2) % DRAWS], gains->at[m],
                                  random_uniform(&random));
}

draws_t posterior_gain(const ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    const group_t group = group_of(ensemble, base, patch, 1);
    effect_t effects[MOST_FOR_PAIR] = {0};
    double factor[MOST_FOR_PAIR * MOST_FOR_PAIR] = {0};
    draws_t draws[MOST_FOR_PAIR];

    draw_group(&group, effects, factor, draws);
    apply_rates(ensemble, base, patch, draws);
    return draws[0];
}

draws_t *posterior_gains(const ensemble_t *ensemble, const scenario_t *base,
                         const scenario_t *patches, size_t count)
{
    const group_t group = group_of(ensemble, base, patches, count);
    effect_t *effects = calloc(group.count + 1, sizeof *effects);
    double *factor = calloc(group.count * group.count + 1, sizeof *factor);
    draws_t *draws =
        effects != NULL && factor != NULL ? calloc(group.count + 1, sizeof *draws) : NULL;

    if (draws != NULL)
        draw_group(&group, effects, factor, draws);
    for (size_t i = 0; draws != NULL && i < count; i++)
        apply_rates(ensemble, base, &patches[i], &draws[i]);
    free(effects);
    free(factor);
    return draws;
}
