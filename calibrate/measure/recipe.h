/*
 * A recipe says how to run a workload on a real server. It is a pgbench script in which comments
 * such as `-- [set-up]` start further parts, and ${rows} stands for a workload setting.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_RECIPE_H
#define WALSIM_CALIBRATE_MEASURE_RECIPE_H

#include "base/io/text_file.h"
#include "scenario/scenario.h"

typedef enum {
    PART_TRANSACTION, /* the script that is measured; also whatever comes before any heading */
    PART_BUILTIN,     /* instead, the name of one of pgbench's own */
    PART_INITIALIZE,  /* options for `pgbench --initialize`, which runs once */
    PART_SET_UP,      /* a script that runs once, after that */
    PART_RESET,       /* a script that runs before each run */
    RECIPE_PARTS
} recipe_part_t;

/* Starts out as {0}. */
typedef struct {
    /* NULL if it has only comments; padded so that line numbers stay the same. */
    char *part[RECIPE_PARTS];
    bool uses[SETTING_COUNT]; /* the settings that it mentions */
} recipe_t;

/* Fills in the scenario's values. Free the recipe even after a failure. */
bool recipe_parse(const text_t *text, const char *source, const scenario_t *scenario,
                  recipe_t *recipe, failure_t *failure);

/* Whether it creates tables, which then get a schema of their own. */
bool recipe_creates(const recipe_t *recipe);

/* Returns the value to which the script sets synchronous_commit, or NULL. Free it with g_free. */
char *recipe_commit_level(const recipe_t *recipe);

/* Whether two recipes create the same tables. */
bool recipe_same_tables(const recipe_t *a, const recipe_t *b);

void recipe_free(recipe_t *recipe);

#endif
