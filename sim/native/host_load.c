/* Reads the host's load from /proc/stat, to notice other programs that disturb a native run. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "sim/native/host_load.h"

#include <ctype.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum {
    MAX_CPUS = 8192, /* Linux's own limit */
    SETS = MAX_CPUS / CPU_SETSIZE,
    IDLE_FIELD = 4, /* after the CPU's number; then comes idle time with I/O under way */
};

/* Given what follows "cpu" on its line of /proc/stat. A CPU that is not `allowed` gives 0. */
static double idle_ticks(char *fields, const cpu_set_t *allowed)
{
    const unsigned long cpu = strtoul(fields, &fields, 10);
    double ticks = 0;

    for (int field = 1; field <= IDLE_FIELD + 1; field++) {
        const unsigned long long value = strtoull(fields, &fields, 10);
        if (field >= IDLE_FIELD)
            ticks += (double)value;
    }
    return CPU_ISSET_S(cpu, SETS * sizeof *allowed, allowed) ? ticks : 0;
}

static void read_kernel_totals(host_load_t *load, const cpu_set_t *allowed)
{
    FILE *stream = fopen("/proc/stat", "r");
    char *line = NULL;
    size_t capacity = 0;
    double ticks = 0;

    if (stream == NULL)
        return;
    while (getline(&line, &capacity, stream) > 0) {
        if (strncmp(line, "cpu", 3) == 0 && isdigit((unsigned char)line[3]))
            ticks += idle_ticks(line + 3, allowed);
        else if (strncmp(line, "ctxt ", 5) == 0)
            load->switches = (double)strtoull(line + 5, NULL, 10);
    }
    load->idle_seconds = ticks / (double)sysconf(_SC_CLK_TCK);
    free(line);
    fclose(stream);
}

host_load_t host_load(void)
{
    host_load_t load = {(int)sysconf(_SC_NPROCESSORS_ONLN), NAN, NAN, NAN};
    cpu_set_t allowed[SETS];
    struct timespec own;

    if (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own) == 0)
        load.own_seconds = (double)own.tv_sec + (double)own.tv_nsec * 1e-9;
    if (sched_getaffinity(0, sizeof allowed, allowed) == 0) {
        load.cpus = CPU_COUNT_S(sizeof allowed, allowed);
        read_kernel_totals(&load, allowed);
    }
    return load;
}
