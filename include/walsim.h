/*
 * libwalsim: how many WAL insertion locks should PostgreSQL have, and why?
 *
 * The program walsim gets its answers through this header, so a program of yours can do what its
 * commands do. Only the lessons are not part of it. There are three concepts:
 *
 * - A handle holds what your questions share: the presets, and your callbacks.
 * - A question has a goal, which stands for a command, and the settings, options and files that the
 *   command would be given. Names and values are spelled as on the command line.
 * - An answer is a table whose rows are those of the command's --format csv. It also has further
 *   tables, which you look up by name. docs/library.md lists them.
 *
 * One thread at a time may use a handle and its questions. Several handles can work at once.
 *
 * Nothing here prints or exits. A function that fails returns false or NULL, and fills in `error`
 * unless that is NULL. A NULL handle or question is such a failure, and a NULL table has no rows.
 * But check each call that changes a question: if it fails, the question can still be asked without
 * that change.
 */
#ifndef WALSIM_H
#define WALSIM_H

#include <signal.h>
#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* This rises whenever the header gains something. What an earlier version had keeps working. */
#define WALSIM_API_VERSION 2

/* The version of the library that is running, such as "0.2.0", as walsim --version prints it. */
const char *walsim_version(void);

typedef enum {
    WALSIM_BAD_INPUT, /* a wrong call or bad input, which the user can mend */
    WALSIM_FAILED,    /* anything else, such as a lack of memory, a full disk or a bug */
} walsim_error_kind_t;

typedef struct {
    walsim_error_kind_t kind;
    char message[1024];
} walsim_error_t;

typedef struct walsim walsim_t;
typedef struct walsim_question walsim_question_t;
typedef struct walsim_answer walsim_answer_t;

/* An answer and its named tables are read with the same functions. */
typedef struct walsim_answer walsim_table_t;

/* ---- Handles ---- */

/* What the calling program supplies. Any member may be NULL. Callbacks run one at a time. */
typedef struct {
    /* Where the presets are. The default is $WALSIM_DATA, or else the library's own installation,
     * wherever that has been moved. */
    const char *data_directory;
    /* The encoding of files that are neither UTF-8 nor marked, such as "windows-1252". */
    const char *encoding;
    /* Gets each reason to distrust an answer. Each text is given once for each answer. */
    void (*warning)(void *context, const char *text);
    /* May be called from any thread. `planned` can grow. A NULL `stage` says that the work has
     * paused or ended. */
    void (*progress)(void *context, const char *stage, size_t done, size_t planned);
    /* Called each time an answer of the first four goals has gained rows, the last time too. To
     * stop the work, fill in the error and return false. */
    bool (*rows)(void *context, walsim_answer_t *answer, walsim_error_t *error);
    void *context;
} walsim_host_t;

/* `host` may be NULL, and is copied. */
walsim_t *walsim_open(const walsim_host_t *host, walsim_error_t *error);

/* Free its questions first. Like the other two functions that free, it accepts NULL. */
void walsim_close(walsim_t *walsim);

/* The directory in which the handle found its presets. */
const char *walsim_data_directory(const walsim_t *walsim);

/*
 * Gives a name to the text of a machine file or a workload file, so that the setting `machine` or
 * `workload` can choose it. `kind` is one of those two words. The name hides a preset's.
 */
bool walsim_define(walsim_t *walsim, const char *kind, const char *name, const char *text,
                   walsim_error_t *error);

/*
 * The table of walsim list. `what` is "settings", "machines", "instances", "workloads", "columns",
 * "steps" or "terms". `name` chooses one setting, machine or workload, and may be NULL. The lists
 * of settings, instances, columns and steps need no handle. Free the result as an answer.
 */
walsim_answer_t *walsim_list(walsim_t *walsim, const char *what, const char *name,
                             walsim_error_t *error);

/* ---- Questions ---- */

