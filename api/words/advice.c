/* Advice on the lock count. */
#include "api/words/words.h"

#include <ctype.h>
#include <math.h>

#include "scenario/setting_list.h"

phrase_t count_phrase(int count, const char *noun)
{
    phrase_t phrase = {""};

    SAY(phrase, "%d %s%s", count, noun, count == 1 ? "" : "s");
    return phrase;
}

/* Such as "64 locks with attempts = 2 and wal_buffers = 1GB". */
static phrase_t describe(const recommendation_t *recommendation, const candidate_t *candidate)
{
    phrase_t phrase = count_phrase(candidate->locks, "lock");
    const char *joint = "with";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (id != SETTING_LOCKS &&
            !same_setting(&candidate->scenario, &recommendation->present, id)) {
            SAY(phrase, " %s %s = %s", joint, setting(id)->name,
                scenario_format(&candidate->scenario, id).text);
            joint = "and";
        }
    return phrase;
}

static const char *stock_or_present(const recommendation_t *recommendation)
{
    return recommendation->present.value[SETTING_LOCKS] == STOCK_LOCKS ? "stock" : "present";
}

static void say_change(passage_t *passage, const recommendation_t *recommendation)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const bool by_mean = gain_pays_only_on_average(chosen->gain);
    const double gain = by_mean ? chosen->gain.expected : chosen->gain.value;

    SAY(*passage, "Use %s, for %s%.0f%% %s throughput than the %s %.0f (%s). The limit is then %s.",
        describe(recommendation, chosen).text, by_mean ? "an expected " : "", 100 * fabs(gain),
        gain < 0 ? "less" : "more", stock_or_present(recommendation),
        recommendation->present.value[SETTING_LOCKS], gain_range_phrase(chosen->gain).text,
        cause_phrase(chosen->result.bottleneck));
    if (by_mean)
        SAY(*passage,
            " The expected gain is the mean over all plausible costs. With the likeliest ones "
            "alone, the throughput changes by %+.0f%%.",
            round(100 * chosen->gain.value) + 0.0);
    SAY(*passage,
        " The chance is %.0f%% that the gain is at least %.0f%%, enough to justify a rebuild.",
        chance_percent(chosen->gain.chance), 100 * COST_OF_CHANGE);
}

/* The highest chance that any change which a real server survives has of being worthwhile. */
static double best_chance(const recommendation_t *recommendation)
{
    double best = 0;

    for (const candidate_t *other = recommendation->candidates;
         other < recommendation->candidates + recommendation->count; other++)
        if (!other->is_present && !other->crashes)
            best = fmax(best, other->gain.chance);
    return best;
}

static void say_keep(passage_t *passage, const recommendation_t *recommendation, bool names_limit)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const candidate_t *most = &recommendation->candidates[recommendation->count - 1];
    const candidate_t *rival = decisive_candidate(recommendation);
    bool more_may_help = most->locks <= chosen->locks;

    for (const candidate_t *more = chosen + 1; more <= most; more++)
        more_may_help |= more->crashes ? more == chosen + 1 : gain_is_close(more->gain);
    SAY(*passage, "Keep the %s %s%s.", stock_or_present(recommendation),
        count_phrase(chosen->locks, "lock").text,
        more_may_help ? "" : ": more locks will not help enough to be worth a rebuild");
    if (names_limit)
        SAY(*passage, " The limit is %s.", cause_phrase(recommendation->result.bottleneck));
    if (recommendation->keeps_up && !more_may_help)
        return;
    const bool names_rival = rival != NULL && gain_is_close(rival->gain);
    if (names_rival)
        SAY(*passage,
            " The best other choice is %s (%s), which has a chance of %.0f%% of gaining the %.0f%% "
            "that would justify a rebuild.",
            describe(recommendation, rival).text, gain_range_phrase(rival->gain).text,
            chance_percent(rival->gain.chance), 100 * COST_OF_CHANGE);
    else if (rival != NULL)
        SAY(*passage,
            " No other lock count has a chance of more than %.0f%% of gaining the %.0f%% that "
            "would justify a rebuild.",
            chance_percent(best_chance(recommendation)), 100 * COST_OF_CHANGE);
    if (!(names_rival && most == rival) && most->locks > chosen->locks && most->gain.high < 0)
        SAY(*passage, " %d locks would lose %.0f%% (%s).", most->locks, -100 * most->gain.value,
            gain_range_phrase(most->gain).text);
}

