/* The answer to WALSIM_REPORT as one page. */
#ifndef WALSIM_RENDER_PAGE_REPORT_H
#define WALSIM_RENDER_PAGE_REPORT_H

#include <stdio.h>

#include "base/failure.h"

/* `title` may be NULL, for one made from the scenario. `command` makes the page again. */
bool report_write(const walsim_answer_t *report, const char *title, const char *command,
                  const char *path, failure_t *failure);

/* report_throughput.c: the section with TPS against locks, simulated and measured. */
bool report_write_throughput(FILE *stream, const walsim_answer_t *report, failure_t *failure);

/* report_assumptions.c: the section with the settings and the costs, and where they come from. */
bool report_write_assumptions(FILE *stream, const walsim_table_t *settings, failure_t *failure);

#endif
