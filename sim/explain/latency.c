/*
 * A short simulation ends before its slowest transactions do, and leaving those out would make the
 * tail look too good. So we treat them as censored, and use the Kaplan-Meier estimator, which
 * counts each transaction for as long as it is known to have lasted.
 */
#include "sim/explain/latency.h"

#include <math.h>

/* A percentile needs this many transactions at or beyond it. */
#define FEWEST_BEYOND 5

void latencies_add(latencies_t *latencies, picos_t duration, bool finished)
{
    const double doublings = log2(fmax(1, (double)duration / (double)PICOS_PER_NS));
    const int bucket = (int)fmin(doublings * BUCKETS_PER_DOUBLING, LATENCY_BUCKETS - 1);

    (finished ? latencies->finished : latencies->cut_off)[bucket]++;
}

void latencies_merge(latencies_t *sum, const latencies_t *part)
{
    for (int i = 0; i < LATENCY_BUCKETS; i++) {
        sum->finished[i] += part->finished[i];
        sum->cut_off[i] += part->cut_off[i];
    }
}

double latencies_percentile(const latencies_t *latencies, double fraction)
{
    double left = 0;
    double unfinished = 1;

    for (int i = 0; i < LATENCY_BUCKETS; i++)
        left += latencies->finished[i] + latencies->cut_off[i];
    if (left * (1 - fraction) < FEWEST_BEYOND)
        return NAN;
    for (int i = 0; i < LATENCY_BUCKETS && left >= FEWEST_BEYOND; i++) {
        unfinished *= 1 - latencies->finished[i] / left;
        if (unfinished <= 1 - fraction)
            return exp2((i + 0.5) / BUCKETS_PER_DOUBLING) * (double)PICOS_PER_NS;
        left -= latencies->finished[i] + latencies->cut_off[i];
    }
    return NAN;
}
