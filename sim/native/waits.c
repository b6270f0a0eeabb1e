/*
 * Sleeping and waking, through the kernel.
 *
 * A connection is a pipe into each of its ends. It wakes its reader as a Unix socket does. The
 * workload's cycles already count the socket calls, so the pipe's cost is taken out of them.
 */
#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <sched.h>
#include <unistd.h>

#include "sim/native/task.h"

enum {
    PIPE_TIMINGS = 101
};

typedef struct {
    task_t *connection;
} message_t;

static picos_t begin_wait(const task_t *task, wait_event_t event)
{
    return event == WAIT_NONE ? 0 : machine_now(task);
}

void machine_semaphore_wait(task_t *task, wait_event_t event)
{
    const picos_t since = begin_wait(task, event);
    semaphore_await(&task->semaphore);
    task_end_wait(task, event, since);
}

void machine_semaphore_post(task_t *task, task_t *owner)
{
    (void)task;
    sem_post(&owner->semaphore);
}

void machine_sleep(task_t *task, picos_t duration, wait_event_t event)
{
    const picos_t since = begin_wait(task, event);
    sleep_for(duration);
    task_end_wait(task, event, since);
}

void machine_signal_wait(task_t *task, picos_t timeout)
{
    /* Several pending signals count as one. */
    semaphore_wait_for(&task->signal, timeout);
    while (sem_trywait(&task->signal) == 0)
        continue;
    task_end_wait(task, WAIT_NONE, 0);
}

void machine_signal_or_packet_wait(task_t *task, picos_t delay)
{
    machine_signal_wait(task, delay);
}

void machine_signal(task_t *task, task_t *receiver)
{
    (void)task;
    sem_post(&receiver->signal);
}

static bool deliver(task_t *receiver, message_t message)
{
    return write(receiver->inbox[1], &message, sizeof message) == sizeof message;
}

double pipe_time(void)
{
    double timings[PIPE_TIMINGS];
    message_t message = {0};
    int ends[2];

    if (pipe(ends) != 0)
        return 0;
    for (int i = 0; i < PIPE_TIMINGS; i++) {
        const moment_t start = moment_now();
        const bool passed = write(ends[1], &message, sizeof message) == sizeof message &&
                            read(ends[0], &message, sizeof message) == sizeof message;
        timings[i] = passed ? (double)time_since(start) : 0;
    }
    close(ends[0]);
    close(ends[1]);
    return gsl_stats_median(timings, 1, PIPE_TIMINGS);
}

void machine_send(task_t *task, task_t *receiver, task_t *connection)
{
    /*
     * Thousands of connections can fill a client's pipe. Blocking here could miss the end of the
     * run.
     */
    while (!deliver(receiver, (message_t){connection})) {
        if (errno != EAGAIN && errno != EINTR)
            task_fail(task, "send a message", errno);
        sched_yield();
        task_notice_phase(task);
    }
}

task_t *machine_receive(task_t *task, wait_event_t event)
{
    const picos_t since = begin_wait(task, event);
    message_t message = {0};

    while (read(task->inbox[0], &message, sizeof message) < 0)
        if (errno != EINTR)
            task_fail(task, "receive a message", errno);
    task->steps_owed =
        fmax(task->steps_owed, 0) - task->machine->pipe_cycles * task->steps_per_cycle;
    task_end_wait(task, event, since);
    return message.connection;
}

void machine_receive_remote(task_t *task, picos_t round_trip_time, wait_event_t event)
{
    machine_sleep(task, round_trip_time, event);
}

void task_interrupt(task_t *task)
{
    sem_post(&task->semaphore);
    sem_post(&task->signal);
    deliver(task, (message_t){0}); /* if the pipe is full, its reader is not asleep */
}
