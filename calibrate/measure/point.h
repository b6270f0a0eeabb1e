/* A point is one combination of settings, which is measured several times. */
#ifndef WALSIM_CALIBRATE_MEASURE_POINT_H
#define WALSIM_CALIBRATE_MEASURE_POINT_H

#include "calibrate/measure/target_server.h"
#include "formats/runs/runs.h"

typedef struct {
    scenario_t scenario;
    recipe_t recipe;
    const run_t *planned; /* the row that has its predictions, or NULL */
    bool is_learnt;       /* its workload is a file that is made from the user's script */
    const char *machine;  /* as the runs file names them; the machine may be NULL */
    const char *workload;
} bench_point_t;

/* Where a workload's recipe is: NAME.sql, in the data directory or beside a workload file. */
bool point_find_recipe(const char *data_directory, const char *workload, path_t *path,
                       failure_t *failure);

/*
 * Returns the name to write in a runs file for a preset or a file, so that it can be found from
 * there.
 */
const char *point_label(const char *name, const char *kind, const char *data_directory,
                        const char *runs_path, GStringChunk *strings);

/* The shape of this host, such as 1x8x2. NULL on failure. */
const char *point_host_label(GStringChunk *strings, failure_t *failure);

/* Fills in the settings of a run's row. What the server reports wins over what the user gave. */
bool point_describe(const bench_point_t *point, const server_settings_t *server, layer_t *row,
                    failure_t *failure);

#endif
