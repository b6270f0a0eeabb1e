/* The table of settings, and values to and from text. */
#include "tests/input/fixture.h"

#include <math.h>
#include <stdlib.h>

#include "scenario/value.h"

static void values_are_read_as_people_write_them(void **state)
{
    static const struct {
        setting_id_t id;
        const char *text;
        double expected;
    } cases[] = {
        {SETTING_WAL_BUFFERS, "16MB", 16777216},
        {SETTING_WAL_BUFFERS, " '16 mb' ", 16777216},
        {SETTING_WAL_BUFFERS, "\u201C16\u00A0MiB\u201D", 16777216},
        {SETTING_WAL_BUFFERS, "2048", 16777216},
        {SETTING_WAL_BUFFERS, "1,5GB", 1610612736},
        {SETTING_WAL_BUFFERS, "-1", -1},
        {SETTING_WAL_BUFFERS, "0x800", 16777216},
        {SETTING_WAL_BUFFERS, "'0X1e MB'", 31457280},
        {SETTING_WAL_BUFFERS, "-0x1", -1},
        {SETTING_MESSAGE_BYTES, "1,048,576", 1048576},
        {SETTING_MESSAGE_BYTES, "1.048.576", 1048576},
        {SETTING_MESSAGE_BYTES, "1 048 576", 1048576},
        {SETTING_MESSAGE_BYTES, "1'048'576", 1048576},
        {SETTING_MESSAGE_BYTES, "1.1kB", 1126},
        {SETTING_ROWS, "1,000", 1000},
        {SETTING_ROWS, "1e3", 1000},
        {SETTING_LOCKS, "8.000", 8},
        {SETTING_CPU_GHZ, "2,45 GHz", 2.45},
        {SETTING_CPU_GHZ, "2,450", 2.45},
        {SETTING_ROW_CYCLES, "1.234,5", 1234.5},
        {SETTING_ROW_CYCLES, "1,234.5 cycles", 1234.5},
        {SETTING_SMT_GAIN, "125%", 1.25},
        {SETTING_RUN_TIME, "20", 20e9},
        {SETTING_RUN_TIME, "10min", 600e9},
        {SETTING_COMMIT_DELAY, "50", 50e3},
        {SETTING_FLUSH_TIME, "100\u00B5s", 100e3},
        {SETTING_FLUSH_TIME, "0", 0},
        {SETTING_TRANSFER_L3, "19.5ns", 19.5},
        {SETTING_DISK_BANDWIDTH, "2GB/s", 2147483648},
        {SETTING_DISK_BANDWIDTH, "2GB", 2147483648},
        {SETTING_FSYNC, "TRUE", 1},
        {SETTING_FSYNC, "y", 1},
        {SETTING_FSYNC, "of", 0},
        {SETTING_SYNCHRONOUS_COMMIT, "remote_apply", 4},
        {SETTING_HUGE_PAGES, "try", 0},
        {SETTING_ARCHITECTURE, "X86_64", 0},
        {SETTING_SCHEDULER, "\"cfs\"", 1},
    };
    (void)state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        failure_t failure = {.message = "another value"};
        double value = NAN;
        if (!value_parse(setting(cases[i].id), cases[i].text, &value, &failure) ||
            value != cases[i].expected)
            assert_string_equal(cases[i].text, failure.message);
    }
}

static void a_wrong_value_is_told_its_cause(void **state)
{
    static const struct {
        setting_id_t id;
        const char *text;
        const char *expected;
    } cases[] = {
        {SETTING_LOCKS, "", "locks needs a value"},
        {SETTING_LOCKS, "many", "locks must be a number, not \"many\""},
        {SETTING_LOCKS, "nan", "must be a number"},
        {SETTING_LOCKS, "0x", "but \"x\" follows it"},
        {SETTING_LOCKS, "0x10000000000000008", "must be a number"},
        {SETTING_LOCKS, "8 16", "must be a number"},
        {SETTING_LOCKS, "0", "locks must be from 1 to 1024, not 0"},
        {SETTING_LOCKS, "1e999", "must be from 1 to 1024"},
        {SETTING_LOCKS, "8.5", "whole number"},
        {SETTING_LOCKS, "8MB", "plain number"},
        {SETTING_CLIENTS, "2.500", "whole number"},
        {SETTING_MESSAGE_BYTES, "1.5", "whole number of bytes"},
        {SETTING_MESSAGE_BYTES, "-1", "must be from 0"},
        {SETTING_WAL_BUFFERS, "16M", "B, kB, MB, GB or TB, not \"M\"; did you mean \"MB\"?"},
        {SETTING_WAL_BUFFERS, "16777216", "steps of 8kB"},
        {SETTING_WAL_BUFFERS, "-2", "must be -1, or from"},
        {SETTING_WAL_BUFFERS, "1,024MB", "ambiguous: the comma"},
        {SETTING_FLUSH_TIME, "100", "needs a unit"},
        {SETTING_RUN_TIME, "5mins", "did you mean \"min\"?"},
        {SETTING_FSYNC, "o", "must be on or off"},
        {SETTING_FSYNC, "offf", "did you mean \"off\"?"},
        {SETTING_SCHEDULER, "eevfd", "did you mean \"eevdf\"?"},
    };
    (void)state;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        failure_t failure = {.message = "no failure"};
        double value = 0;
        (void)value_parse(setting(cases[i].id), cases[i].text, &value, &failure);
        assert_contains(failure.message, cases[i].expected);
    }
}

