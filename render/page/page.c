#include "config.h"

#include "render/page/page.h"

#include <limits.h>

#include "formats/text_file.h"
#include "render/page/markup.h"

bool page_include(FILE *stream, const char *data_directory, const char *name, failure_t *failure)
{
    char path[PATH_MAX];
    text_t text;

    snprintf(path, sizeof path, "%s/page/%s", data_directory, name);
    if (!text_read(path, NULL, &text, failure)) {
        failure->kind = FAILURE_SYSTEM; /* the installation is at fault, and not the call */
        return false;
    }
    fwrite(text.bytes, 1, text.length, stream);
    text_free(&text);
    return true;
}

static bool write_head(FILE *stream, const char *data_directory, const char *title,
                       failure_t *failure)
{
    markup(stream,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
           "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n"
           "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n<style>\n",
           title);
    if (!page_include(stream, data_directory, "page.css", failure) ||
        !page_include(stream, data_directory, "chart.css", failure) ||
        !page_include(stream, data_directory, "replay.css", failure))
        return false;
    markup(stream, "</style>\n</head>\n<body>\n<main>\n");
    return page_include(stream, data_directory, "textures.svg", failure);
}

bool page_open(output_file_t *file, const char *path, const char *data_directory, const char *title,
               failure_t *failure)
{
    if (!output_file_open(file, path, failure))
        return false;
    if (write_head(file->stream, data_directory, title, failure))
        return true;
    output_file_abandon(file);
    return false;
}

bool page_close(output_file_t *file, const char *data_directory, failure_t *failure)
{
    markup(file->stream,
           "</main>\n<footer>Simulated by walsim %s, a model of how PostgreSQL inserts WAL. "
           "No figure is a measurement unless it says so.</footer>\n<script>\n",
           PACKAGE_VERSION);
    if (!page_include(file->stream, data_directory, "replay.js", failure)) {
        output_file_abandon(file);
        return false;
    }
    markup(file->stream, "</script>\n</body>\n</html>\n");
    return output_file_commit(file, failure);
}

static const char *alignment(const output_table_t *table, const column_t *column)
{
    for (size_t row = 0; row < table->row_count; row++)
        if (column->cells[row].kind == CELL_TEXT)
            return "words";
    return "figure";
}

static void write_rows(FILE *stream, const output_table_t *table)
{
    const column_t *end = table->columns + table->column_count;

    markup(stream, "<div class=\"scroll\" tabindex=\"0\"><table>\n<thead><tr>");
    for (const column_t *column = table->columns; column < end; column++)
        if (column->heading != NULL)
            markup(stream, "<th class=\"%s\">%s</th>", alignment(table, column), column->heading);
    markup(stream, "</tr></thead>\n<tbody>\n");
    for (size_t row = 0; row < table->row_count; row++) {
        markup(stream, "<tr>");
        for (const column_t *column = table->columns; column < end; column++) {
            const cell_t cell = column->cells[row];
            if (column->heading != NULL)
                markup(stream, "<td class=\"%s\">%s</td>", alignment(table, column),
                       cell.kind == CELL_TEXT ? cell.text : cell_for_people(cell).text);
        }
        markup(stream, "</tr>\n");
    }
    markup(stream, "</tbody></table></div>\n");
}

bool page_table(FILE *stream, output_table_t *table, failure_t *failure)
{
    const bool complete = !table->out_of_memory;

    if (complete && table->row_count > 0)
        write_rows(stream, table);
    table_free(table);
    return complete || fail_no_memory(failure);
}
