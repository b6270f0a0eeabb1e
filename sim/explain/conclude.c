/* From the figures to a few sentences. Each says only what was simulated. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "sim/explain/explain.h"

#define SMALLEST_GAIN 0.02
#define NOTABLE_OVERHEAD 0.2
/* An interval that reaches this far leaves a useful gain open... */
#define OPEN_GAIN 0.15
/* ...unless fewer backends than this wait for an insertion lock to begin with. */
#define FEW_INSERTERS 0.01

/* A measured wait with this share, of which the simulation has less than this part, overrides it.
 */
#define LARGE_WAIT 0.3
#define MISSING_PART 0.1

bool what_if_helps(const what_if_t *what_if)
{
    return what_if->gain.value >= SMALLEST_GAIN && what_if->gain.low > 0;
}

static int by_gain(const void *left, const void *right)
{
    const what_if_t *a = left;
    const what_if_t *b = right;
    const double gain_a = isnan(a->gain.value) ? -INFINITY : a->gain.value;
    const double gain_b = isnan(b->gain.value) ? -INFINITY : b->gain.value;

    if (gain_a == gain_b)
        return strcmp(a->label.text, b->label.text);
    return gain_a < gain_b ? 1 : -1;
}

/* Busy CPUs may be busy with something that a setting would spare them. */
static void add_overhead(explanation_t *explanation)
{
    static const part_t overheads[] = {PART_SPIN, PART_TRANSFER, PART_REFILL, PART_FAULT,
                                       PART_SWITCH};
    const double *time = explanation->profile.time;
    const size_t length = strlen(explanation->limit);
    double running = time[PART_WORK];
    part_t largest = overheads[0];

    for (size_t i = 0; i < sizeof overheads / sizeof *overheads; i++) {
        running += time[overheads[i]];
        if (time[overheads[i]] > time[largest])
            largest = overheads[i];
    }
    if (time[largest] > NOTABLE_OVERHEAD * running)
        snprintf(explanation->limit + length, VERDICT_SIZE - length,
                 " But %.0f%% of the backends' running time goes to %s.",
                 100 * time[largest] / running, part_label(largest).text);
}

static void state_limit(explanation_t *explanation)
{
    const cause_t cause = explanation->result.bottleneck;
    const double busy = 100 * explanation->result.metric[METRIC_CPU_BUSY];

    if (cause == CAUSE_UNKNOWN)
        snprintf(explanation->limit, VERDICT_SIZE, "The limit is %s (%s).", cause_phrase(cause),
                 cause_name(cause));
    else if (cause == CAUSE_CPU_LIMIT)
        snprintf(explanation->limit, VERDICT_SIZE,
                 "The limit is %s (%s). That stops the whole server for %.0f%% of the time.",
                 cause_phrase(cause), cause_name(cause), 100 * explanation->held_up);
    else if (cause == CAUSE_RATE || cause == CAUSE_PAGE_FAULTS)
        snprintf(explanation->limit, VERDICT_SIZE,
                 "The limit is %s (%s). The CPUs are %.0f%% busy.", cause_phrase(cause),
                 cause_name(cause), busy);
    else if (cause == CAUSE_CPU || cause == CAUSE_CLIENTS)
        snprintf(explanation->limit, VERDICT_SIZE,
                 "The limit is %s (%s). The CPUs are %.0f%% busy, and lose little to waits.",
                 cause_phrase(cause), cause_name(cause), busy);
    else
        snprintf(explanation->limit, VERDICT_SIZE,
                 "The limit is %s (%s). That holds up %.0f%% of the backends, directly or through "
                 "a lock, while the CPUs are %.0f%% busy.",
                 cause_phrase(cause), cause_name(cause), 100 * explanation->held_up, busy);
    if (cause == CAUSE_CPU || cause == CAUSE_PAGE_FAULTS)
        add_overhead(explanation);
}

/* The best of those with more locks, and one that helps if there is any. NULL if none was tried. */
static const what_if_t *best_with_more_locks(const explanation_t *explanation, double locks)
{
    const what_if_t *best = NULL;

    for (int i = 0; i < explanation->what_if_count; i++) {
        const what_if_t *what_if = &explanation->what_ifs[i];
        if (what_if->scenario.value[SETTING_LOCKS] > locks &&
            (best == NULL || (what_if_helps(what_if) && !what_if_helps(best))))
            best = what_if;
    }
    return best;
}

static void judge_locks(explanation_t *explanation, const scenario_t *scenario)
{
    const int locks = scenario_int(scenario, SETTING_LOCKS);
    const what_if_t *best = best_with_more_locks(explanation, locks);
    const int more = best != NULL ? scenario_int(&best->scenario, SETTING_LOCKS) : 0;
    const bool few_wait = explanation->profile.time[part_of_wait(WAIT_WAL_INSERT)] < FEW_INSERTERS;
    char *text = explanation->locks;

    explanation->more_locks_help = best != NULL && what_if_helps(best);
    if (explanation->result.bottleneck == CAUSE_UNKNOWN)
        snprintf(text, VERDICT_SIZE, "Whether more locks help would take a longer run to tell.");
    else if (explanation->result.metric[METRIC_WAL_RECORDS_PER_TXN] == 0)
        snprintf(text, VERDICT_SIZE, "No WAL is written, so more locks will not help.");
    else if (best == NULL)
        snprintf(text, VERDICT_SIZE, "A real server cannot have more than %d locks.",
                 MOST_SAFE_LOCKS);
    else if (explanation->more_locks_help)
        snprintf(text, VERDICT_SIZE,
                 "Here more locks help: %d give %.0f%% more throughput than %d (%.40s).", more,
                 100 * best->gain.value, locks, gain_range_phrase(best->gain).text);
    else if (best->gain.high < 0 && best->gain.value <= -SMALLEST_GAIN)
        snprintf(text, VERDICT_SIZE,
                 "Here more locks will not help: %d give %.0f%% less throughput than %d.", more,
                 -100 * best->gain.value, locks);
    else if (few_wait)
        snprintf(text, VERDICT_SIZE,
                 "Here more locks will not help: hardly anyone waits to insert, and %d locks gain "
                 "nothing that is sure.",
                 more);
    else if (best->gain.high < OPEN_GAIN)
        snprintf(text, VERDICT_SIZE,
                 "Here more locks will not help: %d gain nothing worth a rebuild.", more);
    else
        snprintf(text, VERDICT_SIZE,
                 "We cannot tell whether more locks help (%.40s with %d): a benchmark of %d and %d "
                 "would.",
                 gain_range_phrase(best->gain).text, more, locks, more);
}

