#include "api/goals/import/product.h"

#include <math.h>
#include <string.h>

#include "api/columns.h"
#include "base/io/output_file.h"
#include "base/io/table_file.h"
#include "base/io/text_file.h"
#include "calibrate/learn/learn.h"
#include "formats/import/convert.h"
#include "formats/overwrite.h"
#include "scenario/server_conf.h"

#define FEW_COMMITS 100

/* What the question says about a setting: its options, or else its last scenario file. */
static const assignment_t *given_in(const question_t *question, setting_id_t id)
{
    const assignment_t *given = layer_find(&question->settings, id);
    for (size_t i = question->file_count; !given && i-- > 0;)
        given = layer_find(&question->files[i].layer, id);
    return given;
}

static const assignment_t *chosen(const question_t *question, const layer_t *found, setting_id_t id)
{
    const assignment_t *assignment = layer_find(&question->settings, id);
    if (!assignment)
        assignment = layer_find(found, id);
    if (!assignment)
        assignment = given_in(question, id);

    g_autoptr(GPtrArray) layers = g_ptr_array_new();
    g_ptr_array_add(layers, (layer_t *)found);
    for (size_t i = 0; i < question->file_count; i++)
        g_ptr_array_add(layers, &question->files[i].layer);
    return assignment || !takes_server_defaults((const layer_t *const *)layers->pdata, layers->len)
               ? assignment
               : server_default(id);
}

bool tabulate_runs(question_t *question, const findings_t *findings, walsim_table_t *table,
                   failure_t *failure)
{
    runs_t runs;
    if (!convert_to_runs(findings, &runs, question->study.notes, failure))
        return false;
    setting_list_t columns = {0};
    for (size_t row = 0; row < runs.row_count; row++)
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (chosen(question, &runs.rows[row].settings, id) != NULL)
                setting_list_add(&columns, id);
    for (size_t row = 0; row < runs.row_count; row++) {
        table_add_row(table);
        for (setting_id_t id = 0; id < SETTING_COUNT; id++)
            if (setting_list_has(&columns, id))
                table_put(table, setting(id)->name,
                          cell_assignment(chosen(question, &runs.rows[row].settings, id)));
        if (runs.rows[row].build != NULL)
            table_put(table, "build", cell_text(runs.rows[row].build));
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            if (!isnan(runs.rows[row].metric[metric]))
                table_put(table, metric_name(metric), cell_exact(runs.rows[row].metric[metric]));
    }
    runs_free(&runs);
    if (findings_count(findings, FINDING_WAL) + findings_count(findings, FINDING_WAITS) > 0)
        notes_add(question->study.notes,
                  "a runs file leaves out WAL statistics and wait events; --format "
                  "json lists them");
    return true;
}

static bool write_runs(question_t *question, const findings_t *findings, FILE *stream,
                       failure_t *failure)
{
    walsim_table_t table = {0};
    bool written = tabulate_runs(question, findings, &table, failure) &&
                   table_write(&table, TABLE_CSV, stream, failure);
    table_free(&table);
    return written;
}

static bool write_transaction(question_t *question, const findings_t *findings,
                              const journal_t *journal, FILE *stream, failure_t *failure)
{
    const workload_hints_t hints = {.transactions = question_value(question, "transactions", 0)};
    wal_statistics_t wal;

    if (learn_is_possible(journal, &hints)) {
        if (journal->commits > 0 && journal->commits < FEW_COMMITS)
            notes_add(
                question->study.notes,
                "%s has only %.0f commits, which may hide its hot rows; a thousand are enough",
                findings_last(findings, FINDING_WAL)->place.source, journal->commits);
        fputs("# Learnt by walsim import from pg_waldump's records.\n", stream);
        learn_write(journal, &hints, stream);
        return true;
    }
    if (!convert_to_transaction(findings, hints.transactions, &wal, question->study.notes, failure))
        return false;
    notes_add(question->study.notes,
              "%s: this gives one mean transaction, which waits for no row; pg_waldump's records, "
              "without --stats and with their commits, show the real ones",
              findings_last(findings, FINDING_WAL)->place.source);
    write_workload(&wal, stream);
    return true;
}

