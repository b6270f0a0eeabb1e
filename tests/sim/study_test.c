/* The whole model, and the statistics around it. */
#include "api/words/words.h"
#include "sim/study/replication.h"
#include "sim/study/study.h"
#include "tests/sim/bare.h"

static const char *const busy_servers[] = {
    "machine=2x2x2 workload=tpcb clients=24 scale=2",
    "machine=1x2x1 workload=bulk-rows clients=16 locks=1 synchronous_commit=off scheduler=cfs",
    "machine=1x4x2 workload=message message_bytes=300kB clients=20 wal_buffers=1MB",
};

static tally_t run(fixture_t *fixture, picos_t duration, int stops, observer_t observer)
{
    simulation_t simulation;

    assert_true(simulation_open(&simulation, &fixture->scenario, 7, observer, &fixture->failure));
    for (int stop = 1; stop <= stops; stop++)
        simulated_run_until(simulation.machine, duration * stop / stops);
    const tally_t tally = tally_so_far(&simulation);
    simulation_close(&simulation);
    return tally;
}

static double sum(const double *values, size_t count)
{
    return count == 0 ? 0 : values[0] + sum(values + 1, count - 1);
}

static void the_accounts_sum_to_the_whole(void **state)
{
    fixture_t *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(busy_servers); i++) {
        assert_resolves(fixture, "", busy_servers[i]);
        const tally_t tally = run(fixture, 100 * PICOS_PER_MS, 1, (observer_t){0});
        const account_t *backends = &tally.accounts.role[ROLE_BACKEND];
        const double lifetimes = tally.time * fixture->scenario.value[SETTING_CLIENTS];
        double cpu_time = tally.accounts.cpu_idle;

        for (role_t role = 0; role < ROLE_COUNT; role++)
            cpu_time += tally.accounts.role[role].state[TASK_RUNNING];
        assert_close(cpu_time, tally.time * scenario_cpus(&fixture->scenario), 1e-12);
        assert_close(sum(backends->state, TASK_STATE_COUNT), lifetimes, 1e-12);
        assert_close(sum(backends->wait, WAIT_EVENT_COUNT), lifetimes, 1e-12);
        assert_close(sum(backends->activity, ACTIVITY_COUNT), backends->state[TASK_RUNNING], 1e-12);
        assert_true(sum(backends->overhead, OVERHEAD_COUNT) < backends->state[TASK_RUNNING]);
    }
}

static void stopping_on_the_way_changes_nothing(void **state)
{
    fixture_t *fixture = *state;

    for (size_t i = 0; i < COUNT_OF(busy_servers); i++) {
        assert_resolves(fixture, "", busy_servers[i]);
        const tally_t straight = run(fixture, 100 * PICOS_PER_MS, 1, (observer_t){0});
        const tally_t stopping = run(fixture, 100 * PICOS_PER_MS, 997, (observer_t){0});
        assert_true(straight.transactions == stopping.transactions);
        assert_true(straight.accounts.switches == stopping.accounts.switches);
        assert_true(straight.accounts.cpu_idle == stopping.accounts.cpu_idle);
    }
}

typedef struct {
    picos_t last_commit[24];
    double cycles;
    double cycle_time;
} cycles_seen_t;

static void note_commit(void *context, const note_t *note)
{
    cycles_seen_t *seen = context;

    if (note->kind != NOTE_COMMITTED)
        return;
    if (seen->last_commit[note->proc_number] != 0) {
        seen->cycles++;
        seen->cycle_time += (double)(note->time - seen->last_commit[note->proc_number]);
    }
    seen->last_commit[note->proc_number] = note->time;
}

/* Throughput counts parts of transactions. Latency here runs from one commit to the next. */
static void littles_law_holds_for_the_server(void **state)
{
    fixture_t *fixture = *state;
    cycles_seen_t seen = {0};

    assert_resolves(fixture, "", busy_servers[0]);
    const tally_t tally = run(fixture, PICOS_PER_SECOND, 1, (observer_t){note_commit, &seen});
    assert_close(tally.transactions / tally.time * seen.cycle_time / seen.cycles, 24, 0.02);
}

static result_t study(fixture_t *fixture, const char *settings, study_options_t options)
{
    result_t result;

    assert_resolves(fixture, "", settings);
    assert_true(study_run(&fixture->scenario, 1, &options, &result, &fixture->failure));
    return result;
}

/* One client pays a flush for each commit. Many form two groups, which are flushed in turn. */
static void a_slow_flush_sets_the_pace(void **state)
{
    const study_options_t options = {.precision = 0.01};
    const result_t one = study(*state, "workload=message flush_time=20ms clients=1", options);
    const result_t many = study(*state, "workload=message flush_time=20ms clients=16", options);

    assert_close(one.metric[METRIC_TPS], 50, 0.03);
    assert_close(many.metric[METRIC_TPS], 50.0 * 16 / 2, 0.1);
    assert_int_equal(one.bottleneck, CAUSE_FLUSH);
    assert_int_equal(many.bottleneck, CAUSE_FLUSH);
}

