/*
 * Working through the scenarios of a question, a few at a time, so that rows can be handed over as
 * they are done. The goals that predict, recommend, explain and compare differ only in their
 * method.
 */
#ifndef WALSIM_API_EVALUATION_H
#define WALSIM_API_EVALUATION_H

#include "api/question.h"

typedef struct evaluation evaluation_t;

typedef struct {
    size_t at_once; /* scenarios for each process: enough for many threads, and little to lose */
    double studies; /* the work for each scenario, in studies of one */
    size_t finding_size;
    /* Fills in the findings of `count` distinct scenarios, from `first` on. */
    bool (*study)(const evaluation_t *evaluation, size_t first, size_t count,
                  const study_options_t *options, failure_t *failure);
    /* Puts the settings that tell a distinct scenario from the others. May be NULL. */
    void (*put_settings)(const evaluation_t *evaluation, size_t index, walsim_table_t *table);
    /* Adds the rows of a distinct scenario to the answer's tables. */
    void (*put)(const evaluation_t *evaluation, size_t index, answer_t *answer);
} method_t;

/* Where rows go as they are done. */
typedef struct {
    bool (*take)(void *context, answer_t *answer, failure_t *failure); /* may be NULL */
    void *context;
    bool empties; /* the answer's tables, so that a long one needs little memory */
} row_sink_t;

struct evaluation {
    const question_t *question;
    const method_t *method;
    row_sink_t sink;        /* at first, the host's callback */
    setting_list_t columns; /* the settings that are varied from one answer to the next */
    conflict_t conflict;    /* of a measurement with the simulation */

    /* Equal scenarios are simulated once. `of` leads from the question's to the distinct ones. */
    size_t *of;
    size_t asked;
    scenario_t *scenarios;
    size_t count;
    scenario_t *patches; /* of a comparison, in which `scenarios` are the bases */

    size_t group;   /* the scenarios in a row that one finding is about: 1, unless across cases */
    void *findings; /* of the method's type */
};

/* Resolves every scenario, and simulates none. Close it even after a failure. */
bool evaluation_open(evaluation_t *evaluation, const question_t *question, const method_t *method,
                     failure_t *failure);

/* Works out the question's scenarios from `first` on. With a NULL `answer`, it makes no rows. */
bool evaluation_run(evaluation_t *evaluation, size_t first, answer_t *answer, failure_t *failure);

void evaluation_close(evaluation_t *evaluation);

/* Adds the summary, and then all the rows or, for the option dry_run, only their settings. */
bool evaluation_answer(evaluation_t *evaluation, answer_t *answer, failure_t *failure);

/* Opens, answers and closes. */
bool evaluate(const question_t *question, const method_t *method, answer_t *answer,
              failure_t *failure);

/* The usual put_settings. */
void evaluation_put_scenario(const evaluation_t *evaluation, size_t index, walsim_table_t *table);

#endif
