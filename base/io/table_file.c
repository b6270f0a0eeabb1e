#include "base/io/table_file.h"

#include <csv.h>
#include <errno.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/output_file.h"
#include "base/io/text_file.h"

/* A cell's text, of any length. `spelling` is room for what has to be spelled. */
static const char *text_of(cell_t cell, spelling_t *spelling)
{
    if (cell.kind == WALSIM_CELL_TEXT)
        return cell.text;
    *spelling = cell_for_programs(cell);
    return spelling->text;
}

/* A spreadsheet would work out such text, quoted or not, unless an apostrophe comes first. */
static bool looks_like_formula(const char *text)
{
    text += strspn(text, " ");
    return *text != '\0' && strchr("=+-@\t\r", *text) != NULL;
}

static bool needs_quotes(const char *text)
{
    const size_t length = strlen(text);
    return strpbrk(text, ",;\"\t\r\n") != NULL ||
           (length > 0 && (text[0] == ' ' || text[length - 1] == ' '));
}

static bool write_csv_text(const char *text, FILE *stream)
{
    char *guarded = NULL;
    if (looks_like_formula(text)) {
        const size_t size = strlen(text) + 2;
        guarded = malloc(size);
        if (guarded == NULL)
            return false;
        snprintf(guarded, size, "'%s", text);
        text = guarded;
    }
    if (needs_quotes(text))
        csv_fwrite(stream, text, strlen(text));
    else
        fputs(text, stream);
    free(guarded);
    return true;
}

/* Writes a row, or the header when `row` is NULL. */
static bool write_csv_line(const walsim_table_t *table, const size_t *row, FILE *stream)
{
    const char *separator = "";
    for (size_t i = 0; i < table->column_count; i++) {
        const column_t *column = &table->columns[i];

        const cell_t cell = row != NULL ? cell_of(column->cells[*row]) : cell_text(column->name);
        fputs(separator, stream);
        separator = ",";
        if (cell.kind != WALSIM_CELL_TEXT)
            fputs(cell_for_programs(cell).text, stream);
        else if (!write_csv_text(cell.text, stream))
            return false;
    }
    fputc('\n', stream);
    return true;
}

static bool write_csv(const walsim_table_t *table, bool with_header, FILE *stream)
{
    if (with_header && !write_csv_line(table, NULL, stream))
        return false;
    for (size_t row = 0; row < table->row_count; row++)
        if (!write_csv_line(table, &row, stream))
            return false;
    return true;
}

/* A file's name need not be UTF-8, but JSON must be. */
static json_t *json_string_of(const char *text)
{
    json_t *string = json_string(text);
    text_t decoded;
    failure_t failure;

    if (string != NULL)
        return string;
    if (!text_decode(text, strlen(text), "windows-1252", "", &decoded, &failure))
        return failure.kind == FAILURE_INPUT ? json_string("?") : NULL;
    string = json_string(decoded.bytes);
    text_free(&decoded);
    return string;
}

static bool write_json_string(const char *text, FILE *stream)
{
    json_t *string = json_string_of(text);
    if (string == NULL)
        return false;
    /* The stream's own error is reported when it is flushed. */
    const bool had_memory = json_dumpf(string, stream, JSON_ENCODE_ANY) == 0 || ferror(stream);
    json_decref(string);
    return had_memory;
}

static bool write_json_value(cell_t cell, FILE *stream)
{
    spelling_t spelling;
    const char *text = cell.kind == WALSIM_CELL_EMPTY ? "null" : text_of(cell, &spelling);

    if (cell.kind != WALSIM_CELL_EMPTY && cell.kind != WALSIM_CELL_FLAG && !cell_is_number(cell))
        return write_json_string(text, stream);
    fputs(text, stream);
    return true;
}

static bool write_json_object(const walsim_table_t *table, size_t row, bool sparse, FILE *stream)
{
    const char *separator = "";

    fputc('{', stream);
    for (size_t i = 0; i < table->column_count; i++) {
        const column_t *column = &table->columns[i];
        if (sparse && column->cells[row].kind == WALSIM_CELL_EMPTY)
            continue;
        fputs(separator, stream);
        separator = ", ";
        if (!write_json_string(column->name, stream))
            return false;
        fputs(": ", stream);
        if (!write_json_value(cell_of(column->cells[row]), stream))
            return false;
    }
    fputc('}', stream);
    return true;
}

static bool write_json(const walsim_table_t *table, bool sparse, FILE *stream)
{
    fputc('[', stream);
    for (size_t row = 0; row < table->row_count; row++) {
        fputs(row == 0 ? "\n  " : ",\n  ", stream);
        if (!write_json_object(table, row, sparse, stream))
            return false;
    }
    fputs("\n]\n", stream);
    return true;
}

bool flush_results(FILE *stream, failure_t *failure)
{
    if (fflush(stream) == 0 && !ferror(stream))
        return true;
    return fail(failure, FAILURE_SYSTEM, "cannot write %s: %s",
                stream == stdout ? "to standard output" : "the results",
                strerror(errno != 0 ? errno : EIO));
}

bool table_write(const walsim_table_t *table, table_format_t format, FILE *stream,
                 failure_t *failure)
{
    const bool written =
        !table->out_of_memory && (format == TABLE_CSV || format == TABLE_CSV_ROWS
                                      ? write_csv(table, format == TABLE_CSV, stream)
                                      : write_json(table, format == TABLE_SPARSE_JSON, stream));

    return written ? flush_results(stream, failure) : fail_no_memory(failure);
}

bool table_save(const walsim_table_t *table, table_format_t format, const char *path,
                failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    if (table_write(table, format, file.stream, failure))
        return output_file_commit(&file, failure);
    output_file_abandon(&file);
    return false;
}
