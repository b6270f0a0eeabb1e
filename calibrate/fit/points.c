/*
 * Groups the rows of runs files into points, and estimates the measurement error of each.
 *
 * A point usually has too few repeats to estimate its own variance. So its variance is pooled with
 * that of its whole file, which in turn is pooled with the default, REPEAT_SPREAD.
 */
#include "calibrate/fit/points.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/words.h"
#include "scenario/script.h"
#include "sim/stats/discrepancy.h"

/* The weight of REPEAT_SPREAD in a file's variance, in degrees of freedom. */
#define ASSUMED_REPEATS 1.0
/* The weight of the file's variance in a point's. It is large because a point's own is noisy. */
#define FILE_REPEATS 30.0
/* The expected range of three normal draws, in standard deviations; for tps_min and tps_max. */
#define RANGE_OF_THREE 1.69
/* The ratio of the standard error of a median to that of a mean. */
#define MEDIAN_PENALTY 1.25

#define OUTLIER_RATIO 3.0 /* repeats that differ by this factor are not just noisy */

enum {
    MAX_POINTS = 10000 /* a fit simulates each point some hundred times */
};

typedef struct {
    const run_t *run;
    size_t point;
    const char *source;
} member_t;

/* A variance of log TPS, and the degrees of freedom behind it. */
typedef struct {
    double variance;
    double freedom;
} spread_t;

typedef struct {
    const point_source_t *source;
    const layer_t **layers; /* the source's layers, plus a slot for the row's own */
    member_t *members;
    size_t member_count;
    double *scratch; /* two values for each row */
    points_t *points;
    size_t point_capacity;
} gatherer_t;

static bool uses_roles(const point_source_t *source)
{
    return source->rows == ROWS_BY_ROLE || source->rows == ROWS_TO_FIT;
}

/* Returns the index of the point that `point` repeats, or `count` if there is none. */
static size_t find_point(const point_t *points, size_t count, const point_t *point)
{
    size_t index = 0;

    while (index < count && (points[index].role != point->role ||
                             !scenario_equal(&points[index].scenario, &point->scenario, NULL)))
        index++;
    return index;
}

/*
 * Refuses rows that have equal settings but different build labels. They are not repeats of each
 * other, and no setting tells the model how they differ.
 */
static bool check_build(const gatherer_t *gatherer, size_t point, const run_t *run, place_t place,
                        failure_t *failure)
{
    for (size_t i = gatherer->member_count; run->build != NULL && i-- > 0;) {
        const char *other = gatherer->members[i].run->build;

        if (gatherer->members[i].point == point && other != NULL)
            return strcmp(other, run->build) == 0 ||
                   refuse_at(failure, place,
                             "the builds \"%.100s\" and \"%.100s\" have the same settings; add a "
                             "column such as locks that tells them apart, or keep the rows of one",
                             other, run->build);
    }
    return true;
}

static bool add_row(gatherer_t *gatherer, const runs_t *file, const run_t *run, failure_t *failure)
{
    const point_source_t *source = gatherer->source;
    points_t *points = gatherer->points;
    point_t point = {.place = {file->source, run->line},
                     .role = uses_roles(source) ? run->role : ROLE_UNSTATED};

    gatherer->layers[source->layer_count] = &run->settings;
    if (!scenario_resolve(source->catalog, gatherer->layers, source->layer_count + 1,
                          &point.scenario, failure))
        return strstr(failure->message, file->source) == NULL &&
               fail_at_place(failure, point.place);

    size_t index = find_point(points->points, points->count, &point);
    if (index == MAX_POINTS)
        return refuse_at(failure, point.place,
                         "more than %d rows have different settings, which is too many to fit; use "
                         "a sample of them",
                         MAX_POINTS);
    if (!check_build(gatherer, index, run, point.place, failure))
        return false;
    if (index == points->count) {
        point_t *larger =
            array_reserve(points->points, &gatherer->point_capacity, index + 1, sizeof *larger);

        if (larger == NULL)
            return fail_no_memory(failure);
        points->points = larger;
        points->points[points->count++] = point;
    }
    points->points[index].repeats++;
    points->split_by_role |= point.role != ROLE_UNSTATED;
    gatherer->members[gatherer->member_count++] = (member_t){run, index, file->source};
    return true;
}