static void values_are_written_briefly(void **state)
{
    (void)state;
    assert_string_equal(value_format(setting(SETTING_WAL_BUFFERS), 16777216).text, "16MB");
    assert_string_equal(value_format(setting(SETTING_WAL_BUFFERS), -1).text, "-1");
    assert_string_equal(value_format(setting(SETTING_MESSAGE_BYTES), 64).text, "64");
    assert_string_equal(value_format(setting(SETTING_FLUSH_TIME), 100e3).text, "100us");
    assert_string_equal(value_format(setting(SETTING_RUN_TIME), 90e9).text, "90s");
    assert_string_equal(value_format(setting(SETTING_WRITE_RATE), 4.75 * GIGABYTE).text,
                        "4.75GB/s");
    assert_string_equal(value_format(setting(SETTING_ROWS), 100000).text, "100000");
    assert_string_equal(value_format(setting(SETTING_FSYNC), 1).text, "on");
}

static void assert_round_trip(const setting_t *kind, double value)
{
    failure_t failure = {.message = "another value"};
    double again = NAN;
    if (!value_parse(kind, value_format(kind, value).text, &again, &failure) || again != value)
        assert_string_equal(value_format(kind, value).text, failure.message);
}

static void what_is_written_reads_back_exactly(void **state)
{
    unsigned short seed[3] = {1, 2, 3};
    (void)state;

    for (int id = 0; id < SETTING_COUNT; id++) {
        const setting_t *kind = setting((setting_id_t)id);
        if (kind->type == TYPE_NAME)
            continue;
        if (kind->derived == NULL)
            assert_round_trip(kind, kind->initial);
        assert_round_trip(kind, kind->min);
        assert_round_trip(kind, kind->max);

        const double low = fmax(kind->min, 1e-3);
        const bool whole =
            kind->type == TYPE_INTEGER || (kind->type == TYPE_BYTES && kind->prior == 0);
        for (int i = 0; i < 200 && kind->max > low; i++) {
            const double value = low * pow(kind->max / low, erand48(seed));
            assert_round_trip(kind, whole ? ceil(value) : value);
        }
    }
}

static void every_name_finds_its_own_setting(void **state)
{
    setting_id_t found;
    (void)state;

    for (int id = 0; id < SETTING_COUNT; id++) {
        assert_true(setting_find(setting((setting_id_t)id)->name, &found));
        assert_int_equal(found, id);
    }
    assert_true(setting_find("NUM_XLOGINSERT_LOCKS", &found));
    assert_int_equal(found, SETTING_LOCKS);
    assert_true(setting_find("Wal-Buffers", &found));
    assert_int_equal(found, SETTING_WAL_BUFFERS);
    assert_false(setting_find("", &found));
}

static void a_value_in_base_units_is_checked(void **state)
{
    layer_t layer = {.origin = ORIGIN_ROW};
    const place_t place = {"runs.csv", 3};
    failure_t failure;
    (void)state;

    assert_false(layer_add_value(&layer, SETTING_CPU_GHZ, NAN, place, &failure));
    assert_false(layer_add_value(&layer, SETTING_SCHEDULER, 7, place, &failure));
    assert_string_equal(failure.message, "runs.csv:3: scheduler must be eevdf or cfs");
    assert_true(layer_add_value(&layer, SETTING_LOCKS, 4, place, &failure));
    assert_true(layer_add_value(&layer, SETTING_LOCKS, 5, place, &failure));
    assert_true(layer_find(&layer, SETTING_LOCKS)->value == 5);
    assert_null(layer_find(&layer, SETTING_CPU_GHZ));
    layer_free(&layer);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_read_as_people_write_them),
        cmocka_unit_test(a_wrong_value_is_told_its_cause),
        cmocka_unit_test(values_are_written_briefly),
        cmocka_unit_test(what_is_written_reads_back_exactly),
        cmocka_unit_test(every_name_finds_its_own_setting),
        cmocka_unit_test(a_value_in_base_units_is_checked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
