/* A growing array of events, for listeners, which have no way to report a failure at once. */
#ifndef WALSIM_SIM_TRACE_VECTOR_H
#define WALSIM_SIM_TRACE_VECTOR_H

#include <stdbool.h>
#include <string.h>

#include "base/array.h"

/* Starts out as {0}. */
typedef struct {
    void *items;
    size_t count;
    size_t capacity;
    bool lost; /* there was no memory for some item */
} vector_t;

static inline void vector_add(vector_t *vector, const void *item, size_t size)
{
    void *items = array_reserve(vector->items, &vector->capacity, vector->count + 1, size);

    if (items == NULL) {
        vector->lost = true;
        return;
    }
    vector->items = items;
    memcpy((char *)items + vector->count++ * size, item, size);
}

#endif
