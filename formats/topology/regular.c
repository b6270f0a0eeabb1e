/* Rounds a survey to a regular machine, and fills in what the survey does not say. */
#include "formats/topology/regular.h"

#include <math.h>

_Static_assert(SETTING_TRANSFER_SIBLING + REACH_REMOTE == SETTING_TRANSFER_REMOTE,
               "reach_t follows the order of the transfer settings");

typedef struct {
    const survey_t *survey;
    const char *source;
    notes_t *notes;
    double value[SETTING_COUNT];
    bool given[SETTING_COUNT];
} builder_t;

/* Sets a value, clamped to the setting's limits, and returns it. */
static double set(builder_t *builder, setting_id_t id, double value)
{
    const setting_t *kind = setting(id);
    double kept = kind->type == TYPE_CHOICE ? value : fmin(fmax(value, kind->min), kind->max);
    if (kept != value)
        notes_add(builder->notes, "%s: %s is beyond its limits; assumed %s", builder->source,
                  kind->name, value_format(kind, kept).text);
    builder->given[id] = true;
    return builder->value[id] = kept;
}

/* The largest divisor of `whole` that is at most `most`, and at least 1. */
static int divisor_up_to(int whole, int most)
{
    while (most > 1 && whole % most != 0)
        most--;
    return most > 1 ? most : 1;
}

/*
 * Sets the sockets, cores and threads. The number of CPUs is always preserved, since the clients
 * and the scheduler depend on it.
 */
static void set_cores(builder_t *builder)
{
    const survey_t *survey = builder->survey;
    int cpus = survey->cpus;
    int sockets = survey->sockets;
    int threads = survey->threads_per_core;
    if (sockets == 0) {
        sockets = survey->likely_sockets > 0 ? survey->likely_sockets : 1;
        notes_add(builder->notes, "%s: the sockets are not given; assumed %d", builder->source,
                  sockets);
    }
    if (threads == 0) {
        threads = cpus > 2 && cpus % (2 * sockets) == 0 ? 2 : 1;
        notes_add(builder->notes, "%s: the threads in a core are not given; assumed %d",
                  builder->source, threads);
    }
    int even_sockets = sockets > setting(SETTING_SOCKETS)->max ? 1 : divisor_up_to(cpus, sockets);
    int most_threads = cpus <= survey->cores ? 1 : (int)fmin(threads, 8);
    threads = divisor_up_to(cpus / even_sockets, most_threads);
    int cores = cpus / even_sockets / threads;
    if (even_sockets != sockets || (survey->cores > 0 && even_sockets * cores != survey->cores))
        notes_add(builder->notes,
                  "%s: its %d CPUs are not spread evenly over equal cores and sockets; assumed "
                  "%dx%dx%d",
                  builder->source, cpus, even_sockets, cores, threads);
    set(builder, SETTING_SOCKETS, even_sockets);
    set(builder, SETTING_CORES_PER_SOCKET, cores);
    set(builder, SETTING_THREADS_PER_CORE, threads);
}

static int guess_l3_groups(const builder_t *builder, const cpu_model_t *model)
{
    int sockets = (int)builder->value[SETTING_SOCKETS];
    if (model->l3_cores == 0)
        return sockets;
    double by_cores = ceil(builder->value[SETTING_CORES_PER_SOCKET] / model->l3_cores) * sockets;
    return survey_count(fmax(by_cores, round(builder->survey->l3_total / model->l3_size)));
}

/*
 * Sets the NUMA nodes and caches. An L3 that spans several nodes is split among them, because the
 * simulator needs that.
 */
