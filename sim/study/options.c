/* The defaults of a study's options, and the values derived from them. */
#include "sim/study/options.h"

#include <math.h>
#include <omp.h>

#include "sim/study/job.h"

double study_precision(const study_options_t *options)
{
    return options->precision > 0 ? options->precision : STUDY_DEFAULT_PRECISION;
}

double study_effort(const study_options_t *options)
{
    return pow(fmax(1, STUDY_DEFAULT_PRECISION / study_precision(options)), 2);
}

int study_threads(const study_options_t *options)
{
    return options->threads > 0 ? options->threads : omp_get_max_threads();
}

size_t study_processes(const study_options_t *options)
{
    return options->remote != NULL ? 1 + (size_t)options->remote->processes : 1;
}

seed_t study_seed(const study_options_t *options, int replication)
{
    return seed_derive(options->seed, (uint64_t)replication);
}

picos_t study_duration(const study_options_t *options)
{
    return (picos_t)ceil(options->duration) * PICOS_PER_NS;
}
