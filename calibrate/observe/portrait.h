/* A scenario file for a server that was watched. */
#ifndef WALSIM_CALIBRATE_OBSERVE_PORTRAIT_H
#define WALSIM_CALIBRATE_OBSERVE_PORTRAIT_H

#include <stdio.h>

#include "calibrate/observe/watch.h"

typedef struct {
    const sighting_t *sighting;
    const server_settings_t *settings;
    const scenario_t *given; /* what the user knows besides */
    const char *machine;     /* as the file is to name it; NULL if it is unknown */
} portrait_t;

/* What could not be seen goes into the file's comments, and into the notes. */
bool portrait_write(const portrait_t *portrait, FILE *stream, notes_t *notes, failure_t *failure);

#endif
