/*
 * Measuring this host's costs. The experiments take turns, round after round, so that a burst of
 * other work spoils a little of each figure and not the whole of one.
 */
#ifndef WALSIM_CALIBRATE_PROBE_PROBE_H
#define WALSIM_CALIBRATE_PROBE_PROBE_H

#include <stdio.h>

#include "calibrate/probe/figure.h"
#include "formats/topology/topology.h"
#include "scenario/catalog.h"

typedef struct {
    const char *data_directory;
    const char *disk_directory; /* where writes and flushes are timed */
    double duration;            /* no round starts after it; nanoseconds */
    void (*progress)(void *context, size_t done, size_t planned); /* may be NULL */
    void *progress_context;
} probe_options_t;

typedef struct {
    char model[SURVEY_NAME_SIZE];
    char preset[SURVEY_NAME_SIZE]; /* of the costs that were not measured, or "" */
    const char *disk_directory;
    layer_t told;     /* by hwloc and the kernel */
    layer_t borrowed; /* the same, and then the preset's costs */
    figure_t figure[SETTING_COUNT];
    double others_share; /* of the CPUs' time, which went to other processes or was stolen */
} probe_t;

/* Free the probe even after a failure. */
bool probe_host(const probe_options_t *options, catalog_t *catalog, probe_t *probe,
                failure_t *failure);

/* Whether the figures as a whole cannot be trusted. */
bool probe_is_noisy(const probe_t *probe);

/* Whether a cost was measured. On a noisy host, one beyond its limits does not count. */
bool probe_is_reliable(const probe_t *probe, setting_id_t id);

/* Leaves a note for each reason to doubt them. */
void probe_warn(const probe_t *probe, notes_t *notes);

/* Writes a machine file. */
void probe_write(const probe_t *probe, FILE *stream);

void probe_free(probe_t *probe);

#endif
