/* A recording as data/page/recording.js reads it. */
#ifndef WALSIM_FORMATS_TRACE_RECORDING_JSON_H
#define WALSIM_FORMATS_TRACE_RECORDING_JSON_H

#include <stdio.h>

#include "sim/trace/recording.h"

void recording_write_json(FILE *stream, const recording_t *recording);

#endif
