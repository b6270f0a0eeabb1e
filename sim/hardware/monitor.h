/*
 * A monitor is told what the simulated machine does, as an observer (model/observer.h) is told what
 * the protocol does. It takes no simulated time and changes nothing. Without a monitor, each report
 * costs one test of a pointer.
 *
 * Tasks are numbered in the order in which they were spawned. A `clock` argument is the task's own
 * clock, which can be ahead of the present. If the task loses its CPU before that time, the
 * reported event really happens later, by as long as the task is without a CPU.
 */
#ifndef WALSIM_SIM_HARDWARE_MONITOR_H
#define WALSIM_SIM_HARDWARE_MONITOR_H

#include "model/observer.h"
#include "sim/hardware/simulated.h"

enum {
    NO_TASK = -1
};

/* A detour interrupts a task's activity for a while. It includes any sleeps that it leads to. */
typedef enum {
    DETOUR_NONE,
    DETOUR_SPIN,
    DETOUR_FAULT,
} detour_t;

/* None of the functions may be NULL. */
typedef struct {
    void (*state)(void *context, int task, task_state_t state, cpu_id_t cpu);
    void (*wait)(void *context, int task, wait_event_t event);
    void (*activity)(void *context, int task, picos_t clock, activity_t activity);
    void (*detour)(void *context, int task, picos_t clock, detour_t detour);
    /* `waker` is NO_TASK for a timer. */
    void (*wake)(void *context, int task, int waker);
    /* `line` is NULL in the WAL buffers. The stall is the transfer and the queue before it. */
    void (*transfer)(void *context, int task, const void *line, picos_t transfer, picos_t stall);
    /*
     * A step at the kernel's lock on a page, as an observer is told of one at a server's lock.
     * `sleeper` is NO_TASK, except with NOTE_DEQUEUED.
     */
    void (*page_lock)(void *context, int task, note_kind_t kind, const void *lock, int sleeper);
    void *context;
} monitor_t;

/* The monitor must last for as long as the machine runs. NULL takes it away. */
void simulated_monitor(machine_t *machine, const monitor_t *monitor);

int simulated_task_number(const task_t *task);

#endif
