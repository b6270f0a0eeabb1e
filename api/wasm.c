/*
 * The library in a browser, in place of posix.c. There are no files, so the presets are those that
 * walsim_define has been given.
 */
#include <errno.h>

#include "api/goals/portable.h"
#include "formats/preset_load.h"

#define DATA_DIRECTORY "data"

static bool answer_trace(question_t *question, answer_t *answer, failure_t *failure)
{
    recording_t recording;
    const bool recorded = trace_record(question, &recording, answer, failure);

    recording_free(&recording);
    return recorded;
}

const goal_t *goal_of(walsim_goal_t goal)
{
    static const goal_t predict = {"WALSIM_PREDICT", predict_options, .takes_axes = true,
                                   .ask = answer_predict};
    static const goal_t recommend = {"WALSIM_RECOMMEND", recommend_options, .takes_axes = true,
                                     .ask = answer_recommend};
    static const goal_t explain = {"WALSIM_EXPLAIN", explain_options, .takes_axes = true,
                                   .ask = answer_explain};
    static const goal_t trace = {"WALSIM_TRACE", trace_options, .refuses = EFFORT_OPTIONS,
                                 .ask = answer_trace};
    static const goal_t *const goals[] = {
        [WALSIM_PREDICT] = &predict, [WALSIM_RECOMMEND] = &recommend,
        [WALSIM_EXPLAIN] = &explain, [WALSIM_COMPARE] = &compare_goal,
        [WALSIM_TRACE] = &trace,
    };

    return (size_t)goal < sizeof goals / sizeof(const goal_t *) ? goals[goal] : NULL;
}

static bool find(const loader_t *loader, preset_kind_t kind, place_t place, location_t *location)
{
    (void)loader, (void)kind, (void)place, (void)location;
    errno = ENOTSUP;
    return false;
}

static bool load(const loader_t *loader, catalog_t *catalog, preset_kind_t kind,
                 const location_t *location, preset_t *preset, failure_t *failure)
{
    (void)loader;
    return preset_load(&(walsim_host_t){.data_directory = DATA_DIRECTORY}, catalog, kind, location,
                       preset, failure);
}

static void close_loader(loader_t *loader)
{
    free(loader);
}

walsim_t *walsim_open(const walsim_host_t *host, walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};
    walsim_t *walsim = handle_new(host, failure);
    loader_t *loader = walsim != NULL ? malloc(sizeof *loader) : NULL;

    if (loader != NULL) {
        *loader = (loader_t){.find = find, .load = load, .close = close_loader};
        walsim->host.data_directory = DATA_DIRECTORY;
        walsim->catalog = catalog_open(loader, &walsim->notes, failure);
        if (walsim->catalog != NULL)
            return walsim;
    }
    fail_no_memory(failure);
    walsim_close(walsim);
    return NULL;
}
