/* Infers a machine's cores, L3 groups and sockets from the latencies between all pairs of CPUs. */
#ifndef WALSIM_FORMATS_TOPOLOGY_LATENCY_H
#define WALSIM_FORMATS_TOPOLOGY_LATENCY_H

#include "formats/topology/survey.h"

typedef struct {
    int cpus;            /* at least 2 */
    double *nanoseconds; /* for each pair, at latency_index; all above zero */
} latency_matrix_t;

static inline size_t latency_index(int a, int b)
{
    size_t high = (size_t)(a > b ? a : b);
    return high * (high - 1) / 2 + (size_t)(a > b ? b : a);
}

/* Sets the survey's counts and transfers. */
void latency_infer(const latency_matrix_t *latencies, survey_t *survey);

#endif
