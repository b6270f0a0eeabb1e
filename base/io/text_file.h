/* Reading a text file as people save them. */
#ifndef WALSIM_BASE_IO_TEXT_FILE_H
#define WALSIM_BASE_IO_TEXT_FILE_H

#include <stdio.h>

#include "base/failure.h"
#include "base/text.h"

/* An encoding in which any bytes are text, for the logs of other programs. */
#define ENCODING_ANY_BYTES "ISO-8859-1"

/* What messages call a file: its path, or "standard input" for "-". */
const char *text_source_name(const char *path);

/*
 * Reads a whole file, or standard input for "-". `encoding` is for one that is neither UTF-8 nor
 * marked; with NULL, that is refused. After a failure there is nothing to free.
 */
bool text_read(const char *path, const char *encoding, text_t *text, failure_t *failure);

/* A file that is read in parts. */
typedef struct {
    FILE *file;
    const char *source;
    const char *encoding;
    text_t raw; /* read, and not yet handed over */
    int lines_read;
    bool has_ended;
} text_stream_t;

/* Close the stream even after a failure. */
bool text_stream_open(text_stream_t *stream, const char *path, const char *encoding,
                      failure_t *failure);

/*
 * Reads a megabyte or more, up to a line's start. `boundary` is the newline before such a line and
 * its first letters. Where that does not occur, or is NULL, the part is all the rest.
 */
bool text_stream_next(text_stream_t *stream, const char *boundary, text_t *part,
                      failure_t *failure);

void text_stream_close(text_stream_t *stream);

/* As text_read, for bytes in memory. `source` names them in a failure. */
bool text_decode(const void *bytes, size_t length, const char *encoding, const char *source,
                 text_t *text, failure_t *failure);

/* Whether ICU knows the name. */
bool encoding_check(const char *encoding, failure_t *failure);

#endif
