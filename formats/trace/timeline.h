/* A recording as text: a row for each process and lock, and a character for each slice of time. */
#ifndef WALSIM_FORMATS_TRACE_TIMELINE_H
#define WALSIM_FORMATS_TRACE_TIMELINE_H

#include <stdio.h>

#include "sim/trace/recording.h"

/* {0} draws in plain ASCII, narrow enough for a mail. */
typedef struct {
    int width;    /* of a whole line; 0: 76 */
    int backends; /* at most this many rows of backends; 0: 12 */
    int locks;    /* at most this many rows of insertion locks; 0: 8 */
} timeline_options_t;

/* Draws the rows, a time axis, and a legend of the characters used. False without memory. */
bool timeline_draw(FILE *stream, const recording_t *recording, timeline_options_t options);

/* A time to three digits, such as "33.3us". */
label_t time_label(picos_t time);

#endif
