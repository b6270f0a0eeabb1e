/* A recording in Chrome's trace event format, which Perfetto opens. */
#ifndef WALSIM_FORMATS_TRACE_CHROME_H
#define WALSIM_FORMATS_TRACE_CHROME_H

#include <stdio.h>

#include "sim/trace/recording.h"

/* Errors are left in the stream. */
void chrome_write(FILE *stream, const recording_t *recording);

#endif
