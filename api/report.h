/* All that is known about one scenario: the answers to several questions. */
#ifndef WALSIM_API_REPORT_H
#define WALSIM_API_REPORT_H

#include "api/answer.h"
#include "sim/trace/recording.h"

enum {
    MOST_HEAT_ROWS = 5,
    REPLAY_EVENTS = 12000, /* a recording of so many adds some 200 kB to a page */
};

/* The default counts, at one number of clients. */
typedef struct {
    int clients;
    int locks[RECOMMEND_CANDIDATES];
    result_t results[RECOMMEND_CANDIDATES];
} heat_row_t;

typedef struct {
    scenario_t scenario;
    recommendation_t recommendation;
    heat_row_t heat[MOST_HEAT_ROWS];
    int heat_rows;
    explanation_t explanation;
    recording_t recording;
} report_t;

/* Fills in a report that has only its scenario. Afterwards its recording is to be freed. */
bool report_make(const question_t *question, report_t *report, failure_t *failure);

#endif
