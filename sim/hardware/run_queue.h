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

/* Records the lag of a task that is about to sleep or migrate, while it is still on its CPU. */
void run_queue_note_lag(task_t *task);

/*
 * Whether a sleeper must wake on its old CPU, because it has had more than its share there and that
 * CPU has stayed busy.
 */
bool run_queue_still_holds(const task_t *task);

/* Assigns a waking or migrating task to `cpu`, and sets its virtual runtime there. */
void run_queue_place(task_t *task, cpu_t *cpu);

void run_queue_add(task_t *task);
void run_queue_remove(task_t *task);

/* The queued task whose turn it is, or NULL. */
task_t *run_queue_best(const machine_t *machine, const cpu_t *cpu);

/* Returns the task that should preempt the current one, or NULL. `woken` is NULL at a tick. */
task_t *run_queue_challenger(cpu_t *cpu, task_t *woken);

#endif
