#include <glib.h>
#include <unistd.h>

#include "base/io/output_file.h"
#include "base/io/path.h"
#include "cli/command.h"
#include "lessons/teach.h"

static bool list_lessons(const call_t *call, const course_t *course, failure_t *failure)
{
    static const shown_t columns[] = {
        {"number", "#number"}, {"name", "lesson"}, {"summary", "question"}, {0}};
    walsim_table_t table = {0};

    course_list(course, &table);

    const bool printed =
        (table_is_whole(&table) || fail_no_memory(failure)) &&
        (call_is_for_people(call) ? print_columns(&call->out, &table, columns, failure)
                                  : call_print_rows(call, &table, failure));
    table_free(&table);
    if (printed)
        print_apart(&call->out, "Take one with: walsim lesson NAME");
    return printed;
}

static bool teach_to(const output_t *out, FILE *replies, const call_t *call, const course_t *course,
                     failure_t *failure)
{
    return format_is_for_people(out->format) ? teach_in_text(out, replies, call->question, course,
                                                             call_flag(call, "answers"), failure)
                                             : teach_in_rows(out, call->question, course, failure);
}

/* A page, unless --format or the file's name asks for something else. */
static bool teach_to_file(call_t *call, const course_t *course, const char *path,
                          failure_t *failure)
{
    const bool has_format = call_flag(call, "format");
    const bool is_page = !has_format && !g_str_has_suffix(path, ".md");
    output_file_t file;

    for (size_t i = 0; i < call->operand_count; i++)
        if (path_is_same_file(path, call->operands[i]))
            return fail(failure, FAILURE_INPUT,
                        "%s is also an input, and would be lost; name another file", path);
    if (!walsim_check_output(call->question, path, is_page ? "page" : "lesson", failure))
        return false;
    if (is_page)
        return teach_in_html(call->question, course, path, !call_flag(call, "no-answers"), failure);
    if (!output_file_open(&file, path, failure))
        return false;
    if (teach_to(
            &(output_t){file.stream, has_format ? call->out.format : FORMAT_MARKDOWN, false, false},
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

    if (call_flag(call, "no-answers") &&
        (call_flag(call, "answers") || !format_is_for_people(call->out.format)))
        return fail(failure, FAILURE_INPUT,
                    "--no-answers goes neither with --answers nor with CSV or JSON, which list the "
                    "answers");
    if (path != NULL)
        return teach_to_file(call, course, path, failure);
    if (call->operand_count == 0)
        return list_lessons(call, course, failure);
    return teach_to(&call->out, attended && !call_flag(call, "no-answers") ? stdin : NULL, call,
                    course, failure);
}

static bool run_lessons(call_t *call, failure_t *failure)
{
    course_t *course = course_open(call->walsim, call->operands, call->operand_count, failure);
    const bool taught = course != NULL && teach(call, course, failure);

    course_free(course);
    return taught;
}

static const option_t options[] = {
    {.name = "answers", .help = "Work out the exercises too"},
    {.name = "no-answers",
     .help = "Leave the answers and the solutions out of a page, for students"},
    {.name = "output",
     .argument = "FILE",
     .letter = 'o',
     .help = "Write the lessons, by default all: as one HTML page, unless --format or an ending of "
             ".md says otherwise"},
    {0},
};

const command_t lesson_command = {
    .name = "lesson",
    .job = JOB_LEARN,
    .summary = "List the lessons on contention, or take one",
    .usage = "[NAME|NUMBER|FILE]... [OPTION]...",
    .description =
        "A lesson asks you for a prediction, runs the model, shows a chart or a timeline, and "
        "explains it. Its figures come from that run, and each of its claims is checked against "
        "the run. So with settings of your own, the lesson says which claims no longer hold.\n"
        "CSV and JSON have one row for each choice, claim, goal, solution and answer, with whether "
        "it holds, and whether it holds firmly: wherever in its interval each run's TPS lies.",
    .examples = "walsim lesson\n"
                "walsim lesson one-lock\n"
                "walsim lesson group-commit --flush-time 10us --answers\n"
                "walsim lesson --output course.html",
    .options = options,
    .writes = "output",
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .max_operands = ANY_NUMBER,
    .goal = WALSIM_PREDICT,
    .keeps = "answers no-answers output",
    .keeps_operands = true,
    .run = run_lessons,
};
