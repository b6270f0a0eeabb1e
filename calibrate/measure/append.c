/*
 * Appends a run to a runs file. The user may have edited the file or saved it from a spreadsheet,
 * so the new row follows the file's own column order, delimiter and decimal mark.
 */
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

#include "base/io/output_file.h"
#include "base/io/path.h"
#include "base/io/text_file.h"
#include "formats/runs/columns.h"
#include "formats/runs/figures.h"
#include "formats/runs/grid.h"

#define ROUND_TRIP_ERROR 1e-4 /* the relative error allowed when a written TPS is read back */

/* What the file holds so far. */
typedef struct {
    text_t text;
    grid_t grid; /* without rows if there is no table yet */
    runs_column_t *columns;
    size_t width;
    char delimiter;
    bool decimal_comma;
    runs_t runs;
} old_file_t;

/* The columns that a run needs and the file lacks. */
typedef struct {
    const char *names[SETTING_COUNT + METRIC_COUNT + PREDICTED_COUNT + 1];
    size_t count;
} missing_t;

static void old_file_free(old_file_t *old)
{
    runs_free(&old->runs);
    g_free(old->columns);
    grid_free(&old->grid);
    text_free(&old->text);
}

static bool has_decimal_commas(const old_file_t *old)
{
    bool shown[MARK_UNKNOWN + 1] = {false};
    for (size_t i = 0; i < old->width; i++) {
        if (old->columns[i].kind != COLUMN_METRIC)
            continue;
        for (size_t row = 1; row < old->grid.row_count; row++)
            shown[figure_evidence(grid_cell(&old->grid, row, i), FIGURE_ANY)] = true;
    }
    return sole_mark(shown) == MARK_COMMA;
}

/* Free it even after a failure. */
static bool old_file_read(const char *path, const char *encoding, old_file_t *old,
                          failure_t *failure)
{
    struct stat status;
    *old = (old_file_t){.delimiter = ','};
    const bool exists = stat(path, &status) == 0;
    if (strcmp(path, "-") == 0 || (exists && !S_ISREG(status.st_mode)))
        return fail(failure, FAILURE_INPUT,
                    "%s: a runs file must be an ordinary file; --format csv prints the rows too",
                    path);
    if (!exists)
        return true;
    if (!text_read(path, encoding, &old->text, failure))
        return false;
    if (strspn(old->text.bytes, " \t\n") == old->text.length)
        return true;
    if (!grid_parse(&old->text, path, SIZE_MAX, &old->grid, NULL, failure))
        return false;

    old->delimiter = old->grid.delimiter;
    old->width = old->grid.rows[0].cell_count;
    old->columns = header_columns(&old->grid.rows[0]);
    old->decimal_comma = has_decimal_commas(old);
    if (strchr(",;\t", old->delimiter) == NULL)
        return fail(failure, FAILURE_INPUT,
                    "%s:%d: rows can only be added where commas, semicolons or tabs separate the "
                    "cells; name another file",
                    path, old->grid.rows[0].line);
    return old->grid.row_count == 1 ||
           runs_parse(&old->text, path, RUNS_WITH_MEASUREMENTS, &old->runs, NULL, failure);
}

static void need_column(const old_file_t *old, const char *name, missing_t *missing)
{
    for (size_t i = 0; i < old->width; i++)
        if (g_strcmp0(old->columns[i].name, name) == 0)
            return;
    missing->names[missing->count++] = name;
}

