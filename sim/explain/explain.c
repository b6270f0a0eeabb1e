#include "sim/explain/explain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/advice/predict.h"
#include "sim/stats/rate.h"
#include "sim/study/bottleneck.h"

#define EVENTS_FOR_PROFILE 1.5e7

/* A measured wait with this share overrides a simulation that has less than this part of it. */
#define LARGE_WAIT 0.3
#define MISSING_PART 0.1

enum {
    FEWEST_PROFILED = 2,
};

cause_t explanation_cause(const explanation_t *explanation)
{
    return explanation->missing_share > 0 ? CAUSE_NOT_MODELLED
                                          : explanation->advice.result.bottleneck;
}

bool what_if_helps(const explanation_t *explanation, const remedy_t *what_if)
{
    return explanation->missing_share == 0 && gain_is_worthwhile(what_if->gain);
}

/* The counts that recommend tries, the scenario's own, and one above that if none of them is. */
static bool list_counts(const scenario_t *scenario, search_t *search, failure_t *failure)
{
    const double locks = scenario->value[SETTING_LOCKS];

    *search = (search_t){.locks = search_plan(NULL, scenario).search.locks};
    const bool is_highest = locks >= search->locks.values[search->locks.count - 1];
    return search_add(search, SETTING_LOCKS, locks, failure) &&
           (!is_highest || search_add(search, SETTING_LOCKS, MOST_SAFE_LOCKS, failure));
}

static void ask(ensemble_t *ensemble, const scenario_t *scenario, const search_t *counts,
                remedies_t *what_ifs)
{
    recommendation_ask(ensemble, scenario, counts, true);
    if (ensemble->failed || ensemble_find(ensemble, scenario)->result.replications == 0)
        return;
    remedies_list(scenario, &ensemble_find(ensemble, scenario)->result, what_ifs);
    for (int i = 0; i < what_ifs->count; i++) {
        ensemble_ask_gain(ensemble, scenario, &what_ifs->list[i].scenario);
        limit_ask(ensemble, &what_ifs->list[i].scenario);
    }
}

static int by_gain(const void *left, const void *right)
{
    const remedy_t *a = left;
    const remedy_t *b = right;
    const double gain_a = isnan(a->gain.expected) ? -INFINITY : a->gain.expected;
    const double gain_b = isnan(b->gain.expected) ? -INFINITY : b->gain.expected;

    if (gain_a == gain_b)
        return strcmp(a->label.text, b->label.text);
    return gain_a < gain_b ? 1 : -1;
}

static void weigh_what_ifs(const ensemble_t *ensemble, explanation_t *explanation)
{
    const recommendation_t *advice = &explanation->advice;
    remedies_t *what_ifs = &explanation->what_ifs;

    for (remedy_t *each = what_ifs->list; each < what_ifs->list + what_ifs->count; each++) {
        remedy_weigh(each, ensemble, &advice->present);
        each->result = limit_confirmed(ensemble, &each->scenario, each->result);
    }
    for (int i = 0; i < advice->count && advice->result.metric[METRIC_WAL_RECORDS_PER_TXN] != 0;
         i++) {
        remedy_t *count =
            remedies_add(what_ifs, &advice->present, SETTING_LOCKS, advice->candidates[i].locks);

        if (count != NULL) {
            count->result = advice->candidates[i].result;
            count->gain = advice->candidates[i].gain;
        }
    }
    qsort(what_ifs->list, (size_t)what_ifs->count, sizeof(remedy_t), by_gain);
    for (int i = 0; i < what_ifs->count; i++)
        explanation->sensitivities[i] =
            sensitivity_of(ensemble, &advice->present, &what_ifs->list[i].scenario);
}

/* The lock count, if another is advised or may pay; otherwise the change that gains most. */
static int find_decisive(const explanation_t *explanation)
{
    const recommendation_t *advice = &explanation->advice;
    const remedies_t *what_ifs = &explanation->what_ifs;
    const candidate_t *count = decisive_candidate(advice);
    const bool turns_on_locks = gain_is_worthwhile(count->gain) || gain_is_close(count->gain) ||
                                advice->hinge.range.high > 0 ||
                                !gain_is_worthwhile(what_ifs->list->gain);

    for (int i = 0; turns_on_locks && i < what_ifs->count; i++)
        if (what_ifs->list[i].scenario.value[SETTING_LOCKS] == count->locks)
            return i;
    return what_ifs->count > 0 ? 0 : NO_CANDIDATE;
}

