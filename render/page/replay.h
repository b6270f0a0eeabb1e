/* A recording in a page, where data/page/replay.js plays it. A page can hold several. */
#ifndef WALSIM_RENDER_PAGE_REPLAY_H
#define WALSIM_RENDER_PAGE_REPLAY_H

#include <stdio.h>

#include "api/report.h"

bool replay_write(FILE *stream, const recording_t *recording, const char *data_directory,
                  failure_t *failure);

#endif
