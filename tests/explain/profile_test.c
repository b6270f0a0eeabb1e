/* The profile against the study's own accounts, and against cases whose answer is known. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "sim/explain/explain.h"
#include "sim/explain/latency.h"
#include "tests/input/fixture.h"

static const study_options_t quick = {.seed = 1, .duration = 60 * MILLISECOND, .replications = 2};

static profile_t profile_of(fixture_t *fixture, const char *settings)
{
    profile_t profile;

    assert_resolves(fixture, "", settings);
    assert_true(profile_make(&fixture->scenario, &quick, &profile, &fixture->failure));
    return profile;
}

static double holder_share(const profile_t *profile, const char *words)
{
    double share = 0;
    for (int i = 0; i < profile->holder_count; i++)
        if (strstr(profile->holders[i].doing.text, words) != NULL)
            share += profile->holders[i].share;
    return share;
}

static void the_parts_add_up_to_the_studys_wait_shares(void **state)
{
    fixture_t *fixture = *state;
    const profile_t profile = profile_of(fixture, "machine=1x2x2 clients=16 locks=1 scale=4");
    double shown[WAIT_EVENT_COUNT] = {0};
    double whole = 0;
    result_t result;

    assert_true(study_run(&fixture->scenario, 1, &quick, &result, &fixture->failure));
    for (part_t part = 0; part < PART_COUNT; part++) {
        assert_true(profile.time[part] >= profile.woken[part] && *part_label(part).text != '\0');
        shown[part_wait(part)] += profile.time[part];
        whole += profile.time[part];
    }
    assert_true(fabs(whole - 1) < 1e-9);
    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        assert_true(fabs(shown[event] - result.metric[metric_of_wait(event)]) < 1e-9);
    assert_true(profile.time[PART_WORK] > 0 && profile.time[PART_NO_CPU] > 0);
    assert_true(profile.time[PART_TRANSFER] > 0 && profile.time[PART_REFILL] > 0);
}

static void holders_are_caught_at_what_stalls_them(void **state)
{
#define BURST "machine=4 workload=message-burst message_bytes=4kB fsync=off locks=2 clients=4 "
    const profile_t faults =
        profile_of(*state, BURST "wal_buffers=1GB run_time=1s fault_cycles=40000");
    const profile_t huge = profile_of(*state, BURST "wal_buffers=1GB run_time=1s huge_pages=on");
    const profile_t full = profile_of(*state, BURST "wal_buffers=64kB huge_pages=on");

    assert_true(holder_share(&faults, "page fault") > 0.5 && faults.time[PART_FAULT] > 0.1);
    assert_true(holder_share(&huge, "page fault") == 0 && huge.time[PART_FAULT] == 0);
    assert_true(holder_share(&huge, "full ring") == 0);
    assert_true(holder_share(&full, "full ring") > 0.3);
    assert_true(fabs(holder_share(&full, "") - 1) < 1e-9);
}

/* With a lock each and nothing to commit, backends share little but the reservation. */
static void the_reservation_is_among_the_hottest_lines(void **state)
{
    const profile_t profile = profile_of(
        *state, "machine=2x4x1 workload=message-burst clients=8 locks=64 huge_pages=on fsync=off");
    const hot_line_t *line = &profile.lines[strcmp(profile.lines[0].name, "insertpos_lck") != 0];

    assert_string_equal(line->name, "insertpos_lck");
    assert_int_equal(line->lines, 1);
    assert_true(line->transfers_per_txn > 500); /* of 1,000 records */
    assert_true(line->busy > 0.1 && line->busy <= 1);
}

static void one_client_waits_for_about_one_flush(void **state)
{
    const profile_t profile = profile_of(*state, "workload=message clients=1 flush_time=1ms");

    assert_true(profile.latency[0].milliseconds > 0.9 && profile.latency[0].milliseconds < 1.3);
    assert_true(profile.latency[1].milliseconds > profile.latency[0].milliseconds);
    assert_true(isnan(profile.latency[3].milliseconds)); /* there are about a hundred */
    assert_int_equal(profile.holder_count, 0);
}

