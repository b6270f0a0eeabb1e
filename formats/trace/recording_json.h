/* A recording as web/page/recording.js reads it. */
#ifndef WALSIM_FORMATS_TRACE_RECORDING_JSON_H
#define WALSIM_FORMATS_TRACE_RECORDING_JSON_H

#include <stdio.h>

#include "sim/trace/recording.h"

/* False without memory. Other errors are left in the stream. */
bool recording_write_json(FILE *stream, const recording_t *recording);

#endif
