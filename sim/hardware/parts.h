/*
 * The internals of the simulated machine, shared by the files in sim/hardware.
 *
 * Each CPU is a slot of the engine, and each task is a coroutine. A task has a clock of its own,
 * and private work only advances that clock, with no event. So a task runs ahead of the simulation,
 * which saves most events. Before it does anything that others can see, it synchronises: it waits
 * until the engine's time has caught up with its clock. While it waits the scheduler may preempt
 * it, and the work that it ran ahead then finishes correspondingly later.
 */
#ifndef WALSIM_SIM_HARDWARE_PARTS_H
#define WALSIM_SIM_HARDWARE_PARTS_H

#include "sim/engine/engine.h"
#include "sim/engine/stacks.h"
#include "sim/hardware/cpu_mask.h"
#include "sim/hardware/heap.h"
#include "sim/hardware/monitor.h"
#include "sim/hardware/place.h"
#include "sim/hardware/random.h"
#include "sim/hardware/simulated.h"

enum {
    TENURE_DRAWS = 256,
    ACTIVITY_HISTORY = 8,
    PAGE_LOCKS = 256,
};

typedef struct line cache_line_t;

typedef struct {
    cpu_range_t cpus;
    int busy_threads;
    int *busy_cores; /* of its socket */
    double traffic;  /* bytes that have entered its private cache */
} core_t;

/* The CPUs that share an L3. */
typedef struct {
    cpu_range_t cpus;
    double traffic;
    double utilization; /* the share of its CPU time that has been in use lately */
    double idle_time;   /* of its CPUs, as of the last tick */
    int scan_depth;     /* how many of its CPUs a wake-up searches for an idle one */
} group_t;

typedef struct {
    cpu_id_t id;
    int socket;
    int core_word; /* where its core is in a set of cores */
    uint64_t core_bit;
    cpu_place_t place;
    double slowdown; /* of private work, from sharing the core, and from the clock */
    task_t *current; /* NULL when idle */
    const task_t *last;
    core_t *core;
    group_t *group;
    /* The L3 groups within each distance, as bits. Beyond 64 groups, neighbours share a bit. */
    uint64_t within[DISTANCE_COUNT];

    heap_t queue;           /* the runnable tasks, without the current one */
    double queued_vruntime; /* their sum */
    picos_t min_vruntime;   /* never decreases */
    picos_t updated_at;     /* when the current task's vruntime was brought up to date */
    picos_t picked_at;
    picos_t idle_since;   /* when it last went idle */
    picos_t idle_time;    /* up to then */
    picos_t average_idle; /* the length of its recent idle periods */
} cpu_t;

typedef enum {
    BLOCKED_ON_TIMER,
    BLOCKED_ON_SEMAPHORE,
    BLOCKED_ON_SIGNAL,
    BLOCKED_ON_MESSAGE,
    BLOCKED_ON_PAGE,
} blocker_t;

typedef struct {
    picos_t since; /* in the task's CPU time */
    activity_t activity;
} stint_t;

/* How much of a task's working set has left the caches. */
typedef struct {
    double bytes;
    double reach;   /* the share of it that one cycle of work touches */
    double cold_l2; /* the shares of it that have left the L2 and the L3 */
    double cold_l3;
    double cold_record; /* the share of its WAL record that has left the L3 */
    double streamed; /* bytes of WAL that it has moved since it got this CPU, which evict it too */
    const cpu_t *last_cpu;
    double core_traffic; /* when the task left that CPU */
    double group_traffic;
} warmth_t;

/* The cache line that a task can keep using without another transfer. See lines.c. */
typedef struct {
    uintptr_t number; /* 0 if there is none */
    cache_line_t *line;
    picos_t read_end;
    picos_t write_end;
} tenure_t;

/* The parts of account_t that change most often, kept as integers. */
typedef struct {
    picos_t activity[ACTIVITY_COUNT];
    picos_t switching[ACTIVITY_COUNT];
    picos_t overhead[OVERHEAD_COUNT];
    picos_t function[FUNCTION_COUNT];
} ledger_t;

struct task {
    picos_t clock;
    machine_t *machine;
    cpu_t *cpu;
    ledger_t *ledger;
    tenure_t tenure;
    bool is_free; /* its activity is one of free_activities */
    coroutine_t coroutine;

