/* One look at a live server's processes, added to those before it. */
#ifndef WALSIM_CALIBRATE_OBSERVE_SAMPLE_H
#define WALSIM_CALIBRATE_OBSERVE_SAMPLE_H

#include "calibrate/observe/watch.h"

typedef struct {
    double since; /* the start of the watch on the server's clock, in seconds */
    bool has_standbys;
    double queries;         /* of our own, each of which the server counts as a commit */
    GHashTable *sessions;   /* for each "{ROLE,DATABASE}", a double: how much they write */
    GArray *flush_lags;     /* doubles, in seconds */
    double least_write_lag; /* INFINITY at first */
} sampler_t;

sampler_t sampler_open(double since, bool has_standbys);
void sampler_close(sampler_t *sampler);

/* Adds to the sighting's numbers of backends, which are sums until sampler_conclude. */
bool sampler_look(sampler_t *sampler, connection_t *connection, observation_t *observation,
                  failure_t *failure);

void sampler_conclude(const sampler_t *sampler, observation_t *observation);

/* The OIDs of the role and the database that write most, as an array's text; or NULL. */
const char *sampler_busiest(const sampler_t *sampler);

#endif
