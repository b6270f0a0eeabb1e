/* Creates, runs and measures a simulated machine. Its tasks see it through model/machine.h. */
#ifndef WALSIM_SIM_HARDWARE_SIMULATED_H
#define WALSIM_SIM_HARDWARE_SIMULATED_H

#include "base/failure.h"
#include "sim/hardware/hardware.h"

typedef uint64_t seed_t;

/* A seed for the `index`th of several independent things. */
seed_t seed_derive(seed_t seed, uint64_t index);

/* A machine with room for `max_tasks`, at time 0. Returns NULL when memory runs out. */
machine_t *simulated_create(const hardware_t *hardware, int max_tasks, seed_t seed);
void simulated_free(machine_t *machine);

/* Runs the tasks up to a time, of at most half an hour. Stopping on the way changes nothing. */
void simulated_run_until(machine_t *machine, picos_t until);
/* A failed assertion halts the machine for good. Check this before using a run's measurements. */
bool simulated_is_sound(const machine_t *machine, failure_t *failure);
picos_t simulated_time(const machine_t *machine);
const hardware_t *simulated_hardware(const machine_t *machine);

typedef enum {
    TASK_RUNNING,
    TASK_RUNNABLE, /* waiting for a CPU */
    TASK_SLEEPING,
    TASK_STATE_COUNT
} task_state_t;

/* CPU time that does no work of the program's own. */
typedef enum {
    OVERHEAD_SPIN,
    OVERHEAD_TRANSFER, /* waiting for shared cache lines */
    OVERHEAD_FAULT,
    OVERHEAD_REFILL, /* reloading a working set */
    OVERHEAD_SWITCH, /* context switches, and waking others */
    OVERHEAD_COUNT
} overhead_t;

/* Where the time of some tasks has gone, in picoseconds. Each array divides it in its own way. */
typedef struct {
    double state[TASK_STATE_COUNT];
    double wait[WAIT_EVENT_COUNT];
    double activity[ACTIVITY_COUNT];  /* only the time spent running */
    double switching[ACTIVITY_COUNT]; /* the part of each that went into sleeping and waking */
    double overhead[OVERHEAD_COUNT];  /* only a part of that */
    /* Without pauses, faults and switches. It is counted only while there is a monitor. */
    double function[FUNCTION_COUNT];
} account_t;

/* Totals since time 0. */
typedef struct {
    account_t role[ROLE_COUNT];
    double cpu_idle;  /* picoseconds, over all CPUs */
    double throttled; /* picoseconds for which a quota has stopped the server */
    double switches;
    double events; /* the engine's events, which measure the simulation's own cost */
} accounts_t;

accounts_t simulated_accounts(const machine_t *machine);

/* What a task is doing at the present time. */
typedef struct {
    task_state_t state;
    wait_event_t wait;
    activity_t activity;
    cpu_id_t cpu; /* where it runs, or ran last */
    bool queues_in_fault;
} task_view_t;

task_view_t simulated_view(const task_t *task);

#endif
