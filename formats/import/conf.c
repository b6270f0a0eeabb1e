/*
 * Reads settings. A file that holds only settings is read strictly, with the grammar of
 * postgresql.conf. In any other text, such as an email, we pick out the server's settings and
 * ignore the rest.
 */
#include "formats/import/conf.h"

#include <string.h>

#include "formats/import/includes.h"
#include "scenario/postgres_names.h"

#define TOOL "postgresql.conf"

bool mention_is_wanted(const char *name, const char *value)
{
    setting_id_t id = 0;

    if (setting_find(name, &id))
        return setting_is_of_server(id);
    return parameter_is_translated((conf_line_t){name, value, {0}}) ||
           words_find(INCLUDE_WORDS, name) >= 0;
}

void mentions_add(mentions_t *mentions, const char *name, span_t value, const char *at,
                  bool is_certain)
{
    const mention_t mention = {word_of(name, strlen(name)), paste_unwrap(value.start, value.end),
                               at, is_certain};

    g_array_append_val(mentions->items, mention);
}

static void free_mention(void *mention)
{
    g_free(((mention_t *)mention)->value);
}

static int by_position(const void *a, const void *b)
{
    const char *first = ((const mention_t *)a)->at;
    const char *second = ((const mention_t *)b)->at;

    return (first > second) - (first < second);
}

static includes_t includes_of(const reader_t *reader, notes_t *notes)
{
    return includes_start(reader->findings->host.encoding, &reader->findings->missing, notes);
}

bool read_settings_file(reader_t *reader)
{
    includes_t includes = includes_of(reader, reader->notes);
    finding_t *finding =
        reader_add_at(reader, FINDING_SETTINGS, TOOL, (place_t){reader->source, 1});

    finding->is_file = true;
    if (!conf_file_read(&includes, reader->text, reader->source, &finding->settings,
                        reader->failure))
        return false;
    if (!finding->settings.is_servers)
        finding->tool = "scenario";
    else if (finding->settings.count == 0)
        notes_add(reader->notes, "%s sets nothing that is simulated", reader->source);
    return true;
}

/*
 * Whether the strict reader found every setting that was mentioned. It takes a command above the
 * first setting for a title, and would lose a setting in it.
 */
static bool has_all(const layer_t *layer, const mentions_t *mentions)
{
    for (guint i = 0; i < mentions->items->len; i++) {
        setting_id_t id = 0;

        if (setting_find(g_array_index(mentions->items, mention_t, i).name.text, &id) &&
            layer_find(layer, id) == NULL)
            return false;
    }
    return true;
}

/*
 * Whether to read the text strictly. A text with any of walsim's own settings always is, so that a
 * mistake in it is refused and not skipped.
 */
static bool is_settings_file(const reader_t *reader, const mentions_t *mentions)
{
    includes_t includes = includes_start(reader->findings->host.encoding, &(failure_t){0}, NULL);
    layer_t layer = {0};
    failure_t failure;

    if (reader->findings->count > reader->first || reader->unreadable.count > 0 ||
        mentions->has_manifest)
        return false;
    if (text_has_own_setting(reader->text, scan_find(reader->all, "tps", NULL).start ? "=" : "=|"))
        return true;

    const bool is_read = conf_file_read(&includes, reader->text, reader->source, &layer, &failure);
    const bool is_whole = is_read && (text_has_own_setting(reader->text, ": ") ||
                                      (!mentions->has_table && has_all(&layer, mentions) &&
                                       (layer.count > 0 || layer.is_servers)));
    layer_free(&layer);
    return is_whole || (!is_read && failure.kind == FAILURE_SYSTEM);
}

static bool interpret(const reader_t *reader, conf_line_t parameter, layer_t *layer)
{
    includes_t includes = includes_of(reader, reader->notes);
    setting_id_t id = 0;

    if (setting_find(parameter.name, &id))
        return layer_add(layer, id, parameter.value, parameter.place, reader->failure);
    if (words_find(INCLUDE_WORDS, parameter.name) >= 0)
        return includes.includer.follow(&includes.includer, parameter, layer, reader->failure);
    if (parameter_is_translated(parameter))
        return parameter_translate(parameter, layer, reader->notes, reader->failure);
    return refuse_at(reader->failure, parameter.place, "unknown setting \"%s\"%s", parameter.name,
                     did_you_mean(server_name_slip(parameter.name)).text);
}

