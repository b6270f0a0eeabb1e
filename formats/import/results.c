/*
 * Reads a table of benchmark results, with a row or a column for each run. Its cells are parsed
 * like those of a runs file.
 */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/runs/columns.h"
#include "formats/runs/header.h"
#include "formats/runs/runs.h"
#include "scenario/server_conf.h"

#define TOOL "results"
#define ROUNDING 0.002
#define CLIENTS_LABEL                                                                              \
    "c%d|c=%d|-c %d|%dc|%d client|%d clients|clients=%d|clients %d|%d conn|%d conns|"              \
    "%d connections|%d threads|threads=%d"

enum {
    MAX_RUNS = 20000,
    TPS = 0,
    CLIENTS,
};

static const sheet_kind_t kind = {
    .hints = "tps",
    .columns = {[TPS] = TPS_NAMES, [CLIENTS] = "clients|" OTHER_NAMES_OF_CLIENTS},
    .required = 1,
};

/* Returns the run from a benchmark's own log that this row repeats, perhaps rounded, or NULL. */
static finding_t *logged_run(const reader_t *reader, size_t logs_end, const run_t *row)
{
    const assignment_t *clients = layer_find(&row->settings, SETTING_CLIENTS);

    for (size_t i = reader->first; i < logs_end; i++) {
        finding_t *each = &reader->findings->items[i];
        const assignment_t *own = layer_find(&each->settings, SETTING_CLIENTS);

        if (each->kind == FINDING_RUN && !each->run.is_table_row &&
            fabs(each->run.tps - row->metric[METRIC_TPS]) <= fmax(1, ROUNDING * each->run.tps) &&
            (clients == NULL || own == NULL || clients->value == own->value))
            return each;
    }
    return NULL;
}

/* Adds to a logged run the settings that only the table gives, such as the lock count. */
static bool label_run(reader_t *reader, finding_t *logged, const run_t *row)
{
    for (size_t i = 0; i < row->settings.count; i++)
        if (layer_find(&logged->settings, row->settings.assignments[i].id) == NULL &&
            !layer_append(&logged->settings, row->settings.assignments[i], reader->failure))
            return false;
    return true;
}

/* Adds a finding for each run. It takes ownership of the runs' settings. */
static bool add_runs(reader_t *reader, runs_t *runs, bool is_file)
{
    const size_t before = reader->findings->count;

    if (runs->row_count > MAX_RUNS)
        return fail(
            reader->failure, FAILURE_INPUT,
            "%s: more than %d runs cannot be imported; use this file directly as a runs file",
            reader->source, MAX_RUNS);
    for (run_t *run = runs->rows; run < runs->rows + runs->row_count; run++) {
        if (!(run->metric[METRIC_TPS] > 0))
            continue;
        finding_t *logged = logged_run(reader, before, run);
        if (logged != NULL && !label_run(reader, logged, run))
            return false;
        if (logged != NULL)
            continue;
        finding_t *finding =
            reader_add_at(reader, FINDING_RUN, TOOL, (place_t){reader->source, run->line});

        finding->run = (benchmark_t){
            .tps = run->metric[METRIC_TPS], .is_table_row = true, .build = run->build};
        finding->is_file = is_file;
        memcpy(finding->run.metric, run->metric, sizeof run->metric);
        finding->settings = run->settings;
        run->settings = (layer_t){0};
    }
    return true;
}

static bool note_unreadable(reader_t *reader)
{
    notes_add(&reader->unreadable, "%s", reader->failure->message);
    return reader->failure->kind == FAILURE_INPUT;
}

/*
 * If every row starts with a label such as c8 or "8 clients", makes that the column "clients",
 * whatever its heading is.
 */
static bool name_clients(sheet_t *table)
{
    for (guint i = 0; i < table->rows->len; i++)
        if (!span_is(span_of(table_cell(&sheet_row(table, i)->cut, 0)), CLIENTS_LABEL, NULL))
            return false;
    for (guint i = 0; i < table->rows->len; i++) {
        char **cell = &sheet_row(table, i)->cut.cells[0];
        double clients = 0;

        (void)span_is(span_of(*cell), CLIENTS_LABEL, &clients);
        g_free(*cell);
        *cell = g_strdup_printf("%.0f", clients);
    }
    g_free(table->names.cells[0]);
    table->names.cells[0] = g_strdup("clients");
    return true;
}

static bool has_setting(const sheet_t *table)
{
    for (size_t i = 0; i < table->names.cell_count; i++)
        if (column_named(table->names.cells[i]).kind == COLUMN_SETTING)
            return true;
    return table->column[CLIENTS] != NO_COLUMN;
}

