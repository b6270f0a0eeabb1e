/* Arithmetic over settings, as in `0.7 * row_cycles + max(0, row_bytes - 2kB)`. */
#ifndef WALSIM_SCENARIO_EXPRESSION_H
#define WALSIM_SCENARIO_EXPRESSION_H

#include "scenario/settings.h"

/* Takes the longest expression off the front of `text`, and marks the settings that it reads. */
bool expression_take(const char **text, bool uses[SETTING_COUNT], failure_t *failure);

/* The value of the expression at the front of `text`, which expression_take has accepted. */
double expression_value(const char *text, const double values[SETTING_COUNT]);

#endif
