/*
 * A point is one combination of settings with its measured results. Rows of a runs file that have
 * equal settings are repeats of the same point.
 */
#ifndef WALSIM_CALIBRATE_FIT_POINTS_H
#define WALSIM_CALIBRATE_FIT_POINTS_H

#include "calibrate/fit/drift.h"
#include "formats/runs/runs.h"
#include "scenario/catalog.h"
#include "scenario/setting_list.h"

typedef struct {
    scenario_t scenario;
    place_t place; /* the file and line of its first row */
    int repeats;
    run_role_t role;               /* ROLE_UNSTATED only where roles are not asked for */
    double measured[METRIC_COUNT]; /* the median of the repeats, or NAN */
    double error;                  /* the standard error of the median's log TPS */
    trend_t trend;                 /* of the repeats, in their order */
} point_t;

/* Initialize it to {0}. Each `place` points into the runs, so free the runs last. */
typedef struct {
    point_t *points;
    size_t count;
    bool split_by_role; /* roles were asked for, and a row states one */
} points_t;

/*
 * Which rows to use. The other rows have no influence, not even on the estimated noise.
 *
 * A row's role says whether validation fits it or predicts it. Where roles are used, a row without
 * one is fitted if it comes from a stock server, and rows are repeats of each other only if their
 * roles are equal too.
 */
typedef enum {
    ROWS_ALL,
    ROWS_STOCK,
    ROWS_BY_ROLE, /* all, each with its role */
    ROWS_TO_FIT,
} rows_t;

/* Where the points come from. `layers` hold the settings that apply to every row. */
typedef struct {
    catalog_t *catalog;
    const layer_t *const *layers;
    size_t layer_count;
    rows_t rows;
} point_source_t;

/* Groups the rows of all the files. A row without TPS is left out with a note. */
bool points_gather(const point_source_t *source, const runs_t *files, size_t file_count,
                   points_t *points, notes_t *notes, failure_t *failure);

/* Whether a scenario has the stock locks, attempts and reservation. */
bool scenario_has_stock_locks(const scenario_t *scenario);

/* Whether the build settings, except `ignored`, are those of the released PostgreSQL version. */
bool scenario_is_released(const scenario_t *scenario, setting_id_t ignored);

/*
 * Whether a point was measured on an unpatched server. If its file has runs of one version with
 * both kinds of insertingAt, the atomic kind counts as stock.
 */
bool point_is_stock(const points_t *points, const point_t *point);

/* Whether two scenarios have the same machine and the same workload. */
bool scenario_same_subject(const scenario_t *a, const scenario_t *b);

/* Whether two scenarios are equal in every setting for which `ignored`, if any, is false. */
bool scenario_equal(const scenario_t *a, const scenario_t *b, bool (*ignored)(setting_id_t));

/* Whether a setting is the number of clients, or one that goes with it. */
bool setting_is_load(setting_id_t id);

/* A measure of how much two scenarios differ. INFINITY if the machine or workload differs. */
double scenario_distance(const scenario_t *a, const scenario_t *b);

/* Whether `point` has more clients than `other`. A tie goes to the one with the stock locks. */
bool point_is_busier(const point_t *point, const point_t *other);

/* Returns the first of the busiest points, which is the one that advice is given for. */
const point_t *points_busiest(const point_t *points, size_t count);

/* Whether the points differ in a setting that was given explicitly for at least one. */
bool points_vary(const points_t *points, setting_id_t id);

/* The settings that tell the points apart; for a single point, its clients and locks. */
setting_list_t point_columns(const points_t *points);

void points_free(points_t *points);

#endif