static bool read_table(reader_t *reader, sheet_t *table)
{
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(table_row_t));
    runs_t runs;

    if (table->rows->len == 0 || isnan(sheet_number(table, 0, TPS)) ||
        (table->is_transposed && !table->is_framed && table->rows->len < 2))
        return true;
    if ((table->column[CLIENTS] != NO_COLUMN || !name_clients(table)) && !has_setting(table))
        return !table->is_framed ||
               reader_unreadable(
                   reader, table->start,
                   "this table has TPS, but no setting that tells its runs apart; name a "
                   "row or a column \"clients\"");
    for (guint i = 0; i <= table->rows->len; i++) {
        const table_row_t *from = i == 0 ? &table->names : &sheet_row(table, i - 1)->cut;
        table_row_t row = table_row_copy(from);

        row.line = paste_place(&reader->paste, i == 0 ? table->start : from->text.start).line;
        g_array_append_val(rows, row);
    }

    grid_t grid = grid_of_rows(g_steal_pointer(&rows),
                               sheet_row(table, 0)->layout == LAYOUT_SEMICOLONS ? ';' : '|');
    if (!runs_of_grid(&grid, reader->source, &runs, reader->notes, reader->failure))
        return note_unreadable(reader);
    sheet_claim(table, reader->is_taken);
    const bool added = add_runs(reader, &runs, false);
    runs_free(&runs);
    return added;
}

static bool read_runs_file(reader_t *reader)
{
    /*
     * Warn of lines above the header only if they have walsim's own settings, which would be lost.
     * A server's settings are picked up later by read_conf.
     */
    notes_t *notes = text_has_own_setting(reader->text, "=:") ? reader->notes : NULL;
    grid_t grid;
    runs_t runs;

    if (!grid_parse(reader->text, reader->source, SIZE_MAX, &grid, notes, reader->failure)) {
        grid_free(&grid);
        return note_unreadable(reader);
    }
    if (!runs_of_grid(&grid, reader->source, &runs, reader->notes, reader->failure))
        return note_unreadable(reader);
    for (size_t i = 0; i < reader->paste.line_count; i++)
        reader->is_taken[i] |= reader->paste.lines[i].number >= runs.header_line &&
                               reader->paste.lines[i].number <= runs.rows[runs.row_count - 1].line;
    const bool added = add_runs(reader, &runs, true);
    runs_free(&runs);
    return added;
}

static bool has_same_names(const sheet_t *a, const sheet_t *b)
{
    bool is_same = a->names.cell_count == b->names.cell_count;

    for (size_t i = 0; is_same && i < a->names.cell_count; i++)
        is_same = same_name(a->names.cells[i], b->names.cells[i]);
    return is_same;
}

/*
 * Whether the tables are separate, because their columns differ or text lies between them. Runs
 * files that were simply concatenated count as one.
 */
static bool are_separate_tables(const reader_t *reader, const GPtrArray *tables)
{
    for (guint i = 1; i < tables->len; i++) {
        const sheet_t *above = tables->pdata[i - 1];
        const sheet_t *below = tables->pdata[i];

        if (above->lines->len == 0 || below->lines->len == 0 || above->is_transposed ||
            below->is_transposed)
            continue;
        if (!has_same_names(above, below))
            return true;
        for (size_t line = g_array_index(above->lines, size_t, above->lines->len - 1) + 1;
             line < g_array_index(below->lines, size_t, 0); line++)
            if (*reader->paste.lines[line].start != '#' &&
                !is_decoration(reader->paste.lines[line].start))
                return true;
    }
    return false;
}

/*
 * Reports a table that has clients but no tps column, such as one with a column for each build. We
 * cannot know what its figures mean.
 */
static void refuse_unnamed_results(reader_t *reader)
{
    static const sheet_kind_t unnamed = {.hints = "clients", .columns = {"clients"}, .required = 1};
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &unnamed, reader->is_taken);

    for (guint i = 0; i < tables->len; i++) {
        const sheet_t *table = tables->pdata[i];
        size_t known = 0;

        for (size_t cell = 0; cell < table->names.cell_count; cell++)
            known += column_named(table->names.cells[cell]).kind != COLUMN_UNKNOWN;
        if (table->is_framed && !table->is_transposed && table->rows->len > 0 && known == 1 &&
            table->column[0] <= (*table_cell(&table->names, 0) == '\0') &&
            !isnan(leading_number(
                table_cell(&sheet_row(table, 0)->cut, (size_t)table->column[0] + 1))))
            reader_unreadable(
                reader, table->start,
                "this table has no column \"tps\"; give each run a row, with a column "
                "for each setting that tells the runs apart, like this:\n" RUNS_EXAMPLE);
    }
}

bool read_results(reader_t *reader)
{
    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);
    bool has_log = false;

    for (size_t i = reader->first; i < reader->findings->count; i++)
        has_log |= reader->findings->items[i].kind == FINDING_RUN;
    if (!has_log && header_has_tps(reader->text) && !are_separate_tables(reader, tables))
        return read_runs_file(reader);
    for (guint i = 0; i < tables->len; i++) {
        sheet_t *table = tables->pdata[i];

        /* A log's own lines can look like a transposed table. */
        if ((!has_log || !table->is_transposed || table->is_framed) && !read_table(reader, table))
            return false;
    }
    if (tables->len == 0)
        refuse_unnamed_results(reader);
    return true;
}
