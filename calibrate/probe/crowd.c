/*
 * Measures the CPU time of a hand-off, in which one process wakes another and goes to sleep.
 *
 * Many processes wake one another at random, as backends do when they queue for a lock. That costs
 * more than a hand-off between just two processes, whose kernel structures and address spaces stay
 * cached. A token is a pending wake-up that is passed from process to process.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

#include <math.h>
#include <stdatomic.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "calibrate/probe/experiments.h"
#include "calibrate/probe/partner.h"

#define SETTLING_TIME (2 * PICOS_PER_MS)
#define MEASURED_TIME (6 * PICOS_PER_MS)

enum {
    MEMBERS = 16, /* must be even */
    TOKENS = 4,   /* enough to keep two CPUs busy, and few enough that most members sleep */
};

typedef enum {
    CROWD_SETTLING,
    CROWD_MEASURING,
    CROWD_DONE
} crowd_phase_t;

typedef struct {
    double nanoseconds;
    double switches;
} usage_t;

typedef struct {
    _Alignas(PADDED_SIZE) sem_t turn;
    usage_t used;
} member_t;

typedef struct {
    member_t members[MEMBERS];
    _Atomic crowd_phase_t phase;
    sem_t reported;
} crowd_t;

static usage_t usage_so_far(void)
{
    struct rusage usage = {0};
    struct timespec time = {0};
    (void)getrusage(RUSAGE_SELF, &usage);
    (void)clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (usage_t){(double)time.tv_sec * SECOND + (double)time.tv_nsec,
                     (double)(usage.ru_nvcsw + usage.ru_nivcsw)};
}

/* A token always passes between an even and an odd member, so it crosses between the two CPUs. */
static void pass_tokens(crowd_t *crowd, unsigned self, crowd_phase_t phase)
{
    for (uint32_t state = self; crowd->phase == phase;) {
        semaphore_await(&crowd->members[self].turn);
        state = state * 1664525 + 1013904223;
        (void)sem_post(&crowd->members[(self + 1 + 2 * (state >> 16)) % MEMBERS].turn);
    }
}

static void member_main(void *context, int number)
{
    crowd_t *crowd = context;

    pass_tokens(crowd, (unsigned)number, CROWD_SETTLING);
    const usage_t before = usage_so_far();
    pass_tokens(crowd, (unsigned)number, CROWD_MEASURING);
    const usage_t after = usage_so_far();
    crowd->members[number].used =
        (usage_t){after.nanoseconds - before.nanoseconds, after.switches - before.switches};
    (void)sem_post(&crowd->reported);
}

static double watch(crowd_t *crowd)
{
    usage_t total = {0};

    for (int i = 0; i < TOKENS; i++)
        (void)sem_post(&crowd->members[i].turn);
    sleep_for(SETTLING_TIME);
    crowd->phase = CROWD_MEASURING;
    sleep_for(MEASURED_TIME);
    crowd->phase = CROWD_DONE;
    for (int i = 0; i < MEMBERS; i++)
        (void)sem_post(&crowd->members[i].turn);
    for (int i = 0; i < MEMBERS; i++)
        if (!semaphore_wait_for(&crowd->reported, PICOS_PER_SECOND))
            return NAN;
    for (int i = 0; i < MEMBERS; i++) {
        total.nanoseconds += crowd->members[i].used.nanoseconds;
        total.switches += crowd->members[i].used.switches;
    }
    return total.switches > 0 ? total.nanoseconds / total.switches : NAN;
}

bool crowd_hand_off(const rig_t *rig, hwloc_obj_t other, double *nanoseconds, failure_t *failure)
{
    crowd_t *crowd =
        mmap(NULL, sizeof *crowd, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (crowd == MAP_FAILED)
        return fail_no_memory(failure);
    (void)sem_init(&crowd->reported, true, 0);
    for (int i = 0; i < MEMBERS; i++)
        (void)sem_init(&crowd->members[i].turn, true, 0);

    pid_t members[MEMBERS];
    int started = 0;
    bool placed = true;
    for (; started < MEMBERS &&
           partner_start(member_main, crowd, started, &members[started], failure);
         started++)
        if (started % 2 == 1)
            placed &=
                hwloc_set_proc_cpubind(rig->topology, members[started], other->cpuset, 0) == 0;

    *nanoseconds = started == MEMBERS && placed ? watch(crowd) : NAN;
    for (int i = 0; i < started; i++)
        partner_stop(members[i]);
    (void)munmap(crowd, sizeof *crowd);
    return started == MEMBERS;
}
