/* Putting tasks on CPUs and taking them off: sleeping, waking, preemption and ticks. */
#include "sim/hardware/placement.h"
#include "sim/hardware/run_queue.h"

/*
 * A core's busy threads share its throughput equally, and with all of them busy the total is
 * smt_gain. Each idle core of the socket also raises the others' clock a little (turbo boost).
 */
static void set_speed(machine_t *machine, const core_t *core)
{
    const hardware_t *hardware = &machine->hardware;
    const int sharing = core->busy_threads;
    const double together =
        core_throughput(hardware->smt_gain, sharing, hardware->threads_per_core);
    const double clock =
        1 + hardware->idle_core_boost * (hardware->cores_per_socket - *core->busy_cores);

    for (cpu_id_t cpu = core->cpus.first; cpu < core->cpus.end; cpu++)
        machine->cpus[cpu].slowdown = sharing / (together * clock);
}

static void set_busy(machine_t *machine, cpu_t *cpu, bool busy)
{
    core_t *core = cpu->core;

    *core->busy_cores -= core->busy_threads > 0;
    core->busy_threads += busy ? 1 : -1;
    *core->busy_cores += core->busy_threads > 0;
    cpu_mask_set(&machine->idle_cpus, cpu->id, !busy);
    cpu_mask_set(&machine->idle_cores, core->cpus.first, core->busy_threads == 0);
    if (core->busy_threads > 0)
        set_speed(machine, core);
}

/*
 * Tells the engine which task is on a CPU. If the caller was on that CPU, this returns only when
 * the caller runs again.
 */
static void publish(machine_t *machine, const cpu_t *cpu)
{
    coroutine_t *coroutine = cpu->current != NULL ? &cpu->current->coroutine : NULL;
    const picos_t time = cpu->current != NULL ? cpu->current->clock : NEVER;

    if (slot_of(cpu) == machine->engine.running)
        engine_hand_over(&machine->engine, coroutine, time);
    else
        engine_schedule(&machine->engine, slot_of(cpu), coroutine, time);
}

static void take_off_cpu(task_t *task, task_state_t state)
{
    task_set_state(task, state);
    task->left_cpu_at = task->machine->engine.now;
    task->cpu->current = NULL;
    warmth_leave(task);
}

static void put_on_cpu(task_t *task)
{
    machine_t *machine = task->machine;
    const picos_t absence = machine->engine.now - task->left_cpu_at;

    task_set_state(task, TASK_RUNNING);
    task->clock += absence;
    task->time_off_cpu += absence;
    task->cpu->current = task;
    task->cpu->picked_at = task->cpu->updated_at = machine->engine.now;
    warmth_arrive(task);
    /* An idle CPU keeps its last task's address space. */
    const double share = task->cpu->last == task ? machine->hardware.resume_share : 1;
    task_overhead(task, OVERHEAD_SWITCH,
                  (picos_t)((double)machine->hardware.context_switch * share));
    task->cpu->last = task;
    machine->accounts.switches++;
}

/* The longer a whole core has been idle, the deeper it sleeps, up to its deepest state. */
static picos_t idle_exit(const machine_t *machine, const cpu_t *cpu, picos_t idle)
{
    const hardware_t *hardware = &machine->hardware;

    if (cpu->core->busy_threads > 1)
        return hardware->idle_exit;
    return later(hardware->idle_exit, earlier(hardware->deep_idle_exit,
                                              (picos_t)((double)idle / hardware->idle_residency)));
}

/* `delay` is the waker's time in the kernel, before the CPU hears of the task. */
static void start_idle_cpu(task_t *task, picos_t delay)
{
    machine_t *machine = task->machine;
    const picos_t idle = machine->engine.now - task->cpu->idle_since;

    task->cpu->idle_time += idle;
    placement_note_idle(task->cpu, idle);
    set_busy(machine, task->cpu, true);
    put_on_cpu(task);
    task_stall(task, OVERHEAD_SWITCH, delay + idle_exit(machine, task->cpu, idle));
    publish(machine, task->cpu);
}

static void preempt_if_due(cpu_t *cpu, task_t *woken)
{
    task_t *next = run_queue_challenger(cpu, woken);
    task_t *current = cpu->current;

    if (next == NULL)
        return;
    run_queue_remove(next);
    take_off_cpu(current, TASK_RUNNABLE);
    run_queue_add(current);
    put_on_cpu(next);
    publish(next->machine, cpu);
}

/* Takes a queued task from its CPU to another, but not into the queue there. */
static void migrate(task_t *task, cpu_t *cpu)
{
    run_queue_update(task->machine, task->cpu);
    run_queue_note_lag(task);
    run_queue_remove(task);
    run_queue_place(task, cpu);
}

void scheduler_start(task_t *task)
{
    task->state = TASK_SLEEPING;
    task->cpu = placement_for_start(task);
    run_queue_place(task, task->cpu);
    if (task->cpu->current == NULL) {
        start_idle_cpu(task, 0);
    } else {
        task_set_state(task, TASK_RUNNABLE);
        run_queue_add(task);
    }
}

