#include "calibrate/measure/append.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/output_file.h"
#include "formats/path.h"
#include "formats/runs/columns.h"
#include "formats/runs/figures.h"
#include "formats/runs/grid.h"
#include "formats/text_file.h"

/* What the file holds so far. */
typedef struct {
    text_t text;
    grid_t grid; /* without rows if there is no table yet */
    size_t width;
    char delimiter;
    bool decimal_comma;
    size_t run_count;
} sheet_t;

/* The columns that a run needs and the file lacks. */
typedef struct {
    const char *names[SETTING_COUNT + METRIC_COUNT];
    size_t count;
} missing_t;

static void sheet_free(sheet_t *sheet)
{
    grid_free(&sheet->grid);
    text_free(&sheet->text);
}

static bool has_decimal_commas(const sheet_t *sheet)
{
    bool shown[MARK_UNKNOWN + 1] = {false};
    for (size_t i = 0; i < sheet->width; i++) {
        if (column_named(grid_cell(&sheet->grid, 0, i)).kind != COLUMN_METRIC)
            continue;
        for (size_t row = 1; row < sheet->grid.row_count; row++)
            shown[figure_evidence(grid_cell(&sheet->grid, row, i), FIGURE_ANY)] = true;
    }
    return sole_mark(shown) == MARK_COMMA;
}

static bool count_runs(const text_t *text, const char *path, size_t *count, failure_t *failure)
{
    runs_t runs;
    if (!runs_parse(text, path, RUNS_WITH_MEASUREMENTS, &runs, NULL, failure))
        return false;
    *count = runs.row_count;
    runs_free(&runs);
    return true;
}

/* Free the sheet even after a failure. */
static bool sheet_read(const char *path, const char *encoding, sheet_t *sheet, failure_t *failure)
{
    struct stat status;
    *sheet = (sheet_t){.delimiter = ','};
    const bool exists = stat(path, &status) == 0;
    if (strcmp(path, "-") == 0 || (exists && !S_ISREG(status.st_mode)))
        return fail(failure, FAILURE_INPUT,
                    "%s: a runs file must be an ordinary file; --format csv prints the rows too",
                    path);
    if (!exists)
        return true;
    if (!text_read(path, encoding, &sheet->text, failure))
        return false;
    if (strspn(sheet->text.bytes, " \t\n") == sheet->text.length)
        return true;
    if (!grid_parse(&sheet->text, path, &sheet->grid, NULL, failure))
        return false;

    sheet->delimiter = sheet->grid.delimiter;
    sheet->width = sheet->grid.rows[0].cell_count;
    sheet->decimal_comma = has_decimal_commas(sheet);
    if (strchr(",;\t", sheet->delimiter) == NULL)
        return fail(failure, FAILURE_INPUT,
                    "%s:%d: rows can only be added where commas, semicolons or tabs separate the "
                    "cells; name another file",
                    path, sheet->grid.rows[0].line);
    return sheet->grid.row_count == 1 || count_runs(&sheet->text, path, &sheet->run_count, failure);
}

static void need_column(const sheet_t *sheet, const char *name, missing_t *missing)
{
    for (size_t i = 0; i < sheet->width; i++) {
        const runs_column_t column = column_named(grid_cell(&sheet->grid, 0, i));
        if (column.name != NULL && strcmp(column.name, name) == 0)
            return;
    }
    missing->names[missing->count++] = name;
}

static missing_t missing_columns(const sheet_t *sheet, const run_t *run)
{
    missing_t missing = {0};
    for (size_t i = 0; i < run->settings.count; i++) {
        const assignment_t *assignment = &run->settings.assignments[i];
        if (layer_find(&run->settings, assignment->id) == assignment)
            need_column(sheet, setting(assignment->id)->name, &missing);
    }
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        if (isfinite(run->metric[metric]))
            need_column(sheet, metric_name(metric), &missing);
    }
    return missing;
}

/* A quoted cell may hold line ends. */
static int last_line_of(const grid_t *grid, size_t row)
{
    int line = grid->rows[row].line;
    for (size_t i = 0; i < grid->rows[row].cell_count; i++) {
        for (const char *c = grid_cell(grid, row, i); *c != '\0'; c++)
            line += *c == '\n';
    }
    return line;
}

static void widen_row(const sheet_t *sheet, size_t row, const missing_t *missing, GString *next)
{
    const grid_t *grid = &sheet->grid;
    const size_t cells = grid->rows[row].cell_count;
    if (missing->count == 0 || cells < grid_width(grid, 0))
        return; /* the second is a line of prose */

    /* Files that were joined end to end have their header again. */
    bool is_header = true;
    for (size_t i = 0; i < sheet->width; i++)
        is_header &= strcmp(grid_cell(grid, row, i), grid_cell(grid, 0, i)) == 0;
    for (size_t i = cells; i < sheet->width + missing->count; i++) {
        g_string_append_c(next, sheet->delimiter);
        if (is_header && i >= sheet->width)
            g_string_append(next, missing->names[i - sheet->width]);
    }
}

