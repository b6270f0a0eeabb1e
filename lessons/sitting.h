/* A lesson being taken. Each run is simulated once, when a block first needs its result. */
#ifndef WALSIM_LESSONS_SITTING_H
#define WALSIM_LESSONS_SITTING_H

#include "api/answer.h"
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
} sitting_t;

/* Later sources win: the lesson's settings, the user's, and each run's own. */
bool sitting_begin(sitting_t *sitting, const question_t *question, const lesson_t *lesson,
                   failure_t *failure);

/* A block's text with its figures filled in. */
bool sitting_text(sitting_t *sitting, const block_t *block, paragraph_t *text, failure_t *failure);

/* Whether a block's check holds. One that has none does. */
bool sitting_check(sitting_t *sitting, const block_t *block, check_outcome_t *finding,
                   failure_t *failure);

/* The first choice whose check holds, or NO_CHOICE, and a sentence that says so. */
bool sitting_verdict(sitting_t *sitting, int *right, paragraph_t *sentence, failure_t *failure);

/* The rows of a chart or of the waits, labelled with the settings that tell them apart. */
bool sitting_rows(sitting_t *sitting, const block_t *block, labelled_result_t rows[MOST_RUNS],
                  failure_t *failure);

/* What holders of the insertion locks did while others slept on them. Sets `count`. */
bool sitting_holders(sitting_t *sitting, const block_t *block, bar_t bars[SHOWN_HOLDERS],
                     size_t *count, failure_t *failure);

bool sitting_record(sitting_t *sitting, const block_t *block, size_t most_events,
                    recording_t *recording, failure_t *failure);

/* What a picture shows, as a sentence. */
spelling_t sitting_caption(const sitting_t *sitting, const block_t *block);

/* The lesson's figures, of which those of the runs that were simulated are known. */
figures_t sitting_figures(const sitting_t *sitting);

/* All that makes a run: its settings, the seed and the effort, as walsim_set takes them. */
typedef struct {
    struct {
        const char *name;
        phrase_t value;
    } items[SETTING_COUNT + 4];
    size_t count;
} run_options_t;

void sitting_options(const sitting_t *sitting, int run, run_options_t *options);

/* The command that gives a run's figures. The caller frees it. */
char *sitting_command(const sitting_t *sitting, int run);

#endif
