/* TPS for each number of locks and of clients, as shaded cells that also hold the figure. */
#ifndef WALSIM_RENDER_PAGE_HEAT_MAP_H
#define WALSIM_RENDER_PAGE_HEAT_MAP_H

#include <stdio.h>

#include "api/report.h"

/* The first row is drawn at the bottom. There is at least one. */
void heat_map_draw(FILE *stream, const heat_row_t *rows, int count);

#endif
