/* GLib's types, its allocation and its automatic cleanup. See glib.h. */
#ifndef WALSIM_WEB_GLIB_MEMORY_H
#define WALSIM_WEB_GLIB_MEMORY_H

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h> /* MIN and MAX */

typedef unsigned guint;
typedef size_t gsize;
typedef long gssize;

#define FALSE false
#define G_N_ELEMENTS(array) (sizeof(array) / sizeof *(array))

static inline void *g_realloc(void *memory, size_t size)
{
    memory = realloc(memory, MAX(size, 1));
    if (memory == NULL)
        abort();
    return memory;
}

static inline void *g_realloc_n(void *memory, size_t count, size_t size)
{
    if (__builtin_mul_overflow(count, size, &size))
        abort();
    return g_realloc(memory, size);
}

static inline void *g_malloc0_n(size_t count, size_t size)
{
    return memset(g_realloc_n(NULL, count, size), 0, count * size);
}

static inline void *g_memdup2(const void *memory, size_t size)
{
    return memcpy(g_realloc(NULL, size), memory, size);
}

static inline void *g_steal_pointer(void *address)
{
    void *pointer = *(void **)address;

    *(void **)address = NULL;
    return pointer;
}

static inline void cleanup_memory(void *address)
{
    free(*(void **)address);
}

#define g_free free
#define g_malloc(size) g_realloc(NULL, size)
#define g_new0(type, count) ((type *)g_malloc0_n((size_t)(count), sizeof(type)))
#define g_new g_new0
#define g_renew(type, memory, count) ((type *)g_realloc_n(memory, count, sizeof(type)))

#define g_autofree __attribute__((cleanup(cleanup_memory)))
#define g_auto(type) __attribute__((cleanup(cleanup_##type))) type
#define g_autoptr(type) __attribute__((cleanup(cleanup_##type))) type *
#define G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(type, clear)                                              \
    static inline void cleanup_##type(type *value)                                                 \
    {                                                                                              \
        clear(value);                                                                              \
    }
#define G_DEFINE_AUTOPTR_CLEANUP_FUNC(type, release)                                               \
    static inline void cleanup_##type(type **pointer)                                              \
    {                                                                                              \
        if (*pointer != NULL)                                                                      \
            release(*pointer);                                                                     \
    }

#endif
