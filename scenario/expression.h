/* Arithmetic over settings, as in `0.7 * row_cycles + max(0, row_bytes - 2kB)`. */
#ifndef WALSIM_SCENARIO_EXPRESSION_H
#define WALSIM_SCENARIO_EXPRESSION_H

#include "scenario/settings.h"

/*
 * Parses the longest expression at the start of `text`, advances `text` past it, and marks in
 * `uses` the settings that it reads.
 */
bool expression_take(const char **text, bool uses[SETTING_COUNT], failure_t *failure);

/* The value of the expression at the front of `text`, which expression_take has accepted. */
double expression_value(const char *text, const double values[SETTING_COUNT]);

/* A rule is a count that depends on the machine alone, as in `max(8, cpus / 2)`. */

/* Whether a text has the word cpus, cores or sockets. */
bool expression_names_machine(const char *text);

bool rule_check(const char *text, failure_t *failure);

/* Evaluates a rule that rule_check() has accepted. The count is rounded down, and is at least 1. */
bool rule_apply(const char *text, setting_id_t id, const double values[SETTING_COUNT],
                double *count, failure_t *failure);

#endif