static void write_old_lines(const sheet_t *sheet, const missing_t *missing, GString *next)
{
    size_t row = 0;
    int line = 1;
    for (const char *start = sheet->text.bytes; *start != '\0'; line++) {
        const size_t length = strcspn(start, "\n");
        g_string_append_len(next, start, (gssize)length);
        if (row < sheet->grid.row_count && line >= last_line_of(&sheet->grid, row))
            widen_row(sheet, row++, missing, next);
        g_string_append_c(next, '\n');
        start += length + (start[length] == '\n');
    }
}

/* Six digits or more, with no exponent and no trailing zeros. */
static value_text_t spell_measurement(double value)
{
    value_text_t spelling;
    const int decimals = value > 0 ? (int)fmin(fmax(5 - floor(log10(value)), 1), 6) : 1;
    int length = snprintf(spelling.text, sizeof spelling.text, "%.*f", decimals, value);
    while (spelling.text[length - 1] == '0')
        length--;
    spelling.text[length - (spelling.text[length - 1] == '.')] = '\0';
    return spelling;
}

static void write_cell(const sheet_t *sheet, runs_column_t column, const run_t *run, GString *next)
{
    value_text_t number = {""};
    const char *text = number.text;
    const assignment_t *assignment =
        column.kind == COLUMN_SETTING ? layer_find(&run->settings, column.setting) : NULL;

    if (assignment != NULL) {
        setting_t kind = *setting(column.setting);
        if (column.unit[0] != '\0')
            kind.bare = 0; /* the heading's unit must not apply, so spell ours out */
        if (kind.type == TYPE_NAME)
            text = assignment->name;
        else
            number = value_format(&kind, assignment->value);
    } else if (column.kind == COLUMN_METRIC && isfinite(run->metric[column.metric])) {
        number = spell_measurement(run->metric[column.metric]);
    }
    char *point = strchr(number.text, '.');
    if (point != NULL && sheet->decimal_comma)
        *point = ',';

    const char special[] = {sheet->delimiter, '"', '\n', '#', '>', ' ', '\0'};
    /* A file's name can be any bytes, and one that is not UTF-8 would spoil the whole table. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) cell = g_string_new(valid);
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(next, strpbrk(text, special) != NULL ? "\"%s\"" : "%s", cell->str);
}

static void write_sheet(const sheet_t *sheet, const run_t *run, GString *next)
{
    const missing_t missing = missing_columns(sheet, run);
    const size_t width = sheet->width + missing.count;
    if (sheet->width > 0) {
        write_old_lines(sheet, &missing, next);
    } else {
        for (size_t i = 0; i < width; i++)
            g_string_append_printf(next, "%s%c", missing.names[i], i + 1 < width ? ',' : '\n');
    }
    for (size_t i = 0; i < width; i++) {
        const char *heading =
            i < sheet->width ? grid_cell(&sheet->grid, 0, i) : missing.names[i - sheet->width];
        write_cell(sheet, column_named(heading), run, next);
        g_string_append_c(next, i + 1 < width ? sheet->delimiter : '\n');
    }
}

/*
 * Writes the file's next text. It is read back, because a row can change what the
 * lines above it mean: a total is known by being last.
 */
static bool compose(const char *path, const char *encoding, const run_t *run, GString *next,
                    failure_t *failure)
{
    sheet_t sheet;
    const bool read = sheet_read(path, encoding, &sheet, failure);
    if (read)
        write_sheet(&sheet, run, next);
    const size_t before = sheet.run_count;
    sheet_free(&sheet);

    size_t after = 0;
    return read && count_runs(&(text_t){next->str, next->len}, path, &after, failure) &&
           (after == before + 1 ||
            fail(failure, FAILURE_INPUT,
                 "%s: a new row would change how the other lines are read; remove any that are "
                 "no runs, such as a total, or name another file",
                 path));
}

bool append_check(const char *path, const char *encoding, failure_t *failure)
{
    run_t trial = run_empty(0);
    g_autoptr(GString) next = g_string_new("");
    trial.metric[METRIC_TPS] = 1;
    return output_file_check(path, failure) && compose(path, encoding, &trial, next, failure);
}

/* The file itself is replaced, so its directory bears the lock. Closing the descriptor frees it. */
static int lock_directory(const char *path)
{
    path_t real;
    const char *file = realpath(path, real.text) != NULL ? real.text : path;
    const int directory = open(path_directory(file).text, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (directory >= 0 && flock(directory, LOCK_EX) != 0 && errno == EINTR)
        continue;
    return directory;
}

bool append_run(const char *path, const char *encoding, const run_t *run, failure_t *failure)
{
    const int lock = lock_directory(path);
    g_autoptr(GString) next = g_string_new("");
    output_file_t file;
    bool ok = compose(path, encoding, run, next, failure) && output_file_open(&file, path, failure);
    if (ok) {
        (void)fputs(next->str, file.stream);
        ok = output_file_commit(&file, failure);
    }
    if (lock >= 0)
        (void)close(lock);
    return ok;
}
