/*
 * walsim_understand. The text is read as --scenario would read it, and is then written anew from
 * what was read. So nothing that walsim passed over can be in the result.
 */
#include <string.h>

#include "api/columns.h"
#include "api/summary.h"
#include "base/c_locale.h"
#include "base/capture.h"
#include "formats/import/import.h"
#include "formats/topology/topology.h"
#include "scenario/postgres_names.h"
#include "scenario/script.h"
#include "scenario/server_conf.h"

/* What a fit's own machine or workload is called if its file cannot be found. */
static const char *const stand_ins[PRESET_KIND_COUNT] = {
    [PRESET_MACHINE] = "pasted.machine", [PRESET_WORKLOAD] = "pasted.workload"};

typedef struct {
    walsim_t *walsim;
    const char *source;
    text_t text;
    statements_t statements;
    layer_t layer;
    const char *lacking[PRESET_KIND_COUNT]; /* the names of such files, or NULL */
    answer_t *answer;
    failure_t *failure;
} reading_t;

static bool put_workload(const reading_t *reading)
{
    preset_t workload = {0};
    capture_t capture;
    const bool is_read = script_read(&reading->text, reading->source, &workload,
                                     &reading->walsim->notes, reading->failure);

    script_free(workload.script);
    layer_free(&workload.settings);
    if (!is_read || !capture_open(&capture, reading->failure))
        return false;
    /* A workload may hold PostgreSQL's other settings, which are passed over. */
    for (size_t i = 0; i < reading->statements.count; i++) {
        const char *line = reading->statements.items[i].text;
        const char *rest = line;
        const word_t name = take_name(&rest);

        if (*rest != '=' || !is_postgres_name(name.text) ||
            setting_find(name.text, &(setting_id_t){0}))
            fprintf(capture.stream, "%s\n", line);
    }
    return capture_put(&capture, answer_summary(reading->answer), "workload", reading->failure);
}

static bool find_lacking(reading_t *reading, preset_kind_t kind)
{
    const assignment_t *given =
        layer_find(&reading->layer, kind == PRESET_MACHINE ? SETTING_MACHINE : SETTING_WORKLOAD);

    if (given == NULL || catalog_get(reading->walsim->catalog, kind, given->name, given->place,
                                     reading->failure) != NULL)
        return true;
    reading->lacking[kind] = given->name;
    return reading->failure->kind == FAILURE_INPUT;
}

static const char *name_to_write(const reading_t *reading, const char *name)
{
    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++)
        if (reading->lacking[kind] != NULL && strcmp(name, reading->lacking[kind]) == 0)
            return stand_ins[kind];
    return name;
}

/* A word such as "try", which is only read as "off", is kept, so that its warning is too. */
static value_text_t spell_value(const assignment_t *given)
{
    value_text_t text = assignment_format(given);

    if (given->read_as_off)
        snprintf(text.text, sizeof text.text, "%.20s",
                 words_at(setting(given->id)->also_off, 0).text);
    return text;
}

/* Of a comment, only the words that say how a fit came by a cost have a meaning. */
static void write_assignment(const reading_t *reading, const assignment_t *given, FILE *stream)
{
    const word_t remark = word_of(given->comment, strcspn(given->comment, ":"));

    fprintf(stream, "%s = ", setting(given->id)->name);
    if (setting(given->id)->type == TYPE_NAME)
        owner_write(name_to_write(reading, given->name), stream);
    else
        fputs(given->name != NULL ? given->name : spell_value(given).text, stream);
    fprintf(stream, words_find("given unseen", remark.text) >= 0 ? "  # %s\n" : "\n", remark.text);
}

static void write_sections(const reading_t *reading, FILE *stream)
{
    const layer_t *layer = &reading->layer;
    section_t section = {SECTION_NONE, ""};

    for (const assignment_t *each = layer->assignments; each < layer->assignments + layer->count;
         each++) {
        if (each->section.kind == SECTION_NONE)
            continue;
        if (each->section.kind != section.kind || strcmp(each->section.name, section.name) != 0) {
            section = each->section;
            fputs(section.kind == SECTION_MACHINE ? "[machine " : "[workload ", stream);
            owner_write(name_to_write(reading, section.name), stream);
            fputs("]\n", stream);
        }
        write_assignment(reading, each, stream);
    }
}

/* An entry of [uncertainty] may end with the name of a machine or a workload, perhaps in quotes. */
static void write_entry(const reading_t *reading, const char *line, FILE *stream)
{
    const size_t quoted = line[strlen(line) - 1] == '\'';

    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++) {
        const char *name = reading->lacking[kind];
        const size_t length = name != NULL ? strlen(name) + 2 * quoted : SIZE_MAX;
        const int before = (int)(strlen(line) - length);

        if (length < strlen(line) && line[before - 1] == ' ' &&
            strncmp(line + before + quoted, name, strlen(name)) == 0) {
            fprintf(stream, "%.*s%s\n", before, line, stand_ins[kind]);
            return;
        }
    }
    fprintf(stream, "%s\n", line);
}

static bool begins_appendix(const char *line)
{
    return take_symbol(&line, '[') &&
           words_find("uncertainty observed", take_name(&line).text) >= 0;
}

/* The readers of these sections pass over lines that they do not know, so those must not be kept.
 */
