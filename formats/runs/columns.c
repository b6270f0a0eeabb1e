/* Maps a heading to a setting, a metric or one of the other known columns. */
#include "formats/runs/columns.h"

#include <stdio.h>
#include <string.h>

/* The predictions must come first, in the order of predicted_t; see predicted_name. */
static const runs_column_t further_columns[] = {
    {.kind = COLUMN_PREDICTED, .name = "tps_predicted", .predicted = PREDICTED_TPS},
    {.kind = COLUMN_PREDICTED, .name = "tps_predicted_low", .predicted = PREDICTED_TPS_LOW},
    {.kind = COLUMN_PREDICTED, .name = "tps_predicted_high", .predicted = PREDICTED_TPS_HIGH},
    {.kind = COLUMN_PREDICTED, .name = "gain_predicted", .predicted = PREDICTED_GAIN},
    {.kind = COLUMN_PREDICTED, .name = "gain_predicted_low", .predicted = PREDICTED_GAIN_LOW},
    {.kind = COLUMN_PREDICTED, .name = "gain_predicted_high", .predicted = PREDICTED_GAIN_HIGH},
    {.kind = COLUMN_TPS_MIN, .name = "tps_min"},
    {.kind = COLUMN_TPS_MAX, .name = "tps_max"},
    {.kind = COLUMN_TPS_RAW, .name = "tps_raw"},
    {.kind = COLUMN_ROLE, .name = "role"},
    {.kind = COLUMN_TESTBED, .name = "testbed"},
    {.kind = COLUMN_DOUBT, .name = "doubt"},
    {.kind = COLUMN_RESULT, .name = "tps_low"},
    {.kind = COLUMN_RESULT, .name = "tps_high"},
    {.kind = COLUMN_RESULT, .name = "bottleneck"},
    {.kind = COLUMN_RESULT, .name = "replications"},
    {.kind = COLUMN_RESULT, .name = "simulated_seconds"},
    {.kind = COLUMN_RESULT, .name = "tps_simulated"},
    {.kind = COLUMN_RESULT, .name = "bytes_per_connection"},
    {.kind = COLUMN_RESULT, .name = "tps_stock"},
    {.kind = COLUMN_RESULT, .name = "gain"},
    {.kind = COLUMN_RESULT, .name = "chance_near_best"},
    {.kind = COLUMN_RESULT, .name = "tied"},
    {.kind = COLUMN_RESULT, .name = "recommended"},
    {.kind = COLUMN_RESULT, .name = "advice"},
    {.kind = COLUMN_RESULT, .name = "headline"},
    {.kind = COLUMN_RESULT, .name = "what_if"},
    {.kind = COLUMN_RESULT, .name = "takes"},
    {.kind = COLUMN_RESULT, .name = "gain_low"},
    {.kind = COLUMN_RESULT, .name = "gain_high"},
    {.kind = COLUMN_RESULT, .name = "helps"},
    {.kind = COLUMN_RESULT, .name = "caveat"},
    {.kind = COLUMN_RESULT, .name = "tps_before"},
    {.kind = COLUMN_RESULT, .name = "bottleneck_before"},
    {.kind = COLUMN_RESULT, .name = "basis"},
    {.kind = COLUMN_RESULT, .name = "unknowns"},
    {.kind = COLUMN_RESULT, .name = "try_first"},
    {.kind = COLUMN_RESULT, .name = "locks_long_run"},
    {.kind = COLUMN_RESULT, .name = "gain_long_run"},
    {.kind = COLUMN_RESULT, .name = "gain_expected"},
    {.kind = COLUMN_RESULT, .name = "chance"},
    {.kind = COLUMN_RESULT, .name = "latency_gain"},
    {.kind = COLUMN_RESULT, .name = "confidence"},
    {.kind = COLUMN_RESULT, .name = "decided_by"},
    {.kind = COLUMN_RESULT, .name = "advised_locks"},
    {.kind = COLUMN_RESULT, .name = "headroom"},
    {.kind = COLUMN_RESULT, .name = "headroom_before"},
    {.kind = COLUMN_RESULT, .name = "statement"},
    {.kind = COLUMN_RESULT, .name = "restart"},
    {.kind = COLUMN_RESULT, .name = "risk"},
    {.kind = COLUMN_BUILD, .name = "build"},
};

enum {
    FURTHER_COUNT = sizeof further_columns / sizeof *further_columns
};

const char *predicted_name(predicted_t figure)
{
    return further_columns[figure].name;
}

static runs_column_t plain_column(const char *name)
{
    setting_id_t id;

    if (setting_find(name, &id))
        return (runs_column_t){.kind = COLUMN_SETTING, .name = setting(id)->name, .setting = id};
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        if (same_name(name, metric_name(metric)))
            return (runs_column_t){
                .kind = COLUMN_METRIC, .name = metric_name(metric), .metric = metric};
    for (size_t i = 0; i < FURTHER_COUNT; i++)
        if (same_name(name, further_columns[i].name))
            return further_columns[i];
    return (runs_column_t){.kind = COLUMN_UNKNOWN};
}

/* A time or a size whose heading gives the unit in brackets. */
static runs_column_t column_with_unit(const char *heading)
{
    runs_column_t unknown = {.kind = COLUMN_UNKNOWN};
    char name[64];
    char unit[sizeof unknown.unit];
    char close[2];

    if (sscanf(heading, "%63[^([]%*1[([]%7[A-Za-z/]%1[])]", name, unit, close) != 3)
        return unknown;
    for (size_t n = strlen(name); n > 0 && name[n - 1] == ' '; n--)
        name[n - 1] = '\0';

    runs_column_t column = plain_column(name);
    if (column.kind != COLUMN_SETTING)
        return unknown;
    setting_type_t type = setting(column.setting)->type;
    if (type != TYPE_TIME && type != TYPE_BYTES && type != TYPE_RATE)
        return unknown;
    memcpy(column.unit, unit, sizeof unit);
    return column;
}

runs_column_t column_named(const char *heading)
{
    const char *name = heading + strspn(heading, "# ");
    runs_column_t column = plain_column(name);

    return column.kind != COLUMN_UNKNOWN ? column : column_with_unit(name);
}

nearest_t column_nearest(const char *heading)
{
    nearest_t nearest = {.word = heading};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        nearest_offer(&nearest, setting(id)->name);
    for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
        nearest_offer(&nearest, metric_name(metric));
    for (size_t i = 0; i < FURTHER_COUNT; i++)
        nearest_offer(&nearest, further_columns[i].name);
    return nearest;
}
