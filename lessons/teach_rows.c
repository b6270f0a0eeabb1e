#include "lessons/teach.h"

#include "lessons/attempt.h"

static const char *kind_name(block_kind_t kind)
{
    if (kind == BLOCK_CHOICE)
        return "choice";
    if (kind == BLOCK_CLAIM)
        return "claim";
    if (kind == BLOCK_GOAL || kind == BLOCK_SOLUTION)
        return kind == BLOCK_GOAL ? "goal" : "solution";
    return kind == BLOCK_ANSWER ? "answer" : NULL;
}

static bool put_lesson(output_table_t *table, const question_t *question, const lesson_t *lesson,
                       failure_t *failure)
{
    attempt_t attempt;

    if (!attempt_begin(&attempt, question, lesson, failure))
        return false;
    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++) {
        paragraph_t text;
        check_outcome_t finding;

        if (kind_name(block->kind) == NULL)
            continue;
        if (!attempt_check(&attempt, block, &finding, failure) ||
            !attempt_text(&attempt, block, &text, failure))
            return false;
        table_add_row(table);
        table_put(table, "lesson", NULL, cell_text(lesson->name));
        table_put(table, "line", NULL, cell_exact(block->place.line));
        table_put(table, "kind", NULL, cell_text(kind_name(block->kind)));
        table_put(table, "holds", NULL, cell_flag(finding.holds));
        table_put(table, "check", NULL, cell_text(block->check));
        table_put(table, "objection", NULL, cell_text(finding.holds ? NULL : finding.objection));
        table_put(table, "text", NULL, cell_text(text.text));
    }
    return true;
}

bool teach_in_rows(const output_t *out, const question_t *question, const course_t *course,
                   failure_t *failure)
{
    output_table_t table = {0};

    for (size_t i = 0; i < course->count; i++) {
        if (!put_lesson(&table, question, course->lessons[i], failure)) {
            table_free(&table);
            return false;
        }
    }
    return print_table(out, &table, failure);
}
