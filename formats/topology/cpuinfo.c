/* Reads a machine's shape from /proc/cpuinfo. */
#include "formats/topology/survey.h"

#include <glib.h>
#include <math.h>
#include <stdio.h>

/*
 * The file has a block for each hardware thread. Without core IDs, as on Arm, each counts as a
 * core.
 */
typedef struct {
    survey_t survey;
    GHashTable *sockets;
    GHashTable *cores;
    double socket;
    double family;
    double model;
    char vendor[32];
} cpuinfo_t;

static void take_field(cpuinfo_t *info, span_t name, span_t value)
{
    survey_t *survey = &info->survey;
    double number = 0;
    const bool is_number = scan(value.start, "%f", &number) != NULL && span_length(value) > 0;

    if (span_is(name, "processor", NULL) && is_number)
        survey->cpus += survey->cpus < SURVEY_MAX_COUNT;
    else if (span_is(name, "physical id", NULL) && is_number)
        g_hash_table_add(info->sockets, g_strdup_printf("%.0f", info->socket = number));
    else if (span_is(name, "core id", NULL) && is_number)
        g_hash_table_add(info->cores, g_strdup_printf("%.0f %.0f", info->socket, number));
    else if (span_is(name, "model name", NULL))
        span_copy(value, survey->model, sizeof survey->model);
    else if (span_is(name, "vendor_id", NULL))
        span_copy(value, info->vendor, sizeof info->vendor);
    else if (span_is(name, "cpu family", NULL))
        info->family = number;
    else if (span_is(name, "model", NULL))
        info->model = number;
    else if (span_is(name, "bogomips", NULL) && *info->vendor)
        survey->base_ghz = number / 2000;
    else if (span_is(name, "CPU implementer", NULL))
        g_strlcpy(survey->architecture, "aarch64", sizeof survey->architecture);
}

bool read_cpuinfo(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    g_autoptr(GHashTable) sockets = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) cores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const span_t first = scan_find(span_of(paste->text), "processor : %d", NULL);
    cpuinfo_t info = {.survey.tool = "/proc/cpuinfo", .sockets = sockets, .cores = cores};
    survey_t *survey = &info.survey;

    for (const char *line = first.start ? first.start : ""; *line; line = next_line(line)) {
        span_t value = span_line(line);
        span_t name;

        if (span_split(&value, ":", &name) && value.start)
            take_field(&info, name, span_trim(value));
    }
    if (survey->cpus == 0 ||
        (g_hash_table_size(sockets) == 0 && !*info.vendor && !*survey->architecture))
        return true;

    survey->place = paste_place(paste, first.start);
    survey->sockets = survey_count(fmax(g_hash_table_size(sockets), 1));
    survey->cores =
        g_hash_table_size(cores) > 0 ? survey_count(g_hash_table_size(cores)) : survey->cpus;
    survey->threads_per_core = survey_count(ceil((double)survey->cpus / survey->cores));
    if (*info.vendor && info.family > 0)
        snprintf(survey->signature, sizeof survey->signature, "%s-%d-%d", info.vendor,
                 survey_count(info.family), survey_count(info.model));
    return surveys_add(surveys, survey, failure);
}
