/*
 * The discrete-event engine. It has a fixed number of slots, each with a coroutine and the
 * simulated time at which that coroutine is to resume. The slot with the earliest time runs. Ties
 * go to the lower slot, so that the order of events is reproducible.
 *
 * There is no scheduler loop: a coroutine that waits switches directly to the next one. The waiting
 * slots are the leaves of a tournament tree, whose root is the earliest of them. The running slot
 * is not in the tree, so one comparison with the root tells whether it may continue. If it may not,
 * it takes over the winner's leaf, and one pass from there to the root both removes the winner and
 * inserts it.
 */
#ifndef WALSIM_SIM_ENGINE_ENGINE_H
#define WALSIM_SIM_ENGINE_ENGINE_H

#include <stdbool.h>

#include "model/machine.h"
#include "sim/engine/coroutine.h"

typedef uint32_t slot_id_t;

/*
 * The time in the high bits and the slot in the low bits, so that one comparison also breaks ties.
 */
typedef uint64_t event_key_t;

enum {
    ENGINE_SLOT_BITS = 13,
    ENGINE_MAX_SLOTS = 1 << ENGINE_SLOT_BITS,
    ENGINE_HOST_SLOT = 0, /* the thread that created the engine */
};

/* The last time that a key can hold: 37 minutes. */
#define NEVER ((picos_t)(UINT64_MAX >> ENGINE_SLOT_BITS))

typedef struct {
    coroutine_t *coroutine;
    uint32_t leaf;
} slot_t;

typedef struct {
    picos_t now;
    slot_id_t running;
    event_key_t *tree; /* the root is at 1, and the children of n are at 2n and 2n + 1 */
    slot_t *slots;
    uint64_t events;
    coroutine_t host;
    const char *broken; /* the text of the assertion that halted the engine, or NULL */
} engine_t;

/* At first the host's slot runs, and the others wait for ever. The engine must not be moved. */
bool engine_create(engine_t *engine, slot_id_t slot_count);
void engine_free(engine_t *engine);

/* Sets what a slot other than the running one waits for. `coroutine` may be NULL with NEVER. */
void engine_schedule(engine_t *engine, slot_id_t slot, coroutine_t *coroutine, picos_t time);

/* The same for the running slot. The caller is suspended until some slot resumes its coroutine. */
void engine_hand_over(engine_t *engine, coroutine_t *coroutine, picos_t time);

/* Switches back to the host, which must not wait again. `running` still names the failed slot. */
void engine_halt(engine_t *engine, const char *claim) __attribute__((cold));

#define ENGINE_ASSERT(engine, condition) ASSERT_OR(engine_halt, engine, condition, #condition)

/* The slow half of engine_wait. */
void engine_yield(engine_t *engine, event_key_t key);

static inline event_key_t engine_key(picos_t time, slot_id_t slot)
{
    return (event_key_t)time << ENGINE_SLOT_BITS | slot;
}

/* Suspends the running slot until `time`, so that all earlier events happen first. */
static inline void engine_wait(engine_t *engine, picos_t time)
{
    const event_key_t key = engine_key(time, engine->running);

    ENGINE_ASSERT(engine, time >= engine->now);
    engine->events++;
    if (key < engine->tree[1])
        engine->now = time;
    else
        engine_yield(engine, key);
}

#endif
