/*
 * A simulation begins with every queue empty. It has forgotten that once each backend has had
 * several turns, a turn being a transaction or a time slice, and the scheduler has had time to
 * catch some lock holders. How long that takes depends on the scenario, so the replication watches
 * for it. It then measures for three times as long, or less if so many events need no more.
 *
 * A large ring hides a slow disk for longer than that. If the backends turn out to make WAL faster
 * than it can be written, the ring will fill, so the simulation starts again with it full.
 */
#include "sim/study/replication.h"

#include <math.h>

#include "sim/study/bottleneck.h"

#define RING_CYCLES 2.0
#define TIME_SLICE (4 * PICOS_PER_MS)
#define LONGEST_WARM_UP (100 * PICOS_PER_SECOND)

/* A cheap simulation goes on until slow things have had their turn too, such as the WAL writer. */
#define AMPLE_WARM_UP (400 * PICOS_PER_MS)

/* How much a replication asks of its warm-up, and how much it measures. */
typedef struct {
    double turns; /* of each backend */
    picos_t shortest;
    double events;   /* or AMPLE_WARM_UP */
    double measured; /* events, but from one to three times the warm-up's */
} thoroughness_t;

static const thoroughness_t usual = {4, 20 * PICOS_PER_MS, 2e5, 9e5};
static const thoroughness_t brief = {1.25, 5 * PICOS_PER_MS, 5e4, 0};

/* The steps of a transaction differ in length, so some whole ones are needed if we can afford it.
 */
#define FEWEST_TRANSACTIONS 4.0
#define MANY_EVENTS 2e7
#define TOO_MANY_EVENTS 2e8

/* Of a transaction. One that gets no further in the longest measurement is taken for a mistake. */
#define LEAST_PROGRESS 0.02

#define STALLED 0.6 /* of the warm-up's transactions, in a time that is at least as long */

enum {
    MOST_EXTENSIONS = 16,
    SAMPLES = 32, /* in each half of the measurement */
};

/* The share of the WAL that the writing falls behind by, at best. Negative if it can keep up. */
static double shortfall(const simulation_t *simulation, const tally_t *tally)
{
    const hardware_t *hardware = simulated_hardware(simulation->machine);
    const double syncing =
        fmax(hardware->flush_byte, hardware->disk_operation / LARGEST_OPERATION) +
        (double)hardware->flush / WAL_SEGMENT_SIZE;
    const double each = hardware->write_byte + (simulation->server->config.fsync ? syncing : 0);

    return 1 - tally->time / (tally->wal_bytes * each);
}

/* Whether only the ring's free space has let the backends go this fast, and lasts under half the
 * run. */
static bool outruns_writing(const simulation_t *simulation, const tally_t *tally)
{
    const server_config_t *config = &simulation->server->config;
    const double backlog = shortfall(simulation, tally) * tally->wal_bytes;

    return !commits_wait_for_flush(config) && tally->wal_bytes > 0 &&
           backlog / tally->time * (double)config->run_time / 2 >
               (double)(config->ring_pages * WAL_PAGE_SIZE);
}

/* A full ring empties a segment at a time. Small rings just fill by themselves. */
static bool ring_has_settled(const simulation_t *simulation, const tally_t *tally)
{
    const server_config_t *config = &simulation->server->config;
    const double cycle =
        (double)WAL_PAGE_SIZE * fmin((double)config->ring_pages, WAL_SEGMENT_PAGES);

    /* Segments that must be created come in the same rhythm. */
    if (!config->wal_recycle || config->min_wal_size < config->max_wal_size)
        return tally->wal_bytes >= WAL_SEGMENT_SIZE || tally->wal_bytes == 0 ||
               tally->accounts.events >= MANY_EVENTS / 4;
    return (!config->starts_with_full_ring && !outruns_writing(simulation, tally)) ||
           tally->wal_bytes >= RING_CYCLES * cycle;
}

static bool needs_full_ring(const simulation_t *simulation)
{
    const server_config_t *config = &simulation->server->config;
    const tally_t tally = tally_so_far(simulation);

    return !config->starts_with_full_ring && config->ring_pages > WAL_SEGMENT_PAGES &&
           outruns_writing(simulation, &tally);
}

static bool has_settled(const simulation_t *simulation, const tally_t *tally, thoroughness_t wanted)
{
    const double running = tally->accounts.role[ROLE_BACKEND].state[TASK_RUNNING];
    const double turns = tally->transactions + running / (double)TIME_SLICE;

    return tally->time >= (double)wanted.shortest && ring_has_settled(simulation, tally) &&
           turns >= wanted.turns * simulation->server->config.clients &&
           (tally->transactions >= FEWEST_TRANSACTIONS || tally->accounts.events >= MANY_EVENTS);
}

static bool warm_up(const simulation_t *simulation, thoroughness_t wanted)
{
    /* Arrivals are random, so under a rate only their number makes a result precise. */
    const picos_t ample =
        simulation->server->config.arrival_gap > 0 ? LONGEST_WARM_UP / 2 : AMPLE_WARM_UP;

    for (picos_t until = wanted.shortest; until <= LONGEST_WARM_UP; until += until / 8) {
        simulated_run_until(simulation->machine, until);

        const tally_t tally = tally_so_far(simulation);
        if (has_settled(simulation, &tally, wanted) &&
            (tally.accounts.events >= wanted.events || until >= ample))
            return true;
        if (tally.accounts.events >= TOO_MANY_EVENTS)
            break;
    }
    return false;
}

bool simulation_warm_up(const simulation_t *simulation)
{
    return warm_up(simulation, usual);
}

