/* How a study is to be run. */
#ifndef WALSIM_SIM_STUDY_OPTIONS_H
#define WALSIM_SIM_STUDY_OPTIONS_H

#include <stddef.h>

#include "scenario/uncertainty.h"
#include "sim/hardware/simulated.h"

#define STUDY_DEFAULT_PRECISION 0.02
#define STUDY_MAX_DURATION (1800 * SECOND)

enum {
    STUDY_MAX_REPLICATIONS = 10000
};

typedef struct {
    uint64_t seed;
    int threads;      /* 0: OpenMP's default */
    double precision; /* the 95% interval's half-width as a share of TPS; 0: the default */
    double duration;  /* nanoseconds of each replication, warm-up included; 0: the study decides */
    int replications; /* 0: until the precision is reached, or a few when a duration is given */
    bool brief;       /* keep replications short, because only the mean of many will be used */
    /* The server is a live one, so its clients are a given load and not a choice. */
    bool is_observed;

    const uncertainty_t *uncertainty; /* of a fit, which every interval then covers; may be NULL */
    /* A machine whose runs the discrepancy must not be estimated from; may be NULL. */
    const char *left_out;
    notes_t *notes;              /* receives warnings; may be NULL */
    const struct search *search; /* what a recommendation may choose from; NULL: the default */
    const struct remote *remote; /* other processes that share the work (job.h); may be NULL */
    /* Called after each replication, by one thread at a time. `planned` can grow. May be NULL. */
    void (*progress)(void *context, size_t done, size_t planned);
    void *progress_context;
} study_options_t;

/* Returns the options for an internal study, which uses no fit and leaves no warnings. */
static inline study_options_t study_without_fit(study_options_t options)
{
    options.uncertainty = NULL;
    options.notes = NULL;
    return options;
}

/* The precision that was asked for, or the default. */
double study_precision(const study_options_t *options);

/* The work needed for that precision, as a multiple of the work for the default. At least 1. */
double study_effort(const study_options_t *options);

/* Whether the user has fixed how much to simulate, so that no precision is aimed at. */
static inline bool study_is_fixed(const study_options_t *options)
{
    return options->replications > 0 || (options->duration > 0 && options->precision == 0);
}

/* The threads that simulate in this process. */
int study_threads(const study_options_t *options);

/* The processes that simulate, this one included. */
size_t study_processes(const study_options_t *options);

/* The seed of the nth replication, counted from 0. It is the same for every scenario. */
seed_t study_seed(const study_options_t *options, int replication);

picos_t study_duration(const study_options_t *options);

#endif
