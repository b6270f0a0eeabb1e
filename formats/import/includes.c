/* Follows include, include_if_exists and include_dir, and finds postgresql.auto.conf. */
#include "formats/import/includes.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/path.h"
#include "base/io/text_file.h"
#include "scenario/quotes.h"
#include "scenario/statement.h"

#define AUTO_CONF "postgresql.auto.conf"

enum {
    MAX_DEPTH = 10, /* the same limit as the server's */
    MAX_FILES = 1000
};

static bool read_file(includes_t *includes, const char *path, place_t place, layer_t *layer,
                      failure_t *failure)
{
    text_t text;

    if (includes->depth == MAX_DEPTH)
        return refuse_at(failure, place,
                         "files include each other in a circle, or more than %d deep", MAX_DEPTH);
    if (++includes->files_read > MAX_FILES)
        return refuse_at(failure, place, "more than %d files are included", MAX_FILES);
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return refuse_at(failure, place, "%s is not an ordinary file", path);
    if (!text_read(path, includes->encoding, &text, failure))
        return fail_at_place(failure, place);
    includes->depth++;
    const bool read =
        layer_read_text(layer, &text, path, &includes->includer, includes->notes, failure);
    includes->depth--;
    text_free(&text);
    return read;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/*
 * As GetConfFilesInDir does, reads the files that end in .conf and are not hidden, in byte order.
 */
static bool read_directory(includes_t *includes, const char *path, place_t place, layer_t *layer,
                           failure_t *failure)
{
    g_autoptr(GDir) directory = g_dir_open(path, 0, NULL);
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);

    if (directory == NULL)
        return refuse_at(failure, place, "%s: cannot read the directory: %s", path,
                         strerror(errno));
    for (const char *name; (name = g_dir_read_name(directory)) != NULL;)
        if (*name != '.' && g_str_has_suffix(name, ".conf") &&
            !g_file_test(path_in(path, name).text, G_FILE_TEST_IS_DIR))
            g_ptr_array_add(files, g_build_filename(path, name, NULL));
    g_ptr_array_sort(files, by_name);
    for (guint i = 0; i < files->len; i++)
        if (!read_file(includes, files->pdata[i], place, layer, failure))
            return false;
    return true;
}

static void report_missing(const includes_t *includes, conf_line_t directive, const char *path)
{
    if (same_name(directive.name, "include_if_exists"))
        notes_add(includes->notes,
                  "%s:%d: %s is missing here; if the server has it, copy it too, or the answer may "
                  "not apply to that server",
                  directive.place.source, directive.place.line, path);
    else if (*includes->missing->message == '\0')
        (void)refuse_at(includes->missing, directive.place,
                        "%s is missing, so the answer would not be for this server; copy it from "
                        "there, or remove this line, or give the output of SHOW ALL instead",
                        path);
}

/* A relative name is resolved against the directory of the including file. */
static bool follow(includer_t *includer, conf_line_t directive, layer_t *layer, failure_t *failure)
{
    includes_t *includes = (includes_t *)includer;
    g_autofree char *name = quotes_remove(directive.value);

    if (name == NULL)
        return fail_no_memory(failure);
    if (*name == '\0')
        return refuse_at(failure, directive.place, "%s needs a name", directive.name);

    g_autofree char *path =
        *name == '/' ? g_strdup(name)
                     : g_build_filename(path_directory(directive.place.source).text, name, NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        report_missing(includes, directive, path);
        return true;
    }
    return same_name(directive.name, "include_dir")
               ? read_directory(includes, path, directive.place, layer, failure)
               : read_file(includes, path, directive.place, layer, failure);
}

includes_t includes_start(const char *encoding, failure_t *missing, notes_t *notes)
{
    return (includes_t){
        .includer = {follow}, .encoding = encoding, .missing = missing, .notes = notes};
}

/* The last value that a text gives to data_directory, or NULL. */
static char *data_directory_of(const text_t *text, const char *source)
{
    statements_t statements;
    char *directory = NULL;

    if (!statements_split(text, source, &statements, &(failure_t){0}))
        return NULL;
    for (size_t i = 0; i < statements.count; i++) {
        const char *rest = statements.items[i].text;

        if (same_name(take_name(&rest).text, "data_directory")) {
            (void)take_symbol(&rest, '=');
            g_free(directory);
            directory = quotes_remove(rest);
        }
    }
    statements_free(&statements);
    return directory;
}

/*
 * Whether the server in this data directory was started with this configuration file. A file that
 * was copied from another host may name the directory of an unrelated local server.
 */
static bool was_started_with(const char *directory, const char *source)
{
    g_autofree char *whole = g_canonicalize_filename(source, NULL);
    g_autofree char *options = NULL;

    return g_file_get_contents(path_in(directory, "postmaster.opts").text, &options, NULL, NULL) &&
           strstr(options, whole) != NULL;
}

/*
 * postgresql.auto.conf is in the data directory, which in Debian's packages is not the directory of
 * postgresql.conf.
 */
bool auto_conf_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure)
{
    if (strcmp(path_name(source), "postgresql.conf") != 0)
        return true;

    g_autofree char *directory = data_directory_of(text, source);
    path_t auto_conf = path_in(path_directory(source).text, AUTO_CONF);

    if (!g_file_test(auto_conf.text, G_FILE_TEST_EXISTS) && directory != NULL) {
        if (was_started_with(directory, source))
            auto_conf = path_in(directory, AUTO_CONF);
        else
            notes_add(includes->notes,
                      "%s: what ALTER SYSTEM has set is in the server's %s, which cannot be read "
                      "from here; copy it beside this file, or give the output of SHOW ALL instead",
                      source, path_in(directory, AUTO_CONF).text);
    }
    if (!g_file_test(auto_conf.text, G_FILE_TEST_EXISTS))
        return true;
    notes_add(includes->notes, "%s is read too, as the server would", auto_conf.text);
    return read_file(includes, auto_conf.text, (place_t){source, 1}, layer, failure);
}

bool conf_file_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure)
{
    return layer_read_text(layer, text, source, &includes->includer, includes->notes, failure) &&
           auto_conf_read(includes, text, source, layer, failure);
}
