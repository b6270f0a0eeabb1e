#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include "formats/text_stream.h"

#include <stdlib.h>
#include <string.h>

static ssize_t append(void *cookie, const char *bytes, size_t length)
{
    text_t *text = cookie;
    char *longer = realloc(text->bytes, text->length + length + 1);

    if (longer == NULL)
        return 0;
    memcpy(longer + text->length, bytes, length);
    *text = (text_t){longer, text->length + length};
    longer[text->length] = '\0';
    return (ssize_t)length;
}

FILE *text_stream_open(text_t *text)
{
    *text = (text_t){.bytes = calloc(1, 1)};

    FILE *stream = text->bytes != NULL
                       ? fopencookie(text, "w", (cookie_io_functions_t){.write = append})
                       : NULL;
    if (stream == NULL)
        text_free(text);
    return stream;
}

bool text_stream_close(FILE *stream, text_t *text)
{
    const bool whole = fflush(stream) == 0 && !ferror(stream);

    (void)fclose(stream);
    if (!whole)
        text_free(text);
    return whole;
}
