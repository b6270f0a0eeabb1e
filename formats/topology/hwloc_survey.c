/* Surveys this host with hwloc, or another machine from the XML that lstopo writes. */
#include <errno.h>
#include <glib.h>
#include <hwloc.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io/text_file.h"
#include "formats/topology/survey.h"

/* A memory-only NUMA node has no CPUs, or shares those of its neighbour, and is not counted. */
static int count_with_cpus(hwloc_topology_t topology, hwloc_obj_type_t type)
{
    int count = 0;
    for (hwloc_obj_t object = NULL; (object = hwloc_get_next_obj_by_type(topology, type, object));)
        count += !hwloc_bitmap_iszero(object->cpuset) &&
                 !(object->prev_cousin &&
                   hwloc_bitmap_intersects(object->cpuset, object->prev_cousin->cpuset));
    return count;
}

/* Returns an info attribute of `object` or of its nearest ancestor that has it, or "". */
static const char *info(hwloc_obj_t object, const char *name)
{
    for (; object; object = object->parent) {
        const char *value = hwloc_obj_get_info_by_name(object, name);
        if (value)
            return value;
    }
    return "";
}

static void name_processor(hwloc_obj_t cpu, survey_t *survey)
{
    span_copy(span_trim(span_of(info(cpu, "CPUModel"))), survey->model, sizeof survey->model);
    span_copy(span_of(info(cpu, "Architecture")), survey->architecture,
              sizeof survey->architecture);
    if (strcmp(info(cpu, "OSName"), "Linux") == 0)
        span_copy(span_of(info(cpu, "OSRelease")), survey->kernel, sizeof survey->kernel);
    if (*info(cpu, "CPUPart"))
        snprintf(survey->signature, sizeof survey->signature, "arm-%s-%s",
                 info(cpu, "CPUImplementer"), info(cpu, "CPUPart"));
    else if (*info(cpu, "CPUFamilyNumber"))
        snprintf(survey->signature, sizeof survey->signature, "%s-%s-%s", info(cpu, "CPUVendor"),
                 info(cpu, "CPUFamilyNumber"), info(cpu, "CPUModelNumber"));
}

static void read_clocks(hwloc_topology_t topology, survey_t *survey)
{
    for (int kind = 0; kind < hwloc_cpukinds_get_nr(topology, 0); kind++) {
        unsigned count = 0;
        struct hwloc_info_s *infos;
        hwloc_cpukinds_get_info(topology, (unsigned)kind, NULL, NULL, &count, &infos, 0);
        for (unsigned i = 0; i < count; i++) {
            double mhz = 0;
            scan(infos[i].value, "%d", &mhz);
            if (strcmp(infos[i].name, "FrequencyMaxMHz") == 0)
                survey->peak_ghz = fmax(survey->peak_ghz, mhz / 1000);
            else if (strcmp(infos[i].name, "FrequencyBaseMHz") == 0)
                survey->base_ghz = fmax(survey->base_ghz, mhz / 1000);
        }
    }
}

static void describe(hwloc_topology_t topology, survey_t *survey)
{
    survey->tool = "hwloc";
    survey->cpus = count_with_cpus(topology, HWLOC_OBJ_PU);
    survey->sockets = count_with_cpus(topology, HWLOC_OBJ_PACKAGE);
    survey->cores = count_with_cpus(topology, HWLOC_OBJ_CORE);
    survey->numa_nodes = hwloc_get_nbobjs_by_type(topology, HWLOC_OBJ_NUMANODE);
    survey->nodes_with_cpus = count_with_cpus(topology, HWLOC_OBJ_NUMANODE);
    survey->l3_groups = count_with_cpus(topology, HWLOC_OBJ_L3CACHE);
    for (hwloc_obj_t core = NULL;
         (core = hwloc_get_next_obj_by_type(topology, HWLOC_OBJ_CORE, core));)
        if (hwloc_bitmap_weight(core->cpuset) > survey->threads_per_core)
            survey->threads_per_core = hwloc_bitmap_weight(core->cpuset);
    hwloc_obj_t cpu = hwloc_get_obj_by_type(topology, HWLOC_OBJ_PU, 0);
    for (hwloc_obj_t above = cpu; above; above = above->parent) {
        if (above->type == HWLOC_OBJ_L2CACHE)
            survey->l2_size = (double)above->attr->cache.size;
        else if (above->type == HWLOC_OBJ_L3CACHE)
            survey->l3_size = (double)above->attr->cache.size;
    }
    name_processor(cpu, survey);
    read_clocks(topology, survey);
}