/* What the gain that matters most hangs on. A closer look takes many more samples. */
static bool weigh_unknowns(ensemble_t *ensemble, explanation_t *explanation, bool closer)
{
    const scenario_t *scenario = &explanation->advice.present;
    const scenario_t *changed = &explanation->what_ifs.list[explanation->decisive].scenario;
    sensitivity_t *sensitivity = &explanation->sensitivities[explanation->decisive];

    if (closer && gain_is_flat_out(ensemble, scenario, changed)) {
        ensemble_ask_samples(ensemble, scenario, MOST_SAMPLES);
        ensemble_ask_samples(ensemble, changed, MOST_SAMPLES);
        ensemble_advance(ensemble);
        if (ensemble->failed)
            return false;
        *sensitivity = sensitivity_of(ensemble, scenario, changed);
    }
    hinge_find(ensemble, scenario, changed, sensitivity);
    return !ensemble->failed;
}

/* As many of the scenario's own replications as can be afforded, at their mean length. */
static bool look_inside(const ensemble_t *ensemble, explanation_t *explanation)
{
    const estimate_t *base = &ensemble_find(ensemble, &explanation->advice.present)->centre;
    const double affordable = EVENTS_FOR_PROFILE / estimate_events(base);
    study_options_t options = ensemble->options;

    options.replications = (int)fmin(base->done, fmax(FEWEST_PROFILED, affordable));
    if (options.duration == 0)
        options.duration = base->simulated_seconds / base->done * SECOND;
    explanation->held_up =
        bottleneck_share(&base->tally, &base->scenario, explanation->advice.result.bottleneck);
    return profile_make(&base->scenario, &options, &explanation->profile, ensemble->failure);
}

/* The simulation's gains are then not to be had, so every range takes in no gain at all. */
static void defer_to_measurement(explanation_t *explanation, const observed_t *observed)
{
    word_t wait = observed->other_wait;
    double share = observed->other_share;

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        if (event != WAIT_CLIENT_READ && observed->waits[event] > share &&
            explanation->advice.result.metric[metric_of_wait(event)] <
                MISSING_PART * observed->waits[event]) {
            wait = word_of(wait_event_label(event).text, strlen(wait_event_label(event).text));
            share = observed->waits[event];
        }
    if (share < LARGE_WAIT)
        return;

    explanation->missing_wait = wait;
    explanation->missing_share = share;
    for (int i = 0; i < explanation->what_ifs.count; i++) {
        gain_t *gain = &explanation->what_ifs.list[i].gain;

        gain->low = gain->low > 0 ? 0 : gain->low;
        gain->high = gain->high < 0 ? 0 : gain->high;
        explanation->sensitivities[i].basis = BASIS_POOR_FIT;
    }
}

static bool conclude(ensemble_t *ensemble, const hints_t *hints, explanation_t *explanation)
{
    recommendation_warn(ensemble, &explanation->advice);
    weigh_what_ifs(ensemble, explanation);
    explanation->decisive = find_decisive(explanation);
    if (explanation->decisive != NO_CANDIDATE &&
        !weigh_unknowns(ensemble, explanation, hints->sensitivity))
        return false;
    defer_to_measurement(explanation, &hints->observed);
    return look_inside(ensemble, explanation);
}

bool explain(const scenario_t *scenario, const hints_t *hints, const study_options_t *options,
             explanation_t *explanation, failure_t *failure)
{
    ensemble_t ensemble = ensemble_open(options, failure);
    search_t counts;

    memset(explanation, 0, sizeof *explanation);
    if (!list_counts(scenario, &counts, failure))
        return false;
    do
        ask(&ensemble, scenario, &counts, &explanation->what_ifs);
    while (ensemble_advance(&ensemble));

    const bool succeeded =
        recommendation_make(&ensemble, scenario, &counts, true, &explanation->advice) &&
        conclude(&ensemble, hints, explanation);
    ensemble_close(&ensemble);
    return succeeded;
}
