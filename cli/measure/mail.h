/* A plan's predictions against what was then measured, as plain text for a mail. */
#ifndef WALSIM_CLI_MEASURE_MAIL_H
#define WALSIM_CLI_MEASURE_MAIL_H

#include "cli/measure/gains.h"

/*
 * `runs` holds measured_run_t, and `first` is the measurement of the first build. Returns NULL
 * unless those runs had predictions. Free the text with g_free.
 */
char *mail_text(const GArray *runs, const measurement_t *first);

#endif
