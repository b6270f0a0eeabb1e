/* A value in a table. It is spelled in one way for programs and in another for people. */
#ifndef WALSIM_API_CELL_H
#define WALSIM_API_CELL_H

#include "scenario/layer.h"

#define SMALLEST_SHARE 0.005 /* people see any less as 0% */

typedef enum {
    CELL_EMPTY, /* null in JSON */
    CELL_TEXT,
    CELL_FLAG,
    CELL_EXACT,
    CELL_NUMBER,
    CELL_FIXED,
    CELL_SHARE,
    CELL_GAIN,
    CELL_SETTING,
    CELL_RANGE,
    CELL_BAR,
} cell_kind_t;

typedef struct {
    cell_kind_t kind;
    int detail; /* a CELL_FIXED's decimals, a setting's id, a CELL_BAR's width */
    double value;
    const char *text;
    double high; /* of a CELL_RANGE, whose `value` is its low end */
} cell_t;

/* NULL, NAN and infinities make an empty cell.                    Programs    People */
cell_t cell_text(const char *text);               /*               as it is    as it is */
cell_t cell_flag(bool flag);                      /*               true        yes */
cell_t cell_exact(double value);                  /* counts, input 12345.678   12345.678 */
cell_t cell_number(double value);                 /* estimates     12345.7     12,346 */
cell_t cell_fixed(double value, int decimals);    /*               1.23457     1.2 */
cell_t cell_share(double share);                  /*               0.123457    12% */
cell_t cell_gain(double gain);                    /*               0.123457    +12% */
cell_t cell_value(setting_id_t id, double value); /* base units    16MB        16MB */
cell_t cell_bar(double share, int width);         /* 0 to 1        0.5         #### */

/* A scenario's value for a setting, which may be its machine or its workload. */
cell_t cell_setting(const scenario_t *scenario, setting_id_t id);

/* The value that a layer assigns. NULL makes an empty cell. */
cell_t cell_assignment(const assignment_t *assignment);

/* Returned by value, so `cell_for_people(...).text` can be an argument. Longer text is cut. */
typedef struct {
    char text[200];
} spelling_t;

spelling_t cell_for_programs(cell_t cell);
spelling_t cell_for_people(cell_t cell);

/* Whether programs get it as a number. */
bool cell_is_number(cell_t cell);

#endif
