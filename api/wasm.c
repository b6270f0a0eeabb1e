/*
 * The library in a browser, in place of posix.c. There are no files, so the presets are those that
 * walsim_define has been given, and a text must be in one of walsim's own formats.
 */
#include <errno.h>
#include <string.h>

#include "api/goals/portable.h"
#include "scenario/loader.h"
#include "scenario/script.h"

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
    static const goal_t trace = {"WALSIM_TRACE", trace_options, .ask = answer_trace};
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
    if (location->text == NULL)
        return fail(failure, FAILURE_INPUT,
                    "a page cannot see this host; give its shape, such as 1x8x2");
    return (kind == PRESET_WORKLOAD ? script_read : machine_file_read)(
        &(text_t){(char *)location->text, strlen(location->text)}, preset->name, preset,
        catalog_notes(catalog), failure);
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
        walsim->catalog = catalog_open(loader, &walsim->notes, failure);
        if (walsim->catalog != NULL)
            return walsim;
    }
    fail_no_memory(failure);
    walsim_close(walsim);
    return NULL;
}

bool walsim_read_text(walsim_question_t *question, const char *name, const char *text,
                      walsim_error_t *error)
{
    failure_t *failure = error != NULL ? error : &(failure_t){0};

    if (name == NULL || text == NULL)
        return fail(failure, FAILURE_INPUT, "the name or the text of a file is NULL");
    return question_exists(question, failure) &&
           question_add_text(question, &(text_t){(char *)text, strlen(text)}, name, NULL, failure);
}
