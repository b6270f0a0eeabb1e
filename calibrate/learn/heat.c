/*
 * If N rows are equally likely, two visits go to the same one with a chance of 1/N. So the pairs
 * that do tell N, as in the birthday problem. Rows that are visited far more often than that allows
 * are the hot ones, and are counted apart.
 *
 * Only visits that are near in time can wait for each other, and today's hot row may be cold
 * tomorrow. So the visits are taken in windows, of which the median one counts.
 */
#include "calibrate/learn/heat.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#define DEVIATIONS 4.0 /* by which a hot row's count lies above a Poisson count, plus as many */
#define LEAST_SKEW 0.25
#define STEEPEST_SKEW 5.0
#define LEAST_OVERLAP 0.25 /* of the meetings that two series would have if they were alike */

enum {
    WINDOW = 4000, /* visits: more than a server has backends that run at once */
    EXACT_RANKS = 32,
    HALVINGS = 20,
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

/* Some rows, their visits, and the pairs of those that are to one row. */
typedef struct {
    double rows;
    double visits;
    double pairs;
} crowd_t;

static crowd_t crowd_of(const uint32_t *counts, guint rows)
{
    crowd_t crowd = {rows, 0, 0};

    for (guint i = 0; i < rows; i++) {
        crowd.visits += counts[i];
        crowd.pairs += counts[i] * (counts[i] - 1.0) / 2;
    }
    return crowd;
}

static double meeting_of(crowd_t crowd)
{
    return crowd.visits > 1 ? 2 * crowd.pairs / (crowd.visits * (crowd.visits - 1)) : 0;
}

/* The sum of rank to the power of -skew. Beyond the first ranks, an integral stands for it. */
static double power_sum(double rows, double skew)
{
    const double first = fmin(rows, EXACT_RANKS);
    const double rise = skew == 1 ? 1e-9 : 1 - skew;
    double sum = (pow(rows + 0.5, rise) - pow(first + 0.5, rise)) / rise;

    for (int rank = 1; rank <= (int)first; rank++)
        sum += pow(rank, -skew);
    return sum;
}

double skew_for(double rows, double meeting)
{
    double skew = 0;

    for (int i = 1; i <= HALVINGS; i++) {
        const double trial = skew + ldexp(STEEPEST_SKEW, -i);

        if (power_sum(rows, 2 * trial) < meeting * pow(power_sum(rows, trial), 2))
            skew = trial;
    }
    return rows > 1 && skew >= LEAST_SKEW ? skew : 0;
}

/* The most rows that each stand out from all the colder ones. `counts` ascend. */
static guint count_hot(const uint32_t *counts, guint rows)
{
    crowd_t cold = crowd_of(counts, 1);

    for (guint i = 1; i < rows; i++) {
        /* The other visits that a visited row has, on average. */
        const double usual = 2 * cold.pairs / cold.visits;

        if (counts[i] > usual + DEVIATIONS * (sqrt(usual) + 1))
            return rows - i;
        cold.visits += counts[i];
        cold.pairs += counts[i] * (counts[i] - 1.0) / 2;
    }
    return 0;
}

static heat_t heat_of_counts(const uint32_t *counts, guint rows)
{
    const guint hot_rows = count_hot(counts, rows);
    const crowd_t all = crowd_of(counts, rows);
    const crowd_t cold = crowd_of(counts, rows - hot_rows);
    const crowd_t hot = crowd_of(counts + rows - hot_rows, hot_rows);
    heat_t heat = {.rows = INFINITY,
                   .hot_rows = hot_rows,
                   .visits = all.visits,
                   .seen = rows,
                   .top_share = counts[rows - 1] / all.visits,
                   .meeting = meeting_of(all)};

    if (cold.pairs >= FEWEST_PAIRS)
        heat.rows = fmax(cold.rows, round(1 / meeting_of(cold))) + hot_rows;
    /* The other visits go to all the rows, so some of them fall on the hot ones too. */
    heat.hot_share =
        fmax(0, (hot.visits / all.visits - hot_rows / heat.rows) / (1 - hot_rows / heat.rows));
    heat.skew = skew_for(hot_rows, meeting_of(hot));
    return heat;
}

static heat_t heat_of_window(const GArray *visits, guint first, guint count)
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

static int by_meeting(const void *left, const void *right)
{
    const heat_t *a = left;
    const heat_t *b = right;
    return (a->meeting > b->meeting) - (a->meeting < b->meeting);
}

heat_t heat_of(const GArray *visits)
{
    const guint windows = MAX(1, visits->len / WINDOW);
    const guint each = visits->len / windows;

    if (visits->len == 0)
        return (heat_t){.rows = INFINITY};

    g_autofree heat_t *heats = g_new(heat_t, windows);
    for (guint i = 0; i < windows; i++)
        heats[i] = heat_of_window(visits, i * each, each);
    qsort(heats, windows, sizeof *heats, by_meeting);
    return heats[windows / 2]; /* NOLINT(clang-analyzer-unix.Malloc): heats is g_autofree */
}

/* The pairs of a visit from each series that are to one row. */
static double count_meetings(const uint32_t *one, guint ones, const uint32_t *other, guint others)
{
    double meetings = 0;

    for (guint i = 0, from = 0, to = 0; i < ones; i++) {
        while (from < others && other[from] < one[i])
            from++;
        while (to < others && other[to] <= one[i])
            to++;
        meetings += to - from;
    }
    return meetings;
}

bool heat_differs(const GArray *one, const GArray *other)
{
    const double m = one->len;
    const double n = other->len;

    if (m < 2 || n < 2)
        return false;

    g_autofree uint32_t *a = sorted(one, 0, one->len);
    g_autofree uint32_t *b = sorted(other, 0, other->len);
    const double within_one = (count_meetings(a, one->len, a, one->len) - m) / (m * (m - 1));
    const double within_other = (count_meetings(b, other->len, b, other->len) - n) / (n * (n - 1));
    const double expected = LEAST_OVERLAP * m * n * fmax(within_one, within_other);

    return expected >= FEWEST_PAIRS && count_meetings(a, one->len, b, other->len) < expected;
}
