/* Running pgbench against the server of a connection, and reading its report. */
#ifndef WALSIM_CALIBRATE_MEASURE_PGBENCH_H
#define WALSIM_CALIBRATE_MEASURE_PGBENCH_H

#include "calibrate/measure/connection.h"
#include "calibrate/measure/recipe.h"
#include "calibrate/measure/scratch.h"

typedef struct {
    char *program;
    connection_t *connection;
    char tag[32];   /* a unique application_name for its sessions */
    path_t scratch; /* for its scripts and its output */
    path_t log;     /* in `scratch` */
    GStrv session;  /* NAME=VALUE: settings of its sessions */
} pgbench_t;

typedef struct {
    double transactions;
    double failed;
    double tps;

    /* These need --report-per-command. */
    double round_trips; /* per execution of the script, if all branches are equally likely */
    /*
     * One line for each statement. It is "" if there are too many, or if the script has branches or
     * pipelines.
     */
    char statements[8192];
} pgbench_report_t;

/* Makes the scratch directory, and checks that the program runs. */
bool pgbench_open(pgbench_t *pgbench, const char *program, connection_t *connection,
                  failure_t *failure);

/* Adds the options that make pgbench run a part of a recipe. Scripts go into files. */
bool pgbench_choose(const pgbench_t *pgbench, const recipe_t *recipe, recipe_part_t part,
                    GStrv *options, failure_t *failure);

bool pgbench_start(const pgbench_t *pgbench, GStrv options, child_t *child, failure_t *failure);

/* Runs a part of a recipe once, if there is such a part. */
bool pgbench_run_part(const pgbench_t *pgbench, const recipe_t *recipe, recipe_part_t part,
                      failure_t *failure);

/*
 * Waits until pgbench's backends are gone, ending them first if `end_them`. A backend reports its
 * statistics only now and then, but always before it leaves pg_stat_activity.
 */
bool pgbench_await_backends(const pgbench_t *pgbench, bool end_them, failure_t *failure);

bool pgbench_parse_report(const char *output, pgbench_report_t *report, failure_t *failure);

void pgbench_close(pgbench_t *pgbench, notes_t *notes);

#endif
