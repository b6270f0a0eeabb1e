#include "lessons/course.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lessons/attempt.h"
#include "render/view.h"

#include "formats/trace/timeline.h"

enum {
    BAR_WIDTH = 16,
    SHOWN_WAITS = 3,
    SHOWN_ROWS = 8,
    LINE_SIZE = 80,
};

typedef struct {
    attempt_t attempt;
    const output_t *out;
    FILE *replies; /* NULL if nobody is there */
    bool answers;
    int predicted; /* or NO_CHOICE */
    int exercises; /* so far */
    failure_t *failure;
} teacher_t;

/* In Markdown, what stands between backquotes is left as it is, and the rest is escaped. */
static void print_prose(const teacher_t *teacher, const char *lead, const char *text)
{
    paragraph_t copy = {0};

    fputs(lead, teacher->out->stream);
    if (teacher->out->format == FORMAT_TABLE) {
        print_wrapped(teacher->out->stream, text, strlen(lead), PROSE_WIDTH);
        return;
    }
    append_text(copy.text, sizeof copy.text, "%s", text);
    for (char *rest = copy.text; rest != NULL;) {
        print_markdown(teacher->out->stream, strsep(&rest, "`"));
        const char *code = strsep(&rest, "`");
        if (rest != NULL)
            fprintf(teacher->out->stream, "`%s`", code);
        else if (code != NULL)
            print_markdown(teacher->out->stream, code);
    }
    fputc('\n', teacher->out->stream);
}

static void print_next(const teacher_t *teacher, const char *lead, const char *text)
{
    fputc('\n', teacher->out->stream);
    print_prose(teacher, lead, text);
}

static void print_heading(const teacher_t *teacher, const char *marks, const char *text, char rule)
{
    print_prose(teacher, teacher->out->format == FORMAT_MARKDOWN ? marks : "", text);
    if (teacher->out->format == FORMAT_MARKDOWN)
        return;
    for (size_t i = 0; i < text_width(text, strlen(text)) && i < PROSE_WIDTH; i++)
        fputc(rule, teacher->out->stream);
    fputc('\n', teacher->out->stream);
}

static void print_fence(const teacher_t *teacher)
{
    if (teacher->out->format == FORMAT_MARKDOWN)
        fputs("```\n", teacher->out->stream);
}

/* The reply's first letter, or 0. At the end of the input, nothing more is asked. */
static int prompt(teacher_t *teacher, const char *question)
{
    int first = 0;

    fprintf(teacher->out->stream, "\n%s ", question);
    fflush(teacher->out->stream);
    for (int byte = getc(teacher->replies); byte != '\n'; byte = getc(teacher->replies)) {
        if (byte == EOF) {
            teacher->replies = NULL;
            fputc('\n', teacher->out->stream);
            break;
        }
        if (first == 0 && isalnum(byte))
            first = tolower(byte);
    }
    return first;
}

static void ask_for_prediction(teacher_t *teacher)
{
    const int count = teacher->attempt.lesson->choice_count;
    char question[LINE_SIZE];

    snprintf(question, sizeof question,
             "Your prediction (a to %c, or Enter to pass):", 'a' + count - 1);
    if (teacher->replies == NULL)
        print_next(teacher, "", "Decide before you read on.");
    while (teacher->replies != NULL) {
        const int letter = prompt(teacher, question);
        if (letter >= 'a' && letter < 'a' + count)
            teacher->predicted = letter - 'a';
        if (letter == 0 || teacher->predicted != NO_CHOICE)
            return;
    }
}

static bool print_verdict(teacher_t *teacher)
{
    int right = NO_CHOICE;
    paragraph_t sentence;

    if (!attempt_verdict(&teacher->attempt, &right, &sentence, teacher->failure))
        return false;
    if (teacher->predicted != NO_CHOICE)
        append_text(sentence.text, sizeof sentence.text, " You predicted (%c)%s",
                    'a' + teacher->predicted, teacher->predicted == right ? ": right." : ".");
    print_next(teacher, "", sentence.text);
    return true;
}

static bool print_statement(teacher_t *teacher, const block_t *block, const char *lead)
{
    paragraph_t text;
    check_outcome_t finding;

    if (!attempt_check(&teacher->attempt, block, &finding, teacher->failure) ||
        !attempt_text(&teacher->attempt, block, &text, teacher->failure))
        return false;
    print_next(teacher, lead, text.text);
    if (!finding.holds) {
        snprintf(text.text, sizeof text.text, DOES_NOT_HOLD " %s.", finding.objection);
        print_next(teacher, teacher->out->format == FORMAT_MARKDOWN ? "> " : "  !! ", text.text);
    }
    return true;
}

