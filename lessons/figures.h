/*
 * The figures of a lesson. RUN.NAME is a run's setting or a column of its result. In text, braces
 * hold arithmetic over those, as in {many.tps / one.tps as times}; a check compares two such.
 */
#ifndef WALSIM_LESSONS_FIGURES_H
#define WALSIM_LESSONS_FIGURES_H

#include "api/columns.h"
#include "lessons/lesson.h"

typedef struct {
    const lesson_t *lesson;
    /* One for each run. Both are NULL while a lesson is being read, and only its form is checked.
     */
    const scenario_t *scenarios;
    const result_t *results;
    run_set_t needed;   /* the runs whose results have been read */
    metric_set_t shown; /* the columns that have been read */
    /* The TPS of these runs is taken at one end of its interval, and not at its mean. */
    run_set_t lowered;
    run_set_t raised;
} figures_t;

typedef struct {
    char text[2 * PARAGRAPH_SIZE];
} paragraph_t;

typedef struct {
    bool holds;
    bool is_firm;                   /* it also holds wherever in its interval each run's TPS lies */
    char objection[PARAGRAPH_SIZE]; /* the first condition that fails, and what was found */
} check_outcome_t;

bool figures_fill(figures_t *figures, const char *text, paragraph_t *filled, failure_t *failure);

/* Works out arithmetic. The value is NAN if a figure in it does not exist. */
bool figures_value(figures_t *figures, const char *text, double *value, failure_t *failure);

/* The TPS that the lesson's law expects of a run: RUN.law. */
double figures_law(const figures_t *figures, int run);

/* The runs through which that law is drawn. */
void figures_law_points(const figures_t *figures, law_point_t points[LAW_COUNT]);

/* Conditions are `A < B`, `A > B` and `RUN.bottleneck is [not] CAUSE`, joined with "and". */
bool figures_check(figures_t *figures, const char *check, check_outcome_t *finding,
                   failure_t *failure);

/* Finds a column of the results by its name. The failure suggests the nearest. */
bool metric_lookup(const char *name, metric_t *metric, failure_t *failure);

/* A column of a result: a percentage if it is a share. */
cell_t cell_of_metric(const result_t *result, metric_t metric);

#endif
