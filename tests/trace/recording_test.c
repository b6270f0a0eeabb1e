/* A recording must agree with itself, and with the simulation that nobody watched. */
#include <math.h>
#include <string.h>

#include "base/words.h"
#include "sim/study/replication.h"
#include "sim/trace/follower.h"
#include "sim/trace/places.h"
#include "sim/trace/recording.h"
#include "tests/input/fixture.h"

/* Between them: flushes, row waits, preempted holders, faults, spins and a full ring. */
static const char *const scenarios[] = {
    "machine=1x2x2 clients=12 scale=2",
    "machine=1x2x1 workload=message-burst message_bytes=4kB rows=20 clients=12 wal_buffers=128kB",
    "machine=2x4x1 workload=message clients=24 locks=2 pg_version=15 fsync=off",
};

static recording_t record(fixture_t *fixture, const char *settings, recording_options_t options)
{
    recording_t recording;

    assert_resolves(fixture, "", settings);
    assert_true(recording_make(&fixture->scenario, &options, &recording, &fixture->failure));
    return recording;
}

static void add_stretch(void *context, const stretch_t *stretch)
{
    account_t *account = context;
    const double time = (double)(stretch->to - stretch->from);

    account->state[stretch->doing.state] += time;
    account->wait[stretch->doing.wait] += time;
    if (stretch->doing.state == TASK_RUNNING)
        account->activity[stretch->doing.activity] += time;
}

static void assert_same_time(double followed, const accounts_t *accounts, const double *backends)
{
    const size_t offset = (size_t)(backends - (const double *)&accounts->role[ROLE_BACKEND]);
    double sum = 0;

    for (role_t role = 0; role < ROLE_COUNT; role++)
        sum += ((const double *)&accounts->role[role])[offset];
    assert_true(fabs(followed - sum) <= 1e-3 * sum);
}

static void following_changes_nothing_and_misses_nothing(void **state)
{
    fixture_t *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        account_t heard = {0};
        simulation_t alone;
        follower_t follower;

        assert_resolves(fixture, "", scenarios[i]);
        assert_true(
            simulation_open(&alone, &fixture->scenario, 7, (observer_t){0}, &fixture->failure));
        assert_true(follower_open(&follower, &fixture->scenario, 7,
                                  (listener_t){.stretch = add_stretch, .context = &heard},
                                  &fixture->failure));
        simulated_run_until(alone.machine, 40 * PICOS_PER_MS);
        for (picos_t time = 1; time <= 40; time++) {
            simulated_run_until(follower.simulation.machine, time * PICOS_PER_MS);
            follower_cut(&follower);
        }

        tally_t expected = tally_so_far(&alone);
        const tally_t actual = tally_so_far(&follower.simulation);
        expected.accounts.events = actual.accounts.events; /* each stop is one */
        for (role_t role = 0; role < ROLE_COUNT; role++)   /* which only a follower counts */
            memcpy(expected.accounts.role[role].function, actual.accounts.role[role].function,
                   sizeof actual.accounts.role[role].function);
        assert_true(actual.transactions > 10);
        assert_memory_equal(&actual, &expected, sizeof actual);

        const account_t *own = &actual.accounts.role[ROLE_BACKEND];
        for (task_state_t each = 0; each < TASK_STATE_COUNT; each++)
            assert_same_time(heard.state[each], &actual.accounts, &own->state[each]);
        for (wait_event_t each = 0; each < WAIT_EVENT_COUNT; each++)
            assert_same_time(heard.wait[each], &actual.accounts, &own->wait[each]);
        for (activity_t each = 0; each < ACTIVITY_COUNT; each++)
            assert_same_time(heard.activity[each], &actual.accounts, &own->activity[each]);
        simulation_close(&alone);
        follower_close(&follower);
    }
}

static void check_spans(const recording_t *recording)
{
    for (int i = 0; i < recording->process_count; i++) {
        const recorded_process_t *process = &recording->processes[i];
        picos_t time = 0;

        for (const time_span_t *span = process->spans; span < process->spans + process->span_count;
             span++) {
            assert_true(span->from == time && span->to > time);
            assert_ptr_equal(recording_span_at(recording, i, time), span);
            assert_true((span->doing.cpu != NO_CPU) == (span->doing.state == TASK_RUNNING));
            if (span->doing.wait == WAIT_WAL_INSERT)
                assert_in_range(span->lock, 0, recording->insertion_lock_count - 1);
            time = span->to;
        }
        assert_true(time == recording->length);
    }
}

static void check_cpus(const recording_t *recording)
{
    for (picos_t time = 0; time < recording->length; time += recording->length / 500) {
        unsigned taken = 0;
        for (int i = 0; i < recording->process_count; i++) {
            const cpu_id_t cpu = recording_span_at(recording, i, time)->doing.cpu;
            const unsigned bit = cpu != NO_CPU ? 1U << cpu : 0;
            assert_false(taken & bit);
            taken |= bit;
        }
    }
}

/* NULL if the lock is free. */
static const hold_t *hold_at(const recorded_lock_t *lock, picos_t time)
{
    for (size_t i = 0; i < lock->hold_count; i++)
        if (lock->holds[i].from <= time && time < lock->holds[i].to)
            return &lock->holds[i];
    return NULL;
}

