/* Builds an uncertainty_t in memory. uncertainty_file.c reads and writes it. */
#include "scenario/uncertainty.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "scenario/costs.h"

static size_t triangle(size_t rows)
{
    return rows * (rows - 1) / 2;
}

bool uncertainty_add_cost(uncertainty_t *uncertainty, fitted_cost_t cost, failure_t *failure)
{
    size_t count = uncertainty->cost_count + 1;
    fitted_cost_t *costs = realloc(uncertainty->costs, count * sizeof *costs);

    if (costs == NULL)
        return fail_no_memory(failure);
    uncertainty->costs = costs;

    double *correlations =
        realloc(uncertainty->correlations, (triangle(count) + 1) * sizeof *correlations);
    if (correlations == NULL)
        return fail_no_memory(failure);
    uncertainty->correlations = correlations;

    cost.owner = pool_copy(&uncertainty->strings, cost.owner);
    if (cost.owner == NULL)
        return fail_no_memory(failure);
    costs[uncertainty->cost_count++] = cost;
    for (size_t other = 0; other < count - 1; other++)
        *uncertainty_correlation(uncertainty, count - 1, other) = 0;
    return true;
}

bool uncertainty_add_run(uncertainty_t *uncertainty, fitted_run_t run, failure_t *failure)
{
    fitted_run_t *runs = array_reserve(uncertainty->runs, &uncertainty->run_capacity,
                                       uncertainty->run_count + 1, sizeof *runs);

    if (runs == NULL)
        return fail_no_memory(failure);
    uncertainty->runs = runs;
    run.machine = pool_copy(&uncertainty->strings, run.machine);
    run.workload = pool_copy(&uncertainty->strings, run.workload);
    if (run.machine == NULL || run.workload == NULL)
        return fail_no_memory(failure);
    runs[uncertainty->run_count++] = run;
    return true;
}

double *uncertainty_correlation(const uncertainty_t *uncertainty, size_t a, size_t b)
{
    return &uncertainty->correlations[a > b ? triangle(a) + b : triangle(b) + a];
}

void uncertainty_cover(uncertainty_t *uncertainty, setting_id_t id, double value)
{
    fitted_range_t *range = &uncertainty->ranges[id];

    *range = range->known
                 ? (fitted_range_t){true, fmin(range->low, value), fmax(range->high, value)}
                 : (fitted_range_t){true, value, value};
}

/* False for costs, which are fitted, and for settings that have no effect of their own. */
static bool has_range(setting_id_t id)
{
    return setting(id)->type != TYPE_NAME && !setting_is_cost(id) &&
           id != SETTING_MAX_CONNECTIONS && id != SETTING_SHARED_BUFFERS &&
           id != SETTING_CLIENT_THREADS && id != SETTING_MIN_WAL_SIZE &&
           id != SETTING_SINCE_CHECKPOINT && id != SETTING_WARM_PAGES && id != SETTING_RATE;
}

void uncertainty_cover_scenario(uncertainty_t *uncertainty, const scenario_t *scenario)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const range_t ends = scenario_ends(scenario, id);

        if (!has_range(id) || (setting(id)->group == GROUP_MACHINE && id != SETTING_SOCKETS &&
                               id != SETTING_CORES_PER_SOCKET))
            continue;
        uncertainty_cover(uncertainty, id, ends.low);
        uncertainty_cover(uncertainty, id, ends.high);
    }
}

void uncertainty_free(uncertainty_t *uncertainty)
{
    free(uncertainty->costs);
    free(uncertainty->correlations);
    free(uncertainty->runs);
    pool_free(&uncertainty->strings);
    *uncertainty = (uncertainty_t){0};
}
