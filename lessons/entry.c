#include "lessons/entry.h"

#include <stdio.h>
#include <string.h>

#include "base/spelling.h"
#include "lessons/figures.h"
#include "sim/study/study.h"

bool entry_refuse(const entry_t *entry, const char *why)
{
    return fail(entry->failure, FAILURE_INPUT, "%s", why);
}

static bool keep_text(const entry_t *entry, const char **kept)
{
    *kept = pool_copy(&entry->lesson->strings, entry->text);
    return *kept != NULL || fail_no_memory(entry->failure);
}

static bool read_title(entry_t *entry)
{
    return keep_text(entry, &entry->lesson->title);
}

static bool read_summary(entry_t *entry)
{
    return keep_text(entry, &entry->lesson->summary);
}

static bool read_time(const entry_t *entry, const char *name, const char *text, double *time)
{
    const setting_t kind = {.name = name, .type = TYPE_TIME, .min = 1, .max = STUDY_MAX_DURATION};
    return value_parse(&kind, text, time, entry->failure);
}

static bool read_duration(entry_t *entry)
{
    return read_time(entry, "duration", entry->text, &entry->lesson->duration);
}

/* Takes NAME=VALUE off the entry's text. */
static bool take_pair(entry_t *entry, const char **name, char **value)
{
    *value = strsep(&entry->text, " ");
    *name = strsep(value, "=");
    return *value != NULL || fail(entry->failure, FAILURE_INPUT,
                                  "expected NAME=VALUE, without spaces, at \"%s\"", *name);
}

static bool read_assignments(entry_t *entry, layer_t *layer)
{
    while (entry->text != NULL && *entry->text != '\0') {
        const char *name = NULL;
        char *value = NULL;
        setting_id_t id = 0;
        if (!take_pair(entry, &name, &value) || !setting_lookup(name, &id, entry->failure))
            return false;
        if (!layer_add(layer, id, value, entry->place, entry->failure)) {
            entry->place.source = NULL; /* the failure names it already */
            return false;
        }
    }
    return true;
}

static bool read_settings(entry_t *entry)
{
    return read_assignments(entry, &entry->lesson->settings);
}

static bool read_run(entry_t *entry)
{
    lesson_t *lesson = entry->lesson;
    const char *name = entry->argument;
    int earlier = 0;

    if (strspn(name, LETTERS) == 0 || name[strspn(name, NAME_CHARACTERS)] != '\0' ||
        strlen(name) >= sizeof(word_t))
        return entry_refuse(entry, "a run's name is a letter, then letters, digits and _");
    if (lesson_find_run(lesson, name, &earlier, entry->failure))
        return fail(entry->failure, FAILURE_INPUT, "there is already a run called \"%s\"", name);
    if (lesson->run_count == MOST_RUNS)
        return fail(entry->failure, FAILURE_INPUT, "a lesson has at most %d runs", MOST_RUNS);

    lesson_run_t *run = &lesson->runs[lesson->run_count++];
    snprintf(run->name.text, sizeof run->name.text, "%s", name);
    run->settings.origin = ORIGIN_OPTION;
    return read_assignments(entry, &run->settings);
}

static bool last_block_is(const lesson_t *lesson, block_kind_t kind)
{
    return lesson->block_count > 0 && lesson->blocks[lesson->block_count - 1].kind == kind;
}

/* Why a block of this kind cannot come next, or NULL. */
static const char *find_misplacement(const lesson_t *lesson, block_kind_t kind)
{
    if (kind == BLOCK_ASK && lesson->question >= 0)
        return "a lesson has only one question; make this one an exercise";
    if (kind == BLOCK_CHOICE && !last_block_is(lesson, BLOCK_ASK) &&
        !last_block_is(lesson, BLOCK_CHOICE))
        return "a choice follows the question or another choice";
    if (kind == BLOCK_CHOICE && lesson->choice_count == MOST_CHOICES)
        return "the question has too many choices";
    if (kind == BLOCK_CLAIM && lesson->question < 0)
        return "claims come after the question";
    if (kind == BLOCK_ANSWER && !last_block_is(lesson, BLOCK_EXERCISE))
        return "an answer follows an exercise";
    return lesson->block_count == MOST_BLOCKS ? "the lesson has too many entries" : NULL;
}

