/*
 * What no result may violate, over seeded random scenarios.
 *
 * Usage: laws [SCENARIOS [FIRST_SEED]]
 */
#include <gsl/gsl_rng.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/spelling.h"
#include "base/words.h"
#include "formats/presets.h"
#include "sim/study/study.h"
#include "tests/long_form.h"

enum {
    QUICK_SCENARIOS = 2,
    LONG_SCENARIOS = 5,
    COVERAGE_SEEDS = 4,
    LONG_RUN_REPLICATIONS = 64,
    SLOWER_WITH_A_FASTER_CLOCK = 79, /* the seed of an expected failure */
};

static const char *const candidates[SETTING_COUNT] = {
    [SETTING_MACHINE] = "2 4 1x4x1 2x2x2",
    [SETTING_WORKLOAD] = "message message insert-rows message-burst tpcb simple-update",
    [SETTING_CLIENTS] = "1 1 2 5 12",
    [SETTING_LOCKS] = "1 8 8 64",
    [SETTING_WAL_BUFFERS] = "256kB 16MB 16MB",
    [SETTING_SYNCHRONOUS_COMMIT] = "on on off",
    [SETTING_FSYNC] = "on on off",
    [SETTING_HUGE_PAGES] = "on off",
    [SETTING_MESSAGE_BYTES] = "16 4000 100000",
    [SETTING_ROWS] = "1 20",
    [SETTING_FLUSH_TIME] = "50us 1ms",
    [SETTING_DISK_BANDWIDTH] = "200MB 2GB",
    [SETTING_SYNCHRONOUS_STANDBYS] = "0 0 0 1",
};

typedef struct {
    scenario_t scenario;
    char options[512];
    study_options_t study;
    result_t result;
    int broken;
    int expected; /* failures whose cause was shown */
    int intervals;
    int held;
} trial_t;

static void check(trial_t *trial, bool holds, const char *law, double found, double expected)
{
    if (!holds)
        printf("not ok: %s: %g against %g, with%s\n", law, found, expected, trial->options);
    trial->broken += !holds;
}

static result_t simulate(const scenario_t *scenario, study_options_t options)
{
    result_t result;
    failure_t failure;

    if (!study_run(scenario, 1, &options, &result, &failure)) {
        printf("not ok: %s\n", failure.message);
        exit(EXIT_FAILURE);
    }
    return result;
}

static bool draw(catalog_t *catalog, unsigned long seed, trial_t *trial, failure_t *failure)
{
    gsl_rng *random = gsl_rng_alloc(gsl_rng_mt19937);
    layer_t layer = {.origin = ORIGIN_OPTION};
    bool ok = true;

    gsl_rng_set(random, seed);
    (void)snprintf(trial->options, sizeof trial->options, " --seed %lu", seed);
    for (setting_id_t id = 0; ok && id < SETTING_COUNT; id++) {
        unsigned long count = 0;

        while (*words_at(candidates[id], (int)count).text != '\0')
            count++;
        if (count == 0)
            continue;
        const word_t value = words_at(candidates[id], (int)gsl_rng_uniform_int(random, count));
        append_text(trial->options, sizeof trial->options, " %s %s", dashed(setting(id)->name).text,
                    value.text);
        ok = layer_add(&layer, id, value.text, (place_t){"a random scenario", 0}, failure);
    }
    ok = ok && scenario_resolve(catalog, (const layer_t *[]){&layer}, 1, &trial->scenario, failure);
    layer_free(&layer);
    gsl_rng_free(random);
    return ok;
}

/* The intervals' own 95% would break one law in twenty by chance, so they get some slack. */
static bool is_below(const result_t *a, const result_t *b)
{
    const double margins = a->tps_high - a->tps_low + b->tps_high - b->tps_low;
    return a->metric[METRIC_TPS] + 0.75 * margins < 0.99 * b->metric[METRIC_TPS];
}

