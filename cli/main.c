/* Finds the command, prepares its call, runs it, and turns the outcome into an exit status. */

#include <gsl/gsl_errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/io/table_file.h"
#include "base/spelling.h"
#include "cli/arguments.h"
#include "cli/command.h"
#include "cli/help.h"
#include "cli/mpi/ranks.h"
#include "cli/secrets.h"
#include "cli/signals.h"
#include "cli/streams.h"

enum {
    EXIT_BAD_INPUT = 2
};

/* In the order of --help. Each is defined in cli/commands/NAME.c. */
/* clang-format off */
#define COMMANDS(X) \
    X(recommend) X(explain) X(compare) X(report) \
    X(import) X(measure) X(calibrate) X(plan) X(observe) X(probe) \
    X(run) X(sweep) X(predict) X(list) X(memory) \
    X(lesson) X(trace) X(site) X(native) \
    X(validate) X(pool) X(manual)
/* clang-format on */

#define DECLARE(name) extern const command_t name##_command;
COMMANDS(DECLARE)

#define ADDRESS(name) &name##_command,

/* NULL on failure. */
static const command_t *find_command(const command_t *const *commands, const char *name,
                                     failure_t *failure)
{
    nearest_t nearest = {.word = name};

    for (; *commands != NULL; commands++) {
        if (strcmp((*commands)->name, name) == 0)
            return *commands;
        nearest_offer(&nearest, (*commands)->name);
    }
    if (name[0] == '-')
        fail(failure, FAILURE_INPUT, "a command must come before %s; see walsim --help", name);
    else
        fail(failure, FAILURE_INPUT, "unknown command \"%s\"%s", name,
             nearest.best != NULL ? did_you_mean(nearest.best).text : "; see walsim --help");
    return NULL;
}

/* 0 for the default. The library has checked the value. */
static int threads_wanted(const call_t *call)
{
    return call_flag(call, "threads") ? (int)strtod(call_option(call, "threads"), NULL) : 0;
}

static bool run_command_line(call_t call, ranks_t *ranks, failure_t *failure)
{
    const bool succeeded =
        arguments_parse(&call, failure) && call_open(&call, failure) &&
        ranks_start_workers(ranks, threads_wanted(&call), call.walsim, failure) &&
        call_run(&call, failure);

    call_close(&call);
    arguments_free(&call);
    return succeeded;
}

static bool dispatch(const command_t *const *commands, int argc, char *const *argv, ranks_t *ranks,
                     failure_t *failure)
{
    const char *first = argv[1];
    const bool help =
        strcmp(first, "help") == 0 || strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0;

    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        printf("walsim %s\n", walsim_version());
        return true;
    }
    if (help && argc == 2) {
        print_general_help(commands, stdout);
        return true;
    }

    if (word_may_hold_password(argv[1 + help]))
        return refuse_password(1 + help, failure);

    const command_t *command = find_command(commands, argv[1 + help], failure);
    if (command == NULL)
        return false;
    walsim_answer_t *settings = walsim_list(NULL, "settings", NULL, failure);
    bool done = settings != NULL;
    if (done && (help || asks_for_help(command, argc, argv)))
        print_command_help(command, settings, stdout);
    else if (done)
        done = run_command_line((call_t){.command = command,
                                         .commands = commands,
                                         .argc = argc,
                                         .argv = argv,
                                         .settings = settings},
                                ranks, failure);
    walsim_answer_free(settings);
    return done;
}

/* Returns the exit status. */
static int lead(int argc, char *const *argv, ranks_t *ranks)
{
    static const command_t *const commands[] = {COMMANDS(ADDRESS) NULL};
    failure_t failure = {.kind = FAILURE_SYSTEM};

    signals_install();
    if (argc < 2) {
        print_general_help(commands, stderr);
        return EXIT_BAD_INPUT;
    }
    if (dispatch(commands, argc, argv, ranks, &failure) && flush_results(stdout, &failure))
        return EXIT_SUCCESS;
    fflush(stdout);
    print_diagnostic("walsim: ", failure.message);
    return failure.kind == FAILURE_INPUT ? EXIT_BAD_INPUT : EXIT_FAILURE;
}

int main(int argc, char **argv)
{
    int status = EXIT_SUCCESS;
    ranks_t ranks;
    failure_t why;

    gsl_set_error_handler_off(); /* it would abort; callers check what GSL returns */
    if (!ranks_join(&ranks, argc, argv, &why))
        print_diagnostic("walsim: warning: every rank does all the work: ", why.message);
    if (ranks.world.rank == 0)
        status = lead(argc, argv, &ranks);
    else
        ranks_serve();
    ranks_leave(&ranks);
    return status;
}
