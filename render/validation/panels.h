/* TPS against clients, with a panel for each series: the points that differ in nothing else. */
#ifndef WALSIM_RENDER_VALIDATION_PANELS_H
#define WALSIM_RENDER_VALIDATION_PANELS_H

#include <stdio.h>

#include "render/validation/marks.h"

/* Whether a set is split by role, and its series are long enough to show a curve. */
bool panels_suit(const charted_set_t *set);

/* Draws all of the picture but its closing tag. */
void panels_draw(FILE *stream, const charted_set_t *set);

#endif
