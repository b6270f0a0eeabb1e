/* A line on standard error that shows how far long work has come. Only a terminal gets it. */
#ifndef WALSIM_CLI_PROGRESS_H
#define WALSIM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    bool enabled;
    bool visible;
    double started; /* seconds, on a steady clock */
    double next_drawing;
} progress_t;

void progress_start(progress_t *progress);

/* A NULL stage takes the line away, so that something else can be printed. */
void progress_show(progress_t *progress, const char *stage, size_t done, size_t planned);

#endif
