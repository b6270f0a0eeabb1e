/* A machine on which only computing takes time, for tests that add one cost at a time. */
#ifndef WALSIM_TESTS_SIM_BARE_H
#define WALSIM_TESTS_SIM_BARE_H

#include <math.h>

#include "sim/hardware/simulated.h"
#include "tests/input/fixture.h"

/* A cycle is a nanosecond. */
static inline hardware_t bare_hardware(int sockets, int cores_per_socket, int threads_per_core)
{
    return (hardware_t){
        .sockets = sockets,
        .cores_per_socket = cores_per_socket,
        .threads_per_core = threads_per_core,
        .nodes_per_socket = 1,
        .l3_per_socket = 1,
        .work_cycle = PICOS_PER_NS,
        .smt_gain = 1,
        .queued_share = 1,
        .reader_overlap = 4,
        .array_overlap = 4,
        .sending_share = 1.0 / 3,
        .resume_share = 0.5,
        .wake_up_lines = 8,
        .idle_residency = 4,
        .idle_scan_limit = 0.75,
        .flush_spread = 0.25,
        .pause = 20 * PICOS_PER_NS,
        .eevdf = true,
        .tick = PICOS_PER_MS,
        .l2_bytes = 1 << 20,
        .l3_bytes = 1 << 25,
        .cycles_per_line = 8,
        .ring_bytes = 1 << 24,
        .huge_pages = true,
    };
}

static inline double draw_exponential(task_t *task, double mean)
{
    return -mean * log(1 - machine_random(task, STREAM_WORK));
}

static inline void sleep_for_ever(task_t *task)
{
    for (;;)
        machine_receive(task, WAIT_NONE);
}

#define assert_close(actual, expected, tolerance)                                                  \
    do {                                                                                           \
        if (!(fabs((double)(actual) / (double)(expected)-1) <= (tolerance))) {                     \
            print_error("%s is %g, not %g\n", #actual, (double)(actual), (double)(expected));      \
            assert_true(false);                                                                    \
        }                                                                                          \
    } while (0)

#endif