static void set_groups(builder_t *builder, const cpu_model_t *model)
{
    const survey_t *survey = builder->survey;
    int sockets = (int)builder->value[SETTING_SOCKETS];
    double cores = builder->value[SETTING_CORES_PER_SOCKET];
    int all_nodes = survey->nodes_with_cpus > 0 ? survey->nodes_with_cpus : survey->numa_nodes;
    int all_groups = survey->l3_groups > 0 ? survey->l3_groups : guess_l3_groups(builder, model);
    int nodes = (int)fmax(fmin(ceil((double)all_nodes / sockets), cores), 1);
    int groups = (int)fmax(fmin(ceil((double)all_groups / sockets), cores), nodes);
    if (all_nodes == 0)
        notes_add(builder->notes, "%s: the NUMA nodes are not given; assumed one in a socket",
                  builder->source);
    else if (nodes * sockets != all_nodes)
        notes_add(builder->notes,
                  "%s: the NUMA nodes do not divide among the sockets; assumed %d in each",
                  builder->source, nodes);
    if (groups * sockets != survey->l3_groups)
        notes_add(builder->notes, "%s: %s; assumed %d in a socket", builder->source,
                  survey->l3_groups == 0 ? "the number of L3 caches is not given"
                                         : "the L3 caches do not divide among the nodes",
                  groups);
    set(builder, SETTING_NODES_PER_SOCKET, nodes);
    set(builder, SETTING_L3_PER_SOCKET, groups);

    double l3_total = survey->l3_total > 0 ? survey->l3_total : survey->l3_size * all_groups;
    if (l3_total > 0)
        set(builder, SETTING_L3_SIZE, round(l3_total / (groups * sockets) / KILOBYTE) * KILOBYTE);
    if (survey->l2_size > 0)
        set(builder, SETTING_L2_SIZE, round(survey->l2_size / KILOBYTE) * KILOBYTE);
}

/* With every core busy, a processor runs between its base clock and its peak. */
static void set_clock(builder_t *builder)
{
    double base = builder->survey->base_ghz;
    double peak = builder->survey->peak_ghz;
    scan_find(span_of(builder->survey->model), "@ %f GHz", &base);
    bool between = base > 0 && peak > base;
    double ghz = peak > 0 ? peak : base;
    if (ghz == 0) {
        notes_add(builder->notes, "%s: the clock is not given; --cpu-ghz sets it", builder->source);
        return;
    }
    ghz = set(builder, SETTING_CPU_GHZ, round(100 * (between ? (base + peak) / 2 : ghz)) / 100);
    const char *which = peak > 0 ? "the peak clock" : "the base clock";
    notes_add(builder->notes, "%s: assumed %g GHz under load, %s", builder->source, ghz,
              between ? "midway between the base clock and the peak" : which);
}

static void set_choice(builder_t *builder, setting_id_t id, const char *word)
{
    double value;
    failure_t unused;
    if (value_parse(setting(id), word, &value, &unused))
        set(builder, id, value);
}

static void set_platform(builder_t *builder)
{
    const char *architecture = builder->survey->architecture;
    if (scan(architecture, "aarch64|arm", NULL))
        set_choice(builder, SETTING_ARCHITECTURE, "aarch64");
    else if (scan(architecture, "x86|i%d", NULL))
        set_choice(builder, SETTING_ARCHITECTURE, "x86-64");
    else if (*architecture)
        notes_add(builder->notes, "%s: %s is not modelled; assumed x86-64's spinlocks",
                  builder->source, architecture);
    double release[2];
    if (scan(builder->survey->kernel, "%d.%d", release))
        set_choice(builder, SETTING_SCHEDULER,
                   release[0] > 6 || (release[0] == 6 && release[1] >= 6) ? "eevdf" : "cfs");
}

bool regular_machine(const survey_t *survey, const cpu_model_t *model, layer_t *layer,
                     notes_t *notes, failure_t *failure)
{
    if (survey->cpus > SCENARIO_MAX_CPUS)
        return refuse_at(failure, survey->place,
                         "%d CPUs are more than the %d that can be simulated", survey->cpus,
                         SCENARIO_MAX_CPUS);
    builder_t builder = {.survey = survey, .source = survey->place.source, .notes = notes};
    set_cores(&builder);
    set_groups(&builder, model);
    set_clock(&builder);
    set_platform(&builder);
    for (int reach = 0; reach < REACH_COUNT; reach++)
        if (survey->transfer[reach] > 0)
            set(&builder, (setting_id_t)(SETTING_TRANSFER_SIBLING + reach),
                survey->transfer[reach]);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (builder.given[id] &&
            !layer_add_value(layer, id, builder.value[id], survey->place, failure))
            return false;
    return true;
}
