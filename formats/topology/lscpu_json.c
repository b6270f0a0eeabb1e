/* Reads lscpu -J and lscpu -e -J, by converting them to the equivalent plain text. */
#include <errno.h>
#include <glib.h>
#include <jansson.h>

#include "formats/topology/survey.h"

static void write_value(GString *out, const json_t *value, char after)
{
    if (json_is_number(value))
        g_string_append_printf(out, "%.0f", json_number_value(value));
    else
        g_string_append(out, json_is_string(value) ? json_string_value(value) : "-");
    g_string_append_c(out, after);
}

static void write_summary(GString *out, const json_t *entries)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        write_value(out, json_object_get(entry, "field"), ' ');
        write_value(out, json_object_get(entry, "data"), '\n');
        write_summary(out, json_object_get(entry, "children"));
    }
}

static void write_table(GString *out, const json_t *cpus)
{
    json_t *first = json_array_get(cpus, 0);
    const char *key;
    json_t *unused;
    json_object_foreach(first, key, unused)
    {
        g_string_append_printf(out, "%s ", key);
    }
    for (size_t i = 0; i < json_array_size(cpus); i++) {
        g_string_append_c(out, '\n');
        json_object_foreach(first, key, unused)
        {
            write_value(out, json_object_get(json_array_get(cpus, i), key), ' ');
        }
    }
}

static bool read_document(const json_t *root, place_t place, surveys_t *surveys, failure_t *failure)
{
    g_autoptr(GString) out = g_string_new("");
    write_summary(out, json_object_get(root, "lscpu"));
    write_table(out, json_object_get(root, "cpus"));
    paste_t plain = paste_of(&(text_t){out->str, out->len}, place.source);
    for (size_t i = 0; i < plain.line_count; i++)
        plain.lines[i].number = place.line;
    bool read =
        read_lscpu_summary(&plain, surveys, failure) && read_lscpu_table(&plain, surveys, failure);
    paste_free(&plain);
    return read;
}

bool read_lscpu_json(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    static const char opening[] = "{ \"lscpu\" :|{ \"cpus\" : [";
    span_t rest = span_of(paste->text);
    for (span_t match; (match = scan_find(rest, opening, NULL)).start; rest.start = match.end) {
        g_autofree char *flat = paste_unwrap(match.start, rest.end);
        json_error_t error;
        errno = 0;
        json_auto_t *root = json_loads(flat, JSON_DISABLE_EOF_CHECK, &error);
        if (errno == ENOMEM) /* Jansson would report a syntax error, or drop a character */
            return fail_no_memory(failure);
        if (!root)
            return paste_fail(paste, match.start, failure, "lscpu's JSON is cut off or damaged: %s",
                              error.text);
        if (!read_document(root, paste_place(paste, match.start), surveys, failure))
            return false;
    }
    return true;
}
