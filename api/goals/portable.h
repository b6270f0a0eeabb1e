/*
 * The goals that need no files, and so also run in a browser. Where a goal has options that name
 * files, api/goals/with_files.c acts on those first.
 */
#ifndef WALSIM_API_GOALS_PORTABLE_H
#define WALSIM_API_GOALS_PORTABLE_H

#include "api/evaluation.h"
#include "sim/trace/recording.h"

/* predict.c */
extern const setting_t predict_options[];
extern const method_t predict_method;
bool answer_predict(question_t *question, answer_t *answer, failure_t *failure);

/* Whether its rows are to be the usual ones, and not those of dry_run, profile or accesses. */
bool wants_results(const question_t *question);

/*
 * The results of the question's scenarios, for a goal that builds on them. `answer` gets no rows,
 * but only any conflict with a measurement. It may be NULL.
 */
bool predict_results(const question_t *question, result_t *results, answer_t *answer,
                     failure_t *failure);

/* recommend.c */
extern const setting_t recommend_options[];
extern const method_t recommend_method;
bool answer_recommend(question_t *question, answer_t *answer, failure_t *failure);

/* Adds to the tables "candidates" and "waits", and to the last row of "verdict". */
void put_advice(const recommendation_t *recommendation, const setting_list_t *shown,
                answer_t *answer);

/* across.c */
bool answer_across(const question_t *question, answer_t *answer, failure_t *failure);

/* compare.c */
extern const goal_t compare_goal;

/* explain.c */
extern const setting_t explain_options[];
extern const method_t explain_method;
bool answer_explain(question_t *question, answer_t *answer, failure_t *failure);

/* Adds to the table "what_ifs", and to the last row of "verdict". */
void put_what_ifs(const explanation_t *explanation, answer_t *answer);

/* profile.c: adds the tables that show where the time goes, beside what was measured. */
void put_profile(const profile_t *profile, const evidence_t *evidence, answer_t *answer);

/* A row for each function, with its share of the CPU time. */
void put_cpu_shares(walsim_table_t *table, const profile_t *profile);

/* trace.c */
enum {
    REPLAY_EVENTS = 12000 /* a recording of so many adds some 200 kB to a page */
};

extern const setting_t trace_options[];

/* Makes the recording, which the caller frees, and fills in the answer. It writes no file. */
bool trace_record(const question_t *question, recording_t *recording, answer_t *answer,
                  failure_t *failure);

/* Puts a recording as JSON, for a page to replay. */
bool put_replay(walsim_table_t *table, const recording_t *recording, failure_t *failure);

#endif
