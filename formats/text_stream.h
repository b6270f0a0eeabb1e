/* Printing into memory. Unlike open_memstream, it tells when memory ran out on the way. */
#ifndef WALSIM_FORMATS_TEXT_STREAM_H
#define WALSIM_FORMATS_TEXT_STREAM_H

#include <stdio.h>

#include "formats/text_file.h"

/* A stream that fills `text`, which must stay where it is. NULL without memory. */
FILE *text_stream_open(text_t *text);

/* Closes it. If anything could not be written, frees the text and returns false. */
bool text_stream_close(FILE *stream, text_t *text);

#endif
