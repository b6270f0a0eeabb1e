/* Converts the simulated machine's time accounts into shares by function. */
#include "sim/explain/cpu_profile.h"

#include <math.h>

#include "sim/study/configure.h"

/* At most this share of a process's own work is counted as socket calls, as perf saw in pgbench. */
#define MAX_SOCKET_SHARE 0.7

/* Adds one role's time. `in_sockets` is what its socket calls would take with warm caches. */
static void add_role(const account_t *account, function_t own, double in_sockets, double *times)
{
    const double kernel = account->overhead[OVERHEAD_SWITCH] + account->overhead[OVERHEAD_FAULT];
    double left = account->state[TASK_RUNNING] - kernel - account->overhead[OVERHEAD_SPIN];

    times[FUNCTION_KERNEL] += kernel;
    times[FUNCTION_perform_spin_delay] += account->overhead[OVERHEAD_SPIN];
    for (function_t function = FUNCTION_QUERIES + 1; function < FUNCTION_COUNT; function++) {
        times[function] += account->function[function];
        left -= account->function[function];
    }
    if (left <= 0)
        return;

    /* The kernel's code falls out of the caches too, so it gets its share of the refills. */
    const double warm = fmax(1, left - account->overhead[OVERHEAD_REFILL]);
    const double share = fmin(MAX_SOCKET_SHARE, in_sockets / warm);
    times[FUNCTION_KERNEL] += share * left;
    times[own] += (1 - share) * left;
}

void cpu_profile_of(const tally_t *tally, const scenario_t *scenario, double shares[FUNCTION_COUNT])
{
    const account_t *roles = tally->accounts.role;
    const double in_sockets = tally->round_trips * scenario->value[SETTING_SOCKET_CYCLES] *
                              scenario_hardware(scenario).work_cycle;
    double times[FUNCTION_COUNT] = {0};
    double whole = 0;

    add_role(&roles[ROLE_BACKEND], FUNCTION_QUERIES, in_sockets, times);
    add_role(&roles[ROLE_AUXILIARY], FUNCTION_QUERIES, 0, times);
    add_role(&roles[ROLE_CLIENT], FUNCTION_CLIENTS, in_sockets, times);
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        whole += fmax(0, times[function]);
    for (function_t function = 0; function < FUNCTION_COUNT; function++)
        shares[function] = whole > 0 ? fmax(0, times[function]) / whole : 0;
}
