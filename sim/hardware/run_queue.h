/* One CPU's runnable tasks, and Linux's rules for which of them runs: EEVDF's or CFS's. */
#ifndef WALSIM_SIM_HARDWARE_RUN_QUEUE_H
#define WALSIM_SIM_HARDWARE_RUN_QUEUE_H

#include "sim/hardware/parts.h"

/* The current task included. */
static inline size_t run_queue_load(const cpu_t *cpu)
{
    return cpu->queue.count + (cpu->current != NULL);
}

/* Charges the current task for the time up to now. The functions below rely on it. */
void run_queue_update(const machine_t *machine, cpu_t *cpu);

/* Remembers the standing of a task that is about to sleep or to move, and is still on its CPU. */
void run_queue_note_lag(task_t *task);

/* Whether a sleeper has had more than its share of a CPU that is still busy. It then stays. */
bool run_queue_still_holds(const task_t *task);

/* Gives a task that wakes or moves its standing on `cpu`, and makes that its CPU. */
void run_queue_place(task_t *task, cpu_t *cpu);

void run_queue_add(task_t *task);
void run_queue_remove(task_t *task);

/* The queued task whose turn it is, or NULL. */
task_t *run_queue_best(const machine_t *machine, const cpu_t *cpu);

/* Who takes the CPU from the current task at a tick, or when `woken` has been added; or NULL. */
task_t *run_queue_challenger(cpu_t *cpu, task_t *woken);

#endif
