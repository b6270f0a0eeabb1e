/* Many variants of scenarios, as a fit or an ensemble needs them. */
#ifndef WALSIM_SIM_STUDY_BATCH_H
#define WALSIM_SIM_STUDY_BATCH_H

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

enum {
    BRIEFLY = -1 /* in place of a number of replications: one, and a brief one */
};

/* Simulates all on the same random numbers. With no `replications`, as the options say. */
bool batch_run(batch_t *batch, const simulator_t *simulator, int replications, const char *stage,
               failure_t *failure);

void batch_free(batch_t *batch);

/* The logarithm of TPS, finite even if nothing committed. */
double log_tps(double tps);

/* The standard error of a result's log TPS, or 0 if it has no interval. */
double result_error(const result_t *result);

#endif
