/* A line on standard error that shows how far long work has come. Only a terminal gets it. */
#ifndef WALSIM_CLI_PROGRESS_H
#define WALSIM_CLI_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char label[48];
    bool enabled;
    bool visible;
    double started; /* seconds, on a steady clock */
    double next_drawing;
} progress_t;

void progress_start(progress_t *progress);

/* Names the work that follows, such as "Fitting, step 3". */
void progress_label(progress_t *progress, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Names the work as `count` scenarios from `first` on, if they are not all `total`. */
void progress_batch(progress_t *progress, size_t first, size_t count, size_t total);

/* Has the type of a study's progress function. `context` is the progress_t. */
void progress_update(void *context, size_t done, size_t planned);

/* Takes the line away, so that something else can be printed. The next update brings it back. */
void progress_clear(progress_t *progress);

#endif
