/*
 * Decides how long to warm up and how long to measure.
 *
 * A simulation begins with every queue empty, which is not the steady state. We take it to be warm
 * once each backend has had several turns, a turn being a transaction or a time slice, and the
 * scheduler has had time to preempt some lock holders. How long that takes depends on the scenario,
 * so the replication checks as it goes. It then measures for three times as long, or for less if
 * that already gives enough events.
 *
 * The WAL buffers form a ring, and a large ring can hide a slow disk for much longer than the
 * warm-up. If the backends produce WAL faster than it can be written, the ring would fill in the
 * end, so we start the simulation again with it full.
 *
 * The length of the measurement is fixed before it begins. Extending it until a low figure has
 * recovered would bias the mean upwards.
 */
#include "sim/study/replication.h"

#include <math.h>

#include "sim/study/bottleneck.h"

#define RING_CYCLES 2.0
#define TIME_SLICE (4 * PICOS_PER_MS)
#define LONGEST_WARM_UP (100 * PICOS_PER_SECOND)

/* A cheap simulation warms up for this long, so that slow processes such as the WAL writer run. */
#define AMPLE_WARM_UP (400 * PICOS_PER_MS)

/* The criteria for ending a warm-up, and the size of the measurement. */
typedef struct {
    double turns; /* of each backend */
    picos_t shortest;
    double events;   /* events to simulate, unless AMPLE_WARM_UP comes first */
    double measured; /* events to measure, within one to three times the warm-up's */
    double lag;      /* the share of the time that clients may lag a rate while their queues fill */
} warm_up_criteria_t;

static const warm_up_criteria_t usual = {4, 20 * PICOS_PER_MS, 2e5, 9e5, SMALL_LAG};
static const warm_up_criteria_t brief = {1.25, 5 * PICOS_PER_MS, 5e4, 0, LARGE_LAG};

/*
 * The steps of a transaction differ in length, so we wait for a few whole transactions unless that
 * takes too many events.
 */
#define FEWEST_TRANSACTIONS 4.0
#define MANY_EVENTS 2e7
#define TOO_MANY_EVENTS 2e8

/* A share of one transaction. Less progress in the longest measurement is reported as an error. */
#define MIN_PROGRESS 0.02

/* Writing that takes this share of the time stalls the backends, one segment at a time. */
#define BUSY_WRITING 0.5

/*
 * If a lap of the ring takes fewer of the WAL writer's sleeps than this, the writer may not zero
 * pages as fast as they are used.
 */
#define SLEEPS_IN_A_LAP 3.0

enum {
    SAMPLES = 32, /* in each half of the measurement */
};

/* The share of the time that it takes to write the WAL. Above 1 if the writing falls behind. */
static double writing_load(const simulation_t *simulation, const tally_t *tally)
{
    const hardware_t *hardware = simulated_hardware(simulation->machine);
    const double syncing =
        fmax(hardware->flush_byte, hardware->disk_operation / LARGEST_OPERATION) +
        (double)hardware->flush / WAL_SEGMENT_SIZE;
    const double each = hardware->write_byte + (simulation->server->config.fsync ? syncing : 0);

    return tally->wal_bytes * each / tally->time;
}

/*
 * Whether the backends produce WAL faster than it can be written, and fast enough to fill the ring
 * within the first half of the real run.
 */
static bool outruns_writing(const simulation_t *simulation, const tally_t *tally)
{
    const server_config_t *config = &simulation->server->config;
    const double backlog = (1 - 1 / writing_load(simulation, tally)) * tally->wal_bytes;

    return !commits_wait_for_flush(config) && tally->wal_bytes > 0 &&
           backlog / tally->time * (double)config->run_time / 2 >
               (double)(config->ring_pages * WAL_PAGE_SIZE);
}

/*
 * Whether the server may alternate between running and stalling, once per lap of the ring. A large
 * ring starts out zeroed, and where commits flush for themselves, the WAL writer zeroes it again
 * only now and then. If the backends catch up with it, they all wait while it zeroes a whole lap.
 * The warm-up must cover that cycle, unless it would take too many events.
 */
static bool runs_in_laps(const simulation_t *simulation, const tally_t *tally)
{
    const server_config_t *config = &simulation->server->config;
    const double laps = tally->wal_bytes / (double)(config->ring_pages * WAL_PAGE_SIZE);

    return commits_wait_for_flush(config) && config->ring_pages > WAL_SEGMENT_PAGES &&
           tally->time < laps * SLEEPS_IN_A_LAP * (double)config->wal_writer_delay &&
           tally->accounts.events * RING_CYCLES < laps * MANY_EVENTS / 4;
}

/*
 * Whether the warm-up has covered the ring's cycle. A full ring is emptied a segment at a time, or
 * all at once if it is smaller than that.
 */
