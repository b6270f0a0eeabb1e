/* A latch lets one process sleep until another has news for it, or a timeout (latch.c). */
#ifndef WALSIM_MODEL_LOCK_LATCH_H
#define WALSIM_MODEL_LOCK_LATCH_H

#include "model/proc.h"

typedef struct {
    _Alignas(CACHE_LINE_SIZE) shared_word_t is_set;
    shared_word_t maybe_sleeping;
    task_t *owner;
} latch_t;

void latch_set(proc_t *proc, latch_t *latch);
void latch_reset(proc_t *owner, latch_t *latch);
void latch_wait(proc_t *owner, latch_t *latch, picos_t timeout);

/* The same, until a packet arrives after `delay`. */
void latch_or_socket_wait(proc_t *owner, latch_t *latch, picos_t delay);

#endif
