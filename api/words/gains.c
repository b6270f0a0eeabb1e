/* A gain's range, and what it depends on. */
#include "api/words/words.h"

#include <math.h>

enum {
    MOST_NAMED = 3
};

/* Adding 0 turns -0 into 0. */
static double percent(double share)
{
    return round(100 * share) + 0.0;
}

phrase_t gain_range_phrase(gain_t gain)
{
    phrase_t phrase = {""};

    SAY(phrase, "%s to %s", cell_for_people(cell_gain(gain.low)).text,
        cell_for_people(cell_gain(gain.high)).text);
    return phrase;
}

phrase_t gain_phrase(gain_t gain)
{
    phrase_t phrase = {""};

    SAY(phrase, "%s (%s)", cell_for_people(cell_gain(gain.value)).text,
        gain_range_phrase(gain).text);
    return phrase;
}

double chance_percent(double chance)
{
    return fmin(99, fmax(1, percent(chance)));
}

cell_t cell_chance(double chance)
{
    cell_t cell = cell_share(chance);

    if (!isnan(chance))
        append_text(cell.spelled, sizeof cell.spelled, "%.0f%%", chance_percent(chance));
    return cell;
}

passage_t deciding_range_passage(const deciding_range_t *deciding_range, const char *change)
{
    const setting_t *kind = setting(deciding_range->range.id);
    passage_t passage = {""};

    if (deciding_range->range.high > 0)
        SAY(passage,
            " The value of %s decides the answer, so find it out: %s would give %s at %s, and %s "
            "at %s.",
            kind->name, change, gain_phrase(deciding_range->at_low).text,
            value_format(kind, deciding_range->range.low).text,
            gain_phrase(deciding_range->at_high).text,
            value_format(kind, deciding_range->range.high).text);
    return passage;
}

const char *measuring_phrase(setting_id_t id)
{
    static const char *const phrases[] = {
        [BY_LOOKING] = "look it up on the server",
        [BY_LIGHT_RUN] = "calibrate with a stock run of few clients",
        [BY_BUSY_RUN] = "calibrate with a busy run and its wait events",
        [BY_PROBE] = "run walsim probe on the server",
        [BY_FSYNC_TEST] = "run pg_test_fsync or walsim probe on the server",
        [BY_WALDUMP] = "read the size of page images in pg_waldump --stats",
        [BY_PING] = "ping the standby from the server",
        [BY_STANDBY] = "run pg_test_fsync on the standby",
    };
    return phrases[setting(id)->measured_by];
}

/* A range that was given is listed even if it does nothing, but is not worth naming then. */
static int count_named(const sensitivity_t *sensitivity)
{
    int count = 0;

    while (count < sensitivity->count && count < MOST_NAMED &&
           percent(sensitivity->influences[count].effect) != 0)
        count++;
    return count;
}

passage_t sensitivity_passage(const sensitivity_t *sensitivity)
{
    static const char *const bases[] = {
        [BASIS_FIT] = "These figures rest on a fit to runs like this one.",
        [BASIS_EXTRAPOLATED] =
            "These figures are extrapolated, from a fit to runs that are unlike this one.",
        [BASIS_PRESETS] =
            "These figures rest on presets, which were fitted to no run of your server.",
        [BASIS_POOR_FIT] =
            "These figures rest on a poor fit: the model does not match what was measured.",
    };
    passage_t passage = {""};

    SAY(passage, "%s", bases[sensitivity->basis]);
    for (int i = 0; i < count_named(sensitivity); i++) {
        const influence_t *influence = &sensitivity->influences[i];
        const setting_t *kind = setting(influence->range.id);

        SAY(passage,
            " %s %s. As that goes from %s to %s, the gain %s by %.0f percentage points. To find "
            "its value, %s.",
            i == 0 ? "The gain depends on" : "It also depends on", kind->name,
            value_format(kind, influence->range.low).text,
            value_format(kind, influence->range.high).text,
            influence->effect > 0 ? "rises" : "falls", percent(fabs(influence->effect)),
            measuring_phrase(influence->range.id));
    }
    if (sensitivity->model_share >= 0.5)
        SAY(passage, " Most of the uncertainty is the model's own error, which only a real "
                     "benchmark of the change can remove. walsim plan lists the runs to make.");
    else if (sensitivity->model_share >= 0 && count_named(sensitivity) == 0)
        SAY(passage, " Most of the uncertainty comes from the costs of the machine and the "
                     "workload, and walsim explain --sensitivity shows which ones.");
    return passage;
}

