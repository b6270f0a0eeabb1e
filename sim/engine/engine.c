/* The tournament tree and the switches between slots. engine.h explains the design. */
#include "sim/engine/engine.h"

#include <stdlib.h>

static void set_leaf(engine_t *engine, size_t node, event_key_t key)
{
    event_key_t *tree = engine->tree;

    tree[node] = key;
    while (node > 1) {
        const event_key_t sibling = tree[node ^ 1];
        key = sibling < key ? sibling : key;
        node /= 2;
        tree[node] = key;
    }
}

bool engine_create(engine_t *engine, slot_id_t slot_count)
{
    /* One slot is always running. A power of two makes every pass equally long. */
    uint32_t leaves = 1;
    while (leaves < slot_count - 1)
        leaves *= 2;

    *engine = (engine_t){
        .tree = malloc(2 * (size_t)leaves * sizeof *engine->tree),
        .slots = calloc(slot_count, sizeof *engine->slots),
    };
    if (engine->tree == NULL || engine->slots == NULL) {
        engine_free(engine);
        return false;
    }
    for (uint32_t node = 0; node < 2 * leaves; node++)
        engine->tree[node] = UINT64_MAX;
    for (slot_id_t slot = 1; slot < slot_count; slot++)
        engine->slots[slot].leaf = leaves + slot - 1;
    engine->slots[ENGINE_HOST_SLOT].coroutine = &engine->host;
    return true;
}

void engine_free(engine_t *engine)
{
    free(engine->tree);
    free(engine->slots);
    *engine = (engine_t){0};
}

void engine_schedule(engine_t *engine, slot_id_t slot, coroutine_t *coroutine, picos_t time)
{
    ENGINE_ASSERT(engine, time >= engine->now && slot != engine->running);
    engine->slots[slot].coroutine = coroutine;
    set_leaf(engine, engine->slots[slot].leaf, engine_key(time, slot));
}

/* The earliest waiting slot becomes the running one, and the running one waits with `key`. */
static inline coroutine_t *change_places(engine_t *engine, event_key_t key)
{
    const event_key_t earliest = engine->tree[1];
    const slot_id_t winner = (slot_id_t)(earliest % ENGINE_MAX_SLOTS);
    const slot_t next = engine->slots[winner];

    engine->slots[engine->running].leaf = next.leaf;
    engine->running = winner;
    engine->now = (picos_t)(earliest >> ENGINE_SLOT_BITS);
    set_leaf(engine, next.leaf, key);
    return next.coroutine;
}

void engine_halt(engine_t *engine, const char *claim)
{
    if (engine->broken == NULL)
        engine->broken = claim;
    if (engine->running != ENGINE_HOST_SLOT)
        coroutine_switch(engine->slots[engine->running].coroutine, &engine->host);
}

void engine_yield(engine_t *engine, event_key_t key)
{
    coroutine_t *self = engine->slots[engine->running].coroutine;
    coroutine_switch(self, change_places(engine, key));
}

void engine_hand_over(engine_t *engine, coroutine_t *coroutine, picos_t time)
{
    coroutine_t *self = engine->slots[engine->running].coroutine;
    const event_key_t key = engine_key(time, engine->running);

    ENGINE_ASSERT(engine, time >= engine->now);
    engine->events++;
    engine->slots[engine->running].coroutine = coroutine;
    if (key < engine->tree[1])
        engine->now = time;
    else
        coroutine = change_places(engine, key);
    if (coroutine != self)
        coroutine_switch(self, coroutine);
}
