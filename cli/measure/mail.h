/* A plan's predictions against what was then measured, as plain text for a mail. */
#ifndef WALSIM_CLI_MEASURE_MAIL_H
#define WALSIM_CLI_MEASURE_MAIL_H

#include "cli/measure/display.h"

/* Adds a phrase, unless it is there, for each setting in which a run was not as it was planned. */
void mail_add_deviations(catalog_t *catalog, const run_t *planned, const run_t *run,
                         notes_t *deviations);

/*
 * `first` is the measurement of the first build. Returns NULL unless the runs had predictions. Free
 * the text with g_free.
 */
char *mail_text(const display_t *display, const measurement_t *first);

#endif
