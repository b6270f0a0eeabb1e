/* The table "summary", whose one row says what holds for the whole of an answer. */
#ifndef WALSIM_API_SUMMARY_H
#define WALSIM_API_SUMMARY_H

#include "api/question.h"

/* The table, with its row. */
walsim_table_t *answer_summary(answer_t *answer);

/* Adds a row to a table whose rows belong to the last row of "verdict". */
walsim_table_t *add_detail(answer_t *answer, const char *name);

/* Says what the scenarios share, and which settings are varied among them. */
void put_summary(const question_t *question, const scenario_t *scenarios, size_t count,
                 const setting_list_t *varied, answer_t *answer);

/* Describes a scenario, briefly and in full, but for the settings `omitted`, which may be NULL. */
void put_description(walsim_table_t *table, const scenario_t *scenario,
                     const setting_list_t *omitted);

/* Puts the names of some settings, with spaces between them. */
void put_names(walsim_table_t *table, const char *column, const setting_list_t *settings);

/*
 * If there is a conflict, puts it into the summary, with the sentences `more` after it. It is also
 * a warning, unless the option conflict_warning is off. `answer` may be NULL.
 */
void report_conflict(const question_t *question, const conflict_t *conflict, const char *more,
                     answer_t *answer);

/* The table "settings": all that a simulation assumes, and where each value comes from. */
void put_assumptions(const scenario_t *scenario, walsim_table_t *table);

#endif