static bool print_choice(teacher_t *teacher, const block_t *block)
{
    const lesson_t *lesson = teacher->attempt.lesson;
    const int index = (int)(block - lesson->blocks) - lesson->question - 1;
    paragraph_t text;
    char lead[LINE_SIZE];

    if (!attempt_text(&teacher->attempt, block, &text, teacher->failure))
        return false;
    snprintf(lead, sizeof lead, "%s (%c) ", teacher->out->format == FORMAT_MARKDOWN ? "-" : " ",
             'a' + index);
    if (index == 0)
        fputc('\n', teacher->out->stream);
    print_prose(teacher, lead, text.text);
    if (index + 1 == lesson->choice_count)
        ask_for_prediction(teacher);
    return true;
}

static bool print_command(teacher_t *teacher, int run)
{
    char *command = attempt_command(&teacher->attempt, run);

    if (command == NULL)
        return fail_no_memory(teacher->failure);
    fprintf(teacher->out->stream, "\n    %s\n", command);
    free(command);
    return true;
}

static bool print_exercise(teacher_t *teacher, const block_t *block)
{
    char lead[LINE_SIZE];

    if (teacher->exercises++ == 0) {
        fputc('\n', teacher->out->stream);
        print_heading(teacher, "## ", "Exercises", '-');
        print_next(teacher, "",
                   teacher->answers || teacher->replies != NULL ? TRY_IT
                                                                : TRY_IT
                       " With --answers, the lesson works them out.");
        if (!print_command(teacher, 0))
            return false;
    }
    snprintf(lead, sizeof lead, "%d. ", teacher->exercises);
    return print_statement(teacher, block, lead);
}

static bool print_answer(teacher_t *teacher, const block_t *block)
{
    const bool wanted = teacher->answers || (teacher->replies != NULL &&
                                             prompt(teacher, "Show the answer? [Y/n]") != 'n' &&
                                             teacher->replies != NULL);
    return !wanted || print_statement(teacher, block,
                                      block->kind == BLOCK_ANSWER ? "   Answer: " : "Solution: ");
}

static bool print_goal(teacher_t *teacher, const block_t *block)
{
    const lesson_goal_t *goal = &teacher->attempt.lesson->goal;
    paragraph_t knobs = {"Start from this command. You may set "};

    if (!print_statement(teacher, block, "Goal: "))
        return false;
    for (const variation_t *knob = goal->knobs; knob < goal->knobs + goal->knob_count; knob++) {
        append_text(knobs.text, sizeof knobs.text, "%s`%s` to", knob > goal->knobs ? "; " : "",
                    dashed(setting(knob->id)->name).text);
        for (size_t i = 0; i < knob->values.count; i++)
            append_text(knobs.text, sizeof knobs.text, "%s %s",
                        i == 0                       ? ""
                        : i + 1 < knob->values.count ? ","
                                                     : " or",
                        cell_for_programs(cell_assignment(&knob->values.assignments[i])).text);
    }
    append_text(knobs.text, sizeof knobs.text, ".");
    print_next(teacher, "", knobs.text);
    return print_command(teacher, block->runs[0]);
}

static void print_caption(const teacher_t *teacher, const block_t *block)
{
    print_gap(teacher->out);
    print_paragraph(teacher->out, "%s:", attempt_caption(&teacher->attempt, block).text);
    print_gap(teacher->out);
}

static bool print_picture(teacher_t *teacher, const block_t *block, walsim_table_t *view)
{
    view_drop_if_wide(view, "bottleneck");
    print_caption(teacher, block);
    return print_view(teacher->out, view, teacher->failure);
}

static bool print_waits(teacher_t *teacher, const block_t *block, const spelling_t *labels)
{
    walsim_table_t waits = attempt_waits(&teacher->attempt, block);
    const char *names[SHOWN_WAITS];
    const int count = largest_waits(&waits, names, SHOWN_WAITS);
    walsim_table_t view = {.out_of_memory = !table_is_whole(&waits)};

    for (size_t row = 0; row < (size_t)block->run_count; row++) {
        table_add_row(&view);
        table_put(&view, "run", cell_text(labels[row].text));
        for (int i = 0; i < count; i++)
            table_put(&view, names[i], cell_share(wait_share(&waits, row, names[i])));
    }
    table_free(&waits);
    return print_picture(teacher, block, &view);
}

