/*
 * Gathers an inspection. The backends' time and the transfers of cache lines are counted exactly,
 * while the holders of the insertion locks are sampled at even intervals.
 */
#include "sim/explain/inspection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/explain/line_counts.h"
#include "sim/study/replication.h"
#include "sim/trace/follower.h"
#include "sim/trace/places.h"

enum {
    SAMPLES = 1000,
    NOT_BEGUN = -1,
};

typedef struct {
    follower_t follower;
    inspection_t *inspection;
    int backends;
    bool measuring;
    bool out_of_memory;
    /* When each backend's transaction began, or NOT_BEGUN if before the measurement. */
    picos_t *began;
    line_counts_t lines;
} inspector_t;

static part_t part_of(process_state_t doing)
{
    if (doing.wait == WAIT_WAL_INSERT && doing.activity == ACTIVITY_SCAN)
        return PART_SCANNERS;
    if (doing.wait != WAIT_NONE)
        return part_of_wait(doing.wait);
    if (doing.state == TASK_RUNNING)
        return PART_WORK;
    if (doing.detour == DETOUR_FAULT)
        return PART_FAULT;
    if (doing.state == TASK_RUNNABLE)
        return PART_NO_CPU;
    return doing.detour == DETOUR_SPIN ? PART_SPIN : PART_OTHER_SLEEP;
}

static void on_stretch(void *context, const stretch_t *stretch)
{
    const inspector_t *inspector = context;
    inspection_t *inspection = inspector->inspection;
    const process_state_t doing = stretch->doing;
    const double time = (double)(stretch->to - stretch->from);

    if (!inspector->measuring || stretch->process >= inspector->backends)
        return;
    inspection->time[part_of(doing)] += time;
    if (doing.wait == WAIT_NONE || doing.wait == WAIT_IO_WAL_WRITE)
        return;
    if (doing.state == TASK_RUNNABLE)
        inspection->woken[part_of(doing)] += time;
    else if (doing.state == TASK_RUNNING)
        inspection->waking += time;
}

static void on_note(void *context, const note_t *note)
{
    const inspector_t *inspector = context;

    if (note->kind != NOTE_FINISHED || !inspector->measuring)
        return;
    picos_t *began = &inspector->began[note->proc_number];
    if (*began != NOT_BEGUN)
        latencies_add(&inspector->inspection->latencies, note->time - (picos_t)note->from, true);
    *began = note->time;
}

static void on_transfer(void *context, const line_transfer_t *transfer)
{
    inspector_t *inspector = context;

    if (inspector->measuring && !inspector->out_of_memory)
        inspector->out_of_memory =
            !line_counts_add(&inspector->lines, transfer->line, transfer->length, transfer->stall);
}

/* NULL if the table is full. */
static traffic_t *traffic_named(inspection_t *inspection, const char *name)
{
    int i = 0;

    while (i < inspection->traffic_count && strcmp(inspection->traffic[i].name, name) != 0)
        i++;
    if (i == PROFILE_LINES)
        return NULL;
    inspection->traffic_count += i == inspection->traffic_count;
    inspection->traffic[i].name = name;
    return &inspection->traffic[i];
}

/*
 * Sums the lines by name. The terms are whole numbers, so the sums do not depend on the order of
 * the hash table, which follows the addresses.
 */
static void name_lines(const inspector_t *inspector)
{
    const server_t *server = inspector->follower.simulation.server;
    const line_counts_t *lines = &inspector->lines;

    *traffic_named(inspector->inspection, "") =
        (traffic_t){"ends of WAL records", 0, lines->ring.transfers, lines->ring.stall, NAN};
    for (size_t slot = 0; slot < lines->slot_count; slot++) {
        const line_count_t *line = &lines->slots[slot];
        if (line->address == NULL)
            continue;
        traffic_t *sum =
            traffic_named(inspector->inspection, shared_place(server, line->address).name);
        if (sum == NULL)
            continue;
        sum->lines++;
        sum->transfers += line->transfers;
        sum->stall += line->stall;
        sum->busiest = fmax(sum->busiest, line->moving);
    }
}

static void add_holder(inspection_t *inspection, label_t doing, double sleepers)
{
    int i = 0;

    while (i < inspection->holder_count &&
           strcmp(inspection->holders[i].doing.text, doing.text) != 0)
        i++;
    if (i == PROFILE_HOLDERS)
        return;
    inspection->holder_count += i == inspection->holder_count;
    inspection->holders[i].doing = doing;
    inspection->holders[i].share += sleepers;
}

