/* Decides how much to simulate each scenario, and runs the rounds. See ensemble.h. */
#include "sim/stats/ensemble.h"

#include <math.h>
#include <stdlib.h>

#include "base/array.h"
#include "scenario/setting_list.h"
#include "sim/stats/effect.h"
#include "sim/stats/rate.h"
#include "sim/study/round.h"

/*
 * Noise whose standard deviation is this share of the other uncertainty widens an interval by only
 * 3%, so reducing it further is not worth the work.
 */
#define NEGLIGIBLE_NOISE 0.25

/* The noise to aim for in one sample, as a multiple of the precision. */
#define TARGET_SAMPLE_NOISE 2.5

/* Samples are repeated if their noise exceeds this multiple, or if they have too few events. */
#define MAX_SAMPLE_NOISE 5.0
#define MIN_SAMPLE_EVENTS 4e5

/* A gain that is this many standard deviations from zero has a clear sign. */
#define CLEAR_SIGN_SD 2.0

enum {
    /* A centre that is needed only for a gain starts with this many replications. */
    PILOT_REPLICATIONS = 1,
    MAX_GAIN_REPLICATIONS = 4, /* of such a centre, at the default precision */
    MOST_REPEATS = 4,          /* of a sample */
};

static const uncertainty_t no_fit = {0};

ensemble_t ensemble_open(const study_options_t *options, failure_t *failure)
{
    return (ensemble_t){.options = *options,
                        .fit = options->uncertainty != NULL ? options->uncertainty : &no_fit,
                        .discrepancy = discrepancy_shipped(options->left_out),
                        .failure = failure};
}

void ensemble_close(ensemble_t *ensemble)
{
    for (size_t i = 0; i < ensemble->count; i++) {
        free(ensemble->subjects[i]->samples);
        free(ensemble->subjects[i]);
    }
    free(ensemble->subjects);
    *ensemble = (ensemble_t){0};
}

static subject_t *find(const ensemble_t *ensemble, const scenario_t *scenario, bool only_ranges)
{
    for (size_t i = 0; i < ensemble->count; i++)
        if (ensemble->subjects[i]->only_ranges == only_ranges &&
            same_scenario(&ensemble->subjects[i]->centre.scenario, scenario))
            return ensemble->subjects[i];
    return NULL;
}

const subject_t *ensemble_find(const ensemble_t *ensemble, const scenario_t *scenario)
{
    return find(ensemble, scenario, false);
}

const subject_t *ensemble_find_ranged(const ensemble_t *ensemble, const scenario_t *scenario)
{
    return find(ensemble, scenario, true);
}

static void run_out_of_memory(ensemble_t *ensemble)
{
    fail_no_memory(ensemble->failure);
    ensemble->failed = true;
}

/* Finds a scenario's subject, or adds one. NULL without memory. */
static subject_t *find_or_add_subject(ensemble_t *ensemble, const scenario_t *scenario,
                                      bool only_ranges)
{
    subject_t *subject = find(ensemble, scenario, only_ranges);
    if (subject != NULL)
        return subject;

    subject_t **larger = array_reserve(ensemble->subjects, &ensemble->capacity, ensemble->count + 1,
                                       sizeof(subject_t *));
    ensemble->subjects = larger != NULL ? larger : ensemble->subjects;
    subject = larger != NULL ? calloc(1, sizeof *subject) : NULL;
    if (subject == NULL) {
        run_out_of_memory(ensemble);
        return NULL;
    }
    subject->centre = estimate_start(scenario, &ensemble->options);
    if (!study_is_fixed(&ensemble->options))
        subject->centre.wanted = PILOT_REPLICATIONS;
    subject->only_ranges = only_ranges;
    subject->slack = ensemble->fit->present && !scenario_has_rate(scenario) ? INFINITY : 1;
    subject->has_anchor = anchor_find(ensemble->fit, scenario, &subject->anchor);
    ensemble->subjects[ensemble->count++] = subject;
    return subject;
}

static bool has_pilot(const subject_t *subject)
{
    return subject != NULL && subject->pilot.replications > 0;
}

