/* Printing a table, in any of the four formats. */
#ifndef WALSIM_RENDER_OUTPUT_H
#define WALSIM_RENDER_OUTPUT_H

#include <stdio.h>

#include "api/table.h"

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

/* Where results go, and in what form. */
typedef struct {
    FILE *stream;
    format_t format;
    bool shows_utf8;
} output_t;

/* Hides a column from people if their table is too wide for a mail. */
void table_hide_if_wide(output_table_t *table, const char *heading);

/* Prints the table, or what table_stream has left of it, and flushes. */
bool table_print(const output_table_t *table, format_t format, FILE *stream, failure_t *failure);

/* The same to a file, which is replaced only when it is whole. */
bool table_save(const output_table_t *table, format_t format, const char *path, failure_t *failure);

/* In CSV, prints the rows so far and forgets them; no column may be added later. Else waits. */
bool table_stream(output_table_t *table, format_t format, FILE *stream, failure_t *failure);

/* Prints a table, and frees it. */
bool print_table(const output_t *out, output_table_t *table, failure_t *failure);

/* Flushes a stream of results, and fails if anything could not be written to it. */
bool flush_results(FILE *stream, failure_t *failure);

#endif
