/* The man page and the bash completion, made from the same tables as --help. */

#include <string.h>

#include "cli/help.h"
#include "cli/options.h"

enum {
    MEANING_SIZE = 1024
};

/* Calls `visit` for each of a command's own options, and then for the common ones that it takes. */
static void for_each_option(const command_t *command, void (*visit)(const option_t *option))
{
    for (const option_t *option = command->options; option && option->name; option++)
        visit(option);
    for (const common_option_t *common = common_options; common->bit != 0; common++)
        if (takes_option(command, common))
            visit(&common->option);
}

/* \& keeps a leading dot from being a request. */
static void roff_line(const char *text, FILE *stream)
{
    fputs("\\&", stream);
    for (; *text != '\0'; text++) {
        if (*text == '\\' || *text == '\'')
            fputs(*text == '\\' ? "\\e" : "\\(aq", stream);
        else
            fprintf(stream, "%s%c", *text == '-' ? "\\" : "", *text);
    }
    fputc('\n', stream);
}

static void roff_paragraph(const char *text, FILE *stream)
{
    fputs(".PP\n", stream);
    roff_line(text, stream);
}

static void roff_example(const char *text, FILE *stream)
{
    fputs(".IP $ 2\n", stream);
    roff_line(text, stream);
}

static void roff_option(const option_t *option)
{
    puts(".TP\n.B");
    roff_line(option_term(option).text, stdout);
    roff_line(option->help, stdout);
}

static void roff_command(const command_t *command)
{
    printf(".SS walsim %s\n.B walsim %s\n", command->name, command->name);
    roff_line(command->usage, stdout);
    printf(".PP\n%s.\n", command->summary);
    for_each_line(command->description, roff_paragraph, stdout);
    for (const option_t *option = command->options; option && option->name; option++)
        roff_option(option);

    if (command->takes != 0)
        fputs(".PP\nAlso takes:", stdout);
    for (const common_option_t *common = common_options; common->bit != 0; common++)
        if (takes_option(command, common))
            printf(" \\fB\\-\\-%s\\fP", common->option.name);
    puts(command->takes & TAKES_SETTINGS ? " and the settings." : "");
    for_each_line(command->examples, roff_example, stdout);
}

static void roff_setting(const walsim_table_t *settings, size_t row)
{
    const dashed_t name = dashed(text_at(settings, row, "name"));
    char meaning[MEANING_SIZE];

    describe_setting(settings, row, meaning, sizeof meaning);
    roff_option(&(option_t){
        .name = name.text + 2, .argument = placeholder(settings, row), .help = meaning});
    if (!flag_at(settings, row, "derived"))
        printf("Default: %s.\n", setting_default(settings, row).text);
}

static void print_man_page(const command_t *const *commands, const walsim_table_t *settings)
{
    printf(".TH WALSIM 1 \"\" \"walsim %s\"\n", walsim_version());
    puts(".nh\n.ad l\n"
         ".SH NAME\nwalsim \\- how many WAL insertion locks PostgreSQL should have, and why\n"
         ".SH SYNOPSIS\n.B walsim\n.I COMMAND\n.RI [ OPTION ]...\n"
         ".SH DESCRIPTION\n" WALSIM_PURPOSE "\n.PP\n"
         "Results go to standard output, progress and warnings to standard error.\n"
         ".SH COMMANDS");
    for (; *commands != NULL; commands++)
        roff_command(*commands);

    puts(".SH COMMON OPTIONS");
    for (const common_option_t *common = common_options; common->bit != 0; common++)
        roff_option(&common->option);

    puts(".SH SETTINGS\nA setting has the same name as an option, as a line of a scenario file and "
         "as a column of a runs file.\nUnits and booleans are spelled as in postgresql.conf.\n"
         "The source of a default is in brackets.");
    for (size_t row = 0; row < walsim_rows(settings); row++)
        roff_setting(settings, row);

    puts(".SH ENVIRONMENT\n.TP\n.B WALSIM_DATA\n"
         "The directory of machines, workloads and runs, instead of the installed one.\n"
         ".TP\n.B WALSIM_MPI\n"
         "With the value off, the ranks that mpirun or srun starts do not share their work.\n"
         ".SH EXIT STATUS\n0 for a result, 2 for a wrong call or bad input, 1 for any other "
         "failure.\n.SH SEE ALSO\n.BR pgbench (1),\n.BR postgres (1),\n"
         "and the pages in share/doc/walsim.");
}

