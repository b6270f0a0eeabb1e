/* Reads numactl --hardware: the CPUs of each NUMA node, and the distances between nodes. */
#include "formats/topology/survey.h"

enum {
    MAX_NODES = 1024,
    /* Firmware gives 10 within a node, 11 to 16 within a socket and 20 or more beyond it. */
    OTHER_SOCKET = 20,
};

typedef struct {
    int cpus[MAX_NODES];
    int ids[MAX_NODES];
    int count;
} nodes_t;

/* A list of CPUs may have been wrapped over several lines. */
static span_t list_at(const char *at)
{
    span_t list = span_line(at);
    while (*list.end && cpu_list_count(span_line(list.end + 1)) > 0)
        list.end = span_line(list.end + 1).end;
    return list;
}

static void read_nodes(span_t range, nodes_t *nodes)
{
    double id;
    for (span_t match; (match = scan_find(range, "node %d cpus:", &id)).start;
         range.start = match.end) {
        if (nodes->count == MAX_NODES)
            break;
        span_t list = list_at(match.end);
        nodes->ids[nodes->count] = survey_count(id);
        nodes->cpus[nodes->count++] = cpu_list_count(list);
    }
}

/* How many nodes with CPUs are in the socket of the first such node; 0 without distances. */
static int nodes_in_socket(span_t range, const nodes_t *nodes)
{
    int first = 0;
    while (nodes->cpus[first] == 0)
        first++;
    range.start = scan_find(range, "node distances:", NULL).end;
    double number = -1;
    while (range.start && number != nodes->ids[first])
        range.start = scan_find(range, "%d:", &number).end;
    int near = 0;
    for (int node = 0; node < nodes->count; node++) {
        range.start = scan(range.start, " %d", &number);
        near += nodes->cpus[node] > 0 && number < OTHER_SOCKET;
    }
    return range.start ? near : 0;
}

static bool read_machine(const paste_t *paste, span_t range, int available, surveys_t *surveys,
                         failure_t *failure)
{
    nodes_t nodes = {0};
    read_nodes(range, &nodes);
    survey_t survey = {.tool = "numactl", .place = paste_place(paste, range.start)};
    double cpus = 0;
    for (int node = 0; node < nodes.count; node++) {
        cpus += nodes.cpus[node];
        survey.nodes_with_cpus += nodes.cpus[node] > 0;
    }
    survey.cpus = survey_count(cpus);
    span_t last = scan_find_last(range, "node %d cpus:", NULL);
    if (survey.cpus == 0 || nodes.count < available ||
        (paste_stops_at(paste, list_at(last.end).end) &&
         nodes.cpus[nodes.count - 1] < nodes.cpus[0]))
        return paste_fail(paste, range.start, failure,
                          "numactl's output is cut off: expected \"node N cpus:\" and \"node N "
                          "size:\" for each node");
    survey.numa_nodes = nodes.count;
    int near = nodes_in_socket(range, &nodes);
    if (near > 0 && survey.nodes_with_cpus % near == 0)
        survey.likely_sockets = survey.nodes_with_cpus / near;
    else
        survey.likely_sockets = survey.nodes_with_cpus;

    return surveys_add(surveys, &survey, failure);
}

bool read_numactl(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    static const char heading[] = "available: %d nodes (";
    span_t all = span_of(paste->text);
    double available = 0;
    span_t match = scan_find(all, heading, &available);
    if (!match.start)
        match = scan_find(all, "node 0 cpus:", NULL);
    while (match.start) {
        int count = survey_count(available);
        span_t next = scan_find((span_t){match.end, all.end}, heading, &available);
        span_t range = {match.start, next.start ? next.start : all.end};
        if (!read_machine(paste, range, count, surveys, failure))
            return false;
        match = next;
    }
    return true;
}
