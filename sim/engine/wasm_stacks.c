/* sim/engine/stacks.h without mmap, and so without guard pages. */
#include "sim/engine/stacks.h"

#include <stdlib.h>

enum {
    STACK_SIZE = 24 * 1024 + 64 /* no multiple of a page, or all would want the same cache sets */
};

bool stacks_create(stacks_t *stacks, size_t count)
{
    *stacks = (stacks_t){.base = aligned_alloc(64, count * STACK_SIZE), .count = count};
    return stacks->base != NULL;
}

void stacks_free(stacks_t *stacks)
{
    free(stacks->base);
    stacks->base = NULL;
}

stack_span_t stacks_get(const stacks_t *stacks, size_t index)
{
    return (stack_span_t){stacks->base + index * STACK_SIZE, STACK_SIZE};
}