/* The first that helps and that `accept` takes, or NULL. */
static const what_if_t *first_helpful(const explanation_t *explanation,
                                      bool (*accept)(const explanation_t *, const what_if_t *))
{
    for (int i = 0; i < explanation->what_if_count; i++)
        if (what_if_helps(&explanation->what_ifs[i]) &&
            (accept == NULL || accept(explanation, &explanation->what_ifs[i])))
            return &explanation->what_ifs[i];
    return NULL;
}

static bool is_harmless(const explanation_t *explanation, const what_if_t *what_if)
{
    (void)explanation;
    return what_if->caveat == NULL;
}

static bool moves_limit(const explanation_t *explanation, const what_if_t *what_if)
{
    const cause_t then = what_if->result.bottleneck;
    return then != explanation->result.bottleneck && then != CAUSE_UNKNOWN;
}

static void name_remedy(explanation_t *explanation)
{
    const what_if_t *best = first_helpful(explanation, NULL);
    const what_if_t *harmless = first_helpful(explanation, is_harmless);
    char *text = explanation->remedy;

    if (best == NULL)
        snprintf(text, VERDICT_SIZE, "No change that was tried is sure to gain.");
    else if (best == harmless)
        snprintf(text, VERDICT_SIZE, "The largest gain is %+.0f%%, from %s.",
                 100 * best->gain.value, best->label.text);
    else if (harmless == NULL)
        snprintf(text, VERDICT_SIZE, "The only gain is %+.0f%%, from %s, but then %s.",
                 100 * best->gain.value, best->label.text, best->caveat);
    else
        snprintf(text, VERDICT_SIZE,
                 "The largest gain is %+.0f%%, from %s, but then %s. Without that, it is %+.0f%%, "
                 "from %s.",
                 100 * best->gain.value, best->label.text, best->caveat, 100 * harmless->gain.value,
                 harmless->label.text);
}

static void name_next_limit(explanation_t *explanation)
{
    const what_if_t *next = first_helpful(explanation, moves_limit);

    explanation->next = next != NULL ? (int)(next - explanation->what_ifs) : NO_WHAT_IF;
    explanation->next_limit[0] = '\0';
    if (next != NULL)
        snprintf(explanation->next_limit, VERDICT_SIZE, "With %s, the next limit is %s (%s).",
                 next->label.text, cause_phrase(next->result.bottleneck),
                 cause_name(next->result.bottleneck));
    else if (first_helpful(explanation, NULL) != NULL)
        snprintf(explanation->next_limit, VERDICT_SIZE,
                 "The limit stays the same with every change that helps.");
}

/* The simulation then says nothing of the real server's limit, and its gains are not to be had. */
static void defer_to_measurement(explanation_t *explanation, const hints_t *hints)
{
    word_t wait = hints->observed.other_wait;
    double share = hints->observed.other_share;

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        if (event != WAIT_CLIENT_READ && hints->observed.waits[event] > share &&
            explanation->result.metric[metric_of_wait(event)] <
                MISSING_PART * hints->observed.waits[event]) {
            wait = word_of(wait_event_label(event).text, strlen(wait_event_label(event).text));
            share = hints->observed.waits[event];
        }
    if (share < LARGE_WAIT)
        return;

    explanation->cause = CAUSE_NOT_MODELLED;
    explanation->grounds.basis = BASIS_POOR_FIT;
    for (what_if_t *what_if = explanation->what_ifs;
         what_if < explanation->what_ifs + explanation->what_if_count; what_if++) {
        what_if->gain.low = isnan(what_if->gain.low) ? NAN : fmin(what_if->gain.low, 0);
        what_if->gain.high = isnan(what_if->gain.high) ? NAN : fmax(what_if->gain.high, 0);
        what_if->effect.basis = BASIS_POOR_FIT;
    }
    snprintf(explanation->limit, VERDICT_SIZE,
             "The real server's limit is most likely %.60s, where %.0f%% of its backends wait "
             "(%s). The simulation lacks that wait, so all below is of another server.",
             wait.text, 100 * share, cause_name(CAUSE_NOT_MODELLED));
}

void explanation_conclude(explanation_t *explanation, const scenario_t *scenario,
                          const hints_t *hints)
{
    const basis_t basis = explanation->grounds.basis;

    qsort(explanation->what_ifs, (size_t)explanation->what_if_count, sizeof(what_if_t), by_gain);
    if (explanation->what_if_count > 0)
        explanation->grounds = grounds_of(&explanation->what_ifs[0].effect, SHIPPED_MODEL_ERROR);
    explanation->grounds.basis = basis;
    explanation->cause = explanation->result.bottleneck;
    state_limit(explanation);
    defer_to_measurement(explanation, hints);
    judge_locks(explanation, scenario);
    name_remedy(explanation);
    name_next_limit(explanation);
}
