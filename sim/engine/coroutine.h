/*
 * Symmetric coroutines, which switch directly to one another. The switch uses Boost.Context if
 * configure found it. Otherwise it uses POSIX's ucontext, which is slower because it makes a system
 * call each time. The browser build has its own, in sim/engine/wasm_coroutine.c.
 */
#ifndef WALSIM_SIM_ENGINE_COROUTINE_H
#define WALSIM_SIM_ENGINE_COROUTINE_H

#include <stddef.h>

#include "config.h"

#if !defined HAVE_FCONTEXT && !defined __wasm__
#include <ucontext.h>
#endif

typedef struct {
    void *bottom;
    size_t size;
} stack_span_t;

/* One that starts out as {0} stands for the thread that first switches away from it. */
typedef struct coroutine {
#if defined HAVE_FCONTEXT || defined __wasm__
    void *context;
#else
    ucontext_t context;
#endif
    struct coroutine *resumer;
    void (*main)(void *);
    void *argument;
    stack_span_t stack;
} coroutine_t;

/* `main` starts at the first switch to the coroutine, and must never return. */
void coroutine_prepare(coroutine_t *coroutine, stack_span_t stack, void (*main)(void *),
                       void *argument);

void coroutine_switch(coroutine_t *from, coroutine_t *to);

#endif
