/* WALSIM_PREDICT for many rows: those of a runs file, or those that an interrupted sweep lacks. */
#ifndef WALSIM_API_GOALS_SWEEP_H
#define WALSIM_API_GOALS_SWEEP_H

#include "api/question.h"

/* A row for each row of the question's input. */
bool predict_runs(question_t *question, answer_t *answer, failure_t *failure);

/* Adds to a CSV file whichever rows it lacks. The answer gets none of them. */
bool predict_resuming(const question_t *question, const char *path, answer_t *answer,
                      failure_t *failure);

#endif
