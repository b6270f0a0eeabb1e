#include "formats/overwrite.h"

#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/io/output_file.h"
#include "formats/runs/runs.h"
#include "formats/scan.h"
#include "scenario/scenario_file.h"

static const struct {
    const char *name;
    bool is_measured;
} kinds[] = {
    [FILE_MEASURED_RUNS] = {"runs with their results", true},
    [FILE_OBSERVATION] = {"an observation of a server", true},
    [FILE_PROBED_MACHINE] = {"the measurements of a probe", true},
    [FILE_MEASURED_WORKLOAD] = {"a workload that was learnt from a server", true},
    [FILE_PLAN] = {"a plan of runs", false},
    [FILE_FIT] = {"a fit", false},
    [FILE_SCENARIO] = {"a scenario", false},
    [FILE_MACHINE] = {"a machine", false},
    [FILE_WORKLOAD] = {"a workload", false},
    [FILE_PAGE] = {"a page", false},
    [FILE_CHART] = {"a chart", false},
    [FILE_TRACE] = {"a trace", false},
    [FILE_LESSON] = {"a lesson", false},
    [FILE_PRIORS] = {"pooled costs", false},
    [FILE_DISCREPANCY] = {"the model's error", false},
    [FILE_OTHER] = {"something else", false},
};

/* A file that walsim has written begins in one way, and holds a certain text. */
static const struct {
    const char *start;
    const char *text;
    file_kind_t kind;
} marks[] = {
    {"<!DOCTYPE html>", "<footer>Simulated by walsim", FILE_PAGE},
    {"<svg", "<title>TPS against ", FILE_CHART},
    {"<svg", "<title>The best number of WAL insertion locks", FILE_CHART},
    {"<svg", ">fitted to this row<", FILE_CHART},
    {"{\"displayTimeUnit\":\"ns\",\"traceEvents\"", "", FILE_TRACE},
    {"", "\n[observed]", FILE_OBSERVATION},
    {"", "\n[uncertainty]", FILE_FIT},
    {"# Written by walsim probe", "", FILE_PROBED_MACHINE},
    {"# Learnt by walsim import", "", FILE_WORKLOAD},
    {"# Learnt by walsim", "", FILE_MEASURED_WORKLOAD},
    {IMPORTED_HEADING, "", FILE_SCENARIO},
    {"# The mean of", "\"walsim calibrate\" fits the time", FILE_WORKLOAD},
    {"/*", "walsim validate --estimate wrote", FILE_DISCREPANCY},
    {"without,", "", FILE_PRIORS},
    {"lesson,line,kind,", "", FILE_LESSON},
    {"[\n  {\"lesson\":", "", FILE_LESSON},
    {"", "\nThis repeats the lesson's first run.", FILE_LESSON},
};

/* A server's own configuration is no scenario, though it can be read as one. */
static file_kind_t kind_of_settings(const text_t *text, const char *path)
{
    layer_t layer = {0};
    file_kind_t kind = FILE_OTHER;

    if (layer_read_text(&layer, text, path, NULL, NULL, &(failure_t){0}) && layer.count > 0 &&
        !layer.is_servers)
        kind = FILE_MACHINE;
    for (size_t i = 0; kind == FILE_MACHINE && i < layer.count; i++)
        if (setting(layer.assignments[i].id)->group != GROUP_MACHINE)
            kind = FILE_SCENARIO;
    layer_free(&layer);
    return kind;
}

static file_kind_t kind_of_table(const text_t *text)
{
    notes_t notes = {0};
    file_kind_t kind = FILE_OTHER;
    runs_t runs;

    /* A column that walsim does not know may hold what someone measured. */
    if (runs_parse(text, "", RUNS_WITH_MEASUREMENTS, &runs, &notes, &(failure_t){0}) &&
        notes.count == 0)
        kind = FILE_PLAN;
    for (size_t i = 0; i < runs.row_count; i++)
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            kind = runs.rows[i].metric[metric] > 0 ? FILE_MEASURED_RUNS : kind;
    runs_free(&runs);
    notes_free(&notes);
    return kind;
}

static file_kind_t kind_of(const text_t *text, const char *path)
{
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (strncmp(text->bytes, marks[i].start, strlen(marks[i].start)) == 0 &&
            strstr(text->bytes, marks[i].text) != NULL)
            return marks[i].kind;

    const file_kind_t kind = kind_of_settings(text, path);
    return kind != FILE_OTHER ? kind : kind_of_table(text);
}

/* A device or a pipe loses nothing, nor does a file that the shell has just opened for us. */
static bool has_content(const char *path)
{
    struct stat status;
    struct stat own;

    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return false;
    for (int descriptor = STDOUT_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fstat(descriptor, &own) == 0 && own.st_dev == status.st_dev &&
            own.st_ino == status.st_ino)
            return false;
    return true;
}

bool overwrite_check(const char *path, file_kind_t kind, bool force, failure_t *failure)
{
    if (!output_file_check(path, failure))
        return false;
    if (force || !has_content(path))
        return true;

    /* The name may be "-", which text_read would take for standard input. */
    g_autofree char *file = g_strconcat(*path == '/' ? "" : "./", path, NULL);
    file_kind_t found = FILE_OTHER;
    text_t text;
    if (text_read(file, ENCODING_ANY_BYTES, &text, failure))
        found = kind_of(&text, path);
    else if (failure->kind == FAILURE_SYSTEM)
        return false;
    text_free(&text);

    if (kinds[found].is_measured)
        return fail(
            failure, FAILURE_INPUT,
            "%s holds %s, which would be lost; name another file, or give --force to overwrite it",
            path, kinds[found].name);
    return (found == kind && found != FILE_OTHER) ||
           fail(failure, FAILURE_INPUT,
                "%s holds %s, and not what walsim would write there; name another file, or give "
                "--force to overwrite it",
                path, kinds[found].name);
}
