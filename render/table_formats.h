/* The writers behind table_print. They leave write errors in the stream. */
#ifndef WALSIM_RENDER_TABLE_FORMATS_H
#define WALSIM_RENDER_TABLE_FORMATS_H

#include "render/output.h"

/* Each returns false without memory. */
bool write_for_people(const output_table_t *table, format_t format, FILE *stream);
bool write_csv(const output_table_t *table, FILE *stream);
bool write_json(const output_table_t *table, FILE *stream);

/* The width of the table in plain text, before any wrapping. */
size_t width_for_people(const output_table_t *table);

#endif