static bool gather_settings(question_t *question, const findings_t *findings, layer_t *layer,
                            notes_t *notes, failure_t *failure)
{
    cost_choice_t costs = {.directory = question->walsim->host.data_directory};
    if (!convert_machine(findings, layer, &costs, notes, failure))
        return false;
    if (*costs.preset) {
        const preset_t *preset = catalog_get(question->walsim->catalog, PRESET_MACHINE,
                                             costs.preset, (place_t){0}, failure);
        if (!preset || !topology_borrow_costs(layer, &preset->settings, failure))
            return false;
    }
    return convert_to_settings(findings, layer, notes, failure);
}

static bool write_settings(question_t *question, const findings_t *findings, product_t product,
                           FILE *stream, failure_t *failure)
{
    layer_t layer = {0};
    notes_t assumptions = {0};
    bool gathered = gather_settings(question, findings, &layer, &assumptions, failure) &&
                    (!assumptions.lost || fail_no_memory(failure));
    if (gathered && product == PRODUCT_SCENARIO)
        fputs(IMPORTED_HEADING, stream);
    for (const char *note; gathered && (note = notes_take(&assumptions));) {
        notes_add(question->study.notes, "%s", note);
        fprintf(stream, "# %.*s\n", (int)strcspn(note, "\r\n"), note);
    }
    size_t written = 0;
    for (setting_id_t id = 0; gathered && id < SETTING_COUNT; id++) {
        const assignment_t *assignment = chosen(question, &layer, id);
        if (!assignment || (product == PRODUCT_MACHINE && setting(id)->group != GROUP_MACHINE))
            continue;
        fprintf(stream, "%s = %s%s%s\n", setting(id)->name,
                assignment->name != NULL ? assignment->name : assignment_format(assignment).text,
                *assignment->comment ? "  # " : "", assignment->comment);
        written++;
    }
    layer_free(&layer);
    notes_free(&assumptions);
    return gathered &&
           (written > 0 ||
            fail(failure, FAILURE_INPUT, "%s: found no settings%s to write",
                 input_name(question->inputs), product == PRODUCT_MACHINE ? " of a machine" : ""));
}

product_t product_for(const char *path, const findings_t *findings)
{
    static const struct {
        const char *suffix;
        product_t product;
    } suffixes[] = {{".csv", PRODUCT_RUNS},
                    {".workload", PRODUCT_WORKLOAD},
                    {".machine", PRODUCT_MACHINE},
                    {".scenario", PRODUCT_SCENARIO},
                    {".conf", PRODUCT_SCENARIO}};
    const char *suffix = strrchr(path, '.');
    for (size_t i = 0; suffix && i < sizeof suffixes / sizeof *suffixes; i++)
        if (strcmp(suffix, suffixes[i].suffix) == 0)
            return suffixes[i].product;
    if (findings_count(findings, FINDING_RUN) > 0)
        return PRODUCT_RUNS;
    return findings_count(findings, FINDING_WAL) > 0 ? PRODUCT_WORKLOAD : PRODUCT_SCENARIO;
}

bool product_write(question_t *question, const findings_t *findings, const journal_t *journal,
                   const char *path, failure_t *failure)
{
    static const file_kind_t kinds[] = {[PRODUCT_RUNS] = FILE_PLAN,
                                        [PRODUCT_WORKLOAD] = FILE_WORKLOAD,
                                        [PRODUCT_MACHINE] = FILE_MACHINE,
                                        [PRODUCT_SCENARIO] = FILE_SCENARIO};
    const product_t product = product_for(path, findings);
    output_file_t file;

    if (!question_check_output(question, path, kinds[product], failure) ||
        !output_file_open(&file, path, failure))
        return false;
    bool written;
    if (product == PRODUCT_RUNS)
        written = write_runs(question, findings, file.stream, failure);
    else if (product == PRODUCT_WORKLOAD)
        written = write_transaction(question, findings, journal, file.stream, failure);
    else
        written = write_settings(question, findings, product, file.stream, failure);
    if (written)
        return output_file_commit(&file, failure);
    output_file_abandon(&file);
    return false;
}
