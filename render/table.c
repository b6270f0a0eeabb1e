#include "render/table_formats.h"

#include <string.h>

#include "cli/streams.h"
#include "render/prose.h"

void table_hide_if_wide(output_table_t *table, const char *heading)
{
    if (width_for_people(table) <= TABLE_WIDTH)
        return;
    for (size_t i = 0; i < table->column_count; i++)
        if (table->columns[i].heading != NULL && strcmp(table->columns[i].heading, heading) == 0)
            table->columns[i].heading = NULL;
}

static bool write_table(const output_table_t *table, format_t format, FILE *stream)
{
    if (format_is_for_people(format))
        return write_for_people(table, format, stream);
    return format == FORMAT_CSV ? write_csv(table, stream) : write_json(table, stream);
}

bool table_print(const output_table_t *table, format_t format, FILE *stream, failure_t *failure)
{
    if (table->out_of_memory || !write_table(table, format, stream))
        return fail_no_memory(failure);
    return flush_results(stream, failure);
}

bool table_stream(output_table_t *table, format_t format, FILE *stream, failure_t *failure)
{
    if (format != FORMAT_CSV || table->row_count == 0)
        return true;
    if (!table_print(table, format, stream, failure))
        return false;
    table->rows_streamed += table->row_count;
    table->row_count = 0;
    return true;
}
