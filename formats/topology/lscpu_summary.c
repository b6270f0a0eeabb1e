/*
 * Reads plain lscpu: lines of "label: value", flat or indented. A machine with several kinds of
 * core has a block of threads, cores and sockets for each kind. People often send only some lines,
 * so missing counts are derived from the others where possible.
 */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/topology/lscpu_labels.h"
#include "formats/topology/survey.h"

#define ARCHITECTURES "x86_64|i686|aarch64|arm64|armv7l|ppc64le|ppc64|s390x|riscv64|loongarch64"

typedef struct {
    double threads;
    double cores; /* in a socket, or in a cluster where there are clusters */
    double sockets;
    double clusters;
} core_kind_t;

typedef struct {
    survey_t survey;
    const char *start;
    int evidence; /* the number of lines that only lscpu would print */
    int listed_cpus;
    double cpus_in_nodes;
    core_kind_t block;
    bool block_lacks_sockets;
    double cores;     /* of the blocks that have ended */
    double threads;   /* likewise */
    double recent[3]; /* the last three integer values, for output in an unknown language */
    core_kind_t unlabelled;
    double l2_total;
    double bogomips;
    double family;
    double model;
    char vendor[32];
} summary_t;

static void end_block(summary_t *summary)
{
    core_kind_t *block = &summary->block;
    if (block->cores > 0) {
        double groups = block->clusters > 0 ? block->clusters : block->sockets;
        double cores = block->cores * fmax(groups, 1);
        summary->block_lacks_sockets |= groups == 0;
        summary->cores += cores;
        summary->threads += cores * fmax(block->threads, 1);
        survey_t *survey = &summary->survey;
        survey->sockets = survey_count(fmax(survey->sockets, block->sockets));
        survey->threads_per_core = survey_count(fmax(survey->threads_per_core, block->threads));
    }
    *block = (core_kind_t){0};
}

static void set_in_block(summary_t *summary, double *field, double count)
{
    if (*field > 0)
        end_block(summary);
    *field = count;
    summary->evidence++;
}

/*
 * For output in an unknown language: threads, cores and sockets are always consecutive lines, and
 * their product is the number of CPUs.
 */
static void try_unlabelled(summary_t *summary, double count)
{
    double *recent = summary->recent;
    recent[0] = recent[1];
    recent[1] = recent[2];
    recent[2] = count;
    if (!*summary->survey.architecture)
        return;
    if (summary->listed_cpus == 0)
        summary->listed_cpus = survey_count(count);
    else if (summary->unlabelled.cores == 0 && recent[0] <= 8 &&
             recent[0] * recent[1] * recent[2] == summary->listed_cpus)
        summary->unlabelled = (core_kind_t){recent[0], recent[1], recent[2], 0};
}

static void take_count(summary_t *summary, lscpu_label_t label, double count)
{
    core_kind_t *block = &summary->block;
    try_unlabelled(summary, count);
    switch (label) {
    case LABEL_CPUS:
        summary->listed_cpus = survey_count(count);
        summary->evidence++;
        break;
    case LABEL_THREADS:
        set_in_block(summary, &block->threads, count);
        break;
    case LABEL_CORES:
        set_in_block(summary, &block->cores, count);
        break;
    case LABEL_SOCKETS:
        set_in_block(summary, &block->sockets, count);
        break;
    case LABEL_CLUSTERS:
        set_in_block(summary, &block->clusters, count);
        break;
    case LABEL_BOOKS:
        block->sockets = fmax(block->sockets, 1) * count;
        break;
    case LABEL_NODES:
        summary->survey.numa_nodes = survey_count(count);
        break;
    case LABEL_FAMILY:
        summary->family = count;
        break;
    case LABEL_MODEL:
        summary->model = count;
        break;
    default:
        break;
    }
}

/* "8192K" is one cache. Since util-linux 2.34, "32 MiB" is the sum of all. */
static void take_cache(span_t value, double *size, double *total, int *instances)
{
    double number;
    const char *unit = scan(value.start, "%f ", &number);
    if (!unit || unit >= value.end || !strchr("KMG", *unit))
        return;
    double bytes = number * (*unit == 'K' ? KILOBYTE : *unit == 'M' ? MEGABYTE : GIGABYTE);
    *(unit[1] == 'i' ? total : size) = bytes;
    if (scan(unit, "%w ( %d %w", &number) && instances)
        *instances = survey_count(number);
}

