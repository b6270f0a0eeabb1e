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
    MAX_SIMUL_LWLOCKS = 200, /* the LWLocks that one PostgreSQL process can hold at once */
    /* A process that holds all insertion locks may also take WALWriteLock and ControlFileLock. */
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

/* The steps of a workload file, with their expressions not yet evaluated. */
typedef struct script script_t;

/* An unknown value between two bounds. It is log-uniform: each doubling is equally likely. */
typedef struct {
    setting_id_t id;
    double low;
    double high; /* 0 where there is no range */
} range_t;

/* Plain data, free to copy. The pointers belong to the catalog that resolved it. */
typedef struct {
    double value[SETTING_COUNT]; /* in base units, with nothing left to derive */
    origin_t origin[SETTING_COUNT];
    bool is_fitted[SETTING_COUNT];       /* the value came from a fit, and not from the user */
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

/* The same, and it also refuses `ideal`, which no real server can have. */
bool scenario_check_real(const scenario_t *scenario, const char *use, failure_t *failure);

/* The quantile `share` of a range, rounded to suit its setting. */
double range_at(range_t range, double share);

/* Such as "16MB..1GB". */
value_text_t range_format(range_t range);

/* A number as the user gave it: its range, or else its value. */
value_text_t scenario_format(const scenario_t *scenario, setting_id_t id);

/*
 * Gives a setting a single value, dropping any range. Settings that are derived from it, or must be
 * consistent with it, are updated too.
 */
void scenario_set(scenario_t *scenario, setting_id_t id, double value);

/* The value of a build setting in an unpatched PostgreSQL of the scenario's version. */
double scenario_stock_value(const scenario_t *scenario, setting_id_t id);

/* Gives the settings whose defaults depend on pg_version those defaults, unless they were given. */
void scenario_follow_version(scenario_t *scenario);

tracked_statements_t scenario_tracked_statements(const scenario_t *scenario);

/* The effective synchronous_commit. Without a synchronous standby it is at most local. */
commit_level_t scenario_commit_level(const scenario_t *scenario);

/* Gives a standby the primary's disk, unless it has one of its own. */
void scenario_derive_standby_disk(scenario_t *scenario);

/* How many clients can run at once: the lesser of the clients and the CPUs. */
double scenario_busy_cpus(const scenario_t *scenario);

/* Whether a real server could hold all its insertion locks at once, as a checkpoint must. */
bool scenario_can_run(const scenario_t *scenario);
/* Leaves a warning if it could not. */
void scenario_note_crash(const scenario_t *scenario, notes_t *notes);

/* The WAL after which max_wal_size forces a checkpoint, in bytes. */
double scenario_checkpoint_distance(const scenario_t *scenario);

/* Whether a checkpoint can fall within the real benchmark, at any rate of WAL. */
bool scenario_has_checkpoints(const scenario_t *scenario);

/* Whether a change to a page can need its full-page image. */
bool scenario_has_images(const scenario_t *scenario);

/* Whether max_wal_size forces checkpoints, given `wal_rate` bytes of WAL per second. */
bool scenario_checkpoints_by_size(const scenario_t *scenario, double wal_rate);

/* Evaluates the script's expressions with the scenario's current values. It is thread-safe. */
bool scenario_workload(const scenario_t *scenario, workload_t *workload, failure_t *failure);

/* Whether an expression of the script reads the setting. */
bool script_uses(const script_t *script, setting_id_t id);

#endif
