/* Parses a workload file into declarations and steps. step_syntax.c has each step's syntax. */
#include "scenario/script.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "scenario/expression.h"
#include "scenario/postgres_names.h"
#include "scenario/scenario_file.h"

enum {
    LONGEST_RECOGNIZED = 256 << 10, /* bytes; a longer text is some tool's log */
};

typedef struct {
    script_t *script;
    const char *at; /* what is left of the line */
    place_t place;
    int open_blocks[WORKLOAD_MAX_DEPTH];
    int depth;
    failure_t *failure;
} reader_t;

static bool take_expression(reader_t *reader, const char **expression)
{
    *expression = reader->at;
    return expression_take(&reader->at, reader->script->uses, reader->failure);
}

static int find_table(const script_t *script, const char *name)
{
    for (int i = 0; i < script->table_count; i++)
        if (same_name(name, script->tables[i].name.text))
            return i;
    return NO_TABLE;
}

static bool take_table(reader_t *reader, int *table)
{
    const word_t name = take_name(&reader->at);
    *table = find_table(reader->script, name.text);
    if (*table != NO_TABLE)
        return true;

    nearest_t nearest = {.word = name.text};
    for (int i = 0; i < reader->script->table_count; i++)
        nearest_offer(&nearest, reader->script->tables[i].name.text);
    return fail(reader->failure, FAILURE_INPUT, "no table \"%s\" is declared above%s", name.text,
                did_you_mean(nearest.best).text);
}

static bool fail_unexpected(const reader_t *reader, const char *text, const char *usage)
{
    if (*text == '\0')
        return fail(reader->failure, FAILURE_INPUT, "something is missing: write %s", usage);
    return fail(reader->failure, FAILURE_INPUT, "unexpected \"%.40s\": write %s", text, usage);
}

static const struct {
    const char *word;
    const char *sizes; /* the size parameters that it accepts */
    const char *usage;
} declarations[] = {
    [DECLARED_TABLE] =
        {"table", "rows pages row-bytes copies hot-rows hot-share skew prune-every",
         "table NAME rows=COUNT pages=COUNT, with either count or both, and "
         "optionally row-bytes=SIZE, prune-every=COUNT, copies=COUNT, hot-rows=COUNT with "
         "hot-share=SHARE, and skew=EXPONENT"},
    [DECLARED_INDEX] = {"index", "pages ends",
                        "index NAME on=TABLE, and optionally pages=COUNT and ends=COUNT"},
    [DECLARED_SEQUENCE] = {"sequence", "copies", "sequence NAME, and optionally copies=COUNT"},
};

static bool check_kind(const reader_t *reader, int table, declared_t wanted)
{
    const script_table_t *found = &reader->script->tables[table];

    return wanted == DECLARED_ANY || found->kind == wanted ||
           fail(reader->failure, FAILURE_INPUT,
                "\"%s\" is declared with \"%s\", but a %s is needed", found->name.text,
                declarations[found->kind].word, declarations[wanted].word);
}

static bool take_property(reader_t *reader, script_table_t *table)
{
    const char *start = reader->at;
    const word_t key = take_name(&reader->at);
    const int size = words_find(
        "rows pages row-bytes copies ends hot-rows hot-share skew prune-every", key.text);

    if (take_symbol(&reader->at, '=')) {
        if (table->kind == DECLARED_INDEX && table->on == NO_TABLE && same_name(key.text, "on"))
            return take_table(reader, &table->on) && check_kind(reader, table->on, DECLARED_TABLE);
        if (words_find(declarations[table->kind].sizes, key.text) >= 0 &&
            table->sizes[size] == NULL)
            return take_expression(reader, &table->sizes[size]);
    }
    return fail_unexpected(reader, start, declarations[table->kind].usage);
}

static bool is_complete(const script_table_t *table)
{
    if (table->kind == DECLARED_TABLE)
        return (table->sizes[SIZE_ROWS] != NULL || table->sizes[SIZE_PAGES] != NULL) &&
               (table->sizes[SIZE_HOT_ROWS] == NULL) == (table->sizes[SIZE_HOT_SHARE] == NULL);
    return table->kind != DECLARED_INDEX || table->on != NO_TABLE;
}

static bool read_declaration(reader_t *reader, declared_t kind)
{
    script_t *script = reader->script;
    script_table_t table = {
        .name = take_name(&reader->at), .kind = kind, .on = NO_TABLE, .place = reader->place};

    if (*table.name.text == '\0')
        return fail_unexpected(reader, reader->at, declarations[kind].usage);
    if (find_table(script, table.name.text) != NO_TABLE)
        return fail(reader->failure, FAILURE_INPUT, "the %s \"%s\" is declared twice",
                    declarations[kind].word, table.name.text);
    if (script->table_count == WORKLOAD_MAX_DECLARED)
        return fail(reader->failure, FAILURE_INPUT,
                    "a workload has at most %d tables, indexes and sequences",
                    WORKLOAD_MAX_DECLARED);

    while (*reader->at != '\0')
        if (!take_property(reader, &table))
            return false;
    if (!is_complete(&table))
        return fail_unexpected(reader, "", declarations[kind].usage);
    script->tables[script->table_count++] = table;
    return true;
}

