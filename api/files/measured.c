#include "api/files/measured.h"

#include <glib.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/columns.h"
#include "base/io/text_file.h"
#include "base/spelling.h"
#include "formats/import/convert.h"
#include "formats/import/import.h"
#include "scenario/expression.h"
#include "scenario/outside.h"

#define NOTABLE_SHARE 0.05
#define MOST_IN_ONE_LOOK 2000 /* backends */

/* Not a backend that runs, nor a process with nothing to do. */
static bool is_inside_server(const top_wait_t *wait)
{
    return words_find("Activity Client CPU", wait->type) < 0 &&
           words_find("CPU CPU* running null none PgSleep", wait->event) < 0 &&
           *wait->event != '\0' && !g_str_has_suffix(wait->event, "Main");
}

static void take_wait(const question_t *question, const finding_t *table, const top_wait_t *wait,
                      measured_t *measured)
{
    const char *reason = outside_wait(wait->event);
    const wait_event_t event = wait_event_find(wait->type, wait->event);

    if (event == WAIT_NONE && is_inside_server(wait) &&
        wait->share > measured->evidence.other_share) {
        measured->evidence.other_share = wait->share;
        snprintf(measured->evidence.other_wait.text, sizeof measured->evidence.other_wait.text,
                 "%.50s", wait->event);
    }
    if (event != WAIT_NONE)
        measured->evidence.metric[metric_of_wait(event)] =
            fmax(0, measured->evidence.metric[metric_of_wait(event)]) + wait->share;
    else if (wait->share >= NOTABLE_SHARE)
        notes_add(question->study.notes,
                  "%s:%d: %s has %.0f%% of the samples, and is not simulated%s%s",
                  table->place.source, table->place.line, wait->event, 100 * wait->share,
                  reason != NULL ? ": " : "", reason != NULL ? reason : "");
}

/* A table is taken for one look at pg_stat_activity, unless it counts more than could be there. */
static bool take_clients(const question_t *question, const finding_t *table, scenario_t *scenario,
                         failure_t *failure)
{
    layer_t row = {.origin = ORIGIN_ROW};
    double backends = round(table->wait.share * table->total);

    for (int i = 0; i < table->other_wait_count; i++)
        backends += round(table->other_waits[i].share * table->total);
    backends += table->running;
    if (scenario->origin[SETTING_WORKLOAD] == ORIGIN_DEFAULT)
        notes_add(question->study.notes,
                  "%s does not tell the workload, so %s is assumed; name yours with --workload",
                  table->place.source, scenario->workload);
    if (scenario->origin[SETTING_CLIENTS] != ORIGIN_DEFAULT || !table->counts_backends ||
        backends < 1 || backends > MOST_IN_ONE_LOOK)
        return true;
    notes_add(question->study.notes,
              "%s:%d: taking the table's %.0f backends for the clients; if it adds up several "
              "samples, give --clients",
              table->place.source, table->place.line, backends);

    const bool taken = layer_add_value(&row, SETTING_CLIENTS, backends, table->place, failure) &&
                       question_resolve(question, &row, scenario, failure);
    layer_free(&row);
    return taken;
}

/* A wait that the table does not list was not seen. */
static void take_waits(const question_t *question, const finding_t *table, measured_t *measured)
{
    for (metric_t metric = METRIC_FIRST_WAIT; metric < METRIC_COUNT; metric++)
        measured->evidence.metric[metric] = 0;
    take_wait(question, table, &table->wait, measured);
    for (int i = 0; i < table->other_wait_count; i++)
        take_wait(question, table, &table->other_waits[i], measured);
}

#define MANY_NAMELESS 0.1

static bool take_profile(const question_t *question, const finding_t *report, measured_t *measured,
                         failure_t *failure)
{
    measured->evidence.profile = report->profile.functions;
    if (!measured_profile_exists(&report->profile.functions))
        return refuse_at(failure, report->place,
                         "this perf report has no samples of a busy command named postgres");
    if (report->profile.functions.nameless > MANY_NAMELESS)
        notes_add(question->study.notes,
                  "%.0f%% of the perf report's samples have only an address, and could be in any "
                  "function; install the server's debugging symbols, and run perf report again",
                  100 * report->profile.functions.nameless);
    if (measured->scenario.origin[SETTING_WORKLOAD] == ORIGIN_DEFAULT ||
        measured->scenario.origin[SETTING_MACHINE] == ORIGIN_DEFAULT)
        notes_add(question->study.notes,
                  "a perf report does not tell the machine, the workload or the clients; give "
                  "yours with --machine, --workload and --clients");
    return true;
}

static bool has_value(const assignment_t *cell, const scenario_t *scenario)
{
    if (setting(cell->id)->type == TYPE_NAME)
        return strcmp(cell->name, cell_setting(scenario, cell->id).text) == 0;
    double value = cell->value;
    failure_t ignored;
    return (cell->name == NULL ||
            rule_apply(cell->name, cell->id, scenario->value, &value, &ignored)) &&
           value == scenario->value[cell->id];
}

