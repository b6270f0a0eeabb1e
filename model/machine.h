/*
 * The machine that the protocol runs on.
 *
 * Everything in model/ is ordinary sequential code. Whatever takes time, or lets another process
 * get in between, is a call to one of these functions, which are bound when the program is linked.
 * sim/hardware/ implements them in simulated time, and sim/native/ on real threads.
 *
 * Shared memory is real memory. Two fields share a cache line when their addresses do, so false
 * sharing follows from the layout of the structures, as it does in PostgreSQL.
 */
#ifndef WALSIM_MODEL_MACHINE_H
#define WALSIM_MODEL_MACHINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/assertion.h"
#include "model/activity.h"
#include "model/function.h"
#include "model/wait_event.h"

typedef int64_t picos_t; /* a time or a duration, in picoseconds */
typedef double cycles_t; /* private work, on a core of speed 1 with warm caches */
typedef uint64_t lsn_t;  /* a byte address in the WAL */

#define PICOS_PER_NS INT64_C(1000)
#define PICOS_PER_US (1000 * PICOS_PER_NS)
#define PICOS_PER_MS (1000 * PICOS_PER_US)
#define PICOS_PER_SECOND (1000 * PICOS_PER_MS)

enum {
    CACHE_LINE_SIZE = 64,
    PADDED_SIZE = 128, /* PG_CACHE_LINE_SIZE */
};

typedef struct machine machine_t;
typedef struct task task_t; /* a process or a thread, as the machine sees it */

/* A word of shared memory that processes race for. */
typedef struct {
    uint64_t value;
} shared_word_t;

typedef enum {
    ROLE_BACKEND,
    ROLE_AUXILIARY,
    ROLE_CLIENT,
    ROLE_COUNT
} role_t;

static inline const char *role_name(role_t role)
{
    return (const char *[ROLE_COUNT]){"backend", "auxiliary", "client"}[role];
}

/* Setting up. These return NULL when memory runs out. */

/* The machine's one region of shared memory: zeroed, and aligned to PADDED_SIZE. */
void *machine_share(machine_t *machine, size_t bytes);
/* A task that runs `main`, which never returns, and keeps `working_set` private bytes in use. */
task_t *machine_spawn(machine_t *machine, role_t role, double working_set, void (*main)(void *),
                      void *argument);

/*
 * Accesses that race. All tasks see them in one order, except that a task's later loads can
 * overtake its store. Where that matters, use an exchange. Updates return the old value.
 */

uint64_t machine_load(task_t *task, const shared_word_t *word);
void machine_store(task_t *task, shared_word_t *word, uint64_t value);
uint64_t machine_exchange(task_t *task, shared_word_t *word, uint64_t value);
uint64_t machine_fetch_add(task_t *task, shared_word_t *word, uint64_t addend);
uint64_t machine_fetch_or(task_t *task, shared_word_t *word, uint64_t bits);
uint64_t machine_fetch_and(task_t *task, shared_word_t *word, uint64_t bits);
/* On failure, `expected` becomes the value found. */
bool machine_compare_exchange(task_t *task, shared_word_t *word, uint64_t *expected,
                              uint64_t desired);

/* One turn of a spin loop. */
void machine_pause(task_t *task);
/* Pauses and loads, at most `limit` times, until `bits` are clear. Returns the turns it took. */
int machine_spin(task_t *task, const shared_word_t *word, uint64_t bits, int limit);

/*
 * Accesses that do not race, because a lock guards the data or no decision depends on its value.
 * They only charge for fetching the cache line. The caller then uses the field as plain C.
 */

void machine_read(task_t *task, const void *address);
void machine_write(task_t *task, const void *address);
/*
 * Reads the lines of `count` places that lie `stride` bytes apart, overlapping the misses. If
 * `chosen` is not NULL, it skips each place whose byte in `chosen` is 0.
 */
void machine_read_chosen(task_t *task, const void *first, size_t stride, size_t count,
                         const uint8_t *chosen);

static inline void machine_read_each(task_t *task, const void *first, size_t stride, size_t count)
{
    machine_read_chosen(task, first, stride, count, NULL);
}

