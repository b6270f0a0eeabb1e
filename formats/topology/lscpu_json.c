/* lscpu -J and lscpu -e -J. Each is written out as the plain text it stands for, and read so. */
#include <errno.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "formats/text_stream.h"
#include "formats/topology/survey.h"

static void write_value(FILE *out, const json_t *value)
{
    if (json_is_string(value))
        fputs(json_string_value(value), out);
    else if (json_is_number(value))
        fprintf(out, "%.0f", json_number_value(value));
    else
        fputs("-", out);
}

static void write_summary(FILE *out, const json_t *entries)
{
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        write_value(out, json_object_get(entry, "field"));
        fputc(' ', out);
        write_value(out, json_object_get(entry, "data"));
        fputc('\n', out);
        write_summary(out, json_object_get(entry, "children"));
    }
}

static void write_table(FILE *out, const json_t *cpus)
{
    json_t *first = json_array_get(cpus, 0);
    const char *key;
    json_t *unused;
    json_object_foreach(first, key, unused)
    {
        fprintf(out, "%s ", key);
    }
    for (size_t i = 0; i < json_array_size(cpus); i++) {
        fputc('\n', out);
        json_object_foreach(first, key, unused)
        {
            write_value(out, json_object_get(json_array_get(cpus, i), key));
            fputc(' ', out);
        }
    }
}

static bool read_document(const json_t *root, place_t place, surveys_t *surveys, failure_t *failure)
{
    text_t text;
    FILE *out = text_stream_open(&text);
    if (!out)
        return fail_no_memory(failure);
    write_summary(out, json_object_get(root, "lscpu"));
    write_table(out, json_object_get(root, "cpus"));
    paste_t plain = {0};
    bool opened = text_stream_close(out, &text) ? paste_open(&plain, &text, place.source, failure)
                                                : fail_no_memory(failure);
    text_free(&text);
    if (!opened)
        return false;
    for (size_t i = 0; i < plain.line_count; i++)
        plain.lines[i].number = place.line;
    bool read =
        read_lscpu_summary(&plain, surveys, failure) && read_lscpu_table(&plain, surveys, failure);
    paste_free(&plain);
    return read;
}

static bool read_documents(const paste_t *paste, const char *opening, surveys_t *surveys,
                           failure_t *failure)
{
    span_t rest = span_of(paste->text);
    for (span_t match; (match = scan_find(rest, opening, NULL)).start; rest.start = match.end) {
        char *flat = paste_unwrap(match.start, rest.end);
        if (!flat)
            return fail_no_memory(failure);
        json_error_t error;
        errno = 0;
        json_t *root = json_loads(flat, JSON_DISABLE_EOF_CHECK, &error);
        bool no_memory = errno == ENOMEM; /* Jansson would blame the text, or drop a character */
        free(flat);
        if (no_memory) {
            json_decref(root);
            return fail_no_memory(failure);
        }
        if (!root)
            return paste_fail(paste, match.start, failure, "lscpu's JSON is cut off or damaged: %s",
                              error.text);
        bool read = read_document(root, paste_place(paste, match.start), surveys, failure);
        json_decref(root);
        if (!read)
            return false;
    }
    return true;
}

bool read_lscpu_json(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    return read_documents(paste, "{ \"lscpu\" :", surveys, failure) &&
           read_documents(paste, "{ \"cpus\" : [", surveys, failure);
}