static bool same_cell(const assignment_t *a, const assignment_t *b)
{
    if (a == NULL || b == NULL)
        return a == b;
    return a->name != NULL && b->name != NULL ? strcmp(a->name, b->name) == 0
                                              : a->value == b->value;
}

/*
 * Keeps the rows that have the scenario's value, if the call gives one or the rows differ. They are
 * moved to the front. Returns how many are left.
 */
static size_t narrow(const question_t *question, const scenario_t *scenario, setting_id_t id,
                     run_t *rows, size_t count)
{
    bool chooses = layer_find(&question->settings, id) != NULL;
    size_t kept = 0;

    for (size_t i = 1; i < count; i++)
        chooses |= !same_cell(layer_find(&rows[0].settings, id), layer_find(&rows[i].settings, id));
    for (size_t i = 0; i < count; i++) {
        const assignment_t *cell = layer_find(&rows[i].settings, id);
        if (!chooses || cell == NULL || has_value(cell, scenario)) {
            const run_t row = rows[i];
            rows[i] = rows[kept];
            rows[kept++] = row;
        }
    }
    return kept;
}

/* Returns how many rows, now at the front, are repeats of the scenario; 0 on failure. */
static size_t choose_rows(const question_t *question, runs_t *runs, const scenario_t *scenario,
                          failure_t *failure)
{
    size_t count = runs->row_count;

    /* What the call gives comes first, since it may settle the rest. */
    for (int pass = 0; pass < 2; pass++) {
        for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
            if ((scenario->origin[id] >= ORIGIN_FILE) != (pass == 0))
                continue;
            count = narrow(question, scenario, id, runs->rows, count);
            if (count == 0) {
                fail(failure, FAILURE_INPUT,
                     "%s: no row that fits the other settings has %s = %s; choose one with %s",
                     runs->source, setting(id)->name,
                     cell_for_people(cell_setting(scenario, id)).text,
                     dashed(setting(id)->name).text);
                return 0;
            }
        }
    }
    return count;
}

static bool take_runs(const question_t *question, runs_t *runs, scenario_t *scenario,
                      measured_t *measured, failure_t *failure)
{
    const size_t count = choose_rows(question, runs, scenario, failure);

    if (count == 0 || !question_resolve(question, &runs->rows[0].settings, scenario, failure))
        return false;

    double *values = calloc(count, sizeof *values);
    if (values == NULL)
        return fail_no_memory(failure);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
        size_t known = 0;
        for (size_t i = 0; i < count; i++)
            if (!isnan(runs->rows[i].metric[metric]))
                values[known++] = runs->rows[i].metric[metric];
        if (known > 0)
            measured->evidence.metric[metric] = gsl_stats_median(values, 1, known);
    }
    free(values);
    return true;
}

static bool read_text(const question_t *question, const text_t *text, const char *source,
                      scenario_t *scenario, measured_t *measured, failure_t *failure)
{
    findings_t findings = {.host = question->walsim->host};
    notes_t *notes = question->study.notes;
    runs_t runs = {0};
    bool read = import_unless_runs_file(&findings, text, source, notes, failure);
    const finding_t *table = read ? findings_last(&findings, FINDING_WAITS) : NULL;
    const finding_t *profile = read ? findings_last(&findings, FINDING_PROFILE) : NULL;

    if (table != NULL)
        take_waits(question, table, measured);
    if (profile != NULL && findings_count(&findings, FINDING_PROFILE) > 1)
        read = refuse_at(failure, profile->place,
                         "this file has more than one perf report; keep the one of the server that "
                         "you are asking about");
    else if (profile != NULL)
        read = take_profile(question, profile, measured, failure);
    if (read && findings.count == 0)
        read = runs_parse(text, source, RUNS_WITH_MEASUREMENTS, &runs, notes, failure);
    else if (read &&
             ((table == NULL && profile == NULL) || findings_count(&findings, FINDING_RUN) > 0))
        read = convert_to_runs(&findings, &runs, notes, failure);
    else if (read && table != NULL)
        read = take_clients(question, table, scenario, failure);
    if (read && runs.row_count > 0) {
        read = take_runs(question, &runs, scenario, measured, failure);
        runs_free(&runs);
    }
    findings_free(&findings);
    return read;
}

bool measured_read(const question_t *question, const char *path, measured_t *measured,
                   failure_t *failure)
{
    text_t text;

    measured->evidence = evidence_none();
    if (!question_resolve(question, NULL, &measured->scenario, failure) ||
        !text_read(path, question->walsim->host.encoding, &text, failure))
        return false;

    const bool read =
        read_text(question, &text, text_source_name(path), &measured->scenario, measured, failure);
    text_free(&text);
    return read;
}
