/* Splits a recipe into its parts, and substitutes the workload's settings. See recipe.h. */
#include "calibrate/measure/recipe.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "base/words.h"
#include "scenario/layer.h"

#define PART_NAMES "transaction builtin initialize set-up reset"

/* If the line is a heading, sets `part`. A comment that looks like a misspelt one is an error. */
static bool read_heading(const char *line, recipe_part_t *part, failure_t *failure)
{
    char name[32];
    char bracket[2];
    if (strncmp(line, "-- [", 4) != 0 || sscanf(line + 4, "%31[^]\n]%1[]]", name, bracket) != 2)
        return true;
    const int index = words_find(PART_NAMES, name);
    const word_t nearest = words_nearest(PART_NAMES, name);
    if (index >= 0)
        *part = (recipe_part_t)index;
    return index >= 0 || nearest.text[0] == '\0' ||
           fail(failure, FAILURE_INPUT, "unknown part [%s]%s", name,
                did_you_mean(nearest.text).text);
}

/* Copies a line, replacing ${NAME} if NAME is a workload setting. Other braces are left alone. */
static void expand_line(const char *line, const char *end, const scenario_t *scenario,
                        recipe_t *recipe, GString *part)
{
    while (line < end) {
        char name[32];
        char brace[2];
        setting_id_t id = SETTING_COUNT;
        if (strncmp(line, "${", 2) == 0 && sscanf(line + 2, "%31[a-z_]%1[}]", name, brace) == 2 &&
            setting_find(name, &id) && setting(id)->group == GROUP_WORKLOAD) {
            g_string_append_printf(part, "%.0f", scenario->value[id]);
            recipe->uses[id] = true;
            line += strlen("${}") + strlen(name);
        } else {
            g_string_append_c(part, *line++);
        }
    }
}

/* In [initialize], two dashes followed by a letter start an option and not a comment. */
static bool is_blank_or_comment(const char *line, recipe_part_t part)
{
    line += strspn(line, " \t");
    if (strncmp(line, "--", 2) == 0)
        return part != PART_INITIALIZE || line[2] < 'a' || line[2] > 'z';
    return *line == '\n' || *line == '\0';
}

static bool split(const text_t *text, const char *source, const scenario_t *scenario,
                  recipe_t *recipe, failure_t *failure)
{
    GString *parts[RECIPE_PARTS];
    bool has_content[RECIPE_PARTS] = {false};
    for (int i = 0; i < RECIPE_PARTS; i++)
        parts[i] = g_string_new("");

    recipe_part_t part = PART_TRANSACTION;
    place_t place = {source, 1};
    bool ok = true;
    for (const char *line = text->bytes; ok && *line != '\0'; place.line++) {
        const char *end = line + strcspn(line, "\n");
        const bool is_content = !is_blank_or_comment(line, part);
        ok = read_heading(line, &part, failure) || fail_at_place(failure, place);
        if (is_content || (part != PART_BUILTIN && part != PART_INITIALIZE))
            expand_line(line, end, scenario, recipe, parts[part]);
        has_content[part] |= is_content;
        for (int i = 0; i < RECIPE_PARTS; i++)
            g_string_append_c(parts[i], '\n');
        line = end + (*end == '\n');
    }
    for (int i = 0; i < RECIPE_PARTS; i++)
        recipe->part[i] = g_string_free(parts[i], !has_content[i]);
    return ok;
}

bool recipe_parse(const text_t *text, const char *source, const scenario_t *scenario,
                  recipe_t *recipe, failure_t *failure)
{
    *recipe = (recipe_t){0};
    if (!split(text, source, scenario, recipe, failure))
        return false;
    if (recipe->part[PART_TRANSACTION] == NULL && recipe->part[PART_BUILTIN] == NULL)
        return fail(failure, FAILURE_INPUT,
                    "%s: no statement to measure; expected a pgbench script", source);
    if (recipe->part[PART_TRANSACTION] != NULL && recipe->part[PART_BUILTIN] != NULL)
        return fail(failure, FAILURE_INPUT, "%s: both a transaction and a [builtin]; keep one",
                    source);
    return true;
}

bool recipe_creates(const recipe_t *recipe)
{
    return recipe->part[PART_INITIALIZE] != NULL || recipe->part[PART_SET_UP] != NULL;
}

char *recipe_commit_level(const recipe_t *recipe)
{
    g_autoptr(GRegex) regex = g_regex_new(
        "(?:^|;)\\s*set\\s+(?:local\\s+|session\\s+)?synchronous_commit\\s*(?:=|to)\\s*'?"
        "(on|off|true|false|yes|no|0|1|local|remote_write|remote_apply)\\b",
        G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    const char *script = recipe->part[PART_TRANSACTION];

    return script != NULL && g_regex_match(regex, script, 0, &match) ? g_match_info_fetch(match, 1)
                                                                     : NULL;
}

bool recipe_same_tables(const recipe_t *a, const recipe_t *b)
{
    return g_strcmp0(a->part[PART_INITIALIZE], b->part[PART_INITIALIZE]) == 0 &&
           g_strcmp0(a->part[PART_SET_UP], b->part[PART_SET_UP]) == 0;
}

void recipe_free(recipe_t *recipe)
{
    for (recipe_part_t part = 0; part < RECIPE_PARTS; part++)
        g_free(recipe->part[part]);
    *recipe = (recipe_t){0};
}
