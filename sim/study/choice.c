/* A change is advised only where it is likely to gain enough for a rebuild. */
#include "sim/study/recommend.h"

#include <math.h>

#include "sim/study/chances.h"

#define WORTH_A_REBUILD 0.03
#define LIKELY 0.9
#define AS_GOOD 0.02 /* of two counts this close, the one nearer to stock is taken */

/* A count that has this chance of this gain is worth a benchmark. */
#define OPEN_CHANCE 0.25
#define OPEN_GAIN 0.08

static bool is_likely_gain(const candidate_t *candidate, model_error_t error)
{
    return candidate->gain.value >= WORTH_A_REBUILD &&
           effect_chance_above(&candidate->effect, error, WORTH_A_REBUILD) >= LIKELY;
}

static double doublings_from_stock(const candidate_t *candidate)
{
    return fabs(log2((double)candidate->locks / STOCK_LOCKS));
}

/* Of the candidates that are `eligible`, the nearest to stock that is as good as their best. */
static int best_of(const recommendation_t *recommendation, const bool *eligible)
{
    const candidate_t *candidates = recommendation->candidates;
    double best = -INFINITY;
    int found = NO_CANDIDATE;

    for (int i = 0; i < recommendation->count; i++)
        if (eligible[i])
            best = fmax(best, candidates[i].effect.expected);
    for (int i = 0; i < recommendation->count; i++)
        if (eligible[i] && !(candidates[i].effect.expected < best - AS_GOOD) &&
            (found == NO_CANDIDATE ||
             doublings_from_stock(&candidates[i]) < doublings_from_stock(&candidates[found])))
            found = i;
    return found;
}

static void weigh(candidate_t *candidate, const candidate_t *stock, model_error_t error)
{
    const double stock_tps = stock->result.metric[METRIC_TPS];

    candidate->effect = effect_between(&stock->outlook, &candidate->outlook);
    candidate->gain = gain_of(&candidate->effect, error);
    candidate->gain.value =
        stock_tps > 0 ? candidate->result.metric[METRIC_TPS] / stock_tps - 1 : 0;
}

/* The stock count's row then shows the server as it is. */
static int keep_stock(recommendation_t *recommendation)
{
    int index = 0;

    while (recommendation->candidates[index].locks != STOCK_LOCKS)
        index++;
    recommendation->candidates[index] = recommendation->stock;
    return index;
}

/* The change that the answer turns on: the one advised, or else the one that may gain most. */
static const effect_t *decisive_effect(const recommendation_t *recommendation)
{
    const candidate_t *candidates = recommendation->candidates;
    const candidate_t *found =
        &candidates[recommendation->open != NO_CANDIDATE ? recommendation->open
                                                         : recommendation->chosen];
    const bool is_stock = found->effect.is_none;

    for (int i = 0; is_stock && i < recommendation->count; i++)
        if (!candidates[i].effect.is_none &&
            (found->effect.is_none || candidates[i].gain.high > found->gain.high))
            found = &candidates[i];
    return &found->effect;
}

void recommendation_choose(recommendation_t *recommendation, model_error_t error)
{
    bool runs[SEARCH_MOST_VALUES];
    bool likely[SEARCH_MOST_VALUES];
    bool open[SEARCH_MOST_VALUES];

    weigh(&recommendation->stock, &recommendation->stock, error);
    for (int i = 0; i < recommendation->count; i++) {
        candidate_t *candidate = &recommendation->candidates[i];

        weigh(candidate, &recommendation->stock, error);
        runs[i] = !candidate->crashes;
        likely[i] = runs[i] && is_likely_gain(candidate, error);
        open[i] =
            runs[i] && effect_chance_above(&candidate->effect, error, OPEN_GAIN) >= OPEN_CHANCE;
    }
    recommendation->chosen = best_of(recommendation, likely);
    recommendation->open = NO_CANDIDATE;
    if (recommendation->chosen == NO_CANDIDATE && recommendation->may_keep_stock) {
        recommendation->open = best_of(recommendation, open);
        recommendation->chosen = keep_stock(recommendation);
        if (recommendation->open == recommendation->chosen)
            recommendation->open = NO_CANDIDATE;
    } else if (recommendation->chosen == NO_CANDIDATE) {
        recommendation->chosen = best_of(recommendation, runs);
    }
    recommendation->grounds = grounds_of(decisive_effect(recommendation), error);
    chances_estimate(recommendation, error);
}
