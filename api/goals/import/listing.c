#include "api/goals/import/listing.h"

#include <math.h>

#include "api/columns.h"

/* People get a row's figures as one phrase, since rows of different kinds share no columns. */
typedef struct {
    walsim_table_t *table;
    char phrase[1024];
} listing_t;

static void put(listing_t *listing, const char *name, cell_t cell)
{
    if (cell.kind == WALSIM_CELL_EMPTY)
        return;

    table_put(listing->table, name, cell);
    append_text(listing->phrase, sizeof listing->phrase, "%s%s %s",
                *listing->phrase != '\0' ? ", " : "", name, cell_for_people(cell).text);
}

static void put_count(listing_t *listing, const char *name, int count)
{
    put(listing, name, cell_exact(count > 0 ? count : (double)NAN));
}

static void put_machine(listing_t *listing, const survey_t *survey)
{
    put_count(listing, "cpus", survey->cpus);
    put_count(listing, "sockets", survey->sockets);
    put_count(listing, "cores", survey->cores);
    put_count(listing, "threads_per_core", survey->threads_per_core);
    put_count(listing, "numa_nodes", survey->numa_nodes);
    put_count(listing, "l3_groups", survey->l3_groups);
    put(listing, "cpu_model", cell_text(*survey->model ? survey->model : NULL));
    for (int reach = 0; reach < REACH_COUNT; reach++) {
        setting_id_t id = (setting_id_t)(SETTING_TRANSFER_SIBLING + reach);
        if (survey->transfer[reach] > 0)
            put(listing, setting(id)->name, cell_value(id, survey->transfer[reach]));
    }
}

static void put_figures(listing_t *listing, const finding_t *finding)
{
    switch (finding->kind) {
    case FINDING_RUN:
        put(listing, "tps", cell_exact(finding->run.tps));
        break;
    case FINDING_MACHINE:
        put_machine(listing, &finding->machine);
        break;
    case FINDING_WAL:
        put(listing, "wal_records", cell_exact(finding->wal.records));
        put(listing, "wal_bytes", cell_exact(finding->wal.bytes));
        put(listing, "wal_buffers_full", cell_exact(finding->wal.buffers_full));
        put(listing, "transactions", cell_exact(finding->wal.transactions));
        break;
    case FINDING_WAITS:
        put(listing, "top_wait", cell_text(finding->wait.event));
        put(listing, "top_wait_type", cell_text(*finding->wait.type ? finding->wait.type : NULL));
        put(listing, "top_wait_share", cell_share(finding->wait.share));
        break;
    case FINDING_PROFILE:
        put(listing, "top_symbol", cell_text(finding->profile.symbols[0].name));
        put(listing, "top_symbol_share", cell_share(finding->profile.symbols[0].share));
        break;
    case FINDING_DISK:
        if (finding->settings.assignments[0].id != SETTING_FLUSH_TIME)
            break;
        put(listing, "flush_time_us",
            cell_exact(finding->settings.assignments[0].value / MICROSECOND));
        return;
    case FINDING_SETTINGS:
        break;
    }
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        put(listing, setting(id)->name, cell_assignment(layer_find(&finding->settings, id)));
}

void put_findings(const findings_t *findings, bool with_files, walsim_answer_t *answer)
{
    walsim_table_t *places = table_named(answer, "findings");

    for (const finding_t *finding = findings->items; finding < findings->items + findings->count;
         finding++) {
        listing_t listing = {.table = answer};

        table_add_row(answer);
        put_figures(&listing, finding);
        table_add_row(places);
        if (with_files) {
            table_put(answer, "file", cell_text(finding->place.source));
            table_put(places, "file", cell_text(finding->place.source));
        }
        table_put(places, "line", cell_exact(finding->place.line));
        table_put(places, "format", cell_text(finding->tool));
        table_put(places, "found", cell_text(listing.phrase));
    }
}
