/* The ways in which a task sleeps and is woken: timers, semaphores, signals and messages. */
#include "sim/hardware/parts.h"

/* How late Linux lets a sleep end, so that it can serve several timers at once. */
#define TIMER_SLACK (50 * PICOS_PER_US)

static bool is_blocked_on(const task_t *task, blocker_t blocker)
{
    return task->state == TASK_SLEEPING && task->blocker == blocker;
}

/* Going to sleep takes a while, so a wake-up that comes soon enough avoids the context switch. */
static void enter_kernel(task_t *task)
{
    task_overhead(task, OVERHEAD_SWITCH, task->machine->hardware.sleep_entry);
    task_synchronize(task);
}

picos_t timers_next_interrupt(const machine_t *machine)
{
    const picos_t time =
        earlier(earlier(machine->next_tick, machine->stop_at), machine->quota.next_check);
    return machine->timers.count > 0 ? earlier(time, machine->timers.entries[0].key) : time;
}

void timers_expire(machine_t *machine)
{
    heap_t *timers = &machine->timers;

    while (timers->count > 0 && timers->entries[0].key <= machine->engine.now) {
        task_t *task = timers->entries[0].task;
        heap_remove(timers, task);
        scheduler_wake(task, NULL, false);
    }
}

void task_sleep_for(task_t *task, picos_t duration, blocker_t blocker, wait_event_t event)
{
    machine_t *machine = task->machine;

    heap_insert(&machine->timers, task, task->clock + duration);
    engine_schedule(&machine->engine, ENGINE_HOST_SLOT, &machine->engine.host,
                    timers_next_interrupt(machine));
    scheduler_block(task, blocker, event);
}

void machine_sleep(task_t *task, picos_t duration, wait_event_t event)
{
    enter_kernel(task);
    task_sleep_for(task, duration + TIMER_SLACK, BLOCKED_ON_TIMER, event);
}

void machine_semaphore_wait(task_t *task, wait_event_t event)
{
    enter_kernel(task);
    if (task->semaphore > 0)
        task->semaphore--;
    else
        scheduler_block(task, BLOCKED_ON_SEMAPHORE, event);
}

void machine_semaphore_post(task_t *task, task_t *owner)
{
    task_synchronize(task);
    if (is_blocked_on(owner, BLOCKED_ON_SEMAPHORE)) {
        scheduler_wake(owner, task, false);
    } else {
        owner->semaphore++;
        /* The system call is made all the same, and finds nobody. */
        task_overhead(task, OVERHEAD_SWITCH, task->machine->hardware.sleep_entry / 2);
    }
}

void machine_signal_wait(task_t *task, picos_t timeout)
{
    enter_kernel(task);
    if (!task->signalled)
        task_sleep_for(task, timeout + TIMER_SLACK, BLOCKED_ON_SIGNAL, WAIT_NONE);
    task->signalled = false;
}

void machine_signal_or_packet_wait(task_t *task, picos_t delay)
{
    const picos_t arrival = task->clock + delay;

    enter_kernel(task);
    if (!task->signalled && arrival > task->clock)
        task_sleep_for(task, arrival - task->clock, BLOCKED_ON_SIGNAL, WAIT_NONE);
    task->signalled = false;
}

void machine_signal(task_t *task, task_t *receiver)
{
    task_synchronize(task);
    receiver->signalled = true;
    if (is_blocked_on(receiver, BLOCKED_ON_SIGNAL)) {
        heap_remove(&task->machine->timers, receiver);
        scheduler_wake(receiver, task, false);
    }
}

/*
 * A write to a socket tells the scheduler that the writer is likely to sleep next. A backend waits
 * in epoll, which dropped that hint until December 2024, and so in the kernels that had CFS.
 */
void machine_send(task_t *task, task_t *receiver, task_t *connection)
{
    task_synchronize(task);
    connection->next_message = NULL;
    if (receiver->first_message == NULL)
        receiver->first_message = connection;
    else
        receiver->last_message->next_message = connection;
    receiver->last_message = connection;
    if (is_blocked_on(receiver, BLOCKED_ON_MESSAGE))
        scheduler_wake(receiver, task,
                       task->machine->hardware.eevdf || receiver->role == ROLE_CLIENT);
}

task_t *machine_receive(task_t *task, wait_event_t event)
{
    enter_kernel(task);
    if (task->first_message == NULL)
        scheduler_block(task, BLOCKED_ON_MESSAGE, event);

    task_t *connection = task->first_message;
    task->first_message = connection->next_message;
    return connection;
}

/* A packet's interrupt is not a timer, so no timer slack is added. */
void machine_receive_remote(task_t *task, picos_t round_trip_time, wait_event_t event)
{
    enter_kernel(task);
    task_sleep_for(task, round_trip_time, BLOCKED_ON_TIMER, event);
}
