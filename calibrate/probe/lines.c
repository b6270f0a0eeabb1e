/*
 * Measures how two threads pass one cache line between their CPUs.
 *
 * The transfer time is measured as in the published figures that the presets use. The threads take
 * turns to change the line by compare-and-swap, so each turn is one transfer.
 *
 * The tenure is how long a CPU keeps a contended line before it loses it. To measure it, both
 * threads increment the line as fast as they can, and one counts its consecutive increments.
 */
#include <math.h>
#include <stdalign.h>
#include <stdatomic.h>

#include "calibrate/probe/experiments.h"

_Static_assert(SETTING_TRANSFER_SIBLING + DISTANCE_REMOTE == SETTING_TRANSFER_REMOTE,
               "distance_t follows the order of the transfer settings");

#define MAX_WAIT (10 * PICOS_PER_MS) /* for a partner that has lost its CPU */

enum {
    LINE_SPACING = 256, /* bytes; more than any prefetcher fetches together */
    LINES = 16,         /* the address selects the L3 slice, so the rounds use different lines */
    TURNS = 200,
    ADDITIONS = 4000,
    MIN_TENURES = 10, /* with fewer, the other thread was not running */
    SPINS_PER_CLOCK_CHECK = 4096,
};

typedef struct {
    struct {
        alignas(LINE_SPACING) _Atomic uint64_t word;
    } lines[LINES];
    alignas(LINE_SPACING) atomic_bool is_over;
    alignas(LINE_SPACING) _Atomic uint64_t *word;
    double result;
} line_test_t;

static bool swap(_Atomic uint64_t *word, uint64_t from, uint64_t to)
{
    return atomic_compare_exchange_strong(word, &from, to);
}

static double sample_transfer(void *context)
{
    _Atomic uint64_t *word = ((line_test_t *)context)->word;
    const moment_t start = moment_now();
    for (int turns = 0, spins = 0; turns < TURNS; turns += swap(word, 0, 1)) {
        if (++spins % SPINS_PER_CLOCK_CHECK == 0 && time_since(start) > MAX_WAIT)
            return NAN;
    }
    return nanoseconds_since(start) / (2 * TURNS);
}

static void take_turns(void *context, int member)
{
    line_test_t *test = context;
    _Atomic uint64_t *word = test->word;
    if (member == 0) {
        test->result = median_of_samples(sample_transfer, test);
        test->is_over = true;
    }
    while (!test->is_over)
        (void)swap(word, 1, 0);
}

/* Returns the mean number of increments after the first, each time this CPU gets the line. */
static double sample_tenure(void *context)
{
    _Atomic uint64_t *word = ((line_test_t *)context)->word;
    uint64_t expected = 0;
    int tenures = 0;
    for (int i = 0; i < ADDITIONS; i++) {
        const uint64_t found = atomic_fetch_add(word, 1);
        tenures += found != expected;
        expected = found + 1;
    }
    return tenures < MIN_TENURES ? NAN : (double)ADDITIONS / tenures - 1;
}

static void contend(void *context, int member)
{
    line_test_t *test = context;
    _Atomic uint64_t *word = test->word;
    if (member == 0) {
        test->result = median_of_samples(sample_tenure, test);
        test->is_over = true;
    }
    while (!test->is_over)
        atomic_fetch_add(word, 1);
}

static double run_pair(const rig_t *rig, hwloc_obj_t partner, const round_t *round,
                       void (*job)(void *context, int member))
{
    line_test_t test = {.result = NAN};
    hwloc_obj_t pair[] = {rig->home, partner};
    test.word = &test.lines[round->number % LINES].word;
    (void)rig_team(rig, (cpu_list_t){pair, 2}, job, &test);
    return test.result;
}

void probe_lines(const rig_t *rig, round_t *round)
{
    for (int distance = 0; distance < DISTANCE_COUNT; distance++) {
        /* Multiples of the golden ratio spread the rounds evenly over the CPUs at a distance. */
        const cpu_list_t *others = &rig->at[distance];
        const int chosen = (int)(fmod(round->number * 0.6180339887, 1) * others->count);
        if (others->count > 0)
            round->value[SETTING_TRANSFER_SIBLING + distance] =
                run_pair(rig, others->cpus[chosen], round, take_turns);
    }

    /*
     * Use the greatest distance, since a line that many CPUs want mostly comes from far away. Add a
     * half, because on average the line is lost halfway through an increment.
     */
    for (int distance = DISTANCE_COUNT - 1; distance > DISTANCE_SIBLING; distance--) {
        if (rig->at[distance].count == 0)
            continue;
        const double additions = run_pair(rig, rig->at[distance].cpus[0], round, contend) + 0.5;
        round->value[SETTING_LINE_TENURE] =
            additions * round->value[SETTING_ATOMIC_CYCLES] / round->ghz;
        break;
    }
}
