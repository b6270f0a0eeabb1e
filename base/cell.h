/* A value in a table. It is spelled in one way for programs, and in another for people. */
#ifndef WALSIM_BASE_CELL_H
#define WALSIM_BASE_CELL_H

#include "include/walsim.h"

#define SMALLEST_SHARE 0.005 /* people see any less as 0% */

/* Unlike a walsim_cell_t, it needs no table to hold its spelling, so it can be passed by value. */
typedef struct {
    walsim_cell_kind_t kind;
    double value;
    const char *text; /* of a WALSIM_CELL_TEXT */
    char spelled[48]; /* of any other kind: its special spelling, or "" */
} cell_t;

/* NULL, NAN and infinities make an empty cell.          Programs    People */
cell_t cell_text(const char *text);            /*        as it is    as it is */
cell_t cell_flag(bool flag);                   /*        true        yes */
cell_t cell_exact(double value);               /*        12345.678   12345.678 */
cell_t cell_number(double value);              /*        12345.7     12,346 */
cell_t cell_fixed(double value, int decimals); /*        1.23457     1.2 */
cell_t cell_share(double share);               /*        0.123457    12% */
cell_t cell_gain(double gain);                 /*        0.123457    +12% */

/* Both see the spelling, such as 16MB. The value may be NAN. */
cell_t cell_spelled(double value, const char *spelling);

/* An empty text makes an empty cell too. */
static inline cell_t cell_text_if_any(const char *text)
{
    return cell_text(text != NULL && *text != '\0' ? text : NULL);
}

/* A cell that was read from a table. Its text still belongs to that. */
cell_t cell_of(walsim_cell_t stored);

/* It is returned by value, so `cell_for_people(...).text` can be an argument. Longer text is cut.
 */
typedef struct {
    char text[200];
} spelling_t;

spelling_t cell_for_programs(cell_t cell);
spelling_t cell_for_people(cell_t cell);

/* Whether programs get it as a number. */
bool cell_is_number(cell_t cell);

#endif
