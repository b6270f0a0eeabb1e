/* A scenario is a value for every setting: all that one simulation needs to know. */
#ifndef WALSIM_SCENARIO_SCENARIO_H
#define WALSIM_SCENARIO_SCENARIO_H

#include "base/failure.h"
#include "base/notes.h"
#include "model/config.h"
#include "model/workload.h"
#include "scenario/settings.h"

enum {
    SCENARIO_MAX_CPUS = 4096,
    SCENARIO_MAX_RANGES = 8,
    FEWEST_WAL_PAGES = 4,
    MAX_SIMUL_LWLOCKS = 200, /* that one process of PostgreSQL can hold */
    /* The holder of all insertion locks may add WALWriteLock and ControlFileLock. */
    MOST_SAFE_LOCKS = MAX_SIMUL_LWLOCKS - 2,
};

/* Where a value came from. Later sources win. */
typedef enum {
    ORIGIN_DEFAULT, /* the table's default, or derived from other settings */
    ORIGIN_PRESET,  /* the machine or the workload */
    ORIGIN_FILE,    /* a scenario file */
    ORIGIN_ROW,     /* a row of a runs file */
    ORIGIN_OPTION,  /* the command line */
} origin_t;

/* The steps of a workload file, with their expressions not yet worked out. */
typedef struct script script_t;

/* A number that is not known, but lies between two ends, and is uniform in its logarithm. */
typedef struct {
    setting_id_t id;
    double low;
    double high; /* 0 where there is no range */
} range_t;

/* Plain data, free to copy. The pointers belong to the catalog that resolved it. */
typedef struct {
    double value[SETTING_COUNT]; /* in base units, with nothing left to derive */
    origin_t origin[SETTING_COUNT];
    bool is_fitted[SETTING_COUNT];       /* a fit chose the value, and nobody gave it */
    range_t ranges[SCENARIO_MAX_RANGES]; /* `value` has the middle of each */
    const char *machine;                 /* as the user named them */
    const char *workload;
    const script_t *script;
} scenario_t;

static inline int scenario_int(const scenario_t *scenario, setting_id_t id)
{
    return (int)scenario->value[id];
}

static inline bool scenario_flag(const scenario_t *scenario, setting_id_t id)
{
    return scenario->value[id] != 0;
}

static inline int scenario_cpus(const scenario_t *scenario)
{
    return scenario_int(scenario, SETTING_SOCKETS) *
           scenario_int(scenario, SETTING_CORES_PER_SOCKET) *
           scenario_int(scenario, SETTING_THREADS_PER_CORE);
}

static inline bool scenario_has_rate(const scenario_t *scenario)
{
    return scenario_flag(scenario, SETTING_RATE);
}

/* The range in which a setting was given, or NULL if it has one value. */
const range_t *scenario_range(const scenario_t *scenario, setting_id_t id);

/* That range, or else one with the setting's value at both ends. */
range_t scenario_ends(const scenario_t *scenario, setting_id_t id);

static inline bool scenario_has_ranges(const scenario_t *scenario)
{
    return scenario->ranges[0].high > 0;
}

/* Refuses a scenario with a range, for a `use` that needs one value for each setting. */
bool scenario_check_known(const scenario_t *scenario, const char *use, failure_t *failure);

/* The same, and it must have nothing that only a simulation can do. */
bool scenario_check_real(const scenario_t *scenario, const char *use, failure_t *failure);

/* The number that lies a `share` of the way through a range, rounded as its setting is. */
double range_at(range_t range, double share);

/* Such as "16MB..1GB". */
value_text_t range_format(range_t range);

/* A number as the user gave it: its range, or else its value. */
value_text_t scenario_format(const scenario_t *scenario, setting_id_t id);

/* Gives a setting one value. Those that were derived from it, or must fit with it, follow. */
void scenario_set(scenario_t *scenario, setting_id_t id, double value);

/* What a setting of the build is in the scenario's version, unpatched. */
double scenario_stock_value(const scenario_t *scenario, setting_id_t id);

/* Gives the settings whose defaults depend on pg_version those defaults, unless they were given. */
void scenario_follow_version(scenario_t *scenario);

tracked_statements_t scenario_tracked_statements(const scenario_t *scenario);

/* What a commit really waits for: without a synchronous standby, no more than its own flush. */
commit_level_t scenario_commit_level(const scenario_t *scenario);

/* Gives a standby the primary's disk, unless it has one of its own. */
void scenario_derive_standby_disk(scenario_t *scenario);

/* The clients that can run at once. */
double scenario_busy_cpus(const scenario_t *scenario);

/* Whether a real server could take all its insertion locks. */
bool scenario_can_run(const scenario_t *scenario);
/* Leaves a warning if it could not. */
void scenario_note_crash(const scenario_t *scenario, notes_t *notes);

/* The WAL after which max_wal_size forces a checkpoint, in bytes. */
double scenario_checkpoint_distance(const scenario_t *scenario);

/* Whether a checkpoint can fall within the real benchmark, at any rate of WAL. */
bool scenario_has_checkpoints(const scenario_t *scenario);

/* Whether a change to a page can need its full-page image. */
bool scenario_has_images(const scenario_t *scenario);

/* Whether max_wal_size forces checkpoints, at so many bytes of WAL a second. */
bool scenario_checkpoints_by_size(const scenario_t *scenario, double wal_rate);

/* Works out the script's expressions from the scenario's present values. Safe in threads. */
bool scenario_workload(const scenario_t *scenario, workload_t *workload, failure_t *failure);

/* Whether an expression of the script reads the setting. */
bool script_uses(const script_t *script, setting_id_t id);

#endif
