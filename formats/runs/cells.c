/*
 * Parses cells. The hard part is a figure such as 1,543, whose meaning depends on the locale of the
 * program that wrote it. We infer the decimal mark from the other cells, and refuse the figure if
 * they do not tell.
 */
#include "formats/runs/cells.h"

#include <stdio.h>
#include <string.h>

enum {
    FIGURE_SIZE = 96
};

/* A size may be a fraction of its unit, as in 1.125GB. */
static figure_kind_t figures_in(const field_t *field, const char *cell)
{
    bool has_unit = *field->column.unit != '\0' || strpbrk(cell, "kKMGT") != NULL;

    return field->figures == FIGURE_WHOLE && has_unit ? FIGURE_ANY : field->figures;
}

void cells_gather_evidence(runs_reader_t *reader)
{
    for (size_t i = 0; i < reader->width; i++) {
        field_t *field = &reader->fields[i];

        for (size_t row = 1; field->numeric && row < reader->grid.row_count; row++) {
            const char *cell = grid_cell(&reader->grid, row, i);
            decimal_mark_t mark = figure_evidence(cell, figures_in(field, cell));

            field->shown[mark] = reader->shown[mark] = true;
        }
        for (size_t row = 1; field->column.kind == COLUMN_UNKNOWN && row < reader->grid.row_count;
             row++)
            reader
                ->shown_by_unknown[figure_evidence(grid_cell(&reader->grid, row, i), FIGURE_ANY)] =
                true;
    }
}

static bool any_mark(const bool shown[MARK_UNKNOWN])
{
    return shown[MARK_POINT] || shown[MARK_COMMA];
}

/*
 * Chooses the decimal mark for an ambiguous cell such as 1,543. It goes by the cell's column first,
 * then by the whole file, and then by the delimiter.
 */
static decimal_mark_t choose_decimal_mark(runs_reader_t *reader, const field_t *field,
                                          const char *cell)
{
    const bool *shown = any_mark(field->shown) ? field->shown : reader->shown;
    bool whole = figures_in(field, cell) == FIGURE_WHOLE;
    bool has_comma = strchr(cell, ',') != NULL;

    if (any_mark(shown))
        return sole_mark(shown);
    if (reader->grid.delimiter == ';')
        return whole && !has_comma ? MARK_COMMA : MARK_UNKNOWN;
    if (has_comma)
        return whole ? MARK_POINT : sole_mark(reader->shown_by_unknown);
    if (reader->grid.delimiter != ',')
        notes_add(reader->notes, "%s: taking the point in %s for a decimal point",
                  reader->runs->source, field->column.name);
    return MARK_POINT;
}

/* Rewrites the cell's figure with a decimal point and no thousands separators. */
static const char *normalize_figure(const char *cell, const numeral_t *numeral, decimal_mark_t mark,
                                    char buffer[FIGURE_SIZE])
{
    size_t length = 0;

    for (; cell < numeral->rest; cell++)
        if (*cell == (mark == MARK_POINT ? '.' : ','))
            buffer[length++] = '.';
        else if (strchr(DIGITS "+-eE", *cell) != NULL)
            buffer[length++] = *cell;
    g_strlcpy(buffer + length, numeral->rest, FIGURE_SIZE - length);
    return buffer;
}

/* The cell as postgresql.conf would spell it, or NULL on failure. */
static const char *plain_cell(runs_reader_t *reader, const field_t *field, const char *cell,
                              char buffer[FIGURE_SIZE])
{
    const numeral_t numeral = figure_readings(cell, figures_in(field, cell));
    const bool ambiguous = numeral.readable[MARK_POINT] && numeral.readable[MARK_COMMA] &&
                           numeral.value[MARK_POINT] != numeral.value[MARK_COMMA];
    const decimal_mark_t mark =
        ambiguous ? choose_decimal_mark(reader, field, cell) : sole_mark(numeral.readable);

    if (mark != MARK_UNKNOWN && strlen(cell) + 1 < FIGURE_SIZE)
        return normalize_figure(cell, &numeral, mark, buffer);
    if (mark != MARK_UNKNOWN || !ambiguous)
        return cell;
    fail(reader->failure, FAILURE_INPUT,
         "%s: \"%s\" is ambiguous: the %s may be a thousands separator or a decimal mark, and the "
         "other figures do not settle it; drop the separator, or add a decimal place",
         field->column.name, cell, strchr(cell, ',') != NULL ? "comma" : "point");
    return NULL;
}

