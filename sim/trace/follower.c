/*
 * The scheduler's events happen at the simulation's present time. A change of activity may lie in
 * the future, because a task runs ahead of the simulation while it does private work. Such a change
 * waits in a queue until its time comes. If the task loses its CPU meanwhile, the change is
 * postponed by the time that it spends without one.
 */
#include "sim/trace/follower.h"

#include <stdlib.h>
#include <string.h>

#include "sim/study/replication.h"

enum {
    MOST_AHEAD = 16 /* queued changes; beyond this, the oldest is applied early */
};

typedef struct {
    picos_t time;
    activity_t activity;
    detour_t detour;
    bool ring_full;
    bool inserting;
} change_t;

struct track {
    stretch_t open;
    const proc_t *proc; /* NULL for a client */
    change_t latest;
    change_t ahead[MOST_AHEAD];
    int ahead_count;
    picos_t left_cpu_at;
    bool has_spun; /* spinning was the last thing that the machine reported of it */
};

static picos_t now(const follower_t *follower)
{
    return simulated_time(follower->simulation.machine);
}

static bool same_doing(process_state_t a, process_state_t b)
{
    return a.state == b.state && a.wait == b.wait && a.activity == b.activity &&
           a.detour == b.detour && a.ring_full == b.ring_full && a.inserting == b.inserting &&
           a.cpu == b.cpu;
}

static void end_stretch(const follower_t *follower, track_t *track, picos_t time,
                        process_state_t next)
{
    stretch_t *open = &track->open;

    if (time > open->from) {
        open->to = time;
        open->next_wait = next.wait;
        if (follower->listener.stretch != NULL)
            follower->listener.stretch(follower->listener.context, open);
        open->from = time;
    }
    open->doing = next;
}

static void apply_oldest(const follower_t *follower, track_t *track, picos_t time)
{
    process_state_t next = track->open.doing;

    track->has_spun = next.detour == DETOUR_SPIN;
    next.activity = track->ahead[0].activity;
    next.detour = track->ahead[0].detour;
    next.ring_full = track->ahead[0].ring_full;
    next.inserting = track->ahead[0].inserting;
    if (!same_doing(next, track->open.doing))
        end_stretch(follower, track, time, next);
    memmove(track->ahead, track->ahead + 1, (size_t)--track->ahead_count * sizeof *track->ahead);
}

static track_t *catch_up(const follower_t *follower, int task)
{
    track_t *track = &follower->tracks[task];

    while (track->open.doing.state == TASK_RUNNING && track->ahead_count > 0 &&
           track->ahead[0].time <= now(follower))
        apply_oldest(follower, track, track->ahead[0].time);
    return track;
}

static void queue_latest(const follower_t *follower, track_t *track, picos_t clock)
{
    if (track->ahead_count == MOST_AHEAD)
        apply_oldest(follower, track, now(follower));
    track->latest.time = clock;
    track->latest.ring_full = track->proc != NULL && track->proc->ring_full;
    track->ahead[track->ahead_count++] = track->latest;
}

static void on_activity(void *context, int task, picos_t clock, activity_t activity)
{
    track_t *track = catch_up(context, task);
    track->latest.activity = activity;
    queue_latest(context, track, clock);
}

static void on_detour(void *context, int task, picos_t clock, detour_t detour)
{
    track_t *track = catch_up(context, task);
    track->latest.detour = detour;
    queue_latest(context, track, clock);
}

/* In version 15, the sleep after too long a spin has no wait event. */
static bool is_backing_off(const track_t *track)
{
    return track->has_spun && track->open.doing.wait == WAIT_NONE &&
           track->open.process < track->proc->config->clients;
}

static void on_state(void *context, int task, task_state_t state, cpu_id_t cpu)
{
    const follower_t *follower = context;
    track_t *track = catch_up(follower, task);
    process_state_t next = track->open.doing;

    if (next.state == TASK_RUNNING)
        track->left_cpu_at = now(follower);
    if (state == TASK_RUNNING)
        for (int i = 0; i < track->ahead_count; i++)
            track->ahead[i].time += now(follower) - track->left_cpu_at;

    if (state == TASK_SLEEPING && is_backing_off(track))
        next.detour = DETOUR_SPIN;
    else if (next.state == TASK_SLEEPING)
        next.detour = track->latest.detour;
    next.state = state;
    next.cpu = state == TASK_RUNNING ? cpu : NO_CPU;
    end_stretch(follower, track, now(follower), next);
}

