/* What a simulated machine is made of: its shape, and what each thing costs on it. */
#ifndef WALSIM_SIM_HARDWARE_HARDWARE_H
#define WALSIM_SIM_HARDWARE_HARDWARE_H

#include "model/machine.h"

typedef int cpu_id_t; /* a hardware thread. Those of a core, an L3 or a socket are consecutive */

enum {
    NO_CPU = -1,
    HARDWARE_MAX_CPUS = 4096
};

#define LARGEST_OPERATION (256.0 * 1024) /* bytes, on a volume with an IOPS cap */
#define QUOTA_PERIOD (100 * PICOS_PER_MS)

/* How far apart two hardware threads are. */
typedef enum {
    DISTANCE_SIBLING,
    DISTANCE_L3,
    DISTANCE_NODE,
    DISTANCE_SOCKET,
    DISTANCE_REMOTE,
    DISTANCE_COUNT
} distance_t;

/* Durations that are not whole picoseconds are doubles, in picoseconds too. */
typedef struct {
    int sockets;
    int cores_per_socket;
    int threads_per_core;
    int nodes_per_socket;
    int l3_per_socket;

    double clock_cycle; /* one tick of the clock */
    double work_cycle;  /* one cycles_t */
    double smt_gain;
    double idle_core_boost; /* the share by which each idle core raises its socket's clock */

    picos_t transfer[DISTANCE_COUNT];
    double queued_share; /* of a transfer: what cannot overlap with the transfer before it */
    bool migratory;
    picos_t line_tenure;
    double reader_overlap; /* transfers under way together, to the readers of a shared line */
    double array_overlap;  /* and to one reader of many lines */
    picos_t atomic;
    picos_t pause;

    bool eevdf;
    picos_t tick;
    picos_t sleep_entry; /* the first part of a switch, during which a wake-up still cancels it */
    picos_t context_switch; /* the rest */
    picos_t wake;
    picos_t interrupt;    /* of another CPU, to make it run a woken task */
    double sending_share; /* of that, which falls on the waker */
    double resume_share;  /* of a switch, if the CPU's last task comes back */
    double wake_up_lines;
    double idle_residency;
    double idle_scan_limit;
    picos_t idle_exit;
    picos_t deep_idle_exit;
    picos_t balance_cost;

    double l2_bytes;
    double l3_bytes;
    double cycles_per_line; /* of a working set that is reached for the first time */
    double refill_l3;       /* for a line */
    double refill_memory;

    double cache_copy; /* for a byte */
    double memory_copy;
    double memory_read; /* what a source that is not cached adds */
    double memory_bus;
    double checksum;

    uint64_t ring_bytes;
    bool huge_pages;
    picos_t fault;
    picos_t page_lock;
    double run_time; /* of the real benchmark */

    picos_t write_call;
    double write_byte;
    picos_t flush;
    double flush_spread;
    double flush_byte;
    picos_t flush_cpu;     /* the part of a flush that takes a CPU */
    double disk_operation; /* the least time between two; 0 without a cap */

    uint32_t free_activities; /* a bit for each activity whose work and accesses take no time */

    picos_t quota; /* of the server's CPU time in a QUOTA_PERIOD; 0 is none */
} hardware_t;

/* The work that a core does with `busy` of its threads, where one thread alone does 1. */
static inline double core_throughput(double smt_gain, double busy, double threads)
{
    return busy > 1 ? 1 + (smt_gain - 1) * (busy - 1) / (threads - 1) : busy;
}

/* An L3 that spans several nodes counts as one group for each, as the scheduler treats it. */
static inline int hardware_groups_per_socket(const hardware_t *hardware)
{
    const int groups = hardware->l3_per_socket > hardware->nodes_per_socket
                           ? hardware->l3_per_socket
                           : hardware->nodes_per_socket;
    return groups < hardware->cores_per_socket ? groups : hardware->cores_per_socket;
}

#endif
