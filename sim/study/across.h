/* One count, or one rule, for many cases: that whose worst loss is least. */
#ifndef WALSIM_SIM_STUDY_ACROSS_H
#define WALSIM_SIM_STUDY_ACROSS_H

#include "sim/study/recommend.h"

enum {
    MOST_RULES = 8,
    MOST_POLICIES = SEARCH_MOST_VALUES + MOST_RULES
};

/* Counts that depend on the machine: see expression.h. */
typedef struct {
    const char *texts[MOST_RULES];
    int count;
} rules_t;

/* A loss is the share of a case's best TPS that is given up. */
typedef struct {
    const char *rule; /* NULL for a fixed count */
    int locks;        /* 0 for a rule */
    bool crashes;     /* in some case, so it is never chosen */
    double mean_loss;
    gain_t worst_loss; /* with its range, in the case... */
    size_t worst_case;
    gain_t least_gain; /* over the stock count, in the case... */
    size_t least_case;
    grounds_t grounds;
} policy_t;

typedef struct {
    policy_t policies[MOST_POLICIES]; /* the counts, and then the rules */
    int count;
    int chosen;
    char advice[ADVICE_SIZE];
} across_t;

bool recommend_across(const scenario_t *cases, size_t count, const rules_t *rules,
                      const study_options_t *options, across_t *across, failure_t *failure);

/* What tells a case from the others. */
phrase_t case_label(const scenario_t *cases, size_t count, size_t index);

#endif
