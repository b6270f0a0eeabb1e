/* A table of results, with a row or a column for each run. Its cells are read as a runs file's. */
#include <math.h>
#include <string.h>

#include "formats/import/reader.h"
#include "formats/runs/columns.h"
#include "formats/runs/header.h"
#include "formats/runs/runs.h"
#include "scenario/server_conf.h"

#define TOOL "results"
#define CLIENTS_LABEL                                                                              \
    "c%d|c=%d|-c %d|%dc|%d client|%d clients|clients=%d|clients %d|%d conn|%d conns|"              \
    "%d connections|%d threads|threads=%d"

enum {
    MOST_RUNS = 20000,
    TPS = 0,
    CLIENTS,
};

static const sheet_kind_t kind = {
    .hints = "tps",
    .columns = {[TPS] = TPS_NAMES, [CLIENTS] = "clients|" OTHER_NAMES_OF_CLIENTS},
    .required = 1,
};

/* Takes the runs' settings over. */
static bool add_runs(reader_t *reader, runs_t *runs)
{
    if (runs->row_count > MOST_RUNS)
        return fail(reader->failure, FAILURE_INPUT,
                    "%s: more than %d runs cannot be imported; this is a runs file as it is",
                    reader->source, MOST_RUNS);
    for (run_t *run = runs->rows; run < runs->rows + runs->row_count; run++) {
        if (!(run->metric[METRIC_TPS] > 0))
            continue;
        finding_t *finding =
            reader_add_at(reader, FINDING_RUN, TOOL, (place_t){reader->source, run->line});

        finding->run = (benchmark_t){.tps = run->metric[METRIC_TPS], .is_tabled = true};
        memcpy(finding->run.metric, run->metric, sizeof run->metric);
        finding->settings = run->settings;
        run->settings = (layer_t){0};
    }
    return true;
}

static bool note_damage(reader_t *reader)
{
    notes_add(&reader->damage, "%s", reader->failure->message);
    return reader->failure->kind == FAILURE_INPUT;
}

/* Heads such as c8 or "8 clients" are the clients, whatever stands in the corner beside them. */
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
        (table->is_turned && !table->is_framed && table->rows->len < 2))
        return true;
    if ((table->column[CLIENTS] != NO_COLUMN || !name_clients(table)) && !has_setting(table))
        return !table->is_framed ||
               reader_damage(reader, table->start,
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
        return note_damage(reader);
    sheet_claim(table, reader->is_taken);
    const bool added = add_runs(reader, &runs);
    runs_free(&runs);
    return added;
}

static bool read_runs_file(reader_t *reader)
{
    /* A server's settings above the header are found later, but walsim's own would be lost. */
    notes_t *notes = text_has_own_setting(reader->text, "=:") ? reader->notes : NULL;
    grid_t grid;
    runs_t runs;

    if (!grid_parse(reader->text, reader->source, SIZE_MAX, &grid, notes, reader->failure)) {
        grid_free(&grid);
        return note_damage(reader);
    }
    if (!runs_of_grid(&grid, reader->source, &runs, reader->notes, reader->failure))
        return note_damage(reader);
    for (size_t i = 0; i < reader->paste.line_count; i++)
        reader->is_taken[i] |= reader->paste.lines[i].number >= runs.header_line &&
                               reader->paste.lines[i].number <= runs.rows[runs.row_count - 1].line;
    const bool added = add_runs(reader, &runs);
    runs_free(&runs);
    return added;
}

/* A table beside a benchmark's own log would only repeat it. */
bool read_results(reader_t *reader)
{
    for (size_t i = reader->first; i < reader->findings->count; i++)
        if (reader->findings->items[i].kind == FINDING_RUN)
            return true;
    if (header_has_tps(reader->text))
        return read_runs_file(reader);

    g_autoptr(GPtrArray) tables = sheets_find(&reader->paste, &kind, reader->is_taken);
    for (guint i = 0; i < tables->len; i++)
        if (!read_table(reader, tables->pdata[i]))
            return false;
    return true;
}
