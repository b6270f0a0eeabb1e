/*
 * Parses a runs file. Such files are often typed or exported from a spreadsheet, so rows of units,
 * totals and remarks are skipped with a warning. See runs.h.
 */
#include "formats/runs/runs.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/text_file.h"
#include "base/words.h"
#include "formats/runs/cells.h"
#include "formats/scan.h"
#include "scenario/expression.h"

#define UNIT_WORDS                                                                                 \
    "#|1/s|/s|tx/s|txn/s|per "                                                                     \
    "second|tps|count|number|n|int|s|sec|seconds|ms|us|min|B|bytes|kB|MB|GB|GHz|clients|locks|"    \
    "threads"

run_t run_empty(int line)
{
    run_t run = {.settings = {.origin = ORIGIN_ROW},
                 .line = line,
                 .tps_min = NAN,
                 .tps_max = NAN,
                 .tps_raw = NAN};

    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        run.metric[metric] = NAN;
    for (predicted_t figure = 0; figure < PREDICTED_COUNT; figure++)
        run.predicted[figure] = NAN;
    return run;
}

static place_t place_of(const runs_reader_t *reader, size_t row)
{
    return (place_t){reader->runs->source, reader->grid.rows[row].line};
}

static field_t field_for(runs_column_t column, runs_mode_t mode)
{
    field_t field = {.column = column};

    if (column.kind == COLUMN_SETTING) {
        setting_type_t type = setting(column.setting)->type;

        field.read = true;
        field.numeric = type != TYPE_NAME && type != TYPE_CHOICE && type != TYPE_BOOLEAN;
        field.figures = type == TYPE_INTEGER || type == TYPE_BYTES ? FIGURE_WHOLE : FIGURE_ANY;
    } else if (column.kind == COLUMN_ROLE || column.kind == COLUMN_TESTBED ||
               column.kind == COLUMN_DOUBT || column.kind == COLUMN_BUILD) {
        field.read = mode == RUNS_WITH_MEASUREMENTS;
    } else if (column.kind == COLUMN_PREDICTED) {
        field.read = field.numeric = true;
    } else if (column.kind != COLUMN_UNKNOWN && column.kind != COLUMN_RESULT) {
        field.read = field.numeric = mode == RUNS_WITH_MEASUREMENTS;
        if (column.kind == COLUMN_METRIC && metric_is_share(column.metric))
            field.figures = FIGURE_SHARE;
    }
    return field;
}

/* Returns the index of the field with this name among the first `count`, or else `count`. */
static size_t find_field(const runs_reader_t *reader, const char *name, size_t count)
{
    size_t i = 0;

    while (i < count && (reader->fields[i].column.name == NULL ||
                         strcmp(reader->fields[i].column.name, name) != 0))
        i++;
    return i;
}

/*
 * Ignores an unknown column with a warning. If it looks like a misspelt setting that is an error,
 * because ignoring it would give every row the default.
 */
static bool skip_unknown_column(runs_reader_t *reader, const char *heading)
{
    nearest_t nearest = column_nearest(heading);
    place_t place = place_of(reader, 0);

    if (nearest.best != NULL && find_field(reader, nearest.best, reader->width) < reader->width)
        nearest.best = NULL;
    if (nearest.best != NULL && nearest_is_slip(&nearest) && strlen(heading) > 3 &&
        column_named(nearest.best).kind == COLUMN_SETTING)
        return fail(reader->failure, FAILURE_INPUT, "unknown column \"%s\"%s", heading,
                    did_you_mean(nearest.best).text);
    notes_add(reader->notes, "%s:%d: ignoring the unknown column \"%s\"%s", place.source,
              place.line, heading, did_you_mean(nearest.best).text);
    return true;
}

static bool read_header(runs_reader_t *reader, runs_mode_t mode)
{
    runs_t *runs = reader->runs;
    g_autofree runs_column_t *columns = header_columns(&reader->grid.rows[0]);

    for (size_t i = 0; i < reader->width; i++)
        reader->fields[i] = field_for(columns[i], mode);
    runs->header_line = place_of(reader, 0).line;
    for (size_t i = 0; i < reader->width; i++) {
        const field_t *field = &reader->fields[i];
        const char *heading = grid_cell(&reader->grid, 0, i);

        if (field->column.kind != column_named(heading).kind)
            notes_add(reader->notes, "%s:%d: taking the column \"%s\" for %s", runs->source,
                      runs->header_line, heading, field->column.name);
        if (field->column.kind == COLUMN_UNKNOWN && *heading != '\0' &&
            !skip_unknown_column(reader, heading))
            return false;
        if (field->read && find_field(reader, field->column.name, i) < i)
            return fail(reader->failure, FAILURE_INPUT, "two columns give %s; remove one",
                        field->column.name);
        if (field->column.kind == COLUMN_SETTING)
            runs->columns[runs->column_count++] = field->column.setting;
    }
    return true;
}