static void bash_name(const option_t *option)
{
    printf(" --%s", option->name);
}

static void bash_choices(const option_t *option)
{
    if (option->choices != NULL)
        printf("        values[--%s]='%s'\n", option->name, option->choices);
}

static void bash_command(const command_t *command)
{
    printf("    %s)\n        operands='%s'\n        options=\"--help", command->name,
           command->operand_choices != NULL ? command->operand_choices : "");
    for_each_option(command, bash_name);
    puts(command->takes & TAKES_SETTINGS ? " $settings\"" : "\"");
    for_each_option(command, bash_choices);
    puts("        ;;");
}

static void bash_settings(const walsim_table_t *settings)
{
    fputs("    local settings='", stdout);
    for (size_t row = 0; row < walsim_rows(settings); row++)
        printf("%s ", dashed(text_at(settings, row, "name")).text);
    fputs("'\n    values[--vary]='", stdout);
    for (size_t row = 0; row < walsim_rows(settings); row++)
        printf("%s= ", text_at(settings, row, "name"));
    puts("'");

    for (size_t row = 0; row < walsim_rows(settings); row++) {
        const char *choices = text_at(settings, row, "choices");

        if (*choices == '\0' && strcmp(text_at(settings, row, "type"), "boolean") == 0)
            choices = "on off";
        if (*choices != '\0')
            printf("    values[%s]='%s'\n", dashed(text_at(settings, row, "name")).text, choices);
    }
}

static void print_completion(const command_t *const *commands, const walsim_table_t *settings)
{
    puts("# Completion of walsim's commands, options and values, for bash.\n"
         "_walsim() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local operands='' options='' words\n"
         "    local -A values");
    bash_settings(settings);
    puts("    case ${COMP_WORDS[1]} in");
    for (const command_t *const *command = commands; *command != NULL; command++)
        bash_command(*command);
    fputs("    esac\n\n    if ((COMP_CWORD == 1)) || [[ $before == help ]]; then\n"
          "        words='--help --version",
          stdout);
    for (; *commands != NULL; commands++)
        printf(" %s", (*commands)->name);
    puts("'\n"
         "    elif [[ $before == --machine || $before == --workload ]]; then\n"
         "        words=$(\"${COMP_WORDS[0]}\" list \"${before#--}s\" --format csv 2>/dev/null |\n"
         "            sed '1d; s/,.*//')\n"
         "    elif [[ $word == -* ]]; then\n"
         "        words=$options\n"
         "    elif ((COMP_CWORD == 2)); then\n"
         "        words=$operands\n"
         "    else\n"
         "        words=${values[${before:-none}]-}\n"
         "    fi\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
         "    [[ $before != --vary ]] || compopt -o nospace 2>/dev/null\n"
         "    return 0\n"
         "}\n"
         "complete -o default -F _walsim walsim");
}

static bool manual(call_t *call, failure_t *failure)
{
    (void)failure;
    if (strcmp(call->operands[0], "man") == 0)
        print_man_page(call->commands, call->settings);
    else
        print_completion(call->commands, call->settings);
    return true;
}

const command_t manual_command = {
    .name = "manual",
    .job = JOB_MAINTAIN,
    .summary = "Print the man page, or the completion script for bash",
    .usage = "man|bash",
    .description = "make install installs both.",
    .examples = "walsim manual man | man -l -\n"
                "source <(walsim manual bash)",
    .min_operands = 1,
    .max_operands = 1,
    .operand_choices = "man bash",
    .keeps_operands = true,
    .run = manual,
};
