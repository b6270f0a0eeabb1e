/* Simulates each candidate count against the present server, and applies the rule of decision.h. */
#include "sim/advice/recommend.h"

#include <math.h>
#include <stdlib.h>

#include "scenario/setting_list.h"
#include "sim/advice/predict.h"
#include "sim/stats/evidence.h"

_Static_assert((int)SEARCH_MOST_VALUES <= (int)MOST_JOINT, "all counts are drawn together");

scenario_t with_stock_locks(scenario_t scenario)
{
    scenario_set(&scenario, SETTING_LOCKS, STOCK_LOCKS);
    return scenario;
}

const candidate_t *decisive_candidate(const recommendation_t *recommendation)
{
    return recommendation->decisive != NO_CANDIDATE
               ? &recommendation->candidates[recommendation->decisive]
               : NULL;
}

double recommendation_confidence(const recommendation_t *recommendation)
{
    const candidate_t *decisive = decisive_candidate(recommendation);

    if (decisive == NULL || is_conflict(&recommendation->conflict))
        return NAN;
    return gain_is_worthwhile(decisive->gain) ? decisive->gain.chance : 1 - decisive->gain.chance;
}

/*
 * Finds the change to postgresql.conf that has no caveat and the best point estimate. Only that one
 * is then simulated on the samples, since only it needs an interval. The label of the result is
 * empty if no change gains enough, or if the pilots have not run yet.
 */
static remedy_t ask_best_setting(ensemble_t *ensemble, const scenario_t *present)
{
    const result_t *result = &ensemble_find(ensemble, present)->result;
    remedies_t remedies = {.count = 0};
    remedy_t best = {.gain.value = COST_OF_CHANGE};

    if (result->replications > 0)
        remedies_list(present, result, &ensemble->options, &remedies);
    for (remedy_t *remedy = remedies.list; remedy < remedies.list + remedies.count; remedy++) {
        if (setting(remedy->id)->group != GROUP_SERVER || remedy->caveat != NULL ||
            result->time_share[scope_between(present, &remedy->scenario)] <= COST_OF_CHANGE)
            continue;
        ensemble_ask_centres(ensemble, present, &remedy->scenario);
        if (ensemble->failed)
            break;
        remedy->gain.value = centre_gain(ensemble, present, &remedy->scenario);
        best = remedy->gain.value > best.gain.value ? *remedy : best;
    }
    if (*best.label.text != '\0')
        ensemble_ask_gain(ensemble, present, &best.scenario);
    return best;
}

/*
 * A fit sets run_time to that of its benchmark, but the best count can differ for a server that
 * keeps running. Stores that scenario in `later`, and returns whether it needs its own answer.
 */
static bool find_long_run(const ensemble_t *ensemble, const scenario_t *present, scenario_t *later)
{
    *later = *present;
    scenario_set(later, SETTING_RUN_TIME, LONG_RUN_TIME);
    return ensemble->fit->present && present->origin[SETTING_RUN_TIME] <= ORIGIN_FILE &&
           present->value[SETTING_RUN_TIME] < LONG_RUN_TIME;
}

void recommendation_ask(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                        bool with_extras)
{
    const search_plan_t plan = search_plan(search, present);
    scenario_t later;

    for (int i = 0; i < plan.search.locks.count; i++)
        for (int combination = 0; combination < plan.combinations; combination++) {
            const scenario_t trial = search_trial(&plan, present, i, combination);

            ensemble_ask_gain(ensemble, present, &trial);
            if (i == plan.search.locks.count - 1)
                limit_ask(ensemble, &trial);
        }
    headroom_ask(ensemble, present);
    if (!with_extras || ensemble->failed || is_conflict(&ensemble->fit->conflict))
        return;
    ask_best_setting(ensemble, present);
    if (find_long_run(ensemble, present, &later))
        recommendation_ask(ensemble, &later, search, false);
}

static double distance_between(const scenario_t *present, const scenario_t *trial)
{
    double distance = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!same_setting(present, trial, id))
            distance += setting_doublings(id, present->value[id], trial->value[id]);
    return distance;
}

