/* Settings that are given as a range, and changing a setting once a scenario is complete. */
#include "scenario/scenario.h"

#include <math.h>
#include <string.h>

#include "base/spelling.h"
#include "model/wal/position.h"
#include "scenario/costs.h"

const range_t *scenario_range(const scenario_t *scenario, setting_id_t id)
{
    for (int i = 0; i < SCENARIO_MAX_RANGES && scenario->ranges[i].high > 0; i++)
        if (scenario->ranges[i].id == id)
            return &scenario->ranges[i];
    return NULL;
}

range_t scenario_ends(const scenario_t *scenario, setting_id_t id)
{
    const range_t *given = scenario_range(scenario, id);
    return given != NULL ? *given : (range_t){id, scenario->value[id], scenario->value[id]};
}

bool scenario_check_real(const scenario_t *scenario, const char *use, failure_t *failure)
{
    if (scenario_flag(scenario, SETTING_IDEAL))
        return fail(failure, FAILURE_INPUT,
                    "%s cannot have ideal = %s, since only a simulation can make a part of the "
                    "server cost nothing",
                    use, scenario_format(scenario, SETTING_IDEAL).text);
    return scenario_check_known(scenario, use, failure);
}

bool scenario_check_known(const scenario_t *scenario, const char *use, failure_t *failure)
{
    return !scenario_has_ranges(scenario) ||
           fail(failure, FAILURE_INPUT, "%s needs one value of %s, not the range %s", use,
                setting(scenario->ranges->id)->name, range_format(*scenario->ranges).text);
}

double range_at(range_t range, double share)
{
    const double value = range.low * exp(share * log(range.high / range.low));
    const setting_t *kind = setting(range.id);
    const double rounded =
        kind->type == TYPE_INTEGER ? round(value) : cost_rounded(range.id, value, 4);

    return fmin(fmax(rounded, range.low), range.high);
}

value_text_t range_format(range_t range)
{
    value_text_t text = value_format(setting(range.id), range.low);

    append_text(text.text, sizeof text.text, "..%s",
                value_format(setting(range.id), range.high).text);
    return text;
}

value_text_t scenario_format(const scenario_t *scenario, setting_id_t id)
{
    const range_t *range = scenario_range(scenario, id);

    return range != NULL ? range_format(*range) : value_format(setting(id), scenario->value[id]);
}

static void forget_range(scenario_t *scenario, setting_id_t id)
{
    range_t kept[SCENARIO_MAX_RANGES] = {0};

    for (int from = 0, to = 0; from < SCENARIO_MAX_RANGES; from++)
        if (scenario->ranges[from].id != id)
            kept[to++] = scenario->ranges[from];
    memcpy(scenario->ranges, kept, sizeof kept);
}

static void set_if_default(scenario_t *scenario, setting_id_t id, double value)
{
    if (scenario->origin[id] == ORIGIN_DEFAULT)
        scenario->value[id] = value;
}

void scenario_set(scenario_t *scenario, setting_id_t id, double new_value)
{
    double *value = scenario->value;

    /* pgbench's threads keep their proportion to the clients. */
    if (id == SETTING_CLIENTS)
        value[SETTING_CLIENT_THREADS] =
            ceil(value[SETTING_CLIENT_THREADS] * new_value / value[SETTING_CLIENTS]);
    if (id == SETTING_WAL_BUFFERS)
        new_value = fmax(FEWEST_WAL_PAGES, rint(new_value / WAL_PAGE_SIZE)) * WAL_PAGE_SIZE;
    value[id] = new_value;
    forget_range(scenario, id);

    if (id == SETTING_PG_VERSION)
        scenario_follow_version(scenario);
    if (id == SETTING_MAX_LOCKS_PER_TRANSACTION)
        set_if_default(scenario, SETTING_FAST_PATH_GROUPS,
                       scenario_stock_value(scenario, SETTING_FAST_PATH_GROUPS));
    if (id == SETTING_MAX_WAL_SIZE)
        set_if_default(scenario, SETTING_MIN_WAL_SIZE, new_value);

    value[SETTING_CLIENT_THREADS] = fmin(value[SETTING_CLIENT_THREADS], value[SETTING_CLIENTS]);
    value[SETTING_MAX_CONNECTIONS] = fmax(value[SETTING_MAX_CONNECTIONS], value[SETTING_CLIENTS]);
    value[SETTING_STANDBYS] = fmax(value[SETTING_STANDBYS], value[SETTING_SYNCHRONOUS_STANDBYS]);
    if (id == SETTING_FLUSH_TIME || id == SETTING_FSYNC || id == SETTING_DISK_IOPS ||
        id == SETTING_STANDBYS || id == SETTING_SYNCHRONOUS_STANDBYS)
        scenario_derive_standby_disk(scenario);
    value[SETTING_NODES_PER_SOCKET] =
        fmin(value[SETTING_NODES_PER_SOCKET], value[SETTING_CORES_PER_SOCKET]);
    value[SETTING_L3_PER_SOCKET] =
        fmin(value[SETTING_L3_PER_SOCKET], value[SETTING_CORES_PER_SOCKET]);
}
