/*
 * What stands in a browser for the readers that need files, or a library that has no build for
 * WebAssembly: Jansson, libyaml and hwloc. Each recognizes its format and refuses it, so that a
 * page never takes a part of such a text for the whole.
 */
#include <string.h>

#include "base/wasm.h"
#include "formats/import/conf.h"
#include "formats/import/includes.h"

#define ONLY_THE_PROGRAM "only the program walsim reads %s; in the page, paste %s instead"

/* The text of one of walsim's data files, from malloc, or NULL if the page does not have it. */
IMPORTED("host", "file") char *host_file(const char *path);

bool text_read(const char *path, const char *encoding, text_t *text, failure_t *failure)
{
    (void)encoding;
    text->bytes = host_file(path);
    text->length = text->bytes != NULL ? strlen(text->bytes) : 0;
    return text->bytes != NULL || fail(failure, FAILURE_INPUT, "the page has no file %s", path);
}

/* A browser has decoded the text already, and a text box has made its line ends plain. */
bool text_decode(const void *bytes, size_t length, const char *encoding, const char *source,
                 text_t *text, failure_t *failure)
{
    (void)encoding, (void)source;
    *text = (text_t){strndup(bytes, length), length};
    return text->bytes != NULL || fail_no_memory(failure);
}

const char *text_source_name(const char *path)
{
    return path;
}

static bool refuse_include(includer_t *includer, conf_line_t directive, layer_t *layer,
                           failure_t *failure)
{
    includes_t *includes = (includes_t *)includer;

    (void)layer, (void)failure;
    if (same_name(directive.name, "include_if_exists"))
        notes_add(includes->notes,
                  "%s:%d: the page cannot read %s; if the server has that file, paste it too",
                  directive.place.source, directive.place.line, directive.value);
    else if (*includes->missing->message == '\0')
        (void)refuse_at(includes->missing, directive.place,
                        "the page cannot read %s, so the answer may not be for this server; put "
                        "what that holds in place of this line, or paste the output of SHOW ALL",
                        directive.value);
    return true;
}

includes_t includes_start(const char *encoding, failure_t *missing, notes_t *notes)
{
    return (includes_t){
        .includer = {refuse_include}, .encoding = encoding, .missing = missing, .notes = notes};
}

bool auto_conf_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure)
{
    (void)includes, (void)text, (void)source, (void)layer, (void)failure;
    return true;
}

bool conf_file_read(includes_t *includes, const text_t *text, const char *source, layer_t *layer,
                    failure_t *failure)
{
    return layer_read_text(layer, text, source, &includes->includer, includes->notes, failure);
}

/* The first line that begins with one of the patterns, or NULL. */
static const char *line_with(const paste_t *paste, const char *patterns)
{
    for (size_t i = 0; i < paste->line_count; i++)
        if (scan(paste->lines[i].start, patterns, NULL))
            return paste->lines[i].start;
    return NULL;
}

/* It is the last reader, and the only one of these whose failure refuses the whole paste. */
bool mentions_in_manifests(reader_t *reader, mentions_t *mentions)
{
    static const struct {
        const char *patterns;
        const char *format;
        const char *other;
    } formats[] = {
        {MANIFEST_KEYS, "YAML", "the output of SHOW ALL"},
        {"{ \"|[ {", "JSON", "the plain output of lscpu or of SHOW ALL"},
        {"<topology", "hwloc's XML", "the output of lscpu"},
    };

    (void)mentions;
    for (size_t i = 0; i < G_N_ELEMENTS(formats); i++) {
        const char *line = line_with(&reader->paste, formats[i].patterns);

        if (line != NULL)
            return paste_fail(&reader->paste, line, reader->failure, ONLY_THE_PROGRAM,
                              formats[i].format, formats[i].other);
    }
    return true;
}

GArray *block_of_json(const paste_t *paste, size_t line, size_t *last_line)
{
    (void)paste;
    *last_line = line;
    return NULL;
}

bool read_lscpu_json(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    (void)paste, (void)surveys, (void)failure;
    return true;
}

bool read_hwloc_xml(const paste_t *paste, surveys_t *surveys, failure_t *failure)
{
    return read_lscpu_json(paste, surveys, failure);
}

bool survey_host(survey_t *survey, notes_t *notes, failure_t *failure)
{
    (void)survey, (void)notes;
    return fail(failure, FAILURE_INPUT,
                "a page cannot see this host; paste the output of lscpu, or give a shape such as "
                "1x8x2");
}