static bool add_file(gatherer_t *gatherer, const runs_t *file, notes_t *notes, failure_t *failure)
{
    size_t skipped = 0;
    int first_skipped = 0;

    if (uses_roles(gatherer->source) && !runs_check_roles(file, failure))
        return false;
    for (size_t i = 0; i < file->row_count; i++) {
        const run_t *run = &file->rows[i];

        if (!(run->metric[METRIC_TPS] > 0))
            first_skipped = skipped++ == 0 ? run->line : first_skipped;
        else if (!add_row(gatherer, file, run, failure))
            return false;
    }
    if (skipped == file->row_count && !isnan(file->rows[0].predicted[PREDICTED_TPS]))
        return fail(failure, FAILURE_INPUT,
                    "%s:%d: no row has a tps above 0, because this is a plan; run it first, with "
                    "walsim measure",
                    file->source, first_skipped);
    if (skipped == file->row_count)
        return fail(failure, FAILURE_INPUT, "%s:%d: no row has a tps above 0%s", file->source,
                    first_skipped,
                    isnan(file->rows[0].metric[METRIC_TPS]) ? "; a tps column is required" : "");
    if (skipped > 0)
        notes_add(notes, "%s:%d: ignoring %zu row%s whose tps is missing or 0", file->source,
                  first_skipped, skipped, skipped == 1 ? "" : "s");
    return true;
}

/* Copies a point's values of one metric to the scratch array, and counts them. */
static size_t collect(const gatherer_t *gatherer, size_t point, metric_t metric)
{
    size_t count = 0;

    for (size_t i = 0; i < gatherer->member_count; i++)
        if (gatherer->members[i].point == point && !isnan(gatherer->members[i].run->metric[metric]))
            gatherer->scratch[count++] = gatherer->members[i].run->metric[metric];
    return count;
}

/* Returns the median TPS of the most similar other point, or of this one if there is none. */
static double usual_tps(const gatherer_t *gatherer, size_t point)
{
    const points_t *points = gatherer->points;
    double nearest = INFINITY;
    size_t other = point;

    for (size_t i = 0; i < points->count; i++) {
        const double gap =
            scenario_distance(&points->points[i].scenario, &points->points[point].scenario);

        other = i != point && gap < nearest ? i : other;
        nearest = i != point ? fmin(nearest, gap) : nearest;
    }
    return gsl_stats_median(gatherer->scratch, 1, collect(gatherer, other, METRIC_TPS));
}

/*
 * Drops a repeat that is probably a typing error, because it would inflate the error of every point
 * in its file. With three or more repeats the median is robust enough. With two, we drop the one
 * that is further from the TPS of the most similar other point.
 */
static bool drop_outlier(gatherer_t *gatherer, size_t point, notes_t *notes)
{
    point_t *own = &gatherer->points->points[point];

    if (own->repeats != 2 || collect(gatherer, point, METRIC_TPS) != 2 ||
        fabs(log(gatherer->scratch[0] / gatherer->scratch[1])) < log(OUTLIER_RATIO))
        return false;
    const double usual = usual_tps(gatherer, point);
    member_t *outlier = NULL;
    double furthest = 0;

    for (member_t *member = gatherer->members; member < gatherer->members + gatherer->member_count;
         member++) {
        const double gap = fabs(log(member->run->metric[METRIC_TPS] / usual));

        if (member->point == point && gap > furthest) {
            outlier = member;
            furthest = gap;
        }
    }
    if (outlier == NULL)
        return false;
    notes_add(notes,
              "%s:%d: tps = %.10g disagrees with the other run of these settings, and is left out",
              outlier->source, outlier->run->line, outlier->run->metric[METRIC_TPS]);
    outlier->point = SIZE_MAX;
    own->repeats--;
    return true;
}

static spread_t spread_of(const gatherer_t *gatherer, size_t point)
{
    size_t count = collect(gatherer, point, METRIC_TPS);
    double *logs = gatherer->scratch;

    for (size_t i = 0; i < count; i++)
        logs[i] = log(logs[i]);
    if (count > 1) {
        /* The median absolute deviation resists outliers, but is biased low in small samples. */
        double bias_correction = (double)count / ((double)count - 0.8);
        double deviation = bias_correction * gsl_stats_mad(logs, 1, count, logs + count);

        return (spread_t){deviation * deviation, (double)count - 1};
    }
    for (size_t i = 0; i < gatherer->member_count; i++) {
        const run_t *run = gatherer->members[i].run;

        if (gatherer->members[i].point == point && run->tps_min > 0 && run->tps_max > run->tps_min)
            return (spread_t){pow(log(run->tps_max / run->tps_min) / RANGE_OF_THREE, 2), 2};
    }
    return (spread_t){0, 0};
}

static spread_t pooled(spread_t a, spread_t b)
{
    double freedom = a.freedom + b.freedom;

    return (spread_t){(a.variance * a.freedom + b.variance * b.freedom) / freedom, freedom};
}

