#include "lessons/course.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "lessons/attempt.h"
#include "render/view.h"

#include "formats/trace/timeline.h"

#define TRY_IT "This repeats the lesson's first run. Change its options to try the exercises."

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
} lesson_printer_t;

/* In Markdown, what stands between backquotes is left as it is, and the rest is escaped. */
static void print_prose(const lesson_printer_t *printer, const char *lead, const char *text)
{
    paragraph_t copy = {0};

    fputs(lead, printer->out->stream);
    if (printer->out->format == FORMAT_TABLE) {
        print_wrapped(printer->out->stream, text, strlen(lead), PROSE_WIDTH);
        return;
    }
    append_text(copy.text, sizeof copy.text, "%s", text);
    for (char *rest = copy.text; rest != NULL;) {
        print_markdown(printer->out->stream, strsep(&rest, "`"));
        const char *code = strsep(&rest, "`");
        if (rest != NULL)
            fprintf(printer->out->stream, "`%s`", code);
        else if (code != NULL)
            print_markdown(printer->out->stream, code);
    }
    fputc('\n', printer->out->stream);
}

static void print_next(const lesson_printer_t *printer, const char *lead, const char *text)
{
    fputc('\n', printer->out->stream);
    print_prose(printer, lead, text);
}

static void print_heading(const lesson_printer_t *printer, const char *marks, const char *text,
                          char rule)
{
    print_prose(printer, printer->out->format == FORMAT_MARKDOWN ? marks : "", text);
    if (printer->out->format == FORMAT_MARKDOWN)
        return;
    for (size_t i = 0; i < text_width(text, strlen(text)) && i < PROSE_WIDTH; i++)
        fputc(rule, printer->out->stream);
    fputc('\n', printer->out->stream);
}

static void print_fence(const lesson_printer_t *printer)
{
    if (printer->out->format == FORMAT_MARKDOWN)
        fputs("```\n", printer->out->stream);
}

/* The reply's first letter, or 0. At the end of the input, nothing more is asked. */
static int prompt(lesson_printer_t *printer, const char *question)
{
    int first = 0;

    fprintf(printer->out->stream, "\n%s ", question);
    fflush(printer->out->stream);
    for (int byte = getc(printer->replies); byte != '\n'; byte = getc(printer->replies)) {
        if (byte == EOF) {
            printer->replies = NULL;
            fputc('\n', printer->out->stream);
            break;
        }
        if (first == 0 && isalnum(byte))
            first = tolower(byte);
    }
    return first;
}

static void ask_for_prediction(lesson_printer_t *printer)
{
    const int count = printer->attempt.lesson->choice_count;
    char question[LINE_SIZE];

    snprintf(question, sizeof question,
             "Your prediction (a to %c, or Enter to pass):", 'a' + count - 1);
    if (printer->replies == NULL)
        print_next(printer, "", "Decide before you read on.");
    while (printer->replies != NULL) {
        const int letter = prompt(printer, question);
        if (letter >= 'a' && letter < 'a' + count)
            printer->predicted = letter - 'a';
        if (letter == 0 || printer->predicted != NO_CHOICE)
            return;
    }
}

static bool print_verdict(lesson_printer_t *printer)
{
    int right = NO_CHOICE;
    paragraph_t sentence;

    if (!attempt_verdict(&printer->attempt, &right, &sentence, printer->failure))
        return false;
    if (printer->predicted != NO_CHOICE)
        append_text(sentence.text, sizeof sentence.text, " You predicted (%c)%s",
                    'a' + printer->predicted, printer->predicted == right ? ": right." : ".");
    print_next(printer, "", sentence.text);
    return true;
}

static bool print_statement(lesson_printer_t *printer, const block_t *block, const char *lead)
{
    paragraph_t text;
    check_outcome_t finding;

    if (!attempt_check(&printer->attempt, block, &finding, printer->failure) ||
        !attempt_text(&printer->attempt, block, &text, printer->failure))
        return false;
    if (!finding.holds) {
        paragraph_t warning;

        snprintf(warning.text, sizeof warning.text, DOES_NOT_HOLD " %s.", finding.objection);
        print_next(printer, printer->out->format == FORMAT_MARKDOWN ? "> " : "  !! ", warning.text);
    }
    print_next(printer, lead, text.text);
    return true;
}

static bool print_choice(lesson_printer_t *printer, const block_t *block)
{
    const lesson_t *lesson = printer->attempt.lesson;
    const int index = (int)(block - lesson->blocks) - lesson->question - 1;
    paragraph_t text;
    char lead[LINE_SIZE];

    if (!attempt_text(&printer->attempt, block, &text, printer->failure))
        return false;
    snprintf(lead, sizeof lead, "%s (%c) ", printer->out->format == FORMAT_MARKDOWN ? "-" : " ",
             'a' + index);
    if (index == 0)
        fputc('\n', printer->out->stream);
    print_prose(printer, lead, text.text);
    if (index + 1 == lesson->choice_count)
        ask_for_prediction(printer);
    return true;
}

static bool print_command(lesson_printer_t *printer, int run)
{
    char *command = attempt_command(&printer->attempt, run);

    if (command == NULL)
        return fail_no_memory(printer->failure);
    fprintf(printer->out->stream, "\n    %s\n", command);
    free(command);
    return true;
}

static bool print_exercise(lesson_printer_t *printer, const block_t *block)
{
    char lead[LINE_SIZE];

    if (printer->exercises++ == 0) {
        fputc('\n', printer->out->stream);
        print_heading(printer, "## ", "Exercises", '-');
        print_next(printer, "",
                   printer->answers || printer->replies != NULL ? TRY_IT
                                                                : TRY_IT
                       " With --answers, the lesson works them out.");
        if (!print_command(printer, 0))
            return false;
    }
    snprintf(lead, sizeof lead, "%d. ", printer->exercises);
    return print_statement(printer, block, lead);
}

