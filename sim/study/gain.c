#include "sim/study/gain.h"

#include <math.h>

#include "base/spelling.h"
#include "sim/study/draws.h"

#define MINOR_UNKNOWN 0.25 /* of the largest: less is not worth naming */

effect_t effect_between(const outlook_t *base, const outlook_t *patch)
{
    effect_t effect = {
        .simulated = patch->simulated - base->simulated,
        .is_none = patch->simulated == base->simulated,
        .basis = base->basis > patch->basis ? base->basis : patch->basis,
    };
    const double noise = (base->noise + patch->noise) / ENSEMBLE_DRAWS;
    double columns[UNKNOWN_COUNT] = {0}; /* the first is the mean over the draws */
    double variance = 0;

    for (size_t k = 0; k < ENSEMBLE_DRAWS; k++) {
        effect.is_none &= patch->draws[k] == base->draws[k];
        for (size_t column = 0; column < UNKNOWN_COUNT; column++)
            columns[column] +=
                draws_sign(k, column) * (patch->draws[k] - base->draws[k]) / ENSEMBLE_DRAWS;
    }
    for (unknown_t unknown = UNKNOWN_MODEL + 1; unknown < UNKNOWN_COUNT; unknown++) {
        effect.parts[unknown] = fabs(columns[unknown]);
        variance += columns[unknown] * columns[unknown] - noise;
    }
    /* The draws know of cliffs nearby, and the simulation itself is less noisy: they count alike.
     */
    effect.expected = (effect.simulated + columns[0]) / 2;
    effect.spread =
        sqrt(fmax(variance, 0) + pow(effect.expected - effect.simulated, 2) + pow(base->error, 2) +
             pow(patch->error, 2) + pow(fmax(base->misfit, patch->misfit), 2));
    return effect;
}

static double model_doubt(const effect_t *effect, model_error_t error)
{
    const error_size_t size = model_error_on(error, effect->basis);
    return hypot(size.floor, size.share * effect->expected);
}

double effect_doubt(const effect_t *effect, model_error_t error)
{
    return effect->is_none ? 0 : hypot(effect->spread, model_doubt(effect, error));
}

double effect_chance_above(const effect_t *effect, model_error_t error, double gain)
{
    if (effect->is_none)
        return gain < 0;
    return erfc((log1p(gain) - effect->expected) / effect_doubt(effect, error) / M_SQRT2) / 2;
}

gain_t gain_of(const effect_t *effect, model_error_t error)
{
    const double half = Z_90 * effect_doubt(effect, error);
    return (gain_t){expm1(effect->simulated), expm1(effect->expected - half),
                    expm1(effect->expected + half)};
}

phrase_t gain_range_phrase(gain_t gain)
{
    phrase_t phrase = {""};

    /* Adding 0 turns -0 into 0. */
    append_text(phrase.text, sizeof phrase.text, "%+.0f%% to %+.0f%%", round(100 * gain.low) + 0.0,
                round(100 * gain.high) + 0.0);
    return phrase;
}

grounds_t grounds_of(const effect_t *effect, model_error_t error)
{
    grounds_t grounds = {.basis = effect->basis};
    effect_t left = *effect;
    double first = 0;

    left.parts[UNKNOWN_MODEL] = model_doubt(effect, error);
    while (!isnan(effect->simulated) && grounds.unknown_count < MOST_UNKNOWNS) {
        unknown_t largest = UNKNOWN_MODEL;

        for (unknown_t unknown = 0; unknown < UNKNOWN_COUNT; unknown++)
            largest = left.parts[unknown] > left.parts[largest] ? unknown : largest;
        first = fmax(first, left.parts[largest]);
        if (left.parts[largest] <= (grounds.unknown_count < 2 ? 0 : MINOR_UNKNOWN * first))
            break;
        grounds.unknowns[grounds.unknown_count++] = largest;
        left.parts[largest] = 0;
    }
    return grounds;
}

phrase_t grounds_names(const grounds_t *grounds)
{
    phrase_t names = {""};

    for (int i = 0; i < grounds->unknown_count; i++)
        append_text(names.text, sizeof names.text, "%s%s", i > 0 ? " " : "",
                    unknown_name(grounds->unknowns[i]));
    return names;
}

passage_t grounds_passage(const grounds_t *grounds)
{
    passage_t passage = {""};

    append_text(passage.text, sizeof passage.text, "%s", basis_sentence(grounds->basis));
    for (int i = 0; i < grounds->unknown_count; i++) {
        const bool is_last = i == grounds->unknown_count - 1;
        const char *joint = is_last ? " and" : ",";

        append_text(passage.text, sizeof passage.text, "%s %s (%s)%s",
                    i == 0 ? " The answer hangs most on" : joint,
                    unknown_phrase(grounds->unknowns[i]), unknown_remedy(grounds->unknowns[i]),
                    is_last ? "." : "");
    }
    return passage;
}
