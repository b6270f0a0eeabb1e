#include "lessons/author.h"

#include <stdlib.h>

#include "lessons/course.h"
#include "render/page/markup.h"

/* `open` and `close` are markup. */
static bool write_text(author_t *author, const block_t *block, const char *open, const char *close)
{
    paragraph_t text;

    if (!attempt_text(&author->attempt, block, &text, author->failure))
        return false;
    fputs(open, author->stream);
    markup_prose(author->stream, text.text);
    fputs(close, author->stream);
    return true;
}

bool author_statement(author_t *author, const block_t *block)
{
    check_outcome_t finding;

    if (!attempt_check(&author->attempt, block, &finding, author->failure) ||
        !write_text(author, block, "<p>", "</p>\n"))
        return false;
    if (!finding.holds) {
        markup(author->stream, "<p class=\"warning\"><strong>" DOES_NOT_HOLD "</strong> ");
        markup_prose(author->stream, finding.objection);
        markup(author->stream, ".</p>\n");
    }
    return true;
}

/* After the last choice, the rest of the lesson is folded away. */
static bool write_choice(author_t *author, const block_t *block)
{
    const lesson_t *lesson = author->attempt.lesson;
    const int index = (int)(block - lesson->blocks) - lesson->question - 1;

    markup(author->stream,
           "<label><input type=\"radio\" name=\"prediction-%zu\" value=\"%d\"> <span>(%s) ",
           author->number, index, (char[]){(char)('a' + index), '\0'});
    if (!write_text(author, block, "", "</span></label>\n"))
        return false;
    if (index + 1 == lesson->choice_count)
        markup(author->stream, "</fieldset>\n<details class=\"lesson\"><summary "
                               "class=\"button\">See what the simulation does</summary>\n");
    return true;
}

static bool write_verdict(author_t *author)
{
    int right = NO_CHOICE;
    paragraph_t sentence;

    if (!attempt_verdict(&author->attempt, &right, &sentence, author->failure))
        return false;
    markup(author->stream, "<p class=\"verdict\" data-right=\"%d\">", right);
    markup_prose(author->stream, sentence.text);
    markup(author->stream, "</p>\n");
    return true;
}

static bool write_command(author_t *author, int run)
{
    char *command = attempt_command(&author->attempt, run);

    if (command == NULL)
        return fail_no_memory(author->failure);
    markup(author->stream, "<pre>%s</pre>\n", command);
    free(command);
    return true;
}

/* With the answer that follows it. */
static bool write_exercise(author_t *author, const block_t *block, run_set_t commands)
{
    markup(author->stream, "<p><strong>%zu.%d</strong> ", author->number, ++author->exercises);
    bool written = write_text(author, block, "", "</p>\n");
    for (int run = 0; written && run < MOST_RUNS; run++)
        written = (commands >> run & 1U) == 0 || write_command(author, run);
    markup(author->stream, "<details class=\"solved\"><summary>Answer</summary>\n");
    written = written && author_statement(author, block + 1);
    markup(author->stream, "</details>\n");
    return written;
}

static bool begin_exercises(author_t *author)
{
    markup(author->stream, "<h%d>Exercises</h%d>\n<p class=\"aside\">%s</p>\n", author->level + 1,
           author->level + 1, TRY_IT);
    return write_command(author, 0);
}

static bool write_block(author_t *author, const block_t *block)
{
    switch (block->kind) {
    case BLOCK_ASK:
        return write_text(author, block,
                          "<fieldset class=\"card question\"><legend><strong>Predict.</strong> ",
                          "</legend>\n");
    case BLOCK_CHOICE:
        return write_choice(author, block);
    case BLOCK_GOAL:
        return author_goal(author, block);
    case BLOCK_EXERCISE:
        return (author->exercises > 0 || begin_exercises(author)) &&
               write_exercise(author, block, 0);
    case BLOCK_SOLUTION:
    case BLOCK_ANSWER:
        return true;
    default:
        return (block->text != NULL ? author_statement : author_picture)(author, block);
    }
}

bool author_lesson(author_t *author)
{
    const lesson_t *lesson = author->attempt.lesson;

    markup(author->stream,
           "<article id=\"lesson-%zu\">\n<p class=\"eyebrow\">Lesson %zu</p>\n<h%d>%s</h%d>\n",
           author->number, author->number, author->level, lesson->title, author->level);
    for (int i = 0; i < lesson->block_count; i++)
        if (!write_block(author, &lesson->blocks[i]) ||
            (i == lesson->question + lesson->choice_count && !write_verdict(author)))
            return false;
    markup(author->stream, "</details>\n</article>\n");
    return true;
}

bool author_exercises(author_t *author)
{
    const lesson_t *lesson = author->attempt.lesson;

    author->exercises = 0;
    markup(author->stream, "<h3>Lesson %zu: %s</h3>\n", author->number, lesson->title);
    for (const block_t *block = lesson->blocks; block < lesson->blocks + lesson->block_count;
         block++)
        if (block->kind == BLOCK_EXERCISE && !write_exercise(author, block, block[1].needs))
            return false;
    return true;
}
