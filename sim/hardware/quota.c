/*
 * A cgroup's CPU quota. Once the server has used a period's CPU time, all its processes stop until
 * the next period, whatever locks they hold. The clients are outside the group.
 *
 * Left out: the slices of 5 ms in which CPUs draw on the quota, so that they stop one by one.
 */
#include "sim/hardware/parts.h"

#define SHORTEST_CHECK (100 * PICOS_PER_US)

static double server_cpu_time(const machine_t *machine)
{
    const account_t *roles = machine->accounts.role;
    double time =
        roles[ROLE_BACKEND].state[TASK_RUNNING] + roles[ROLE_AUXILIARY].state[TASK_RUNNING];

    for (const cpu_t *cpu = machine->cpus; cpu < machine->cpus + machine->cpu_count; cpu++)
        if (cpu->current != NULL && cpu->current->role != ROLE_CLIENT)
            time += (double)(machine->engine.now - cpu->current->state_since);
    return time;
}

/* Park the queued tasks first, or they would take the CPUs that the running ones leave. */
static void throttle(machine_t *machine)
{
    static const task_state_t order[] = {TASK_RUNNABLE, TASK_RUNNING};

    machine->quota.throttled = true;
    machine->quota.throttled_at = machine->engine.now;
    for (size_t i = 0; i < sizeof order / sizeof *order; i++)
        for (task_t *task = machine->tasks; task < machine->tasks + machine->task_count; task++)
            if (task->role != ROLE_CLIENT && task->state == order[i])
                scheduler_park(task);
}

static void unthrottle(machine_t *machine)
{
    machine->quota.throttled = false;
    machine->accounts.throttled += (double)(machine->engine.now - machine->quota.throttled_at);
    for (task_t *task = machine->tasks; task < machine->tasks + machine->task_count; task++)
        if (task->parked)
            scheduler_unpark(task);
}

void quota_check(machine_t *machine)
{
    quota_t *quota = &machine->quota;
    const picos_t now = machine->engine.now;
    const double used = server_cpu_time(machine);

    /* Unused quota is lost at the end of a period, and any excess is charged to the next. */
    if (now >= quota->period_end) {
        quota->period_end += QUOTA_PERIOD;
        quota->allowed =
            (quota->allowed < used ? quota->allowed : used) + (double)machine->hardware.quota;
    }
    if (quota->throttled && used < quota->allowed)
        unthrottle(machine);
    else if (!quota->throttled && used >= quota->allowed)
        throttle(machine);

    const picos_t soonest =
        later(SHORTEST_CHECK, (picos_t)((quota->allowed - used) / machine->cpu_count));
    quota->next_check =
        quota->throttled ? quota->period_end : earlier(quota->period_end, now + soonest);
}
