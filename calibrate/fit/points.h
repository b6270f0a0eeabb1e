/* Measured points. The rows of a runs file that have equal settings are repeats of one point. */
#ifndef WALSIM_CALIBRATE_FIT_POINTS_H
#define WALSIM_CALIBRATE_FIT_POINTS_H

#include "calibrate/fit/drift.h"
#include "formats/runs/runs.h"
#include "scenario/catalog.h"
#include "scenario/setting_list.h"

typedef struct {
    scenario_t scenario;
    place_t place; /* of its first row */
    int repeats;
    run_role_t role;               /* ROLE_UNSTATED only where roles are not asked for */
    double measured[METRIC_COUNT]; /* the median of the repeats, or NAN */
    double error;                  /* the standard error of the median's log TPS */
    trend_t trend;                 /* of the repeats, in their order */
} point_t;

/* Starts out as {0}. The places point into the runs, so free those last. */
typedef struct {
    point_t *points;
    size_t count;
    bool split_by_role; /* roles were asked for, and a row states one */
} points_t;

/*
 * Which rows are wanted. No other has any say, not even in the spread of repeats. Where roles
 * count, a row that states none is to be fitted if it is stock, and rows with equal settings are
 * repeats only if their roles are equal too.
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

/* Whether it is its version as released, in all of the build but `ignored`. */
bool scenario_is_released(const scenario_t *scenario, setting_id_t ignored);

/* Whether a point is stock. Where a file has a version with both kinds of insertingAt, atomic is.
 */
bool point_is_stock(const points_t *points, const point_t *point);

/* Whether two scenarios have the same machine and the same workload. */
bool scenario_same_subject(const scenario_t *a, const scenario_t *b);

/* Whether two scenarios are equal in every setting for which `ignored`, if any, is false. */
bool scenario_equal(const scenario_t *a, const scenario_t *b, bool (*ignored)(setting_id_t));

/* Whether a setting is the number of clients, or one that goes with it. */
bool setting_is_load(setting_id_t id);

/* How unlike two scenarios are: INFINITY with another machine or workload. */
double scenario_distance(const scenario_t *a, const scenario_t *b);

/* Whether a point has more clients than another, or as many and only it has the stock locks. */
bool point_is_busier(const point_t *point, const point_t *other);

/* The first of the busiest points: the one that advice is wanted for. */
const point_t *points_busiest(const point_t *points, size_t count);

/* Whether the points differ in a setting that some of them were given. */
bool points_vary(const points_t *points, setting_id_t id);

/* The settings that tell the points apart; for a single point, its clients and locks. */
setting_list_t point_columns(const points_t *points);

void points_free(points_t *points);

#endif
