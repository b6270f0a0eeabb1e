/* Growing a GStrv, such as a command line. A list starts out as NULL. */
#ifndef WALSIM_CALIBRATE_MEASURE_STRING_LIST_H
#define WALSIM_CALIBRATE_MEASURE_STRING_LIST_H

#include <glib.h>

void strings_add(GStrv *strings, const char *format, ...) G_GNUC_PRINTF(2, 3);
void strings_add_all(GStrv *strings, char *const *more);

#endif
