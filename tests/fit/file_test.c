/* FIT files, written and read. */
#include "tests/fit/formula.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "base/io/text_file.h"
#include "calibrate/fit/fit_file.h"

#define VERSION_1 TEST_DATA_DIR "/../tests/fit/version-1.fit"

static bool read_uncertainty(uncertainty_t *uncertainty, const char *path, failure_t *failure)
{
    text_t text;
    assert_true(text_read(path, NULL, &text, failure));
    layer_t settings = {0};
    const bool read = uncertainty_parse(uncertainty, &text, path, &settings, failure);
    layer_free(&settings);
    text_free(&text);
    return read;
}

static void resolve_with(fixture_t *fixture, const char *path)
{
    layer_t layer = {.origin = ORIGIN_FILE};
    const layer_t *layers[] = {&layer};

    if (!read_layer(&layer, path, NULL, &fixture->failure) ||
        !scenario_resolve(fixture->catalog, layers, 1, &fixture->scenario, &fixture->failure))
        assert_string_equal(fixture->failure.message, "no failure");
    layer_free(&layer);
}

static void assert_same_uncertainty(const uncertainty_t *a, const uncertainty_t *b)
{
    assert_int_equal(a->cost_count, b->cost_count);
    assert_near(a->discrepancy, b->discrepancy, 0.01);
    for (size_t i = 0; i < a->cost_count; i++) {
        assert_int_equal(a->costs[i].id, b->costs[i].id);
        assert_string_equal(a->costs[i].owner, b->costs[i].owner);
        assert_true(a->costs[i].value == b->costs[i].value);
        assert_near(a->costs[i].deviation, b->costs[i].deviation, 0.001);
        for (size_t j = 0; j < i; j++)
            assert_true(
                fabs(*uncertainty_correlation(a, i, j) - *uncertainty_correlation(b, i, j)) < 1e-5);
    }
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        assert_true(a->ranges[id].low == b->ranges[id].low &&
                    a->ranges[id].high == b->ranges[id].high);
}

static void a_fit_alone_gives_its_busiest_point_and_its_uncertainty(void **state)
{
    fixture_t *fixture = *state;
    uncertainty_t read = {0};
    calibration_t calibration;

    calibration_fit(fixture,
                    "machine,cpu_ghz,workload,message_bytes,wal_buffers,client_cycles,clients,tps\n"
                    "4,2,message,1kB,1GB,9000,8,5000\n4,2,message,1kB,1GB,9000,64,4000\n"
                    "8,3,tpcb,,32MB,9000,16,3000\n",
                    5, &calibration);
    assert_true(fit_file_write(&calibration.fit, fixture->catalog, "f.fit", &fixture->failure));
    resolve_with(fixture, "f.fit");

    scenario_t expected = fit_apply(&calibration.fit, &calibration.points.points[1].scenario);
    assert_true(scenario_equal(&fixture->scenario, &expected, NULL));
    assert_true(read_uncertainty(&read, "f.fit", &fixture->failure));
    assert_same_uncertainty(&read, &calibration.fit.uncertainty);
    uncertainty_free(&read);
    calibration_free(&calibration);
}

static void a_setting_that_a_row_left_open_keeps_its_default(void **state)
{
    fixture_t *fixture = *state;
    calibration_t calibration;

    calibration_fit(fixture, "wal_buffers,clients,tps\n,8,5000\n1GB,64,4000\n", 0, &calibration);
    assert_true(fit_file_write(&calibration.fit, fixture->catalog, "f.fit", &fixture->failure));
    resolve_with(fixture, "f.fit");
    assert_setting(fixture, SETTING_WAL_BUFFERS, "16MB");
    assert_setting(fixture, SETTING_CLIENTS, "64");
    calibration_free(&calibration);
}

static void a_machine_file_is_named_by_its_full_path_from_elsewhere(void **state)
{
    fixture_t *fixture = *state;
    calibration_t calibration;
    layer_t layer = {.origin = ORIGIN_FILE};

    write_file("jo's #1.machine", "cores_per_socket = 3\n");
    assert_int_equal(mkdir("fits", 0777), 0);
    calibration_fit(fixture, "machine,tps\njo's #1.machine,5000\n", 0, &calibration);
    assert_true(
        fit_file_write(&calibration.fit, fixture->catalog, "fits/f.fit", &fixture->failure));
    resolve_with(fixture, "fits/f.fit");
    assert_setting(fixture, SETTING_CORES_PER_SOCKET, "3");
    assert_int_equal(fixture->scenario.origin[SETTING_CORE_SPEED], ORIGIN_FILE);
    assert_true(read_layer(&layer, "fits/f.fit", NULL, &fixture->failure));
    assert_int_equal(*layer_find(&layer, SETTING_MACHINE)->name, '/');
    layer_free(&layer);

    uncertainty_t read = {0};
    assert_true(read_uncertainty(&read, "fits/f.fit", &fixture->failure));
    assert_same_uncertainty(&read, &calibration.fit.uncertainty);
    uncertainty_free(&read);
    calibration_free(&calibration);
}

static void version_1_still_opens_and_fits_add_up(void **state)
{
    fixture_t *fixture = *state;
    uncertainty_t read = {0};

    resolve_with(fixture, VERSION_1);
    assert_setting(fixture, SETTING_STATEMENT_CYCLES, "52000");
    for (int i = 0; i < 2; i++)
        assert_true(read_uncertainty(&read, VERSION_1, &fixture->failure));
    assert_int_equal(read.cost_count, 8);
    assert_int_equal(read.costs[2].id, SETTING_CORE_SPEED);
    assert_true(*uncertainty_correlation(&read, 0, 2) == 0.95);
    assert_true(*uncertainty_correlation(&read, 6, 4) == 0.95);
    assert_true(*uncertainty_correlation(&read, 6, 0) == 0);
    assert_true(read.discrepancy == 0.05 && read.ranges[SETTING_CLIENTS].high == 8);
    uncertainty_free(&read);
}

static void a_plain_scenario_file_is_no_fit(void **state)
{
    fixture_t *fixture = *state;
    uncertainty_t read = {0};

    write_file("s.conf", "locks = 4\n[machine 4]\ncore_speed = 2\n");
    assert_true(read_uncertainty(&read, "s.conf", &fixture->failure));
    assert_false(read.present);
    write_file("s.conf", "[uncertainty]\ncost = core_speed 1 0.1 4\ncorrelation = 0.5\n");
    assert_false(read_uncertainty(&read, "s.conf", &fixture->failure));
    assert_contains(fixture->failure.message, "s.conf:3: more correlations");
    uncertainty_free(&read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_fit_alone_gives_its_busiest_point_and_its_uncertainty),
        FIXTURE_TEST(a_setting_that_a_row_left_open_keeps_its_default),
        FIXTURE_TEST(a_machine_file_is_named_by_its_full_path_from_elsewhere),
        FIXTURE_TEST(version_1_still_opens_and_fits_add_up),
        FIXTURE_TEST(a_plain_scenario_file_is_no_fit),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