static bool ring_has_settled(const simulation_t *simulation, const tally_t *tally)
{
    const server_config_t *config = &simulation->server->config;
    const double cycle =
        (double)WAL_PAGE_SIZE * fmin((double)config->ring_pages, WAL_SEGMENT_PAGES);

    /* If segments must be created, that is a cycle of one segment too. */
    if (!config->wal_recycle || config->min_wal_size < config->max_wal_size)
        return tally->wal_bytes >= WAL_SEGMENT_SIZE || tally->wal_bytes == 0 ||
               tally->accounts.events >= MANY_EVENTS / 4;
    if (runs_in_laps(simulation, tally))
        return tally->wal_bytes >= RING_CYCLES * (double)(config->ring_pages * WAL_PAGE_SIZE);
    return (!config->starts_with_full_ring &&
            (commits_wait_for_flush(config) || writing_load(simulation, tally) < BUSY_WRITING)) ||
           tally->wal_bytes >= RING_CYCLES * cycle;
}

static bool needs_full_ring(const simulation_t *simulation)
{
    const server_config_t *config = &simulation->server->config;
    const tally_t tally = tally_so_far(simulation);

    return !config->starts_with_full_ring && config->ring_pages > WAL_SEGMENT_PAGES &&
           outruns_writing(simulation, &tally);
}

/*
 * If the workload has a rare heavy block, a turn is lengthened so that the usual number of turns
 * lasts at least as long as that block.
 */
static bool has_settled(const simulation_t *simulation, const tally_t *tally,
                        warm_up_criteria_t wanted)
{
    const double running = tally->accounts.role[ROLE_BACKEND].state[TASK_RUNNING];
    const double turn = fmax(1, simulation->server->config.workload.heaviest_block / usual.turns);
    const double turns = (tally->transactions + running / (double)TIME_SLICE) / turn;

    return tally->time >= (double)wanted.shortest && ring_has_settled(simulation, tally) &&
           turns >= wanted.turns * simulation->server->config.clients &&
           (tally->transactions >= FEWEST_TRANSACTIONS || tally->accounts.events >= MANY_EVENTS);
}

static bool warm_up(const simulation_t *simulation, warm_up_criteria_t wanted)
{
    /* Under a rate, arrivals are random, and only many of them give a precise result. */
    const picos_t ample =
        simulation->server->config.arrival_gap > 0 ? LONGEST_WARM_UP / 2 : AMPLE_WARM_UP;

    for (picos_t until = wanted.shortest; until <= LONGEST_WARM_UP; until += until / 8) {
        simulated_run_until(simulation->machine, until);

        const tally_t tally = tally_so_far(simulation);
        const bool waits_for_queues =
            tally_queues_fill(&tally, simulation->server->config.clients, wanted.lag) &&
            tally.accounts.events < MANY_EVENTS / 2;

        if (has_settled(simulation, &tally, wanted) &&
            (until >= ample || (tally.accounts.events >= wanted.events && !waits_for_queues)))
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
    const tally_t tally = tally_so_far(simulation);
    const double wanted = (is_brief ? brief : usual).measured / tally.accounts.events;

    if (!is_brief && runs_in_laps(simulation, &tally))
        return WHOLE_PER_WARM_UP;
    return 1 + fmax(1, fmin(WHOLE_PER_WARM_UP - 1, wanted));
}

/* Runs the warm-up, whether its length is given or has to be found. Returns false if it gave up. */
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

/*
 * Rounds up to whole periods of a CPU quota. The server runs and stops in each period, so measuring
 * part of one would bias the result.
 */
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
        start = simulated_time(simulation.machine);
        const picos_t half =
            (picos_t)(fmax((whole_per_warm_up(&simulation, plan.brief) - 1) * (double)start,
                           (double)plan.least_measured) /
                      2);
        start = in_whole_periods(&simulation, start);
        replication->duration = start + 2 * in_whole_periods(&simulation, half);
    }
    simulated_run_until(simulation.machine, start);

    const tally_t first = measure_until(&simulation, (start + replication->duration) / 2);
    replication->measured = measure_until(&simulation, replication->duration);
    replication->drift = tally_tps(&replication->measured) - tally_tps(&first);
    tally_add(&replication->measured, &first, 1);

    const tally_t whole = tally_so_far(&simulation);
    replication->too_short |= !has_settled(&simulation, &whole, plan.brief ? brief : usual);
    if (!simulation_finish(&simulation, failure))
        return false;
    if (plan.duration == 0 &&
        (start < LONGEST_WARM_UP / 2 ? whole.transactions <= 0
                                     : replication->measured.transactions <= MIN_PROGRESS))
        return fail(failure, FAILURE_INPUT,
                    "no transaction got any further in %.0f simulated seconds; check the "
                    "workload's steps, the costs and the disk's speed",
                    replication->measured.time / (double)PICOS_PER_SECOND);
    return true;
}
