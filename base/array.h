/* Arrays that grow. */
#ifndef WALSIM_BASE_ARRAY_H
#define WALSIM_BASE_ARRAY_H

#include <stddef.h>

/*
 * The array, perhaps moved, with room for `needed` items of `size` bytes, at least one. Without
 * memory it returns NULL, and the array and its capacity are as they were.
 */
void *array_reserve(void *items, size_t *capacity, size_t needed, size_t size);

#endif
