/* Computes the terms of the discrepancy's variogram. See discrepancy.h. */
#include "sim/stats/discrepancy.h"

#include <math.h>
#include <string.h>

#include "scenario/setting_list.h"

/*
 * The correlation length of the scope term: the error at two values of a setting is correlated by
 * 1/e when they are this many doublings apart.
 */
#define CORRELATION_DOUBLINGS 3.0

static const struct {
    const char *without;
    discrepancy_t discrepancy;
} shipped[] = {
#define DISCREPANCY(without, ...) {without, {{__VA_ARGS__}}},
#include "data/discrepancy.def"
#undef DISCREPANCY
};

static size_t row_without(const char *testbed)
{
    for (size_t i = 1; testbed != NULL && i < sizeof shipped / sizeof *shipped; i++)
        if (strcmp(shipped[i].without, testbed) == 0)
            return i;
    return 0;
}

discrepancy_t discrepancy_shipped(const char *without)
{
    return shipped[row_without(without)].discrepancy;
}

bool discrepancy_leaves_out(const char *testbed)
{
    return row_without(testbed) > 0;
}

const char *term_name(term_t term)
{
    static const char *const names[TERM_COUNT] = {"floor", "effect", "scope", "cpus"};
    return names[term];
}

static scope_t scope_of(setting_id_t id)
{
    switch (id) {
    case SETTING_LOCKS:
    case SETTING_ATTEMPTS:
#define VARIANT(id, ...) case SETTING_##id:
#include "model/variants.def"
#undef VARIANT
        return SCOPE_INSERTION;
    case SETTING_WAL_BUFFERS:
    case SETTING_HUGE_PAGES:
    case SETTING_RUN_TIME:
    case SETTING_SYNCHRONOUS_COMMIT:
    case SETTING_FSYNC:
    case SETTING_COMMIT_DELAY:
    case SETTING_COMMIT_SIBLINGS:
    case SETTING_FLUSH_TIME:
    case SETTING_DISK_BANDWIDTH:
    case SETTING_DISK_IOPS:
        return SCOPE_WAL;
    default:
        return SCOPE_ALL;
    }
}

/* Ignores differences that merely follow from other settings. */
static bool differs(const scenario_t *a, const scenario_t *b, setting_id_t id)
{
    return id != SETTING_MAX_CONNECTIONS && !same_setting(a, b, id) &&
           (id != SETTING_STANDBY_FLUSH_TIME || scenario_flag(a, SETTING_STANDBYS));
}

scope_t scope_between(const scenario_t *a, const scenario_t *b)
{
    scope_t scope = SCOPE_INSERTION;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (differs(a, b, id) && scope_of(id) > scope)
            scope = scope_of(id);
    return scope;
}

double setting_doublings(setting_id_t id, double a, double b)
{
    const setting_type_t type = setting(id)->type;

    if (type == TYPE_NAME || type == TYPE_BOOLEAN || type == TYPE_CHOICE ||
        id == SETTING_PG_VERSION || a <= 0 || b <= 0)
        return a == b && type != TYPE_NAME ? 0 : CORRELATION_DOUBLINGS;
    return fabs(log2(a / b));
}

/*
 * Each part of the server (each scope) has an error of its own, whose variance is proportional to
 * the part's share of the time. That error changes as the settings that affect the part move. The
 * effect term grows only logarithmically, because once a server is saturated, more clients add
 * little to the model's error.
 */
separation_t separation_of(const scenario_t *base, const result_t *at_base, const scenario_t *patch,
                           const result_t *at_patch, double gain)
{
    const double more_cpus = log(scenario_busy_cpus(patch) / scenario_busy_cpus(base));
    double doublings[SCOPE_COUNT] = {0};
    separation_t separation = {{
        [TERM_FLOOR] = !same_scenario(base, patch),
        [TERM_EFFECT] = log1p(pow(gain - more_cpus, 2)),
        [TERM_CPUS] = fabs(more_cpus) / M_LN2,
    }};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (differs(base, patch, id))
            doublings[scope_of(id)] += setting_doublings(id, base->value[id], patch->value[id]);
    for (scope_t scope = 0; scope < SCOPE_COUNT; scope++) {
        const double before = at_base->time_share[scope];
        const double after = at_patch->time_share[scope];

        separation.weight[TERM_SCOPE] +=
            (before + after) / 2 -
            sqrt(before * after) * exp(-doublings[scope] / CORRELATION_DOUBLINGS);
    }
    return separation;
}

separation_t separation_from_unrelated(double cpu_doublings)
{
    return (separation_t){
        {[TERM_FLOOR] = 1, [TERM_SCOPE] = SCOPE_COUNT, [TERM_CPUS] = cpu_doublings}};
}

double discrepancy_between(discrepancy_t discrepancy, separation_t separation)
{
    double variance = 0;

    for (term_t term = 0; term < TERM_COUNT; term++)
        variance += separation.weight[term] * pow(discrepancy.scale[term], 2);
    return variance;
}

double discrepancy_of_one_run(discrepancy_t discrepancy)
{
    return discrepancy.scale[TERM_FLOOR] / M_SQRT2;
}
