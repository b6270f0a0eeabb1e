/* A cost as the probe reports it: the median of its rounds, with their spread. */
#ifndef WALSIM_CALIBRATE_PROBE_FIGURE_H
#define WALSIM_CALIBRATE_PROBE_FIGURE_H

#include <stddef.h>

#include "scenario/settings.h"

#define FASTEST_REAL_FLUSH (5 * MICROSECOND)

typedef struct {
    size_t rounds; /* 0 for a cost that was not measured */
    double value;  /* the median, rounded and within the setting's limits */
    double median;
    double low; /* the quartiles */
    double high;
    bool is_at_limit;
    bool is_mostly_missing; /* most rounds gave no value */
} figure_t;

/* Sorts the values. NANs are left out. */
figure_t figure_of(setting_id_t id, double *values, size_t count);

/* The distance between the quartiles, relative to the median. */
double figure_spread(const figure_t *figure);

/* Whether the rounds differ too much for the median to be trusted. */
bool figure_is_unsteady(const figure_t *figure);

/* Rounds a value to three significant digits, which is all that a probe can measure. */
double figure_rounded(setting_id_t id, double value);
value_text_t figure_text(setting_id_t id, double value);

#endif
