/* What a question comes to: findings for each of its scenarios, and rows that hold them. */
#ifndef WALSIM_API_ANSWER_H
#define WALSIM_API_ANSWER_H

#include "api/question.h"
#include "api/table.h"
#include "render/words/words.h"

typedef walsim_answer_t answer_t;

struct walsim_answer {
    walsim_goal_t goal;
    setting_list_t columns; /* as in the question */
    setting_list_t searched;
    bool all;
    bool by_case;
    bool sensitivity;
    conflict_t conflict; /* of a measurement with the simulation */

    /* Equal scenarios are simulated once. `of` leads from the question's to the distinct ones. */
    size_t *of;
    size_t asked;
    scenario_t *scenarios;
    size_t count;

    /* The one that the goal fills, for each distinct scenario. */
    result_t *results;
    recommendation_t *recommendations;
    explanation_t *explanations;
    comparison_t *comparisons;
    scenario_t *patches;              /* for a comparison, in which `scenarios` are the bases */
    setting_list_t sided[SIDE_COUNT]; /* the settings that each was given... */
    phrase_t sides[SIDE_COUNT];       /* ...and how: "locks=64" */

    /* Across cases there is one finding for each `group` scenarios in a row. Otherwise it is 1. */
    size_t group;
    across_t *acrosses;

    output_table_t table; /* for programs */
};

/* walsim_ask is these two. The first resolves every scenario, and simulates none. */
answer_t *answer_open(const question_t *question, failure_t *failure);

/* Gives rows to the question's scenarios from `first` on. */
bool answer_work_out(answer_t *answer, const question_t *question, size_t first,
                     failure_t *failure);

/* rows.c: puts the settings that tell a distinct scenario from others. */
void answer_put_settings(answer_t *answer, size_t index);

/* Adds the rows of one distinct scenario. */
void answer_put_rows(answer_t *answer, size_t index, catalog_t *catalog);

/* Where a setting's value comes from. */
const char *setting_source(catalog_t *catalog, const scenario_t *scenario, setting_id_t id);

/* Puts a comparison's varied settings, for people too. */
void put_compared(output_table_t *table, const answer_t *answer, size_t index);

#endif