    picos_t time_off_cpu; /* clock - time_off_cpu is its CPU time */
    unsigned stint_count;
    stint_t stints[ACTIVITY_HISTORY]; /* the latest ones */
    function_t function;
    picos_t time_elsewhere; /* the part of its CPU time spent in kernel overheads and in spinning */
    picos_t function_since; /* in CPU time, not counting time_elsewhere */
    warmth_t warmth;
    random_t random[STREAM_COUNT];

    role_t role;
    task_state_t state;
    picos_t state_since;
    picos_t left_cpu_at;
    wait_event_t wait;
    picos_t wait_since;

    size_t heap_index; /* in a run queue or among the timers */
    cpu_t *recent_cpu; /* where it had run before its last wake-up */
    const task_t *last_wakee;
    double wakee_flips; /* how often it has woken a different task from the last, as in Linux */
    picos_t vruntime;
    picos_t deadline;
    picos_t lag; /* the CPU time that it was owed when it left its queue */

    bool parked; /* runnable, but in no queue until the quota returns */
    blocker_t blocker;
    bool queues_in_fault; /* asleep, or woken and without a CPU */
    int semaphore;
    bool signalled;
    task_t *first_message;
    task_t *last_message;
    task_t *next_message; /* of the connection that this task names */

    task_t *next_waiter; /* for a line to change, or for a page's lock */
    int turns;           /* how many times it will pause if the line does not change */

    uint64_t mapped_from; /* small pages of the WAL that it has touched last */
    uint64_t mapped_to;
};

/* Who touched a slot of the ring last, and how far the WAL had come then. */
typedef struct {
    const group_t *group;
    lsn_t head;
} ring_slot_t;

typedef struct {
    ring_slot_t *slots;
    uint64_t slot_count;
    uint64_t last_page; /* with its slot, to save a division */
    ring_slot_t *last_slot;
    lsn_t first;
    lsn_t head; /* the end of the furthest copy */
    const cpu_t *last_copier;
    picos_t bus_free_at;
} ring_t;

typedef struct {
    bool locked;
    task_t *first_waiter;
    task_t *last_waiter;
} page_lock_t;

typedef struct {
    double touches;       /* of a small page that is new to a task on this lap */
    double next_estimate; /* at this many touches */
    double unmapped;      /* the chance that a touch faults */
} mapping_t;

typedef struct {
    picos_t period_end;
    picos_t next_check;
    double allowed; /* the CPU time that the server may have used by then */
    bool throttled;
    picos_t throttled_at;
} quota_t;

struct machine {
    engine_t engine;
    picos_t next_tick;
    const monitor_t *monitor;
    hardware_t hardware;

    char *shared;
    char *lines;
    size_t line_size;
    picos_t plain_access;
    picos_t queued[DISTANCE_COUNT];     /* the part of a transfer that waits for the one before */
    picos_t overlapped[DISTANCE_COUNT]; /* the part of that which a further reader is spared */
    double pause_rate;                  /* pauses in a picosecond */
    picos_t quiet_tenure;               /* the tenure of a line that nobody else has asked for */
    distance_t across_socket;           /* between the cores of a socket that are furthest apart */
    uint8_t next_tenure;
    picos_t tenures[TENURE_DRAWS];

    cpu_t *cpus;
    core_t *cores;
    group_t *groups;
    int *busy_cores; /* for each socket */
    int cpu_count;
    int core_count;
    int group_count;

    cpu_mask_t idle_cpus;
    cpu_mask_t idle_cores; /* by their first CPUs */
    cpu_mask_t crowded;    /* CPUs with a task in their queue */
    heap_entry_t *queue_entries;
    size_t queue_capacity;
    picos_t scheduler_unit; /* Linux's settings for slices are multiples of this */

    heap_t timers;
    picos_t stop_at;

    task_t *tasks;
    int task_count;
    int role_count[ROLE_COUNT];
    stacks_t stacks;
    seed_t seed;
    random_t random;

    ring_t ring;
    mapping_t mappings[ROLE_COUNT];
    page_lock_t page_locks[PAGE_LOCKS];
    uint64_t unsynced_bytes;
    picos_t disk_free_at; /* for the next operation, under a cap */
    quota_t quota;

