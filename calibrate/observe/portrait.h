/*
 * A scenario for a server that was watched.
 *
 *   watch.c -> sketch.c: a first guess -> retouch.c: simulated until it is like -> portrait_file.c
 */
#ifndef WALSIM_CALIBRATE_OBSERVE_PORTRAIT_H
#define WALSIM_CALIBRATE_OBSERVE_PORTRAIT_H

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
    const sighting_t *seen;
    const server_settings_t *settings;
    const scenario_t *given; /* what the user knows besides, which stands instead of any finding */
    const char *learnt;      /* the path of the workload that was learnt from the WAL, or NULL */
    catalog_t *catalog;
    const layer_t **layers; /* that gave `given`, with room for one more */
    size_t layer_count;
    study_options_t options;
} sitting_t;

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
} portrait_t;

/* sketch.c: writes the workload of a sighting that has a journal. False if it holds no work. */
bool sketch_learnt_workload(const sitting_t *sitting, FILE *stream);

/* The presets that could stand for the workload, the likeliest first. Ends with NULL. */
const char *const *sketch_plain_workloads(const sighting_t *seen);

/* Whether the connections were mostly idle, so that the server may have kept up with a rate. */
bool sketch_suggests_rate(const sitting_t *sitting);

bool sketch(const sitting_t *sitting, const char *workload, bool as_rate, portrait_t *portrait,
            failure_t *failure);

/* Does nothing to a setting that the user gave. A NULL `source` keeps the one that it had. */
void sketch_set(const sitting_t *sitting, portrait_t *portrait, setting_id_t id, double value,
                const char *source);

/* The cost that is to account for the waits in SyncRep. */
setting_id_t sketch_standby_cost(const portrait_t *portrait);

/* Brings the portrait's scenario up to date. */
bool sketch_resolve(const sitting_t *sitting, portrait_t *portrait, failure_t *failure);

/* retouch.c: the portrait that is most like the server. It may still have a conflict. */
bool portrait_make(const sitting_t *sitting, portrait_t *portrait, failure_t *failure);

/*
 * portrait_file.c: `machine` and `workload` are the names as the file is to have them. What could
 * not be seen goes into its comments, and into the notes.
 */
void portrait_write(const sitting_t *sitting, const portrait_t *portrait, const char *machine,
                    const char *workload, FILE *stream, notes_t *notes);

#endif
