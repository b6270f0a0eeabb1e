/*
 * sim/engine/coroutine.h in WebAssembly, which cannot switch its call stack. Binaryen's Asyncify
 * pass lets a coroutine unwind its calls into memory and later rewind them. Whoever first switches
 * away runs the others from a loop, so no switch goes through JavaScript.
 */
#include "sim/engine/coroutine.h"

#include <stdbool.h>
#include <stdint.h>

#include "base/wasm.h"

enum {
    STACK_ALIGNMENT = 16 /* more than malloc gives */
};

/* It lies at the bottom of a coroutine's stack, and its calls are unwound to just above it. */
typedef struct {
    char *position; /* these two are Asyncify's */
    char *end;
    uintptr_t stack_pointer;
    bool is_suspended;
    coroutine_t *next;
} context_t;

/* The pass turns these into code. It leaves the functions that call them as they are. */
IMPORTED("asyncify", "start_unwind") void start_unwind(context_t *context);
IMPORTED("asyncify", "stop_unwind") void stop_unwind(void);
IMPORTED("asyncify", "start_rewind") void start_rewind(context_t *context);
IMPORTED("asyncify", "stop_rewind") void stop_rewind(void);

/* So those must not be inlined, and Binaryen keeps apart only what is exported. */
#define NOINLINE(name) EXPORTED(name) __attribute__((noinline))

/* Emscripten's, for the stack in memory that holds what has an address. */
uintptr_t stackSave(void);            /* NOLINT(readability-identifier-naming) */
void stackRestore(uintptr_t pointer); /* NOLINT(readability-identifier-naming) */

void coroutine_prepare(coroutine_t *coroutine, stack_span_t stack, void (*main)(void *),
                       void *argument)
{
    context_t *context = stack.bottom;

    *context = (context_t){.position = (char *)(context + 1),
                           .end = (char *)stack.bottom + stack.size / 4,
                           .stack_pointer = ((uintptr_t)stack.bottom + stack.size) /
                                            STACK_ALIGNMENT * STACK_ALIGNMENT};
    *coroutine =
        (coroutine_t){.context = context, .main = main, .argument = argument, .stack = stack};
}

NOINLINE("web_run_until_back") void run_until_back(const coroutine_t *host, coroutine_t *next)
{
    const uintptr_t own = stackSave();

    while (next != host) {
        context_t *context = next->context;

        stackRestore(context->stack_pointer);
        if (context->is_suspended)
            start_rewind(context);
        next->main(next->argument);
        stop_unwind();
        next = context->next;
    }
    stackRestore(own);
}

/* A coroutine calls it twice: to leave, and again as the last of the calls that are rewound. */
NOINLINE("web_switch") void coroutine_switch(coroutine_t *from, coroutine_t *to)
{
    context_t *context = from->context;

    if (context == NULL) {
        run_until_back(from, to);
    } else if (context->is_suspended) {
        context->is_suspended = false;
        stop_rewind();
    } else {
        context->is_suspended = true;
        context->stack_pointer = stackSave();
        context->next = to;
        start_unwind(context);
    }
}