    ledger_t ledgers[ROLE_COUNT];
    accounts_t accounts;
};

/* Tells the monitor, if there is one. Otherwise the arguments are not evaluated. */
#define REPORT(task, what, ...)                                                                    \
    do {                                                                                           \
        const monitor_t *monitor = (task)->machine->monitor;                                       \
        if (__builtin_expect(monitor != NULL, 0))                                                  \
            monitor->what(monitor->context, simulated_task_number(task), __VA_ARGS__);             \
    } while (0)

static inline picos_t later(picos_t a, picos_t b)
{
    return a > b ? a : b;
}

static inline picos_t earlier(picos_t a, picos_t b)
{
    return a < b ? a : b;
}

static inline slot_id_t slot_of(const cpu_t *cpu)
{
    return (slot_id_t)cpu->id + 1;
}

/*
 * Waits until the engine reaches the task's clock. If the task is preempted meanwhile, it returns
 * with a later clock, and perhaps on another CPU.
 */
static inline void task_synchronize(task_t *task)
{
    task->tenure.number = 0;
    engine_wait(&task->machine->engine, task->clock);
}

/* Spends time that does not grow when the core's other threads are busy. */
static inline void task_stall(task_t *task, overhead_t overhead, picos_t duration)
{
    task->clock += duration;
    task->ledger->overhead[overhead] += duration;
    if (overhead != OVERHEAD_TRANSFER && overhead != OVERHEAD_REFILL)
        task->time_elsewhere += duration;
    if (overhead == OVERHEAD_SWITCH)
        task->ledger->switching[task->stints[task->stint_count % ACTIVITY_HISTORY].activity] +=
            duration;
}

/* Spends a short time in the kernel. */
static inline void task_overhead(task_t *task, overhead_t overhead, picos_t duration)
{
    task_stall(task, overhead, (picos_t)((double)duration * task->cpu->slowdown));
}

/* topology.c */
bool topology_build(machine_t *machine);
/* To the nearest, or the farthest, of some L3 groups. */
distance_t distance_to_nearest(const cpu_t *cpu, uint64_t groups);
distance_t distance_to_farthest(const cpu_t *cpu, uint64_t groups);

/* lines.c */
void lines_prepare(machine_t *machine);

/* work.c: private work that takes `duration` picoseconds on a core of its own. */
void task_work(task_t *task, double duration);
void warmth_start(task_t *task, double working_set);
/* Bytes pass through the task's core, and some of them are new to its L3. */
void warmth_stream(task_t *task, double bytes, double missed);
void warmth_leave(task_t *task);
void warmth_arrive(task_t *task);

/* accounts.c */
picos_t cpu_idle_time(const machine_t *machine, const cpu_t *cpu);
void task_set_state(task_t *task, task_state_t state);
void task_set_wait(task_t *task, wait_event_t event);

/* scheduler.c */
void scheduler_start(task_t *task);
/* The running task, which has synchronised, sleeps until it is woken and has a CPU again. */
void scheduler_block(task_t *task, blocker_t blocker, wait_event_t event);
/* `waker` has synchronised, or is NULL for a timer. `will_sleep` is its hint to the scheduler. */
void scheduler_wake(task_t *sleeper, task_t *waker, bool will_sleep);
void scheduler_tick(machine_t *machine);
/* Takes back time that a suspended task has run ahead. */
void scheduler_refund(task_t *task, picos_t duration);

/* Stop a runnable or running task while the CPU quota is used up, and let it run again. */
void scheduler_park(task_t *task);
void scheduler_unpark(task_t *task);

/* quota.c: called at quota.next_check. */
void quota_check(machine_t *machine);

/* sleep.c */
void timers_expire(machine_t *machine);
picos_t timers_next_interrupt(const machine_t *machine);
void task_sleep_for(task_t *task, picos_t duration, blocker_t blocker, wait_event_t event);

/* ring.c: how much longer it takes to read some whole pages than if all were cached. */
double ring_read_delay(const task_t *task, lsn_t start, uint64_t bytes);

/* faults.c: maps the small pages of the ring that hold these LSNs. */
void faults_touch(task_t *task, lsn_t start, uint64_t bytes);
/* The same for a write to the file, which only reads them. */
void faults_read(task_t *task, lsn_t start, uint64_t bytes);

#endif