/*
 * How long to measure each sample: long enough for its noise to be small, but at the default
 * precision no longer than one replication of the centre.
 */
static picos_t sample_length(const ensemble_t *ensemble, const subject_t *subject)
{
    if (!has_pilot(subject))
        return 0;

    const study_options_t *options = &ensemble->options;
    const result_t *pilot = &subject->pilot;
    const double target_sd = TARGET_SAMPLE_NOISE * study_precision(options);
    const double seconds =
        /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): has_pilot rules that out */
        fmin(pilot->measured_seconds * pilot->noise / (target_sd * target_sd),
             pilot->measured_seconds / pilot->replications * sqrt(study_effort(options)));

    return options->brief ? 0 : (picos_t)(seconds * (double)PICOS_PER_SECOND);
}

static void add_samples(ensemble_t *ensemble, subject_t *subject, int count, picos_t least_measured)
{
    if (!has_pilot(subject) || count <= subject->sample_count)
        return;
    estimate_t *larger = realloc(subject->samples, (size_t)count * sizeof *larger);
    if (larger == NULL) {
        run_out_of_memory(ensemble);
        return;
    }
    subject->samples = larger;
    for (int k = subject->sample_count; k < count; k++)
        larger[k] =
            (estimate_t){.scenario = sample_scenario(ensemble->fit, &subject->centre.scenario,
                                                     subject->only_ranges, k),
                         .first_seed = STUDY_MAX_REPLICATIONS + k * MOST_REPEATS,
                         .brief = true,
                         .least_measured = least_measured,
                         .wanted = 1};
    subject->sample_count = count;
}

/*
 * Asks for `count` samples, and decides from the first block how often to repeat each. The pilot
 * cannot decide that, because it may have missed an occasional stall, and because a small
 * simulation can stay in one of several states throughout.
 */
static void want_samples(ensemble_t *ensemble, subject_t *subject, int count,
                         picos_t least_measured)
{
    if (subject == NULL)
        return;
    add_samples(ensemble, subject, count, least_measured);
    if (subject->sample_count == 0 || study_is_fixed(&ensemble->options))
        return;

    estimate_t *samples = subject->samples;
    if (samples->done == 1) {
        double noise = 0;
        double events = 0;

        for (int k = 0; k < SAMPLE_BLOCK; k++) {
            noise += estimate_result(&samples[k]).noise / SAMPLE_BLOCK;
            events += estimate_events(&samples[k]) / SAMPLE_BLOCK;
        }
        const double needed =
            fmax(noise / pow(MAX_SAMPLE_NOISE * study_precision(&ensemble->options), 2),
                 MIN_SAMPLE_EVENTS / events) /
            pow(subject->slack, 2);
        samples->wanted = (int)fmin(MOST_REPEATS, fmax(1, ceil(needed)));
    }
    for (int k = 1; k < count; k++)
        samples[k].wanted = samples->wanted;
}

void ensemble_ask_samples(ensemble_t *ensemble, const scenario_t *scenario, int count)
{
    const scenario_t flat_out = without_rate(scenario);
    subject_t *subject = find(ensemble, &flat_out, false);
    const double seconds = subject->result.measured_seconds / subject->result.replications;

    add_samples(ensemble, subject, count, (picos_t)(seconds * (double)PICOS_PER_SECOND));
}

static double discrepancy_sd_between(const ensemble_t *ensemble, const subject_t *a,
                                     const subject_t *b)
{
    const effect_t effect =
        effect_at_centre(&a->centre.scenario, &a->pilot, &b->centre.scenario, &b->pilot);
    return sqrt(discrepancy_between(ensemble->discrepancy, effect.separation));
}

static bool has_samples(const subject_t *subject)
{
    return subject->sample_count >= USUAL_SAMPLES && subject->samples[USUAL_SAMPLES - 1].done > 0;
}

/*
 * Sets the subject's slack once the first samples have shown how wide its interval will be. The
 * wider the interval is anyway, the more simulation noise it can tolerate.
 */
