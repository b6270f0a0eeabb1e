/* Tables for programs: CSV and JSON, with the same columns and the same digits. */
#ifndef WALSIM_BASE_IO_TABLE_FILE_H
#define WALSIM_BASE_IO_TABLE_FILE_H

#include <stdio.h>

#include "base/failure.h"
#include "base/table.h"

typedef enum {
    TABLE_CSV,
    TABLE_CSV_ROWS, /* without the header, to go on with a table that has been begun */
    TABLE_JSON,
    TABLE_SPARSE_JSON, /* without the empty cells, for rows of different kinds */
} table_format_t;

/* Writes the table, and flushes the stream. */
bool table_write(const walsim_table_t *table, table_format_t format, FILE *stream,
                 failure_t *failure);

/* The same to a file, which is replaced only when the new one is whole. */
bool table_save(const walsim_table_t *table, table_format_t format, const char *path,
                failure_t *failure);

/* Flushes a stream of results, and fails if anything could not be written to it. */
bool flush_results(FILE *stream, failure_t *failure);

#endif
