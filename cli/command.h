/*
 * What a command is. It describes itself as data, from which its parsing, its --help, the man page
 * and the shell completion all follow. By the time it runs, its options and operands have been
 * checked. When it returns, main prints the notes and the failure, checks standard output, and
 * turns the failure's kind into the exit status.
 */
#ifndef WALSIM_CLI_COMMAND_H
#define WALSIM_CLI_COMMAND_H

#include <stdint.h>

#include "api/table.h"
#include "cli/progress.h"
#include "scenario/catalog.h"
#include "scenario/uncertainty.h"
#include "sim/study/study.h"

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
    unsigned takes;          /* TAKES_ bits */
    size_t min_operands;
    size_t max_operands;         /* may be ANY_NUMBER */
    const char *operand_choices; /* if not NULL, the words that the first operand can be */
    bool (*run)(call_t *call, failure_t *failure);
} command_t;

/* One use of a command's own option. */
typedef struct {
    const option_t *option;
    const char *value; /* "" for a flag */
} given_t;

/* One --vary. */
typedef struct {
    setting_id_t id;
    layer_t values; /* one assignment for each */
} variation_t;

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

    format_t format;
    study_options_t study; /* its progress is shown through `progress` */
    layer_t settings;      /* those given as options */
    const char **scenario_paths;
    layer_t *scenario_files; /* one for each path */
    size_t scenario_file_count;
    variation_t *variations;
    size_t variation_count;
    pool_t strings;

    const char *data_directory; /* holds machines/, workloads/, runs/ ... */
    catalog_t *catalog;
    uncertainty_t uncertainty; /* of the fits among the scenario files */
    notes_t *notes;
    progress_t progress;
    bool effort_known; /* the user has been warned, if the call takes long */
};

/* The last value given to one of the command's own options, or NULL. A flag's value is "". */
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

/* Takes the progress line away, and prints the notes left so far on standard error. */
void call_print_notes(call_t *call);

/* Prints the notes, then the table on standard output in the call's format. Frees the table. */
bool call_print_table(call_t *call, output_table_t *table, failure_t *failure);

#endif