/*
 * Returns the finding that a setting at `at` goes into. A run or a table between two settings
 * starts a new finding.
 */
static finding_t *finding_for(reader_t *reader, size_t others, const char *at)
{
    findings_t *findings = reader->findings;
    finding_t *last = findings->count > others ? &findings->items[findings->count - 1] : NULL;
    const int line = paste_place(&reader->paste, at).line;

    for (size_t i = reader->first; last != NULL && i < others; i++)
        if (findings->items[i].place.line > last->place.line &&
            findings->items[i].place.line < line)
            last = NULL;
    return last != NULL ? last : reader_add(reader, FINDING_SETTINGS, TOOL, at);
}

/*
 * PGOPTIONS on a pgbench command line applies only to that run. Returns the run's finding, or NULL
 * if `at` is on any other kind of line.
 */
static finding_t *run_of_options(const reader_t *reader, size_t others, const char *at)
{
    const int line = paste_place(&reader->paste, at).line;
    const char *start = at;
    finding_t *next = NULL;

    while (start > reader->all.start && start[-1] != '\n')
        start--;
    if (!span_has(span_line(start), "PGOPTIONS=") || !span_has(span_line(start), "pgbench") ||
        span_has(span_line(start), "export "))
        return NULL;
    for (size_t i = reader->first; i < others; i++) {
        finding_t *each = &reader->findings->items[i];

        if (each->kind == FINDING_RUN && each->place.line > line &&
            (next == NULL || each->place.line < next->place.line))
            next = each;
    }
    return next;
}

/*
 * Adds a mention to its finding. If the text holds only settings, an invalid value is an error, as
 * it would be for the server. Otherwise it is at most a warning.
 */
static bool add_mention(reader_t *reader, size_t others, const mention_t *mention, bool is_servers)
{
    const size_t count_before = reader->findings->count;
    finding_t *run = run_of_options(reader, others, mention->at);
    layer_t *layer = &(run != NULL ? run : finding_for(reader, others, mention->at))->settings;
    const conf_line_t parameter = {mention->name.text, mention->value,
                                   paste_place(&reader->paste, mention->at)};

    layer->is_servers |= is_servers;
    if (interpret(reader, parameter, layer))
        return true;
    if (reader->findings->count > count_before) {
        layer_free(layer);
        reader->findings->count = count_before;
    }
    if (reader->failure->kind == FAILURE_SYSTEM || (mention->is_certain && others == reader->first))
        return false;
    if (mention->is_certain)
        notes_add(&reader->unreadable, "%s", reader->failure->message);
    return true;
}

bool read_conf(reader_t *reader)
{
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(mention_t));
    mentions_t mentions = {.items = items};
    const size_t others = reader->findings->count;

    g_array_set_clear_func(items, free_mention);
    if (!mentions_in_manifests(reader, &mentions))
        return false;
    mentions_in_tables(reader, &mentions);
    mentions_in_lines(reader, &mentions);
    if (is_settings_file(reader, &mentions))
        return read_settings_file(reader);

    const bool is_servers =
        items->len > 0 &&
        (mentions.is_servers || name_is_server_conf(reader->source) ||
         (!mentions.has_table && text_is_server_conf(reader->text, reader->source)));
    g_array_sort(items, by_position);
    for (guint i = 0; i < items->len; i++)
        if (!add_mention(reader, others, &g_array_index(items, mention_t, i), is_servers))
            return false;
    if (reader->findings->count == others)
        return true;

    includes_t includes = includes_of(reader, reader->notes);
    return auto_conf_read(&includes, reader->text, reader->source,
                          &reader->findings->items[reader->findings->count - 1].settings,
                          reader->failure);
}
