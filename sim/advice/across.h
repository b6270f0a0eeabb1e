/*
 * One count, or one rule, for many cases: that whose worst loss is least. Each case is answered as
 * it would be alone, and the same rule then decides among the policies.
 */
#ifndef WALSIM_SIM_ADVICE_ACROSS_H
#define WALSIM_SIM_ADVICE_ACROSS_H

#include "sim/advice/recommend.h"

enum {
    MOST_RULES = 8,
    MOST_POLICIES = SEARCH_MOST_VALUES + MOST_RULES
};

/* Counts that depend on the machine: see expression.h. */
typedef struct {
    const char *texts[MOST_RULES];
    int count;
} rules_t;

/* What a policy comes to in one case. Its loss and its gain are those of its candidate there. */
typedef struct {
    int locks;
    gain_t loss;
    gain_t gain;
} case_outcome_t;

typedef struct {
    const char *rule; /* NULL for a fixed count */
    int locks;        /* 0 for a rule */
    bool crashes;     /* in some case, so it is never chosen */
    case_outcome_t *cases;
    double mean_loss;
    double distance;   /* from the stock count: the mean of the doublings */
    size_t worst_case; /* in which it loses most... */
    size_t least_case; /* ...and in which it gains least over the stock count */
} policy_t;

/* Starts out as {0}. */
typedef struct {
    policy_t policies[MOST_POLICIES]; /* the counts, and then the rules */
    int count;
    int chosen;
    conflict_t conflict;          /* as in a recommendation */
    sensitivity_t *sensitivities; /* of each case's own recommendation */
} across_t;

/* Free the answer even after a failure. */
bool recommend_across(const scenario_t *cases, size_t count, const rules_t *rules,
                      const study_options_t *options, across_t *across, failure_t *failure);

void across_free(across_t *across);

/* What tells a case from the others. */
phrase_t case_label(const scenario_t *cases, size_t count, size_t index);

#endif