static void take_node(summary_t *summary, int cpus)
{
    summary->survey.nodes_with_cpus += cpus > 0;
    summary->cpus_in_nodes += cpus;
}

/* The model name may have been wrapped. Its end is then a line between two labelled lines. */
static void take_model(span_t value, survey_t *survey)
{
    span_t next = span_line(next_line(value.end));
    span_copy(value, survey->model, sizeof survey->model);
    size_t used = strlen(survey->model);
    if (span_length(next) > 0 && !span_has(next, ":") && used + 2 < sizeof survey->model &&
        span_has(span_line(next_line(next.end)), ": ")) {
        survey->model[used++] = ' ';
        span_copy(next, survey->model + used, sizeof survey->model - used);
    }
}

static void take_text(summary_t *summary, lscpu_label_t label, span_t value)
{
    survey_t *survey = &summary->survey;
    double number;
    if (label == LABEL_ONLINE)
        survey->cpus = cpu_list_count(value);
    else if (label == LABEL_NODE_CPUS)
        take_node(summary, cpu_list_count(value));
    else if (label == LABEL_MODEL_NAME && !span_is(value, "-", NULL))
        take_model(value, survey);
    else if (label == LABEL_VENDOR)
        span_copy(value, summary->vendor, sizeof summary->vendor);
    else if (label == LABEL_BOGOMIPS)
        span_is(value, "%f", &summary->bogomips);
    else if (label == LABEL_PEAK_MHZ && span_is(value, "%f", &number))
        survey->peak_ghz = fmax(survey->peak_ghz, number / 1000);
    else if (label == LABEL_L2)
        take_cache(value, &survey->l2_size, &summary->l2_total, NULL);
    else if (label == LABEL_L3)
        take_cache(value, &survey->l3_size, &survey->l3_total, &survey->l3_groups);
}

/*
 * Accepts output that was filtered with grep and has no line of cores. A later line, of sockets or
 * NUMA nodes, shows that it was not simply cut off.
 */
static bool take_without_cores(summary_t *summary, core_kind_t block)
{
    survey_t *survey = &summary->survey;

    if (summary->listed_cpus == 0 ||
        (block.sockets == 0 && survey->numa_nodes == 0 && survey->nodes_with_cpus == 0))
        return false;
    survey->cpus = survey->cpus > 0 ? survey->cpus : summary->listed_cpus;
    survey->sockets = survey_count(block.sockets);
    survey->threads_per_core = survey_count(block.threads);
    if (summary->cpus_in_nodes < survey->cpus)
        survey->nodes_with_cpus = 0;
    return true;
}

static void fill_in_left_out_line(summary_t *summary)
{
    const survey_t *survey = &summary->survey;
    /* A grep for "Socket" and "Thread" leaves out the line of cores. */
    core_kind_t *block = &summary->block;
    double rest = block->threads * block->sockets;
    if (block->cores == 0 && summary->cores == 0 && rest > 0 &&
        fmod(summary->listed_cpus, rest) == 0)
        block->cores = summary->listed_cpus / rest;
    /* A grep for "CPU(s)", "Thread" and "Core" leaves out the line of sockets. */
    if (block->sockets + block->clusters + summary->cores == 0 && summary->listed_cpus > 0 &&
        block->threads * block->cores > 0 &&
        (survey->cpus == 0 || survey->cpus == summary->listed_cpus) &&
        fmod(summary->listed_cpus, block->threads * block->cores) == 0)
        block->sockets = summary->listed_cpus / block->threads / block->cores;
}

/*
 * Derives the remaining counts from the lines that were read. Returns false if they give no shape.
 */