static void check_conservation(trial_t *trial)
{
    const double *value = trial->scenario.value;
    const double *metric = trial->result.metric;
    const double rate =
        metric[METRIC_WAL_MB_PER_S] * MEGABYTE * trial->result.tps_low / metric[METRIC_TPS];
    const double into_ring = value[SETTING_WAL_BUFFERS] / value[SETTING_RUN_TIME] * SECOND * 2;
    const double most = fmin(value[SETTING_WRITE_RATE],
                             value[SETTING_FSYNC] != 0 ? value[SETTING_DISK_BANDWIDTH] : INFINITY);
    workload_t workload;
    failure_t failure;

    check(trial, rate <= 1.01 * most + into_ring, "WAL leaves no faster than it can be written",
          rate, most);
    if (!script_uses(trial->scenario.script, SETTING_MESSAGE_BYTES) ||
        !scenario_workload(&trial->scenario, &workload, &failure))
        return;
    const bool is_burst = script_uses(trial->scenario.script, SETTING_ROWS);
    const double records = is_burst ? value[SETTING_ROWS] : 2;
    double bytes = is_burst ? 0 : COMMIT_RECORD_SIZE;

    for (int i = 0; i < workload.step_count; i++)
        bytes += workload.steps[i].kind == STEP_INSERT
                     ? workload.steps[i].amount * (is_burst ? records : 1)
                     : 0;
    check(trial, fabs(metric[METRIC_WAL_RECORDS_PER_TXN] / records - 1) < 0.03,
          "records are the workload's", metric[METRIC_WAL_RECORDS_PER_TXN], records);
    check(trial, fabs(metric[METRIC_WAL_BYTES_PER_TXN] / bytes - 1) < 0.03,
          "bytes are the workload's", metric[METRIC_WAL_BYTES_PER_TXN], bytes);
}

/*
 * A faster flush makes smaller groups, so more flushes, scans and wake-ups for each commit. Where
 * the CPUs are full that can cost more than it saves. But a transaction's CPU time cannot grow by a
 * larger factor than its context switches do.
 */
static bool is_explained_by_switches(const result_t *before, const result_t *after)
{
    const double growth =
        after->metric[METRIC_SWITCHES_PER_TXN] / before->metric[METRIC_SWITCHES_PER_TXN];
    result_t allowed = *before;

    allowed.metric[METRIC_TPS] /= growth;
    return after->metric[METRIC_CPU_BUSY] > 0.8 && !is_below(after, &allowed);
}

/*
 * A CPU that is done sooner idles for longer, so it goes into a deeper idle state and is slower to
 * wake. If that is the cause, the loss is gone where there is only the shallow state.
 */
static bool is_explained_by_idle_states(const trial_t *trial, const scenario_t *faster)
{
    scenario_t shallow[] = {trial->scenario, *faster};

    for (int i = 0; i < 2; i++)
        shallow[i].value[SETTING_DEEP_IDLE_EXIT] = shallow[i].value[SETTING_IDLE_EXIT];

    const result_t before = simulate(&shallow[0], trial->study);
    const result_t after = simulate(&shallow[1], trial->study);
    return !is_below(&after, &before);
}

static void check_faster(trial_t *trial, setting_id_t id, double factor, const char *law)
{
    scenario_t faster = trial->scenario;

    faster.value[id] *= factor;
    const result_t after = simulate(&faster, trial->study);
    const bool holds =
        !is_below(&after, &trial->result) || is_explained_by_switches(&trial->result, &after);

    if (!holds && is_explained_by_idle_states(trial, &faster)) {
        printf("# expected, for deeper idle states: %s: %g against %g, with%s\n", law,
               after.metric[METRIC_TPS], trial->result.metric[METRIC_TPS], trial->options);
        trial->expected++;
        return;
    }
    check(trial, holds, law, after.metric[METRIC_TPS], trial->result.metric[METRIC_TPS]);
}

static void check_duration(trial_t *trial)
{
    study_options_t longer = trial->study;

    longer.duration = 10 * trial->result.simulated_seconds / trial->result.replications * SECOND;
    longer.replications = 3;
    const result_t after = simulate(&trial->scenario, longer);
    check(trial, !is_below(&after, &trial->result) && !is_below(&trial->result, &after),
          "ten times the duration gives the same", after.metric[METRIC_TPS],
          trial->result.metric[METRIC_TPS]);
}

