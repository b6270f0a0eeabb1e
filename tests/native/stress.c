/*
 * Runs seeded random scenarios on real threads. Each must stop when told, and leave a sound log.
 *
 *     stress [FIRST_SEED [COUNT]]
 */
#include <stdio.h>
#include <stdlib.h>

#include "formats/presets.h"
#include "sim/native/native.h"
#include "sim/native/series.h"
#include "sim/study/configure.h"
#include "tests/protocol/random_scenario.h"

enum {
    DEFAULT_COUNT = 18
};

static bool run_seed(catalog_t *catalog, unsigned long seed, uint64_t *records, failure_t *failure)
{
    native_job_t job = {.duration = 60 * MILLISECOND, .seed = seed, .log_segments = 1};
    random_scenario_t drawn;
    native_result_t result;

    if (!random_scenario(catalog, seed, &drawn, failure))
        return fail_at(failure, "seed %lu", seed);
    printf("seed %lu:%s\n", seed, drawn.options);
    fflush(stdout);
    drawn.scenario = native_twin(&drawn.scenario);
    scenario_set(&drawn.scenario, SETTING_IDEAL, IDEAL_NONE); /* which real threads cannot be */
    job.work_cycle = scenario_hardware(&drawn.scenario).work_cycle;
    if (!scenario_server_config(&drawn.scenario, &job.config, failure) ||
        !native_run(&job, ".", &result, failure))
        return false;
    *records += result.checked.records;
    return true;
}

int main(int argc, char **argv)
{
    const unsigned long first = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    const unsigned long count = argc > 2 ? strtoul(argv[2], NULL, 10) : DEFAULT_COUNT;
    uint64_t records = 0;
    failure_t failure;
    catalog_t *catalog = catalog_of_files(TEST_DATA_DIR, NULL, NULL, &failure);
    bool passed = catalog != NULL;

    for (unsigned long seed = first; passed && seed < first + count; seed++)
        passed = run_seed(catalog, seed, &records, &failure);
    passed = passed && (records > 0 || fail(&failure, FAILURE_SYSTEM, "nothing was written"));
    if (passed)
        printf("%.0f records are whole and linked\n", (double)records);
    else
        printf("%s\n", failure.message);
    catalog_close(catalog);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
