/* The two native implementations of a coroutine switch: Boost.Context and ucontext. */
#include "sim/engine/coroutine.h"

#include <stdint.h>

#include "sim/engine/sanitizer.h"

/*
 * AddressSanitizer must be told when the stack changes. In return it gives the bounds of the stack
 * that was left, which is how we learn those of the thread's own.
 */
static void before_switch(void **saved, const coroutine_t *to)
{
#if ADDRESS_SANITIZER
    __sanitizer_start_switch_fiber(saved, to->stack.bottom, to->stack.size);
#else
    (void)saved;
    (void)to;
#endif
}

static void after_switch(void *saved, const coroutine_t *self)
{
#if ADDRESS_SANITIZER
    stack_span_t *left = &self->resumer->stack;
    __sanitizer_finish_switch_fiber(saved, (const void **)&left->bottom, &left->size);
#else
    (void)saved;
    (void)self;
#endif
}

#ifdef HAVE_FCONTEXT

typedef struct {
    void *context; /* of the one who jumped */
    void *data;
} transfer_t;

transfer_t jump_fcontext(void *context, void *data);
void *make_fcontext(void *top, size_t size, void (*start)(transfer_t));

static void start(transfer_t transfer)
{
    coroutine_t *self = transfer.data;
    self->resumer->context = transfer.context;
    after_switch(NULL, self);
    self->main(self->argument);
}

static void make_context(coroutine_t *coroutine)
{
    const stack_span_t stack = coroutine->stack;
    coroutine->context = make_fcontext((char *)stack.bottom + stack.size, stack.size, start);
}

static void jump(coroutine_t *from, coroutine_t *to)
{
    const transfer_t back = jump_fcontext(to->context, to);
    from->resumer->context = back.context;
}

#else

/* makecontext passes only ints, so the pointer comes in halves. */
static void start(unsigned high, unsigned low)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    coroutine_t *self = (coroutine_t *)(uintptr_t)((uint64_t)high << 32 | low);
    after_switch(NULL, self);
    self->main(self->argument);
}

static void make_context(coroutine_t *coroutine)
{
    const uint64_t address = (uintptr_t)coroutine;

    getcontext(&coroutine->context);
    coroutine->context.uc_stack.ss_sp = coroutine->stack.bottom;
    coroutine->context.uc_stack.ss_size = coroutine->stack.size;
    makecontext(&coroutine->context, (void (*)(void))start, 2, (unsigned)(address >> 32),
                (unsigned)address);
}

static void jump(coroutine_t *from, coroutine_t *to)
{
    swapcontext(&from->context, &to->context);
}

#endif

void coroutine_prepare(coroutine_t *coroutine, stack_span_t stack, void (*main)(void *),
                       void *argument)
{
    *coroutine = (coroutine_t){.main = main, .argument = argument, .stack = stack};
    make_context(coroutine);
}

void coroutine_switch(coroutine_t *from, coroutine_t *to)
{
    void *saved = NULL;

    to->resumer = from;
    before_switch(&saved, to);
    jump(from, to);
    after_switch(saved, from);
}