static void settle_slack(const ensemble_t *ensemble, subject_t *subject, const subject_t *anchor)
{
    if (!has_pilot(subject) || isfinite(subject->slack) ||
        (anchor != subject && (!has_samples(subject) || (anchor != NULL && !has_samples(anchor)))))
        return;

    effect_t level = {0};
    if (anchor == NULL) {
        level = effect_of_samples(subject);
    } else if (anchor != subject) {
        /*
         * Use the anchor's pilot, so that the result does not depend on replications that other
         * questions have added since.
         */
        subject_t at_first = *anchor;

        at_first.result = anchor->pilot;
        level = effect_between(&at_first, subject);
    }
    const double sd = sqrt(pow(ensemble->fit->discrepancy, 2) + level.variance +
                           discrepancy_between(ensemble->discrepancy, level.separation));
    subject->slack = fmax(1, Z_95 * NEGLIGIBLE_NOISE * sd / STUDY_DEFAULT_PRECISION);
}

/* Asks for the simulations other than the centre that the interval of TPS needs. */
static void ask_interval(ensemble_t *ensemble, subject_t *subject)
{
    const scenario_t *scenario = &subject->centre.scenario;
    const picos_t length = sample_length(ensemble, subject);

    if (scenario_has_rate(scenario)) {
        const scenario_t flat_out = without_rate(scenario);

        ensemble_ask_tps(ensemble, &flat_out);
        return;
    }
    if (!ensemble->fit->present) {
        if (scenario_has_ranges(scenario))
            want_samples(ensemble, find_or_add_subject(ensemble, scenario, true), USUAL_SAMPLES,
                         length);
        return;
    }
    subject_t *anchor = subject->has_anchor
                            ? find_or_add_subject(ensemble, &subject->anchor.scenario, false)
                            : NULL;

    settle_slack(ensemble, anchor, anchor);
    settle_slack(ensemble, subject, anchor);
    if (anchor != subject) {
        want_samples(ensemble, subject, USUAL_SAMPLES, length);
        want_samples(ensemble, anchor, USUAL_SAMPLES, sample_length(ensemble, anchor));
    }
}

void ensemble_ask_tps(ensemble_t *ensemble, const scenario_t *scenario)
{
    subject_t *subject = find_or_add_subject(ensemble, scenario, false);
    if (subject == NULL)
        return;

    estimate_t *centre = &subject->centre;
    const int first_round = estimate_start(scenario, &ensemble->options).wanted;

    ask_interval(ensemble, subject);
    if (centre->wanted < first_round)
        centre->wanted = first_round;
    else if (centre->done == centre->wanted)
        estimate_plan(centre, &ensemble->options, subject->slack);
}

/*
 * Decides how many samples and replications a gain needs. Only the pilots are consulted, except for
 * how often the samples are repeated.
 */
static void plan_gain(ensemble_t *ensemble, subject_t *base, subject_t *patch, bool with_samples)
{
    const study_options_t *options = &ensemble->options;
    const effect_t effect = effect_at_centre(&base->centre.scenario, &base->pilot,
                                             &patch->centre.scenario, &patch->pilot);
    const double sd = discrepancy_sd_between(ensemble, base, patch);
    const double target_sd =
        study_precision(options) * fmax(M_SQRT1_2, NEGLIGIBLE_NOISE * sd / STUDY_DEFAULT_PRECISION);
    const bool is_clear = fabs(effect.gain) > CLEAR_SIGN_SD * sqrt(sd * sd + effect.noise);
    const bool can_matter = effect.prior_sd > target_sd;
    const bool is_minor = !can_matter || (is_clear && effect.gain < 0);
    const int samples = is_clear || is_minor ? SAMPLE_BLOCK : USUAL_SAMPLES;

    if (with_samples) {
        const picos_t length = sample_length(ensemble, base);

        want_samples(ensemble, base, samples, length);
        if (can_matter)
            want_samples(ensemble, patch, samples, is_minor ? 0 : length);
        else
            add_samples(ensemble, patch, samples, 0);
    }
    if (is_minor || study_is_fixed(options) || effect.noise <= target_sd * target_sd)
        return;

    /* Each side may contribute half of the target variance. */
    const double needed =
        fmin(2 * effect.noise * patch->pilot.replications / (target_sd * target_sd),
             fmin(MAX_GAIN_REPLICATIONS * study_effort(options), STUDY_MAX_REPLICATIONS));
    patch->centre.wanted = (int)fmax(patch->centre.wanted, ceil(needed));
}

