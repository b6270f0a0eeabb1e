#include "cli/help.h"

#include <string.h>

#include "base/words.h"
#include "cli/options.h"
#include "render/prose.h"

enum {
    COMMAND_COLUMN = 13,
    OPTION_COLUMN = 24,
    LINE_SIZE = 2048,
};

static void print_entry(const char *term, const char *text, int column, FILE *stream)
{
    int width = fprintf(stream, "  %s", term);
    if (width + 2 > column) {
        fputc('\n', stream);
        width = 0;
    }
    fprintf(stream, "%*s", column - width, "");
    print_wrapped(stream, text, (size_t)column, TABLE_WIDTH);
}

void print_general_help(const command_t *const *commands, FILE *stream)
{
    static const char *const jobs[JOB_COUNT] = {
        [JOB_ANSWER] = "Get an answer",
        [JOB_OWN_SERVER] = "Fit walsim to your own server",
        [JOB_EXPLORE] = "Explore",
        [JOB_LEARN] = "Learn and teach",
        [JOB_MAINTAIN] = "For maintainers of walsim",
    };

    fputs("Usage: walsim COMMAND [OPTION]...\n\n", stream);
    print_wrapped(stream, WALSIM_PURPOSE, 0, TABLE_WIDTH);
    fputs("\nStart with:\n"
          "  walsim recommend --machine 16 --workload bulk-rows --clients 64\n",
          stream);
    for (job_group_t job = 0; job < JOB_COUNT; job++) {
        fprintf(stream, "\n%s:\n", jobs[job]);
        for (const command_t *const *command = commands; *command != NULL; command++)
            if ((*command)->job == job)
                print_entry((*command)->name, (*command)->summary, COMMAND_COLUMN, stream);
    }
    fputc('\n', stream);
    print_wrapped(stream,
                  "walsim COMMAND --help describes a command, walsim list terms explains the words "
                  "that walsim uses, and walsim --version gives the version. The exit status is 0 "
                  "for a result, 2 for a wrong call or bad input, and 1 for any other failure.",
                  0, TABLE_WIDTH);
}

spelling_t option_term(const option_t *option)
{
    spelling_t term = {0};
    if (option->letter != 0)
        append_text(term.text, sizeof term.text, "-%c, ", option->letter);
    append_text(term.text, sizeof term.text, "--%s", option->name);
    if (option->argument != NULL)
        append_text(term.text, sizeof term.text, " %s", option->argument);
    return term;
}

static void print_option(const option_t *option, FILE *stream)
{
    print_entry(option_term(option).text, option->help, OPTION_COLUMN, stream);
}

static void print_settings(const walsim_table_t *settings, FILE *stream)
{
    static const char commonest[] =
        "machine workload clients locks wal_buffers fsync synchronous_commit";

    fputs("\nEach setting is an option; walsim list settings has them all. The main ones:\n",
          stream);
    for (int i = 0; i < words_count(commonest); i++) {
        const size_t row = find_setting(settings, words_at(commonest, i).text);
        const dashed_t name = dashed(text_at(settings, row, "name"));

        print_option(&(option_t){.name = name.text + 2,
                                 .argument = placeholder(settings, row),
                                 .help = text_at(settings, row, "description")},
                     stream);
    }
}

/* An example that is too long goes on after a backslash, which is put before an option. */
static void print_example(const char *example, FILE *stream)
{
    const char *indent = "  ";
    while (strlen(indent) + strlen(example) > TABLE_WIDTH) {
        size_t length = first_line_length(example, TABLE_WIDTH - strlen(indent) - 2);
        while (length > 0 && strncmp(example + length, " --", 3) != 0)
            length--;
        if (length == 0)
            break;
        fprintf(stream, "%s%.*s \\\n", indent, (int)length, example);
        example += length + 1;
        indent = "      ";
    }
    fprintf(stream, "%s%s\n", indent, example);
}

static void print_description(const char *paragraph, FILE *stream)
{
    fputc('\n', stream);
    print_wrapped(stream, paragraph, 0, TABLE_WIDTH);
}

void for_each_line(const char *lines, void (*print)(const char *line, FILE *stream), FILE *stream)
{
    char line[LINE_SIZE];
    while (lines != NULL && *lines != '\0') {
        const size_t length = strcspn(lines, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, lines);
        print(line, stream);
        lines += length + strspn(lines + length, "\n");
    }
}

void print_command_help(const command_t *command, const walsim_table_t *settings, FILE *stream)
{
    const int indent = fprintf(stream, "Usage: walsim %s ", command->name);
    print_wrapped(stream, command->usage, indent > 0 ? (size_t)indent : 0, TABLE_WIDTH);
    fprintf(stream, "\n%s.\n", command->summary);
    for_each_line(command->description, print_description, stream);

    fputs("\nOptions:\n", stream);
    for (const option_t *option = command->options; option && option->name; option++)
        print_option(option, stream);
    for (const common_option_t *common = common_options; common->bit != 0; common++)
        if (takes_option(command, common))
            print_option(&common->option, stream);
    print_option(&(option_t){.name = "help", .help = "Show this text"}, stream);
    if (command->takes & TAKES_SETTINGS)
        print_settings(settings, stream);

    if (command->examples != NULL)
        fputs("\nExamples:\n", stream);
    for_each_line(command->examples, print_example, stream);
}
