/* Samples a live server's backends and standbys, and accumulates the samples. */
#ifndef WALSIM_CALIBRATE_OBSERVE_SAMPLE_H
#define WALSIM_CALIBRATE_OBSERVE_SAMPLE_H

#include "calibrate/observe/watch.h"

typedef struct {
    double since; /* when observing began, in seconds on the server's clock */
    bool has_standbys;
    double queries;         /* our own queries, each of which the server counts as a commit */
    GHashTable *sessions;   /* maps "{ROLE,DATABASE}" to a double that weighs how much they write */
    GArray *flush_lags;     /* doubles, in seconds */
    double least_write_lag; /* INFINITY at first */
} sampler_t;

sampler_t sampler_open(double since, bool has_standbys);
void sampler_close(sampler_t *sampler);

/* Takes one sample. The observation's backend counts are sums until sampler_conclude. */
bool sampler_take_sample(sampler_t *sampler, connection_t *connection, observation_t *observation,
                         failure_t *failure);

void sampler_conclude(const sampler_t *sampler, observation_t *observation);

/* Returns the OIDs of the role and database that write most, as an array literal, or NULL. */
const char *sampler_busiest(const sampler_t *sampler);

#endif
