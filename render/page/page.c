#include "config.h"

#include "render/page/page.h"

#include <limits.h>
#include <string.h>

#include "base/io/text_file.h"
#include "render/page/markup.h"
#include "render/trace/recording_json.h"

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static const char *const styles[] = {"page.css", "chart.css", "replay.css", "course.css"};

/* Of a page that stands alone. They become one module, so each comes after what it imports. */
static const char *const modules[] = {"dom.js",      "recording.js", "story.js",   "stage.js",
                                      "timeline.js", "replay.js",    "command.js", "course.js"};

bool page_include(FILE *stream, const char *data_directory, const char *name, failure_t *failure)
{
    char path[PATH_MAX];
    text_t text;

    snprintf(path, sizeof path, "%s/page/%s", data_directory, name);
    if (!text_read(path, NULL, &text, failure)) {
        failure->kind = FAILURE_SYSTEM; /* the installation is at fault, and not the call */
        return false;
    }
    for (char *rest = text.bytes; rest != NULL && *rest != '\0';) {
        const char *line = strsep(&rest, "\n");

        if (strncmp(line, "import {", strlen("import {")) != 0)
            fprintf(stream, "%s\n", line);
    }
    text_free(&text);
    return true;
}

static bool include_all(const page_t *page, const char *const *names, size_t count,
                        failure_t *failure)
{
    for (size_t i = 0; i < count; i++)
        if (!page_include(page->file.stream, page->data_directory, names[i], failure))
            return false;
    return true;
}

static bool write_own_head(const page_t *page, failure_t *failure)
{
    markup(page->file.stream,
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; "
           "style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:\">\n<style>\n");
    if (!include_all(page, styles, COUNT_OF(styles), failure))
        return false;
    markup(page->file.stream, "</style>\n</head>\n<body>\n");
    return true;
}

static bool write_site_head(const page_t *page, failure_t *failure)
{
    markup(page->file.stream,
           "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'self'; "
           "script-src 'self' 'wasm-unsafe-eval'; img-src data:\">\n");
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        markup(page->file.stream, "<link rel=\"stylesheet\" href=\"%s\">\n", styles[i]);
    markup(page->file.stream,
           "<link rel=\"stylesheet\" href=\"site.css\">\n<script type=\"module\" "
           "src=\"%s\"></script>\n</head>\n<body>\n",
           page->script);
    return page_include(page->file.stream, page->data_directory, "menu.html", failure);
}

bool page_open(page_t *page, const char *path, const char *title, failure_t *failure)
{
    if (!output_file_open(&page->file, path, failure))
        return false;
    markup(page->file.stream,
           "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
           "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
           "<link rel=\"icon\" href=\"data:,\">\n<title>%s</title>\n",
           title);
    const bool begun =
        page->script != NULL ? write_site_head(page, failure) : write_own_head(page, failure);
    markup(page->file.stream, "<main>\n");
    return (begun &&
            page_include(page->file.stream, page->data_directory, "textures.svg", failure)) ||
           page_close(page, false, failure);
}

bool page_close(page_t *page, bool written, failure_t *failure)
{
    FILE *stream = page->file.stream;

    markup(stream,
           "</main>\n<footer>Simulated by walsim %s, a model of how PostgreSQL inserts WAL. "
           "No figure is a measurement unless it says so.</footer>\n",
           PACKAGE_VERSION);
    if (written && page->script == NULL) {
        markup(stream, "<script type=\"module\">\n");
        written = include_all(page, modules, COUNT_OF(modules), failure);
        markup(stream, "</script>\n");
    }
    markup(stream, "</body>\n</html>\n");
    if (written)
        return output_file_commit(&page->file, failure);
    output_file_abandon(&page->file);
    return false;
}

void page_replay(FILE *stream, const recording_t *recording)
{
    markup(stream, "<wal-replay><noscript>The replay needs JavaScript.</noscript>\n<script "
                   "type=\"application/json\">");
    recording_write_json(stream, recording);
    markup(stream, "</script></wal-replay>\n");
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

    markup(stream, "<div class=\"scroll\" tabindex=\"0\" role=\"group\" "
                   "aria-label=\"Table\"><table>\n<thead><tr>");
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
