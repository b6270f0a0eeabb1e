/* Where results go, and in what form. */
#ifndef WALSIM_RENDER_OUTPUT_H
#define WALSIM_RENDER_OUTPUT_H

#include <stdbool.h>
#include <stdio.h>

typedef enum {
    FORMAT_TABLE,
    FORMAT_MARKDOWN,
    FORMAT_CSV,
    FORMAT_JSON,
} format_t;

#define FORMAT_NAMES "table markdown csv json"

static inline bool format_is_for_people(format_t format)
{
    return format == FORMAT_TABLE || format == FORMAT_MARKDOWN;
}

typedef struct {
    FILE *stream;
    format_t format;
    bool shows_utf8;
    bool verbose; /* people get the details too */
} output_t;

#endif