static void transactions_that_were_cut_off_still_count(void **state)
{
    latencies_t *latencies = calloc(1, sizeof *latencies);

    (void)state;
    /* Uniform up to 1,000us. Every other one is seen for at most 400us. */
    for (picos_t i = 1; i <= 1000; i++) {
        latencies_add(latencies, i * PICOS_PER_US, true);
        latencies_add(latencies, (i < 400 ? i : 400) * PICOS_PER_US, i < 400);
    }
    assert_true(fabs(latencies_percentile(latencies, 0.5) / 500e6 - 1) < 0.03);
    assert_true(fabs(latencies_percentile(latencies, 0.9) / 900e6 - 1) < 0.03);
    assert_true(isnan(latencies_percentile(latencies, 0.999)));
    free(latencies);
}

/* Whether a what-if is proposed whose label starts like this. */
static bool proposes(fixture_t *fixture, const char *settings, cause_t limit, const char *label)
{
    const result_t result = {.bottleneck = limit, .metric[METRIC_WAL_RECORDS_PER_TXN] = 1};
    remedies_t remedies;
    bool found = false;

    assert_resolves(fixture, "", settings);
    remedies_list(&fixture->scenario, &result, &(study_options_t){0}, &remedies);
    for (int i = 0; i < remedies.count; i++) {
        const remedy_t *what_if = &remedies.list[i];
        const double *value = what_if->scenario.value;

        assert_true(value[what_if->id] != fixture->scenario.value[what_if->id]);
        assert_in_range(value[SETTING_LOCKS], 1, 1024);
        assert_in_range(value[SETTING_CLIENT_THREADS], 1, value[SETTING_CLIENTS]);
        found |= strncmp(what_if->label.text, label, strlen(label)) == 0;
    }
    return found;
}

static void what_cannot_matter_is_left_out(void **state)
{
    assert_true(proposes(*state, "fsync=on", CAUSE_CPU, "flush_time=10us"));
    assert_false(proposes(*state, "fsync=off", CAUSE_CPU, "flush_time"));
    assert_false(proposes(*state, "huge_pages=on", CAUSE_CPU, "huge_pages"));
    assert_false(proposes(*state, "locks=1 clients=1", CAUSE_CPU, "attempts"));
    assert_true(proposes(*state, "pg_version=15", CAUSE_CPU, "inserting_at=atomic"));
    assert_true(proposes(*state, "machine=1x8x2", CAUSE_CPU, "cores_per_socket=16 clients=32"));
    assert_true(proposes(*state, "clients=7 client_threads=2", CAUSE_CLIENTS, "clients=14"));
    assert_true(proposes(*state, "clients=8 max_connections=11", CAUSE_CLIENTS, "clients=11"));
    assert_true(proposes(*state, "reservation=next-link", CAUSE_CPU, "reservation=hash-link"));
    assert_true(proposes(*state, "pg_version=18", CAUSE_LOCK_MANAGER, "max_locks_per_transaction"));
    assert_true(proposes(*state, "pg_version=17", CAUSE_LOCK_MANAGER, "fast_path_groups=16"));
    assert_false(proposes(*state, "clients=8", CAUSE_CPU, "synchronous_commit"));
    assert_true(proposes(*state, "clients=8", CAUSE_FLUSH, "synchronous_commit=off"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_parts_add_up_to_the_studys_wait_shares),
        FIXTURE_TEST(holders_are_caught_at_what_stalls_them),
        FIXTURE_TEST(the_reservation_is_among_the_hottest_lines),
        FIXTURE_TEST(one_client_waits_for_about_one_flush),
        cmocka_unit_test(transactions_that_were_cut_off_still_count),
        FIXTURE_TEST(what_cannot_matter_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
