/* Why a lock count is advised, and how far to trust that, for a reader who is new to walsim. */
#include "api/words/words.h"

#include <math.h>

/* Fewer backends than this share do not make a queue worth speaking of. */
#define NOTABLE_QUEUE 0.03

static double queue_of(const result_t *result)
{
    return result->metric[metric_of_wait(WAIT_WAL_INSERT)];
}

static spelling_t spell_share(double share)
{
    return cell_for_people(cell_share(share));
}

static void say_why_change(passage_t *passage, const recommendation_t *recommendation)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const phrase_t advised = count_phrase(chosen->locks, "lock");
    const result_t *before = &recommendation->result;
    const int present = scenario_int(&recommendation->present, SETTING_LOCKS);

    if (chosen->locks > present && queue_of(before) - queue_of(&chosen->result) >= NOTABLE_QUEUE)
        SAY(*passage,
            "With %s, backends queue less to insert their WAL records: %s of them are waiting "
            "at an insertion lock at any moment, against %s with %d.",
            advised.text, spell_share(queue_of(&chosen->result)).text,
            spell_share(queue_of(before)).text, present);
    else if (chosen->locks < present)
        SAY(*passage,
            "With %s, fewer backends are inside the WAL code at once, and a writer has fewer locks "
            "to check. That can pay here, where the limit with %d is %s.",
            advised.text, present, cause_phrase(before->bottleneck));
    else if (chosen->locks == present)
        SAY(*passage, "The count stays at %d, and another of the searched settings changes.",
            present);
    else
        SAY(*passage, "With %s, a backend is less likely to find its insertion lock taken.",
            advised.text);
    if (gain_pays_only_on_average(chosen->gain))
        SAY(*passage, " With the likeliest costs of this machine that does not pay, but with other "
                      "plausible ones it gains enough to pay on average.");
    else
        SAY(*passage,
            " With the likeliest costs, the throughput rises by %s, and its limit is then %s.",
            spell_share(chosen->gain.value).text, cause_phrase(chosen->result.bottleneck));
}

static void say_why_keep(passage_t *passage, const recommendation_t *recommendation)
{
    const result_t *result = &recommendation->result;
    const candidate_t *rival = decisive_candidate(recommendation);

    if (result->bottleneck == CAUSE_INSERTION_LOCKS)
        SAY(*passage, "The insertion locks are busy, and %s of the backends wait at one.",
            spell_share(queue_of(result)).text);
    else if (queue_of(result) < NOTABLE_QUEUE)
        SAY(*passage,
            "Hardly any backend waits at an insertion lock, so there is no queue for more locks to "
            "shorten. The limit is %s.",
            cause_phrase(result->bottleneck));
    else
        SAY(*passage, "Although %s of the backends wait at an insertion lock, the limit is %s.",
            spell_share(queue_of(result)).text, cause_phrase(result->bottleneck));
    if (rival != NULL)
        SAY(*passage,
            " The most promising other count is %d, and its expected gain of %s is short of the "
            "%.0f%% that would justify a rebuild.",
            rival->locks, cell_for_people(cell_gain(rival->gain.expected)).text,
            100 * COST_OF_CHANGE);
}

static bool has_verdict(const recommendation_t *recommendation)
{
    const candidate_t *decisive = decisive_candidate(recommendation);

    return !is_conflict(&recommendation->conflict) &&
           recommendation->result.bottleneck != CAUSE_UNKNOWN &&
           recommendation->result.metric[METRIC_WAL_RECORDS_PER_TXN] > 0 &&
           (decisive == NULL || !isnan(decisive->gain.value));
}

passage_t reason_passage(const recommendation_t *recommendation)
{
    const candidate_t *chosen = &recommendation->candidates[recommendation->chosen];
    const remedy_t *first = &recommendation->setting;
    passage_t passage = {""};

    if (!has_verdict(recommendation))
        return locks_passage(recommendation, true);
    if (*first->label.text != '\0')
        SAY(passage,
            "Changing %s gains %s, needs no rebuild, and may change the best lock count. Until "
            "then, %s %s. ",
            setting(first->id)->name, spell_share(first->gain.value).text,
            chosen->is_present            ? "keep"
            : gain_is_close(chosen->gain) ? "it is a close case, which favours"
                                          : "the best count is",
            count_phrase(chosen->locks, "lock").text);
    if (chosen->is_present)
        say_why_keep(&passage, recommendation);
    else
        say_why_change(&passage, recommendation);
    return passage;
}

static void say_range(passage_t *passage, const char *change, gain_t gain)
{
    SAY(*passage,
        " On a real server, the gain from %s should lie between %s and %s nine times in ten.",
        change, cell_for_people(cell_gain(gain.low)).text,
        cell_for_people(cell_gain(gain.high)).text);
}

passage_t brief_trust_passage(const recommendation_t *recommendation)
{
    const candidate_t *decisive = decisive_candidate(recommendation);
    const remedy_t *first = &recommendation->setting;
    passage_t passage = sensitivity_passage(
        &(sensitivity_t){.basis = recommendation->sensitivity.basis, .model_share = NAN});

    if (decisive == NULL || !has_verdict(recommendation))
        return passage;
    if (*first->label.text != '\0') {
        say_range(&passage, setting(first->id)->name, first->gain);
        return passage;
    }
    say_range(&passage, count_phrase(decisive->locks, "lock").text, decisive->gain);
    SAY(passage, " The chance is %.0f%% that %s is the right choice.",
        chance_percent(recommendation_confidence(recommendation)),
        recommendation->candidates[recommendation->chosen].is_present ? "leaving the count alone"
                                                                      : "a rebuild");
    if (gain_is_close(decisive->gain))
        SAY(passage, " Only a benchmark can settle it.");
    return passage;
}