/* Computes the medians and errors of the points from `first` up to `end`, all of one file. */
static void summarise(const gatherer_t *gatherer, size_t first, size_t end)
{
    spread_t file = {REPEAT_SPREAD * REPEAT_SPREAD, ASSUMED_REPEATS};

    for (size_t i = first; i < end; i++)
        file = pooled(file, spread_of(gatherer, i));
    file.freedom = FILE_REPEATS;
    for (size_t i = first; i < end; i++) {
        point_t *point = &gatherer->points->points[i];
        spread_t own = spread_of(gatherer, i);
        double runs = own.freedom + 1;

        point->error = sqrt(pooled(file, own).variance / runs) * (runs > 2 ? MEDIAN_PENALTY : 1);
        point->trend = trend_of(gatherer->scratch, collect(gatherer, i, METRIC_TPS));
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++) {
            size_t count = collect(gatherer, i, metric);

            point->measured[metric] =
                count > 0 ? gsl_stats_median(gatherer->scratch, 1, count) : NAN;
        }
    }
}

static void assign_default_roles(points_t *points)
{
    for (point_t *point = points->points; point < points->points + points->count; point++)
        if (point->role == ROLE_UNSTATED)
            point->role =
                point_is_stock(points, point) && !script_is_microbenchmark(point->scenario.script)
                    ? ROLE_FIT
                    : ROLE_PREDICT;
}

static bool is_wanted(const point_t *point, rows_t rows)
{
    if (rows == ROWS_STOCK)
        return scenario_is_released(&point->scenario, SETTING_COUNT);
    return rows != ROWS_TO_FIT || point->role == ROLE_FIT;
}

/*
 * Removes the points whose `moved_to` is SIZE_MAX, and merges those that have become repeats of
 * each other. On return, `moved_to` holds the new index of each point.
 */
static void compact_points(points_t *points, size_t *moved_to)
{
    size_t count = 0;

    for (size_t i = 0; i < points->count; i++) {
        if (moved_to[i] == SIZE_MAX)
            continue;
        moved_to[i] = find_point(points->points, count, &points->points[i]);
        if (moved_to[i] < count)
            points->points[moved_to[i]].repeats += points->points[i].repeats;
        else if (count++ < i)
            points->points[moved_to[i]] = points->points[i];
    }
    points->count = count;
}

/* Drops the points that are not wanted, and their rows. */
static bool select_rows(gatherer_t *gatherer, failure_t *failure)
{
    points_t *points = gatherer->points;
    size_t *moved_to = calloc(points->count + 1, sizeof *moved_to);

    if (moved_to == NULL)
        return fail_no_memory(failure);
    if (uses_roles(gatherer->source))
        assign_default_roles(points);
    for (size_t i = 0; i < points->count; i++)
        moved_to[i] = is_wanted(&points->points[i], gatherer->source->rows) ? i : SIZE_MAX;
    compact_points(points, moved_to);
    for (size_t i = 0; i < gatherer->member_count; i++)
        gatherer->members[i].point = moved_to[gatherer->members[i].point];
    free(moved_to);
    return points->count > 0 ||
           fail(failure, FAILURE_INPUT, "no row %s",
                points->split_by_role ? "has the role fit"
                                      : "is of a stock server (8 locks, no attempts)");
}

static bool gather(gatherer_t *gatherer, const runs_t *files, size_t file_count, notes_t *notes,
                   failure_t *failure)
{
    points_t *points = gatherer->points;

    for (size_t i = 0; i < gatherer->source->layer_count; i++)
        gatherer->layers[i] = gatherer->source->layers[i];
    for (size_t i = 0; i < file_count; i++)
        if (!add_file(gatherer, &files[i], notes, failure))
            return false;
    if (gatherer->source->rows != ROWS_ALL && !select_rows(gatherer, failure))
        return false;
    for (size_t point = 0; point < points->count; point++)
        while (drop_outlier(gatherer, point, notes))
            continue;
    for (size_t first = 0, end = 0; first < points->count; first = end) {
        while (end < points->count &&
               points->points[end].place.source == points->points[first].place.source)
            end++;
        summarise(gatherer, first, end);
    }
    return true;
}

bool points_gather(const point_source_t *source, const runs_t *files, size_t file_count,
                   points_t *points, notes_t *notes, failure_t *failure)
{
    size_t rows = 1;

    for (size_t i = 0; i < file_count; i++)
        rows += files[i].row_count;
    *points = (points_t){0};

    gatherer_t gatherer = {.source = source,
                           .layers = calloc(source->layer_count + 1, sizeof(const layer_t *)),
                           .members = calloc(rows, sizeof(member_t)),
                           .scratch = calloc(2 * rows, sizeof(double)),
                           .points = points};
    bool ok = gatherer.layers != NULL && gatherer.members != NULL && gatherer.scratch != NULL
                  ? gather(&gatherer, files, file_count, notes, failure)
                  : fail_no_memory(failure);
    free(gatherer.layers);
    free(gatherer.members);
    free(gatherer.scratch);
    if (!ok)
        points_free(points);
    return ok;
}

void points_free(points_t *points)
{
    free(points->points);
    *points = (points_t){0};
}