passage_t locks_passage(const recommendation_t *recommendation, bool names_limit)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const candidate_t *decisive = decisive_candidate(recommendation);
    const bool is_close = decisive != NULL && gain_is_close(decisive->gain);
    const int clients = scenario_int(&recommendation->present, SETTING_CLIENTS);
    passage_t passage = {""};

    if (is_conflict(&recommendation->conflict))
        return no_verdict_passage(&recommendation->conflict);
    if (recommendation->result.bottleneck == CAUSE_UNKNOWN || isnan(chosen->gain.value) ||
        (decisive != NULL && isnan(decisive->gain.value)))
        return (passage_t){
            "The run is too short to tell the counts apart, or to see what limits them."};
    if (recommendation->result.metric[METRIC_WAL_RECORDS_PER_TXN] == 0 && chosen->is_present)
        return (passage_t){"No WAL is written, so more locks will not help."};

    if (chosen->is_present)
        say_keep(&passage, recommendation, names_limit);
    else
        say_change(&passage, recommendation);
    if (is_close)
        SAY(passage, " This is a close case. To settle it, benchmark %s against %s with %s.",
            count_phrase(scenario_int(&recommendation->present, SETTING_LOCKS), "lock").text,
            describe(recommendation, decisive).text, count_phrase(clients, "client").text);
    if (decisive != NULL)
        SAY(passage, "%s",
            deciding_range_passage(&recommendation->deciding_range,
                                   describe(recommendation, decisive).text)
                .text);
    return passage;
}

passage_t trust_passage(const recommendation_t *recommendation)
{
    const candidate_t *decisive = decisive_candidate(recommendation);
    passage_t passage = {""};

    if (decisive != NULL && recommendation->candidates[recommendation->chosen].is_present &&
        !is_conflict(&recommendation->conflict))
        SAY(passage, "The advice turns on the gain from a change to %s. ",
            describe(recommendation, decisive).text);
    SAY(passage, "%s", sensitivity_passage(&recommendation->sensitivity).text);
    return passage;
}

static void say_long_run(passage_t *passage, const recommendation_t *recommendation)
{
    const int locks = recommendation->long_run_locks;

    SAY(*passage,
        " This is for a benchmark of %s. On a server that keeps running (run_time = %s), ",
        scenario_format(&recommendation->present, SETTING_RUN_TIME).text,
        value_format(setting(SETTING_RUN_TIME), LONG_RUN_TIME).text);
    if (locks == recommendation->candidates[recommendation->chosen].locks &&
        locks == scenario_int(&recommendation->present, SETTING_LOCKS))
        SAY(*passage, "the advice is the same.");
    else if (locks == scenario_int(&recommendation->present, SETTING_LOCKS))
        SAY(*passage, "keep %s.", count_phrase(locks, "lock").text);
    else
        SAY(*passage, "use %s, for an expected gain of %+.0f%% (%s).",
            count_phrase(locks, "lock").text, 100 * recommendation->long_run_gain.expected,
            gain_range_phrase(recommendation->long_run_gain).text);
}

