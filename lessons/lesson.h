/* A lesson is a text file: scenarios to simulate, and what to say and to show about them. */
#ifndef WALSIM_LESSONS_LESSON_H
#define WALSIM_LESSONS_LESSON_H

#include "base/words.h"
#include "lessons/law.h"
#include "scenario/layer.h"
#include "scenario/variation.h"
#include "sim/study/result.h"
#include "sim/trace/recording.h"

#define LESSON_ENDING ".lesson"

enum {
    MOST_RUNS = 32,
    MOST_BLOCKS = 64,
    MOST_CHOICES = 9,
    MOST_KNOBS = 6,
    PARAGRAPH_SIZE = 2048,
};

/* A bit for each of a lesson's runs. */
typedef uint32_t run_set_t;

/* A bit for each column of the results. */
typedef uint64_t metric_set_t;
_Static_assert(METRIC_COUNT <= 64, "a metric_set_t has a bit for each");

/* One scenario. */
typedef struct {
    word_t name;
    layer_t settings; /* on top of the lesson's own and the user's */
} lesson_run_t;

typedef enum {
    BLOCK_SAY,
    BLOCK_ASK,    /* for a prediction; choices follow */
    BLOCK_CHOICE, /* it is right if its check holds */
    BLOCK_CHART,
    BLOCK_WAITS,
    BLOCK_HOLDERS,
    BLOCK_TIMELINE,
    BLOCK_LAW,
    BLOCK_CLAIM,
    BLOCK_GOAL, /* its solution follows */
    BLOCK_SOLUTION,
    BLOCK_EXERCISE, /* its answer follows */
    BLOCK_ANSWER,
} block_kind_t;

typedef struct {
    block_kind_t kind;
    place_t place;
    const char *text;   /* with {figures} to fill in; NULL for a picture */
    const char *check;  /* may be NULL */
    run_set_t needs;    /* the runs whose results it reads */
    metric_set_t shows; /* the columns of those that its text has */

    /* For a picture; or where a goal starts, or its solution. */
    int runs[MOST_RUNS];
    int run_count;
    metric_t metric;
    recording_options_t window;
} block_t;

/* What a student may change, and what that must reach. */
typedef struct {
    variation_t knobs[MOST_KNOBS];
    int knob_count;
    metric_t metric;
    bool is_ceiling;          /* the figure must get below the bound, and not above */
    const char *bound;        /* arithmetic over figures; NULL until it has been read */
    const variation_t *least; /* a knob that is to be as low as it can; may be NULL */
} lesson_goal_t;

typedef struct {
    const char *name; /* its file's, without the number before it and the ending */
    const char *source;
    const char *title;
    const char *summary;
    layer_t settings;
    double duration; /* of each replication, in nanoseconds; 0: the study decides */
    lesson_run_t runs[MOST_RUNS];
    int run_count;
    block_t blocks[MOST_BLOCKS];
    int block_count;
    int question; /* the BLOCK_ASK */
    int choice_count;
    int first_claim;          /* before which the prediction is judged */
    const block_t *law_block; /* NULL if it has none */
    law_t law;
    lesson_goal_t goal;
    pool_t strings;
} lesson_t;

/* Checks every figure and check too. NULL on failure. */
lesson_t *lesson_read(const char *path, const char *encoding, failure_t *failure);

void lesson_free(lesson_t *lesson);

/* The index of a run. The failure suggests the nearest name. */
bool lesson_find_run(const lesson_t *lesson, const char *name, int *run, failure_t *failure);

#endif