phrase_t sensitivity_names(const sensitivity_t *sensitivity)
{
    const bool model_first = sensitivity->model_share >= 0.5;
    phrase_t names = {""};

    SAY(names, "%s", model_first ? "model " : "");
    for (int i = 0; i < count_named(sensitivity); i++)
        SAY(names, "%s%s", i > 0 ? " " : "", setting(sensitivity->influences[i].range.id)->name);
    if (!isnan(sensitivity->model_share))
        SAY(names, "%s%s", count_named(sensitivity) == 0 ? "costs" : "",
            model_first ? "" : " model");
    return names;
}

passage_t comparison_passage(const scenario_t *patch, const comparison_t *comparison)
{
    const gain_t gain = comparison->gain;
    const bool loses = gain.expected < -COST_OF_CHANGE;
    const bool loses_only_on_average = loses && gain.value >= -COST_OF_CHANGE;
    passage_t passage = {""};

    if (isnan(gain.expected))
        return (passage_t){"The run is too short to tell the patch from its base."};
    SAY(passage, "The patch %schanges the throughput by %s. ",
        loses && !loses_only_on_average ? "is slower: it " : "", gain_phrase(gain).text);
    if ((gain_pays_only_on_average(gain) || loses_only_on_average) &&
        percent(gain.value) != percent(gain.expected))
        SAY(passage,
            "That figure is with the likeliest costs. With other plausible costs the gain is %s, "
            "so its mean is %+.0f%%. ",
            loses ? "lower" : "higher", percent(gain.expected));
    if (!scenario_can_run(patch))
        SAY(passage, "But it would crash a real server.");
    else if (comparison->sensitivity.basis == BASIS_POOR_FIT)
        SAY(passage, "That is true only of the simulated server, which a measurement contradicts.");
    else if (comparison->helps)
        SAY(passage,
            "The chance is %.0f%% that it gains at least %.0f%%, enough to justify a change.",
            chance_percent(gain.chance), 100 * COST_OF_CHANGE);
    else
        SAY(passage, "Its chance of gaining the %.0f%% that would justify a change is %.0f%%.",
            100 * COST_OF_CHANGE, chance_percent(gain.chance));
    return passage;
}

passage_t decisive_passage(const explanation_t *explanation)
{
    const int decisive = explanation->decisive;
    passage_t passage = {""};

    if (is_conflict(&explanation->advice.conflict))
        SAY(passage, "These gains are those of the simulated server alone.");
    else if (decisive != NO_CANDIDATE)
        SAY(passage, "The advice turns on the gain from %s. %s",
            explanation->what_ifs.list[decisive].label.text,
            sensitivity_passage(&explanation->sensitivities[decisive]).text);
    return passage;
}

passage_t variance_passage(const explanation_t *explanation)
{
    passage_t passage = {""};

    if (explanation->decisive == NO_CANDIDATE)
        return passage;

    const remedy_t *what_if = &explanation->what_ifs.list[explanation->decisive];
    const sensitivity_t *sensitivity = &explanation->sensitivities[explanation->decisive];
    if (isnan(sensitivity->model_share) && sensitivity->count == 0)
        return passage;
    SAY(passage, "The advice turns on the gain from %s, which is %s.", what_if->label.text,
        gain_phrase(what_if->gain).text);
    if (percent(sensitivity->model_share) == 100) {
        SAY(passage, " The model's own error accounts for all of that uncertainty.");
        return passage;
    }
    if (!isnan(sensitivity->model_share))
        SAY(passage,
            " The model's own error accounts for %.0f%% of that uncertainty. The rest comes from "
            "costs and settings that are not known.",
            percent(sensitivity->model_share));
    if (sensitivity->count == 0)
        SAY(passage, " None of them stands out from the simulation's own noise, so a part of this "
                     "range may be that noise.");
    return passage;
}
