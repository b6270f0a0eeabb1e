#include "lessons/html.h"

#include <stdlib.h>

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

static bool write_command(lesson_writer_t *writer, int run)
{
    char *command = attempt_command(&writer->attempt, run);

    if (command == NULL)
        return fail_no_memory(writer->failure);
    markup(writer->stream, "<pre>%s</pre>\n", command);
    free(command);
    return true;
}

/* With the answer that follows it. */
static bool write_exercise(lesson_writer_t *writer, const block_t *block, run_set_t commands)
{
    markup(writer->stream, "<p><strong>%zu.%d</strong> ", writer->number, ++writer->exercises);
    bool written = write_text(writer, block, "", "</p>\n");
    for (int run = 0; written && run < MOST_RUNS; run++)
        written = (commands >> run & 1U) == 0 || write_command(writer, run);
    markup(writer->stream, "<details class=\"solved\"><summary>Answer</summary>\n");
    written = written && write_statement_html(writer, block + 1);
    markup(writer->stream, "</details>\n");
    return written;
}

static bool begin_exercises(lesson_writer_t *writer)
{
    markup(writer->stream, "<h%d>Exercises</h%d>\n<p class=\"aside\">%s</p>\n", writer->level + 1,
           writer->level + 1, TRY_IT);
    return write_command(writer, 0);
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
        return write_goal_html(writer, block);
    case BLOCK_EXERCISE:
        return (writer->exercises > 0 || begin_exercises(writer)) &&
               write_exercise(writer, block, 0);
    case BLOCK_SOLUTION:
    case BLOCK_ANSWER:
        return true;
    default:
        return (block->text != NULL ? write_statement_html : write_picture_html)(writer, block);
    }
}

bool write_lesson_html(lesson_writer_t *writer)
{
    const lesson_t *lesson = writer->attempt.lesson;

    markup(writer->stream,
           "<article id=\"lesson-%zu\">\n<p class=\"eyebrow\">Lesson %zu</p>\n<h%d>%s</h%d>\n",
           writer->number, writer->number, writer->level, lesson->title, writer->level);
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
    markup(writer->stream, "<h3>Lesson %zu: %s</h3>\n", writer->number, lesson->title);
    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++)
        if (block->kind == BLOCK_EXERCISE && !write_exercise(writer, block, block[1].needs))
            return false;
    return true;
}