passage_t advice_passage(const recommendation_t *recommendation)
{
    const remedy_t *first = &recommendation->setting;
    passage_t passage = {""};

    if (*first->label.text != '\0')
        SAY(passage,
            "First try %s = %s, which needs no rebuild and changes the throughput by %+.0f%% (%s). "
            "Then ask again, because the best lock count may then differ. Without that change, ",
            setting(first->id)->name, scenario_format(&first->scenario, first->id).text,
            100 * first->gain.value, gain_range_phrase(first->gain).text);
    passage_t locks = locks_passage(recommendation, true);
    if (*passage.text != '\0')
        locks.text[0] = (char)tolower((unsigned char)locks.text[0]);
    SAY(passage, "%s", locks.text);
    if (!is_conflict(&recommendation->conflict))
        SAY(passage, "%s", headroom_passage(&recommendation->result).text);
    if (recommendation->long_run_locks > 0 && !isnan(recommendation->long_run_gain.value))
        say_long_run(&passage, recommendation);
    return passage;
}

phrase_t headline_phrase(const recommendation_t *recommendation)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const remedy_t *first = &recommendation->setting;
    phrase_t phrase = {""};

    if (is_conflict(&recommendation->conflict))
        SAY(phrase, "No advice");
    else if (*first->label.text != '\0')
        SAY(phrase, "Try %s = %s first", setting(first->id)->name,
            scenario_format(&first->scenario, first->id).text);
    else if (chosen->is_present)
        SAY(phrase, "Keep the %s %s", stock_or_present(recommendation),
            count_phrase(chosen->locks, "lock").text);
    else
        SAY(phrase, "Use %s", count_phrase(chosen->locks, "lock").text);
    return phrase;
}

static phrase_t policy_phrase(const policy_t *policy)
{
    phrase_t phrase = {""};

    if (policy->rule == NULL)
        return count_phrase(policy->locks, "lock");
    SAY(phrase, "%s locks", policy->rule);
    return phrase;
}

passage_t across_passage(const across_t *across, const scenario_t *cases, size_t count)
{
    const policy_t *chosen = &across->policies[across->chosen];
    const case_outcome_t *worst = &chosen->cases[chosen->worst_case];
    const case_outcome_t *least = &chosen->cases[chosen->least_case];
    const policy_t *stock = NULL;
    passage_t passage = {""};

    if (is_conflict(&across->conflict))
        return no_verdict_passage(&across->conflict);
    if (isnan(chosen->mean_loss)) {
        SAY(passage,
            "Over %s, no count can be chosen. The run is too short to tell the counts apart with "
            "%s.",
            count_phrase((int)count, "case").text,
            case_label(cases, count, chosen->worst_case).text);
        return passage;
    }
    for (int i = 0; i < across->count; i++)
        stock = across->policies[i].locks == STOCK_LOCKS ? &across->policies[i] : stock;
    SAY(passage, "Over %s, %s %s. The worst loss is then %.0f%% (%.0f%% to %.0f%%), with %s.",
        count_phrase((int)count, "case").text, chosen == stock ? "keep the stock" : "use",
        policy_phrase(chosen).text, 100 * worst->loss.value, 100 * worst->loss.low,
        100 * worst->loss.high, case_label(cases, count, chosen->worst_case).text);
    if (chosen == stock && across->count > 1)
        SAY(passage, " No other choice lowers that by the %.0f%% that would justify a rebuild.",
            100 * COST_OF_CHANGE);
    if (stock == NULL || stock == chosen || isnan(stock->mean_loss))
        return passage;

    const gain_t of_stock = stock->cases[stock->worst_case].loss;
    SAY(passage,
        " The stock %d locks lose up to %.0f%%, with %s. The change gains least over them with %s, "
        "where its gain is %s.",
        STOCK_LOCKS, 100 * of_stock.value, case_label(cases, count, stock->worst_case).text,
        case_label(cases, count, chosen->least_case).text, gain_phrase(least->gain).text);
    if (of_stock.low < worst->loss.high)
        SAY(passage, " This is a close case, as the ranges of the two worst losses overlap. To "
                     "settle it, benchmark those cases.");
    return passage;
}
