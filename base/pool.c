#include "base/pool.h"

#include <stdlib.h>
#include <string.h>

struct pooled {
    struct pooled *older;
    char text[];
};

const char *pool_copy(pool_t *pool, const char *text)
{
    const size_t size = strlen(text) + 1;
    struct pooled *copy = malloc(sizeof *copy + size);
    if (copy == NULL)
        return NULL;
    memcpy(copy->text, text, size);
    copy->older = pool->newest;
    pool->newest = copy;
    return copy->text;
}

void pool_free(pool_t *pool)
{
    while (pool->newest != NULL) {
        struct pooled *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
}
