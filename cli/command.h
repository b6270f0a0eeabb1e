/*
 * What a command is. It describes itself as data, from which its parsing, its --help, the man page
 * and the shell completion all follow. By the time it runs, its options and operands have been
 * given to a question of the library. When it returns, main prints any failure, checks standard
 * output, and turns the failure's kind into the exit status.
 */
#ifndef WALSIM_CLI_COMMAND_H
#define WALSIM_CLI_COMMAND_H

#include <stdint.h>

#include "base/notes.h"
#include "base/words.h"
#include "cli/progress.h"
#include "render/answers.h"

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
    TAKES_VERBOSE = 1 << 10,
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

/* The headings under which --help lists the commands, in order. */
typedef enum {
    JOB_ANSWER,
    JOB_OWN_SERVER,
    JOB_EXPLORE,
    JOB_LEARN,
    JOB_MAINTAIN,
    JOB_COUNT
} job_group_t;

typedef struct call call_t;

typedef struct {
    const char *name;
    job_group_t job;
    const char *summary;     /* at most 64 characters, with no full stop */
    const char *usage;       /* what follows "walsim NAME", such as "RUNS.csv... --output FIT" */
    const char *description; /* paragraphs, one a line, which are wrapped; may be NULL */
    const char *examples;    /* whole commands, one a line; may be NULL */
    const option_t *options; /* ends with {0}; may be NULL */
    /* These two are names of options, with spaces between them. */
    const char *keeps;   /* the command itself reads them, and the library gets the rest */
    const char *writes;  /* they name files, of which people are told once those are written */
    bool is_sparse;      /* its rows are of different kinds, so JSON leaves out their empty cells */
    bool keeps_operands; /* or else they are the inputs of its question */
    bool quotes_input;   /* it reads standard input again after the question has */
    walsim_goal_t goal;  /* of its question */
    unsigned takes;      /* TAKES_ bits */
    size_t min_operands;
    size_t max_operands;         /* may be ANY_NUMBER */
    const char *operand_choices; /* if not NULL, the words that the first operand can be */
    printer_t *print;            /* the answer, for people */
    /* NULL to ask the question, and print the answer. */
    bool (*run)(call_t *call, failure_t *failure);
} command_t;

/* One use of an option. */
typedef struct {
    const char *name;
    const char *value; /* "on" for a flag */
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
    walsim_answer_t *settings; /* the library's list of them */

    output_t out;
    walsim_t *walsim;
    walsim_question_t *question;
    walsim_answer_t *answer; /* the last that call_ask got */
    notes_t warnings;        /* a command that asks twice prints each only once */
    progress_t progress;
    bool streams; /* rows are printed as CSV as they come */
    bool has_header;
};

/* Opens the handle, and builds the question. Close it even after a failure. */
bool call_open(call_t *call, failure_t *failure);
void call_close(call_t *call);

/* Carries the command out. */
bool call_run(call_t *call, failure_t *failure);

/* Asks the question, and sets `answer`. */
bool call_ask(call_t *call, failure_t *failure);

/* The same with the option dry_run, so that nothing is simulated. */
bool call_ask_dry(call_t *call, failure_t *failure);

/* If the format is CSV, has the next call_ask print rows as they are done, and not keep them. */
bool call_stream(call_t *call, failure_t *failure);

/* Prints the answer: for people with `print`, and for programs as its rows. */
bool call_print(call_t *call, printer_t *print, failure_t *failure);

/* Prints a table for programs. */
bool call_print_rows(const call_t *call, const walsim_table_t *table, failure_t *failure);

typedef bool setter_t(walsim_question_t *, const char *, const char *, walsim_error_t *);

/* Gives the argument of an option, NAME=A,B,C, to walsim_vary or a function like it. */
bool call_list(call_t *call, const given_t *given, setter_t *take, failure_t *failure);

static inline bool call_is_for_people(const call_t *call)
{
    return format_is_for_people(call->out.format);
}

/* The last value given to an option, or NULL. */
const char *call_option(const call_t *call, const char *name);

/* The name of the option that is given "-" for standard input, or NULL. */
const char *call_piped_option(const call_t *call);

static inline bool call_flag(const call_t *call, const char *name)
{
    return call_option(call, name) != NULL;
}

#endif
