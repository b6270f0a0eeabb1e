/* Sleeping until a shared counter has come far enough (condition_variable.c). */
#ifndef WALSIM_MODEL_LOCK_CONDITION_VARIABLE_H
#define WALSIM_MODEL_LOCK_CONDITION_VARIABLE_H

#include "model/lock/spinlock.h"

/* It starts out zeroed. */
typedef struct {
    spinlock_t mutex;
    pgproc_t *first_sleeper;
} condition_variable_t;

/* Returns once `counter` is at least `target`. Whoever raises the counter broadcasts afterwards. */
void condition_variable_await(proc_t *proc, condition_variable_t *variable,
                              const shared_word_t *counter, uint64_t target, wait_event_t event);
void condition_variable_broadcast(proc_t *proc, condition_variable_t *variable);

#endif