static bool print_answer(lesson_printer_t *printer, const block_t *block)
{
    const bool wanted = printer->answers || (printer->replies != NULL &&
                                             prompt(printer, "Show the answer? [Y/n]") != 'n' &&
                                             printer->replies != NULL);
    return !wanted || print_statement(printer, block,
                                      block->kind == BLOCK_ANSWER ? "   Answer: " : "Solution: ");
}

static bool print_goal(lesson_printer_t *printer, const block_t *block)
{
    const lesson_goal_t *goal = &printer->attempt.lesson->goal;
    paragraph_t knobs = {"Start from this command. You may set "};

    if (!print_statement(printer, block, "Goal: "))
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
    print_next(printer, "", knobs.text);
    return print_command(printer, block->runs[0]);
}

static void print_caption(const lesson_printer_t *printer, const block_t *block)
{
    print_gap(printer->out);
    print_paragraph(printer->out, "%s:", attempt_caption(&printer->attempt, block).text);
    print_gap(printer->out);
}

static bool print_picture(lesson_printer_t *printer, const block_t *block, walsim_table_t *view)
{
    view_drop_if_wide(view, "bottleneck");
    print_caption(printer, block);
    return print_view(printer->out, view, printer->failure);
}

static bool print_waits(lesson_printer_t *printer, const block_t *block, const spelling_t *labels)
{
    walsim_table_t waits = attempt_waits(&printer->attempt, block);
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
    return print_picture(printer, block, &view);
}

static bool print_comparison(lesson_printer_t *printer, const block_t *block)
{
    const figures_t figures = attempt_figures(&printer->attempt);
    spelling_t labels[MOST_RUNS];
    walsim_table_t view = {0};
    double most = 0;

    if (!attempt_rows(&printer->attempt, block, labels, printer->failure))
        return false;
    if (block->kind == BLOCK_WAITS)
        return print_waits(printer, block, labels);

    for (int i = 0; i < block->run_count; i++)
        most = fmax(most, attempt_result(&printer->attempt, block, i)->metric[block->metric]);
    for (int i = 0; i < block->run_count; i++) {
        const result_t *result = attempt_result(&printer->attempt, block, i);

        table_add_row(&view);
        table_put(&view, "run", cell_text(labels[i].text));
        table_put(&view, block->metric == METRIC_TPS ? "TPS" : "#figure",
                  cell_of_metric(result, block->metric));
        view_put_bar(&view, printer->out, result->metric[block->metric] / most, BAR_WIDTH);
        if (block->kind == BLOCK_LAW)
            table_put(&view, "by the law", cell_number(figures_law(&figures, block->runs[i])));
        else if (block->metric == METRIC_TPS)
            table_put(&view, "bottleneck", cell_text(cause_name(result->bottleneck)));
    }
    return print_picture(printer, block, &view);
}

static bool print_holders(lesson_printer_t *printer, const block_t *block)
{
    bar_t bars[SHOWN_HOLDERS];
    size_t count = 0;
    walsim_table_t table = {0};

    if (!attempt_holders(&printer->attempt, block, bars, &count, printer->failure))
        return false;
    for (size_t i = 0; i < count; i++) {
        table_add_row(&table);
        table_put(&table, "the holder", cell_text(bars[i].label.text));
        table_put(&table, "share", bars[i].value);
        view_put_bar(&table, printer->out, bars[i].value.value / bars->value.value, BAR_WIDTH);
    }
    return print_picture(printer, block, &table);
}

static bool print_timeline(lesson_printer_t *printer, const block_t *block)
{
    recording_t recording;

    if (!attempt_record(&printer->attempt, block, 0, &recording, printer->failure))
        return false;
    print_caption(printer, block);
    print_fence(printer);
    const bool drawn = timeline_draw(printer->out->stream, &recording,
                                     (timeline_options_t){.backends = SHOWN_ROWS});
    print_fence(printer);
    recording_free(&recording);
    return drawn || fail_no_memory(printer->failure);
}

static bool print_block(lesson_printer_t *printer, const block_t *block)
{
    fflush(printer->out->stream); /* it may take a while */
    switch (block->kind) {
    case BLOCK_CHOICE:
        return print_choice(printer, block);
    case BLOCK_CHART:
    case BLOCK_WAITS:
    case BLOCK_LAW:
        return print_comparison(printer, block);
    case BLOCK_HOLDERS:
        return print_holders(printer, block);
    case BLOCK_TIMELINE:
        return print_timeline(printer, block);
    case BLOCK_EXERCISE:
        return print_exercise(printer, block);
    case BLOCK_GOAL:
        return print_goal(printer, block);
    case BLOCK_SOLUTION:
    case BLOCK_ANSWER:
        return print_answer(printer, block);
    default:
        return print_statement(printer, block, block->kind == BLOCK_ASK ? "Predict: " : "");
    }
}

static bool teach_lesson(const output_t *out, FILE *replies, const question_t *question,
                         const lesson_t *lesson, bool answers, failure_t *failure)
{
    lesson_printer_t printer = {
        .out = out,
        .replies = replies,
        .answers = answers,
        .predicted = NO_CHOICE,
        .failure = failure,
    };

    if (!attempt_begin(&printer.attempt, question, lesson, failure))
        return false;
    print_heading(&printer, "# ", lesson->title, '=');
    for (int i = 0; i < lesson->block_count; i++)
        if ((i == lesson->first_claim && !print_verdict(&printer)) ||
            !print_block(&printer, &lesson->blocks[i]))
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
