/* A recommendation in a few sentences. */
#include "sim/study/recommend.h"

#include <math.h>

#include "base/spelling.h"

#define NOTABLE_LOSS 0.05

#define SAY(recommendation, ...) append_text((recommendation)->advice, ADVICE_SIZE, __VA_ARGS__)

/* Such as "64 locks with attempts = 2 and wal_buffers = 1GB". */
static phrase_t describe(const candidate_t *candidate, const scenario_t *scenario)
{
    static const setting_id_t searched[] = {SETTING_ATTEMPTS, SETTING_WAL_BUFFERS};
    const scenario_t advised = candidate_scenario(scenario, candidate);
    const char *joint = "with";
    phrase_t phrase = {""};

    append_text(phrase.text, sizeof phrase.text, "%d lock%s", candidate->locks,
                candidate->locks == 1 ? "" : "s");
    for (size_t i = 0; i < sizeof searched / sizeof *searched; i++) {
        const setting_id_t id = searched[i];

        if (advised.value[id] == scenario->value[id])
            continue;
        append_text(phrase.text, sizeof phrase.text, " %s %s = %s", joint, setting(id)->name,
                    value_format(setting(id), advised.value[id]).text);
        joint = "and";
    }
    return phrase;
}

static void advise_change(recommendation_t *recommendation, const scenario_t *scenario)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const aside_t *first = &recommendation->setting;

    if (first->exists)
        SAY(recommendation,
            "First try %s = %s, which needs no rebuild: %.0f%% more throughput (%s) with the stock "
            "%d locks. Otherwise: ",
            setting(first->id)->name, value_format(setting(first->id), first->value).text,
            100 * first->gain.value, gain_range_phrase(first->gain).text, STOCK_LOCKS);
    SAY(recommendation,
        "Use %s, for %.0f%% %s throughput than the stock %d (%s); the limit is then %s.",
        describe(chosen, scenario).text, 100 * fabs(chosen->gain.value),
        chosen->gain.value < 0 ? "less" : "more", STOCK_LOCKS, gain_range_phrase(chosen->gain).text,
        cause_phrase(chosen->result.bottleneck));
}

static void advise_stock(recommendation_t *recommendation, const scenario_t *scenario)
{
    const candidate_t *most = &recommendation->candidates[recommendation->count - 1];
    const char *limit = cause_phrase(recommendation->stock.result.bottleneck);
    const bool is_open = recommendation->open != NO_CANDIDATE;
    const bool loses =
        most->locks > STOCK_LOCKS && most->gain.high < 0 && most->gain.value < -NOTABLE_LOSS;

    SAY(recommendation, "Keep the stock %d locks", STOCK_LOCKS);
    if (is_open) {
        const candidate_t *open = &recommendation->candidates[recommendation->open];

        SAY(recommendation,
            " for now. We cannot tell whether %s would gain (%s): to settle it, benchmark %d and "
            "%d locks with %d client%s. The limit is %s.",
            describe(open, scenario).text, gain_range_phrase(open->gain).text, STOCK_LOCKS,
            open->locks, scenario_int(scenario, SETTING_CLIENTS),
            scenario_int(scenario, SETTING_CLIENTS) == 1 ? "" : "s", limit);
    } else {
        SAY(recommendation, "%s the limit is %s.",
            most->locks > STOCK_LOCKS && !most->crashes
                ? ": more locks will not help enough for a rebuild, and"
                : ";",
            limit);
    }
    if (loses)
        SAY(recommendation, " %d locks would lose %.0f%% (%s).", most->locks,
            -100 * most->gain.value, gain_range_phrase(most->gain).text);
}

static void advise_long_run(recommendation_t *recommendation, const scenario_t *scenario)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const aside_t *later = &recommendation->long_run;
    const setting_t *run_time = setting(SETTING_RUN_TIME);

    SAY(recommendation, " This is for a benchmark of %s; ",
        value_format(run_time, scenario->value[SETTING_RUN_TIME]).text);
    if (later->value == chosen->locks && later->gain.low <= chosen->gain.value &&
        chosen->gain.value <= later->gain.high)
        SAY(recommendation, "the same holds for a server that keeps running.");
    else if (later->value == STOCK_LOCKS)
        SAY(recommendation, "on a server that keeps running (run_time = %s), keep %d.",
            value_format(run_time, LONG_RUN_TIME).text, STOCK_LOCKS);
    else
        SAY(recommendation,
            "on a server that keeps running (run_time = %s), use %.0f, for %+.0f%% (%s).",
            value_format(run_time, LONG_RUN_TIME).text, later->value, 100 * later->gain.value,
            gain_range_phrase(later->gain).text);
}

void recommendation_advise(recommendation_t *recommendation, const scenario_t *scenario)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];

    recommendation->advice[0] = '\0';
    if (isnan(chosen->effect.simulated)) {
        SAY(recommendation,
            "The run is too short to tell the counts apart, or to see what limits them.");
        return;
    }
    if (chosen->effect.is_none && chosen->locks == STOCK_LOCKS)
        advise_stock(recommendation, scenario);
    else
        advise_change(recommendation, scenario);
    if (recommendation->long_run.exists)
        advise_long_run(recommendation, scenario);
}
