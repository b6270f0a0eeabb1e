/*
 * libwalsim: how many WAL insertion locks should PostgreSQL have, and why?
 *
 * Open a handle, build a question, ask it, and read the answer's rows. Settings, values and columns
 * are spelled as for the program walsim, and the rows are those of its --format csv.
 *
 * One thread at a time may use a handle and its questions. Several handles can work at once.
 * Nothing here prints or exits: a function that fails returns false or NULL, and fills in `error`,
 * unless that is NULL. A NULL handle or question is such a failure, and a NULL answer has no rows.
 */
#ifndef WALSIM_H
#define WALSIM_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct walsim walsim_t;
typedef struct walsim_question walsim_question_t;
typedef struct walsim_answer walsim_answer_t;

typedef enum {
    WALSIM_BAD_INPUT, /* a wrong call or bad input: the user can mend it */
    WALSIM_FAILED,    /* anything else: memory, a full disk, a fault of walsim's */
} walsim_error_kind_t;

typedef struct {
    walsim_error_kind_t kind;
    char message[1024];
} walsim_error_t;

/* What the caller supplies. Any member may be NULL. Callbacks run one at a time. */
typedef struct {
    const char *data_directory; /* of the presets; by default $WALSIM_DATA, or the installed one */
    const char *encoding;       /* of files that are neither UTF-8 nor marked */
    /* A reason to doubt an answer. A handle gives each text once. */
    void (*warning)(void *context, const char *text);
    /* From any thread. `planned` can grow. A NULL `stage` says that the work has paused or ended.
     */
    void (*progress)(void *context, const char *stage, size_t done, size_t planned);
    /* The answer has gained rows. Returning false, with an error, stops the work. */
    bool (*rows)(void *context, walsim_answer_t *answer, walsim_error_t *error);
    void *context;
} walsim_host_t;

typedef enum {
    WALSIM_PREDICT,   /* a row for each combination, as walsim run and sweep */
    WALSIM_RECOMMEND, /* a row for each combination, in which `locks` is the count to use */
    WALSIM_EXPLAIN,   /* a row for each what-if */
    WALSIM_COMPARE,   /* a row for each combination, with the gain of the patch over the base */
} walsim_goal_t;

/* `host` may be NULL, and is copied. */
walsim_t *walsim_open(const walsim_host_t *host, walsim_error_t *error);

/* Free its questions first. Like the other two that free, it accepts NULL. */
void walsim_close(walsim_t *walsim);

/* About the default scenario. NULL without a handle or memory, which the functions below report. */
walsim_question_t *walsim_question(walsim_t *walsim, walsim_goal_t goal);

void walsim_question_free(walsim_question_t *question);

/*
 * Any setting, or seed, threads, precision, duration or replications. A number may be a range, such
 * as "16MB..1GB". The options --all, --cases and --sensitivity are all = on, and so on.
 */
bool walsim_set(walsim_question_t *question, const char *setting, const char *value,
                walsim_error_t *error);

/* As --vary, with values such as "4MB,16MB" or "1..128". */
bool walsim_vary(walsim_question_t *question, const char *setting, const char *values,
                 walsim_error_t *error);

/* As --search: the values among which a recommendation chooses. */
bool walsim_search(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error);

/* As --across: one recommendation for all these values. walsim_set's "rule" is then --rule. */
bool walsim_across(walsim_question_t *question, const char *setting, const char *values,
                   walsim_error_t *error);

/* As --base and --patch: a setting of one side of a comparison. Other goals refuse them. */
bool walsim_base(walsim_question_t *question, const char *setting, const char *value,
                 walsim_error_t *error);
bool walsim_patch(walsim_question_t *question, const char *setting, const char *value,
                  walsim_error_t *error);

/* As --scenario: a fit, a postgresql.conf and the like. What walsim_set gives beats any file. */
bool walsim_read(walsim_question_t *question, const char *path, walsim_error_t *error);

/* Simulates, on all CPUs unless `threads` is set. The answer's rows outlast the handle. */
walsim_answer_t *walsim_ask(const walsim_question_t *question, walsim_error_t *error);

void walsim_answer_free(walsim_answer_t *answer);

size_t walsim_rows(const walsim_answer_t *answer);

/* The name of a column, counted from 0. NULL after the last. */
const char *walsim_column(const walsim_answer_t *answer, size_t index);

/* Times in settings are nanoseconds, sizes bytes, and truth 1. NaN for words, ranges or no cell. */
double walsim_number(const walsim_answer_t *answer, size_t row, const char *column);

/* Any cell, spelled as in CSV, or "". Fills the buffer and returns a length as snprintf does. */
size_t walsim_text(const walsim_answer_t *answer, size_t row, const char *column, char *buffer,
                   size_t size);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif

#endif
