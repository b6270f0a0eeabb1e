/*
 * A replica is the scenario that walsim observe builds to reproduce a live server. It has nothing
 * to do with replication. It is made in four steps:
 *
 * 1. watch.c observes the server.
 * 2. first_guess.c derives settings from the observation.
 * 3. adjust.c simulates the scenario, and adjusts it until it behaves like the server.
 * 4. scenario_writer.c writes the scenario file.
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

/* Everything that a replica is made from. */
typedef struct {
    const observation_t *seen;
    const server_settings_t *settings;
    /* The user's own settings, which override anything that was observed. */
    const scenario_t *given;
    const char *learnt; /* the path of the workload that was learnt from the WAL, or NULL */
    catalog_t *catalog;
    const layer_t **layers; /* the layers that `given` was resolved from, with room for one more */
    size_t layer_count;
    study_options_t options;
} replica_inputs_t;

/* It owns no memory, so it can be copied. */
typedef struct {
    const char *workload;
    int cpus;                    /* the assumed number of CPUs, or 0 if the machine was given */
    double value[SETTING_COUNT]; /* NAN for a setting that the replica does not set */
    const char *source[SETTING_COUNT]; /* how a value was found, or "" */
    range_t flush; /* the range of flush_time, if the disk's IOPS limit hid its value */
    double cycles; /* in a transaction, from statement_cycles and row_cycles */
    observed_t observed;

    scenario_t scenario; /* resolved from the fields above */
    result_t result;     /* the simulation of that scenario */
    conflict_t conflict; /* how the result contradicts the observation, if it does */
} replica_t;

/* Writes the workload learnt from the observation's journal. Returns false if it holds no work. */
bool replica_write_workload(const replica_inputs_t *inputs, FILE *stream);

/* The presets that could stand for the workload, the likeliest first. Ends with NULL. */
const char *const *replica_plain_workloads(const observation_t *seen);

/* Whether the connections were mostly idle, so that the server may have kept up with a rate. */
bool replica_suggests_rate(const replica_inputs_t *inputs);

/* Makes the first guess. With `as_rate`, the observed TPS is taken as an offered rate. */
bool replica_guess(const replica_inputs_t *inputs, const char *workload, bool as_rate,
                   replica_t *replica, failure_t *failure);

/* Sets a value, unless the user gave that setting. A NULL `source` keeps the previous one. */
void replica_set(const replica_inputs_t *inputs, replica_t *replica, setting_id_t id, double value,
                 const char *source);

/* The cost that is to account for the waits in SyncRep. */
setting_id_t replica_standby_cost(const replica_t *replica);

/* Rebuilds the replica's scenario from its values. */
bool replica_resolve(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure);

/* Makes the replica that best matches the server. It may still have a conflict. */
bool replica_make(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure);

/*
 * Writes the scenario file, which refers to the machine and workload by the names given. Whatever
 * could not be observed is listed in its comments and in the notes.
 */
void replica_write(const replica_inputs_t *inputs, const replica_t *replica, const char *machine,
                   const char *workload, FILE *stream, notes_t *notes);

#endif