/* Reads the clock from /proc/cpuinfo. hwloc gets it from cpufreq, which virtual machines lack. */
static bool read_host_clock(survey_t *survey, failure_t *failure)
{
    text_t text;
    double mhz = 0;
    if (!text_read("/proc/cpuinfo", NULL, &text, failure))
        return failure->kind == FAILURE_INPUT;
    scan_find(span_of(text.bytes), "cpu MHz\t\t: %f", &mhz);
    text_free(&text);
    survey->base_ghz = mhz / 1000;
    return true;
}

static void keep_to_affinity(hwloc_topology_t topology, notes_t *notes)
{
    int all = count_with_cpus(topology, HWLOC_OBJ_PU);
    hwloc_bitmap_t allowed = hwloc_bitmap_alloc();
    if (allowed && hwloc_get_cpubind(topology, allowed, HWLOC_CPUBIND_PROCESS) == 0)
        hwloc_topology_restrict(topology, allowed, HWLOC_RESTRICT_FLAG_REMOVE_CPULESS);
    hwloc_bitmap_free(allowed);
    int kept = count_with_cpus(topology, HWLOC_OBJ_PU);
    if (kept < all)
        notes_add(notes, "host: CPU affinity allows %d of the %d CPUs", kept, all);
}

bool survey_host(survey_t *survey, notes_t *notes, failure_t *failure)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return fail_no_memory(failure);
    *survey = (survey_t){.place = {"host", 0}};
    bool loaded = hwloc_topology_load(topology) == 0;
    if (loaded) {
        keep_to_affinity(topology, notes);
        describe(topology, survey);
    }
    hwloc_topology_destroy(topology);
    if (!loaded)
        return fail(failure, FAILURE_SYSTEM, "hwloc cannot read this host's topology");
    return survey->base_ghz > 0 || survey->peak_ghz > 0 || read_host_clock(survey, failure);
}

static bool load_xml(const char *xml, survey_t *survey)
{
    hwloc_topology_t topology;
    if (hwloc_topology_init(&topology) != 0)
        return false;
    bool loaded = hwloc_topology_set_xmlbuffer(topology, xml, (int)strlen(xml) + 1) == 0 &&
                  hwloc_topology_load(topology) == 0;
    if (loaded)
        describe(topology, survey);
    hwloc_topology_destroy(topology);
    return loaded && survey->cpus > 0;
}

static void exit_on_signal(int signal_number)
{
    (void)signal_number;
    _exit(EXIT_FAILURE);
}

/*
 * hwloc does not validate XML, and crashes if some attributes are missing. So a child process tries
 * to load it first.
 */
static bool is_safe_to_load(const char *xml)
{
    pid_t child = fork();
    if (child == 0) {
        survey_t survey = {0};
        signal(SIGSEGV, exit_on_signal);
        signal(SIGABRT, exit_on_signal);
        close(STDERR_FILENO);
        _exit(load_xml(xml, &survey) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}

bool read_hwloc_xml(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    span_t rest = span_of(paste->text);
    for (span_t open; (open = scan_find(rest, "<topology", NULL)).start;) {
        span_t close = scan_find((span_t){open.end, rest.end}, "</topology>", NULL);
        if (!close.start)
            return paste_fail(paste, open.start, failure,
                              "hwloc's XML is cut off: expected </topology>");
        g_autofree char *xml = paste_unwrap(open.start, close.end);
        survey_t survey = {.place = paste_place(paste, open.start)};
        if (!is_safe_to_load(xml) || !load_xml(xml, &survey))
            return paste_fail(paste, open.start, failure,
                              "hwloc cannot read this XML: expected what \"lstopo --of xml\" "
                              "writes in version 1 or 2");
        if (!surveys_add(surveys, &survey, failure))
            return false;
        rest.start = close.end;
    }
    return true;
}
