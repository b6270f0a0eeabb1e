/*
 * Estimates the number of rows from collisions, as in the birthday problem. If N rows are equally
 * likely, two visits go to the same one with probability 1/N, so the number of colliding pairs
 * gives N. Rows that are visited far more often than that would explain are the hot rows, and are
 * counted separately.
 *
 * Transactions can wait for each other only if their visits are close in time, and a hot row may
 * later turn cold. So the visits are split into windows, and we use the window with the median
 * collision rate.
 */
#include "calibrate/learn/heat.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/*
 * A row is hot if its count exceeds the Poisson mean by this many times (standard deviation + 1).
 */
#define HOT_ROW_SD 4.0
#define MIN_SKEW 0.25
#define MAX_SKEW 5.0
#define MIN_OVERLAP 0.25 /* of the collisions that two series would have if they were alike */

enum {
    WINDOW = 4000, /* visits: more than a server has backends that run at once */
    EXACT_RANKS = 32,
    BISECTION_STEPS = 20,
};

static int by_number(const void *left, const void *right)
{
    const uint32_t *a = left;
    const uint32_t *b = right;
    return (*a > *b) - (*a < *b);
}

static uint32_t *sorted(const GArray *visits, guint first, guint count)
{
    uint32_t *rows = g_memdup2(&g_array_index(visits, uint32_t, first), count * sizeof *rows);
    qsort(rows, count, sizeof *rows, by_number);
    return rows;
}

/* A set of rows, the number of visits to them, and the number of colliding pairs of visits. */
typedef struct {
    double rows;
    double visits;
    double pairs;
} row_set_t;

static row_set_t row_set_of(const uint32_t *counts, guint rows)
{
    row_set_t set = {rows, 0, 0};

    for (guint i = 0; i < rows; i++) {
        set.visits += counts[i];
        set.pairs += counts[i] * (counts[i] - 1.0) / 2;
    }
    return set;
}

static double collision_rate_of(row_set_t set)
{
    return set.visits > 1 ? 2 * set.pairs / (set.visits * (set.visits - 1)) : 0;
}

/* The sum of rank^-skew over all rows. After the first ranks, an integral approximates it. */
static double power_sum(double rows, double skew)
{
    const double first = fmin(rows, EXACT_RANKS);
    const double rise = skew == 1 ? 1e-9 : 1 - skew;
    double sum = (pow(rows + 0.5, rise) - pow(first + 0.5, rise)) / rise;

    for (int rank = 1; rank <= (int)first; rank++)
        sum += pow(rank, -skew);
    return sum;
}

double skew_for(double rows, double collision_rate)
{
    double skew = 0;

    for (int i = 1; i <= BISECTION_STEPS; i++) {
        const double trial = skew + ldexp(MAX_SKEW, -i);

        if (power_sum(rows, 2 * trial) < collision_rate * pow(power_sum(rows, trial), 2))
            skew = trial;
    }
    return rows > 1 && skew >= MIN_SKEW ? skew : 0;
}

/*
 * Returns the number of hot rows: those from the first count that stands out from all lower ones.
 * `counts` is in ascending order.
 */
static guint count_hot(const uint32_t *counts, guint rows)
{
    row_set_t cold = row_set_of(counts, 1);

    for (guint i = 1; i < rows; i++) {
        /* The mean number of other visits to the row of a given visit. */
        const double usual = 2 * cold.pairs / cold.visits;

        if (counts[i] > usual + HOT_ROW_SD * (sqrt(usual) + 1))
            return rows - i;
        cold.visits += counts[i];
        cold.pairs += counts[i] * (counts[i] - 1.0) / 2;
    }
    return 0;
}

static row_heat_t heat_of_counts(const uint32_t *counts, guint rows)
{
    const guint hot_rows = count_hot(counts, rows);
    const row_set_t all = row_set_of(counts, rows);
    const row_set_t cold = row_set_of(counts, rows - hot_rows);
    const row_set_t hot = row_set_of(counts + rows - hot_rows, hot_rows);
    row_heat_t heat = {.rows = INFINITY,
                       .hot_rows = hot_rows,
                       .visits = all.visits,
                       .seen = rows,
                       .top_share = counts[rows - 1] / all.visits,
                       .collision_rate = collision_rate_of(all)};

    if (cold.pairs >= MIN_COLLISIONS)
        heat.rows = fmax(cold.rows, round(1 / collision_rate_of(cold))) + hot_rows;
    /* Uniform visits fall on the hot rows too, so subtract those from the hot share. */
    heat.hot_share =
        fmax(0, (hot.visits / all.visits - hot_rows / heat.rows) / (1 - hot_rows / heat.rows));
    heat.skew = skew_for(hot_rows, collision_rate_of(hot));
    return heat;
}

static row_heat_t heat_of_window(const GArray *visits, guint first, guint count)
{
    g_autofree uint32_t *rows = sorted(visits, first, count);
    g_autofree uint32_t *counts = g_new0(uint32_t, count);
    guint seen = 0;

    for (guint i = 0; i < count; i++) {
        seen += i == 0 || rows[i] != rows[i - 1];
        counts[seen - 1]++;
    }
    qsort(counts, seen, sizeof *counts, by_number);
    return heat_of_counts(counts, seen);
}

static int by_collision_rate(const void *left, const void *right)
{
    const row_heat_t *a = left;
    const row_heat_t *b = right;
    return (a->collision_rate > b->collision_rate) - (a->collision_rate < b->collision_rate);
}

row_heat_t heat_of(const GArray *visits)
{
    const guint windows = MAX(1, visits->len / WINDOW);
    const guint each = visits->len / windows;

    if (visits->len == 0)
        return (row_heat_t){.rows = INFINITY};

    g_autofree row_heat_t *heats = g_new(row_heat_t, windows);
    for (guint i = 0; i < windows; i++)
        heats[i] = heat_of_window(visits, i * each, each);
    qsort(heats, windows, sizeof *heats, by_collision_rate);
    return heats[windows / 2]; /* NOLINT(clang-analyzer-unix.Malloc): heats is g_autofree */
}

/* Counts the pairs, of one visit from each sorted series, that go to the same row. */
static double count_collisions(const uint32_t *one, guint ones, const uint32_t *other, guint others)
{
    double collisions = 0;

    for (guint i = 0, from = 0, to = 0; i < ones; i++) {
        while (from < others && other[from] < one[i])
            from++;
        while (to < others && other[to] <= one[i])
            to++;
        collisions += to - from;
    }
    return collisions;
}

bool heat_differs(const GArray *one, const GArray *other)
{
    const double m = one->len;
    const double n = other->len;

    if (m < 2 || n < 2)
        return false;

    g_autofree uint32_t *a = sorted(one, 0, one->len);
    g_autofree uint32_t *b = sorted(other, 0, other->len);
    const double within_one = (count_collisions(a, one->len, a, one->len) - m) / (m * (m - 1));
    const double within_other =
        (count_collisions(b, other->len, b, other->len) - n) / (n * (n - 1));
    const double expected = MIN_OVERLAP * m * n * fmax(within_one, within_other);

    return expected >= MIN_COLLISIONS && count_collisions(a, one->len, b, other->len) < expected;
}