static void check_one_client(trial_t *trial)
{
    scenario_t other = trial->scenario;

    if (other.value[SETTING_CLIENTS] != 1)
        return;
    other.value[SETTING_LOCKS] = other.value[SETTING_LOCKS] == 8 ? 32 : 8;
    const result_t after = simulate(&other, trial->study);
    const double scan =
        fabs(after.metric[METRIC_SCAN_US_PER_TXN] - trial->result.metric[METRIC_SCAN_US_PER_TXN]);
    const double change =
        1e3 * fabs(after.metric[METRIC_LATENCY_MS] - trial->result.metric[METRIC_LATENCY_MS]);

    check(trial,
          change <= 1.5 * scan ||
              (!is_below(&after, &trial->result) && !is_below(&trial->result, &after)),
          "with one client only the scan changes", change, scan);
}

static void count_coverage(trial_t *trial)
{
    study_options_t options = {.seed = trial->study.seed + 1000003,
                               .replications = LONG_RUN_REPLICATIONS};
    const double mean = simulate(&trial->scenario, options).metric[METRIC_TPS];

    options.replications = 0;
    for (int i = 0; i < COVERAGE_SEEDS; i++) {
        options.seed++;
        const result_t result = simulate(&trial->scenario, options);

        check(trial, result.tps_high > result.tps_low, "an interval has a width", result.tps_low,
              result.tps_high);
        trial->intervals++;
        if (result.tps_low <= mean && mean <= result.tps_high)
            trial->held++;
        else
            printf("# %+.2f%% to %+.2f%% of the mean, after %d replications:%s\n",
                   100 * (result.tps_low / mean - 1), 100 * (result.tps_high / mean - 1),
                   result.replications, trial->options);
    }
}

static bool try_seed(catalog_t *catalog, unsigned long seed, trial_t *trial)
{
    failure_t failure;

    if (!draw(catalog, seed, trial, &failure)) {
        printf("not ok: %s\n", failure.message);
        return false;
    }
    trial->study = (study_options_t){.seed = seed};
    trial->result = simulate(&trial->scenario, trial->study);
    check_conservation(trial);
    check_faster(trial, SETTING_CPU_GHZ, 1.5, "a faster clock is not slower");
    check_faster(trial, SETTING_FLUSH_TIME, 0.5, "a faster disk is not slower");
    if (trial->scenario.value[SETTING_STANDBYS] > 0)
        check_faster(trial, SETTING_STANDBY_ROUND_TRIP_TIME, 0.5, "a faster network is not slower");
    check_duration(trial);
    check_one_client(trial);
    count_coverage(trial);
    return true;
}

int main(int argc, char **argv)
{
    const unsigned long usual = is_long_form() ? LONG_SCENARIOS : QUICK_SCENARIOS;
    const unsigned long count = argc > 1 ? strtoul(argv[1], NULL, 10) : usual;
    const unsigned long first = argc > 2 ? strtoul(argv[2], NULL, 10) : 1;
    failure_t failure;
    catalog_t *catalog = catalog_of_files(TEST_DATA_DIR, NULL, NULL, &failure);
    trial_t trial = {0};
    bool ok = catalog != NULL;

    for (unsigned long seed = first; ok && seed < first + count; seed++)
        ok = try_seed(catalog, seed, &trial);
    if (ok && argc == 1) {
        const int before = trial.expected;

        ok = try_seed(catalog, SLOWER_WITH_A_FASTER_CLOCK, &trial);
        check(&trial, trial.expected > before, "the known failure still occurs",
              trial.expected - before, 1);
    }
    /* 93 in 100, less two deviations of so small a count. */
    const double least = 0.93 * trial.intervals - 2 * sqrt(0.93 * 0.07 * trial.intervals);
    printf("%d of %d intervals held the long-run mean, and %d laws were broken, besides %d as "
           "expected\n",
           trial.held, trial.intervals, trial.broken, trial.expected);
    catalog_close(catalog);
    return ok && trial.broken == 0 && trial.held >= least ? EXIT_SUCCESS : EXIT_FAILURE;
}
