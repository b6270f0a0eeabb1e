/*
 * A script is a parsed workload file. script.c reads it, and script_values.c evaluates it for a
 * scenario, which gives a workload_t.
 */
#ifndef WALSIM_SCENARIO_SCRIPT_H
#define WALSIM_SCENARIO_SCRIPT_H

#include "scenario/catalog.h"
#include "scenario/statement.h"
#include "scenario/step_syntax.h"

/* An expression is kept as a pointer to where it starts in its line. */
typedef struct {
    const step_syntax_t *syntax;
    const parameter_t *amount_parameter; /* NULL if the step has no amount */
    const char *amount;
    const char *indexed;
    int table;
    pick_t pick;
    int body;
    place_t place;
} script_step_t;

typedef enum {
    SIZE_ROWS,
    SIZE_PAGES,
    SIZE_ROW_BYTES,
    SIZE_COPIES,
    SIZE_ENDS,
    SIZE_HOT_ROWS,
    SIZE_HOT_SHARE,
    SIZE_SKEW,
    SIZE_PRUNE_EVERY,
    SIZE_COUNT
} table_size_t;

typedef struct {
    word_t name;
    declared_t kind;
    int on;                        /* an index's table */
    const char *sizes[SIZE_COUNT]; /* NULL where none is given */
    place_t place;
} script_table_t;

struct script {
    char *source;
    statements_t statements;
    script_step_t steps[WORKLOAD_MAX_STEPS];
    int step_count;
    script_table_t tables[WORKLOAD_MAX_DECLARED];
    int table_count;
    bool uses[SETTING_COUNT];
};

/* Fills in a workload's script, settings and description. Free them even on failure. */
bool script_read(const text_t *text, const char *source, preset_t *workload, notes_t *notes,
                 failure_t *failure);

/*
 * Whether a text is meant as a workload, by its name or its content, even if it has mistakes. This
 * fails only for lack of memory.
 */
bool script_recognize(const text_t *text, const char *source, bool *is_workload,
                      failure_t *failure);

/* script_tables.c: evaluates the declarations, and adds the upper levels of the indexes. */
bool script_work_out_tables(const scenario_t *scenario, workload_t *workload, failure_t *failure);

/* script_values.c: an expression's value, which must lie within the parameter's limits. */
bool script_work_out(const char *expression, const scenario_t *scenario, const char *name,
                     const parameter_t *limits, double *value, failure_t *failure);

bool script_has_step(const script_t *script, step_kind_t kind);

/* Whether the script only contends for one cache line, and runs nothing of PostgreSQL. */
bool script_is_microbenchmark(const script_t *script);

void script_free(script_t *script);

#endif
