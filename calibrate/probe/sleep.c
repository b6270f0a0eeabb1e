/*
 * Measures the costs of sleeping and waking. Two processes wake each other through semaphores, as
 * backends do. They are processes and not threads, because a switch between processes also changes
 * the address space.
 *
 * On one CPU, a hand-off consists of a wake-up and a context switch, and the time spent in sem_post
 * separates the two. Between two CPUs it also waits for the idle CPU to resume. The total CPU cost
 * of a hand-off comes from crowd.c.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <linux/futex.h>
#include <math.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "calibrate/probe/experiments.h"
#include "calibrate/probe/partner.h"

#define LONG_IDLE (3 * PICOS_PER_MS)

enum {
    EXCHANGES = 4, /* in a sample */
    FUTILE_WAITS = 50,
};

typedef struct {
    sem_t there;
    char padding[256];
    sem_t back;
    uint32_t zero;
} semaphores_t;

static double sample_hand_off(void *context)
{
    semaphores_t *semaphores = context;
    const moment_t start = moment_now();
    for (int i = 0; i < EXCHANGES; i++) {
        (void)sem_post(&semaphores->there);
        semaphore_await(&semaphores->back);
    }
    return nanoseconds_since(start) / (2 * EXCHANGES);
}

static double sample_wake(void *context)
{
    semaphores_t *semaphores = context;
    const moment_t start = moment_now();
    (void)sem_post(&semaphores->there);
    const double time = nanoseconds_since(start);
    semaphore_await(&semaphores->back);
    return time;
}

/*
 * Wakes a CPU that has had time to enter a deep idle state. We spin for the answer, so that only
 * one wake-up is timed.
 */
static double sample_late_hand_off(void *context)
{
    semaphores_t *semaphores = context;
    const moment_t idle_since = moment_now();
    while (time_since(idle_since) < LONG_IDLE)
        continue;
    const moment_t start = moment_now();
    (void)sem_post(&semaphores->there);
    while (sem_trywait(&semaphores->back) != 0) {
        if (time_since(start) > LONG_IDLE) {
            semaphore_await(&semaphores->back);
            break;
        }
    }
    return nanoseconds_since(start);
}

/* Times a futex wait that enters the kernel but returns at once, because the word differs. */
static double sample_sleep_entry(void *context)
{
    semaphores_t *semaphores = context;
    const moment_t start = moment_now();
    for (int i = 0; i < FUTILE_WAITS; i++)
        (void)syscall(SYS_futex, &semaphores->zero, FUTEX_WAIT, 1, NULL, NULL, 0);
    return nanoseconds_since(start) / FUTILE_WAITS;
}

static void answer(void *context, int number)
{
    semaphores_t *semaphores = context;

    (void)number;
    for (;;) {
        semaphore_await(&semaphores->there);
        (void)sem_post(&semaphores->back);
    }
}

/* Only between the ordinary policies: a real-time process is left as it is. */
static void change_policy(pid_t partner, int from, int to)
{
    const struct sched_param priority = {0};
    if (sched_getscheduler(0) == from) {
        (void)sched_setscheduler(0, to, &priority);
        (void)sched_setscheduler(partner, to, &priority);
    }
}

/*
 * The time that the simulator itself adds for the cache lines that a wake-up moves, at the distance
 * of the nearest other core.
 */
static double lines_of_wake_up(const round_t *round)
{
    for (setting_id_t id = SETTING_TRANSFER_L3; id <= SETTING_TRANSFER_REMOTE; id++)
        if (isfinite(round->value[id]))
            return setting(SETTING_WAKE_UP_LINES)->initial * round->value[id];
    return 0;
}

/* The partner starts out pinned where we are. */
static void exchange(const rig_t *rig, semaphores_t *semaphores, pid_t partner, round_t *round)
{
    /*
     * Under SCHED_BATCH a woken process does not preempt its waker, so each is asleep when woken.
     */
    const int policy = sched_getscheduler(0);
    change_policy(partner, SCHED_OTHER, SCHED_BATCH);
    const double on_one_cpu = median_of_samples(sample_hand_off, semaphores);
    const double wake = median_of_samples(sample_wake, semaphores);
    change_policy(partner, SCHED_BATCH, policy);
    round->value[SETTING_SLEEP_CYCLES] =
        median_of_samples(sample_sleep_entry, semaphores) * round->ghz;
    round->value[SETTING_WAKE_CYCLES] = wake * round->ghz;

    hwloc_obj_t neighbour = rig_neighbour(rig);
    if (neighbour != NULL &&
        hwloc_set_proc_cpubind(rig->topology, partner, neighbour->cpuset, 0) == 0) {
        round->value[SETTING_IDLE_EXIT] =
            median_of_samples(sample_hand_off, semaphores) - on_one_cpu;
        round->value[SETTING_DEEP_IDLE_EXIT] =
            median_of_samples(sample_late_hand_off, semaphores) - on_one_cpu;
    }
}

static bool exchange_in_crowds(const rig_t *rig, round_t *round, failure_t *failure)
{
    hwloc_obj_t neighbour = rig_neighbour(rig);
    double on_one_cpu = NAN;
    double across = NAN;

    if (!crowd_hand_off(rig, rig->home, &on_one_cpu, failure) ||
        (neighbour != NULL && !crowd_hand_off(rig, neighbour, &across, failure)))
        return false;
    round->value[SETTING_SWITCH_CYCLES] =
        on_one_cpu * round->ghz - round->value[SETTING_WAKE_CYCLES];
    round->value[SETTING_INTERRUPT_CYCLES] =
        (across - on_one_cpu - lines_of_wake_up(round)) * round->ghz;
    return true;
}

bool probe_sleep(const rig_t *rig, round_t *round, failure_t *failure)
{
    semaphores_t *semaphores =
        mmap(NULL, sizeof *semaphores, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (semaphores == MAP_FAILED)
        return fail_no_memory(failure);
    (void)sem_init(&semaphores->there, true, 0);
    (void)sem_init(&semaphores->back, true, 0);

    pid_t partner = 0;
    const bool started = partner_start(answer, semaphores, 0, &partner, failure);
    if (started) {
        exchange(rig, semaphores, partner, round);
        partner_stop(partner);
    }
    (void)munmap(semaphores, sizeof *semaphores);
    return started && exchange_in_crowds(rig, round, failure);
}
