/* The units of times, sizes and rates. */
#ifndef WALSIM_SCENARIO_UNITS_H
#define WALSIM_SCENARIO_UNITS_H

#include "scenario/settings.h"

typedef struct {
    const char *spellings; /* the first is the one we write */
    double size;
} unit_t;

/*
 * A setting's units, smallest first, ending with a NULL `spellings`. A rate uses those of a size.
 */
const unit_t *units_of(const setting_t *kind);

/* The units that a message offers, as a list of words, or NULL if there are none. */
const char *unit_names(const setting_t *kind);

#endif
