/*
 * What a command is. It describes itself as data, from which its parsing, its --help, the man page
 * and the shell completion all follow. By the time it runs, its options and operands have been
 * checked. When it returns, main prints the notes and the failure, checks standard output, and
 * turns the failure's kind into the exit status.
 */
#ifndef WALSIM_CLI_COMMAND_H
#define WALSIM_CLI_COMMAND_H

#include <stdint.h>

#include "api/answer.h"
#include "cli/progress.h"
#include "render/results.h"

/* The common options that a command takes, as bits. */
enum {
    TAKES_FORMAT = 1 << 0,
    TAKES_SETTINGS = 1 << 1, /* --scenario, and every setting as an option */
    TAKES_VARY = 1 << 2,
    TAKES_SEED = 1 << 3,
    TAKES_THREADS = 1 << 4,
    TAKES_PRECISION = 1 << 5,
    TAKES_DURATION = 1 << 6,
    TAKES_REPLICATIONS = 1 << 7,
    TAKES_ENCODING = 1 << 8, /* and so does any that takes settings */
    TAKES_FORCE = 1 << 9,
    TAKES_STUDY =
        TAKES_SEED | TAKES_THREADS | TAKES_PRECISION | TAKES_DURATION | TAKES_REPLICATIONS,
};

/* A command's own option. It hides a common option or a setting of the same name. */
typedef struct {
    const char *name;     /* without the dashes, such as "output" */
    const char *argument; /* such as "FILE"; NULL for a flag */
    const char *help;
    const char *choices; /* if not NULL, the words that it takes, separated by spaces */
    char letter;         /* its short form, or 0 */
    bool required;
    bool takes_pairs; /* further words of the form NAME=VALUE are further uses of it */
} option_t;

#define ANY_NUMBER SIZE_MAX

typedef struct call call_t;

typedef struct {
    const char *name;
    const char *summary;     /* at most 64 characters, with no full stop */
    const char *usage;       /* what follows "walsim NAME", such as "RUNS.csv... --output FIT" */
    const char *description; /* paragraphs, one a line, which are wrapped; may be NULL */
    const char *examples;    /* whole commands, one a line; may be NULL */
    const option_t *options; /* ends with {0}; may be NULL */
    walsim_goal_t goal;      /* of its question */
    unsigned takes;          /* TAKES_ bits */
    size_t min_operands;
    size_t max_operands;         /* may be ANY_NUMBER */
    const char *operand_choices; /* if not NULL, the words that the first operand can be */
    bool (*run)(call_t *call, failure_t *failure);
} command_t;

/* One use of an option. */
typedef struct {
    const char *name;
    const char *value; /* "" for a flag */
    bool own;          /* it is the command's, and not a common option or a setting */
} given_t;

/* A command line, parsed, and what a command needs to carry it out. */
struct call {
    const command_t *command;
    const command_t *const *commands; /* all that exist, ending with NULL */
    int argc;                         /* the whole line, as main got it */
    char *const *argv;

    const char **operands;
    size_t operand_count;
    given_t *given; /* in the order of the line */
    size_t given_count;

    pool_t strings;

    output_t out;
    walsim_t *walsim;
    question_t *question; /* what the common options and the settings say */
    answer_t *answer;     /* the last that call_ask got */
    notes_t *notes;       /* the handle's */
    progress_t progress;
    FILE *rows_to; /* if not NULL, where an answer's rows go as CSV when they are done */
};

/* Opens the handle, and builds the question. Close it even after a failure. */
bool call_open(call_t *call, failure_t *failure);
void call_close(call_t *call);

/* Sets `answer`. If the format is CSV, its rows go to `stream`, unless that is NULL, when done. */
bool call_ask(call_t *call, const question_t *question, FILE *stream, failure_t *failure);

/* Gives the argument of an option, NAME=A,B,C, to walsim_vary or one like it. */
bool call_list(call_t *call, const given_t *given,
               bool (*take)(question_t *, const char *, const char *, failure_t *),
               failure_t *failure);

/* The same for every use of an option. */
bool call_lists(call_t *call, const char *name,
                bool (*take)(question_t *, const char *, const char *, failure_t *),
                failure_t *failure);

static inline bool call_is_for_people(const call_t *call)
{
    return format_is_for_people(call->out.format);
}

/* The last value given to an option, or NULL. A flag's value is "". */
const char *call_option(const call_t *call, const char *name);

static inline bool call_flag(const call_t *call, const char *name)
{
    return call_option(call, name) != NULL;
}

/*
 * Reads the option called `kind->name` with the type, units and limits of `kind`, into base units.
 * Leaves `value` as it is when the option was not given.
 */
bool call_value(const call_t *call, const setting_t *kind, double *value, failure_t *failure);

/* Whether an operand is this ordinary file, under any name, so that writing it would lose input. */
bool call_has_operand_file(const call_t *call, const char *path);

/* Prints the notes, then the table on standard output in the call's format. Frees the table. */
bool call_print_table(call_t *call, output_table_t *table, failure_t *failure);

#endif
