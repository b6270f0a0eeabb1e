/* An answer as people see it. Programs get its table instead. */
#ifndef WALSIM_RENDER_ANSWER_H
#define WALSIM_RENDER_ANSWER_H

#include "api/answer.h"
#include "render/results.h"

/* Many results, a row each. */
bool print_results(const output_t *out, const answer_t *answer, bool bars, failure_t *failure);

/* One result in full, and for anyone its shared accesses. */
bool print_result(const output_t *out, const scenario_t *scenario, const result_t *result,
                  failure_t *failure);
bool print_accesses(const output_t *out, const result_t *result, failure_t *failure);

bool print_recommendations(const output_t *out, const answer_t *answer, failure_t *failure);

/* cpu_profile.c: CPU time by function. For people, also beside a perf report's. */
bool print_cpu_profile(const output_t *out, const profile_t *profile, failure_t *failure);
bool print_profiles(const output_t *out, const profile_t *profile,
                    const measured_profile_t *measured, failure_t *failure);

bool print_explanation(const output_t *out, const scenario_t *scenario,
                       const explanation_t *explanation, const evidence_t *evidence,
                       failure_t *failure);

bool print_sensitivity(const output_t *out, const explanation_t *explanation, catalog_t *catalog,
                       failure_t *failure);

bool print_comparisons(const output_t *out, const answer_t *answer, failure_t *failure);
bool print_across(const output_t *out, const answer_t *answer, failure_t *failure);

#endif
