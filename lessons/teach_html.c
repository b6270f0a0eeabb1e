#include "lessons/teach.h"

#include <stdlib.h>

#include "lessons/sitting.h"
#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/page/replay.h"
#include "render/prose.h"

#define COURSE_TITLE "How PostgreSQL inserts WAL"

typedef struct {
    sitting_t sitting;
    FILE *stream;
    int exercises; /* so far */
    failure_t *failure;
} author_t;

/* `open` and `close` are markup. */
static bool write_text(author_t *author, const block_t *block, const char *open, const char *close)
{
    paragraph_t text;

    if (!sitting_text(&author->sitting, block, &text, author->failure))
        return false;
    fputs(open, author->stream);
    markup_prose(author->stream, text.text);
    fputs(close, author->stream);
    return true;
}

static bool write_statement(author_t *author, const block_t *block)
{
    check_outcome_t finding;

    if (!sitting_check(&author->sitting, block, &finding, author->failure) ||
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
    const lesson_t *lesson = author->sitting.lesson;

    if (!write_text(author, block, "<li>", "</li>\n"))
        return false;
    if (block == &lesson->blocks[lesson->question + lesson->choice_count])
        markup(author->stream, "</ol></div>\n<details class=\"lesson\">"
                               "<summary>Decide, then see what the model does</summary>\n");
    return true;
}

static bool write_verdict(author_t *author)
{
    int right = NO_CHOICE;
    paragraph_t sentence;

    if (!sitting_verdict(&author->sitting, &right, &sentence, author->failure))
        return false;
    markup(author->stream, "<p><strong>");
    markup_prose(author->stream, sentence.text);
    markup(author->stream, "</strong></p>\n");
    return true;
}

static bool draw_comparison(author_t *author, const block_t *block)
{
    labelled_result_t rows[MOST_RUNS];
    bar_t bars[MOST_RUNS];

    if (!sitting_rows(&author->sitting, block, rows, author->failure))
        return false;
    if (block->kind == BLOCK_WAITS) {
        waits_draw(author->stream, rows, (size_t)block->run_count);
        return true;
    }
    for (int i = 0; i < block->run_count; i++) {
        const result_t *result = rows[i].result;
        bars[i] = (bar_t){.label = rows[i].label, .value = cell_of_metric(result, block->metric)};
        if (block->metric != METRIC_TPS)
            continue;
        bars[i].low = result->tps_low;
        bars[i].high = result->tps_high;
        append_text(bars[i].remark.text, sizeof bars[i].remark.text, "bottleneck: %s",
                    cause_name(result->bottleneck));
    }
    bars_draw(author->stream, bars, (size_t)block->run_count);
    return true;
}

static bool draw_holders(author_t *author, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;

    if (!sitting_holders(&author->sitting, block, bars, &count, author->failure))
        return false;
    bars_draw(author->stream, bars, count);
    return true;
}

static bool draw_replay(author_t *author, const block_t *block)
{
    recording_t recording;

    if (!sitting_record(&author->sitting, block, REPLAY_EVENTS, &recording, author->failure))
        return false;
    const bool written =
        replay_write(author->stream, &recording,
                     author->sitting.question.walsim->host.data_directory, author->failure);
    recording_free(&recording);
    return written;
}

static bool write_picture(author_t *author, const block_t *block,
                          bool (*draw)(author_t *, const block_t *))
{
    markup(author->stream, "<figure>\n<figcaption>%s</figcaption>\n",
           sitting_caption(&author->sitting, block).text);
    const bool drawn = draw(author, block);
    markup(author->stream, "</figure>\n");
    return drawn;
}

static bool write_exercise(author_t *author, const block_t *block)
{
    if (author->exercises++ == 0) {
        char *command = sitting_command(&author->sitting);
        if (command == NULL)
            return fail_no_memory(author->failure);
        markup(author->stream, "<h3>Exercises</h3>\n<p class=\"aside\">%s</p>\n<pre>%s</pre>\n",
               TRY_IT, command);
        free(command);
    }
    markup(author->stream, "<p><strong>%d.</strong> ", author->exercises);
    return write_text(author, block, "", "</p>\n<details><summary>Answer</summary>\n");
}

static bool write_block(author_t *author, const block_t *block)
{
    switch (block->kind) {
    case BLOCK_ASK:
        return write_text(author, block, "<div class=\"question\"><p><strong>Predict.</strong> ",
                          "</p>\n<ol type=\"a\">\n");
    case BLOCK_CHOICE:
        return write_choice(author, block);
    case BLOCK_CHART:
    case BLOCK_WAITS:
        return write_picture(author, block, draw_comparison);
    case BLOCK_HOLDERS:
        return write_picture(author, block, draw_holders);
    case BLOCK_TIMELINE:
        return write_picture(author, block, draw_replay);
    case BLOCK_EXERCISE:
        return write_exercise(author, block);
    default:
        return write_statement(author, block);
    }
}

static bool write_lesson(FILE *stream, const question_t *question, const lesson_t *lesson,
                         size_t number, failure_t *failure)
{
    author_t author = {.stream = stream, .failure = failure};

    handle_announce(question->walsim, "Lesson %zu", number);
    if (!sitting_begin(&author.sitting, question, lesson, failure))
        return false;
    markup(stream,
           "<section id=\"lesson-%zu\">\n<p class=\"eyebrow\">Lesson %zu</p>\n<h2>%s</h2>\n",
           number, number, lesson->title);
    for (int i = 0; i < lesson->block_count; i++) {
        if ((i == lesson->first_claim && !write_verdict(&author)) ||
            !write_block(&author, &lesson->blocks[i]))
            return false;
        if (lesson->blocks[i].kind == BLOCK_ANSWER)
            markup(stream, "</details>\n");
    }
    markup(stream, "</details>\n</section>\n");
    return true;
}

static void write_contents(FILE *stream, const course_t *course)
{
    markup(stream,
           "<header>\n<p class=\"eyebrow\">A course in contention</p>\n<h1>" COURSE_TITLE
           "</h1>\n<p class=\"lede\">Each lesson asks for a prediction, and then shows what "
           "a simulated server does. Every figure comes from running the model.</p>\n"
           "<nav><ol class=\"contents\">\n");
    for (size_t i = 0; i < course->count; i++)
        markup(stream, "<li><a href=\"#lesson-%zu\">%s</a> <small>%s</small></li>\n", i + 1,
               course->lessons[i]->title, course->lessons[i]->summary);
    markup(stream, "</ol></nav>\n</header>\n");
}

bool teach_in_html(const question_t *question, const course_t *course, const char *path,
                   failure_t *failure)
{
    output_file_t file;

    if (!page_open(&file, path, question->walsim->host.data_directory, COURSE_TITLE, failure))
        return false;
    write_contents(file.stream, course);
    for (size_t i = 0; i < course->count; i++) {
        if (!write_lesson(file.stream, question, course->lessons[i], i + 1, failure)) {
            output_file_abandon(&file);
            return false;
        }
    }
    return page_close(&file, question->walsim->host.data_directory, failure);
}
