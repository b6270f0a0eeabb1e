/* Decides which costs a fit may change, and converts between their values and z-scores. */
#include "scenario/costs.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "model/config.h"

/* The z-score that stands in for a lower limit of 0, which has no logarithm. */
#define LOWEST_SCORE (-20.0)

bool setting_is_of_device(setting_id_t id)
{
    const measured_by_t by = setting(id)->measured_by;

    return by == BY_FSYNC_TEST || by == BY_PING || by == BY_STANDBY || id == SETTING_DISK_IOPS ||
           id == SETTING_STANDBY_DISK_IOPS || id == SETTING_STANDBY_REPLAY_RATE;
}

double cost_prior_deviation(setting_id_t id)
{
    return log(setting(id)->prior);
}

const char *setting_owner(const scenario_t *scenario, setting_id_t id)
{
    return setting(id)->group == GROUP_WORKLOAD ? scenario->workload : scenario->machine;
}

/* False for the costs of a mechanism that is switched off, such as flush_time without fsync. */
static bool has_effect(const scenario_t *scenario, setting_id_t id)
{
    switch (id) {
    case SETTING_FLUSH_TIME:
    case SETTING_FLUSH_CYCLES:
    case SETTING_DISK_BANDWIDTH:
        return scenario_flag(scenario, SETTING_FSYNC);
    case SETTING_WAL_SENDER_CYCLES:
    case SETTING_STANDBY_ROUND_TRIP_TIME:
    case SETTING_STANDBY_FLUSH_TIME:
        return scenario_flag(scenario, SETTING_STANDBYS);
    case SETTING_STANDBY_REPLAY_RATE:
        return scenario_commit_level(scenario) == COMMIT_REMOTE_APPLY;
    case SETTING_PLAN_CYCLES:
        return scenario_int(scenario, SETTING_QUERY_MODE) != QUERY_PREPARED;
    case SETTING_COMPRESSED_SHARE:
    case SETTING_COMPRESS_CYCLES:
        return scenario_flag(scenario, SETTING_WAL_COMPRESSION);
    case SETTING_STATISTICS_CYCLES:
    case SETTING_STATISTICS_UPDATE_CYCLES:
        return scenario_tracked_statements(scenario) != TRACK_NONE;
    default:
        return true;
    }
}

bool cost_is_open(const scenario_t *scenario, setting_id_t id)
{
    return setting_is_cost(id) && !setting_is_given(scenario, id) && scenario->value[id] > 0 &&
           has_effect(scenario, id);
}

bool cost_applies(const cost_t *cost, const scenario_t *scenario)
{
    return cost_is_open(scenario, cost->id) &&
           strcmp(cost->owner, setting_owner(scenario, cost->id)) == 0;
}

double cost_shifted(setting_id_t id, double value, double shift)
{
    return fmin(fmax(value * exp(shift), setting(id)->min), setting(id)->max);
}

double cost_value(const cost_t *cost, double score)
{
    return cost_shifted(cost->id, cost->start, score * cost_prior_deviation(cost->id));
}

double cost_min_z(const cost_t *cost)
{
    double min = setting(cost->id)->min;

    return min > 0 ? log(min / cost->start) / cost_prior_deviation(cost->id) : LOWEST_SCORE;
}

double cost_max_z(const cost_t *cost)
{
    return log(setting(cost->id)->max / cost->start) / cost_prior_deviation(cost->id);
}

double cost_rounded(setting_id_t id, double value, int digits)
{
    const setting_t *kind = setting(id);
    double unit = 1;
    char text[32];

    while ((kind->type == TYPE_BYTES || kind->type == TYPE_RATE) && value >= unit * KILOBYTE)
        unit *= KILOBYTE;
    /* Round to whole kilobytes, since a fraction of one is seldom a whole number of bytes. */
    if (kind->type == TYPE_BYTES && unit >= KILOBYTE)
        return cost_shifted(id, round(value / KILOBYTE) * KILOBYTE, 0);
    snprintf(text, sizeof text, "%.*e", digits - 1, value / unit);
    value = strtod(text, NULL) * unit;
    return cost_shifted(
        id, kind->type == TYPE_BYTES || kind->type == TYPE_INTEGER ? round(value) : value, 0);
}