void scheduler_block(task_t *task, blocker_t blocker, wait_event_t event)
{
    machine_t *machine = task->machine;
    cpu_t *cpu = task->cpu;

    task->blocker = blocker;
    task_set_wait(task, event);
    run_queue_update(machine, cpu);
    run_queue_note_lag(task);
    take_off_cpu(task, TASK_SLEEPING);

    task_t *next = run_queue_best(machine, cpu);
    if (next != NULL) {
        run_queue_remove(next);
    } else {
        cpu->idle_since = machine->engine.now;
        next = placement_pull_when_idle(machine, cpu);
        if (next != NULL)
            migrate(next, cpu);
    }
    if (next != NULL) {
        put_on_cpu(next);
    } else {
        set_busy(machine, cpu, false);
        machine->accounts.switches++;
    }
    publish(machine, cpu);
    task_set_wait(task, WAIT_NONE);
}

/* Charges the waker for an interrupt, and a busy receiver too. An idle one pays in idle_exit. */
static void reach_other_cpu(task_t *waker, const cpu_t *cpu)
{
    const hardware_t *hardware = &waker->machine->hardware;
    const distance_t distance = distance_between(waker->cpu->place, cpu->place);
    const picos_t sending = (picos_t)((double)hardware->interrupt * hardware->sending_share);

    task_overhead(waker, OVERHEAD_SWITCH, sending);
    task_stall(waker, OVERHEAD_SWITCH,
               (picos_t)(hardware->wake_up_lines * (double)hardware->transfer[distance]));
    if (cpu->current != NULL) {
        task_overhead(cpu->current, OVERHEAD_SWITCH, hardware->interrupt - sending);
        publish(waker->machine, cpu);
    }
}

void scheduler_wake(task_t *sleeper, task_t *waker, bool will_sleep)
{
    machine_t *machine = sleeper->machine;

    REPORT(sleeper, wake, waker != NULL ? simulated_task_number(waker) : NO_TASK);
    if (waker != NULL) {
        task_overhead(waker, OVERHEAD_SWITCH, machine->hardware.wake);
        waker->wakee_flips += waker->last_wakee != NULL && waker->last_wakee != sleeper;
        waker->last_wakee = sleeper;
    }

    if (machine->quota.throttled && sleeper->role != ROLE_CLIENT) {
        task_set_state(sleeper, TASK_RUNNABLE);
        sleeper->parked = true;
        return;
    }
    run_queue_update(machine, sleeper->cpu);
    if (!run_queue_still_holds(sleeper) ||
        run_queue_load(sleeper->cpu) >= machine->queue_capacity) {
        cpu_t *cpu = placement_for_wake(sleeper, waker, will_sleep);
        run_queue_update(machine, cpu);
        run_queue_place(sleeper, cpu);
    }
    if (waker != NULL && waker->cpu != sleeper->cpu)
        reach_other_cpu(waker, sleeper->cpu);
    if (sleeper->cpu->current == NULL) {
        start_idle_cpu(sleeper, machine->hardware.wake);
    } else {
        task_set_state(sleeper, TASK_RUNNABLE);
        run_queue_add(sleeper);
        preempt_if_due(sleeper->cpu, sleeper);
    }
}

void scheduler_park(task_t *task)
{
    machine_t *machine = task->machine;
    cpu_t *cpu = task->cpu;

    task->parked = true;
    run_queue_update(machine, cpu);
    run_queue_note_lag(task);
    if (task->state == TASK_RUNNABLE) {
        run_queue_remove(task);
        return;
    }
    take_off_cpu(task, TASK_RUNNABLE);
    task_t *next = run_queue_best(machine, cpu);
    if (next != NULL) {
        run_queue_remove(next);
        put_on_cpu(next);
    } else {
        cpu->idle_since = machine->engine.now;
        set_busy(machine, cpu, false);
        machine->accounts.switches++;
    }
    publish(machine, cpu);
}

void scheduler_unpark(task_t *task)
{
    cpu_t *cpu = placement_for_wake(task, NULL, false);

    task->parked = false;
    run_queue_update(task->machine, cpu);
    run_queue_place(task, cpu);
    if (cpu->current == NULL)
        start_idle_cpu(task, 0);
    else
        run_queue_add(task);
}

void scheduler_tick(machine_t *machine)
{
    placement_measure_groups(machine);
    for (const core_t *core = machine->cores; core < machine->cores + machine->core_count; core++)
        if (core->busy_threads > 0)
            set_speed(machine, core);
    for (cpu_t *cpu = machine->cpus; cpu < machine->cpus + machine->cpu_count; cpu++) {
        run_queue_update(machine, cpu);
        task_t *pulled = placement_pull_at_tick(machine, cpu);
        if (pulled != NULL)
            migrate(pulled, cpu);

        if (cpu->current != NULL) {
            if (pulled != NULL)
                run_queue_add(pulled);
            preempt_if_due(cpu, NULL);
        } else if (pulled != NULL) {
            start_idle_cpu(pulled, 0);
        }
    }
}

void scheduler_refund(task_t *task, picos_t duration)
{
    task->clock -= duration;
    if (task->state == TASK_RUNNING)
        publish(task->machine, task->cpu);
}
