/*
 * Simulates the lock counts and the remedies in one ensemble, ranks them as what-ifs, and then
 * profiles the unchanged scenario.
 */
#include "sim/explain/explain.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/advice/predict.h"
#include "sim/stats/rate.h"
#include "sim/study/bottleneck.h"

#define EVENTS_FOR_PROFILE 1.5e7

#define WORTHWHILE_LATENCY 0.1 /* a change must cut the mean latency by this share */

enum {
    FEWEST_PROFILED = 2,
};

double response_ms(const scenario_t *scenario, const result_t *result)
{
    const double idle =
        scenario_has_rate(scenario) ? 0 : result->metric[metric_of_wait(WAIT_CLIENT_READ)];

    return result->metric[METRIC_LATENCY_MS] * (1 - idle);
}

static double response_of(const remedy_t *what_if)
{
    return response_ms(&what_if->scenario, &what_if->result);
}

static bool lowers_latency(const recommendation_t *advice, const remedy_t *what_if)
{
    return response_of(what_if) <=
           (1 - WORTHWHILE_LATENCY) * response_ms(&advice->present, &advice->result);
}

bool what_if_helps(const explanation_t *explanation, const remedy_t *what_if)
{
    const recommendation_t *advice = &explanation->advice;

    return !is_conflict(&advice->conflict) &&
           (advice->keeps_up ? lowers_latency(advice, what_if) : gain_is_worthwhile(what_if->gain));
}

/*
 * Lists the counts that recommend tries and the scenario's own. If none of them is larger than the
 * scenario's, it adds MOST_SAFE_LOCKS.
 */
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
    remedies_list(scenario, &ensemble_find(ensemble, scenario)->result, &ensemble->options,
                  what_ifs);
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

static int rank_of(const explanation_t *explanation, const remedy_t *what_if)
{
    const setting_group_t group = setting(what_if->id)->group;

    return 4 * (group == GROUP_BUILD) + 2 * !what_if_helps(explanation, what_if) +
           (group != GROUP_SERVER);
}

/* An insertion sort, as qsort could not be given the explanation. */
static void sort_by_latency(explanation_t *explanation)
{
    remedy_t *list = explanation->what_ifs.list;

    for (int i = 1; i < explanation->what_ifs.count; i++) {
        const remedy_t moved = list[i];
        int at = i;

        for (; at > 0; at--) {
            const int order = rank_of(explanation, &moved) - rank_of(explanation, &list[at - 1]);

            if (order > 0 || (order == 0 && !(response_of(&moved) < response_of(&list[at - 1]))))
                break;
            list[at] = list[at - 1];
        }
        list[at] = moved;
    }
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
    if (advice->keeps_up)
        sort_by_latency(explanation);
    for (int i = 0; i < what_ifs->count; i++)
        explanation->sensitivities[i] =
            sensitivity_of(ensemble, &advice->present, &what_ifs->list[i].scenario);
}

/*
 * The decisive what-if is another lock count if that is advised or might pay, or if nothing else
 * pays. Otherwise it is the change that gains most.
 */
static int find_decisive(const explanation_t *explanation)
{
    const recommendation_t *advice = &explanation->advice;
    const remedies_t *what_ifs = &explanation->what_ifs;
    const candidate_t *count = decisive_candidate(advice);
    const bool turns_on_locks = gain_is_worthwhile(count->gain) || gain_is_close(count->gain) ||
                                advice->deciding_range.range.high > 0 ||
                                !gain_is_worthwhile(what_ifs->list->gain);

    for (int i = 0; turns_on_locks && i < what_ifs->count; i++)
        if (what_ifs->list[i].scenario.value[SETTING_LOCKS] == count->locks)
            return i;
    return what_ifs->count > 0 ? 0 : NO_CANDIDATE;
}

/* Finds what the decisive gain depends on. With `in_full`, it first simulates many more samples. */
static bool analyze_sensitivity(ensemble_t *ensemble, explanation_t *explanation, bool in_full)
{
    const scenario_t *scenario = &explanation->advice.present;
    const scenario_t *changed = &explanation->what_ifs.list[explanation->decisive].scenario;
    sensitivity_t *sensitivity = &explanation->sensitivities[explanation->decisive];

    if (in_full && gain_is_flat_out(ensemble, scenario, changed)) {
        ensemble_ask_samples(ensemble, scenario, MOST_SAMPLES);
        ensemble_ask_samples(ensemble, changed, MOST_SAMPLES);
        ensemble_advance(ensemble);
        if (ensemble->failed)
            return false;
        *sensitivity = sensitivity_of(ensemble, scenario, changed);
    }
    deciding_range_find(ensemble, scenario, changed, sensitivity);
    return !ensemble->failed;
}

/*
 * Profiles as many of the scenario's replications as EVENTS_FOR_PROFILE allows, at their mean
 * length.
 */
static bool profile_scenario(const ensemble_t *ensemble, explanation_t *explanation)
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

static bool conclude(ensemble_t *ensemble, bool sensitivity, explanation_t *explanation)
{
    recommendation_warn(ensemble, &explanation->advice);
    explanation->is_live = ensemble->options.is_observed;
    weigh_what_ifs(ensemble, explanation);
    explanation->decisive = find_decisive(explanation);
    if (explanation->decisive != NO_CANDIDATE &&
        !analyze_sensitivity(ensemble, explanation, sensitivity))
        return false;
    return profile_scenario(ensemble, explanation);
}

bool explain(const scenario_t *scenario, bool sensitivity, const study_options_t *options,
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
        conclude(&ensemble, sensitivity, explanation);
    ensemble_close(&ensemble);
    return succeeded;
}
