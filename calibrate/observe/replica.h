/*
 * A scenario for a server that was watched.
 *
 *   watch.c -> sketch.c: a first guess -> retouch.c: simulated until it is like -> portrait_file.c
 */
#ifndef WALSIM_CALIBRATE_OBSERVE_REPLICA_H
#define WALSIM_CALIBRATE_OBSERVE_REPLICA_H

#include <stdio.h>

#include "calibrate/observe/watch.h"
#include "scenario/catalog.h"
#include "scenario/conflict.h"
#include "scenario/observed.h"
#include "sim/study/options.h"
#include "sim/study/result.h"

#define LEARNT_HEADING "# Learnt by walsim observe"

/* All that a portrait is made from. */
typedef struct {
    const observation_t *seen;
    const server_settings_t *settings;
    const scenario_t *given; /* what the user knows besides, which stands instead of any finding */
    const char *learnt;      /* the path of the workload that was learnt from the WAL, or NULL */
    catalog_t *catalog;
    const layer_t **layers; /* that gave `given`, with room for one more */
    size_t layer_count;
    study_options_t options;
} replica_inputs_t;

/* Plain data. */
typedef struct {
    const char *workload;
    int cpus;                          /* if the machine is not given, and else 0 */
    double value[SETTING_COUNT];       /* NAN for what it leaves alone */
    const char *source[SETTING_COUNT]; /* how a value was found, or "" */
    range_t flush;                     /* if a disk's cap hid the flush time */
    double cycles;                     /* in a transaction, from statement_cycles and row_cycles */
    observed_t observed;

    scenario_t scenario; /* of all that... */
    result_t result;     /* ...as it was simulated... */
    conflict_t conflict; /* ...and held against what was seen */
} replica_t;

/* sketch.c: writes the workload of a sighting that has a journal. False if it holds no work. */
bool replica_write_workload(const replica_inputs_t *inputs, FILE *stream);

/* The presets that could stand for the workload, the likeliest first. Ends with NULL. */
const char *const *replica_plain_workloads(const observation_t *seen);

/* Whether the connections were mostly idle, so that the server may have kept up with a rate. */
bool replica_suggests_rate(const replica_inputs_t *inputs);

bool replica_guess(const replica_inputs_t *inputs, const char *workload, bool as_rate,
                   replica_t *replica, failure_t *failure);

/* Does nothing to a setting that the user gave. A NULL `source` keeps the one that it had. */
void replica_set(const replica_inputs_t *inputs, replica_t *replica, setting_id_t id, double value,
                 const char *source);

/* The cost that is to account for the waits in SyncRep. */
setting_id_t replica_standby_cost(const replica_t *replica);

/* Brings the portrait's scenario up to date. */
bool replica_resolve(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure);

/* retouch.c: the portrait that is most like the server. It may still have a conflict. */
bool replica_make(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure);

/*
 * portrait_file.c: `machine` and `workload` are the names as the file is to have them. What could
 * not be seen goes into its comments, and into the notes.
 */
void replica_write(const replica_inputs_t *inputs, const replica_t *replica, const char *machine,
                   const char *workload, FILE *stream, notes_t *notes);

#endif
