#include "lessons/html.h"

#include <inttypes.h>

#include "lessons/course.h"
#include "render/page/markup.h"

/* `open` and `close` are markup. */
static bool write_text(lesson_writer_t *writer, const block_t *block, const char *open,
                       const char *close)
{
    paragraph_t text;

    if (!attempt_text(&writer->attempt, block, &text, writer->failure))
        return false;
    fputs(open, writer->stream);
    markup_prose(writer->stream, text.text);
    fputs(close, writer->stream);
    return true;
}

bool write_statement_html(lesson_writer_t *writer, const block_t *block)
{
    check_outcome_t finding;

    if (!attempt_check(&writer->attempt, block, &finding, writer->failure))
        return false;
    if (!finding.holds) {
        markup(writer->stream, "<p class=\"warning\"><strong>" DOES_NOT_HOLD "</strong> ");
        markup_prose(writer->stream, finding.objection);
        markup(writer->stream, ".</p>\n");
    }
    return write_text(writer, block, "<p>", "</p>\n");
}

/* After the last choice, the rest of the lesson is folded away. */
static bool write_choice(lesson_writer_t *writer, const block_t *block)
{
    const lesson_t *lesson = writer->attempt.lesson;
    const int index = (int)(block - lesson->blocks) - lesson->question - 1;

    markup(writer->stream,
           "<label><input type=\"radio\" name=\"prediction-%zu\" value=\"%d\"> <span>(%s) ",
           writer->number, index, (char[]){(char)('a' + index), '\0'});
    if (!write_text(writer, block, "", "</span></label>\n"))
        return false;
    if (index + 1 == lesson->choice_count)
        markup(writer->stream, "</fieldset>\n<details class=\"lesson\"><summary "
                               "class=\"button\">See what the simulation does</summary>\n");
    return true;
}

static bool write_verdict(lesson_writer_t *writer)
{
    int right = NO_CHOICE;
    paragraph_t sentence;

    if (!attempt_verdict(&writer->attempt, &right, &sentence, writer->failure))
        return false;
    markup(writer->stream, "<p class=\"verdict\" data-right=\"%d\">", right);
    markup_prose(writer->stream, sentence.text);
    markup(writer->stream, "</p>\n");
    return true;
}

/* The solution or the answer that follows a block, folded. */
static bool write_answer(lesson_writer_t *writer, const block_t *block, const char *title)
{
    if (!writer->has_answers)
        return true;
    markup(writer->stream, "<details class=\"solved\"><summary>%s</summary>\n", title);

    const bool written = write_statement_html(writer, block + 1);
    markup(writer->stream, "</details>\n");
    return written;
}

static bool write_goal(lesson_writer_t *writer, const block_t *block)
{
    markup(writer->stream, "<div class=\"card goal\">\n<h%d>Your turn</h%d>\n", writer->level + 1,
           writer->level + 1);

    const bool written = write_statement_html(writer, block) && write_goal_trial(writer, block) &&
                         write_answer(writer, block, "A solution");
    markup(writer->stream, "</div>\n");
    return written;
}

static bool write_exercise(lesson_writer_t *writer, const block_t *block)
{
    markup(writer->stream, "<div class=\"exercise\">\n<p><strong>%zu.%d</strong> ", writer->number,
           ++writer->exercises);

    const bool written = write_text(writer, block, "", "</p>\n") &&
                         write_exercise_trial(writer, block) &&
                         write_answer(writer, block, "Answer");
    markup(writer->stream, "</div>\n");
    return written;
}

static bool write_block(lesson_writer_t *writer, const block_t *block)
{
    switch (block->kind) {
    case BLOCK_ASK:
        return write_text(writer, block,
                          "<fieldset class=\"card question\"><legend><strong>Predict.</strong> ",
                          "</legend>\n");
    case BLOCK_CHOICE:
        return write_choice(writer, block);
    case BLOCK_GOAL:
        return write_goal(writer, block);
    case BLOCK_EXERCISE:
        if (writer->exercises == 0)
            markup(writer->stream, "<h%d class=\"exercises\">Exercises</h%d>\n", writer->level + 1,
                   writer->level + 1);
        return write_exercise(writer, block);
    case BLOCK_SOLUTION:
    case BLOCK_ANSWER:
        return true;
    default:
        return (block->text != NULL ? write_statement_html : write_picture_html)(writer, block);
    }
}

phrase_t progress_key(const question_t *question, const lesson_t *lesson)
{
    phrase_t key = {""};

    append_text(key.text, sizeof key.text, "walsim %s %" PRIu64, lesson->name,
                question->study.seed);
    return key;
}

bool write_lesson_html(lesson_writer_t *writer)
{
    const lesson_t *lesson = writer->attempt.lesson;

    markup(writer->stream,
           "<article id=\"lesson-%zu\" data-key=\"%s\">\n<p class=\"eyebrow\">Lesson "
           "%zu</p>\n<h%d>%s</h%d>\n",
           writer->number, progress_key(&writer->attempt.question, lesson).text, writer->number,
           writer->level, lesson->title, writer->level);
    for (int i = 0; i < lesson->block_count; i++)
        if (!write_block(writer, &lesson->blocks[i]) ||
            (i == lesson->question + lesson->choice_count && !write_verdict(writer)))
            return false;
    markup(writer->stream, "</details>\n</article>\n");
    return true;
}

bool write_exercises_html(lesson_writer_t *writer)
{
    const lesson_t *lesson = writer->attempt.lesson;

    writer->exercises = 0;
    markup(writer->stream, "<section data-key=\"%s\">\n<h2>Exercises for lesson %zu: %s</h2>\n",
           progress_key(&writer->attempt.question, lesson).text, writer->number, lesson->title);
    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++)
        if (block->kind == BLOCK_EXERCISE && !write_exercise(writer, block))
            return false;
    markup(writer->stream, "</section>\n");
    return true;
}
