/* Converts findings into settings, either of one scenario or of each row of a runs file. */
#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "formats/import/convert.h"
#include "formats/runs/header.h"

enum {
    ROW_OVERHEAD = 64,     /* bytes in a record of the workload insert-rows, besides row_bytes */
    MESSAGE_OVERHEAD = 58, /* likewise for the workloads of messages */
};

static bool append_all(layer_t *layer, const layer_t *from, failure_t *failure)
{
    layer->is_servers |= from->is_servers;
    for (size_t i = 0; i < from->count; i++)
        if (!layer_append(layer, from->assignments[i], failure))
            return false;
    return true;
}

static bool append_run(layer_t *layer, const finding_t *run, notes_t *notes, failure_t *failure)
{
    const char *source = run->place.source;
    if (!layer_find(&run->settings, SETTING_WORKLOAD))
        notes_add(notes,
                  "%s: no preset is known to describe %s; --workload decides what is simulated",
                  source, *run->run.script ? run->run.script : "what ran");
    if (!layer_find(&run->settings, SETTING_CLIENTS))
        notes_add(notes, "%s: the number of clients is not given; --clients decides it", source);
    if (run->run.version > 0) {
        const setting_t *kind = setting(SETTING_PG_VERSION);
        double version = fmin(fmax(run->run.version, kind->min), kind->max);
        if (version != run->run.version)
            notes_add(notes, "%s: this version is not modelled; assumed the nearest, %g", source,
                      version);
        if (!layer_add_value(layer, SETTING_PG_VERSION, version, run->place, failure))
            return false;
    }
    return append_all(layer, &run->settings, failure);
}

/*
 * Settings cannot hold a list of steps, so WAL statistics become a preset with records of one size.
 */
static bool append_workload(const findings_t *findings, layer_t *layer, notes_t *notes,
                            failure_t *failure)
{
    place_t place = findings_last(findings, FINDING_WAL)->place;
    wal_statistics_t wal = {0};
    if (findings_last(findings, FINDING_WAL)->wal.shows_rows)
        return refuse_at(
            failure, place,
            "these WAL records describe a workload, not settings; learn it with \"walsim import "
            "FILE --output NAME.workload\", and give that to --workload");
    if (!convert_to_transaction(findings, 0, &wal, notes, failure))
        return false;
    double rows = fmin(fmax(round(wal.records), 1), setting(SETTING_ROWS)->max);
    double bytes = round(wal.bytes / rows);
    bool as_rows = bytes - ROW_OVERHEAD <= setting(SETTING_ROW_BYTES)->max;
    const char *messages = rows > 1 ? "message-burst" : "message";
    const char *preset = as_rows ? "insert-rows" : messages;
    notes_add(notes,
              "%s: taken as the workload %s with %.0f records of %.0f bytes; \"walsim import "
              "--output NAME.workload\" keeps the mix of sizes",
              place.source, preset, rows, fmax(bytes, ROW_OVERHEAD));
    return layer_add(layer, SETTING_WORKLOAD, preset, place, failure) &&
           layer_add_value(layer, SETTING_ROWS, rows, place, failure) &&
           layer_add_value(layer, as_rows ? SETTING_ROW_BYTES : SETTING_MESSAGE_BYTES,
                           fmax(bytes - (as_rows ? ROW_OVERHEAD : MESSAGE_OVERHEAD), 0), place,
                           failure);
}

bool convert_to_settings(const findings_t *findings, layer_t *layer, notes_t *notes,
                         failure_t *failure)
{
    const finding_t *run = findings_last(findings, FINDING_RUN);
    bool has_wal = findings_count(findings, FINDING_WAL) > 0;
    if (!findings_are_whole(findings, failure))
        return false;
    if (findings_count(findings, FINDING_RUN) > 1)
        notes_add(notes, "%s:%d: taking the settings of the last run", run->place.source,
                  run->place.line);
    for (size_t i = 0; i < findings->count; i++) {
        const finding_t *finding = &findings->items[i];
        if (finding->kind == FINDING_WAITS || finding->kind == FINDING_PROFILE)
            notes_add(notes, "%s:%d: %s nothing; give it to explain as --measured",
                      finding->place.source, finding->place.line,
                      finding->kind == FINDING_WAITS ? "wait events set" : "a profile sets");
        if (finding->kind != FINDING_RUN && !append_all(layer, &finding->settings, failure))
            return false;
    }
    bool has_preset = run && layer_find(&run->settings, SETTING_WORKLOAD);
    if (run && !append_run(layer, run, has_wal && !has_preset ? NULL : notes, failure))
        return false;
    return !has_wal || has_preset || append_workload(findings, layer, notes, failure);
}

bool convert_to_surveys(const findings_t *findings, surveys_t *surveys, failure_t *failure)
{
    for (size_t i = 0; i < findings->count; i++)
        if (findings->items[i].kind == FINDING_MACHINE &&
            !surveys_add(surveys, &findings->items[i].machine, failure))
            return false;
    return true;
}

