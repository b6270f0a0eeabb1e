/* A runs file is a table of benchmark runs: settings, and what was measured with them. */
#ifndef WALSIM_FORMATS_RUNS_RUNS_H
#define WALSIM_FORMATS_RUNS_RUNS_H

#include "base/io/text_file.h"
#include "base/words.h"
#include "formats/runs/columns.h"
#include "formats/runs/grid.h"
#include "scenario/layer.h"
#include "sim/study/result.h"

typedef enum {
    RUNS_SETTINGS_ONLY, /* measured columns are not looked at, whatever they hold */
    RUNS_WITH_MEASUREMENTS,
} runs_mode_t;

/* Whether a validation may fit a row. */
typedef enum {
    ROLE_UNSTATED, /* the file has no such column, or the cell is empty */
    ROLE_FIT,
    ROLE_PREDICT,
} run_role_t;

#define ROLE_NAMES "fit predict"

/* One row. A measurement is NAN when its column is absent or its cell is empty. */
typedef struct {
    layer_t settings; /* of ORIGIN_ROW; an empty cell adds nothing */
    int line;
    run_role_t role;
    const char *build; /* a label for the build that was measured, or NULL */
    double metric[METRIC_COUNT];
    double tps_min;
    double tps_max;
    double tps_raw;
    double predicted[PREDICTED_COUNT];
} run_t;

typedef struct {
    char *source; /* the file's name, for messages */
    run_t *rows;  /* at least one */
    size_t row_count;
    int header_line;
    setting_id_t columns[SETTING_COUNT]; /* the settings that have a column, in the file's order */
    size_t column_count;
    int bad_role_line; /* the first line whose role is not in ROLE_NAMES, or 0 */
    word_t bad_role;
    /* The real machine that the runs were made on, from the first row to name it, or "". */
    word_t testbed;
    bool is_excluded; /* a row gives a reason not to tune the model on these runs */
} runs_t;

/* Reads a file, or standard input for "-". After a failure there is nothing to free. */
bool runs_read(const char *path, const char *encoding, runs_mode_t mode, runs_t *runs,
               notes_t *notes, failure_t *failure);

/* The same for a text that was already read. `source` names it in messages. */
bool runs_parse(const text_t *text, const char *source, runs_mode_t mode, runs_t *runs,
                notes_t *notes, failure_t *failure);

/* The same, with measurements, for a table that is already cut up. Frees the grid. */
bool runs_of_grid(grid_t *grid, const char *source, runs_t *runs, notes_t *notes,
                  failure_t *failure);

typedef struct {
    size_t window; /* the most rows at once */
    bool (*visit)(void *context, const runs_t *some, failure_t *failure);
    void *context;
} runs_visitor_t;

/* Passes the rows' settings to a visitor, a window at a time, without keeping them. */
bool runs_visit(const text_t *text, const char *source, const runs_visitor_t *visitor,
                notes_t *notes, failure_t *failure);

/* Fails if a row has an invalid role. Only callers that use roles need to check. */
bool runs_check_roles(const runs_t *runs, failure_t *failure);

/* A row with no settings and no measurements. */
run_t run_empty(int line);

void runs_free(runs_t *runs);

#endif