/* In concatenated files the header is repeated. */
static bool repeats_header(const runs_reader_t *reader, size_t row)
{
    for (size_t i = 0; i < reader->width; i++)
        if (!same_name(grid_cell(&reader->grid, row, i), grid_cell(&reader->grid, 0, i)))
            return false;
    return true;
}

/* Whether a row is a spreadsheet's total, or has cells only in unknown columns. */
static bool is_total_or_empty(const runs_reader_t *reader, size_t row)
{
    bool empty = true;

    for (size_t i = 0; i < reader->width; i++) {
        const char *cell = grid_cell(&reader->grid, row, i);

        if (i == 0 && words_find("total totals sum average mean median", cell) >= 0 &&
            (reader->fields[0].column.kind != COLUMN_UNKNOWN ||
             row + 1 == reader->grid.row_count) &&
            reader->runs->row_count > 0)
            return true;
        empty &= reader->fields[i].column.kind == COLUMN_UNKNOWN || *cell == '\0';
    }
    return empty;
}

/* Whether a row is a line of prose, such as a footnote or the rest of a mail. */
static bool is_remark(const runs_reader_t *reader, size_t row)
{
    const grid_t *grid = &reader->grid;
    size_t width = grid_width(grid, row);

    if (grid->rows[row].cell_count >= reader->width && (width > 1 || reader->width == 1))
        return false;
    if (grid->rows[row].cell_count >= reader->width && strchr(grid_cell(grid, row, 0), ' ') == NULL)
        return false;
    for (size_t i = 0; i < width; i++)
        if (strspn(grid_cell(grid, row, i), "0123456789") > 0)
            return false;
    return true;
}

/* Whether a row has dashes alone, or units such as (ms) or MB where figures belong. */
static bool is_units(const runs_reader_t *reader, size_t row)
{
    bool has_unit = false;
    bool has_word = false;

    for (size_t i = 0; i < reader->width; i++) {
        const char *cell = grid_cell(&reader->grid, row, i);
        const bool is_dashes = cell[strspn(cell, "-=_: \u2013\u2014")] == '\0';
        const bool is_figure =
            reader->fields[i].numeric || reader->fields[i].column.kind == COLUMN_METRIC;

        if (is_figure &&
            (strspn(cell, "-+.") < strlen(cell) &&
             (isdigit((unsigned char)cell[strspn(cell, "-+.")]) ||
              expression_names_machine(cell))) &&
            strcmp(cell, "1/s") != 0)
            return false;
        has_unit |= is_figure && !is_dashes &&
                    (strchr("([%", *cell) != NULL || span_is(span_of(cell), UNIT_WORDS, NULL));
        has_word |= !is_dashes;
    }
    return !has_word || (has_unit && reader->rows_read == 0);
}

static bool check_width(const runs_reader_t *reader, size_t row)
{
    const grid_t *grid = &reader->grid;
    size_t cells = grid->rows[row].cell_count;

    if (grid_width(grid, row) > reader->width)
        return fail(reader->failure, FAILURE_INPUT, "%zu cells, but the header has %zu%s",
                    grid_width(grid, row), reader->width,
                    grid->delimiter == ',' ? "; a figure with a comma in it needs quotes" : "");
    if (cells < reader->width)
        return fail(reader->failure, FAILURE_INPUT, "%zu cell%s, but the header has %zu", cells,
                    cells == 1 ? "" : "s", reader->width);
    return true;
}

static bool read_row(runs_reader_t *reader, size_t row)
{
    runs_t *runs = reader->runs;
    place_t place = place_of(reader, row);

    if (repeats_header(reader, row))
        return true;
    if (is_units(reader, row) || is_remark(reader, row) || is_total_or_empty(reader, row)) {
        notes_add(reader->notes, "%s:%d: ignored, as it is not a row of the table", place.source,
                  place.line);
        return true;
    }
    if (!check_width(reader, row))
        return fail_at_place(reader->failure, place);

    run_t *run = &runs->rows[runs->row_count++];
    *run = run_empty(place.line);
    reader->rows_read++;
    for (size_t i = 0; i < reader->width; i++)
        if (!cells_read(reader, &reader->fields[i], grid_cell(&reader->grid, row, i), place, run))
            return false;
    return true;
}

/*
 * Scans all rows for the decimal mark, since any row may decide how another's figures are read.
 * Leaves the grid at its first rows.
 */
