#include "base/array.h"

#include <stdint.h>
#include <stdlib.h>

void *array_reserve(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (needed <= *capacity)
        return items;

    const size_t larger = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *moved = larger <= SIZE_MAX / size ? realloc(items, larger * size) : NULL;
    if (moved != NULL)
        *capacity = larger;
    return moved;
}