static bool is_missing(const char *cell)
{
    return span_is(span_of(cell), "|-|\u2014|na|n/a|#n/a|nan|null|none|\\n", NULL);
}

static bool read_measurement(const field_t *field, const char *text, run_t *run, failure_t *failure)
{
    bool share = field->figures == FIGURE_SHARE;
    bool percent = share && text[strlen(text) - 1] == '%';
    setting_t kind = {.name = field->column.name, .type = TYPE_REAL, .max = share ? 1 : 1e15};
    char number[FIGURE_SIZE];
    double value;

    if (field->column.kind == COLUMN_PREDICTED && field->column.predicted >= PREDICTED_GAIN)
        kind.min = -1;
    if (percent) {
        snprintf(number, sizeof number, "%.*s", (int)strcspn(text, " %"), text);
        kind.max = 100;
    }
    if (!value_parse(&kind, percent ? number : text, &value, failure))
        return false;
    if (field->column.kind == COLUMN_TPS_MIN)
        run->tps_min = value;
    else if (field->column.kind == COLUMN_TPS_MAX)
        run->tps_max = value;
    else if (field->column.kind == COLUMN_TPS_RAW)
        run->tps_raw = value;
    else if (field->column.kind == COLUMN_PREDICTED)
        run->predicted[field->column.predicted] = value;
    else
        run->metric[field->column.metric] = percent ? value / 100 : value;
    return true;
}

static void read_role(runs_t *runs, const char *cell, run_t *run)
{
    int index = words_find(ROLE_NAMES, cell);

    if (index >= 0) {
        run->role = (run_role_t)(ROLE_FIT + index);
    } else if (runs->bad_role_line == 0) {
        runs->bad_role_line = run->line;
        runs->bad_role = word_of(cell, strlen(cell));
    }
}

bool cells_read(runs_reader_t *reader, field_t *field, const char *cell, place_t place, run_t *run)
{
    char plain[FIGURE_SIZE];
    char with_unit[FIGURE_SIZE + 2 * sizeof field->column.unit];

    if (field->last_cell != NULL && strcmp(cell, field->last_cell) == 0) {
        field->last.place = place;
        return layer_append(&run->settings, field->last, reader->failure);
    }
    if (!field->read || is_missing(cell))
        return true;
    if (field->column.kind == COLUMN_ROLE) {
        read_role(reader->runs, cell, run);
        return true;
    }
    if (field->column.kind == COLUMN_TESTBED) {
        if (*reader->runs->testbed.text == '\0')
            reader->runs->testbed = word_of(cell, strlen(cell));
        return true;
    }
    if (field->column.kind == COLUMN_DOUBT) {
        reader->runs->is_excluded = true;
        return true;
    }
    if (field->column.kind == COLUMN_BUILD) {
        run->build = pool_copy(&run->settings.strings, cell);
        return run->build != NULL || fail_no_memory(reader->failure);
    }
    /* Drop the apostrophe that stops a spreadsheet from treating a name as a formula. */
    const bool is_guarded = !field->numeric && cell[0] == '\'' &&
                            strchr("=+-@\t\r", cell[1 + strspn(cell + 1, " ")]) != NULL &&
                            cell[1] != '\0' && cell[strlen(cell) - 1] != '\'';
    const bool is_figure = field->numeric && strstr(cell, "..") == NULL; /* and not a range */
    const char *text = is_figure ? plain_cell(reader, field, cell, plain) : cell + is_guarded;
    if (text == NULL)
        return fail_at_place(reader->failure, place);
    if (field->column.kind != COLUMN_SETTING)
        return read_measurement(field, text, run, reader->failure) ||
               fail_at_place(reader->failure, place);
    if (*field->column.unit != '\0' && text[strspn(text, "0123456789.")] == '\0' &&
        strlen(text) < FIGURE_SIZE) {
        const char *dots = strstr(text, "..");
        const int low_end = dots != NULL ? (int)(dots - text) : (int)strlen(text);

        snprintf(with_unit, sizeof with_unit, "%.*s%s%s%s", low_end, text, field->column.unit,
                 text + low_end, dots != NULL ? field->column.unit : "");
        text = with_unit;
    }
    if (!layer_add(&run->settings, field->column.setting, text, place, reader->failure))
        return false;
    field->last_cell = cell;
    field->last = run->settings.assignments[run->settings.count - 1];
    return true;
}
