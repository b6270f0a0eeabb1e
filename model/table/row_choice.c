/* Which row a transaction wants. This is the application's choice, and no part of PostgreSQL. */
#include <math.h>

#include "model/server.h"

#define SCATTER UINT64_C(2654435761) /* a prime, by which hot rows are spread over the pages */

/* The integral of x to the power of -skew, from 1 on. */
static double area(double x, double skew)
{
    return skew == 1 ? log(x) : expm1((1 - skew) * log(x)) / (1 - skew);
}

static double area_inverse(double y, double skew)
{
    return exp(skew == 1 ? y : log1p((1 - skew) * y) / (1 - skew));
}

/*
 * A rank from 1 to `count` by Zipf's law, and about its probability. This is Hoermann and
 * Derflinger's rejection-inversion, which rarely needs a second draw.
 */
static double draw_rank(task_t *task, double count, double skew, double *chance)
{
    const double first = area(1.5, skew) - 1;
    const double whole = area(count + 0.5, skew) - first;

    for (;;) {
        const double y = first + whole * machine_random(task, STREAM_WORK);
        const double rank = fmin(fmax(round(area_inverse(y, skew)), 1), count);
        const double weight = pow(rank, -skew);

        *chance = weight / whole;
        if (rank == 1 || skew == 0 || y >= area(rank + 0.5, skew) - weight)
            return rank;
    }
}

void table_seek_at_random(proc_t *proc, int table)
{
    const table_t *kind = table_of(proc, table);
    double chance = 0;

    if (kind->hot_share == 0 || machine_random(proc->task, STREAM_WORK) >= kind->hot_share) {
        table_seek(proc, table, machine_random(proc->task, STREAM_WORK));
        return;
    }
    /* Each copy of the table has hot rows of its own. */
    const double copy = floor(kind->copies * machine_random(proc->task, STREAM_WORK));
    const double rows = ceil(kind->rows / kind->copies);
    const uint64_t rank = (uint64_t)draw_rank(proc->task, kind->hot_rows, kind->skew, &chance);

    table_seek(proc, table,
               (copy + ((double)(rank * SCATTER % (uint64_t)rows) + 0.5) / rows) / kind->copies);
    proc->tables[table].heat += kind->hot_share * chance * kind->pages / kind->copies;
}
