/*
 * Linux wakes a task near its waker or where it last ran, on an idle CPU if that L3 group has one.
 * It looks no further, so tasks can queue in one group while another is idle. Load balancing
 * corrects that, but more slowly. We take a CPU's load to be its number of runnable tasks, and
 * ignore the history that Linux keeps.
 */
#include "sim/hardware/placement.h"

#include <math.h>

#include "sim/hardware/run_queue.h"

/* sched_migration_cost: a task that ran more recently than this is cache-hot, and is not moved. */
#define CACHE_HOT (500 * PICOS_PER_US)
#define MOST_TASKS_TRIED 32
#define TOLERATED_IMBALANCE 0.25 /* of a socket's CPUs, as in Linux 5.11 */
/* Before Linux 6.0, and so in most kernels with CFS, a search tried at least 4 CPUs (SIS_PROP). */
#define CFS_LEAST_SCAN 4
/* The time constant of Linux's load averages, which halve in 32 ms. */
#define LOAD_TIME_CONSTANT (46.0 * PICOS_PER_MS)
/* Linux halves wakee_flips every second, so on average it holds the flips of this long. */
#define FLIP_WINDOW (1.5 * PICOS_PER_SECOND)

static cpu_t *with_room(const machine_t *machine, cpu_t *cpu)
{
    while (run_queue_load(cpu) >= machine->queue_capacity)
        cpu = &machine->cpus[(cpu->id + 1) % machine->cpu_count];
    return cpu;
}

static int greatest_common_divisor(int a, int b)
{
    return b == 0 ? a : greatest_common_divisor(b, a % b);
}

/*
 * Linux leaves a few tasks together on one socket (adjust_numa_imbalance), and spreads many over
 * the whole machine. Within a socket, the tasks of a role get a core each before any share one.
 */
cpu_t *placement_for_start(const task_t *task)
{
    const machine_t *machine = task->machine;
    const int sockets = machine->hardware.sockets;
    const int cores = machine->hardware.cores_per_socket;
    const int few = (int)(TOLERATED_IMBALANCE * machine->cpu_count / sockets);
    const int number = machine->role_count[task->role] % machine->cpu_count;
    const int socket = number < few * sockets ? number / few : number % sockets;
    const int place = number < few * sockets ? number % few : number / sockets;
    int stride = (int)(0.618 * cores);

    while (greatest_common_divisor(stride, cores) != 1)
        stride++;
    const int core = socket * cores + place * stride % cores;
    return with_room(machine,
                     &machine->cpus[core * machine->hardware.threads_per_core + place / cores]);
}

/* wake_affine */
static cpu_t *nearer_side(cpu_t *previous, cpu_t *here, bool waker_will_sleep)
{
    if (waker_will_sleep && here->queue.count == 0)
        return here;
    return run_queue_load(here) - waker_will_sleep < run_queue_load(previous) ? here : previous;
}

/* wake_wide: one task that serves many others cannot have them all near it. */
static bool wakes_wide(const task_t *task, const task_t *waker)
{
    const double size = waker->cpu->group->cpus.end - waker->cpu->group->cpus.first;
    const double fewer = fmin(task->wakee_flips, waker->wakee_flips);

    return fewer * FLIP_WINDOW >= size * (double)task->machine->engine.now &&
           fmax(task->wakee_flips, waker->wakee_flips) >= size * fmax(fewer, 1);
}

void placement_measure_groups(machine_t *machine)
{
    const double tick = (double)machine->hardware.tick;
    const double elapsed = (double)later(machine->engine.now, 1);
    const double weight = fmin(1, tick / fmin(elapsed, LOAD_TIME_CONSTANT));

    for (group_t *group = machine->groups; group < machine->groups + machine->group_count;
         group++) {
        const double cpus = group->cpus.end - group->cpus.first;
        double idle_time = 0;
        for (cpu_id_t cpu = group->cpus.first; cpu < group->cpus.end; cpu++)
            idle_time += (double)cpu_idle_time(machine, &machine->cpus[cpu]);

        const double busy = 1 - (idle_time - group->idle_time) / (cpus * fmin(tick, elapsed));
        group->idle_time = idle_time;
        group->utilization += weight * (busy - group->utilization);
        const double fullness = fmin(1, group->utilization / machine->hardware.idle_scan_limit);
        group->scan_depth = (int)(cpus * (1 - fullness * fullness));
        if (!machine->hardware.eevdf && group->scan_depth < CFS_LEAST_SCAN)
            group->scan_depth = CFS_LEAST_SCAN;
    }
}