static bool write_appendices(const reading_t *reading, FILE *stream)
{
    const statements_t *all = &reading->statements;
    bool is_inside = false;

    for (const statement_t *each = all->items; each < all->items + all->count; each++) {
        const word_t name = take_name(&(const char *){each->text});

        is_inside = *each->text == '[' ? begins_appendix(each->text) : is_inside;
        if (is_inside &&
            (is_postgres_name(name.text) || setting_find(name.text, &(setting_id_t){0})))
            return refuse_at(reading->failure, each->place,
                             "%s would have no effect after the end of a fit or an observation; "
                             "give the two texts one at a time",
                             name.text);
        if (is_inside && *each->text == '[')
            fprintf(stream, "[%s]\n",
                    take_name(&(const char *){each->text + strspn(each->text, "[ ")}).text);
        else if (is_inside && (uncertainty_has_entry(name.text) || observed_has_entry(name.text)))
            write_entry(reading, each->text, stream);
    }
    return true;
}

/* Whether the text has sections, or an appendix, so that it means more than a list of settings. */
static bool is_whole_file(const reading_t *reading)
{
    for (size_t i = 0; i < reading->layer.count; i++)
        if (reading->layer.assignments[i].section.kind != SECTION_NONE)
            return true;
    for (size_t i = 0; i < reading->statements.count; i++)
        if (begins_appendix(reading->statements.items[i].text))
            return true;
    return false;
}

static bool has_shape(const layer_t *layer)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting_is_of_shape(id) && layer_find(layer, id) != NULL)
            return true;
    return false;
}

static bool is_of_machine(setting_id_t id)
{
    return id == SETTING_MACHINE || setting(id)->group == GROUP_MACHINE;
}

static bool put_machine(const reading_t *reading)
{
    capture_t capture;

    if (!capture_open(&capture, reading->failure))
        return false;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (is_of_machine(id) && layer_find(&reading->layer, id) != NULL)
            write_assignment(reading, layer_find(&reading->layer, id), capture.stream);
    return capture_put(&capture, answer_summary(reading->answer), "machine", reading->failure);
}

/* A row for each setting, and a scenario file of those that the text itself has. */
static bool put_scenario_file(const reading_t *reading, bool is_whole, bool has_machine)
{
    const bool takes_defaults = reading->layer.is_servers && !is_whole;
    capture_t capture;

    if (!capture_open(&capture, reading->failure))
        return false;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = layer_find(&reading->layer, id);
        const assignment_t *taken = given == NULL && takes_defaults ? server_default(id) : given;

        if (taken == NULL || (has_machine && is_of_machine(id)))
            continue;
        if (given != NULL)
            write_assignment(reading, given, capture.stream);
        table_add_row(reading->answer);
        table_put(reading->answer, "name", cell_text(setting(id)->name));
        table_put(reading->answer, "value",
                  taken->name != NULL ? cell_text(name_to_write(reading, taken->name))
                                      : cell_text(spell_value(taken).text));
        table_put(reading->answer, "default", cell_flag(given == NULL));
    }
    write_sections(reading, capture.stream);

    const bool is_written = write_appendices(reading, capture.stream);
    return capture_put(&capture, answer_summary(reading->answer), "scenario", reading->failure) &&
           is_written;
}

static bool put_settings_found(reading_t *reading)
{
    walsim_table_t *summary = answer_summary(reading->answer);

    if (!import_settings(&reading->text, reading->source, &reading->walsim->host, &reading->layer,
                         &reading->walsim->notes, reading->failure) ||
        !find_lacking(reading, PRESET_MACHINE) || !find_lacking(reading, PRESET_WORKLOAD))
        return false;

    const bool is_whole = is_whole_file(reading);
    const bool has_machine = !is_whole && has_shape(&reading->layer);
    table_put(summary, "has_sections", cell_flag(is_whole));
    return (!has_machine || put_machine(reading)) &&
           put_scenario_file(reading, is_whole, has_machine);
}

static bool understand(reading_t *reading, const char *text)
{
    bool is_workload = false;

    return text_decode(text, strlen(text), NULL, reading->source, &reading->text,
                       reading->failure) &&
           statements_split(&reading->text, reading->source, &reading->statements,
                            reading->failure) &&
           script_recognize(&reading->text, reading->source, &is_workload, reading->failure) &&
           (is_workload ? put_workload(reading) : put_settings_found(reading)) &&
           (table_is_whole(reading->answer) || fail_no_memory(reading->failure));
}

walsim_answer_t *walsim_understand(walsim_t *walsim, const char *name, const char *text,
                                   walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!handle_exists(walsim, failure))
        return NULL;
    if (name == NULL || text == NULL) {
        fail(failure, FAILURE_INPUT, "walsim_understand needs a name and a text");
        return NULL;
    }

    reading_t reading = {walsim, name, .layer = {.origin = ORIGIN_FILE},
                         .answer = calloc(1, sizeof(answer_t)), .failure = failure};
    const locale_t before = c_locale_enter();
    const bool is_understood =
        reading.answer != NULL ? understand(&reading, text) : fail_no_memory(failure);
    c_locale_leave(before);
    flush_warnings(walsim);
    notes_free(&walsim->notes);
    layer_free(&reading.layer);
    statements_free(&reading.statements);
    text_free(&reading.text);
    if (is_understood)
        return reading.answer;
    walsim_answer_free(reading.answer);
    return NULL;
}
