/*
 * Benchmarks a server with pgbench, and appends the results to a runs file. Every point is run
 * once, in random order, before any is repeated. That way a drift in the host's speed does not look
 * like the effect of a setting.
 */
#ifndef WALSIM_CALIBRATE_MEASURE_MEASURE_H
#define WALSIM_CALIBRATE_MEASURE_MEASURE_H

#include <stdint.h>

#include "calibrate/measure/point.h"

typedef struct measure_options {
    target_options_t target;
    const scenario_t *scenarios; /* their run_time is whole seconds */
    size_t scenario_count;
    const run_t **rows; /* the plan's row for each scenario, if its predictions apply; or NULL */
    const char *build;  /* a label for the rows if several builds are measured; or NULL */
    bool is_planned;    /* the scenarios are a runs file's rows */
    /* Walsim chose the client counts, so it may skip those over max_connections. */
    bool may_skip_clients;
    const char *data_directory;
    const char *script;    /* the user's, or NULL for the workload's own */
    GStrv pgbench_options; /* the protocol and any variables */
    const char *output;
    const char *encoding; /* of the script and the output, as for text_read */
    int repeats;
    int warm_up; /* seconds before each run */
    uint64_t seed;

    /* Called after each run has been written to the file. */
    void (*on_run)(void *context, const struct measure_options *options, const bench_point_t *point,
                   const run_t *run);
    void *context;
} measure_options_t;

/* The state of measuring one server. It must not be moved. */
typedef struct {
    const measure_options_t *options;
    target_server_t target;
    bench_point_t *points;
    size_t point_count;
    GStringChunk *strings; /* the points' labels */
    double wal_rate;       /* the highest WAL rate so far, in bytes per second */
    size_t done;           /* runs that are in the file */
} measurement_t;

/* Checks all that can be checked without creating anything. Close it even after a failure. */
bool measure_open(measurement_t *measurement, const measure_options_t *options, notes_t *notes,
                  failure_t *failure);

/* Returns the path of a point's learnt workload file, and whether that exists already. */
path_t measure_learnt_file(const measurement_t *measurement, const bench_point_t *point,
                           bool *exists);

/* Whether a plan's row asks for a setting of the build that this build lacks. */
bool measure_lacks(const measurement_t *measurement, const scenario_t *scenario);
void measure_note_lack(const scenario_t *scenario, setting_id_t id, bool may_be_parameter,
                       notes_t *notes);

/* Interleaves the points of several measurements, which have the same repeats and seed. */
bool measure_run(measurement_t *measurements, size_t count, stop_flag_t stop, failure_t *failure);

/* Removes what was created on the way. `failure` is as for target_close. */
void measure_close(measurement_t *measurement, failure_t *failure);

#endif
