/* Allocates the coroutines' stacks, with guard pages that catch an overflow. */
#include "sim/engine/stacks.h"

#include <sys/mman.h>
#include <unistd.h>

#include "sim/engine/sanitizer.h"

/* Linux 6.13's guard regions, which unlike mprotect do not split the mapping. */
#ifndef MADV_GUARD_INSTALL
#define MADV_GUARD_INSTALL 102
#endif

enum {
    STACK_SIZE = 64 * 1024,
    /*
     * On older kernels each guard page costs two of the 65,530 mappings that a process may have,
     * across all its threads. So only this many stacks get one. The coroutines run the same code,
     * so an overflow is likely to show in those too.
     */
    MAX_MAPPED_GUARDS = 64,
    /* Stack tops at the same offset in their pages would all compete for the same cache sets. */
    COLOUR_STEP = 7 * 64,
    COLOUR_RANGE = 3072,
};

static size_t stride(const stacks_t *stacks)
{
    return stacks->page + STACK_SIZE;
}

static void install_guards(const stacks_t *stacks)
{
    size_t i = 0;
    while (i < stacks->count &&
           madvise(stacks->base + i * stride(stacks), stacks->page, MADV_GUARD_INSTALL) == 0)
        i++;
    for (; i < stacks->count && i < MAX_MAPPED_GUARDS; i++)
        mprotect(stacks->base + i * stride(stacks), stacks->page, PROT_NONE);
}

bool stacks_create(stacks_t *stacks, size_t count)
{
    *stacks = (stacks_t){.count = count, .page = (size_t)sysconf(_SC_PAGESIZE)};
    void *base = mmap(NULL, count * stride(stacks), PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (base == MAP_FAILED)
        return false;

    stacks->base = base;
    madvise(base, count * stride(stacks), MADV_NOHUGEPAGE);
    install_guards(stacks);
    return true;
}

void stacks_free(stacks_t *stacks)
{
    if (stacks->base == NULL)
        return;
#if ADDRESS_SANITIZER
    /* The coroutines never returned, so their frames are still marked. */
    ASAN_UNPOISON_MEMORY_REGION(stacks->base, stacks->count * stride(stacks));
#endif
    munmap(stacks->base, stacks->count * stride(stacks));
    stacks->base = NULL;
}

stack_span_t stacks_get(const stacks_t *stacks, size_t index)
{
    return (stack_span_t){
        .bottom = stacks->base + index * stride(stacks) + stacks->page,
        .size = STACK_SIZE - index * COLOUR_STEP % COLOUR_RANGE,
    };
}