static bool print_comparison(teacher_t *teacher, const block_t *block)
{
    const figures_t figures = attempt_figures(&teacher->attempt);
    spelling_t labels[MOST_RUNS];
    walsim_table_t view = {0};
    double most = 0;

    if (!attempt_rows(&teacher->attempt, block, labels, teacher->failure))
        return false;
    if (block->kind == BLOCK_WAITS)
        return print_waits(teacher, block, labels);

    for (int i = 0; i < block->run_count; i++)
        most = fmax(most, attempt_result(&teacher->attempt, block, i)->metric[block->metric]);
    for (int i = 0; i < block->run_count; i++) {
        const result_t *result = attempt_result(&teacher->attempt, block, i);

        table_add_row(&view);
        table_put(&view, "run", cell_text(labels[i].text));
        table_put(&view, block->metric == METRIC_TPS ? "TPS" : "#figure",
                  cell_of_metric(result, block->metric));
        view_put_bar(&view, teacher->out, result->metric[block->metric] / most, BAR_WIDTH);
        if (block->kind == BLOCK_LAW)
            table_put(&view, "by the law", cell_number(figures_law(&figures, block->runs[i])));
        else if (block->metric == METRIC_TPS)
            table_put(&view, "bottleneck", cell_text(cause_name(result->bottleneck)));
    }
    return print_picture(teacher, block, &view);
}

static bool print_holders(teacher_t *teacher, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;
    walsim_table_t table = {0};

    if (!attempt_holders(&teacher->attempt, block, bars, &count, teacher->failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        table_add_row(&table);
        table_put(&table, "the holder", cell_text(bars[i].label.text));
        table_put(&table, "share", bars[i].value);
        view_put_bar(&table, teacher->out, bars[i].value.value / bars->value.value, BAR_WIDTH);
    }
    return print_picture(teacher, block, &table);
}

static bool print_timeline(teacher_t *teacher, const block_t *block)
{
    recording_t recording;

    if (!attempt_record(&teacher->attempt, block, 0, &recording, teacher->failure))
        return false;
    print_caption(teacher, block);
    print_fence(teacher);
    const bool drawn = timeline_draw(teacher->out->stream, &recording,
                                     (timeline_options_t){.backends = SHOWN_ROWS});
    print_fence(teacher);
    recording_free(&recording);
    return drawn || fail_no_memory(teacher->failure);
}

static bool print_block(teacher_t *teacher, const block_t *block)
{
    fflush(teacher->out->stream); /* it may take a while */
    switch (block->kind) {
    case BLOCK_CHOICE:
        return print_choice(teacher, block);
    case BLOCK_CHART:
    case BLOCK_WAITS:
    case BLOCK_LAW:
        return print_comparison(teacher, block);
    case BLOCK_HOLDERS:
        return print_holders(teacher, block);
    case BLOCK_TIMELINE:
        return print_timeline(teacher, block);
    case BLOCK_EXERCISE:
        return print_exercise(teacher, block);
    case BLOCK_GOAL:
        return print_goal(teacher, block);
    case BLOCK_SOLUTION:
    case BLOCK_ANSWER:
        return print_answer(teacher, block);
    default:
        return print_statement(teacher, block, block->kind == BLOCK_ASK ? "Predict: " : "");
    }
}

static bool teach_lesson(const output_t *out, FILE *replies, const question_t *question,
                         const lesson_t *lesson, bool answers, failure_t *failure)
{
    teacher_t teacher = {
        .out = out,
        .replies = replies,
        .answers = answers,
        .predicted = NO_CHOICE,
        .failure = failure,
    };

    if (!attempt_begin(&teacher.attempt, question, lesson, failure))
        return false;
    print_heading(&teacher, "# ", lesson->title, '=');
    for (int i = 0; i < lesson->block_count; i++)
        if ((i == lesson->first_claim && !print_verdict(&teacher)) ||
            !print_block(&teacher, &lesson->blocks[i]))
            return false;
    return true;
}

bool teach_in_text(const output_t *out, FILE *replies, const question_t *question,
                   const course_t *course, bool answers, failure_t *failure)
{
    for (size_t i = 0; i < course->count; i++) {
        if (i > 0)
            print_gap(out);
        if (!teach_lesson(out, replies, question, course->lessons[i], answers, failure))
            return false;
    }
    return true;
}
