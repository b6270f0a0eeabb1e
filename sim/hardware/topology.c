/* Where each CPU is: its core, its L3 group, its NUMA node and its socket. */
#include <stdlib.h>

#include "sim/hardware/parts.h"

static uint64_t group_bit(const machine_t *machine, int group)
{
    const int count = machine->group_count;
    return UINT64_C(1) << (count <= 64 ? group : group * 64 / count);
}

/* The place of an L3 group, with the fields for the CPU and the core left at 0. */
static cpu_place_t group_place(const hardware_t *hardware, int group)
{
    const int per_socket = hardware_groups_per_socket(hardware);
    const int nodes =
        hardware->nodes_per_socket < per_socket ? hardware->nodes_per_socket : per_socket;

    return place_of((int[]){0, 0, group, group * nodes / per_socket, group / per_socket});
}

static void build_group(machine_t *machine, int number)
{
    const hardware_t *hardware = &machine->hardware;
    const int threads = hardware->threads_per_core;
    group_t *group = &machine->groups[number];
    cpu_t prototype = {.slowdown = 1, .average_idle = PICOS_PER_MS, .group = group};

    const cpu_place_t place = group_place(hardware, number);

    for (int other = 0; other < machine->group_count; other++)
        for (distance_t d = distance_between(place, group_place(hardware, other));
             d < DISTANCE_COUNT; d++)
            prototype.within[d] |= group_bit(machine, other);

    group->cpus.first = number * machine->core_count / machine->group_count * threads;
    group->cpus.end = (number + 1) * machine->core_count / machine->group_count * threads;
    group->scan_depth = group->cpus.end - group->cpus.first;
    for (prototype.id = group->cpus.first; prototype.id < group->cpus.end; prototype.id++) {
        const int core = prototype.id / threads;
        prototype.place = place | place_of((int[]){prototype.id, core, 0, 0, 0});
        prototype.socket = core / hardware->cores_per_socket;
        prototype.core_word = core / 64;
        prototype.core_bit = UINT64_C(1) << core % 64;
        prototype.core = &machine->cores[core];
        prototype.core->busy_cores = &machine->busy_cores[prototype.socket];
        prototype.core->cpus = (cpu_range_t){core * threads, (core + 1) * threads};
        machine->cpus[prototype.id] = prototype;
        cpu_mask_set(&machine->idle_cpus, prototype.id, true);
        cpu_mask_set(&machine->idle_cores, prototype.id, prototype.id % threads == 0);
    }
}

bool topology_build(machine_t *machine)
{
    const hardware_t *hardware = &machine->hardware;

    machine->core_count = hardware->sockets * hardware->cores_per_socket;
    machine->cpu_count = machine->core_count * hardware->threads_per_core;
    machine->group_count = hardware->sockets * hardware_groups_per_socket(hardware);
    machine->cpus = calloc((size_t)machine->cpu_count, sizeof *machine->cpus);
    machine->cores = calloc((size_t)machine->core_count, sizeof *machine->cores);
    machine->groups = calloc((size_t)machine->group_count, sizeof *machine->groups);
    machine->busy_cores = calloc((size_t)hardware->sockets, sizeof *machine->busy_cores);
    if (machine->cpus == NULL || machine->cores == NULL || machine->groups == NULL ||
        machine->busy_cores == NULL)
        return false;

    for (int group = 0; group < machine->group_count; group++)
        build_group(machine, group);
    return true;
}

distance_t distance_to_nearest(const cpu_t *cpu, uint64_t groups)
{
    return (distance_t)(DISTANCE_L3 + ((groups & cpu->within[DISTANCE_L3]) == 0) +
                        ((groups & cpu->within[DISTANCE_NODE]) == 0) +
                        ((groups & cpu->within[DISTANCE_SOCKET]) == 0));
}

distance_t distance_to_farthest(const cpu_t *cpu, uint64_t groups)
{
    return (distance_t)(DISTANCE_L3 + ((groups & ~cpu->within[DISTANCE_L3]) != 0) +
                        ((groups & ~cpu->within[DISTANCE_NODE]) != 0) +
                        ((groups & ~cpu->within[DISTANCE_SOCKET]) != 0));
}

int machine_cpu(const task_t *task)
{
    return task->cpu->id;
}
