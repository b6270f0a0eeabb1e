/* The internals of the native machine, shared by the files in sim/native. */
#ifndef WALSIM_SIM_NATIVE_TASK_H
#define WALSIM_SIM_NATIVE_TASK_H

#include <pthread.h>
#include <setjmp.h>
#include <stdatomic.h>

#include "sim/native/clock.h"
#include "sim/native/record.h"
#include "sim/native/threads.h"
#include "sim/native/work.h"

enum {
    MOST_CPUS = 4096
};

typedef enum {
    PHASE_WARMING_UP,
    PHASE_MEASURING,
    PHASE_STOPPED
} phase_t;

struct task { /* NOLINT(clang-analyzer-optin.performance.Padding) */
    /* What other tasks use. */
    _Alignas(PADDED_SIZE) sem_t semaphore;
    _Alignas(PADDED_SIZE) sem_t signal;
    int inbox[2]; /* a pipe */

    _Alignas(PADDED_SIZE) machine_t *machine;
    phase_t phase; /* the last that it has noticed */
    activity_t activity;
    walk_t work;
    double steps_per_cycle;
    double steps_owed; /* a fraction of a step; negative if system calls did some work in advance */
    record_t record;
    gsl_rng streams[STREAM_COUNT];
    picos_t waited[WAIT_EVENT_COUNT];

    role_t role;
    void (*main)(void *);
    void *argument;
    pthread_t thread;
    jmp_buf exit;
    char complaint[256]; /* the message of machine_fail */
};

struct machine {
    threads_config_t config;
    task_t *tasks;
    int task_count;
    int started_count;
    void *shared_memory;
    gsl_rng *random;
    cycles_t pipe_cycles;       /* sending one message and receiving one */
    int cpu_numbers[MOST_CPUS]; /* the kernel's, turned into those of machine_cpu */

    moment_t start;
    _Atomic phase_t phase;
    picos_t measuring_from; /* each is set before its phase begins */
    picos_t measuring_until;

    sem_t trouble;    /* posted with the first error */
    atomic_int error; /* an errno */
    const char *failed_action;
};

/* Catches up with the machine's phase. It does not return if that is PHASE_STOPPED. */
void task_change_phase(task_t *task);

static inline void task_notice_phase(task_t *task)
{
    if (atomic_load_explicit(&task->machine->phase, memory_order_relaxed) != task->phase)
        task_change_phase(task);
}

/* Accounts for a wait that began at the time `since`, and notices the phase. */
void task_end_wait(task_t *task, wait_event_t event, picos_t since);

/* Ends the run, because the task could not `action`. */
_Noreturn void task_fail(task_t *task, const char *action, int error);

/* tasks.c: what threads.c needs of a task before and after it runs. */
bool task_start(task_t *task, failure_t *failure);
void task_free(task_t *task);

/* cpu_numbers.c */
void number_cpus(machine_t *machine);

/* waits.c: the time of one write to a pipe and one read, when nobody sleeps. 0 if none opens. */
double pipe_time(void);

/* waits.c: ends whatever wait the task is in, or comes to next, other than a timed sleep. */
void task_interrupt(task_t *task);

#endif
