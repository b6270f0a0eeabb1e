/*
 * A batch is a list of scenarios that are simulated in one call. A fit needs many variants of the
 * same few scenarios, and handing them over together lets them run in parallel.
 */
#ifndef WALSIM_CALIBRATE_FIT_BATCH_H
#define WALSIM_CALIBRATE_FIT_BATCH_H

#include "sim/study/study.h"

/* The function that simulates a batch. It is study_run, except that tests put in a formula. */
typedef struct {
    bool (*run)(const scenario_t *scenarios, size_t count, const study_options_t *options,
                result_t *results, failure_t *failure);
    study_options_t options;
    /* Reports the stage of work that is about to start. May be NULL. */
    void (*announce)(void *context, const char *stage);
    void *announce_context;
} simulator_t;

void simulator_announce(const simulator_t *simulator, const char *stage);

/* The scenarios and, after batch_run, their results. Initialize it to {0}. */
typedef struct {
    scenario_t *scenarios;
    result_t *results;
    size_t count;
    size_t capacity;
    bool out_of_memory;
} batch_t;

/* Appends a scenario. If memory runs out, batch_run reports the failure. */
void batch_add(batch_t *batch, const scenario_t *scenario);

/* How much simulation each scenario of a batch gets. */
typedef struct {
    int replications; /* 0 means that the simulator's options decide */
    bool brief;
} batch_effort_t;

/* Simulates every scenario with the same random seeds (common random numbers). */
bool batch_run(batch_t *batch, const simulator_t *simulator, batch_effort_t effort,
               const char *stage, failure_t *failure);

void batch_free(batch_t *batch);

#endif
