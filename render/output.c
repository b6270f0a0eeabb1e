#include "render/output.h"

#include <errno.h>
#include <string.h>

#include "base/io/output_file.h"
#include "render/prose.h"
#include "render/table_formats.h"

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

bool table_save(const output_table_t *table, format_t format, const char *path, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    if (table_print(table, format, file.stream, failure))
        return output_file_commit(&file, failure);
    output_file_abandon(&file);
    return false;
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

bool print_table(const output_t *out, output_table_t *table, failure_t *failure)
{
    table->fine_bars = out->shows_utf8;
    const bool printed = table_print(table, out->format, out->stream, failure);
    table_free(table);
    return printed;
}

bool flush_results(FILE *stream, failure_t *failure)
{
    if (fflush(stream) == 0 && !ferror(stream))
        return true;
    return fail(failure, FAILURE_SYSTEM, "cannot write %s: %s",
                stream == stdout ? "to standard output" : "the results",
                strerror(errno != 0 ? errno : EIO));
}