static label_t describe_holder(follower_t *follower, const lwlock_t *lock)
{
    if ((lock->state.value & LW_HOLDERS) == 0)
        return (label_t){"no holder: the woken waiter has not run yet"};

    const process_state_t doing = follower_present(follower, lock->last_holder).doing;
    if (doing.activity == ACTIVITY_ALL_LOCKS)
        return (label_t){"taking all locks, for a checkpoint or a switch"};
    if (doing.ring_full)
        return (label_t){"making room in a full ring, or waiting to"};
    if (doing.state == TASK_RUNNABLE && doing.wait == WAIT_NONE && doing.detour != DETOUR_FAULT)
        return (label_t){"preempted"};
    return doing.activity == ACTIVITY_QUERY ? (label_t){"inserting a record"}
                                            : process_state_label(doing);
}

static void sample_holders(inspector_t *inspector)
{
    const server_t *server = inspector->follower.simulation.server;
    inspection_t *inspection = inspector->inspection;

    inspection->samples++;
    for (int i = 0; i < server->config.insertion_locks; i++)
        inspection->locks_held +=
            (server->xlog->insertion_locks[i].lock.state.value & LW_HOLDERS) != 0;
    for (int i = 0; i < inspector->backends; i++) {
        const stretch_t now = follower_present(&inspector->follower, i);
        if (now.doing.wait == WAIT_WAL_INSERT && now.doing.state == TASK_SLEEPING &&
            now.lock != NULL)
            add_holder(inspection, describe_holder(&inspector->follower, now.lock), 1);
    }
}

static void measure(inspector_t *inspector, picos_t duration)
{
    const simulation_t *simulation = &inspector->follower.simulation;
    inspection_t *inspection = inspector->inspection;

    if (duration == 0) {
        simulation_warm_up(simulation);
        duration = WHOLE_PER_WARM_UP * simulated_time(simulation->machine);
    }
    const picos_t start = duration / WHOLE_PER_WARM_UP;
    simulated_run_until(simulation->machine, start);
    follower_cut(&inspector->follower);

    const tally_t before = tally_so_far(simulation);
    inspector->measuring = true;
    for (int i = 1; i <= SAMPLES; i++) {
        simulated_run_until(simulation->machine, start + (duration - start) * i / SAMPLES);
        sample_holders(inspector);
    }
    follower_cut(&inspector->follower);
    inspection->tally = tally_so_far(simulation);
    tally_add(&inspection->tally, &before, -1);

    name_lines(inspector);
    for (int i = 0; i < inspector->backends; i++)
        if (inspector->began[i] != NOT_BEGUN)
            latencies_add(&inspection->latencies, duration - inspector->began[i], false);
}

bool inspect(const scenario_t *scenario, seed_t seed, picos_t duration, inspection_t *inspection,
             failure_t *failure)
{
    inspector_t inspector = {.inspection = inspection,
                             .backends = scenario_int(scenario, SETTING_CLIENTS)};
    const listener_t listener = {
        .stretch = on_stretch, .transfer = on_transfer, .note = on_note, .context = &inspector};

    if (!follower_open(&inspector.follower, scenario, seed, listener, failure))
        return false;
    inspector.began = calloc((size_t)inspector.backends, sizeof *inspector.began);
    inspector.out_of_memory = inspector.began == NULL;
    if (inspector.began != NULL) {
        for (int i = 0; i < inspector.backends; i++)
            inspector.began[i] = NOT_BEGUN;
        measure(&inspector, duration);
    }
    follower_close(&inspector.follower);
    free(inspector.began);
    line_counts_free(&inspector.lines);
    return !inspector.out_of_memory || fail_no_memory(failure);
}

void inspection_merge(inspection_t *sum, const inspection_t *part)
{
    tally_add(&sum->tally, &part->tally, 1);
    for (part_t i = 0; i < PART_COUNT; i++) {
        sum->time[i] += part->time[i];
        sum->woken[i] += part->woken[i];
    }
    sum->waking += part->waking;
    sum->samples += part->samples;
    sum->locks_held += part->locks_held;
    for (int i = 0; i < part->holder_count; i++)
        add_holder(sum, part->holders[i].doing, part->holders[i].share);
    for (const traffic_t *own = part->traffic; own < part->traffic + part->traffic_count; own++) {
        traffic_t *all = traffic_named(sum, own->name);
        if (all == NULL)
            continue;
        all->lines = own->lines > all->lines ? own->lines : all->lines;
        all->transfers += own->transfers;
        all->stall += own->stall;
        all->busiest += own->busiest;
    }
    latencies_merge(&sum->latencies, &part->latencies);
}
