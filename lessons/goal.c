/* Reading a lesson's goal. Its checks are that the start misses the target, and the solution not.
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

static bool add_check(entry_t *entry, bool is_below)
{
    lesson_t *lesson = entry->lesson;
    block_t *block = last_block(lesson);
    figures_t figures = {.lesson = lesson};
    paragraph_t check = {""};
    check_outcome_t outcome;

    append_text(check.text, sizeof check.text, "%s.%s %c %s",
                lesson->runs[block->runs[0]].name.text, metric_name(lesson->goal.metric),
                is_below ? '<' : '>', lesson->goal.bound);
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
           add_check(entry, !goal->is_ceiling);
}

bool entry_read_solution(entry_t *entry)
{
    if (!is_in_goal(entry->lesson) || entry->lesson->goal.bound == NULL)
        return entry_refuse(entry, "a solution follows the goal's target");
    return read_prose_of_run(entry) && add_check(entry, entry->lesson->goal.is_ceiling);
}
