/* Choosing the window, recording it, and looking things up in it. */
#include "sim/trace/recording.h"

#include <math.h>
#include <stdlib.h>

#include "sim/study/replication.h"
#include "sim/trace/recorder.h"

/*
 * A default window shows this many transactions of a backend or, if that is shorter, this many
 * context switches of a CPU.
 */
#define TRANSACTIONS_SHOWN 2.0
#define SWITCHES_SHOWN 150.0
#define SHORTEST_WINDOW (100 * PICOS_PER_US)
#define LONGEST_WINDOW (20 * PICOS_PER_MS)
/* How often the size of the recording is checked. */
#define STEP (10 * PICOS_PER_US)

enum {
    LEAD_IN_PARTS = 8, /* the trigger comes after the first of this many parts of the window */
    SEARCH_STEPS = 64, /* a trigger is looked for in steps of an eighth of the warm-up */
};

typedef struct {
    picos_t start;
    picos_t length;
} window_t;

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

typedef struct {
    timeline_kind_t kind;
    int backends;
    picos_t earliest; /* -1 during the warm-up */
    picos_t found;    /* -1 until then */
} search_t;

static void look_for_trigger(void *context, const stretch_t *stretch)
{
    search_t *search = context;

    if (search->earliest >= 0 && stretch->from >= search->earliest &&
        stretch->process < search->backends && timeline_kind_of(stretch->doing) == search->kind &&
        (search->found < 0 || stretch->from < search->found))
        search->found = stretch->from;
}

/*
 * Finds when the trigger occurs by running the simulation once without recording. It is
 * deterministic, so the recorded run can then start its window just before that.
 */
static bool find_trigger_time(const scenario_t *scenario, const recording_options_t *options,
                              picos_t *delay, bool *missed, failure_t *failure)
{
    search_t search = {options->trigger, scenario_int(scenario, SETTING_CLIENTS), -1, -1};
    follower_t follower;

    if (!follower_open(&follower, scenario, seed_derive(options->seed, 0),
                       (listener_t){.stretch = look_for_trigger, .context = &search}, failure))
        return false;

    const window_t window = choose_window(&follower.simulation, options);
    const picos_t step = simulated_time(follower.simulation.machine) / 8;
    search.earliest = window.start + window.length / LEAD_IN_PARTS;
    for (int i = 1; i <= SEARCH_STEPS && search.found < 0; i++)
        simulated_run_until(follower.simulation.machine, search.earliest + i * step);
    const bool sound = simulated_is_sound(follower.simulation.machine, failure);
    follower_close(&follower);

    *missed = search.found < 0;
    *delay = *missed ? 0 : search.found - search.earliest;
    return sound;
}

static void record(recorder_t *recorder, window_t window, size_t most, recording_t *recording)
{
    machine_t *machine = recorder->follower.simulation.machine;

    simulated_run_until(machine, window.start);
    recorder_start(recorder);
    recording->start = window.start;
    do {
        const picos_t left = window.length - recording->length;
        recording->length += left < STEP ? left : STEP;
        simulated_run_until(machine, window.start + recording->length);
    } while (recording->length < window.length && !recorder->out_of_memory &&
             recorder->stretches.count + recorder->holds.count < most);
    recorder_stop(recorder);
    recording->cut_short = recording->length < window.length;
}

bool recording_make(const scenario_t *scenario, const recording_options_t *options,
                    recording_t *recording, failure_t *failure)
{
    recorder_t recorder;
    picos_t delay = 0;

    *recording = (recording_t){.cpus = scenario_cpus(scenario),
                               .sockets = scenario_int(scenario, SETTING_SOCKETS)};
    if (options->triggered &&
        !find_trigger_time(scenario, options, &delay, &recording->missed_trigger, failure))
        return false;
    if (!recorder_open(&recorder, scenario, seed_derive(options->seed, 0), failure))
        return false;

    window_t window = choose_window(&recorder.follower.simulation, options);
    window.start += delay;
    record(&recorder, window,
           options->most_events > 0 ? options->most_events : RECORDING_DEFAULT_EVENTS, recording);
    recording->ring_bytes = recorder.follower.simulation.server->config.ring_pages * WAL_PAGE_SIZE;

    const bool arranged = simulated_is_sound(recorder.follower.simulation.machine, failure) &&
                          (recorder_arrange(&recorder, recording) || fail_no_memory(failure));
    recorder_close(&recorder);
    if (!arranged)
        recording_free(recording);
    return arranged;
}

void recording_free(recording_t *recording)
{
    free(recording->processes);
    free(recording->locks);
    free(recording->spans);
    free(recording->holds);
    free(recording->wakes);
    free(recording->arrivals);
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
