/* The values that a setting is to take in turn, as in locks=1..128 or fsync=on,off. */
#ifndef WALSIM_SCENARIO_VARIATION_H
#define WALSIM_SCENARIO_VARIATION_H

#include "scenario/layer.h"

typedef struct {
    setting_id_t id;
    layer_t values; /* one assignment for each */
} variation_t;

/* A failure names `option`, and leaves nothing to free. */
bool variation_read(const char *option, const char *name, const char *values,
                    variation_t *variation, failure_t *failure);

#endif
