/*
 * What charts have in common.
 *
 * A chart has no fixed width. Its horizontal positions are percentages and its vertical ones are
 * pixels, so on a phone it gets narrower while its text and its marks keep their size.
 */
#ifndef WALSIM_RENDER_PAGE_AXIS_H
#define WALSIM_RENDER_PAGE_AXIS_H

#include "base/cell.h"

/* From `first * step` to `last * step`, with a tick at each step. It includes 0. */
typedef struct {
    double step;
    int first;
    int last;
} axis_t;

/* Steps are 1, 2 or 5 times a power of ten. */
axis_t axis_covering(double low, double high);

/* How far along the axis a value is, from 0 to 1. */
double axis_share(axis_t axis, double value);

/* A figure in three digits at most, such as 0.5, 250, 12.5k or 1.2M. */
spelling_t spell_briefly(double value);

#endif
