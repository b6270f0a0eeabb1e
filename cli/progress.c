#include "cli/progress.h"

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define QUIET_SECONDS 0.3 /* work that is over sooner shows nothing */
#define SECONDS_BETWEEN_DRAWINGS 0.1
#define ERASE_LINE "\r\033[K"
#define FULL_BAR "##############"

void progress_start(progress_t *progress)
{
    const char *terminal = getenv("TERM");
    *progress = (progress_t){
        .enabled = isatty(STDERR_FILENO) && (terminal == NULL || strcmp(terminal, "dumb") != 0),
        .started = omp_get_wtime(),
    };
    progress->next_drawing = progress->started + QUIET_SECONDS;
}

void progress_show(progress_t *progress, const char *stage, size_t done, size_t planned)
{
    if (stage == NULL && progress->visible) {
        fputs(ERASE_LINE, stderr);
        progress->visible = false;
    }
    if (stage == NULL || !progress->enabled)
        return;
    const double now = omp_get_wtime();
    if (now < progress->next_drawing)
        return;

    const size_t width = sizeof FULL_BAR - 1;
    const size_t filled = done < planned ? width * done / planned : width;
    fprintf(stderr, ERASE_LINE "%s [%-*.*s] %zu/%zu, %.0f s", stage, (int)width, (int)filled,
            FULL_BAR, done, planned, now - progress->started);
    progress->visible = true;
    progress->next_drawing = now + SECONDS_BETWEEN_DRAWINGS;
}
