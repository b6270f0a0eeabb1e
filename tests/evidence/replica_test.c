/* What observe makes of servers that no test can set up. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include <math.h>

#include "calibrate/observe/replica.h"
#include "formats/presets.h"
#include "sim/study/study.h"

typedef struct {
    setting_id_t id;
    const char *text;
} given_t;

static observation_t observation_of(double tps, double connections)
{
    return (observation_t){.seconds = 60,
                           .samples = 600,
                           .tps = tps,
                           .wal_records = 4 * tps,
                           .wal_bytes = 400 * tps,
                           .flush_time = NAN,
                           .standby_round_trip_time = NAN,
                           .standby_flush_time = NAN,
                           .connections = connections};
}

/* The server has timed so many flushes in a second, and its backends spent that time in them. */
static void see_flushes(observation_t *seen, double flushes, double milliseconds)
{
    seen->flushes = flushes;
    seen->flush_time = milliseconds * MILLISECOND;
    seen->flush_is_timed = true;
    seen->waiting[WAIT_IO_WAL_SYNC] = flushes * milliseconds / 1000;
}

/* The list of what is given ends with a NULL text. */
static replica_t portray(catalog_t *catalog, const observation_t *seen, const given_t *given)
{
    server_settings_t settings;
    layer_t options = {.origin = ORIGIN_OPTION};
    const layer_t *layers[2] = {&options};
    scenario_t scenario;
    replica_t replica;
    failure_t failure;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        settings.value[id] = NAN;
    settings.value[SETTING_FSYNC] = seen->flushes > 0;
    for (; given->text != NULL; given++)
        assert_true(layer_add(&options, given->id, given->text, (place_t){0}, &failure));
    assert_true(scenario_resolve(catalog, layers, 1, &scenario, &failure));

    const replica_inputs_t inputs = {seen,    &settings, &scenario, NULL,
                                     catalog, layers,    1,         {.seed = 1}};
    assert_true(replica_make(&inputs, &replica, &failure));
    layer_free(&options);
    return replica;
}

static void assert_reproduces(const replica_t *replica)
{
    assert_false(is_conflict(&replica->conflict));
    assert_true(fabs(replica->result.metric[METRIC_TPS] / replica->observed.tps - 1) < 0.1);
}

static void a_running_backend_may_share_its_core(void **state)
{
    observation_t seen = observation_of(10000, 8);

    seen.waiting[WAIT_NONE] = 7.9;
    const replica_t replica = portray(*state, &seen, (given_t[]){{SETTING_MACHINE, "1x4x2"}, {0}});
    assert_reproduces(&replica);
}

static void a_running_backend_may_be_throttled(void **state)
{
    observation_t seen = observation_of(1000, 4);

    seen.waiting[WAIT_NONE] = 3.95;
    const replica_t replica = portray(
        *state, &seen, (given_t[]){{SETTING_MACHINE, "1x8x1"}, {SETTING_CPU_LIMIT, "1"}, {0}});
    assert_reproduces(&replica);
    assert_int_equal(replica.result.bottleneck, CAUSE_CPU_LIMIT);
}

static void a_throttled_flush_gains_from_a_higher_cap(void **state)
{
    observation_t seen = observation_of(500, 1);
    result_t faster;
    failure_t failure;

    see_flushes(&seen, 500, 1.9);
    seen.waiting[WAIT_NONE] = 0.03;
    replica_t replica = portray(
        *state, &seen, (given_t[]){{SETTING_MACHINE, "2"}, {SETTING_DISK_IOPS, "500"}, {0}});
    assert_reproduces(&replica);
    assert_true(replica.flush.high > 5 * replica.flush.low);

    scenario_set(&replica.scenario, SETTING_DISK_IOPS, 5000);
    assert_true(study_run(&replica.scenario, 1, &(study_options_t){.seed = 1, .replications = 2},
                          &faster, &failure));
    assert_true(faster.metric[METRIC_TPS] > 2 * seen.tps);
}

static void a_standby_without_lags_does_not_flush_in_no_time(void **state)
{
    observation_t seen = observation_of(100, 10);

    see_flushes(&seen, 100, 1);
    const replica_t replica = portray(*state, &seen, (given_t[]){{SETTING_STANDBYS, "1"}, {0}});
    assert_true(replica.scenario.value[SETTING_STANDBY_FLUSH_TIME] > 0.9 * MILLISECOND);
}

static void the_waits_for_rows_tell_how_many_are_hot(void **state)
{
    observation_t seen = observation_of(7000, 16);

    see_flushes(&seen, 950, 1);
    seen.waiting[WAIT_WAL_WRITE] = 11;
    seen.waiting[WAIT_TRANSACTION_ID] = 3;
    seen.waiting[WAIT_NONE] = 0.7;
    const replica_t replica = portray(*state, &seen, (given_t[]){{SETTING_MACHINE, "8"}, {0}});
    assert_false(is_conflict(&replica.conflict));
    assert_in_range(replica.value[SETTING_SCALE], 10, 100);
}

static void a_wait_that_is_not_modelled_cannot_be_reproduced(void **state)
{
    observation_t seen = observation_of(1000, 10);

    seen.waiting[WAIT_NONE] = 1;
    other_waits_add(&seen.others, "DataFileRead", 8.5);
    const replica_t replica = portray(*state, &seen, (given_t[]){{SETTING_MACHINE, "4"}, {0}});
    assert_int_equal(replica.conflict.kind, CONFLICT_LACKS_WAIT);
    assert_string_equal(replica.conflict.subject.text, "DataFileRead");
}

static int open_catalog(void **state)
{
    failure_t failure;

    *state = catalog_of_files(TEST_DATA_DIR, NULL, NULL, &failure);
    return *state == NULL;
}

static int close_catalog(void **state)
{
    catalog_close(*state);
    return 0;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_running_backend_may_share_its_core),
        cmocka_unit_test(a_running_backend_may_be_throttled),
        cmocka_unit_test(a_throttled_flush_gains_from_a_higher_cap),
        cmocka_unit_test(a_standby_without_lags_does_not_flush_in_no_time),
        cmocka_unit_test(the_waits_for_rows_tell_how_many_are_hot),
        cmocka_unit_test(a_wait_that_is_not_modelled_cannot_be_reproduced),
    };
    return cmocka_run_group_tests(tests, open_catalog, close_catalog);
}