static inline void machine_read_array(task_t *task, const void *address, size_t bytes)
{
    const size_t span = (uintptr_t)address % CACHE_LINE_SIZE + bytes;
    machine_read_each(task, address, CACHE_LINE_SIZE,
                      (span + CACHE_LINE_SIZE - 1) / CACHE_LINE_SIZE);
}

/* Private work, which touches nothing shared. */

void machine_compute(task_t *task, cycles_t cycles);
/* A few instructions that need nothing of the working set. */
void machine_compute_in_registers(task_t *task, cycles_t cycles);
void machine_checksum(task_t *task, uint64_t bytes);

/* The WAL buffer ring, addressed by LSN, and the file behind it. */

/* Names the record that the next copies are of. The simulated machine has nothing to do here. */
void machine_ring_record(task_t *task, uint64_t size, lsn_t previous_record);
void machine_ring_copy(task_t *task, lsn_t start, uint64_t bytes);
void machine_ring_zero(task_t *task, lsn_t start, uint64_t bytes);
/* Writes whole pages. What lies beyond `final` may still be changing. */
void machine_pwrite(task_t *task, lsn_t start, uint64_t bytes, lsn_t final);

/* Writes zeros to a file that nothing reads. */
void machine_pwrite_zeros(task_t *task, uint64_t bytes);

void machine_fdatasync(task_t *task);

/* Sleeping and waking. `event` is what pg_stat_activity shows until the task runs again. */

/* Each task has one counting semaphore. */
void machine_semaphore_wait(task_t *task, wait_event_t event);
void machine_semaphore_post(task_t *task, task_t *owner);
/* Nothing ends this sleep early. */
void machine_sleep(task_t *task, picos_t duration, wait_event_t event);
/* A signal that is sent before the wait is kept. */
void machine_signal_wait(task_t *task, picos_t timeout);

/* The same, until a packet from another machine comes, `delay` from now. */
void machine_signal_or_packet_wait(task_t *task, picos_t delay);

void machine_signal(task_t *task, task_t *receiver);
/* A connection carries one message at a time, and is named by its backend's task. */
void machine_send(task_t *task, task_t *receiver, task_t *connection);
task_t *machine_receive(task_t *task, wait_event_t event);
/* Sleeps until an answer comes from another machine. */
void machine_receive_remote(task_t *task, picos_t round_trip_time, wait_event_t event);

/* The rest. */

typedef enum {
    STREAM_WORK,     /* what the workload draws: the same whatever the locks do */
    STREAM_PROTOCOL, /* back-off and the choice of locks */
    STREAM_COUNT
} stream_t;

/* Uniform in [0, 1). */
double machine_random(task_t *task, stream_t stream);
picos_t machine_now(const task_t *task);
/* Where the task runs. The CPUs of an L3 group, and of a NUMA node, have consecutive numbers. */
int machine_cpu(const task_t *task);
/* Says what the task's CPU time is spent on from here. Returns the activity that it replaces. */
activity_t machine_activity(task_t *task, activity_t activity);

/* The same for the function that a profile would show. */
function_t machine_function(task_t *task, function_t function);

typedef struct {
    task_t *task;
    function_t caller;
} frame_t;

static inline void frame_leave(const frame_t *frame)
{
    machine_function(frame->task, frame->caller);
}

/* Until the end of the block, a profile shows the task in PostgreSQL's function of this name. */
#define PROFILE_AS(task, name)                                                                     \
    __attribute__((cleanup(frame_leave), unused))                                                  \
    const frame_t frame = {task, machine_function(task, FUNCTION_##name)}

/* A system call that only takes CPU time, such as a read from the kernel's cache. */
static inline void machine_system_call(task_t *task, cycles_t cycles)
{
    PROFILE_AS(task, KERNEL);
    machine_compute(task, cycles);
}

/* Ends the run with a failure that gives the claim, the time and the task. */
void machine_fail(task_t *task, const char *claim) __attribute__((cold));

/* A condition takes no simulated time, so it calls none of the functions above. */
#define ASSERT(task, condition) ASSERT_OR(machine_fail, task, condition, #condition)

#endif
