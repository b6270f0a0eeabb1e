/* Sorts the host's CPUs by distance with hwloc, and runs pinned teams of OpenMP threads. */
#include "calibrate/probe/rig.h"

#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <omp.h>

#define SAMPLING_TIME (20 * PICOS_PER_MS)

enum {
    MAX_SAMPLES = 63
};

static bool share(const rig_t *rig, hwloc_obj_type_t type, hwloc_obj_t a, hwloc_obj_t b)
{
    return hwloc_get_ancestor_obj_by_type(rig->topology, type, a) ==
           hwloc_get_ancestor_obj_by_type(rig->topology, type, b);
}

static bool are_siblings(const rig_t *rig, hwloc_obj_t a, hwloc_obj_t b)
{
    return hwloc_get_ancestor_obj_by_type(rig->topology, HWLOC_OBJ_CORE, a) != NULL &&
           share(rig, HWLOC_OBJ_CORE, a, b);
}

static distance_t distance_from_home(const rig_t *rig, hwloc_obj_t cpu)
{
    if (are_siblings(rig, rig->home, cpu))
        return DISTANCE_SIBLING;
    if (!share(rig, HWLOC_OBJ_PACKAGE, rig->home, cpu))
        return DISTANCE_REMOTE;
    if (!hwloc_bitmap_isequal(rig->home->nodeset, cpu->nodeset))
        return DISTANCE_SOCKET;
    return share(rig, HWLOC_OBJ_L3CACHE, rig->home, cpu) ? DISTANCE_L3 : DISTANCE_NODE;
}

static void list_add(cpu_list_t *list, hwloc_obj_t cpu)
{
    list->cpus = g_renew(hwloc_obj_t, list->cpus, (size_t)list->count + 1);
    list->cpus[list->count++] = cpu;
}

static void sort_cpus(rig_t *rig)
{
    for (hwloc_obj_t cpu = rig->home; cpu != NULL; cpu = cpu->next_cousin) {
        const bool is_home = cpu == rig->home;
        const distance_t distance = is_home ? DISTANCE_SIBLING : distance_from_home(rig, cpu);
        const bool leads_core = is_home || !are_siblings(rig, cpu->prev_cousin, cpu);
        if (!is_home)
            list_add(&rig->at[distance], cpu);
        if (distance == DISTANCE_SIBLING)
            list_add(&rig->core, cpu);
        if (leads_core)
            list_add(&rig->machine, cpu);
        if (leads_core && distance != DISTANCE_REMOTE)
            list_add(&rig->socket, cpu);
    }
}

static bool pin(const rig_t *rig, hwloc_const_bitmap_t cpus)
{
    return hwloc_set_cpubind(rig->topology, cpus, HWLOC_CPUBIND_THREAD) == 0;
}

bool rig_open(rig_t *rig, notes_t *notes, failure_t *failure)
{
    *rig = (rig_t){.affinity = hwloc_bitmap_alloc_full(), .notes = notes};
    if (rig->affinity == NULL || hwloc_topology_init(&rig->topology) != 0)
        return fail_no_memory(failure);
    if (hwloc_topology_load(rig->topology) != 0)
        return fail(failure, FAILURE_SYSTEM, "hwloc cannot read this host's topology");
    if (hwloc_get_cpubind(rig->topology, rig->affinity, HWLOC_CPUBIND_PROCESS) == 0)
        (void)hwloc_topology_restrict(rig->topology, rig->affinity, 0);
    rig->home = hwloc_get_obj_by_type(rig->topology, HWLOC_OBJ_PU, 0);

    if (!hwloc_topology_is_thissystem(rig->topology) || !pin(rig, rig->home->cpuset))
        notes_add(notes, "threads cannot be pinned here, so the transfers and the costs of "
                         "sleeping cannot be trusted");
    if (hwloc_cpukinds_get_nr(rig->topology, 0) > 1)
        notes_add(notes,
                  "this host's cores are not all alike, and the figures are those of CPU %u; use "
                  "taskset to probe others",
                  rig->home->os_index);
    sort_cpus(rig);
    return true;
}

void rig_close(rig_t *rig)
{
    if (rig->home != NULL)
        (void)pin(rig, rig->affinity);
    for (int distance = 0; distance < DISTANCE_COUNT; distance++)
        g_free(rig->at[distance].cpus);
    g_free(rig->core.cpus);
    g_free(rig->socket.cpus);
    g_free(rig->machine.cpus);
    hwloc_bitmap_free(rig->affinity);
    if (rig->topology != NULL)
        hwloc_topology_destroy(rig->topology);
}

hwloc_obj_t rig_neighbour(const rig_t *rig)
{
    for (int i = 1; i <= DISTANCE_COUNT; i++) {
        const cpu_list_t *list = &rig->at[i % DISTANCE_COUNT];
        if (list->count > 0)
            return list->cpus[0];
    }
    return NULL;
}

bool rig_team(const rig_t *rig, cpu_list_t team, void (*job)(void *context, int member),
              void *context)
{
    bool is_whole = false;

    /* Unpin first. A new thread inherits our affinity, and would have to wait for our CPU. */
    (void)pin(rig, rig->affinity);
#pragma omp parallel num_threads(team.count)
    if (omp_get_num_threads() == team.count) {
        const int member = omp_get_thread_num();
        (void)pin(rig, team.cpus[member]->cpuset);
#pragma omp barrier
        job(context, member);
        if (member == 0)
            is_whole = true;
        else
            (void)pin(rig, rig->affinity);
    }
    /* Otherwise the threads would spin for a while, on CPUs that the next test needs idle. */
    (void)omp_pause_resource_all(omp_pause_soft);
    (void)pin(rig, rig->home->cpuset);

    if (!is_whole)
        notes_add(rig->notes, "OpenMP grants too few threads, so some costs are not measured; "
                              "unset OMP_THREAD_LIMIT and OMP_DYNAMIC");
    return is_whole;
}

typedef struct {
    void (*step)(void *context, int member);
    void *context;
    double rate;
} rate_job_t;

static void measure_rate(void *context, int member)
{
    rate_job_t *shared = context;
    const moment_t start = moment_now();
    double steps = 0;
    do {
        shared->step(shared->context, member);
        steps++;
    } while (time_since(start) < SAMPLING_TIME);
    const double rate = steps / nanoseconds_since(start);
#pragma omp atomic
    shared->rate += rate;
}

double rig_team_rate(const rig_t *rig, cpu_list_t team, void (*step)(void *context, int member),
                     void *context)
{
    rate_job_t shared = {step, context, 0};
    return rig_team(rig, team, measure_rate, &shared) ? shared.rate : NAN;
}

double median_of_samples(double (*sample)(void *context), void *context)
{
    double samples[MAX_SAMPLES];
    size_t count = 0;
    const moment_t start = moment_now();
    do {
        samples[count] = sample(context);
        if (!isnan(samples[count]))
            count++;
    } while (count < MAX_SAMPLES && time_since(start) < SAMPLING_TIME);
    return count > 0 ? gsl_stats_median(samples, 1, count) : NAN;
}