/* Each goal does what the command of its name does. */
typedef enum {
    WALSIM_PREDICT,   /* run, sweep and predict: a row for each scenario */
    WALSIM_RECOMMEND, /* a row for each scenario, in which `locks` is the count to use */
    WALSIM_EXPLAIN,   /* a row for each change that might help */
    WALSIM_COMPARE,   /* a row for each scenario, with the gain of the patch over the base */
    WALSIM_CALIBRATE, /* fits the costs to the runs files that are its inputs */
    WALSIM_PLAN,      /* a row for each benchmark that is worth running */
    WALSIM_TRACE,
    WALSIM_REPORT, /* the tables from which the report's page is made */
    WALSIM_MEMORY,
    WALSIM_IMPORT,
    WALSIM_VALIDATE,
    WALSIM_POOL,
    /* The others put a load on this host, or connect to a real server. */
    WALSIM_PROBE,
    WALSIM_NATIVE,
    WALSIM_MEASURE,
    WALSIM_OBSERVE,
} walsim_goal_t;

/*
 * A question about the default scenario. It is NULL without a handle or without memory, which the
 * functions below then report.
 */
walsim_question_t *walsim_question(walsim_t *walsim, walsim_goal_t goal);

void walsim_question_free(walsim_question_t *question);

/*
 * Gives a setting, such as "wal_buffers", or an option of the goal's command, such as "seed" or
 * "output". A number that you do not know may be a range, such as "16MB..1GB". An option that takes
 * no value on the command line is given "on".
 */
bool walsim_set(walsim_question_t *question, const char *setting, const char *value,
                walsim_error_t *error);

/* As --vary: asks about each of some values, such as "4MB,16MB" or "1..128". */
bool walsim_vary(walsim_question_t *question, const char *setting, const char *values,
                 walsim_error_t *error);

/* As --search: the values among which a recommendation chooses. */
bool walsim_search(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error);

/* As --across: asks for one recommendation that suits all these values. */
bool walsim_across(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error);

/* As --base and --patch: a setting of one side of a comparison. Other goals refuse them. */
bool walsim_base(walsim_question_t *question, const char *setting, const char *value,
                 walsim_error_t *error);
bool walsim_patch(walsim_question_t *question, const char *setting, const char *value,
                  walsim_error_t *error);

/*
 * As --scenario: takes settings from a fit, a postgresql.conf or the like. A later file wins over
 * an earlier one, and what walsim_set gives wins over them all. The second form takes the file's
 * text, in UTF-8, and the name by which messages are to call it. A workload file is refused,
 * because a workload is given as the setting "workload".
 */
bool walsim_read(walsim_question_t *question, const char *path, walsim_error_t *error);
bool walsim_read_text(walsim_question_t *question, const char *name, const char *text,
                      walsim_error_t *error);

/*
 * Adds a file for the goal to work on, as the command's argument would: the runs to predict or to
 * calibrate with, or the output to import. A path is not read until the question is asked.
 */
bool walsim_input(walsim_question_t *question, const char *path, walsim_error_t *error);
bool walsim_input_text(walsim_question_t *question, const char *name, const char *text,
                       walsim_error_t *error);

/*
 * Works the answer out, on all CPUs unless the option `threads` is set. The question is unchanged,
 * and can be asked again. The answer is plain data, which outlasts the question and the handle.
 */
walsim_answer_t *walsim_ask(const walsim_question_t *question, walsim_error_t *error);

/* ---- Answers ---- */

void walsim_answer_free(walsim_answer_t *answer);

/* One of the answer's further tables, such as "verdict" or "waits". NULL if it has none such. */
const walsim_table_t *walsim_table(const walsim_answer_t *answer, const char *name);

/* The name of such a table, counted from 0. NULL after the last. */
const char *walsim_table_name(const walsim_answer_t *answer, size_t index);

size_t walsim_rows(const walsim_table_t *table);

/* The name of a column, counted from 0. NULL after the last. */
const char *walsim_column(const walsim_table_t *table, size_t index);

/*
 * A cell's number. A time that is a setting's value is in nanoseconds, a size is in bytes, and
 * "true" and "on" are 1. It is NaN for words, for a range, and where there is no cell.
 */
