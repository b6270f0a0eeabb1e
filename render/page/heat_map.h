/* TPS for each number of locks and of clients, as shaded cells that also hold the figure. */
#ifndef WALSIM_RENDER_PAGE_HEAT_MAP_H
#define WALSIM_RENDER_PAGE_HEAT_MAP_H

#include <stdio.h>

#include "base/table.h"

/* Draws the rows of a report, which has so many lock counts for each number of clients. */
void heat_map_draw(FILE *stream, const walsim_answer_t *report, size_t columns);

#endif
