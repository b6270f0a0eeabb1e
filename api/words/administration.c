/* Changes in the terms of a server's administrator: the statement, the restart and the risk. */
#include "api/words/words.h"

#include <math.h>

phrase_t alter_system_phrase(const remedy_t *remedy)
{
    const setting_t *kind = setting(remedy->id);
    const double value = remedy->scenario.value[remedy->id];
    phrase_t phrase = {""};

    /* It is the one time that PostgreSQL takes only as a bare number. */
    if (remedy->id == SETTING_COMMIT_DELAY)
        SAY(phrase, "ALTER SYSTEM SET %s = %.0f;", kind->name, value / kind->bare);
    else if (kind->group == GROUP_SERVER)
        SAY(phrase, "ALTER SYSTEM SET %s = '%s';", setting_parameter(remedy->id),
            value_format(kind, value).text);
    return phrase;
}

const char *risk_phrase(const remedy_t *remedy)
{
    if (remedy->caveat != NULL)
        return remedy->caveat;
    switch (remedy->id) {
    case SETTING_HUGE_PAGES:
        return "the server does not start unless the kernel has reserved enough of them";
    case SETTING_WAL_BUFFERS:
    case SETTING_SHARED_BUFFERS:
    case SETTING_MAX_LOCKS_PER_TRANSACTION:
        return "it changes how much memory the server takes";
    case SETTING_MAX_WAL_SIZE:
    case SETTING_MIN_WAL_SIZE:
        return "pg_wal takes more disk space, and recovery from a crash can take longer";
    case SETTING_COMMIT_DELAY:
        return "the best delay changes with the load";
    case SETTING_WAL_COMPRESSION:
        return "it takes CPU time, here and on the standbys";
    default:
        return setting(remedy->id)->group == GROUP_BUILD ? "you then maintain a patched server"
                                                         : NULL;
    }
}

const char *step_phrase(const remedy_t *remedy)
{
    const setting_t *kind = setting(remedy->id);

    if (kind->group == GROUP_SERVER)
        return kind->needs_restart ? "restart" : "reload";
    return kind->group == GROUP_BENCHMARK ? "client change" : effort_name(remedy->id);
}

passage_t how_to_passage(const remedy_t *remedy)
{
    passage_t passage = {""};

    if (setting(remedy->id)->group == GROUP_SERVER)
        SAY(passage, " It needs %s.",
            setting(remedy->id)->needs_restart ? "a restart" : "a reload, and no restart");
    else if (setting(remedy->id)->group == GROUP_BUILD)
        SAY(passage, " It needs a rebuild of PostgreSQL.");
    if (risk_phrase(remedy) != NULL)
        SAY(passage, " The risk is that %s.", risk_phrase(remedy));
    return passage;
}

static phrase_t ms_phrase(double ms)
{
    phrase_t phrase = {""};

    SAY(phrase, ms < 100 ? "%.3g" : "%.0f", ms);
    return phrase;
}

passage_t latency_passage(const explanation_t *explanation, const remedy_t *remedy)
{
    const double *before = explanation->advice.result.metric;
    const double *after = remedy->result.metric;
    passage_t passage = {""};

    SAY(passage, "%s lowers the mean latency from %s to %s ms", remedy->label.text,
        ms_phrase(response_ms(&explanation->advice.present, &explanation->advice.result)).text,
        ms_phrase(response_ms(&remedy->scenario, &remedy->result)).text);
    if (scenario_has_rate(&remedy->scenario))
        SAY(passage, ", and takes its 99th percentile from %s to %s ms",
            ms_phrase(before[METRIC_LATENCY_P99_MS]).text,
            ms_phrase(after[METRIC_LATENCY_P99_MS]).text);
    SAY(passage, ".%s", how_to_passage(remedy).text);
    return passage;
}

passage_t headroom_passage(const result_t *result)
{
    passage_t passage = {""};

    if (result->headroom > 1)
        SAY(passage, " With these connections, the server could take %.*f times this load.",
            result->headroom < 10 ? 1 : 0, result->headroom);
    else if (result->headroom < 1)
        SAY(passage, " The server is overloaded: it can take only %.0f%% of this load.",
            floor(100 * result->headroom));
    return passage;
}