static bool derive_counts(summary_t *summary)
{
    survey_t *survey = &summary->survey;

    fill_in_left_out_line(summary);
    const core_kind_t last = summary->block;
    end_block(summary);
    if (summary->cores == 0 || (summary->block_lacks_sockets && summary->unlabelled.cores > 0)) {
        summary->cores = summary->threads = 0;
        summary->block_lacks_sockets = false;
        summary->block = summary->unlabelled;
        end_block(summary);
    }
    survey->cores = survey_count(summary->cores);
    if (survey->cores == 0)
        return take_without_cores(summary, last);
    if (summary->block_lacks_sockets && summary->threads != summary->listed_cpus)
        return false;
    const bool knows_online = survey->cpus > 0;
    if (!knows_online) {
        /* The count includes CPUs that are offline. */
        bool usable = summary->listed_cpus > 0 && summary->listed_cpus < 2 * summary->threads;
        survey->cpus = usable ? summary->listed_cpus : survey_count(summary->threads);
    }
    if (survey->threads_per_core == 0 && summary->listed_cpus > 0 && !knows_online)
        survey->cpus = summary->listed_cpus;
    if (survey->cpus > 0 && survey->cpus < survey->cores) { /* the others are offline */
        const int cores_per_socket = (int)(survey->cores / fmax(survey->sockets, 1));

        survey->sockets = survey_count(ceil(survey->cpus / fmax(cores_per_socket, 1)));
        survey->cores = survey->cpus;
        survey->numa_nodes = survey_count(fmin(survey->numa_nodes, survey->sockets));
        summary->cpus_in_nodes = 0;
    }
    if (summary->cpus_in_nodes < survey->cpus)
        survey->nodes_with_cpus = 0; /* their list is cut short */

    /* An old lscpu rounds down the threads per core of a hybrid processor. */
    int threads = (survey->cpus + survey->cores - 1) / survey->cores;
    if (survey->threads_per_core == 0 || (threads == 2 && survey->threads_per_core == 1))
        survey->threads_per_core = threads;
    if (summary->l2_total > 0)
        survey->l2_size = summary->l2_total / survey->cores;
    /* On x86, BogoMIPS is twice the base clock. */
    if (strcmp(survey->architecture, "x86_64") == 0 || summary->family > 0)
        survey->base_ghz = summary->bogomips / 2000;
    if (*summary->vendor && summary->family > 0)
        snprintf(survey->signature, sizeof survey->signature, "%s-%d-%d", summary->vendor,
                 survey_count(summary->family), survey_count(summary->model));
    return survey->cpus > 0;
}

static bool end_summary(const paste_t *paste, summary_t *summary, surveys_t *surveys,
                        failure_t *failure)
{
    summary_t ended = *summary;
    *summary = (summary_t){0};
    if (!derive_counts(&ended))
        return ended.evidence < 2 ||
               paste_fail(paste, ended.start, failure,
                          "lscpu's output is cut off: expected the lines \"Thread(s) per core\", "
                          "\"Core(s) per socket\" and \"Socket(s)\"");
    ended.survey.tool = "lscpu";
    ended.survey.place = paste_place(paste, ended.start);
    return surveys_add(surveys, &ended.survey, failure);
}

/* A value that a mail wrapped away from its label is on the next line. */
static span_t value_of(span_t rest)
{
    span_t value = span_trim(rest);
    if (span_length(value) > 0)
        return value;
    span_t next = span_line(next_line(rest.end));
    return span_has(next, ":") ? value : next;
}

bool read_lscpu_summary(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    summary_t summary = {0};
    for (const char *line = paste->text; *line; line = next_line(line)) {
        span_t rest = span_line(line + strspn(line, "|*- "));
        span_t name;
        if (*line == '#' || !span_split(&rest, ":", &name) || !rest.start)
            continue;
        span_t value = value_of(rest);
        lscpu_label_t label = lscpu_label(name);
        double count;
        bool is_count = span_is(value, "%d", &count);
        bool architecture = span_is(value, ARCHITECTURES, NULL);
        bool has_shape = summary.cores + summary.block.cores + summary.unlabelled.cores > 0;
        bool repeats = (architecture && *summary.survey.architecture) ||
                       (label == LABEL_CPUS && is_count && summary.listed_cpus > 0);
        if (repeats && has_shape && !end_summary(paste, &summary, surveys, failure))
            return false;
        if (architecture) {
            summary.evidence += !*summary.survey.architecture;
            span_copy(value, summary.survey.architecture, sizeof summary.survey.architecture);
        }
        if (summary.evidence == 0 || !summary.start)
            summary.start = line;
        if (is_count)
            take_count(&summary, label, count);
        take_text(&summary, label, value);
    }
    return end_summary(paste, &summary, surveys, failure);
}