static missing_t missing_columns(const old_file_t *old, const run_t *run)
{
    missing_t missing = {0};
    if (run->build != NULL)
        need_column(old, "build", &missing);
    for (size_t i = 0; i < run->settings.count; i++) {
        const assignment_t *assignment = &run->settings.assignments[i];
        if (layer_find(&run->settings, assignment->id) == assignment)
            need_column(old, setting(assignment->id)->name, &missing);
    }
    for (predicted_t figure = 0; figure < PREDICTED_COUNT; figure++)
        if (isfinite(run->predicted[figure]))
            need_column(old, predicted_name(figure), &missing);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        if (isfinite(run->metric[metric]))
            need_column(old, metric_name(metric), &missing);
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

static void widen_row(const old_file_t *old, size_t row, const missing_t *missing, GString *next)
{
    const grid_t *grid = &old->grid;
    const size_t cells = grid->rows[row].cell_count;
    if (missing->count == 0 || cells < grid_width(grid, 0))
        return; /* a line with fewer cells than the header is prose */

    /* In concatenated files the header is repeated, and each copy needs the new names. */
    bool is_header = true;
    for (size_t i = 0; i < old->width; i++)
        is_header &= strcmp(grid_cell(grid, row, i), grid_cell(grid, 0, i)) == 0;
    for (size_t i = cells; i < old->width + missing->count; i++) {
        g_string_append_c(next, old->delimiter);
        if (is_header && i >= old->width)
            g_string_append(next, missing->names[i - old->width]);
    }
}

static void write_old_lines(const old_file_t *old, const missing_t *missing, GString *next)
{
    size_t row = 0;
    int line = 1;
    for (const char *start = old->text.bytes; *start != '\0'; line++) {
        const size_t length = strcspn(start, "\n");
        g_string_append_len(next, start, (gssize)length);
        if (row < old->grid.row_count && line >= last_line_of(&old->grid, row))
            widen_row(old, row++, missing, next);
        g_string_append_c(next, '\n');
        start += length + (start[length] == '\n');
    }
}

/* Formats a measurement with up to six decimals, no exponent and no trailing zeros. */
static value_text_t format_measurement(double value)
{
    value_text_t formatted;
    const int decimals = value != 0 ? (int)fmin(fmax(5 - floor(log10(fabs(value))), 1), 6) : 1;
    int length = snprintf(formatted.text, sizeof formatted.text, "%.*f", decimals, value);
    while (formatted.text[length - 1] == '0')
        length--;
    formatted.text[length - (formatted.text[length - 1] == '.')] = '\0';
    return formatted;
}

static void write_cell(const old_file_t *old, runs_column_t column, const run_t *run, GString *next)
{
    value_text_t number = {""};
    const char *text = number.text;
    const assignment_t *assignment =
        column.kind == COLUMN_SETTING ? layer_find(&run->settings, column.setting) : NULL;

    if (assignment != NULL) {
        setting_t kind = *setting(column.setting);
        if (column.unit[0] != '\0')
            kind.bare = 0; /* write the unit out, so that the heading's unit does not apply */
        if (kind.type == TYPE_NAME)
            text = assignment->name;
        else
            number = value_format(&kind, assignment->value);
    } else if (run->build != NULL && g_strcmp0(column.name, "build") == 0) {
        text = run->build;
    } else if (column.kind == COLUMN_METRIC && isfinite(run->metric[column.metric])) {
        number = format_measurement(run->metric[column.metric]);
    } else if (column.kind == COLUMN_PREDICTED && isfinite(run->predicted[column.predicted])) {
        number = format_measurement(run->predicted[column.predicted]);
    }
    char *point = strchr(number.text, '.');
    if (point != NULL && old->decimal_comma)
        *point = ',';

    const char special[] = {old->delimiter, '"', '\n', '#', '>', ' ', '\0'};
    /* A file name can hold any bytes, and invalid UTF-8 would make the whole table unreadable. */
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) cell = g_string_new(valid);
    if (text != number.text && *text != '\0' && strchr("=+-@\t\r", *text) != NULL)
        g_string_prepend_c(cell, '\''); /* or a spreadsheet would run it as a formula */
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(next, strpbrk(text, special) != NULL ? "\"%s\"" : "%s", cell->str);
}

static void write_table(const old_file_t *old, const run_t *run, GString *next)
{
    const missing_t missing = missing_columns(old, run);
    const size_t width = old->width + missing.count;
    if (old->width > 0) {
        write_old_lines(old, &missing, next);
    } else {
        for (size_t i = 0; i < width; i++)
            g_string_append_printf(next, "%s%c", missing.names[i], i + 1 < width ? ',' : '\n');
    }
    for (size_t i = 0; i < width; i++) {
        write_cell(old,
                   i < old->width ? old->columns[i] : column_named(missing.names[i - old->width]),
                   run, next);
        g_string_append_c(next, i + 1 < width ? old->delimiter : '\n');
    }
}

static bool has_same_tps(const run_t *a, const run_t *b)
{
    const double tps = a->metric[METRIC_TPS];

    return isnan(tps) ? isnan(b->metric[METRIC_TPS])
                      : fabs(tps - b->metric[METRIC_TPS]) <= ROUND_TRIP_ERROR * fmax(tps, 1);
}

static bool has_one_more(const runs_t *before, const run_t *run, const runs_t *after)
{
    bool is_same = after->row_count == before->row_count + 1;

    for (size_t i = 0; is_same && i < after->row_count; i++)
        is_same = has_same_tps(i < before->row_count ? &before->rows[i] : run, &after->rows[i]);
    return is_same;
}

/*
 * Builds the file's new text, and parses it as a check. A new row can change the meaning of earlier
 * lines: for example, a row of totals is recognized only if it comes last.
 */
static bool compose(const char *path, const char *encoding, const run_t *run, GString *next,
                    failure_t *failure)
{
    old_file_t old;
    runs_t after = {0};
    bool ok = old_file_read(path, encoding, &old, failure);

    if (ok)
        write_table(&old, run, next);
    ok = ok &&
         runs_parse(&(text_t){next->str, next->len}, path, RUNS_WITH_MEASUREMENTS, &after, NULL,
                    failure) &&
         (has_one_more(&old.runs, run, &after) ||
          fail(failure, FAILURE_INPUT,
               "%s: a new row would change how the other lines are read; remove any lines that are "
               "not runs, such as a total, or name another file",
               path));
    runs_free(&after);
    old_file_free(&old);
    return ok;
}

bool append_check(const char *path, const char *encoding, failure_t *failure)
{
    run_t trial = run_empty(0);
    g_autoptr(GString) next = g_string_new("");
    trial.metric[METRIC_TPS] = 1;
    return output_file_check(path, failure) && compose(path, encoding, &trial, next, failure);
}

/*
 * Locks the file's directory, because the file itself is about to be replaced. Closing the
 * descriptor releases the lock.
 */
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