static void on_wait(void *context, int task, wait_event_t event)
{
    track_t *track = catch_up(context, task);
    process_state_t next = track->open.doing;

    next.wait = event;
    end_stretch(context, track, now(context), next);
    track->open.lock = event != WAIT_NONE && track->proc != NULL ? track->proc->sleeps_on : NULL;
}

static void on_wake(void *context, int task, int waker)
{
    const follower_t *follower = context;

    if (follower->listener.wake != NULL)
        follower->listener.wake(follower->listener.context, follower->tracks[task].open.process,
                                waker == NO_TASK ? NO_TASK : follower->tracks[waker].open.process);
}

static void on_transfer(void *context, int task, const void *line, picos_t transfer, picos_t stall)
{
    const follower_t *follower = context;
    const stretch_t *open = &follower->tracks[task].open;

    if (follower->listener.transfer != NULL)
        follower->listener.transfer(
            follower->listener.context,
            &(line_transfer_t){line, open->process, open->doing.cpu, transfer, stall});
}

static void on_note(void *context, const note_t *note)
{
    const follower_t *follower = context;
    const server_t *server = follower->simulation.server;
    const size_t offset = (uintptr_t)note->lock - (uintptr_t)server->xlog->insertion_locks;

    /* A lock's wait list is reported as a lock too, so accept only a lock's own address. */
    if (note->kind != NOTE_WAITING && offset % sizeof(insertion_lock_t) == 0 &&
        offset / sizeof(insertion_lock_t) < (size_t)server->config.insertion_locks) {
        track_t *track = catch_up(follower, follower->tasks[note->proc_number]);

        track->latest.inserting = note->kind == NOTE_LOCKED;
        queue_latest(follower, track, note->time);
    }
    if (follower->listener.note != NULL)
        follower->listener.note(follower->listener.context, note);
}

static void on_page_lock(void *context, int task, note_kind_t kind, const void *lock, int sleeper)
{
    const follower_t *follower = context;
    const int to = sleeper != NO_TASK ? follower->tracks[sleeper].open.process : AWAIT_KERNEL_PAGE;

    on_note(context, &(note_t){kind, follower->tracks[task].open.process, now(follower), lock, 0,
                               (uint64_t)to});
}

static void start_track(follower_t *follower, int process)
{
    const server_t *server = follower->simulation.server;
    const proc_t *proc = process < server->proc_count ? &server->procs[process] : NULL;
    const task_t *task =
        proc != NULL ? proc->task : server->clients[process - server->proc_count].task;
    const task_view_t view = simulated_view(task);
    const process_state_t doing = {.state = view.state,
                                   .cpu = view.state == TASK_RUNNING ? view.cpu : NO_CPU};

    follower->tasks[process] = simulated_task_number(task);
    follower->tracks[follower->tasks[process]] =
        (track_t){.open = {.process = process, .doing = doing}, .proc = proc};
}

bool follower_open(follower_t *follower, const scenario_t *scenario, seed_t seed,
                   listener_t listener, failure_t *failure)
{
    *follower = (follower_t){
        .listener = listener,
        .monitor = {on_state, on_wait, on_activity, on_detour, on_wake, on_transfer, on_page_lock,
                    follower},
    };
    if (!simulation_open_steady(&follower->simulation, scenario, seed,
                                (observer_t){on_note, follower}, failure))
        return false;

    const server_t *server = follower->simulation.server;
    follower->process_count = server->proc_count + server->config.client_threads;
    follower->tracks = calloc((size_t)server_task_count(&server->config), sizeof(track_t));
    follower->tasks = calloc((size_t)follower->process_count, sizeof(int));
    if (follower->tracks == NULL || follower->tasks == NULL) {
        follower_close(follower);
        return fail_no_memory(failure);
    }
    for (int process = 0; process < follower->process_count; process++)
        start_track(follower, process);
    simulated_monitor(follower->simulation.machine, &follower->monitor);
    return true;
}

void follower_close(follower_t *follower)
{
    simulation_close(&follower->simulation);
    free(follower->tracks);
    free(follower->tasks);
    *follower = (follower_t){0};
}

stretch_t follower_present(follower_t *follower, int process)
{
    stretch_t stretch = catch_up(follower, follower->tasks[process])->open;

    stretch.to = now(follower);
    stretch.next_wait = stretch.doing.wait;
    return stretch;
}

void follower_cut(follower_t *follower)
{
    for (int process = 0; process < follower->process_count; process++) {
        track_t *track = catch_up(follower, follower->tasks[process]);
        end_stretch(follower, track, now(follower), track->open.doing);
    }
}
