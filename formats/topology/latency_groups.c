/*
 * Groups CPUs by single-linkage clustering.
 *
 * We build the minimum spanning tree of the latencies. Its links fall into levels, with a jump in
 * latency from each to the next: the threads of a core, the cores of an L3, the L3s of a socket,
 * and the sockets. Only the shortest link out of a group is in the tree, so slow outliers do not
 * create a level. A level's transfer time is the median over all the pairs that it joins.
 */
#include "formats/topology/latency.h"

#include <glib.h>
#include <gsl/gsl_sort_double.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <string.h>

#define LEVEL_JUMP 1.35      /* the least ratio between two levels */
#define FASTEST_CORES 14.0   /* ns; CPUs that are closer than this share a core */
#define FASTEST_MESH 33.0    /* ns; an L3 that spans a socket is slower than this */
#define FASTEST_REMOTE 100.0 /* ns */

enum {
    MAX_LEVELS = REACH_COUNT,
    MAX_LIKELY_SOCKETS = 4,
    MATRIX_MAX_CPUS = SCENARIO_MAX_CPUS + 1, /* a triangle has a row less than it has CPUs */
};

typedef struct {
    double limit; /* its longest link */
    int groups;   /* the number of groups that remain after this level */
    int largest;  /* the number of CPUs in the largest group */
    double median;
} level_t;

typedef struct {
    const latency_matrix_t *latencies;
    int parent[MATRIX_MAX_CPUS];  /* of each CPU in the tree; CPU 0 is the root */
    double link[MATRIX_MAX_CPUS]; /* the latency to the parent */
    int group[MATRIX_MAX_CPUS];   /* of each CPU at the current level */
    int below[MATRIX_MAX_CPUS];   /* and at the level before */
    double *values;               /* room for every pair */
} tree_t;

/* Prim's algorithm. While it runs, `group` marks the CPUs that are in the tree. */
static void build_spanning_tree(tree_t *tree)
{
    int cpus = tree->latencies->cpus;
    for (int cpu = 1; cpu < cpus; cpu++)
        tree->link[cpu] = INFINITY;
    for (int newest = 0; newest >= 0;) {
        int nearest = -1;
        tree->group[newest] = 1;
        for (int cpu = 1; cpu < cpus; cpu++) {
            if (tree->group[cpu])
                continue;
            double latency = tree->latencies->nanoseconds[latency_index(cpu, newest)];
            if (latency < tree->link[cpu]) {
                tree->link[cpu] = latency;
                tree->parent[cpu] = newest;
            }
            if (nearest < 0 || tree->link[cpu] < tree->link[nearest])
                nearest = cpu;
        }
        newest = nearest;
    }
}

static int find_levels(tree_t *tree, level_t *levels)
{
    int links = tree->latencies->cpus - 1;
    double *sorted = tree->values;
    for (int i = 0; i < links; i++)
        sorted[i] = tree->link[i + 1];
    gsl_sort(sorted, 1, (size_t)links);
    int count = 0;
    int groups = links + 1;
    for (int i = 0; i + 1 < links; i++) {
        int left = links - i;
        if (sorted[i + 1] <= LEVEL_JUMP * sorted[i])
            continue;
        /* Links that join only a few groups are late members of the previous level. */
        bool few = left > 0.9 * groups;
        if (few ? count == 0 : count + 1 == MAX_LEVELS)
            continue;
        count += !few;
        levels[count - 1] = (level_t){.limit = sorted[i], .groups = left};
        groups = left;
    }
    levels[count++] = (level_t){.limit = INFINITY, .groups = 1};
    return count;
}

static void measure_level(tree_t *tree, level_t *level)
{
    int cpus = tree->latencies->cpus;
    size_t count = 0;
    for (int cpu = 0; cpu < cpus; cpu++) {
        int root = cpu;
        while (root != 0 && tree->link[root] <= level->limit)
            root = tree->parent[root];
        tree->group[cpu] = root;
        int size = 1;
        for (int other = 0; other < cpu; other++) {
            size += tree->group[other] == root;
            if (tree->group[other] == root && tree->below[other] != tree->below[cpu])
                tree->values[count++] = tree->latencies->nanoseconds[latency_index(cpu, other)];
        }
        if (size > level->largest)
            level->largest = size;
    }
    level->median = round(10 * gsl_stats_median(tree->values, 1, count)) / 10;
}

static void name_levels(const level_t *levels, int count, survey_t *survey)
{
    survey->cores = survey->cpus;
    survey->threads_per_core = 1;
    survey->sockets = 1;
    survey->l3_groups = 1;
    double slowest_sibling = count > 1 && levels->largest == 2 ? FASTEST_MESH : FASTEST_CORES;
    if (levels->largest <= 8 && levels->median < slowest_sibling) {
        survey->cores = levels->groups;
        survey->threads_per_core = levels->largest;
        survey->transfer[REACH_SIBLING] = levels->median;
        levels++;
        count--;
    }
    if (count == 0)
        return;
    survey->l3_groups = levels[0].groups;
    survey->transfer[REACH_L3] = levels[0].median;
    if (count == 1)
        return;
    survey->sockets_guessed = true;
    const level_t *top = &levels[count - 1];
    if (top->median >= FASTEST_REMOTE && top[-1].groups <= MAX_LIKELY_SOCKETS &&
        (count > 2 || levels[0].median >= FASTEST_MESH)) {
        survey->sockets = top[-1].groups;
        survey->transfer[REACH_REMOTE] = top->median;
        count--;
    }
    if (count > 1) {
        survey->transfer[REACH_NODE] = levels[1].median;
        survey->transfer[REACH_SOCKET] = levels[count - 1].median;
    }
    if (count > 2)
        survey->numa_nodes = survey->nodes_with_cpus = levels[1].groups;
}

/*
 * Corrects the number of groups from the size of the largest, since two things can split a group. A
 * CPU that was busy during the measurement seems far from all others. And on an EPYC every transfer
 * goes through the line's home node, so the L3s of the other socket seem as far from one another as
 * from the home socket.
 */
static void correct_group_count(level_t *level, int cpus)
{
    if (level->largest > 2)
        level->groups = (int)fmin(level->groups, ceil((double)cpus / level->largest - 0.25));
}

void latency_infer(const latency_matrix_t *latencies, survey_t *survey)
{
    int cpus = latencies->cpus;
    g_autofree tree_t *tree = g_new0(tree_t, 1);
    g_autofree double *values = g_new0(double, latency_index(cpus, 0));
    level_t levels[MAX_LEVELS] = {0};
    tree->latencies = latencies;
    tree->values = values;
    build_spanning_tree(tree);
    int count = find_levels(tree, levels);
    int kept = 0;
    for (int cpu = 0; cpu < cpus; cpu++)
        tree->below[cpu] = cpu;
    for (int i = 0; i < count; i++) {
        measure_level(tree, &levels[i]);
        correct_group_count(&levels[i], cpus);
        if (kept == 0 || levels[i].groups < levels[kept - 1].groups)
            levels[kept++] = levels[i];
        memcpy(tree->below, tree->group, sizeof tree->below);
    }
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): tree is g_autofree */
    survey->cpus = cpus;
    name_levels(levels, kept, survey);
}
