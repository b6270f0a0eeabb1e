/* Many variants of scenarios, as a fit needs them. */
#ifndef WALSIM_CALIBRATE_FIT_BATCH_H
#define WALSIM_CALIBRATE_FIT_BATCH_H

#include "sim/study/study.h"

/* What runs them: study_run, or in a test a formula. */
typedef struct {
    bool (*run)(const scenario_t *scenarios, size_t count, const study_options_t *options,
                result_t *results, failure_t *failure);
    study_options_t options;
    /* Names the work that follows. May be NULL. */
    void (*announce)(void *context, const char *stage);
    void *announce_context;
} simulator_t;

void simulator_announce(const simulator_t *simulator, const char *stage);

/* Scenarios that are simulated side by side. Starts out as {0}. */
typedef struct {
    scenario_t *scenarios;
    result_t *results;
    size_t count;
    size_t capacity;
    bool out_of_memory;
} batch_t;

/* A lack of memory is remembered, and reported by batch_run. */
void batch_add(batch_t *batch, const scenario_t *scenario);

/* How well each scenario of a batch is simulated. */
typedef struct {
    int replications; /* 0: as the options say */
    bool brief;
} thoroughness_t;

/* Simulates all on the same random numbers. */
bool batch_run(batch_t *batch, const simulator_t *simulator, thoroughness_t thoroughness,
               const char *stage, failure_t *failure);

void batch_free(batch_t *batch);

#endif
