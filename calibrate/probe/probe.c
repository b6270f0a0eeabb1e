/* Describes the host, runs the rounds, and tracks how much CPU time other processes took. */
#include "calibrate/probe/probe.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>

#include "calibrate/probe/experiments.h"
#include "sim/native/host_load.h"

enum {
    MAX_ROUNDS = 31
};

/* Finds the kernel's HZ from the resolution of the coarse clock, which advances once per tick. */
static bool add_kernel_hz(layer_t *reported, failure_t *failure)
{
    const setting_t *kind = setting(SETTING_KERNEL_HZ);
    struct timespec tick;
    if (clock_getres(CLOCK_MONOTONIC_COARSE, &tick) != 0 || tick.tv_sec != 0 || tick.tv_nsec == 0)
        return true;
    const double hz = round(SECOND / (double)tick.tv_nsec);
    return hz < kind->min || hz > kind->max ||
           layer_add_value(reported, SETTING_KERNEL_HZ, hz, (place_t){"host", 0}, failure);
}

static bool describe_host(const probe_options_t *options, catalog_t *catalog, probe_t *probe,
                          failure_t *failure)
{
    surveys_t surveys = {.count = 1};
    cost_choice_t costs = {.directory = options->data_directory};
    if (!survey_host(&surveys.items[0], catalog_notes(catalog), failure) ||
        !topology_of_surveys(&surveys, &probe->reported, &costs, NULL, failure) ||
        !topology_of_surveys(&surveys, &probe->borrowed, &costs, NULL, failure) ||
        !add_kernel_hz(&probe->reported, failure))
        return false;
    memcpy(probe->model, surveys.items[0].model, sizeof probe->model);
    memcpy(probe->preset, costs.preset, sizeof probe->preset);
    if (costs.preset[0] == '\0')
        return true;
    const preset_t *preset =
        catalog_get(catalog, PRESET_MACHINE, costs.preset, (place_t){0}, failure);
    return preset != NULL && topology_borrow_costs(&probe->borrowed, &preset->settings, failure);
}

static double known(const probe_t *probe, setting_id_t id)
{
    const assignment_t *assignment = layer_find(&probe->borrowed, id);
    return assignment != NULL ? assignment->value : fmax(setting(id)->initial, 1);
}

/* The CPU time so far that was idle, ours or our children's. Only differences are meaningful. */
static double accounted_seconds(void)
{
    const host_load_t load = host_load();
    struct rusage children = {0};
    (void)getrusage(RUSAGE_CHILDREN, &children);
    return load.idle_seconds + load.own_seconds +
           (double)(children.ru_utime.tv_sec + children.ru_stime.tv_sec) +
           (double)(children.ru_utime.tv_usec + children.ru_stime.tv_usec) / 1e6;
}

typedef struct {
    rig_t rig;
    test_memory_t test_memory;
    segment_t segment;
} bench_t;

static bool run_round(bench_t *bench, round_t *round, failure_t *failure)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        round->value[id] = NAN;
    probe_core(&bench->rig, round);
    probe_lines(&bench->rig, round);
    probe_memory(&bench->rig, &bench->test_memory, round);
    return probe_sleep(&bench->rig, round, failure) && probe_disk(&bench->segment, round, failure);
}

static bool run_rounds(const probe_options_t *options, bench_t *bench, moment_t start,
                       probe_t *probe, failure_t *failure)
{
    double values[SETTING_COUNT][MAX_ROUNDS];
    size_t rounds = 0;
    do {
        round_t round = {.number = (int)rounds};
        if (!run_round(bench, &round, failure))
            return false;
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            values[id][rounds] = round.value[id];
        rounds++;
        if (options->progress != NULL)
            options->progress(options->progress_context, rounds, MAX_ROUNDS);
    } while (rounds < MAX_ROUNDS && nanoseconds_since(start) < options->duration);

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        probe->figure[id] = figure_of(id, values[id], rounds);
    return true;
}

bool probe_host(const probe_options_t *options, catalog_t *catalog, probe_t *probe,
                failure_t *failure)
{
    *probe = (probe_t){.disk_directory = options->disk_directory,
                       .reported = {.origin = ORIGIN_PRESET},
                       .borrowed = {.origin = ORIGIN_PRESET}};
    if (!describe_host(options, catalog, probe, failure))
        return false;

    /* The load is read while we are not pinned, so that it covers all our CPUs. */
    const moment_t start = moment_now();
    const double accounted_before = accounted_seconds();
    const double l3 = known(probe, SETTING_L3_SIZE);
    bench_t bench = {0};
    const bool ok = segment_open(&bench.segment, options->disk_directory, failure) &&
                    rig_open(&bench.rig, catalog_notes(catalog), failure) &&
                    test_memory_open(&bench.test_memory, &bench.rig, known(probe, SETTING_L2_SIZE),
                                     l3, l3 * known(probe, SETTING_L3_PER_SOCKET), failure) &&
                    run_rounds(options, &bench, start, probe, failure);
    test_memory_close(&bench.test_memory);
    rig_close(&bench.rig);
    segment_close(&bench.segment);

    const double available = host_load().cpus * nanoseconds_since(start) / SECOND;
    probe->others_share = fmax(1 - (accounted_seconds() - accounted_before) / available, 0);
    return ok;
}

void probe_free(probe_t *probe)
{
    layer_free(&probe->reported);
    layer_free(&probe->borrowed);
}