double walsim_number(const walsim_table_t *table, size_t row, const char *column);

/* Any cell, spelled as in CSV, or "". Fills the buffer and returns a length as snprintf does. */
size_t walsim_text(const walsim_table_t *table, size_t row, const char *column, char *buffer,
                   size_t size);

/* What a cell holds, for a program that shows it to people. */
typedef enum {
    WALSIM_CELL_EMPTY,
    WALSIM_CELL_TEXT,     /* a name or some sentences, of any length */
    WALSIM_CELL_FLAG,     /* 1 or 0, for true or false */
    WALSIM_CELL_EXACT,    /* a count, or a number that was given */
    WALSIM_CELL_ESTIMATE, /* a result, of which three digits are enough */
    WALSIM_CELL_SHARE,    /* 0.12 is 12% */
    WALSIM_CELL_GAIN,     /* 0.12 is +12% */
    WALSIM_CELL_SPELLED,  /* a value that CSV has as text, such as 16MB, on or 1MB..1GB */
} walsim_cell_kind_t;

typedef struct {
    walsim_cell_kind_t kind;
    double number; /* as from walsim_number */
    /* Never NULL, and lasts as long as the answer. For a number it is "", unless people are to see
     * that spelled in a special way. */
    const char *text;
} walsim_cell_t;

walsim_cell_t walsim_cell(const walsim_table_t *table, size_t row, const char *column);

/* ---- For front ends ---- */

/*
 * Fails if writing a file at `path` would overwrite data. A file that is there may be replaced
 * if it is of the same kind, or if the question has the option `force`. `kind` is "page", "chart",
 * "lesson" or "other". A goal checks its own option `output` in the same way.
 */
bool walsim_check_output(const walsim_question_t *question, const char *path, const char *kind,
                         walsim_error_t *error);

/*
 * Says what walsim makes of a pasted text, in UTF-8: a machine, a workload, a fit or some settings.
 * The answer repeats only the parts that walsim uses, so it is safe to show where the text may have
 * held a password. docs/library.md describes it.
 */
walsim_answer_t *walsim_understand(walsim_t *walsim, const char *name, const char *text,
                                   walsim_error_t *error);

/* What long work and work on a real server need from a terminal. Any member may be NULL. */
typedef struct {
    /* Gets a line that says what is being done. `context` is the host's. */
    void (*status)(void *context, const char *text);
    /* Asks the user for a database's password, which libpq did not find. */
    const char *(*password)(void);
    /* Called before a measurement creates anything that it must remove again. Returns a flag that
     * your signal handlers set from then on, to stop the work, instead of ending the program. */
    const volatile sig_atomic_t *(*defer_signals)(void);
} walsim_console_t;

void walsim_use_console(walsim_t *walsim, const walsim_console_t *console);

/*
 * Other processes can share the simulations, as MPI's ranks and a browser's workers do. A job is
 * one simulation. It and its outcome are plain bytes, which only the same build of walsim can read.
 */
typedef struct {
    const void *bytes; /* walsim_job_size() of them, which last until `send` returns */
    /* These let a front end show early results. Jobs come in rounds, each numbered from 0. */
    size_t number;
    int locks;
    double run_time; /* the length of the benchmark that is simulated, in seconds */
} walsim_job_t;

typedef struct {
    int processes;
    int threads; /* of them all together, which is the most jobs that are out at once */
    void (*send)(void *context, const walsim_job_t *job);
    /* Waits for any job that is out, and stores its outcome. */
    void (*receive)(void *context, void *outcome);
    void *context;
} walsim_workers_t;

/* With NULL, or without a callback, a process or a thread, the handle simulates by itself. */
void walsim_use_workers(walsim_t *walsim, const walsim_workers_t *workers);

size_t walsim_job_size(void);
size_t walsim_outcome_size(void);

/* For a worker, on any thread: runs a job and stores its outcome. Returns its TPS, or 0. */
double walsim_run_job(const void *job, void *outcome);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
