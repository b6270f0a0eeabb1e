/* Computes the baseline predictions. See baselines.h. */
#include "calibrate/validate/baselines.h"

#include <gsl/gsl_linalg.h>
#include <math.h>
#include <string.h>

#include "scenario/costs.h"

enum {
    USL_TERMS = 3
};

/* The sums of a least-squares fit whose targets are all 1. */
typedef struct {
    double products[USL_TERMS][USL_TERMS];
    double sums[USL_TERMS];
    int count;
} normal_equations_t;

static bool is_patch(setting_id_t id)
{
    return id == SETTING_LOCKS || id == SETTING_ATTEMPTS || id == SETTING_RESERVATION ||
           id == SETTING_INSERTING_AT || id == SETTING_LOCK_AFFINITY;
}

static bool is_patch_or_load(setting_id_t id)
{
    return is_patch(id) || setting_is_load(id);
}

double baseline_flat(const points_t *stock, const scenario_t *scenario)
{
    for (size_t i = 0; i < stock->count; i++)
        if (scenario_equal(&stock->points[i].scenario, scenario, is_patch))
            return stock->points[i].measured[METRIC_TPS];
    return NAN;
}

/* The law is linear in its reciprocal: 1 / TPS = (a + b (N - 1) + c N (N - 1)) / N. */
static double usl_term(size_t term, double clients)
{
    const double terms[USL_TERMS] = {1 / clients, (clients - 1) / clients, clients - 1};

    return terms[term];
}

/*
 * Fits the terms whose bits are set. Returns the reduction in the sum of squares, or 0 if the
 * system is singular or a coefficient is negative.
 */
static double solve_terms(const normal_equations_t *equations, unsigned terms,
                          double coefficients[USL_TERMS])
{
    double cells[USL_TERMS][USL_TERMS];
    gsl_matrix_view matrix = gsl_matrix_view_array(&cells[0][0], USL_TERMS, USL_TERMS);
    gsl_vector_view solution = gsl_vector_view_array(coefficients, USL_TERMS);
    size_t order[USL_TERMS] = {0, 1, 2};
    gsl_permutation permutation = {USL_TERMS, order};
    double reduction = 0;
    int sign;

    for (size_t a = 0; a < USL_TERMS; a++) {
        coefficients[a] = (terms >> a & 1) != 0 ? equations->sums[a] : 0;
        for (size_t b = 0; b < USL_TERMS; b++)
            cells[a][b] = (terms >> a & terms >> b & 1) != 0 ? equations->products[a][b] : a == b;
    }
    gsl_linalg_LU_decomp(&matrix.matrix, &permutation, &sign);
    if (gsl_linalg_LU_det(&matrix.matrix, sign) <= 0)
        return 0;
    gsl_linalg_LU_svx(&matrix.matrix, &permutation, &solution.vector);
    for (size_t a = 0; a < USL_TERMS; a++) {
        if (coefficients[a] < 0)
            return 0;
        reduction += coefficients[a] * equations->sums[a];
    }
    return reduction;
}

double baseline_usl(const points_t *stock, const scenario_t *scenario)
{
    normal_equations_t equations = {.count = 0};
    double best_reduction = 0;
    double tps = NAN;

    /* Scaling each equation by its TPS makes the errors relative. */
    for (const point_t *point = stock->points; point < stock->points + stock->count; point++) {
        double clients = point->scenario.value[SETTING_CLIENTS];
        double measured = point->measured[METRIC_TPS];

        if (!scenario_equal(&point->scenario, scenario, is_patch_or_load))
            continue;
        equations.count++;
        for (size_t a = 0; a < USL_TERMS; a++) {
            equations.sums[a] += measured * usl_term(a, clients);
            for (size_t b = 0; b < USL_TERMS; b++)
                equations.products[a][b] +=
                    measured * measured * usl_term(a, clients) * usl_term(b, clients);
        }
    }
    /* No coefficient may be negative, so try each set of terms that holds the first. */
    for (unsigned terms = 1; terms < 1U << USL_TERMS && equations.count >= USL_TERMS; terms += 2) {
        double coefficients[USL_TERMS];
        double reduction = solve_terms(&equations, terms, coefficients);
        double seconds = 0;

        for (size_t a = 0; a < USL_TERMS; a++)
            seconds += coefficients[a] * usl_term(a, scenario->value[SETTING_CLIENTS]);
        if (reduction > best_reduction) {
            best_reduction = reduction;
            tps = 1 / seconds;
        }
    }
    return tps;
}

/* Counts only settings that were given, since a derived one would count its cause twice. */
static int count_differences(const scenario_t *a, const scenario_t *b)
{
    int count = strcmp(a->machine, b->machine) != 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        count += a->value[id] != b->value[id] && !setting_is_load(id) &&
                 (setting_is_given(a, id) || setting_is_given(b, id));
    return count;
}

static double clients_apart(const scenario_t *a, const scenario_t *b)
{
    return fabs(log(a->value[SETTING_CLIENTS] / b->value[SETTING_CLIENTS]));
}

static bool is_more_comparable(const scenario_t *one, const scenario_t *other,
                               const scenario_t *scenario)
{
    int more_differences = count_differences(one, scenario) - count_differences(other, scenario);

    if (more_differences != 0)
        return more_differences < 0;
    if (scenario_busy_cpus(one) != scenario_busy_cpus(other))
        return scenario_busy_cpus(one) > scenario_busy_cpus(other);
    return clients_apart(one, scenario) < clients_apart(other, scenario);
}

double baseline_linear(const points_t *fitted, const scenario_t *scenario)
{
    const point_t *from = NULL;

    for (const point_t *point = fitted->points; point < fitted->points + fitted->count; point++)
        if (strcmp(point->scenario.workload, scenario->workload) == 0 &&
            (from == NULL || is_more_comparable(&point->scenario, &from->scenario, scenario)))
            from = point;
    if (from == NULL)
        return NAN;
    return from->measured[METRIC_TPS] * scenario_busy_cpus(scenario) /
           scenario_busy_cpus(&from->scenario);
}

double baseline_best(const points_t *fitted, const scenario_t *scenario)
{
    double best = NAN;

    for (const point_t *point = fitted->points; point < fitted->points + fitted->count; point++)
        if (strcmp(point->scenario.workload, scenario->workload) == 0)
            best = fmax(best, point->measured[METRIC_TPS]);
    return best;
}
