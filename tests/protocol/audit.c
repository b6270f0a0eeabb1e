/*
 * Audits the protocol on the simulated machine, over seeded random scenarios.
 *
 *     audit [FIRST_SEED [COUNT]]
 */
#include <stdio.h>
#include <stdlib.h>

#include "formats/presets.h"
#include "sim/study/simulation.h"
#include "tests/protocol/auditor.h"
#include "tests/protocol/random_scenario.h"

#define SLICE (100 * PICOS_PER_US)

/* A run is measured in notes, so that fast and slow scenarios get the same scrutiny. */
#define NOTES_PER_RUN UINT64_C(50000)
#define LONGEST_RUN PICOS_PER_SECOND

/* Locks are not fair, and a spinner can sleep for a second. But this long is for ever. */
#define PATIENCE_IN_NOTES (200 * NOTES_PER_RUN)
#define PATIENCE (10 * PICOS_PER_SECOND)

enum {
    DEFAULT_COUNT = 200
};

/* What the runs have exercised. A check that never had a case would pass for nothing. */
#define LOST_RACES 2

typedef struct {
    uint64_t notes_of_kind[NOTE_KIND_LIMIT];
    uint64_t sleepers_on_free_locks;
    uint64_t full_rings;
    uint64_t stalls;
} coverage_t;

static void advance(const simulation_t *simulation, auditor_t *auditor)
{
    failure_t failure;

    simulated_run_until(simulation->machine, simulated_time(simulation->machine) + SLICE);
    auditor->time = simulated_time(simulation->machine);
    if (!simulated_is_sound(simulation->machine, &failure))
        auditor_fail(auditor, "assertion", "%s", failure.message);
    audit_sleepers(auditor);
}

static double all_transactions(const server_t *server)
{
    double sum = 0;

    for (int i = 0; i < server->config.clients; i++)
        sum += server->procs[i].counters.transactions;
    return sum;
}

static bool only_races(const proc_t *proc)
{
    return simulated_view(proc->task).activity == ACTIVITY_MICROBENCHMARK;
}

/*
 * Runs on until every backend has finished one more step. The race for a hot row is not fair, here
 * as in PostgreSQL, so it is enough to keep losing it to others who do. Nor is that for a spinlock
 * that a microbenchmark hardly ever leaves free.
 */
static void audit_progress(const simulation_t *simulation, auditor_t *auditor)
{
    const server_t *server = simulation->server;
    const picos_t deadline = auditor->time + PATIENCE;
    const uint64_t last_note = auditor->notes + PATIENCE_IN_NOTES;
    double before[AUDITOR_MAX_PROCS] = {0};

    for (int i = 0; i < server->config.clients; i++)
        before[i] = server->procs[i].counters.transactions;
    for (int i = 0; i < server->config.clients; i++) {
        const proc_t *proc = &server->procs[i];
        const double races = (double)proc->counters.accesses[ACCESS_ROW_WAIT] + LOST_RACES;
        const double others = all_transactions(server) + LOST_RACES;

        while (proc->counters.transactions == before[i] &&
               ((!only_races(proc) && (double)proc->counters.accesses[ACCESS_ROW_WAIT] < races) ||
                all_transactions(server) < others)) {
            if (auditor->time > deadline || auditor->notes > last_note)
                auditor_fail(auditor, "progress", "process %d is stuck, in the wait event '%s'", i,
                             wait_event_name(simulated_view(proc->task).wait));
            advance(simulation, auditor);
        }
    }
}

static bool audit_seed(catalog_t *catalog, unsigned long seed, auditor_t *auditor,
                       coverage_t *coverage, failure_t *failure)
{
    random_scenario_t drawn;
    simulation_t simulation;
    char title[sizeof drawn.options + 32];

    if (!random_scenario(catalog, seed, &drawn, failure) ||
        !simulation_open(&simulation, &drawn.scenario, seed, auditor_observer(auditor), failure))
        return fail_at(failure, "seed %lu", seed);

    snprintf(title, sizeof title, "seed %lu:%s", seed, drawn.options);
    auditor_begin(auditor, simulation.server, title);
    while (auditor->notes < NOTES_PER_RUN && auditor->time < LONGEST_RUN)
        advance(&simulation, auditor);
    audit_progress(&simulation, auditor);

    for (int kind = 0; kind < NOTE_KIND_LIMIT; kind++)
        coverage->notes_of_kind[kind] += auditor->notes_of_kind[kind];
    coverage->sleepers_on_free_locks += auditor->sleepers_on_free_locks;
    coverage->full_rings += server_counters(simulation.server).wal_buffers_full;
    coverage->stalls += server_counters(simulation.server).stalls;
    auditor->title = NULL;
    simulation_close(&simulation);
    return true;
}

static bool is_covered(const coverage_t *coverage, failure_t *failure)
{
    for (int kind = 0; kind <= NOTE_COMMITTED; kind++)
        if (coverage->notes_of_kind[kind] == 0)
            return fail(failure, FAILURE_SYSTEM, "no run made a note of kind %d", kind);
    if (coverage->sleepers_on_free_locks == 0)
        return fail(failure, FAILURE_SYSTEM, "nobody ever slept on a free lock");
    if (coverage->stalls == 0)
        return fail(failure, FAILURE_SYSTEM, "nobody ever took all the insertion locks");
    return coverage->full_rings > 0 || fail(failure, FAILURE_SYSTEM, "no ring ever filled");
}

int main(int argc, char **argv)
{
    const unsigned long first = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    const unsigned long count = argc > 2 ? strtoul(argv[2], NULL, 10) : DEFAULT_COUNT;
    auditor_t auditor;
    coverage_t coverage = {0};
    failure_t failure;
    catalog_t *catalog = catalog_of_files(TEST_DATA_DIR, NULL, NULL, &failure);
    bool passed = catalog != NULL;

    for (unsigned long seed = first; passed && seed < first + count; seed++)
        passed = audit_seed(catalog, seed, &auditor, &coverage, &failure);
    passed = passed && (count < DEFAULT_COUNT || is_covered(&coverage, &failure));
    if (passed)
        printf("%lu scenarios kept every promise, over %.0f records\n", count,
               (double)coverage.notes_of_kind[NOTE_RESERVED]);
    else
        printf("%s\n", failure.message);
    catalog_close(catalog);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