static void check_holds(const recording_t *recording)
{
    assert_string_equal(recording->locks[1].name.text, "WALInsert 1");
    assert_string_equal(recording->locks[recording->insertion_lock_count].name.text, "WALWrite");
    for (int i = 0; i < recording->insertion_lock_count + 2; i++) {
        const recorded_lock_t *lock = &recording->locks[i];
        assert_true(lock->held <= 1 + 1e-9);
        for (size_t j = 1; j < lock->hold_count; j++)
            assert_true(lock->holds[j - 1].to <= lock->holds[j].from);
    }
    /* Whoever flushes holds WALWriteLock. */
    for (const time_span_t *span = recording->spans;
         span < recording->spans + recording->span_count; span++) {
        if (span->doing.wait == WAIT_IO_WAL_SYNC) {
            const hold_t *hold =
                hold_at(&recording->locks[recording->insertion_lock_count], span->from);
            assert_true(hold != NULL && hold->process == span->process);
        }
    }
}

static void check_wakes_and_positions(const recording_t *recording)
{
    assert_true(recording->wake_count > 0);
    for (const wake_t *wake = recording->wakes; wake < recording->wakes + recording->wake_count;
         wake++)
        if (wake->time < recording->length)
            assert_int_not_equal(recording_span_at(recording, wake->woken, wake->time)->doing.state,
                                 TASK_SLEEPING);

    const positions_t *first = recording_positions_at(recording, 0);
    const positions_t *last = recording_positions_at(recording, recording->length);
    assert_true(last->insert > first->insert && last->write > first->write);
    for (const positions_t *at = first + 1; at <= last; at++) {
        assert_true(at->time > at[-1].time && at->insert >= at[-1].insert);
        assert_true(at->insert >= at->write && at->write >= at->flush);
        assert_true(at->initialized <= at->write + recording->ring_bytes);
    }
}

static void a_recording_is_consistent(void **state)
{
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        recording_t recording =
            record(*state, scenarios[i], (recording_options_t){.length = 5 * PICOS_PER_MS});

        assert_true(recording.length == 5 * PICOS_PER_MS && !recording.cut_short);
        assert_true(recording.start >= 20 * PICOS_PER_MS);
        check_spans(&recording);
        check_cpus(&recording);
        check_holds(&recording);
        check_wakes_and_positions(&recording);
        recording_free(&recording);
    }
}

static void a_recording_is_bounded(void **state)
{
    recording_t recording =
        record(*state, scenarios[0],
               (recording_options_t){.length = PICOS_PER_SECOND, .most_events = 2000});

    assert_true(recording.cut_short && recording.length < PICOS_PER_SECOND / 10);
    assert_in_range(recording.span_count + recording.hold_count, 1000, 2500);
    check_spans(&recording);
    recording_free(&recording);
}

static void a_trigger_falls_early_in_the_window(void **state)
{
    recording_options_t options = {
        .length = 80 * PICOS_PER_US, .triggered = true, .trigger = TIMELINE_SYNC};
    recording_t recording = record(*state, "machine=2 clients=1 flush_time=5ms", options);
    const time_span_t *span = recording_span_at(&recording, 0, 10 * PICOS_PER_US);

    assert_false(recording.missed_trigger);
    assert_int_equal(timeline_kind_of(span->doing), TIMELINE_SYNC);
    assert_true(span->from == 10 * PICOS_PER_US);
    assert_ptr_equal(recording.trigger, span);
    recording_free(&recording);

    options.trigger = TIMELINE_FAULT;
    recording = record(*state, "machine=2 clients=1 flush_time=5ms huge_pages=on", options);
    assert_true(recording.missed_trigger);
    assert_null(recording.trigger);
    recording_free(&recording);
}

static void a_window_that_is_cut_short_keeps_its_trigger(void **state)
{
    const recording_options_t options = {.length = PICOS_PER_SECOND / 10,
                                         .most_events = 2000,
                                         .triggered = true,
                                         .trigger = TIMELINE_WAIT_LOCK};
    recording_t recording = record(*state, "machine=8 workload=bulk-rows locks=1", options);
    const time_span_t *span = recording.trigger;

    assert_true(recording.cut_short && span->from < recording.length / 2);
    assert_int_equal(timeline_kind_of(span->doing), TIMELINE_WAIT_LOCK);
    assert_non_null(hold_at(&recording.locks[0], span->from));
    recording_free(&recording);
}

static void shared_memory_has_names(void **state)
{
    fixture_t *fixture = *state;
    simulation_t simulation;

    assert_resolves(fixture, "", scenarios[0]);
    assert_true(
        simulation_open(&simulation, &fixture->scenario, 1, (observer_t){0}, &fixture->failure));

    const server_t *server = simulation.server;
    const shared_place_t lock =
        shared_place(server, &server->xlog->insertion_locks[5].inserting_at);
    assert_string_equal(lock.name, "WALInsert");
    assert_int_equal(lock.number, 5);
    assert_string_equal(shared_place(server, &server->xlog->current_position).name,
                        "insertpos_lck");
    assert_string_equal(shared_place(server, &server->xlog->xlblocks[100]).name, "xlblocks");
    assert_string_equal(shared_place(server, server).name, "other shared memory");
    simulation_close(&simulation);
}

static void looks_can_be_told_apart(void **state)
{
    (void)state;
    for (timeline_kind_t look = 0; look < TIMELINE_KIND_COUNT; look++) {
        assert_in_range(strlen(timeline_kind_name(look)), 1, 22);
        for (timeline_kind_t other = 0; other < look; other++)
            assert_int_not_equal(timeline_kind_letter(look), timeline_kind_letter(other));
        assert_int_equal(words_find(TIMELINE_TRIGGERS, timeline_kind_trigger(look)), look);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(following_changes_nothing_and_misses_nothing),
        FIXTURE_TEST(a_recording_is_consistent),
        FIXTURE_TEST(a_recording_is_bounded),
        FIXTURE_TEST(a_trigger_falls_early_in_the_window),
        FIXTURE_TEST(a_window_that_is_cut_short_keeps_its_trigger),
        FIXTURE_TEST(shared_memory_has_names),
        cmocka_unit_test(looks_can_be_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