double whole_per_warm_up(const simulation_t *simulation, bool is_brief)
{
    const double events = simulated_accounts(simulation->machine).events;
    return 1 + fmax(1, fmin(WHOLE_PER_WARM_UP - 1, (is_brief ? brief : usual).measured / events));
}

/* Runs to the end of a warm-up, which is given or else found. Returns false if it gave up. */
static bool run_warm_up(const simulation_t *simulation, replication_plan_t plan)
{
    if (plan.duration == 0)
        return warm_up(simulation, plan.brief ? brief : usual);
    simulated_run_until(simulation->machine, plan.duration / WHOLE_PER_WARM_UP);
    return true;
}

static bool start_warm(simulation_t *simulation, const blueprint_t *blueprint,
                       replication_plan_t plan, bool *settled, failure_t *failure)
{
    if (!simulation_build(simulation, blueprint, plan.seed, (observer_t){0}, failure))
        return false;
    *settled = run_warm_up(simulation, plan);
    if (!needs_full_ring(simulation))
        return true;

    blueprint_t full = *blueprint;
    full.config.starts_with_full_ring = true;
    if (!simulation_finish(simulation, failure) ||
        !simulation_build(simulation, &full, plan.seed, (observer_t){0}, failure))
        return false;
    *settled = run_warm_up(simulation, plan);
    return true;
}

bool simulation_open_steady(simulation_t *simulation, const scenario_t *scenario, seed_t seed,
                            observer_t observer, failure_t *failure)
{
    blueprint_t blueprint;
    server_config_t *config = &blueprint.config;

    if (!blueprint_make(scenario, &blueprint, failure))
        return false;
    if (config->ring_pages > WAL_SEGMENT_PAGES && !commits_wait_for_flush(config)) {
        if (!simulation_build(simulation, &blueprint, seed, (observer_t){0}, failure))
            return false;
        simulation_warm_up(simulation);
        config->starts_with_full_ring = needs_full_ring(simulation);
        if (!simulation_finish(simulation, failure))
            return false;
    }
    return simulation_build(simulation, &blueprint, seed, observer, failure);
}

/* A quota makes the server run and stop in turn, so a part of its period would mislead. */
static picos_t in_whole_periods(const simulation_t *simulation, picos_t time)
{
    if (simulated_hardware(simulation->machine)->quota == 0)
        return time;
    return (time + QUOTA_PERIOD - 1) / QUOTA_PERIOD * QUOTA_PERIOD;
}

static tally_t measure_until(const simulation_t *simulation, picos_t end)
{
    const picos_t start = simulated_time(simulation->machine);
    const tally_t before = tally_in_full(simulation);
    tally_t tally = {0};

    for (int i = 1; i <= SAMPLES; i++) {
        simulated_run_until(simulation->machine, start + (end - start) * i / SAMPLES);
        bottleneck_sample(simulation, &tally);
    }
    const tally_t after = tally_in_full(simulation);
    tally_add(&tally, &after, 1);
    tally_add(&tally, &before, -1);
    return tally;
}

/* One long write can fill all of a short measurement, which then goes on until work has resumed. */
static void outlast_stall(const simulation_t *simulation, double warm_up_transactions,
                          replication_t *replication)
{
    const picos_t more = (picos_t)replication->measured.time;

    for (int i = 0; i < MOST_EXTENSIONS && replication->duration + more < LONGEST_WARM_UP &&
                    replication->measured.transactions < STALLED * warm_up_transactions;
         i++) {
        replication->duration += more;
        const tally_t further = measure_until(simulation, replication->duration);
        tally_add(&replication->measured, &further, 1);
    }
}

bool replicate(const blueprint_t *blueprint, replication_plan_t plan, replication_t *replication,
               failure_t *failure)
{
    simulation_t simulation;
    bool settled = false;
    if (!start_warm(&simulation, blueprint, plan, &settled, failure))
        return false;

    *replication = (replication_t){.duration = plan.duration, .too_short = !settled};
    picos_t start = plan.duration / WHOLE_PER_WARM_UP;
    if (plan.duration == 0) {
        start = simulated_time(simulation.machine) * plan.stretch;
        start = start < LONGEST_WARM_UP ? start : LONGEST_WARM_UP;
        const picos_t half =
            (picos_t)((whole_per_warm_up(&simulation, plan.brief) - 1) * (double)start / 2);
        start = in_whole_periods(&simulation, start);
        replication->duration = start + 2 * in_whole_periods(&simulation, half);
    }
    simulated_run_until(simulation.machine, start);

    const double warm_up_transactions = tally_so_far(&simulation).transactions;
    const tally_t first = measure_until(&simulation, (start + replication->duration) / 2);
    replication->measured = measure_until(&simulation, replication->duration);
    replication->drift = tally_tps(&replication->measured) - tally_tps(&first);
    tally_add(&replication->measured, &first, 1);
    if (plan.duration == 0)
        outlast_stall(&simulation, warm_up_transactions, replication);

    const tally_t whole = tally_so_far(&simulation);
    replication->too_short |= !has_settled(&simulation, &whole, plan.brief ? brief : usual);
    if (!simulation_finish(&simulation, failure))
        return false;
    if (plan.duration == 0 &&
        replication->measured.transactions <= (start < LONGEST_WARM_UP / 2 ? 0 : LEAST_PROGRESS))
        return fail(failure, FAILURE_INPUT,
                    "no transaction got any further in %.0f simulated seconds; check the "
                    "workload's steps, the costs and the disk's speed",
                    replication->measured.time / (double)PICOS_PER_SECOND);
    return true;
}