static bool is_given(const script_step_t *step, step_slot_t slot)
{
    if (slot == SLOT_INDEXED)
        return step->indexed != NULL;
    return slot == SLOT_AMOUNT ? step->amount != NULL : step->table != NO_TABLE;
}

/* Takes `key=` if it is there. Returns the parameter whose value comes next, or NULL. */
static const parameter_t *take_key(reader_t *reader, const script_step_t *step)
{
    const char *value = reader->at;
    const word_t key = take_name(&value);
    const bool keyed = take_symbol(&value, '=');

    for (const parameter_t *parameter = step->syntax->parameters; parameter->slot != SLOT_NONE;
         parameter++) {
        if (is_given(step, parameter->slot) || keyed != (parameter->key != NULL))
            continue;
        if (!keyed)
            return parameter;
        if (same_name(key.text, parameter->key)) {
            reader->at = value;
            return parameter;
        }
    }
    return NULL;
}

static bool take_arguments(reader_t *reader, script_step_t *step)
{
    while (*reader->at != '\0') {
        const parameter_t *parameter = take_key(reader, step);
        if (parameter == NULL)
            return fail_unexpected(reader, reader->at, step->syntax->usage);
        if (parameter->slot == SLOT_TABLE)
            step->pick = parameter->pick;
        if (parameter->slot == SLOT_AMOUNT)
            step->amount_parameter = parameter;
        if (parameter->slot == SLOT_TABLE
                ? !take_table(reader, &step->table)
                : !take_expression(reader,
                                   parameter->slot == SLOT_AMOUNT ? &step->amount : &step->indexed))
            return false;
    }
    for (const parameter_t *parameter = step->syntax->parameters; parameter->slot != SLOT_NONE;
         parameter++)
        if (!parameter->optional && !is_given(step, parameter->slot))
            return fail_unexpected(reader, "", step->syntax->usage);
    return step->table == NO_TABLE || check_kind(reader, step->table, step->syntax->works_on);
}

static bool is_in_choose(const reader_t *reader)
{
    return reader->depth > 0 &&
           reader->script->steps[reader->open_blocks[reader->depth - 1]].syntax->kind ==
               STEP_CHOOSE;
}

static bool read_step(reader_t *reader, const step_syntax_t *syntax)
{
    script_t *script = reader->script;
    script_step_t step = {.syntax = syntax, .table = NO_TABLE, .place = reader->place};

    if (script->step_count == WORKLOAD_MAX_STEPS)
        return fail(reader->failure, FAILURE_INPUT, "a workload has at most %d steps",
                    WORKLOAD_MAX_STEPS);
    if (syntax->is_block && reader->depth == WORKLOAD_MAX_DEPTH)
        return fail(reader->failure, FAILURE_INPUT, "blocks nest at most %d deep",
                    WORKLOAD_MAX_DEPTH);
    if (is_in_choose(reader) != (syntax->kind == STEP_CASE))
        return fail(reader->failure, FAILURE_INPUT, "%s",
                    syntax->kind == STEP_CASE ? "a case must be directly inside a choose block"
                                              : "a choose block holds only case blocks");
    if (!take_arguments(reader, &step))
        return false;
    if (syntax->is_block)
        reader->open_blocks[reader->depth++] = script->step_count;
    script->steps[script->step_count++] = step;
    return true;
}

static bool read_end(reader_t *reader)
{
    if (*reader->at != '\0')
        return fail_unexpected(reader, reader->at, "end");
    if (reader->depth == 0)
        return fail(reader->failure, FAILURE_INPUT, "there is no block for this \"end\" to close");

    const int start = reader->open_blocks[--reader->depth];
    script_step_t *block = &reader->script->steps[start];
    block->body = reader->script->step_count - start - 1;
    return block->body > 0 ||
           fail(reader->failure, FAILURE_INPUT, "the %s block has no steps", block->syntax->name);
}

static bool read_line(reader_t *reader)
{
    const char *line = reader->at;
    const word_t word = take_name(&reader->at);
    const step_syntax_t *syntax = step_syntax_find(word.text);

    if (syntax != NULL)
        return read_step(reader, syntax);
    for (declared_t kind = DECLARED_TABLE; kind <= DECLARED_SEQUENCE; kind++)
        if (same_name(word.text, declarations[kind].word))
            return read_declaration(reader, kind);
    if (same_name(word.text, "end"))
        return read_end(reader);
    if (*word.text == '\0')
        return fail(reader->failure, FAILURE_INPUT,
                    "expected a step or \"name = value\", not \"%.60s\"", line);
    return fail(reader->failure, FAILURE_INPUT, "unknown step \"%s\"%s", word.text,
                did_you_mean(step_syntax_nearest(word.text)).text);
}