static bool gather_evidence(runs_reader_t *reader, size_t window)
{
    grid_t *grid = &reader->grid;

    cells_gather_evidence(reader);
    if (!grid_has_more(grid))
        return true;
    while (grid_has_more(grid)) {
        if (!grid_advance(grid, window, reader->failure))
            return false;
        cells_gather_evidence(reader);
    }
    grid_rewind(grid);
    return grid_advance(grid, window, reader->failure);
}

static void free_rows(runs_t *runs)
{
    for (; runs->row_count > 0; runs->row_count--)
        layer_free(&runs->rows[runs->row_count - 1].settings);
}

static bool read_window(runs_reader_t *reader, const runs_visitor_t *visitor)
{
    free_rows(reader->runs);
    for (size_t i = 0; i < reader->width; i++)
        reader->fields[i].last_cell = NULL;
    for (size_t row = 1; row < reader->grid.row_count; row++)
        if (!read_row(reader, row))
            return false;
    return visitor->visit == NULL || reader->runs->row_count == 0 ||
           visitor->visit(visitor->context, reader->runs, reader->failure);
}

static bool read_grid(runs_reader_t *reader, runs_mode_t mode, const runs_visitor_t *visitor)
{
    runs_t *runs = reader->runs;

    reader->width = grid_width(&reader->grid, 0);
    reader->fields = g_new0(field_t, reader->width);
    runs->rows = calloc(reader->grid.row_count, sizeof *runs->rows);
    if (runs->rows == NULL)
        return fail_no_memory(reader->failure);
    if (!read_header(reader, mode))
        return fail_at_place(reader->failure, place_of(reader, 0));
    if (!gather_evidence(reader, visitor->window) || !read_window(reader, visitor))
        return false;
    while (grid_has_more(&reader->grid))
        if (!grid_advance(&reader->grid, visitor->window, reader->failure) ||
            !read_window(reader, visitor))
            return false;
    return reader->rows_read > 0 ||
           refuse_at(reader->failure, place_of(reader, 0), "no rows follow the header");
}

/* Frees the grid. */
static bool read_and_free(grid_t *grid, const char *source, runs_mode_t mode,
                          const runs_visitor_t *visitor, runs_reader_t reader)
{
    reader.grid = *grid;
    *reader.runs = (runs_t){.source = strdup(source)};

    const bool ok = reader.runs->source != NULL ? read_grid(&reader, mode, visitor)
                                                : fail_no_memory(reader.failure);
    grid_free(&reader.grid);
    g_free(reader.fields);
    if (!ok)
        runs_free(reader.runs);
    return ok;
}

static bool parse(const text_t *text, const char *source, runs_mode_t mode,
                  const runs_visitor_t *visitor, runs_t *runs, notes_t *notes, failure_t *failure)
{
    grid_t grid;

    *runs = (runs_t){0};
    if (grid_parse(text, source, visitor->window, &grid, notes, failure))
        return read_and_free(&grid, source, mode, visitor,
                             (runs_reader_t){.runs = runs, .notes = notes, .failure = failure});
    grid_free(&grid);
    return false;
}

bool runs_of_grid(grid_t *grid, const char *source, runs_t *runs, notes_t *notes,
                  failure_t *failure)
{
    return read_and_free(grid, source, RUNS_WITH_MEASUREMENTS,
                         &(runs_visitor_t){.window = SIZE_MAX},
                         (runs_reader_t){.runs = runs, .notes = notes, .failure = failure});
}

bool runs_parse(const text_t *text, const char *source, runs_mode_t mode, runs_t *runs,
                notes_t *notes, failure_t *failure)
{
    return parse(text, source, mode, &(runs_visitor_t){.window = SIZE_MAX}, runs, notes, failure);
}

bool runs_visit(const text_t *text, const char *source, const runs_visitor_t *visitor,
                notes_t *notes, failure_t *failure)
{
    runs_t runs;
    const bool visited = parse(text, source, RUNS_SETTINGS_ONLY, visitor, &runs, notes, failure);

    runs_free(&runs);
    return visited;
}

bool runs_read(const char *path, const char *encoding, runs_mode_t mode, runs_t *runs,
               notes_t *notes, failure_t *failure)
{
    text_t text;

    *runs = (runs_t){0};
    if (!text_read(path, encoding, &text, failure))
        return false;

    bool ok = runs_parse(&text, text_source_name(path), mode, runs, notes, failure);
    text_free(&text);
    return ok;
}

bool runs_check_roles(const runs_t *runs, failure_t *failure)
{
    return runs->bad_role_line == 0 ||
           refuse_at(failure, (place_t){runs->source, runs->bad_role_line},
                     "role: expected %s, but found \"%s\"", words_phrase(ROLE_NAMES).text,
                     runs->bad_role.text);
}

void runs_free(runs_t *runs)
{
    free_rows(runs);
    free(runs->rows);
    free(runs->source);
    *runs = (runs_t){0};
}
