/* What a page shows besides an answer's rows. Each is a string that the caller frees, or NULL. */
#include <string.h>

#include "api/report.h"
#include "base/wasm.h"
#include "render/trace/recording_json.h"

/* How far to trust a recommendation. */
EXPORTED("web_grounds") char *web_grounds(const answer_t *answer)
{
    return strdup(sensitivity_passage(&answer->recommendations->sensitivity).text);
}

/* What a value of the column `bottleneck` means. */
EXPORTED("web_cause") char *web_cause(const char *name)
{
    cause_t cause = 0;

    while (cause < CAUSE_UNKNOWN && strcmp(cause_name(cause), name) != 0)
        cause++;
    return strdup(cause_phrase(cause));
}

/* A moment of the question's scenario, as JSON. */
EXPORTED("web_record") char *web_record(const question_t *question, failure_t *failure)
{
    const recording_options_t window = {.seed = question->study.seed, .most_events = REPLAY_EVENTS};
    scenario_t scenario;
    recording_t recording;
    char *json = NULL;
    size_t size = 0;

    if (!question_resolve(question, NULL, &scenario, failure) ||
        !recording_make(&scenario, &window, &recording, failure))
        return NULL;
    FILE *stream = open_memstream(&json, &size);
    if (stream != NULL)
        recording_write_json(stream, &recording);
    recording_free(&recording);
    if (stream != NULL && fclose(stream) == 0)
        return json;
    free(json);
    fail_no_memory(failure);
    return NULL;
}
