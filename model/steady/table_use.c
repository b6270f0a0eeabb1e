/*
 * Walks a workload's steps to count the mean look-ups and updates of each table. The steady states
 * of the caches are computed from these counts.
 */
#include "model/steady/table_use.h"

#include <math.h>

static void count_descent(const workload_t *workload, int index, double times,
                          table_counts_t *counts)
{
    for (int level = index; level != NO_TABLE; level = workload->tables[level].above)
        if (workload->tables[level].ends == 0 || level != index)
            counts->look_ups[level] += times;
}

static void count_step(const workload_t *workload, const step_t *step, double times,
                       table_counts_t *counts)
{
    const double fresh = step->pick == PICK_RANDOM ? times : 0;
    const int first_index = workload->tables[step->table].next_index;
    const double entries = step->kind == STEP_INSERT_ROW ? times : times * step->indexed;

    if (step->kind == STEP_READ_PAGE || step->kind == STEP_INSERT || step_finds_row(step->kind))
        counts->look_ups[step->table] += fresh;
    if (step_finds_row(step->kind))
        count_descent(workload, first_index, fresh, counts);
    if (step->kind == STEP_UPDATE || step->kind == STEP_DELETE) {
        counts->updates[step->table] += times;
        counts->pages_updated[step->table] += step->pick == PICK_NEXT ? 0 : times;
    }
    for (int index = first_index; index != NO_TABLE; index = workload->tables[index].next_index)
        count_descent(workload, index, entries, counts);
}

/*
 * Adds the counts for running these steps `times` times. Returns the probability that they leave a
 * transaction ID uncommitted.
 */
/* NOLINTNEXTLINE(misc-no-recursion) */
static double count_steps(const workload_t *workload, const step_t *step, const step_t *end,
                          double times, table_counts_t *counts)
{
    double chance = 0;

    for (; step < end; step += 1 + step->body) {
        const double turns = step->kind == STEP_CHOOSE ? 1 : step->amount;
        double own = step_assigns_xid(step->kind);

        if (step->body > 0)
            own = fmin(turns, 1) *
                  count_steps(workload, step + 1, step + 1 + step->body, times * turns, counts);
        else if (step->table != NO_TABLE)
            count_step(workload, step, times, counts);
        chance += step->kind == STEP_CASE ? own : own * (1 - chance);
        counts->xids += step->kind == STEP_SAVEPOINT ? times : 0;
        if (step->kind == STEP_COMMIT) {
            counts->xids += times * chance;
            chance = 0;
        }
    }
    return chance;
}

void table_use_count(workload_t *workload, table_counts_t *counts)
{
    *counts = (table_counts_t){.xids = 0};
    const double open =
        count_steps(workload, workload->steps, workload->steps + workload->step_count, 1, counts);

    counts->xids += open;
    for (int i = 0; i < workload->table_count; i++) {
        if (counts->updates[i] == 0)
            continue;
        workload->tables[i].updates = counts->updates[i] / counts->xids;
        workload->tables[i].update_share =
            counts->pages_updated[i] / fmax(counts->look_ups[i], counts->updates[i]);
    }
}
