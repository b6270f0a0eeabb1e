/* A lesson being taken. Each run is simulated once, when a block first needs its result. */
#ifndef WALSIM_LESSONS_ATTEMPT_H
#define WALSIM_LESSONS_ATTEMPT_H

#include "api/question.h"
#include "lessons/figures.h"
#include "render/page/bars.h"
#include "sim/explain/profile.h"

enum {
    NO_CHOICE = -1,
    SHOWN_HOLDERS = 5,
};

typedef struct {
    question_t question; /* the user's, with the lesson's effort */
    const lesson_t *lesson;
    scenario_t scenarios[MOST_RUNS];
    result_t results[MOST_RUNS];
    run_set_t simulated;
} attempt_t;

/* Later sources win: the lesson's settings, the user's, and each run's own. */
bool attempt_begin(attempt_t *attempt, const question_t *question, const lesson_t *lesson,
                   failure_t *failure);

/* Simulates those of the runs that have no result yet. */
bool attempt_simulate(attempt_t *attempt, run_set_t needed, failure_t *failure);

/* A block's text with its figures filled in. */
bool attempt_text(attempt_t *attempt, const block_t *block, paragraph_t *text, failure_t *failure);

/* Whether a block's check holds. One that has none does. */
bool attempt_check(attempt_t *attempt, const block_t *block, check_outcome_t *finding,
                   failure_t *failure);

/* The first choice whose check holds, or NO_CHOICE, and a sentence that says so. */
bool attempt_verdict(attempt_t *attempt, int *right, paragraph_t *sentence, failure_t *failure);

/* Those of some runs' own settings that tell them apart. */
setting_list_t attempt_differences(const attempt_t *attempt, const int *runs, int count);

/* Simulates the runs of a chart, and labels them with the settings that tell them apart. */
bool attempt_rows(attempt_t *attempt, const block_t *block, spelling_t labels[MOST_RUNS],
                  failure_t *failure);

static inline const result_t *attempt_result(const attempt_t *attempt, const block_t *block,
                                             int row)
{
    return &attempt->results[block->runs[row]];
}

/* The waits of those runs, as an answer's table "waits" has them. The caller frees the table. */
walsim_table_t attempt_waits(const attempt_t *attempt, const block_t *block);

/* What holders of the insertion locks did while others slept on them. Sets `count`. */
bool attempt_holders(attempt_t *attempt, const block_t *block, bar_t bars[SHOWN_HOLDERS],
                     size_t *count, failure_t *failure);

bool attempt_record(attempt_t *attempt, const block_t *block, size_t most_events,
                    recording_t *recording, failure_t *failure);

/* What a picture shows, as a sentence. */
spelling_t attempt_caption(const attempt_t *attempt, const block_t *block);
spelling_t metric_caption(metric_t metric);

/* The lesson's figures, of which those of the runs that were simulated are known. */
figures_t attempt_figures(const attempt_t *attempt);

/* All that makes a run: its settings, the seed and the effort, as walsim_set takes them. */
typedef struct {
    struct {
        const char *name;
        phrase_t value;
    } items[SETTING_COUNT + 4];
    size_t count;
} run_options_t;

void attempt_options(const attempt_t *attempt, int run, run_options_t *options);

/* The command that gives a run's figures. The caller frees it. */
char *attempt_command(const attempt_t *attempt, int run);

#endif
