/*
 * Chooses one lock count, or one rule for the count, to serve many scenarios (--across). Each
 * scenario is called a case, and each count or rule a policy.
 *
 * Each case is first answered as it would be alone, which gives every policy's loss against the
 * best count for that case. The usual rule (decision.h) then picks the policy whose worst loss is
 * least.
 */
#ifndef WALSIM_SIM_ADVICE_ACROSS_H
#define WALSIM_SIM_ADVICE_ACROSS_H

#include "sim/advice/recommend.h"

enum {
    MOST_RULES = 8,
    MOST_POLICIES = SEARCH_MOST_VALUES + MOST_RULES
};

/* Expressions that compute a lock count from the machine. See expression.h. */
typedef struct {
    const char *texts[MOST_RULES];
    int count;
} rules_t;

/* How a policy does in one case: the count that it gives, and that count's loss and gain. */
typedef struct {
    int locks;
    gain_t loss;
    gain_t gain;
} case_outcome_t;

typedef struct {
    const char *rule; /* NULL for a fixed count */
    int locks;        /* 0 for a rule */
    bool crashes;     /* would crash a real server in some case, so is never chosen */
    case_outcome_t *cases;
    double mean_loss;
    double distance;   /* mean number of doublings from the stock count */
    size_t worst_case; /* index of the case with the largest loss */
    size_t least_case; /* index of the case with the least gain over the stock count */
} policy_t;

/* Starts out as {0}. */
typedef struct {
    policy_t policies[MOST_POLICIES]; /* the counts, and then the rules */
    int count;
    int chosen;
    conflict_t conflict;          /* as in a recommendation */
    sensitivity_t *sensitivities; /* one for each case, from its own recommendation */
} across_t;

/* Free the answer even after a failure. */
bool recommend_across(const scenario_t *cases, size_t count, const rules_t *rules,
                      const study_options_t *options, across_t *across, failure_t *failure);

void across_free(across_t *across);

/* Names a case by the settings in which the cases differ. */
phrase_t case_label(const scenario_t *cases, size_t count, size_t index);

#endif
