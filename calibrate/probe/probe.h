/*
 * walsim probe measures this host's costs with microbenchmarks. They run in turn, for many rounds,
 * so that a burst of other load spoils a few samples of each cost and not all samples of one.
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
    double duration;            /* in nanoseconds; no round starts after it */
    void (*progress)(void *context, size_t done, size_t planned); /* may be NULL */
    void *progress_context;
} probe_options_t;

typedef struct {
    char model[SURVEY_NAME_SIZE];
    char preset[SURVEY_NAME_SIZE]; /* the machine preset that supplies unmeasured costs, or "" */
    const char *disk_directory;
    layer_t reported; /* the settings that hwloc and the kernel report */
    layer_t borrowed; /* the same, plus the preset's costs */
    figure_t figure[SETTING_COUNT];
    double others_share; /* of the CPUs' time, which went to other processes or was stolen */
} probe_t;

/* Free the probe even after a failure. */
bool probe_host(const probe_options_t *options, catalog_t *catalog, probe_t *probe,
                failure_t *failure);

/* Whether the figures as a whole cannot be trusted. */
bool probe_is_noisy(const probe_t *probe);

/* Whether a cost's measured value is fit to be written to the machine file. */
bool probe_is_reliable(const probe_t *probe, setting_id_t id);

/* Adds a warning for each reason to distrust the figures. */
void probe_warn(const probe_t *probe, notes_t *notes);

/* Writes a machine file. */
void probe_write(const probe_t *probe, FILE *stream);

void probe_free(probe_t *probe);

#endif