/* NULL on failure. */
static block_t *add_block(const entry_t *entry)
{
    lesson_t *lesson = entry->lesson;
    const char *misplacement = find_misplacement(lesson, entry->kind);

    if (misplacement != NULL) {
        entry_refuse(entry, misplacement);
        return NULL;
    }
    if (entry->kind == BLOCK_ASK)
        lesson->question = lesson->block_count;
    if (entry->kind == BLOCK_CLAIM && lesson->first_claim < 0)
        lesson->first_claim = lesson->block_count;
    lesson->choice_count += entry->kind == BLOCK_CHOICE;
    lesson->blocks[lesson->block_count] = (block_t){.kind = entry->kind, .place = entry->place};
    return &lesson->blocks[lesson->block_count++];
}

bool entry_read_prose(entry_t *entry)
{
    block_t *block = add_block(entry);
    figures_t figures = {.lesson = entry->lesson};
    paragraph_t paragraph;

    if (block == NULL || !figures_fill(&figures, entry->text, &paragraph, entry->failure))
        return false;
    block->needs = figures.needed;
    block->shows = figures.shown;
    return keep_text(entry, &block->text);
}

static bool read_check(entry_t *entry)
{
    lesson_t *lesson = entry->lesson;
    figures_t figures = {.lesson = lesson};
    check_outcome_t finding;

    if (!last_block_is(lesson, BLOCK_CHOICE) && !last_block_is(lesson, BLOCK_CLAIM) &&
        !last_block_is(lesson, BLOCK_ANSWER))
        return entry_refuse(entry, "a check follows a choice, a claim or an answer");
    block_t *block = &lesson->blocks[lesson->block_count - 1];
    if (block->check != NULL)
        return entry_refuse(entry, "there is a check already; join the two with \"and\"");
    if (!figures_check(&figures, entry->text, &finding, entry->failure))
        return false;
    block->needs |= figures.needed;
    return keep_text(entry, &block->check);
}

/* A chart or the waits, of the runs that the text lists. */
static bool read_comparison(entry_t *entry)
{
    block_t *block = add_block(entry);

    if (block == NULL || (entry->kind == BLOCK_CHART &&
                          !metric_lookup(entry->argument, &block->metric, entry->failure)))
        return false;
    while (entry->text != NULL) {
        int run = 0;
        if (!lesson_find_run(entry->lesson, strsep(&entry->text, " "), &run, entry->failure))
            return false;
        if ((block->needs >> run & 1U) == 0)
            block->runs[block->run_count++] = run;
        block->needs |= 1U << run;
    }
    return true;
}

static bool read_law(entry_t *entry)
{
    lesson_t *lesson = entry->lesson;
    const int law = words_find(LAW_NAMES, entry->argument);

    if (law < 0)
        return fail(entry->failure, FAILURE_INPUT, "a law is %s, not \"%s\"",
                    words_phrase(LAW_NAMES).text, entry->argument);
    if (lesson->law_block != NULL)
        return entry_refuse(entry, "a lesson has only one law");
    if (!read_comparison(entry))
        return false;
    lesson->law = (law_t)law;
    lesson->law_block = &lesson->blocks[lesson->block_count - 1];
    return lesson->law_block->run_count > law + 1 ||
           fail(entry->failure, FAILURE_INPUT, "this law needs at least %d runs", law + 2);
}

static bool read_holders(entry_t *entry)
{
    block_t *block = add_block(entry);
    return block != NULL && lesson_find_run(entry->lesson, entry->text,
                                            &block->runs[block->run_count++], entry->failure);
}