static void ask_gain(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch,
                     bool with_samples)
{
    subject_t *from = find_or_add_subject(ensemble, base, false);
    subject_t *to = find_or_add_subject(ensemble, patch, false);

    if (scenario_has_rate(base) || scenario_has_rate(patch)) {
        const scenario_t flat_out[] = {without_rate(base), without_rate(patch)};

        /* Give both sides the same replications, and so the same seeds, to compare latency. */
        if (from != NULL && to != NULL && with_samples)
            to->centre.wanted =
                (int)fmax(to->centre.wanted, fmin(from->centre.wanted, MAX_GAIN_REPLICATIONS));
        /* How much of a gain shows under a rate depends on the base's capacity. */
        ensemble_ask_tps(ensemble, &flat_out[0]);
        from = find_or_add_subject(ensemble, &flat_out[0], false);
        to = find_or_add_subject(ensemble, &flat_out[1], false);
        if (with_samples)
            want_samples(ensemble, from, USUAL_SAMPLES, sample_length(ensemble, from));
    }
    if (from == NULL || to == NULL || from == to)
        return;
    if (with_samples)
        ask_interval(ensemble, to);
    if (has_pilot(from) && has_pilot(to))
        plan_gain(ensemble, from, to, with_samples);
}

void ensemble_ask_gain(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    ensemble_ask_tps(ensemble, base);
    ask_gain(ensemble, base, patch, true);
}

void ensemble_ask_centres(ensemble_t *ensemble, const scenario_t *base, const scenario_t *patch)
{
    ask_gain(ensemble, base, patch, false);
}

static void settle_rates(const ensemble_t *ensemble)
{
    for (size_t i = 0; i < ensemble->count; i++) {
        subject_t *subject = ensemble->subjects[i];
        const scenario_t *scenario = &subject->centre.scenario;
        const subject_t *flat_out =
            scenario_has_rate(scenario) ? find_flat_out(ensemble, scenario) : NULL;

        if (flat_out != NULL)
            subject->result = result_with_capacity(scenario, subject->result, &flat_out->result);
    }
}

/* The centres come first, as they are the longest jobs. */
bool ensemble_advance(ensemble_t *ensemble)
{
    size_t count = ensemble->count;

    for (size_t i = 0; i < ensemble->count; i++)
        count += (size_t)ensemble->subjects[i]->sample_count;
    estimate_t **estimates = calloc(count + 1, sizeof(estimate_t *));
    if (estimates == NULL) {
        run_out_of_memory(ensemble);
        return false;
    }
    for (size_t i = 0, next = ensemble->count; i < ensemble->count; i++) {
        estimates[i] = &ensemble->subjects[i]->centre;
        for (int k = 0; k < ensemble->subjects[i]->sample_count; k++)
            estimates[next++] = &ensemble->subjects[i]->samples[k];
    }

    const bool has_work = round_size(estimates, count) > 0;
    if (has_work && !ensemble->failed)
        ensemble->failed = !round_run(estimates, count, &ensemble->options, &ensemble->finished,
                                      ensemble->failure);
    free(estimates);
    for (size_t i = 0; !ensemble->failed && i < ensemble->count; i++) {
        subject_t *subject = ensemble->subjects[i];

        subject->result = estimate_result(&subject->centre);
        subject->result.basis = basis_of(ensemble->fit, &subject->centre.scenario);
        if (!study_is_fixed(&ensemble->options)) /* the base's noise stands in for a pilot's */
            subject->result.warning_flags &= ~(unsigned)WARNING_ONE_REPLICATION;
        if (!has_pilot(subject))
            subject->pilot = subject->result;
    }
    if (!ensemble->failed)
        settle_rates(ensemble);
    return has_work && !ensemble->failed;
}
