/* An explanation's sentences. Each says only what was simulated. */
#include "api/words/words.h"

#include <math.h>

#define NOTABLE_OVERHEAD 0.2

static spelling_t number(double value)
{
    return cell_for_people(cell_number(value));
}

passage_t throughput_passage(const result_t *result, double measured)
{
    passage_t passage = {""};

    SAY(passage, "%s TPS", number(result->metric[METRIC_TPS]).text);
    if (result->tps_high > result->tps_low)
        SAY(passage, " (95%% interval %s to %s)", number(result->tps_low).text,
            number(result->tps_high).text);
    if (!isnan(measured))
        SAY(passage, ", where %s were measured", number(measured).text);
    return passage;
}

passage_t result_passage(const result_t *result)
{
    passage_t passage = throughput_passage(result, NAN);

    if (result->basis == BASIS_POOR_FIT)
        SAY(passage, ", but a measurement contradicts this simulation.");
    else
        SAY(passage, ". The limit is %s (%s).%s", cause_phrase(result->bottleneck),
            cause_name(result->bottleneck), headroom_passage(result).text);
    return passage;
}

/* Busy CPUs may be busy with something that a setting would spare them. */
static void say_overhead(passage_t *passage, const double *time)
{
    static const part_t overheads[] = {PART_SPIN, PART_TRANSFER, PART_REFILL, PART_FAULT,
                                       PART_SWITCH};
    double running = time[PART_WORK];
    part_t largest = overheads[0];

    for (size_t i = 0; i < sizeof overheads / sizeof *overheads; i++) {
        running += time[overheads[i]];
        if (time[overheads[i]] > time[largest])
            largest = overheads[i];
    }
    if (time[largest] > NOTABLE_OVERHEAD * running)
        SAY(*passage, " Of the time that backends spend on a CPU, %.0f%% goes to %s.",
            100 * time[largest] / running, part_label(largest).text);
}

passage_t limit_passage(const explanation_t *explanation)
{
    const conflict_t *conflict = &explanation->advice.conflict;
    const cause_t cause = explanation->advice.result.bottleneck;
    const double busy = 100 * explanation->advice.result.metric[METRIC_CPU_BUSY];
    passage_t passage = {""};

    if (conflict->kind == CONFLICT_LACKS_WAIT) {
        SAY(passage,
            "The real server's backends wait mostly in %s, where the simulated ones do not. That "
            "points to %s (%s).",
            conflict->subject.text, cause_phrase(cause), cause_name(cause));
        return passage;
    }
    if (is_conflict(conflict)) {
        SAY(passage, "The simulated server's limit is %s (%s); the real one's is not known.",
            cause_phrase(cause), cause_name(cause));
        return passage;
    }
    SAY(passage, "The limit is %s (%s).", cause_phrase(cause), cause_name(cause));
    if (cause == CAUSE_CPU_LIMIT)
        SAY(passage, " That stops the whole server for %.0f%% of the time.",
            100 * explanation->held_up);
    else if (cause == CAUSE_RATE || cause == CAUSE_PAGE_FAULTS || cause == CAUSE_CPU ||
             cause == CAUSE_CLIENTS)
        SAY(passage, " The CPUs are %.0f%% busy.", busy);
    else if (cause != CAUSE_UNKNOWN)
        SAY(passage,
            " That holds up %.0f%% of the backends, directly or through a lock, while the CPUs are "
            "%.0f%% busy.",
            100 * explanation->held_up, busy);
    if (cause == CAUSE_CPU || cause == CAUSE_PAGE_FAULTS)
        say_overhead(&passage, explanation->profile.time);
    if (cause == CAUSE_ROW_LOCKS)
        SAY(passage, " Only the application can remove that queue, by spreading those updates over "
                     "more rows, or by doing them at the end of the transaction.");
    SAY(passage, "%s", headroom_passage(&explanation->advice.result).text);
    return passage;
}

static passage_t latency_remedies(const explanation_t *explanation)
{
    const remedies_t *what_ifs = &explanation->what_ifs;
    passage_t passage = {""};

    for (int i = 0; i < what_ifs->count; i++)
        if (what_if_helps(explanation, &what_ifs->list[i]))
            return (passage_t){"A server that keeps up gains no throughput from any change, but "
                               "some would lower its latency."};
    SAY(passage, "A server that keeps up gains no throughput from any change, and none that was "
                 "tried lowers its latency by a tenth.");
    return passage;
}

passage_t remedy_passage(const explanation_t *explanation)
{
    const remedies_t *what_ifs = &explanation->what_ifs;
    const remedy_t *best = NULL;
    const remedy_t *harmless = NULL;
    const remedy_t *moves_limit = NULL;
    passage_t passage = {""};

    if (is_conflict(&explanation->advice.conflict))
        return (passage_t){"No change can be advised, as these gains are only the simulation's."};
    if (explanation->advice.keeps_up)
        return latency_remedies(explanation);
    for (int i = what_ifs->count; i-- > 0;) {
        const remedy_t *what_if = &what_ifs->list[i];
        const cause_t then = what_if->result.bottleneck;

        if (!what_if_helps(explanation, what_if))
            continue;
        best = what_if;
        harmless = what_if->caveat == NULL ? what_if : harmless;
        if (then != explanation->advice.result.bottleneck && then != CAUSE_UNKNOWN)
            moves_limit = what_if;
    }
    if (best == NULL)
        return (passage_t){"No change that was tried is expected to gain enough to be worth it."};
    SAY(passage, "The most promising change is %s, with a gain of %s%s%s.", best->label.text,
        gain_phrase(best->gain).text, best != harmless ? ", but then " : "",
        best != harmless ? best->caveat : "");
    if (harmless != NULL && harmless != best)
        SAY(passage, " The best one without such a risk is %s, with %s.", harmless->label.text,
            gain_phrase(harmless->gain).text);
    if (moves_limit != NULL)
        SAY(passage, " With %s, the next limit is %s (%s).", moves_limit->label.text,
            cause_phrase(moves_limit->result.bottleneck),
            cause_name(moves_limit->result.bottleneck));
    else
        SAY(passage, " The limit stays the same with every change that helps.");
    return passage;
}