/* Of 200 seeds, how many give an interval that covers the mean of a long study. */
static int count_covering(void **state, int replications, int long_replications)
{
    const char *settings = "machine=1x2x1 workload=message clients=3 flush_time=1ms";
    study_options_t options = {
        .seed = 1000, .duration = 80 * MILLISECOND, .replications = long_replications};
    const double truth = study(*state, settings, options).metric[METRIC_TPS];
    int covered = 0;
    double width = 0;

    options.replications = replications;
    for (options.seed = 0; options.seed < 200; options.seed++) {
        const result_t result = study(*state, settings, options);
        assert_true(result.tps_low < result.metric[METRIC_TPS]);
        assert_true(result.tps_high > result.metric[METRIC_TPS]);
        width += (result.tps_high - result.tps_low) / truth / 200;
        covered += result.tps_low <= truth && truth <= result.tps_high;
    }
    assert_true(replications == 1 || width < 0.12);
    return covered;
}

static void intervals_cover_the_long_run_mean(void **state)
{
    const int covered = count_covering(state, 4, 1000);
    assert_in_range(covered, 186, 200);
}

static void one_replication_has_an_interval_that_covers_too(void **state)
{
    const int covered = count_covering(state, 1, 400);
    assert_in_range(covered, 180, 200);
}

static void a_study_goes_on_until_it_is_precise(void **state)
{
    const char *settings = "machine=1x2x1 workload=message clients=3 flush_time=1ms";
    const result_t rough = study(*state, settings, (study_options_t){.precision = 0.05});
    const result_t fine = study(*state, settings, (study_options_t){.precision = 0.002});

    assert_true(fine.replications > rough.replications);
    assert_true(fine.tps_high <= 1.002 * fine.metric[METRIC_TPS]);
    assert_int_equal(fine.warning_flags, 0);
}

static void the_shortest_study_has_a_result_and_doubts(void **state)
{
    const result_t result = study(*state, "", (study_options_t){.duration = 1, .replications = 1});

    assert_int_equal(result.warning_flags, WARNING_TOO_SHORT | WARNING_ONE_REPLICATION);
    assert_true(isfinite(result.metric[METRIC_TPS]));
}

static void a_run_that_measures_nothing_claims_nothing(void **state)
{
    fixture_t *fixture = *state;
    study_options_t options = {.duration = MICROSECOND};
    const result_t result = study(fixture, "", options);
    recommendation_t answer;

    assert_int_equal(result.bottleneck, CAUSE_UNKNOWN);
    assert_true(result.tps_high > result.tps_low);
    assert_true(recommend(&fixture->scenario, 1, &options, &answer, &fixture->failure));
    assert_int_equal(answer.candidates[answer.chosen].locks, STOCK_LOCKS);
    assert_contains(advice_passage(&answer).text, "too short");

    /* Too short to warm up, but long enough to see. */
    options.duration = 15 * MILLISECOND;
    assert_int_equal(
        study(fixture, "workload=message clients=1 flush_time=1ms", options).bottleneck,
        CAUSE_FLUSH);
}

static void a_scenario_in_which_nothing_finishes_is_refused(void **state)
{
    fixture_t *fixture = *state;
    const study_options_t options = {.replications = 1};
    result_t result;

    write_file("endless.workload", "round-trip\ncompute 1e14\ncommit\n");
    assert_resolves(fixture, "", "workload=endless.workload machine=1 clients=1");
    assert_false(study_run(&fixture->scenario, 1, &options, &result, &fixture->failure));
    assert_contains(fixture->failure.message, "no transaction");
}

static void a_tie_goes_to_the_stock_count(void **state)
{
    fixture_t *fixture = *state;
    const study_options_t options = {0};
    recommendation_t answer;

    assert_resolves(fixture, "", "workload=message flush_time=5ms clients=4");
    assert_true(recommend(&fixture->scenario, 1, &options, &answer, &fixture->failure));
    assert_int_equal(answer.candidates[answer.chosen].locks, STOCK_LOCKS);
    assert_contains(advice_passage(&answer).text, "more locks will not help");
    assert_contains(advice_passage(&answer).text, "flush");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_accounts_sum_to_the_whole),
        FIXTURE_TEST(stopping_on_the_way_changes_nothing),
        FIXTURE_TEST(littles_law_holds_for_the_server),
        FIXTURE_TEST(a_slow_flush_sets_the_pace),
        FIXTURE_TEST(intervals_cover_the_long_run_mean),
        FIXTURE_TEST(one_replication_has_an_interval_that_covers_too),
        FIXTURE_TEST(a_study_goes_on_until_it_is_precise),
        FIXTURE_TEST(the_shortest_study_has_a_result_and_doubts),
        FIXTURE_TEST(a_run_that_measures_nothing_claims_nothing),
        FIXTURE_TEST(a_scenario_in_which_nothing_finishes_is_refused),
        FIXTURE_TEST(a_tie_goes_to_the_stock_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
