/* The man page and the bash completion, made from the same tables as --help. */
#include "config.h"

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

static void roff_setting(const setting_t *kind)
{
    const dashed_t name = dashed(kind->name);
    char meaning[MEANING_SIZE];

    describe_setting(kind, meaning, sizeof meaning);
    roff_option(&(option_t){.name = name.text + 2, .argument = placeholder(kind), .help = meaning});
    if (kind->derived == NULL)
        printf("Default: %s%s%s.\n", default_of(kind).text, kind->unit != NULL ? " " : "",
               kind->unit != NULL ? kind->unit : "");
}

static void print_man_page(const command_t *const *commands)
{
    puts(".TH WALSIM 1 \"\" \"" PACKAGE_STRING "\"\n.nh\n.ad l\n"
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
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        roff_setting(setting(id));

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

static void bash_settings(void)
{
    fputs("    local settings='", stdout);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        printf("%s ", dashed(setting(id)->name).text);
    fputs("'\n    values[--vary]='", stdout);
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        printf("%s= ", setting(id)->name);
    puts("'");

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const setting_t *kind = setting(id);
        const char *choices = kind->type == TYPE_BOOLEAN ? "on off" : kind->choices;
        if (choices != NULL)
            printf("    values[%s]='%s'\n", dashed(kind->name).text, choices);
    }
}

static void print_completion(const command_t *const *commands)
{
    puts("# Completion of walsim's commands, options and values, for bash.\n"
         "_walsim() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]}\n"
         "    local operands='' options='' words\n"
         "    local -A values");
    bash_settings();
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
        print_man_page(call->commands);
    else
        print_completion(call->commands);
    return true;
}

const command_t manual_command = {
    .name = "manual",
    .summary = "Print the man page, or the completion script for bash",
    .usage = "man|bash",
    .description = "make install installs both.",
    .examples = "walsim manual man | man -l -\n"
                "source <(walsim manual bash)",
    .min_operands = 1,
    .max_operands = 1,
    .operand_choices = "man bash",
    .run = manual,
};
