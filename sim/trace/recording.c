/* Choosing the window, recording it, and looking things up in it. */
#include "sim/trace/recording.h"

#include <math.h>
#include <stdlib.h>

#include "sim/study/replication.h"
#include "sim/trace/trigger.h"

/*
 * A default window shows this many transactions of a backend or, if that is shorter, this many
 * context switches of a CPU.
 */
#define TRANSACTIONS_SHOWN 2.0
#define SWITCHES_SHOWN 150.0
#define SHORTEST_WINDOW (100 * PICOS_PER_US)
#define LONGEST_WINDOW (20 * PICOS_PER_MS)

enum {
    LEAD_IN_PARTS = 8,     /* the trigger comes after the first of this many parts of the window */
    SEARCHED_WARM_UPS = 8, /* a trigger is looked for in this many times the warm-up's length */
};

/* Warms the simulation up. */
static window_t choose_window(const simulation_t *simulation, const recording_options_t *options)
{
    simulation_warm_up(simulation);

    const tally_t tally = tally_so_far(simulation);
    const double backend_time = tally.time * simulation->server->config.clients;
    const double cpu_time = tally.time * simulation->cpus;
    window_t window = {simulated_time(simulation->machine) + options->skip, options->length};

    if (window.length > 0)
        return window;

    const double wanted = fmin(TRANSACTIONS_SHOWN * backend_time / tally.transactions,
                               SWITCHES_SHOWN * cpu_time / tally.accounts.switches);
    window.length = SHORTEST_WINDOW;
    for (int i = 0; window.length < LONGEST_WINDOW && (double)window.length < wanted; i++)
        window.length = window.length * (i % 3 == 1 ? 5 : 4) / 2; /* 100, 200, 500, 1000 ... */
    return window;
}

/*
 * Finds when the trigger occurs by running the simulation once beforehand. It is deterministic, so
 * the recorded run can then start its window just before that.
 */
static bool find_trigger(const scenario_t *scenario, const recording_options_t *options,
                         sighting_t *sighting, failure_t *failure)
{
    recorder_t recorder;

    if (!recorder_open(&recorder, scenario, seed_derive(options->seed, 0), failure))
        return false;

    const window_t window = choose_window(&recorder.follower.simulation, options);
    const picos_t warm_up = simulated_time(recorder.follower.simulation.machine);
    const window_t searched = {window.start + window.length / LEAD_IN_PARTS,
                               SEARCHED_WARM_UPS * warm_up};
    const bool sound = trigger_search(&recorder, options->trigger, searched, sighting, failure);
    recorder_close(&recorder);
    return sound;
}

/* A window that will be cut short gets a shorter lead-in, so that most of it follows the trigger.
 */
static picos_t lead_in(const sighting_t *sighting, picos_t length, size_t most_events)
{
    return (picos_t)fmin((double)length, sighting->event_interval * (double)most_events) /
           LEAD_IN_PARTS;
}

static bool record_window(const scenario_t *scenario, const recording_options_t *options,
                          recording_t *recording, failure_t *failure)
{
    const size_t most = options->most_events > 0 ? options->most_events : RECORDING_DEFAULT_EVENTS;
    sighting_t sighting = {0};
    recorder_t recorder;

    *recording = (recording_t){0};
    if ((options->triggered && !find_trigger(scenario, options, &sighting, failure)) ||
        !recorder_open(&recorder, scenario, seed_derive(options->seed, 0), failure))
        return false;

    window_t window = choose_window(&recorder.follower.simulation, options);
    const picos_t lead = sighting.found ? lead_in(&sighting, window.length, most) : 0;
    if (sighting.found)
        window.start = sighting.time - lead;

    const bool recorded = recorder_record(&recorder, window, lead, most, recording, failure);
    recorder_close(&recorder);
    if (!recorded)
        return false;
    recording->cpus = scenario_cpus(scenario);
    recording->sockets = scenario_int(scenario, SETTING_SOCKETS);
    recording->missed_trigger = options->triggered && !sighting.found;
    if (sighting.found)
        recording->trigger = recording_span_at(recording, sighting.process, lead);
    return true;
}

/* A server that is mostly idle may do nothing in a default window. That then moves to a
 * transaction. */
bool recording_make(const scenario_t *scenario, const recording_options_t *options,
                    recording_t *recording, failure_t *failure)
{
    recording_options_t at_work = *options;

    if (!record_window(scenario, options, recording, failure))
        return false;
    if (options->triggered || options->length > 0 || options->skip > 0 || recording->hold_count > 0)
        return true;
    recording_free(recording);
    at_work.triggered = true;
    at_work.trigger = TIMELINE_INSERT;
    if (!record_window(scenario, &at_work, recording, failure))
        return false;
    recording->missed_trigger = false; /* the caller asked for none */
    return true;
}

void recording_free(recording_t *recording)
{
    free(recording->processes);
    free(recording->locks);
    free(recording->spans);
    free(recording->holds);
    free(recording->wakes);
    free(recording->waits);
    free(recording->fetches);
    free(recording->finishes);
    free(recording->positions);
    *recording = (recording_t){0};
}

_Static_assert(offsetof(time_span_t, from) == 0 && offsetof(positions_t, time) == 0,
               "begun_by reads the time at the start of each");

/* How many of some items, which are in order, have begun by a time. */
static size_t begun_by(const void *items, size_t count, size_t size, picos_t time)
{
    size_t low = 0;

    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (*(const picos_t *)((const char *)items + middle * size) <= time)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

const time_span_t *recording_span_at(const recording_t *recording, int process, picos_t time)
{
    const recorded_process_t *own = &recording->processes[process];
    return &own->spans[begun_by(own->spans + 1, own->span_count - 1, sizeof(time_span_t), time)];
}

const positions_t *recording_positions_at(const recording_t *recording, picos_t time)
{
    const positions_t *all = recording->positions;
    return &all[begun_by(all + 1, recording->position_count - 1, sizeof *all, time)];
}
