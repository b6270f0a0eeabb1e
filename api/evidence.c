/* Holds a question's scenario to what was measured of it, before anything else is simulated. */
#include "api/question.h"

#include <string.h>

#include "scenario/setting_list.h"

static bool check(const question_t *question, const evidence_t *evidence,
                  const scenario_t *scenario, conflict_t *conflict, failure_t *failure)
{
    study_options_t fixed = study_without_fit(question->study);
    result_t result;
    profile_t profile;

    if (!evidence_simulate_and_check(evidence, scenario, &question->study, &result, conflict,
                                     failure))
        return false;
    if (is_conflict(conflict) || !measured_profile_exists(&evidence->profile))
        return true;
    /* The effort is fixed, so that no option of the study changes the verdict. */
    fixed.duration = 0;
    fixed.replications = 0;
    if (!profile_make(scenario, &fixed, &profile, failure))
        return false;
    *conflict = evidence_check_profile(evidence, profile.cpu_share);
    return true;
}

/* What the observation states of the server and its clients is a fact, and not to be put right. */
static void keep_facts(const scenario_t *seen, scenario_t *asked)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const setting_group_t group = setting(id)->group;

        if ((group == GROUP_SERVER || group == GROUP_BUILD || id == SETTING_CLIENTS ||
             id == SETTING_RATE) &&
            seen->origin[id] != ORIGIN_DEFAULT && seen->value[id] != asked->value[id])
            scenario_set(asked, id, seen->value[id]);
    }
}

/* The scenario without what came after the observation, but for a workload among the options. */
static bool resolve_as_seen(const question_t *question, scenario_t *seen, failure_t *failure)
{
    const assignment_t *named = layer_find(&question->settings, SETTING_WORKLOAD);
    assignment_t workload = named != NULL ? *named : (assignment_t){0};
    question_t as_seen = *question;

    as_seen.file_count = question->observed_files;
    as_seen.settings =
        (layer_t){.origin = ORIGIN_OPTION, .assignments = &workload, .count = named != NULL};
    return question_resolve(&as_seen, NULL, seen, failure);
}

bool question_asks_of_observed(const question_t *question, const scenario_t *asked)
{
    scenario_t seen;
    scenario_t with_facts = *asked;
    failure_t ignored;

    if (question->observed_files == 0 || !resolve_as_seen(question, &seen, &ignored))
        return false;
    keep_facts(&seen, &with_facts);
    return same_scenario(asked, &with_facts) && strcmp(asked->machine, seen.machine) == 0;
}

/*
 * Later files and options may ask "what if", or may put right what the observation got wrong. So
 * it is enough that the server is reproduced either without them or with them. Another workload is
 * always meant to put it right, and so has to reproduce it.
 */
static bool check_observation(const question_t *question, conflict_t *conflict, failure_t *failure)
{
    const evidence_t evidence = evidence_of_observed(&question->observed);
    scenario_t seen;
    scenario_t asked;
    conflict_t remaining;
    failure_t incomplete; /* without its axes or rows, a question need not be a whole scenario */

    if (!resolve_as_seen(question, &seen, failure) ||
        !check(question, &evidence, &seen, conflict, failure))
        return false;
    if (!is_conflict(conflict) || !question_resolve(question, NULL, &asked, &incomplete))
        return true;
    keep_facts(&seen, &asked);
    if (same_scenario(&seen, &asked))
        return true;
    if (!check(question, &evidence, &asked, &remaining, failure))
        return false;
    *conflict = is_conflict(&remaining) ? *conflict : remaining;
    return true;
}

bool question_check_evidence(const question_t *question, conflict_t *conflict, failure_t *failure)
{
    *conflict = (conflict_t){0};
    if (question->study.uncertainty == NULL)
        return true;
    *conflict = question->study.uncertainty->conflict;
    if (is_conflict(conflict))
        return true;

    conflict_t observed = {0};
    const measured_t *measured = question->measured;
    if ((measured != NULL &&
         !check(question, &measured->evidence, &measured->scenario, conflict, failure)) ||
        (question->observed_files > 0 && !check_observation(question, &observed, failure)))
        return false;
    *conflict = worse_conflict(*conflict, observed);
    return true;
}
