#include "config.h"

#include "api/handle.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/words.h"

const char *walsim_version(void)
{
    return PACKAGE_VERSION;
}

walsim_t *handle_new(const walsim_host_t *host, failure_t *failure)
{
    walsim_t *walsim = malloc(sizeof *walsim);

    if (walsim == NULL)
        fail_no_memory(failure);
    else
        *walsim =
            (walsim_t){.host = host != NULL ? *host : (walsim_host_t){0}, .stage = "Simulating"};
    return walsim;
}

bool handle_exists(const walsim_t *walsim, failure_t *failure)
{
    return walsim != NULL ||
           fail(failure, FAILURE_SYSTEM, "there is no handle: walsim_open failed");
}

const char *walsim_data_directory(const walsim_t *walsim)
{
    return walsim != NULL ? walsim->host.data_directory : NULL;
}

bool walsim_define(walsim_t *walsim, const char *kind, const char *name, const char *text,
                   walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (!handle_exists(walsim, failure))
        return false;
    if (kind == NULL || name == NULL || text == NULL || words_find("machine workload", kind) < 0)
        return fail(failure, FAILURE_INPUT,
                    "walsim_define needs the word machine or workload, a name and a text");
    return catalog_define(walsim->catalog,
                          same_name(kind, "machine") ? PRESET_MACHINE : PRESET_WORKLOAD, name, text,
                          failure);
}

void walsim_use_console(walsim_t *walsim, const walsim_console_t *console)
{
    if (walsim != NULL)
        walsim->console = console != NULL ? *console : (walsim_console_t){0};
}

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

void handle_status(walsim_t *walsim, const char *format, ...)
{
    char line[2 * FAILURE_MESSAGE_SIZE];
    va_list arguments;

    va_start(arguments, format);
    (void)vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    flush_warnings(walsim);
    if (walsim->console.status != NULL)
        walsim->console.status(walsim->host.context, line);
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
