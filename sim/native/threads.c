/* The main thread's side of the native machine: it starts the tasks and changes the phase. */
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#include "sim/native/task.h"

machine_t *threads_create(const threads_config_t *config)
{
    machine_t *machine = calloc(1, sizeof *machine);
    if (machine == NULL)
        return NULL;

    machine->config = *config;
    sem_init(&machine->trouble, 0, 0);
    machine->tasks = aligned_alloc(PADDED_SIZE, (size_t)config->max_tasks * sizeof(task_t));
    machine->random = gsl_rng_alloc(gsl_rng_mt19937);
    if (machine->tasks == NULL || machine->random == NULL) {
        threads_free(machine);
        return NULL;
    }
    gsl_rng_set(machine->random, config->seed);
    machine->pipe_cycles = pipe_time() / config->work_cycle;
    if (config->needs_topology)
        number_cpus(machine);
    return machine;
}

void threads_free(machine_t *machine)
{
    if (machine == NULL)
        return;
    for (int i = 0; i < machine->task_count; i++)
        task_free(&machine->tasks[i]);
    sem_destroy(&machine->trouble);
    gsl_rng_free(machine->random);
    free(machine->shared_memory);
    free(machine->tasks);
    free(machine);
}

void *machine_share(machine_t *machine, size_t bytes)
{
    const size_t padded = (bytes / PADDED_SIZE + 1) * PADDED_SIZE;
    machine->shared_memory = aligned_alloc(PADDED_SIZE, padded);
    return machine->shared_memory == NULL ? NULL : memset(machine->shared_memory, 0, padded);
}

/* The usual soft limit of 1,024 files would do for 250 clients. */
static void allow_all_files(void)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
        limit.rlim_cur = limit.rlim_max;
        setrlimit(RLIMIT_NOFILE, &limit);
    }
}

bool threads_start(machine_t *machine, failure_t *failure)
{
    allow_all_files();
    for (; machine->started_count < machine->task_count; machine->started_count++)
        if (!task_start(&machine->tasks[machine->started_count], failure))
            return fail_at(failure, "cannot start thread %d of %d", machine->started_count + 1,
                           machine->task_count);

    machine->start = moment_now();
    for (int i = 0; i < machine->task_count; i++)
        sem_post(&machine->tasks[i].signal);
    return true;
}

void threads_wait(machine_t *machine, picos_t duration)
{
    if (semaphore_wait_for(&machine->trouble, duration))
        sem_post(&machine->trouble);
}

void threads_begin_measuring(machine_t *machine)
{
    machine->measuring_from = time_since(machine->start);
    atomic_store(&machine->phase, PHASE_MEASURING);
}

void threads_end_measuring(machine_t *machine)
{
    machine->measuring_until = time_since(machine->start);
    atomic_store(&machine->phase, PHASE_STOPPED);
}

bool threads_stop(machine_t *machine, failure_t *failure)
{
    atomic_store(&machine->phase, PHASE_STOPPED);
    for (int i = 0; i < machine->started_count; i++)
        task_interrupt(&machine->tasks[i]);
    for (int i = 0; i < machine->started_count; i++)
        pthread_join(machine->tasks[i].thread, NULL);

    const int error = atomic_load(&machine->error);
    return error == 0 ||
           fail(failure, FAILURE_SYSTEM, "cannot %s: %s", machine->failed_action, strerror(error));
}

picos_t threads_measured_time(const machine_t *machine)
{
    return machine->measuring_until - machine->measuring_from;
}

double threads_backend_wait(const machine_t *machine, wait_event_t event)
{
    double sum = 0;
    for (int i = 0; i < machine->task_count; i++)
        if (machine->tasks[i].role == ROLE_BACKEND)
            sum += (double)machine->tasks[i].waited[event];
    return sum;
}