static bool is_assignment(const char *text)
{
    const word_t name = take_name(&text);
    return *text == '=' && step_syntax_find(name.text) == NULL;
}

/*
 * Settings are read first, so that a newer file is refused for its format_version and not for a
 * step that this version lacks.
 */
static bool read_settings(const statements_t *all, preset_t *workload, notes_t *notes,
                          failure_t *failure)
{
    statements_t assignments = {.items = calloc(all->count + 1, sizeof(statement_t))};
    if (assignments.items == NULL)
        return fail_no_memory(failure);
    for (size_t i = 0; i < all->count; i++)
        if (is_assignment(all->items[i].text))
            assignments.items[assignments.count++] = all->items[i];

    const bool ok = scenario_file_read(&assignments, &workload->settings, &workload->description,
                                       notes, failure);
    statements_free(&assignments);
    return ok;
}

static bool read_steps(script_t *script, failure_t *failure)
{
    reader_t reader = {.script = script, .failure = failure};

    for (size_t i = 0; i < script->statements.count; i++) {
        reader.at = script->statements.items[i].text;
        reader.place = script->statements.items[i].place;
        if (!is_assignment(reader.at) && !read_line(&reader))
            return fail_at_place(failure, reader.place);
    }
    if (reader.depth > 0) {
        const script_step_t *block = &script->steps[reader.open_blocks[reader.depth - 1]];
        return refuse_at(failure, block->place, "the %s block has no \"end\"", block->syntax->name);
    }
    return script->step_count > 0 ||
           fail(failure, FAILURE_INPUT, "%s: the workload has no steps", script->source);
}

bool script_read(const text_t *text, const char *source, preset_t *workload, notes_t *notes,
                 failure_t *failure)
{
    script_t *script = workload->script = calloc(1, sizeof *script);
    if (script == NULL)
        return fail_no_memory(failure);
    script->source = strdup(source);
    if (script->source == NULL)
        return fail_no_memory(failure);
    return statements_split(text, script->source, &script->statements, failure) &&
           read_settings(&script->statements, workload, notes, failure) &&
           read_steps(script, failure);
}

static bool may_be_sql(const char *line)
{
    return !islower((unsigned char)*line) || strstr(line, "()") != NULL ||
           strstr(line, " from ") != NULL || strstr(line, " into ") != NULL ||
           strstr(line, " set ") != NULL;
}

/* The steps' words are common in SQL and in prose, so one line that has one proves nothing. */
static bool is_mostly_steps(const statements_t *statements)
{
    size_t steps = 0;
    size_t others = 0;

    for (size_t i = 0; i < statements->count; i++) {
        const char *line = statements->items[i].text;
        const word_t word = take_name(&(const char *){line});
        const bool is_step = step_syntax_find(word.text) != NULL ||
                             words_find("table index sequence end", word.text) >= 0;

        if (is_assignment(line))
            others += is_postgres_name(word.text);
        else
            ++*(is_step && !may_be_sql(line) ? &steps : &others);
    }
    return steps > others + 1;
}

bool script_recognize(const text_t *text, const char *source, bool *is_workload, failure_t *failure)
{
    const char *ending = strrchr(source, '.');
    preset_t workload = {0};
    failure_t problem = {0};

    *is_workload = ending != NULL && strcmp(ending, ".workload") == 0;
    if (*is_workload || text->length == 0 || text->length > LONGEST_RECOGNIZED)
        return true;

    const bool is_read = script_read(text, source, &workload, NULL, &problem);
    const bool lacks_memory = !is_read && problem.kind == FAILURE_SYSTEM;
    *is_workload = is_read || (!lacks_memory && is_mostly_steps(&workload.script->statements));
    script_free(workload.script);
    layer_free(&workload.settings);
    return !lacks_memory || fail_no_memory(failure);
}

bool script_uses(const script_t *script, setting_id_t id)
{
    return script->uses[id];
}

bool script_has_step(const script_t *script, step_kind_t kind)
{
    for (int i = 0; i < script->step_count; i++)
        if (script->steps[i].syntax->kind == kind)
            return true;
    return false;
}

bool script_is_microbenchmark(const script_t *script)
{
    return script->step_count == 1 &&
           (script_has_step(script, STEP_ATOMIC_ADD) || script_has_step(script, STEP_SPIN_LOCK));
}

void script_free(script_t *script)
{
    if (script == NULL)
        return;
    statements_free(&script->statements);
    free(script->source);
    free(script);
}
