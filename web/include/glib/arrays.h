/* GLib's growing arrays, its stable sort and its sets. See glib.h. */
#ifndef WALSIM_WEB_GLIB_ARRAYS_H
#define WALSIM_WEB_GLIB_ARRAYS_H

#include "memory.h"

typedef struct {
    char *data;
    guint len;
    size_t capacity;
    size_t element_size;
    void (*clear)(void *element);
} GArray;

/* No reader asks for an array that ends with zeros, and new elements are always cleared. */
#define g_array_new(zero_terminated, cleared, size)                                                \
    ((GArray *)g_memdup2(&(GArray){.element_size = (size)}, sizeof(GArray)))
#define g_array_set_clear_func(array, function) ((array)->clear = (function))
#define g_array_index(array, type, index) (((type *)(void *)(array)->data)[index])
#define g_array_append_val(array, value) g_array_append_vals(array, &(value), 1)

static inline void g_array_set_size(GArray *array, guint length)
{
    const size_t size = array->element_size;

    for (size_t i = length; i < array->len && array->clear != NULL; i++)
        array->clear(array->data + i * size);
    if (length > array->capacity)
        array->data = g_realloc_n(array->data, array->capacity = 2 * (size_t)length, size);
    if (length > array->len)
        memset(array->data + array->len * size, 0, (length - array->len) * size);
    array->len = length;
}

static inline void g_array_append_vals(GArray *array, const void *values, guint count)
{
    const size_t end = array->len * array->element_size;

    g_array_set_size(array, array->len + count);
    if (count > 0)
        memcpy(array->data + end, values, count * array->element_size);
}

static inline void g_array_unref(GArray *array)
{
    g_array_set_size(array, 0);
    free(array->data);
    free(array);
}

/* The readers call these only to take the elements over. */
#define g_array_free(array, frees_elements) take_elements(array, (array)->data)
#define g_ptr_array_free(array, frees_elements) take_elements(array, (array)->pdata)

static inline void *take_elements(void *array, void *elements)
{
    free(array);
    return elements;
}

/* An insertion sort, which is stable. The lists are short, or almost in order. */
static inline void g_qsort_with_data(void *items, int count, size_t size,
                                     int (*compare)(const void *, const void *, void *), void *data)
{
    char *const first = items;
    g_autofree char *moved = g_malloc(size);

    for (int i = 1; i < count; i++) {
        char *const from = first + (size_t)i * size;
        char *to = from;

        memcpy(moved, from, size);
        while (to > first && compare(to - size, moved, data) > 0)
            to -= size;
        memmove(to + size, to, (size_t)(from - to));
        memcpy(to, moved, size);
    }
}

typedef int (*GCompareFunc)(const void *, const void *);

static inline int compare_plainly(const void *a, const void *b, void *function)
{
    return (*(GCompareFunc *)function)(a, b);
}

static inline void g_array_sort(GArray *array, GCompareFunc compare)
{
    g_qsort_with_data(array->data, (int)array->len, array->element_size, compare_plainly, &compare);
}

typedef struct {
    void **pdata;
    guint len;
    size_t capacity;
    void (*release)(void *element);
} GPtrArray;

#define g_ptr_array_new_with_free_func(function)                                                   \
    ((GPtrArray *)g_memdup2(&(GPtrArray){.release = (function)}, sizeof(GPtrArray)))
#define g_ptr_array_new() g_ptr_array_new_with_free_func(NULL)

static inline void g_ptr_array_add(GPtrArray *array, void *element)
{
    if (array->len == array->capacity)
        array->pdata = g_renew(void *, array->pdata, array->capacity = 2 * array->capacity + 8);
    array->pdata[array->len++] = element;
}

static inline void g_ptr_array_unref(GPtrArray *array)
{
    for (guint i = 0; i < array->len && array->release != NULL; i++)
        array->release(array->pdata[i]);
    free(array->pdata);
    free(array);
}

/* The readers search only for strings, and never ask where one is. */
#define g_ptr_array_find_with_equal_func(array, wanted, equal, index) has_string(array, wanted)

static inline bool has_string(const GPtrArray *array, const char *wanted)
{
    for (guint i = 0; i < array->len; i++)
        if (strcmp(array->pdata[i], wanted) == 0)
            return true;
    return false;
}

/* The readers' hash tables are small sets of strings, so a list will do. */
typedef GPtrArray GHashTable;

#define g_hash_table_new_full(hash, equal, free_key, free_value)                                   \
    g_ptr_array_new_with_free_func(free_key)
#define g_hash_table_size(set) ((set)->len)

static inline bool g_hash_table_add(GHashTable *set, char *key)
{
    const bool is_new = !has_string(set, key);

    if (is_new)
        g_ptr_array_add(set, key);
    else
        set->release(key);
    return is_new;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GArray, g_array_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GPtrArray, g_ptr_array_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GHashTable, g_ptr_array_unref)

#endif
