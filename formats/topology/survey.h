/*
 * A survey is what one tool says about one machine, as it was printed. regular.c turns it into the
 * regular machine that the simulator runs.
 */
#ifndef WALSIM_FORMATS_TOPOLOGY_SURVEY_H
#define WALSIM_FORMATS_TOPOLOGY_SURVEY_H

#include "formats/paste.h"
#include "formats/scan.h"
#include "scenario/layer.h"

enum {
    SURVEY_NAME_SIZE = 96,
    SURVEY_MAX_COUNT = 1 << 20, /* a larger figure is not taken for a count */
    MAX_SURVEYS = 32,
};

/* In the order of SETTING_TRANSFER_SIBLING and the settings after it. */
typedef enum {
    REACH_SIBLING,
    REACH_L3,
    REACH_NODE,
    REACH_SOCKET,
    REACH_REMOTE,
    REACH_COUNT
} reach_t;

/* Counts are totals for the machine. Zero or "" means that the tool did not say. */
typedef struct {
    const char *tool;
    place_t place;
    int cpus; /* hardware threads that are online */
    int sockets;
    int cores;
    int threads_per_core; /* the largest */
    int numa_nodes;
    int nodes_with_cpus;
    int l3_groups;
    double l2_size;  /* of one core */
    double l3_size;  /* of one cache */
    double l3_total; /* of all, where their number is not given */
    double base_ghz;
    double peak_ghz;
    double transfer[REACH_COUNT];
    int likely_sockets;   /* a guess, if the sockets are not given */
    bool sockets_guessed; /* the sockets were inferred from latencies */
    char architecture[SURVEY_NAME_SIZE];
    char model[SURVEY_NAME_SIZE];
    char signature[SURVEY_NAME_SIZE]; /* AuthenticAMD-25-1, or arm-0x41-0xd0c */
    char kernel[SURVEY_NAME_SIZE];    /* Linux's release */
} survey_t;

/* Starts out as {0}. */
typedef struct {
    survey_t items[MAX_SURVEYS];
    size_t count;
} surveys_t;

bool surveys_add(surveys_t *surveys, const survey_t *survey, failure_t *failure);

/*
 * Appends every machine that the paste describes, if any. A description that cannot be read is a
 * failure, or only a warning if another one can be read.
 */
bool surveys_find(const paste_t *paste, surveys_t *surveys, notes_t *notes, failure_t *failure);

/* Whether two surveys can be of one machine. */
bool surveys_agree(const survey_t *a, const survey_t *b);

/* Warns of figures that are probably wrong, or that were only guessed. */
void survey_check(const survey_t *survey, notes_t *notes);

/* The number of CPUs in a list such as 0-3,8 or 0 1 2, or 0 when it is no such list. */
int cpu_list_count(span_t list);

/* Converts a number that was read to a count, or to 0 if it is too large. */
static inline int survey_count(double number)
{
    return number <= SURVEY_MAX_COUNT ? (int)number : 0;
}

/* The readers behind surveys_find. Each appends what it finds of its own format. */
bool read_lscpu_summary(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_lscpu_table(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_lscpu_json(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_cpuinfo(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_numactl(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_hwloc_xml(const paste_t *paste, surveys_t *surveys, failure_t *failure);
bool read_latency_matrix(const paste_t *paste, surveys_t *surveys, failure_t *failure);

/* Surveys the CPUs of this host on which this process may run. */
bool survey_host(survey_t *survey, notes_t *notes, failure_t *failure);

#endif
