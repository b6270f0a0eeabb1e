/* Building a simulated machine, and running it. */
#include <stdlib.h>

#include "model/wal/position.h"
#include "sim/hardware/parts.h"

/* A run queue has room for this many times its even share of the tasks, and some more. */
enum {
    QUEUE_SHARES = 4,
    QUEUE_SPARE = 64
};

static bool create_queues(machine_t *machine, size_t max_tasks)
{
    const size_t cpus = (size_t)machine->cpu_count;

    machine->queue_capacity = QUEUE_SHARES * max_tasks / cpus + QUEUE_SPARE;
    machine->queue_entries = malloc(cpus * machine->queue_capacity * sizeof(heap_entry_t));
    if (machine->queue_entries == NULL)
        return false;
    for (size_t i = 0; i < cpus; i++)
        machine->cpus[i].queue.entries = machine->queue_entries + i * machine->queue_capacity;

    /* Linux scales its slices by 1 + log2 of the CPUs, of which it counts at most 8. */
    machine->scheduler_unit = PICOS_PER_MS * (1 + (cpus >= 2) + (cpus >= 4) + (cpus >= 8));
    return true;
}

machine_t *simulated_create(const hardware_t *hardware, int max_tasks, seed_t seed)
{
    machine_t *machine = calloc(1, sizeof *machine);
    if (machine == NULL)
        return NULL;

    machine->hardware = *hardware;
    machine->seed = seed;
    machine->tasks = calloc((size_t)max_tasks, sizeof *machine->tasks);
    machine->timers.entries = calloc((size_t)max_tasks, sizeof(heap_entry_t));
    machine->ring.slot_count = hardware->ring_bytes / WAL_PAGE_SIZE;
    machine->ring.slots = calloc((size_t)machine->ring.slot_count, sizeof(ring_slot_t));
    machine->ring.last_slot = machine->ring.slots;
    if (machine->tasks == NULL || machine->timers.entries == NULL || machine->ring.slots == NULL ||
        !topology_build(machine) || !create_queues(machine, (size_t)max_tasks) ||
        !stacks_create(&machine->stacks, (size_t)max_tasks) ||
        !engine_create(&machine->engine, (slot_id_t)machine->cpu_count + 1)) {
        simulated_free(machine);
        return NULL;
    }

    machine->random.state = seed_derive(seed, 0);
    machine->next_tick = (picos_t)((double)hardware->tick * random_uniform(&machine->random));
    machine->quota.next_check = hardware->quota > 0 ? 0 : NEVER;
    lines_prepare(machine);
    return machine;
}

void simulated_free(machine_t *machine)
{
    if (machine == NULL)
        return;
    engine_free(&machine->engine);
    stacks_free(&machine->stacks);
    free(machine->queue_entries);
    free(machine->cpus);
    free(machine->cores);
    free(machine->groups);
    free(machine->busy_cores);
    free(machine->ring.slots);
    free(machine->timers.entries);
    free(machine->tasks);
    free(machine->shared);
    free(machine->lines);
    free(machine);
}

task_t *machine_spawn(machine_t *machine, role_t role, double working_set, void (*main)(void *),
                      void *argument)
{
    const size_t number = (size_t)machine->task_count++;
    task_t *task = &machine->tasks[number];

    task->machine = machine;
    task->role = role;
    task->ledger = &machine->ledgers[role];
    warmth_start(task, working_set);
    for (stream_t stream = 0; stream < STREAM_COUNT; stream++)
        task->random[stream].state = seed_derive(machine->seed, 1 + number * STREAM_COUNT + stream);
    coroutine_prepare(&task->coroutine, stacks_get(&machine->stacks, number), main, argument);
    scheduler_start(task);
    machine->role_count[role]++;
    return task;
}

/* The caller's thread acts as the interrupts: the tick, which all CPUs get together, and timers. */
void simulated_run_until(machine_t *machine, picos_t until)
{
    machine->stop_at = until;
    while (machine->engine.now < until && machine->engine.broken == NULL) {
        engine_wait(&machine->engine, timers_next_interrupt(machine));
        if (machine->engine.broken != NULL)
            return;
        if (machine->engine.now >= machine->quota.next_check)
            quota_check(machine);
        timers_expire(machine);
        if (machine->engine.now >= machine->next_tick) {
            machine->next_tick += machine->hardware.tick;
            scheduler_tick(machine);
        }
    }
}

void machine_fail(task_t *task, const char *claim)
{
    engine_halt(&task->machine->engine, claim);
}

bool simulated_is_sound(const machine_t *machine, failure_t *failure)
{
    const engine_t *engine = &machine->engine;
    const task_t *task = machine->tasks;

    if (engine->broken == NULL)
        return true;
    while (task < machine->tasks + machine->task_count &&
           &task->coroutine != engine->slots[engine->running].coroutine)
        task++;
    if (task == machine->tasks + machine->task_count)
        return fail(failure, FAILURE_SYSTEM,
                    "assertion failed at %.6fms of simulated time, in an interrupt: %s",
                    (double)engine->now / PICOS_PER_MS, engine->broken);
    return fail(failure, FAILURE_SYSTEM,
                "assertion failed at %.6fms of simulated time, in process %d (%s): %s",
                (double)later(task->clock, engine->now) / PICOS_PER_MS, simulated_task_number(task),
                role_name(task->role), engine->broken);
}

const hardware_t *simulated_hardware(const machine_t *machine)
{
    return &machine->hardware;
}

picos_t simulated_time(const machine_t *machine)
{
    return machine->engine.now;
}

void simulated_monitor(machine_t *machine, const monitor_t *monitor)
{
    machine->monitor = monitor;
}

int simulated_task_number(const task_t *task)
{
    return (int)(task - task->machine->tasks);
}
