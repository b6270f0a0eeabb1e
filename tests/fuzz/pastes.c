/* Other tools' output, and the file that maps the processors in it to presets. */
#include <math.h>
#include <string.h>

#include "base/table.h"
#include "calibrate/learn/learn.h"
#include "formats/import/convert.h"
#include "formats/topology/cpu_models.h"
#include "scenario/script.h"
#include "tests/fuzz/parsers.h"

static bool refuses_well(const failure_t *failure)
{
    return judge_failure(failure) == VERDICT_REFUSED;
}

/* The simulated machine has just the CPUs that were found. */
static bool shape_holds(const layer_t *layer, const survey_t *survey)
{
    const double cores = layer_find(layer, SETTING_CORES_PER_SOCKET)->value;
    const double cpus = layer_find(layer, SETTING_SOCKETS)->value * cores *
                        layer_find(layer, SETTING_THREADS_PER_CORE)->value;
    return layer_find(layer, SETTING_L3_PER_SOCKET)->value <= cores && cpus == survey->cpus;
}

static bool machine_holds(const findings_t *findings)
{
    const finding_t *first = findings_first(findings, FINDING_MACHINE);
    layer_t layer = {0};
    failure_t failure;
    bool holds = convert_machine(findings, &layer, NULL, NULL, &failure)
                     ? first == NULL || shape_holds(&layer, &first->machine)
                     : refuses_well(&failure);
    layer_free(&layer);
    return holds;
}

static bool runs_hold(const findings_t *findings)
{
    runs_t runs;
    failure_t failure;
    if (!convert_to_runs(findings, &runs, NULL, &failure))
        return refuses_well(&failure);
    bool holds = runs.row_count == findings_count(findings, FINDING_RUN);
    for (size_t i = 0; i < runs.row_count; i++)
        holds &= runs.rows[i].metric[METRIC_TPS] > 0 && isfinite(runs.rows[i].metric[METRIC_TPS]);
    runs_free(&runs);
    return holds;
}

/* A workload that is written can be read. Closes the stream, and frees its text. */
static bool reads_back(FILE *stream, text_t *text)
{
    preset_t preset = {0};
    failure_t failure = {0};
    const bool holds = fclose(stream) == 0 && script_read(text, "written", &preset, NULL, &failure);

    if (!holds)
        fprintf(stderr, "%s\n%s\n", text->bytes, failure.message);
    script_free(preset.script);
    layer_free(&preset.settings);
    text_free(text);
    return holds;
}

static bool workload_holds(const findings_t *findings)
{
    wal_statistics_t wal;
    failure_t failure;
    if (!convert_to_transaction(findings, 0, &wal, NULL, &failure))
        return refuses_well(&failure);
    text_t text;
    FILE *stream = open_memstream(&text.bytes, &text.length);
    if (!stream)
        return false;
    write_workload(&wal, stream);
    return reads_back(stream, &text);
}

static bool findings_hold(const findings_t *findings)
{
    layer_t layer = {0};
    failure_t failure;
    bool holds = findings->count > 0 && machine_holds(findings) && runs_hold(findings) &&
                 workload_holds(findings) &&
                 (convert_to_settings(findings, &layer, NULL, &failure) || refuses_well(&failure));
    layer_free(&layer);
    return holds;
}

verdict_t judge_import(const text_t *text)
{
    findings_t findings = {0};
    notes_t notes = {0};
    failure_t failure;

    const verdict_t verdict = findings_read(&findings, text, SOURCE_NAME, &notes, &failure)
                                  ? judge_result(findings_hold(&findings))
                                  : judge_failure(&failure);
    findings_free(&findings);
    notes_free(&notes);
    return verdict;
}

verdict_t judge_learn(const text_t *text)
{
    g_autoptr(journal_t) journal = journal_new();
    findings_t findings = {.sink = {journal_add, journal}};
    failure_t failure;
    const bool is_read = findings_read(&findings, text, SOURCE_NAME, NULL, &failure);

    findings_free(&findings);
    if (!is_read)
        return judge_failure(&failure);
    if (!learn_is_possible(journal, &(workload_hints_t){0}))
        return VERDICT_REFUSED;

    text_t written;
    FILE *stream = open_memstream(&written.bytes, &written.length);
    if (!stream)
        return VERDICT_BROKEN;
    learn_write(journal, &(workload_hints_t){0}, stream);
    return judge_result(reads_back(stream, &written));
}

verdict_t judge_machine(const text_t *text)
{
    cost_choice_t costs = {.directory = TEST_DATA_DIR};
    surveys_t surveys = {0};
    layer_t layer = {0};
    failure_t failure;

    paste_t paste = paste_of(text, SOURCE_NAME);
    const bool found = surveys_find(&paste, &surveys, NULL, &failure);
    paste_free(&paste);
    if (!found)
        return judge_failure(&failure);
    if (surveys.count == 0)
        return VERDICT_REFUSED;
    const verdict_t verdict = topology_of_surveys(&surveys, &layer, &costs, NULL, &failure)
                                  ? judge_result(shape_holds(&layer, surveys.items))
                                  : judge_failure(&failure);
    layer_free(&layer);
    return verdict;
}

verdict_t judge_cpu_models(const text_t *text)
{
    const survey_t survey = {.model = "AMD EPYC 7763", .signature = "arm-0x41-0xd4f"};
    cpu_model_t model;
    failure_t failure;

    save_text(text, "cpu-models");
    if (cpu_model_find(".", &survey, &model, &failure))
        return judge_result(model.l3_cores >= 0 && model.l3_size >= 0);
    const bool placed = failure.kind == FAILURE_INPUT && strstr(failure.message, "cpu-models:");
    return placed ? VERDICT_REFUSED : VERDICT_BROKEN;
}

/* What walsim_understand writes, it reads back unchanged. */
verdict_t judge_understand(const text_t *text)
{
    static const char *const parts[] = {"workload", "machine", "scenario"};
    failure_t failure;
    walsim_t *walsim = walsim_open(&(walsim_host_t){.data_directory = TEST_DATA_DIR}, &failure);
    walsim_answer_t *first = walsim_understand(walsim, SOURCE_NAME, text->bytes, &failure);
    verdict_t verdict = first != NULL ? VERDICT_ACCEPTED : judge_failure(&failure);

    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        const char *written = text_at(walsim_table(first, "summary"), 0, parts[i]);
        walsim_answer_t *again =
            *written != '\0' ? walsim_understand(walsim, SOURCE_NAME, written, &failure) : NULL;

        if (strcmp(written, text_at(walsim_table(again, "summary"), 0, parts[i])) != 0) {
            fprintf(stderr, "%s\n%s\n", written, again == NULL ? failure.message : "it changed");
            verdict = VERDICT_BROKEN;
        }
        walsim_answer_free(again);
    }
    walsim_answer_free(first);
    walsim_close(walsim);
    return verdict;
}
