/* Creating, running and ending a task's thread, and the task's private work. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "sim/native/task.h"

enum {
    STACK_SIZE = 256 << 10,
    /* Long work checks the phase this often: every few tens of microseconds. */
    STEPS_PER_PHASE_CHECK = 1 << 14,
};

/* Like gsl_rng_alloc, but padded, so that different threads' states do not share a cache line. */
static bool create_stream(gsl_rng *stream, unsigned long seed)
{
    const size_t padded = (gsl_rng_taus2->size / PADDED_SIZE + 1) * PADDED_SIZE;
    *stream = (gsl_rng){gsl_rng_taus2, aligned_alloc(PADDED_SIZE, padded)};
    if (stream->state != NULL)
        gsl_rng_set(stream, seed);
    return stream->state != NULL;
}

/* Tasks with working sets of one size share one timing, so that they get the same work. */
static double steps_per_cycle(const machine_t *machine, task_t *task)
{
    for (const task_t *other = machine->tasks; other < task; other++)
        if (other->work.line_count == task->work.line_count)
            return other->steps_per_cycle;
    return machine->config.work_cycle / work_step_time(&task->work);
}

task_t *machine_spawn(machine_t *machine, role_t role, double working_set, void (*main)(void *),
                      void *argument)
{
    if (machine->task_count == machine->config.max_tasks)
        return NULL;

    task_t *task = &machine->tasks[machine->task_count++];
    *task = (task_t){
        .inbox = {-1, -1}, .machine = machine, .role = role, .main = main, .argument = argument};
    sem_init(&task->semaphore, 0, 0);
    sem_init(&task->signal, 0, 0);

    for (int i = 0; i < STREAM_COUNT; i++)
        if (!create_stream(&task->streams[i], gsl_rng_get(machine->random)))
            return NULL;

    const uint64_t record_size = role == ROLE_BACKEND ? machine->config.record_size : 0;
    if (!work_create(&task->work, working_set, machine->random) ||
        !record_create(&task->record, (uint32_t)machine->task_count, record_size))
        return NULL;
    task->steps_per_cycle = steps_per_cycle(machine, task);
    return task;
}

void task_free(task_t *task)
{
    for (int i = 0; i < 2; i++)
        if (task->inbox[i] >= 0)
            close(task->inbox[i]);
    for (int i = 0; i < STREAM_COUNT; i++)
        free(task->streams[i].state);
    sem_destroy(&task->semaphore);
    sem_destroy(&task->signal);
    work_free(&task->work);
    record_free(&task->record);
}

static void *run_task(void *argument)
{
    task_t *task = argument;

    if (setjmp(task->exit) == 0) {
        semaphore_await(&task->signal); /* wait until all the other threads exist */
        task_notice_phase(task);
        task->main(task->argument);
    }
    return NULL;
}

bool task_start(task_t *task, failure_t *failure)
{
    if (pipe(task->inbox) != 0 || fcntl(task->inbox[1], F_SETFL, O_NONBLOCK) != 0)
        return fail(failure, FAILURE_SYSTEM, "%s", strerror(errno));

    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    const int error = pthread_create(&task->thread, &attributes, run_task, task);
    pthread_attr_destroy(&attributes);
    return error == 0 || fail(failure, FAILURE_SYSTEM, "%s", strerror(error));
}

static void catch_up(task_t *task)
{
    const threads_config_t *config = &task->machine->config;
    const phase_t phase = atomic_load(&task->machine->phase);

    if (task->phase == PHASE_WARMING_UP && phase != PHASE_WARMING_UP)
        config->on_measuring(config->context, task->role, task->argument);
    task->phase = phase;
}

void task_change_phase(task_t *task)
{
    catch_up(task);
    if (task->phase == PHASE_STOPPED)
        longjmp(task->exit, 1);
}

void task_end_wait(task_t *task, wait_event_t event, picos_t since)
{
    const machine_t *machine = task->machine;

    catch_up(task);
    if (event != WAIT_NONE && task->phase != PHASE_WARMING_UP) {
        const picos_t from = since > machine->measuring_from ? since : machine->measuring_from;
        const picos_t until =
            task->phase == PHASE_STOPPED ? machine->measuring_until : machine_now(task);
        if (until > from)
            task->waited[event] += until - from;
    }
    if (task->phase == PHASE_STOPPED)
        longjmp(task->exit, 1);
}

void task_fail(task_t *task, const char *action, int error)
{
    int none = 0;
    if (atomic_compare_exchange_strong(&task->machine->error, &none, error)) {
        task->machine->failed_action = action;
        sem_post(&task->machine->trouble);
    }
    longjmp(task->exit, 1);
}

void machine_fail(task_t *task, const char *claim)
{
    snprintf(task->complaint, sizeof task->complaint,
             "go on: assertion failed at %.6fms, in process %d (%s): %s",
             (double)machine_now(task) / PICOS_PER_MS, (int)(task - task->machine->tasks),
             role_name(task->role), claim);
    task_fail(task, task->complaint, ENOTRECOVERABLE);
}

void machine_compute(task_t *task, cycles_t cycles)
{
    const double steps = task->steps_owed + cycles * task->steps_per_cycle;
    uint64_t left = steps > 0 ? (uint64_t)steps : 0;

    task->steps_owed = steps - (double)left;
    for (; left > STEPS_PER_PHASE_CHECK; left -= STEPS_PER_PHASE_CHECK) {
        work_run(&task->work, STEPS_PER_PHASE_CHECK);
        task_notice_phase(task);
    }
    work_run(&task->work, left);
    task_notice_phase(task);
}

double machine_random(task_t *task, stream_t stream)
{
    task_notice_phase(task);
    return gsl_rng_uniform(&task->streams[stream]);
}

picos_t machine_now(const task_t *task)
{
    return time_since(task->machine->start);
}

activity_t machine_activity(task_t *task, activity_t activity)
{
    const activity_t before = task->activity;
    task->activity = activity;
    task_notice_phase(task);
    return before;
}

/* perf can profile real threads by itself. */
function_t machine_function(task_t *task, function_t function)
{
    (void)task;
    return function;
}
