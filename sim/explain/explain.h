/* Why a scenario has the throughput that it has, and what would lift it. */
#ifndef WALSIM_SIM_EXPLAIN_EXPLAIN_H
#define WALSIM_SIM_EXPLAIN_EXPLAIN_H

#include "scenario/observed.h"
#include "sim/explain/profile.h"
#include "sim/study/gain.h"

/* What it takes to make a what-if true. */
typedef enum {
    EFFORT_SETTING, /* of the server, or of the clients' pool */
    EFFORT_REBUILD,
    EFFORT_HARDWARE,
} effort_t;

/* "setting", "rebuild" or "hardware". */
const char *effort_name(effort_t effort);

enum {
    MOST_CHANGES = 3,
    MOST_WHAT_IFS = 32,
    NO_WHAT_IF = -1,
    VERDICT_SIZE = 320,
};

/* The scenario with one thing changed, and simulated again. */
typedef struct {
    label_t label; /* such as "wal_buffers=128MB" */
    effort_t effort;
    const char *caveat; /* what else it costs, such as "a crash loses the last commits", or NULL */
    setting_id_t changed[MOST_CHANGES]; /* the first is the point; others follow from it */
    int change_count;
    scenario_t scenario;

    result_t result;
    effect_t effect;
    gain_t gain;
} what_if_t;

/* Whether the whole range is a gain, and one large enough to be worth having. */
bool what_if_helps(const what_if_t *what_if);

/* Plain data, of some 60 kB. */
typedef struct {
    result_t result;
    profile_t profile;

    what_if_t what_ifs[MOST_WHAT_IFS]; /* the largest gain first */
    int what_if_count;

    /* The best what-if that moves the bottleneck: its result's is the one to be hit next. */
    int next; /* or NO_WHAT_IF */
    bool more_locks_help;
    grounds_t grounds;
    cause_t cause;  /* the result's bottleneck, unless measured waits override it */
    double held_up; /* the share of backends that wait for the bottleneck, or for those who do */

    /* Whole sentences. */
    char limit[VERDICT_SIZE];      /* what limits throughput, and how */
    char locks[VERDICT_SIZE];      /* whether more locks will help */
    char remedy[VERDICT_SIZE];     /* the best what-if */
    char next_limit[VERDICT_SIZE]; /* what would be hit next; may be empty */
} explanation_t;

/* What the caller knows besides the scenario. Starts out as {0}. */
typedef struct {
    int locks; /* a further count to try, or 0 */
    observed_t observed;
} hints_t;

bool explain(const scenario_t *scenario, const hints_t *hints, const study_options_t *options,
             explanation_t *explanation, failure_t *failure);

/* Ranks the what-ifs and draws the conclusions. */
void explanation_conclude(explanation_t *explanation, const scenario_t *scenario,
                          const hints_t *hints);

#endif
