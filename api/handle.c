#include "api/handle.h"

#include <stdarg.h>
#include <stdio.h>

void handle_announce(walsim_t *walsim, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(walsim->stage, sizeof walsim->stage, format, arguments);
    va_end(arguments);
}

void handle_progress(void *context, size_t done, size_t planned)
{
    const walsim_t *walsim = context;

    if (walsim->host.progress != NULL)
        walsim->host.progress(walsim->host.context, walsim->stage, done, planned);
}

void flush_warnings(walsim_t *walsim)
{
    const walsim_host_t *host = &walsim->host;

    if (host->progress != NULL)
        host->progress(host->context, NULL, 0, 0);
    for (const char *note; host->warning != NULL && (note = notes_take(&walsim->notes)) != NULL;)
        host->warning(host->context, note);
}

void walsim_close(walsim_t *walsim)
{
    if (walsim == NULL)
        return;
    catalog_close(walsim->catalog);
    notes_free(&walsim->notes);
    pool_free(&walsim->strings);
    free(walsim);
}
