/* The library on an operating system: its presets are files, and it has all the goals. */
#include "api/goals/goals.h"
#include "api/goals/portable.h"
#include "base/io/text_file.h"
#include "formats/presets.h"

const goal_t *goal_of(walsim_goal_t goal)
{
    static const goal_t *const goals[] = {
        [WALSIM_PREDICT] = &predict_goal,     [WALSIM_RECOMMEND] = &recommend_goal,
        [WALSIM_EXPLAIN] = &explain_goal,     [WALSIM_COMPARE] = &compare_goal,
        [WALSIM_CALIBRATE] = &calibrate_goal, [WALSIM_PLAN] = &plan_goal,
        [WALSIM_TRACE] = &trace_goal,         [WALSIM_REPORT] = &report_goal,
        [WALSIM_MEMORY] = &memory_goal,       [WALSIM_IMPORT] = &import_goal,
        [WALSIM_VALIDATE] = &validate_goal,   [WALSIM_POOL] = &pool_goal,
        [WALSIM_PROBE] = &probe_goal,         [WALSIM_NATIVE] = &native_goal,
        [WALSIM_MEASURE] = &measure_goal,     [WALSIM_OBSERVE] = &observe_goal,
    };

    return (size_t)goal < sizeof goals / sizeof(const goal_t *) ? goals[goal] : NULL;
}

static bool open_catalog(walsim_t *walsim, failure_t *failure)
{
    walsim_host_t *host = &walsim->host;
    const char *encoding = host->encoding;

    if (encoding != NULL && !encoding_check(encoding, failure))
        return false;
    host->encoding = encoding != NULL ? pool_copy(&walsim->strings, encoding) : NULL;
    host->data_directory =
        pool_copy(&walsim->strings,
                  host->data_directory != NULL ? host->data_directory : data_directory().text);
    if (host->data_directory == NULL || (encoding != NULL && host->encoding == NULL))
        return fail_no_memory(failure);
    walsim->catalog =
        catalog_of_files(host->data_directory, host->encoding, &walsim->notes, failure);
    return walsim->catalog != NULL;
}

walsim_t *walsim_open(const walsim_host_t *host, walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    walsim_t *walsim = handle_new(host, failure);

    if (walsim != NULL && open_catalog(walsim, failure))
        return walsim;
    walsim_close(walsim);
    return NULL;
}