bool convert_machine(const findings_t *findings, layer_t *layer, cost_choice_t *costs,
                     notes_t *notes, failure_t *failure)
{
    surveys_t surveys = {0};

    return convert_to_surveys(findings, &surveys, failure) &&
           (surveys.count == 0 || topology_of_surveys(&surveys, layer, costs, notes, failure));
}

bool convert_machine_to_name(const findings_t *findings, layer_t *layer, notes_t *notes,
                             failure_t *failure)
{
    const finding_t *machine = findings_first(findings, FINDING_MACHINE);
    if (!machine)
        return true;
    place_t place = machine->place;
    if (g_file_test(place.source, G_FILE_TEST_IS_REGULAR))
        return layer_add(layer, SETTING_MACHINE, place.source, place, failure);

    cost_choice_t costs = {.directory = findings->host.data_directory};
    return convert_machine(findings, layer, costs.directory != NULL ? &costs : NULL, notes,
                           failure) &&
           (*costs.preset == '\0' ||
            layer_add(layer, SETTING_MACHINE, costs.preset, place, failure));
}

static bool has_one_machine(const findings_t *findings, notes_t *notes)
{
    const finding_t *last = findings_last(findings, FINDING_MACHINE);
    for (size_t i = 0; i < findings->count; i++) {
        const finding_t *other = &findings->items[i];
        if (other->kind == FINDING_MACHINE && other != last &&
            !surveys_agree(&other->machine, &last->machine)) {
            notes_add(
                notes,
                "%s: there are several machines; use --machine to name the one that the runs used",
                last->place.source);
            return false;
        }
    }
    return true;
}

static bool has_settings(const finding_t *finding)
{
    return finding->kind == FINDING_SETTINGS || finding->kind == FINDING_DISK;
}

/*
 * Applies settings that follow the last run, if none of their kind came before. People who list
 * their settings once may do so below their results.
 */
static bool append_trailing(const findings_t *findings, layer_t *layer, notes_t *notes,
                            failure_t *failure)
{
    const finding_t *last_run = findings_last(findings, FINDING_RUN);
    bool preceded[FINDING_SETTINGS + 1] = {false};
    for (const finding_t *at = findings->items; at < findings->items + findings->count; at++) {
        preceded[at->kind] |= at < last_run;
        if (!has_settings(at) || at < last_run)
            continue;
        notes_add(notes, "%s:%d: %s", at->place.source, at->place.line,
                  preceded[at->kind] ? "these settings follow the last run, and are left out"
                                     : "assumed that these settings held for the runs before them");
        if (!preceded[at->kind] && !append_all(layer, &at->settings, failure))
            return false;
    }
    return true;
}

static bool add_rows(const findings_t *findings, layer_t *context, runs_t *runs, notes_t *notes,
                     failure_t *failure)
{
    for (size_t i = 0; i < findings->count; i++) {
        const finding_t *finding = &findings->items[i];
        if (has_settings(finding) && !append_all(context, &finding->settings, failure))
            return false;
        if (finding->kind != FINDING_RUN)
            continue;
        run_t *row = &runs->rows[runs->row_count++];
        *row = run_empty(finding->place.line);
        if (finding->run.is_table_row)
            memcpy(row->metric, finding->run.metric, sizeof row->metric);
        row->metric[METRIC_TPS] = finding->run.tps;
        if (finding->run.build != NULL &&
            (row->build = pool_copy(&row->settings.strings, finding->run.build)) == NULL)
            return fail_no_memory(failure);
        if (!append_all(&row->settings, context, failure) ||
            !append_run(&row->settings, finding, notes, failure))
            return false;
    }
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        size_t row = 0;
        while (row < runs->row_count && !layer_find(&runs->rows[row].settings, id))
            row++;
        if (row < runs->row_count)
            runs->columns[runs->column_count++] = id;
    }
    return true;
}

bool convert_to_runs(const findings_t *findings, runs_t *runs, notes_t *notes, failure_t *failure)
{
    const finding_t *run = findings_last(findings, FINDING_RUN);
    if (!run)
        return fail(failure, FAILURE_INPUT,
                    "%s: found %s but no run: expected a runs file, or the output of pgbench, "
                    "sysbench, HammerDB or BenchmarkSQL; this one can be given to %s.\n"
                    "For another tool's results, type them as CSV like this:\n" RUNS_EXAMPLE,
                    findings->items[0].place.source, findings->items[0].tool,
                    findings->items[0].kind == FINDING_PROFILE ||
                            findings->items[0].kind == FINDING_WAITS
                        ? "explain as --measured"
                        : "--scenario");
    if (!findings_are_whole(findings, failure))
        return false;
    *runs = (runs_t){.source = strdup(run->place.source),
                     .rows = calloc(findings_count(findings, FINDING_RUN), sizeof *runs->rows)};
    layer_t context = {0};
    bool converted = runs->source && runs->rows
                         ? (!has_one_machine(findings, notes) ||
                            convert_machine_to_name(findings, &context, notes, failure)) &&
                               append_trailing(findings, &context, notes, failure) &&
                               add_rows(findings, &context, runs, notes, failure)
                         : fail_no_memory(failure);
    layer_free(&context);
    if (!converted)
        runs_free(runs);
    return converted;
}