/* For one lock count, chooses the best combination of the other searched settings. */
static bool find_candidate(const ensemble_t *ensemble, const scenario_t *present,
                           const search_plan_t *plan, int index, candidate_t *candidate)
{
    alternative_t *alternatives = calloc((size_t)plan->combinations, sizeof *alternatives);

    if (alternatives == NULL)
        return fail_no_memory(ensemble->failure);
    for (int i = 0; i < plan->combinations; i++) {
        const scenario_t trial = search_trial(plan, present, index, i);
        alternatives[i] = alternative_of(gain_of(ensemble, present, &trial).expected,
                                         distance_between(present, &trial), true);
    }
    const scenario_t trial =
        search_trial(plan, present, index, decide(alternatives, plan->combinations));

    *candidate = (candidate_t){
        .locks = scenario_int(&trial, SETTING_LOCKS),
        .scenario = trial,
        .is_present = same_scenario(&trial, present),
        .crashes = !scenario_can_run(&trial),
        .result = posterior_patched(ensemble, present, &trial),
        .gain = gain_of(ensemble, present, &trial),
    };
    free(alternatives);
    return true;
}

/* Sets each candidate's loss against `best`, and its probability of being near the true best. */
static bool rank_candidates(const ensemble_t *ensemble, recommendation_t *recommendation,
                            const scenario_t *trials, int best)
{
    candidate_t *candidates = recommendation->candidates;
    draws_t *draws =
        posterior_gains(ensemble, &recommendation->present, trials, (size_t)recommendation->count);

    if (draws == NULL)
        return fail_no_memory(ensemble->failure);
    for (int i = 0; i < recommendation->count; i++) {
        gain_t *loss = &candidates[i].loss;
        draws_t losses;

        for (int m = 0; m < DRAWS; m++) {
            double top = -INFINITY;

            for (int other = 0; other < recommendation->count; other++)
                top = candidates[other].crashes ? top : fmax(top, draws[other].at[m]);
            if (!candidates[i].crashes && draws[i].at[m] >= top - log1p(TIE_MARGIN))
                candidates[i].near_best += 1.0 / DRAWS;
            losses.at[m] = fmax(0, -expm1(draws[i].at[m] - draws[best].at[m]));
        }
        draws_interval(losses, 0.9, &loss->low, &loss->high);
        loss->value = 1 - (1 + candidates[i].gain.expected) / (1 + candidates[best].gain.expected);
        if (isnan(loss->value))
            loss->low = loss->high = NAN;
        else
            loss->value = fmax(0, loss->value);
    }
    free(draws);
    return true;
}

static bool choose(const ensemble_t *ensemble, const search_plan_t *plan,
                   recommendation_t *recommendation)
{
    candidate_t *candidates = recommendation->candidates;
    alternative_t alternatives[SEARCH_MOST_VALUES] = {0};
    scenario_t trials[SEARCH_MOST_VALUES];
    int rival = NO_CANDIDATE;
    int best = 0;

    for (int i = 0; i < recommendation->count; i++) {
        if (!find_candidate(ensemble, &recommendation->present, plan, i, &candidates[i]))
            return false;
        trials[i] = candidates[i].scenario;
        alternatives[i] = alternative_of(candidates[i].gain.expected,
                                         distance_between(&recommendation->present, &trials[i]),
                                         !candidates[i].crashes);
        if (!candidates[i].crashes && !candidates[i].is_present &&
            (rival == NO_CANDIDATE || alternatives[i].worth > alternatives[rival].worth))
            rival = i;
        best = alternatives[i].worth > alternatives[best].worth ? i : best;
    }
    for (int i = 0; i < recommendation->count && is_conflict(&recommendation->conflict); i++)
        alternatives[i] = ranked_by_distance(alternatives[i]);
    recommendation->chosen = decide(alternatives, recommendation->count);
    recommendation->decisive =
        candidates[recommendation->chosen].is_present ? rival : recommendation->chosen;
    return rank_candidates(ensemble, recommendation, trials, best);
}

/*
 * Like limit_confirmed(), but looks at all larger counts, so that the bottleneck that is reported
 * agrees with the advice.
 */
static void confirm_limit(const recommendation_t *recommendation, int locks, gain_t gain,
                          result_t *result)
{
    bool was_tried = false;

    for (const candidate_t *more = recommendation->candidates;
         more < recommendation->candidates + recommendation->count; more++) {
        if (more->locks <= locks)
            continue;
        if (1 + more->gain.expected > (1 + gain.expected) * (1 + COST_OF_CHANGE))
            return;
        was_tried = true;
    }
    if (was_tried && result->bottleneck == CAUSE_INSERTION_LOCKS)
        result->bottleneck = result->behind_locks;
}

