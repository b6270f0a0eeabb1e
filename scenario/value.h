/* Value parsing for the file readers in scenario/, beyond value_parse() and value_format(). */
#ifndef WALSIM_SCENARIO_VALUE_H
#define WALSIM_SCENARIO_VALUE_H

#include "scenario/numeral.h"
#include "scenario/settings.h"

typedef struct {
    double value;
    bool read_as_off; /* it was one of the setting's `also_off` words */
} value_t;

/* Like value_parse(). `mark` is the file's decimal mark, which decides what 1,543 means. */
bool value_read(const setting_t *kind, const char *text, decimal_mark_t mark, value_t *value,
                failure_t *failure);

/* The decimal mark to assume for a value with no file around it: a point, unless it has a comma. */
decimal_mark_t mark_of_lone_value(const char *text);

/* Whether a value in base units is one that the setting can take. */
bool value_check(const setting_t *kind, double value, failure_t *failure);

#endif
