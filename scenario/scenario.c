/* What a real server would do with a scenario's settings. */
#include "scenario/scenario.h"

#include <math.h>

#include "base/words.h"

#define WAL_SEGMENT (16 * MEGABYTE)

double scenario_busy_cpus(const scenario_t *scenario)
{
    return fmin(scenario->value[SETTING_CLIENTS], scenario_cpus(scenario));
}

bool scenario_can_run(const scenario_t *scenario)
{
    return scenario_int(scenario, SETTING_LOCKS) <= MOST_SAFE_LOCKS;
}

void scenario_note_crash(const scenario_t *scenario, notes_t *notes)
{
    if (!scenario_can_run(scenario))
        notes_add(notes,
                  "a real server with %.0f locks can die with \"too many LWLocks taken\" at a "
                  "checkpoint or WAL switch, unless MAX_SIMUL_LWLOCKS is raised from %d",
                  scenario->value[SETTING_LOCKS], MAX_SIMUL_LWLOCKS);
}

/* CalculateCheckpointSegments */
double scenario_checkpoint_distance(const scenario_t *scenario)
{
    const double segments = floor(scenario->value[SETTING_MAX_WAL_SIZE] / WAL_SEGMENT);
    return fmax(1, floor(segments / (1 + scenario->value[SETTING_CHECKPOINT_COMPLETION_TARGET]))) *
           WAL_SEGMENT;
}

bool scenario_has_checkpoints(const scenario_t *scenario)
{
    const double *value = scenario->value;
    const double most_wal = value[SETTING_WRITE_RATE] * value[SETTING_RUN_TIME] / SECOND;

    return value[SETTING_CHECKPOINT_TIMEOUT] < value[SETTING_RUN_TIME] ||
           scenario_checkpoint_distance(scenario) < most_wal;
}

bool scenario_has_images(const scenario_t *scenario)
{
    return scenario_flag(scenario, SETTING_FULL_PAGE_WRITES) &&
           (!scenario_flag(scenario, SETTING_WARM_PAGES) || scenario_has_checkpoints(scenario) ||
            scenario->value[SETTING_SINCE_CHECKPOINT] >= 0 ||
            scenario_flag(scenario, SETTING_FULL_PAGE_SHARE));
}

bool scenario_checkpoints_by_size(const scenario_t *scenario, double wal_rate)
{
    const double *value = scenario->value;
    const double time =
        fmin(value[SETTING_CHECKPOINT_TIMEOUT],
             scenario_flag(scenario, SETTING_WARM_PAGES) ? value[SETTING_RUN_TIME] : INFINITY);

    return scenario_checkpoint_distance(scenario) < wal_rate * time / SECOND;
}

/* InitializeFastPathLocks: a power of two of groups, with 16 slots in each. */
static double fast_path_groups(double max_locks_per_transaction)
{
    int groups = 1;
    while (groups < 1024 && 16 * groups < max_locks_per_transaction)
        groups *= 2;
    return groups;
}

double scenario_stock_value(const scenario_t *scenario, setting_id_t id)
{
    const double version = scenario->value[SETTING_PG_VERSION];

    if (id == SETTING_INSERTING_AT)
        return words_find(setting(id)->choices, version <= 16 ? "locked" : "atomic");
    if (id == SETTING_DATA_CHECKSUMS)
        return version >= 18;
    if (id == SETTING_MAX_LOCKS_PER_TRANSACTION)
        return version >= 19 ? 128 : 64;
    if (id == SETTING_FAST_PATH_GROUPS)
        return version <= 17 ? 1
                             : fast_path_groups(scenario->value[SETTING_MAX_LOCKS_PER_TRANSACTION]);
    return id == SETTING_PG_VERSION ? version : setting(id)->initial;
}

void scenario_follow_version(scenario_t *scenario)
{
    static const setting_id_t followers[] = {SETTING_INSERTING_AT, SETTING_DATA_CHECKSUMS,
                                             SETTING_MAX_LOCKS_PER_TRANSACTION,
                                             SETTING_FAST_PATH_GROUPS};

    for (size_t i = 0; i < sizeof followers / sizeof *followers; i++)
        if (scenario->origin[followers[i]] == ORIGIN_DEFAULT)
            scenario->value[followers[i]] = scenario_stock_value(scenario, followers[i]);
}

tracked_statements_t scenario_tracked_statements(const scenario_t *scenario)
{
    return scenario_flag(scenario, SETTING_PG_STAT_STATEMENTS)
               ? (tracked_statements_t)scenario_int(scenario, SETTING_PG_STAT_STATEMENTS_TRACK)
               : TRACK_NONE;
}

commit_level_t scenario_commit_level(const scenario_t *scenario)
{
    /* In the order of the setting's words. */
    static const commit_level_t levels[] = {COMMIT_OFF, COMMIT_REMOTE_FLUSH, COMMIT_LOCAL,
                                            COMMIT_REMOTE_WRITE, COMMIT_REMOTE_APPLY};
    const commit_level_t level = levels[scenario_int(scenario, SETTING_SYNCHRONOUS_COMMIT)];

    return level > COMMIT_LOCAL && !scenario_flag(scenario, SETTING_SYNCHRONOUS_STANDBYS)
               ? COMMIT_LOCAL
               : level;
}

void scenario_derive_standby_disk(scenario_t *scenario)
{
    double *value = scenario->value;
    const bool syncs = scenario_flag(scenario, SETTING_FSYNC);
    const bool has_standbys = scenario_flag(scenario, SETTING_STANDBYS);
    const bool has_own = scenario->origin[SETTING_STANDBY_FLUSH_TIME] != ORIGIN_DEFAULT;
    /* Only a flush time that the user gave means that the standby has another kind of disk. */
    const bool is_like_primary = !has_own || scenario->is_fitted[SETTING_STANDBY_FLUSH_TIME];

    if (!has_own)
        value[SETTING_STANDBY_FLUSH_TIME] = syncs ? value[SETTING_FLUSH_TIME] : 0;
    if (scenario->origin[SETTING_STANDBY_DISK_IOPS] == ORIGIN_DEFAULT)
        value[SETTING_STANDBY_DISK_IOPS] =
            syncs && has_standbys && is_like_primary ? value[SETTING_DISK_IOPS] : 0;
}