/* select_idle_cpu. The busier the group, the sooner the search gives up (SIS_UTIL). */
static cpu_id_t scan_for_idle(const machine_t *machine, const cpu_t *target)
{
    const group_t *group = target->group;
    const int size = group->cpus.end - group->cpus.first;

    if (group->scan_depth == 0)
        return NO_CPU;
    if (machine->hardware.threads_per_core > 1) {
        const cpu_id_t core = cpu_mask_next(&machine->idle_cores, group->cpus, target->id);
        if (core != NO_CPU)
            return core;
    }
    const cpu_id_t idle = cpu_mask_next(&machine->idle_cpus, group->cpus, target->id);
    const int passed = idle > target->id ? idle - target->id : idle - target->id + size;
    return passed <= group->scan_depth ? idle : NO_CPU;
}

static bool is_idle_near(const cpu_t *cpu, const cpu_t *target)
{
    return cpu != NULL && cpu->current == NULL && cpu->group == target->group;
}

/* select_idle_sibling */
static cpu_t *idle_near(task_t *task, cpu_t *target)
{
    const machine_t *machine = task->machine;
    cpu_t *previous = task->cpu;
    cpu_t *recent = task->recent_cpu;

    if (target->current == NULL)
        return target;
    if (is_idle_near(previous, target))
        return previous;
    task->recent_cpu = previous;
    if (is_idle_near(recent, target))
        return recent;

    cpu_id_t idle = scan_for_idle(machine, target);
    if (idle == NO_CPU && previous->group == target->group)
        idle = cpu_mask_first(&machine->idle_cpus, previous->core->cpus.first,
                              previous->core->cpus.end);
    return idle == NO_CPU ? target : &machine->cpus[idle];
}

cpu_t *placement_for_wake(task_t *task, const task_t *waker, bool waker_will_sleep)
{
    cpu_t *target = waker == NULL || wakes_wide(task, waker)
                        ? task->cpu
                        : nearer_side(task->cpu, waker->cpu, waker_will_sleep);
    return with_room(task->machine, idle_near(task, target));
}

/* The heap's last entry: a task that would have to wait long on this CPU. */
static task_t *last_in_queue(const cpu_t *cpu)
{
    return cpu->queue.entries[cpu->queue.count - 1].task;
}

static task_t *queued_within(const machine_t *machine, cpu_range_t range, const cpu_t *from)
{
    const cpu_id_t crowded = cpu_mask_next(&machine->crowded, range, from->id);
    return crowded == NO_CPU ? NULL : last_in_queue(&machine->cpus[crowded]);
}

/* The threads of a core share their caches, so between them no task is too hot to move. */
static task_t *cold_within(const machine_t *machine, cpu_range_t range, const cpu_t *from)
{
    const cpu_id_t crowded = cpu_mask_next(&machine->crowded, range, from->id);
    if (crowded == NO_CPU)
        return NULL;

    const cpu_t *source = &machine->cpus[crowded];
    for (size_t i = 1; i <= source->queue.count && i <= MOST_TASKS_TRIED; i++) {
        task_t *task = source->queue.entries[source->queue.count - i].task;
        if (source->core == from->core || machine->engine.now - task->left_cpu_at > CACHE_HOT)
            return task;
    }
    return NULL;
}

void placement_note_idle(cpu_t *cpu, picos_t duration)
{
    cpu->average_idle =
        earlier(2 * CACHE_HOT, cpu->average_idle + (duration - cpu->average_idle) / 8);
}

/*
 * newidle_balance searches ever wider domains, while their costs add up to less than the CPU's
 * usual idle period. A search costs in proportion to the CPUs that it looks at, and varies.
 */
task_t *placement_pull_when_idle(machine_t *machine, const cpu_t *cpu)
{
    const cpu_range_t domains[] = {cpu->core->cpus, cpu->group->cpus, {0, machine->cpu_count}};
    const double group_size = cpu->group->cpus.end - cpu->group->cpus.first;
    double cost = 0;

    for (int i = 0; i < (machine->group_count > 1 ? 3 : 2); i++) {
        task_t *task = cold_within(machine, domains[i], cpu);
        const int size = domains[i].end - domains[i].first;

        if (size > 1)
            cost += (double)machine->hardware.balance_cost * size / group_size;
        if (task != NULL)
            return 2 * random_uniform(&machine->random) * cost <= (double)cpu->average_idle ? task
                                                                                            : NULL;
    }
    return NULL;
}

task_t *placement_pull_at_tick(machine_t *machine, const cpu_t *cpu)
{
    if (cpu->current == NULL)
        return queued_within(machine, (cpu_range_t){0, machine->cpu_count}, cpu);

    const cpu_t *other =
        &machine->cpus[(cpu_id_t)(random_uniform(&machine->random) * machine->cpu_count)];
    return run_queue_load(other) > run_queue_load(cpu) + 1 ? last_in_queue(other) : NULL;
}
