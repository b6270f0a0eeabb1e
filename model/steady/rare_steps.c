/*
 * A batch job that runs once in 100,000 transactions can be half of a server's work, but a
 * simulation of a few thousand transactions would never meet it. So a `sometimes` or a `case` that
 * is far heavier than a mean transaction is cut into parts, each of which comes up that much more
 * often. The mean work stays the same, and with it the throughput. What is lost is the length of
 * one such transaction, and of the stall that it may cause.
 */
#include "model/steady/rare_steps.h"

#include <math.h>

/* In mean transactions. A part then occurs in under 1% of them, so it does not set the p99. */
#define HEAVIEST_PART 125.0

/* A share of the mean work. Missing a smaller block would move the TPS by less than its noise. */
#define NOTABLE_SHARE 0.005

#define SMALLEST_CUT_RECORD 65536.0

static step_t *after(step_t *step)
{
    return step + 1 + step->body;
}

static bool is_by_chance(const step_t *step)
{
    return step->kind == STEP_SOMETIMES || step->kind == STEP_CASE;
}

/* How often a block's body is run, each time that the block is reached. */
static double runs_of(const step_t *block)
{
    if (block->kind == STEP_REPEAT)
        return round(block->amount);
    return is_by_chance(block) ? block->amount : 1;
}

/* In cycles. The waits are 0 where only the work of the CPUs is weighed. */
typedef struct {
    const model_costs_t *costs;
    double network_wait;
    double flush_wait;
} weights_t;

/* A rough estimate in cycles, which is only used to decide how to cut. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static double mean_work(step_t *step, const step_t *end, const weights_t *weights)
{
    const model_costs_t *costs = weights->costs;
    double work = 0;

    for (; step < end; step = after(step)) {
        if (step->body > 0)
            work += runs_of(step) * mean_work(step + 1, after(step), weights);
        else if (step->kind == STEP_ROUND_TRIP)
            work += step->amount * (costs->client + weights->network_wait);
        else if (step->kind == STEP_COMMIT)
            work += costs->page + weights->flush_wait;
        else if (step->kind == STEP_COMPUTE || step->kind == STEP_STATEMENT)
            work += step->amount;
        else /* about a cycle for each byte of a record */
            work += costs->page + (step_writes_record(step->kind) ? step->amount : 0);
    }
    return work;
}

/* Divides what can be divided. A step such as a commit stays whole in each part. */
static void cut(step_t *step, const step_t *end, double parts) /* NOLINT(misc-no-recursion) */
{
    for (; step < end; step = after(step)) {
        if (step->kind == STEP_REPEAT && runs_of(step) >= 1) {
            const double whole = runs_of(step);

            step->amount = fmax(1, round(whole / parts));
            if (step->amount == 1)
                cut(step + 1, after(step), fmax(1, parts / whole));
        } else if (step->kind == STEP_CHOOSE || step->kind == STEP_CASE) {
            cut(step + 1, after(step), parts);
        } else if (step->kind == STEP_SOMETIMES || step->kind == STEP_ROUND_TRIP ||
                   step->kind == STEP_COMPUTE || step->kind == STEP_STATEMENT) {
            step->amount /= parts;
        } else if (step->kind == STEP_INSERT && step->amount > SMALLEST_CUT_RECORD) {
            step->amount = fmax(SMALLEST_CUT_RECORD, round(step->amount / parts));
        }
    }
}

/* The cases of a choice must still add up to 1. */
static void rescale_cases(step_t *choose)
{
    double sum = 0;

    for (step_t *step = choose + 1; step < after(choose); step = after(step))
        sum += step->amount;
    for (step_t *step = choose + 1; step < after(choose); step = after(step))
        step->amount /= sum;
}

typedef struct {
    workload_t *workload;
    const weights_t *weights;
    double transaction; /* its mean work */
} spreader_t;

/* Returns whether it was cut. `reached` is how often a transaction reaches the block. */
static bool spread_block(const spreader_t *spreader, step_t *block, double reached)
{
    const double whole = mean_work(block + 1, after(block), spreader->weights);
    const double parts = fmin(whole / spreader->transaction / HEAVIEST_PART, 1 / block->amount);
    double part = whole;

    if (reached * block->amount * whole < NOTABLE_SHARE * spreader->transaction)
        return false;
    if (parts > 1) {
        cut(block + 1, after(block), parts);
        part = mean_work(block + 1, after(block), spreader->weights);
        block->amount = fmin(1, block->amount * whole / part);
    }
    spreader->workload->heaviest_block =
        fmax(spreader->workload->heaviest_block, part / spreader->transaction);
    return parts > 1;
}

/* Returns whether one of these steps itself was cut. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static bool spread(const spreader_t *spreader, step_t *step, const step_t *end, double reached)
{
    bool was_cut = false;

    for (; step < end; step = after(step)) {
        if (is_by_chance(step))
            was_cut |= spread_block(spreader, step, reached);
        if (spread(spreader, step + 1, after(step), reached * runs_of(step)) &&
            step->kind == STEP_CHOOSE)
            rescale_cases(step);
    }
    return was_cut;
}

static void spread_by(workload_t *workload, const weights_t *weights)
{
    const step_t *end = workload->steps + workload->step_count;
    const spreader_t spreader = {workload, weights, mean_work(workload->steps, end, weights)};

    if (spreader.transaction > 0)
        (void)spread(&spreader, workload->steps, end, 1);
}

/*
 * With few clients the waits limit throughput, and with many the CPUs do. So blocks are weighed
 * twice, without and with their waits.
 */
void rare_steps_spread(server_config_t *config, double picos_per_cycle, picos_t flush_time)
{
    const picos_t commit_wait =
        flush_time + (config->synchronous_commit > COMMIT_LOCAL
                          ? config->standby_round_trip_time + config->standby_flush_time
                          : 0);
    const weights_t with_waits = {
        &config->costs, (double)config->round_trip_time / picos_per_cycle,
        commits_wait_for_flush(config) ? (double)commit_wait / picos_per_cycle : 0};

    config->workload.heaviest_block = 0;
    spread_by(&config->workload, &(weights_t){.costs = &config->costs});
    spread_by(&config->workload, &with_waits);
}
