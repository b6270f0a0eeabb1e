/*
 * A backend that prunes a page looks up the page's last writer in the CLOG. In a large table that
 * transaction is old: its age is exponential, with a mean of the table's pages over its update
 * rate. Filling the CLOG's buffers with such pages takes millions of transactions, so we compute
 * their steady state as buffer_pool.c does. Every page is evicted at the same age since its last
 * use, which is the age that just fills the cache.
 */
#include "model/steady/clog_cache.h"

#include <math.h>

#include "model/xact/xact.h"

/* That age is found by bisection of its logarithm, between these numbers of transactions. */
#define MIN_EVICTION_AGE 1e-3
#define MAX_EVICTION_AGE 1e30

/* Transactions' ages, in CLOG pages, are grouped in bands that widen by a constant factor. */
#define FIRST_BAND 0.5
#define BAND_GROWTH 1.15

enum {
    BISECTION_STEPS = 32,
    BANDS = 80 /* up to 2^31 IDs */
};

typedef struct {
    double from;
    double to;
    double rate; /* look-ups of each of its pages, for each transaction ID */
} band_t;

static double share_in(const table_t *table, const band_t *band)
{
    const double mean_age = table->pages / table->updates / XIDS_PER_CLOG_PAGE;
    return exp(-band->from / mean_age) - exp(-band->to / mean_age);
}

static void make_bands(const workload_t *workload, band_t *bands)
{
    for (int b = 0; b < BANDS; b++) {
        const double from = b == 0 ? 0 : bands[b - 1].to;

        bands[b] = (band_t){from, fmax(from * BAND_GROWTH, from + FIRST_BAND), 0};
        for (int i = 0; i < workload->table_count; i++)
            if (workload->tables[i].updates > 0)
                bands[b].rate += workload->tables[i].updates *
                                 share_in(&workload->tables[i], &bands[b]) / (bands[b].to - from);
    }
}

static double pages_cached(const band_t *bands, double eviction_age)
{
    double pages = 0;
    for (int b = 0; b < BANDS; b++)
        pages -= (bands[b].to - bands[b].from) * expm1(-bands[b].rate * eviction_age);
    return pages;
}

void clog_cache_set_misses(workload_t *workload, int buffers)
{
    band_t bands[BANDS];
    double low = MIN_EVICTION_AGE;
    double high = MAX_EVICTION_AGE;

    make_bands(workload, bands);
    if (pages_cached(bands, high) <= buffers)
        return;
    for (int i = 0; i < BISECTION_STEPS; i++) {
        const double eviction_age = sqrt(low * high);
        if (pages_cached(bands, eviction_age) > buffers)
            high = eviction_age;
        else
            low = eviction_age;
    }
    for (table_t *table = workload->tables; table < workload->tables + workload->table_count;
         table++)
        for (int b = 0; b < BANDS && table->updates > 0; b++)
            table->clog_miss_share += share_in(table, &bands[b]) * exp(-bands[b].rate * high);
}
