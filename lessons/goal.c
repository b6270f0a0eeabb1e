/*
 * Reading a lesson's goal. Its checks are that the start misses the target, and that the solution
 * meets it. If a knob is to be as low as it can, each of its lower values must miss too.
 */
#include <string.h>

#include "base/spelling.h"
#include "lessons/entry.h"
#include "lessons/figures.h"

static block_t *last_block(lesson_t *lesson)
{
    return &lesson->blocks[lesson->block_count - 1];
}

static bool is_in_goal(lesson_t *lesson)
{
    return lesson->block_count > 0 && last_block(lesson)->kind == BLOCK_GOAL;
}

static bool read_prose_of_run(entry_t *entry)
{
    if (!entry_read_prose(entry))
        return false;
    block_t *block = last_block(entry->lesson);
    return lesson_find_run(entry->lesson, entry->argument, &block->runs[block->run_count++],
                           entry->failure);
}

/* Adds to the last block's check that a run meets the target, or that it does not. */
static bool add_check(entry_t *entry, int run, bool meets)
{
    lesson_t *lesson = entry->lesson;
    block_t *block = last_block(lesson);
    figures_t figures = {.lesson = lesson};
    paragraph_t check = {""};
    check_outcome_t outcome;

    if (block->check != NULL)
        append_text(check.text, sizeof check.text, "%s and ", block->check);
    append_text(check.text, sizeof check.text, "%s.%s %c %s", lesson->runs[run].name.text,
                metric_name(lesson->goal.metric), meets == lesson->goal.is_ceiling ? '<' : '>',
                lesson->goal.bound);
    if (strlen(check.text) >= PARAGRAPH_SIZE)
        return entry_refuse(entry, "the target is too long to be checked for every value");
    if (!figures_check(&figures, check.text, &outcome, entry->failure))
        return false;
    block->needs |= figures.needed;
    block->check = pool_copy(&lesson->strings, check.text);
    return block->check != NULL || fail_no_memory(entry->failure);
}

bool entry_read_goal(entry_t *entry)
{
    if (is_in_goal(entry->lesson) || entry->lesson->goal.knob_count > 0)
        return entry_refuse(entry, "a lesson has only one goal");
    return read_prose_of_run(entry);
}

bool entry_read_knob(entry_t *entry)
{
    lesson_goal_t *goal = &entry->lesson->goal;

    if (!is_in_goal(entry->lesson))
        return entry_refuse(entry, "a knob follows the goal");
    if (goal->knob_count == MOST_KNOBS)
        return fail(entry->failure, FAILURE_INPUT, "a goal has at most %d knobs", MOST_KNOBS);
    if (!variation_read("knob", entry->argument, entry->text, &goal->knobs[goal->knob_count],
                        entry->failure))
        return false;
    goal->knob_count++;
    return true;
}

bool entry_read_target(entry_t *entry)
{
    lesson_t *lesson = entry->lesson;
    lesson_goal_t *goal = &lesson->goal;
    const word_t column = word_of(entry->text, strspn(entry->text, NAME_CHARACTERS));
    const char *sign = entry->text + strlen(column.text);
    double value = 0;

    sign += strspn(sign, " ");
    if (!is_in_goal(lesson) || goal->knob_count == 0 || goal->bound != NULL)
        return entry_refuse(entry, "one target follows the goal's knobs");
    if (*sign != '<' && *sign != '>')
        return entry_refuse(entry, "expected \"target: COLUMN > ...\" or \"target: COLUMN < ...\"");
    goal->is_ceiling = *sign == '<';
    goal->bound = pool_copy(&lesson->strings, sign + 1 + strspn(sign + 1, " "));
    if (goal->bound == NULL)
        return fail_no_memory(entry->failure);
    return metric_lookup(column.text, &goal->metric, entry->failure) &&
           figures_value(&(figures_t){.lesson = lesson}, goal->bound, &value, entry->failure) &&
           add_check(entry, last_block(lesson)->runs[0], false);
}

bool entry_read_least(entry_t *entry)
{
    lesson_goal_t *goal = &entry->lesson->goal;

    if (!is_in_goal(entry->lesson) || goal->bound == NULL || goal->least != NULL)
        return entry_refuse(entry, "one \"least:\" may follow the goal's target");
    if (goal->knob_count > 1 || !same_name(entry->text, setting(goal->knobs->id)->name) ||
        setting(goal->knobs->id)->type == TYPE_NAME)
        return entry_refuse(entry, "\"least:\" names the goal's only knob, which must be a number");
    goal->least = goal->knobs;
    return true;
}

/* Adds a run that is the solution with one more assignment, and the check that it misses. */
static bool add_lower_run(entry_t *entry, const lesson_run_t *solution, const assignment_t *lower)
{
    lesson_t *lesson = entry->lesson;

    if (lesson->run_count == MOST_RUNS)
        return fail(entry->failure, FAILURE_INPUT,
                    "a lesson has at most %d runs, and \"least:\" takes one for each lower value",
                    MOST_RUNS);

    lesson_run_t *run = &lesson->runs[lesson->run_count++];
    append_text(run->name.text, sizeof run->name.text, "%.40s_with_value_%d", solution->name.text,
                (int)(lower - lesson->goal.least->values.assignments) + 1);
    run->settings.origin = ORIGIN_OPTION;
    for (size_t i = 0; i < solution->settings.count; i++)
        if (!layer_append(&run->settings, solution->settings.assignments[i], entry->failure))
            return false;
    return layer_append(&run->settings, *lower, entry->failure) &&
           add_check(entry, lesson->run_count - 1, false);
}

static bool check_lower_values(entry_t *entry, const lesson_run_t *solution)
{
    const variation_t *knob = entry->lesson->goal.least;
    const assignment_t *chosen = layer_find(&solution->settings, knob->id);

    if (chosen == NULL)
        return fail(entry->failure, FAILURE_INPUT, "the run %s must set %s, which is to be least",
                    solution->name.text, setting(knob->id)->name);
    for (size_t i = 0; i < knob->values.count; i++)
        if (knob->values.assignments[i].value < chosen->value &&
            !add_lower_run(entry, solution, &knob->values.assignments[i]))
            return false;
    return true;
}

bool entry_read_solution(entry_t *entry)
{
    lesson_t *lesson = entry->lesson;

    if (!is_in_goal(lesson) || lesson->goal.bound == NULL)
        return entry_refuse(entry, "a solution follows the goal's target");
    return read_prose_of_run(entry) && add_check(entry, last_block(lesson)->runs[0], true) &&
           (lesson->goal.least == NULL ||
            check_lower_values(entry, &lesson->runs[last_block(lesson)->runs[0]]));
}
