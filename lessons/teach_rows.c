#include "lessons/course.h"

#include "base/io/table_file.h"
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

static bool put_lesson(walsim_table_t *table, const question_t *question, const lesson_t *lesson,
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
        table_put(table, "lesson", cell_text(lesson->name));
        table_put(table, "line", cell_exact(block->place.line));
        table_put(table, "kind", cell_text(kind_name(block->kind)));
        table_put(table, "holds", cell_flag(finding.holds));
        table_put(table, "holds_firmly", cell_flag(finding.is_firm));
        table_put(table, "check", cell_text(block->check));
        table_put(table, "objection", cell_text(finding.holds ? NULL : finding.objection));
        table_put(table, "text", cell_text(text.text));
    }
    return true;
}

bool teach_in_rows(const output_t *out, const question_t *question, const course_t *course,
                   failure_t *failure)
{
    walsim_table_t table = {0};

    for (size_t i = 0; i < course->count; i++) {
        if (!put_lesson(&table, question, course->lessons[i], failure)) {
            table_free(&table);
            return false;
        }
    }
    const bool written = table_write(&table, out->format == FORMAT_JSON ? TABLE_JSON : TABLE_CSV,
                                     out->stream, failure);
    table_free(&table);
    return written;
}
