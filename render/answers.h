/*
 * The answer to each goal as people see it. Each begins with the answer itself, goes on to the
 * figures behind it, and ends with what was simulated. Programs get the answer's rows instead.
 */
#ifndef WALSIM_RENDER_ANSWERS_H
#define WALSIM_RENDER_ANSWERS_H

#include "render/view.h"

typedef bool printer_t(const output_t *out, const walsim_answer_t *answer, failure_t *failure);

/* prediction.c: one scenario in full, or a row for each of many. */
printer_t print_result, print_results, print_accesses, print_cpu_profile;

/* recommendation.c, across.c and comparison.c */
printer_t print_recommendations, print_across, print_comparisons;

/* explanation.c */
printer_t print_explanation, print_sensitivity;

/* calibration.c */
printer_t print_fit, print_plan;

/* measurement.c: what was measured on a real server or on this host. */
printer_t print_measured_runs, print_measured_gains, print_observation, print_probe, print_native;

/* listings.c */
printer_t print_findings, print_memory, print_pooled_costs, print_trace;

/* `what` and `has_name` are as walsim_list was asked. */
bool print_list(const output_t *out, const walsim_table_t *list, const char *what, bool has_name,
                failure_t *failure);

/* Writes sentences about a row of the list of settings: its meaning, its choices and its source. */
void describe_setting(const walsim_table_t *settings, size_t row, char *buffer, size_t size);

/* Its default, with the unit. */
spelling_t setting_default(const walsim_table_t *settings, size_t row);

/* validation.c */
printer_t print_validation;

/* prediction.c: the last paragraph, from a row that has the columns scenario and scenario_in_full.
 */
void print_scenario(const output_t *out, const walsim_table_t *table, size_t row);

#define RANGE_LEGEND "A real server's gain should lie in the 90% range nine times in ten."
#define EXPECTED_LEGEND                                                                            \
    "The expected gain is the mean over all the servers that yours could be, and the advice goes " \
    "by it."

#endif