static bool read_window_option(entry_t *entry, recording_options_t *window)
{
    const char *name = NULL;
    char *value = NULL;
    double length = 0;

    if (!take_pair(entry, &name, &value))
        return false;
    if (strcmp(name, "length") == 0) {
        const bool read = read_time(entry, name, value, &length);
        window->length = (picos_t)length * PICOS_PER_NS;
        return read;
    }
    if (strcmp(name, "from") != 0)
        return fail(entry->failure, FAILURE_INPUT, "a timeline takes length and from, not \"%s\"",
                    name);
    window->triggered = true;
    for (window->trigger = 0; window->trigger < TIMELINE_KIND_COUNT; window->trigger++)
        if (value[0] == timeline_kind_letter(window->trigger) && value[1] == '\0')
            return true;
    return fail(entry->failure, FAILURE_INPUT, "\"%s\" is no letter of a timeline's legend", value);
}

static bool read_timeline(entry_t *entry)
{
    block_t *block = add_block(entry);

    if (block == NULL || !lesson_find_run(entry->lesson, strsep(&entry->text, " "),
                                          &block->runs[block->run_count++], entry->failure))
        return false;
    while (entry->text != NULL)
        if (!read_window_option(entry, &block->window))
            return false;
    return true;
}

static const struct {
    const char *name;
    bool (*read)(entry_t *entry);
    block_kind_t kind;    /* if it makes a block */
    const char *argument; /* NULL if it takes none */
} keywords[] = {
    {.name = "title", .read = read_title},
    {.name = "summary", .read = read_summary},
    {.name = "settings", .read = read_settings},
    {.name = "duration", .read = read_duration},
    {.name = "run", .read = read_run, .argument = "NAME"},
    {.name = "check", .read = read_check},
    {"say", entry_read_prose, BLOCK_SAY, NULL},
    {"ask", entry_read_prose, BLOCK_ASK, NULL},
    {"choice", entry_read_prose, BLOCK_CHOICE, NULL},
    {"claim", entry_read_prose, BLOCK_CLAIM, NULL},
    {"exercise", entry_read_prose, BLOCK_EXERCISE, NULL},
    {"answer", entry_read_prose, BLOCK_ANSWER, NULL},
    {"chart", read_comparison, BLOCK_CHART, "COLUMN"},
    {"waits", read_comparison, BLOCK_WAITS, NULL},
    {"holders", read_holders, BLOCK_HOLDERS, NULL},
    {"timeline", read_timeline, BLOCK_TIMELINE, NULL},
    {"law", read_law, BLOCK_LAW, "NAME"},
    {"goal", entry_read_goal, BLOCK_GOAL, "RUN"},
    {.name = "knob", .read = entry_read_knob, .argument = "SETTING"},
    {.name = "target", .read = entry_read_target},
    {.name = "least", .read = entry_read_least},
    {"solution", entry_read_solution, BLOCK_SOLUTION, "RUN"},
};

static bool dispatch(entry_t *entry, const char *keyword)
{
    nearest_t nearest = {.word = keyword};

    for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
        const char *argument = keywords[i].argument;
        nearest_offer(&nearest, keywords[i].name);
        if (!same_name(keyword, keywords[i].name))
            continue;
        if ((argument != NULL) != (*entry->argument != '\0') ||
            (*entry->text == '\0' && keywords[i].read != read_run))
            return fail(entry->failure, FAILURE_INPUT, "expected \"%s%s%s: ...\"", keywords[i].name,
                        argument != NULL ? " " : "", argument != NULL ? argument : "");
        entry->kind = keywords[i].kind;
        return keywords[i].read(entry);
    }
    return fail(entry->failure, FAILURE_INPUT, "unknown keyword \"%s\"%s", keyword,
                nearest.best != NULL ? did_you_mean(nearest.best).text
                                     : "; to go on with the entry above, indent the line");
}

bool entry_read(lesson_t *lesson, char *line, place_t place, failure_t *failure)
{
    char *head = strsep(&line, ":");
    const char *keyword = strsep(&head, " ");

    if (line == NULL) {
        fail(failure, FAILURE_INPUT,
             "expected \"KEYWORD: ...\"; to go on with the entry above, indent the line");
        return fail_at_place(failure, place);
    }
    entry_t entry = {.lesson = lesson,
                     .argument = head != NULL ? head : "",
                     .text = line + strspn(line, " "),
                     .place = place,
                     .failure = failure};
    return dispatch(&entry, keyword) ||
           (entry.place.source != NULL && fail_at_place(failure, entry.place));
}