static bool add_extras(ensemble_t *ensemble, const search_t *search, const scenario_t *change,
                       recommendation_t *recommendation)
{
    const scenario_t *present = &recommendation->present;
    remedy_t best = ask_best_setting(ensemble, present);
    recommendation_t long_run;
    scenario_t later;

    if (*best.label.text != '\0')
        remedy_weigh(&best, ensemble, present);
    if (gain_is_worthwhile(best.gain))
        recommendation->setting = best;
    if (find_long_run(ensemble, present, &later)) {
        if (!recommendation_make(ensemble, &later, search, false, &long_run))
            return false;
        recommendation->long_run_locks = long_run.candidates[long_run.chosen].locks;
        recommendation->long_run_gain = long_run.candidates[long_run.chosen].gain;
    }
    recommendation->deciding_range =
        deciding_range_find(ensemble, present, change, &recommendation->sensitivity);
    return !ensemble->failed;
}

bool recommendation_make(ensemble_t *ensemble, const scenario_t *present, const search_t *search,
                         bool with_extras, recommendation_t *recommendation)
{
    const search_plan_t plan = search_plan(search, present);
    candidate_t *candidates = recommendation->candidates;
    candidate_t *most = &candidates[plan.search.locks.count - 1];

    if (ensemble->failed)
        return false;
    *recommendation = (recommendation_t){
        .present = *present,
        .result = with_headroom(ensemble, present, posterior_result(ensemble, present)),
        .conflict = ensemble->fit->conflict,
        .count = plan.search.locks.count};
    if (!choose(ensemble, &plan, recommendation))
        return false;
    most->result = limit_confirmed(ensemble, &most->scenario, most->result);
    confirm_limit(recommendation, scenario_int(present, SETTING_LOCKS), (gain_t){0},
                  &recommendation->result);
    recommendation->result =
        result_with_conflict(&recommendation->conflict, recommendation->result);
    recommendation->keeps_up = keeps_up_with_demand(&ensemble->options, &recommendation->result);
    for (candidate_t *each = candidates; each <= most; each++) {
        confirm_limit(recommendation, each->locks, each->gain, &each->result);
        each->result = result_with_conflict(&recommendation->conflict,
                                            with_headroom(ensemble, &each->scenario, each->result));
    }

    const candidate_t *decisive = decisive_candidate(recommendation);
    const scenario_t *change = decisive != NULL ? &decisive->scenario : present;
    recommendation->sensitivity = sensitivity_of(ensemble, present, change);
    return !with_extras || is_conflict(&recommendation->conflict) ||
           add_extras(ensemble, search, change, recommendation);
}

void recommendation_warn(const ensemble_t *ensemble, const recommendation_t *recommendation)
{
    scenario_t scenarios[SEARCH_MOST_VALUES];
    result_t results[SEARCH_MOST_VALUES];

    for (int i = 0; i < recommendation->count; i++) {
        scenarios[i] = recommendation->candidates[i].scenario;
        results[i] = recommendation->candidates[i].result;
    }
    basis_warn(ensemble->fit, &recommendation->present, ensemble->options.notes);
    results_warn(scenarios, results, (size_t)recommendation->count, ensemble->options.notes);
}

bool recommend(const scenario_t *scenarios, size_t count, const study_options_t *options,
               recommendation_t *recommendations, failure_t *failure)
{
    ensemble_t ensemble = ensemble_open(options, failure);
    bool succeeded = true;

    do
        for (size_t i = 0; i < count; i++) {
            const scenario_t stock = with_stock_locks(scenarios[i]);
            recommendation_ask(&ensemble, &stock, options->search, true);
        }
    while (ensemble_advance(&ensemble));

    for (size_t i = 0; succeeded && i < count; i++) {
        const scenario_t stock = with_stock_locks(scenarios[i]);

        succeeded =
            recommendation_make(&ensemble, &stock, options->search, true, &recommendations[i]);
        if (succeeded)
            recommendation_warn(&ensemble, &recommendations[i]);
    }
    ensemble_close(&ensemble);
    return succeeded;
}
