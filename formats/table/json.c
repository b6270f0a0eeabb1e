/*
 * Flattens JSON into rows of a name and a value. The members of a nested object count as its
 * parent's. Each element of an array repeats the members around it, so that it forms a complete
 * record.
 */
#include <jansson.h>
#include <string.h>

#include "formats/table/block.h"

enum {
    MAX_DEPTH = 16,
    MAX_ROWS = 1000000
};

typedef struct {
    GArray *rows;
    block_row_t model;
    GPtrArray *members; /* alternating names and values, from the enclosing objects */
} flattener_t;

static char *format_value(const json_t *value)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (json_is_string(value))
        return g_strdup(json_string_value(value));
    if (json_is_number(value))
        return g_strdup(g_ascii_formatd(number, sizeof number, "%.15g", json_number_value(value)));
    return g_strdup(json_is_null(value) ? "" : json_is_true(value) ? "true" : "false");
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void gather(flattener_t *flattener, json_t *object, GPtrArray *arrays, int depth)
{
    const char *name = NULL;
    json_t *value = NULL;

    json_object_foreach(object, name, value)
    {
        if (json_is_array(value)) {
            if (json_is_object(json_array_get(value, 0)))
                g_ptr_array_add(arrays, value);
        } else if (!json_is_object(value)) {
            g_ptr_array_add(flattener->members, g_strdup(name));
            g_ptr_array_add(flattener->members, format_value(value));
        } else if (depth < MAX_DEPTH) {
            gather(flattener, value, arrays, depth + 1);
        }
    }
}

static void add_record(flattener_t *flattener)
{
    for (guint i = 0; i < flattener->members->len && flattener->rows->len < MAX_ROWS; i += 2) {
        GPtrArray *cells = g_ptr_array_new();
        block_row_t row = flattener->model;

        g_ptr_array_add(cells, g_strdup(flattener->members->pdata[i]));
        g_ptr_array_add(cells, g_strdup(flattener->members->pdata[i + 1]));
        row.cut = table_row_of(cells);
        row.cut.text = flattener->model.cut.text;
        g_array_append_val(flattener->rows, row);
    }
}

static void flatten(flattener_t *flattener, json_t *value,
                    int depth) /* NOLINT(misc-no-recursion) */
{
    const guint outer = flattener->members->len;
    g_autoptr(GPtrArray) arrays = g_ptr_array_new();

    if (json_is_array(value))
        g_ptr_array_add(arrays, value);
    else
        gather(flattener, value, arrays, depth);
    if (arrays->len == 0)
        add_record(flattener);
    for (guint i = 0; i < arrays->len && depth < MAX_DEPTH; i++)
        for (size_t element = 0; element < json_array_size(arrays->pdata[i]); element++)
            flatten(flattener, json_array_get(arrays->pdata[i], element), depth + 1);
    g_ptr_array_set_size(flattener->members, (gint)outer);
}

GArray *block_of_json(const paste_t *paste, size_t line, size_t *last_line)
{
    const char *start = paste->lines[line].start;
    json_error_t error;

    *last_line = line;
    if (!scan(start, "{ \"|[ {", NULL))
        return NULL;

    const char *end = span_line(paste->lines[paste->line_count - 1].start).end;
    json_t *document = json_loadb(start, (size_t)(end - start),
                                  JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &error);
    while (*last_line + 1 < paste->line_count &&
           paste->lines[*last_line + 1].start < start + error.position)
        ++*last_line;
    if (document == NULL)
        return NULL;

    g_autoptr(GPtrArray) members = g_ptr_array_new_with_free_func(g_free);
    flattener_t flattener = {block_new(),
                             {.cut.text = {start, start + error.position},
                              .layout = LAYOUT_JSON,
                              .first_line = line,
                              .last_line = *last_line},
                             members};
    flatten(&flattener, document, 0);
    json_decref(document);
    return flattener.rows;
}
