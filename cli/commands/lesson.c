#include <glib.h>
#include <unistd.h>

#include "base/io/output_file.h"
#include "cli/command.h"
#include "cli/overwrite.h"
#include "lessons/teach.h"
#include "render/prose.h"

static bool list_lessons(call_t *call, const course_t *course, failure_t *failure)
{
    output_table_t table = {0};

    for (size_t i = 0; i < course->count; i++) {
        const lesson_t *lesson = course->lessons[i];
        table_add_row(&table);
        table_put(&table, "number", "", cell_exact((double)i + 1));
        table_put(&table, "name", "lesson", cell_text(lesson->name));
        table_put(&table, "title", NULL, cell_text(lesson->title));
        table_put(&table, "summary", "question", cell_text(lesson->summary));
    }
    if (!call_print_table(call, &table, failure))
        return false;
    print_gap(&call->out);
    print_paragraph(&call->out, "Take one with: walsim lesson NAME");
    return true;
}

static bool teach_to(const output_t *out, FILE *replies, call_t *call, const course_t *course,
                     failure_t *failure)
{
    if (!format_is_for_people(out->format))
        return teach_in_rows(out, call->question, course, failure);
    for (size_t i = 0; i < course->count; i++) {
        if (i > 0)
            print_gap(out);
        if (!teach_in_text(out, replies, call->question, course->lessons[i],
                           call_flag(call, "answers"), failure))
            return false;
    }
    return true;
}

/* A page, unless --format or the file's name asks for something else. */
static bool teach_to_file(call_t *call, const course_t *course, const char *path,
                          failure_t *failure)
{
    const bool has_format = call_flag(call, "format");
    const bool is_page = !has_format && !g_str_has_suffix(path, ".md");
    output_file_t file;

    if (!call_check_output(call, path, is_page ? FILE_PAGE : FILE_LESSON, failure))
        return false;
    if (is_page)
        return teach_in_html(call->question, course, path, failure);
    if (!output_file_open(&file, path, failure))
        return false;
    if (teach_to(&(output_t){file.stream, has_format ? call->out.format : FORMAT_MARKDOWN, false},
                 NULL, call, course, failure))
        return output_file_commit(&file, failure);
    output_file_abandon(&file);
    return false;
}

static bool teach(call_t *call, const course_t *course, failure_t *failure)
{
    const char *path = call_option(call, "output");
    const bool attended =
        call->out.format == FORMAT_TABLE && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);

    if (path != NULL)
        return teach_to_file(call, course, path, failure);
    if (call->operand_count == 0)
        return list_lessons(call, course, failure);
    return teach_to(&call->out, attended ? stdin : NULL, call, course, failure);
}

static bool run_lessons(call_t *call, failure_t *failure)
{
    course_t course = {0};
    const bool taught =
        course_open(&course, &call->walsim->host, call->operands, call->operand_count, failure) &&
        teach(call, &course, failure);

    course_free(&course);
    return taught;
}

static const option_t options[] = {
    {.name = "answers", .help = "Work out the exercises too"},
    {.name = "output",
     .argument = "FILE",
     .letter = 'o',
     .help = "Write the lessons, by default all: as one HTML page, unless --format or an ending of "
             ".md says otherwise"},
    {0},
};

const command_t lesson_command = {
    .name = "lesson",
    .summary = "List the lessons on contention, or take one",
    .usage = "[NAME|NUMBER|FILE]... [OPTION]...",
    .description =
        "A lesson asks for a prediction, runs the model, shows a chart or a timeline, and "
        "explains. "
        "Its figures come from the run, and each claim is checked against it: with settings of "
        "your "
        "own, the lesson says which claims no longer hold.\n"
        "CSV and JSON have one row for each choice, claim, goal, solution and answer, with whether "
        "it holds.",
    .examples = "walsim lesson\n"
                "walsim lesson one-lock\n"
                "walsim lesson group-commit --flush-time 10us --answers\n"
                "walsim lesson --output course.html",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .run = run_lessons,
};
