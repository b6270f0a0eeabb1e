/* Machines, presets, precedence and the values that follow from others. */
#include "tests/input/fixture.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "scenario/value.h"

static void every_preset_gives_a_valid_scenario(void **state)
{
    fixture_t *fixture = *state;

    for (int kind = 0; kind < PRESET_KIND_COUNT; kind++) {
        const preset_t *const *presets = NULL;
        size_t count = 0;
        if (!catalog_list(fixture->catalog, (preset_kind_t)kind, &presets, &count,
                          &fixture->failure))
            assert_string_equal(fixture->failure.message, "no failure");
        assert_true(count >= 5);
        for (size_t i = 0; i < count; i++) {
            char option[128];
            (void)snprintf(option, sizeof option, "%s=%s",
                           kind == PRESET_MACHINE ? "machine" : "workload", presets[i]->name);
            assert_resolves(fixture, NULL, option);
            assert_int_equal(fixture->notes.count, 0);
            assert_string_not_equal(presets[i]->description, "");
            assert_true(i == 0 || strcmp(presets[i - 1]->name, presets[i]->name) < 0);
        }
    }
}

static void nothing_is_left_to_derive(void **state)
{
    fixture_t *fixture = *state;

    assert_resolves(fixture, NULL, "");
    assert_string_equal(fixture->scenario.machine, "1x8x2");
    assert_string_equal(fixture->scenario.workload, "tpcb");
    for (int id = 0; id < SETTING_COUNT; id++) {
        const setting_t *kind = setting((setting_id_t)id);
        if (kind->type != TYPE_NAME &&
            !value_check(kind, fixture->scenario.value[id], &fixture->failure))
            assert_string_equal(fixture->failure.message, "no failure");
    }
}

static void defaults_follow_other_settings(void **state)
{
    static const struct {
        const char *options;
        setting_id_t id;
        const char *expected;
    } cases[] = {
        {"machine=2x64x2", SETTING_CLIENTS, "256"},
        {"machine=2X64*2", SETTING_MAX_CONNECTIONS, "256"},
        {"machine=2x64x2 max_connections=100", SETTING_CLIENTS, "100"},
        {"machine=64", SETTING_CORES_PER_SOCKET, "32"},
        {"machine=2", SETTING_THREADS_PER_CORE, "1"},
        {"machine=7", SETTING_CORES_PER_SOCKET, "7"},
        {"nodes_per_socket=4", SETTING_L3_PER_SOCKET, "4"},
        {"machine=epyc-7763 cores_per_socket=4", SETTING_L3_PER_SOCKET, "4"},
        {"clients=5", SETTING_CLIENT_THREADS, "5"},
        {"clients=5 client_threads=100", SETTING_CLIENT_THREADS, "5"},
        {"pg_version=16", SETTING_INSERTING_AT, "locked"},
        {"pg_version=17", SETTING_INSERTING_AT, "atomic"},
        {"pg_version=16 inserting_at=atomic", SETTING_INSERTING_AT, "atomic"},
        {"pg_version=17", SETTING_FAST_PATH_GROUPS, "1"},
        {"", SETTING_FAST_PATH_GROUPS, "4"},
        {"max_locks_per_transaction=65", SETTING_FAST_PATH_GROUPS, "8"},
        {"max_locks_per_transaction=1000000", SETTING_FAST_PATH_GROUPS, "1024"},
        {"wal_buffers=-1", SETTING_WAL_BUFFERS, "16MB"},
        {"wal_buffers=-1 shared_buffers=100MB", SETTING_WAL_BUFFERS, "3200kB"},
        {"wal_buffers=-1 shared_buffers=1MB", SETTING_WAL_BUFFERS, "64kB"},
        {"wal_buffers=70kB", SETTING_WAL_BUFFERS, "72kB"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_resolves(*state, NULL, cases[i].options);
        assert_setting(*state, cases[i].id, cases[i].expected);
    }
}

static void later_sources_win(void **state)
{
    fixture_t *fixture = *state;

    assert_resolves(fixture, "machine = 2\nworkload = Bulk_Rows\nlocks = 2\ncpu_ghz = 1",
                    "machine=ryzen-5825u locks=3");
    assert_string_equal(fixture->scenario.machine, "ryzen-5825u");
    assert_string_equal(fixture->scenario.workload, "bulk-rows");
    assert_setting(fixture, SETTING_LOCKS, "3");
    assert_setting(fixture, SETTING_CPU_GHZ, "1");
    assert_setting(fixture, SETTING_ROWS, "1001");
    assert_int_equal(fixture->scenario.origin[SETTING_ATTEMPTS], ORIGIN_DEFAULT);
    assert_int_equal(fixture->scenario.origin[SETTING_ROWS], ORIGIN_PRESET);
    assert_int_equal(fixture->scenario.origin[SETTING_CPU_GHZ], ORIGIN_FILE);
    assert_int_equal(fixture->scenario.origin[SETTING_LOCKS], ORIGIN_OPTION);
}

static void a_machine_file_builds_on_one_beside_it(void **state)
{
    assert_int_equal(mkdir("sub", 0777), 0);
    write_file("base #1", "sockets = 3");
    write_file("sub/base #1", "machine = epyc-7763\nsockets = 2");
    write_file("sub/ours", "machine = 'base #1'\ncpu_ghz = 2");

    assert_resolves(*state, "[machine ./sub/../sub/ours]\ncore_speed = 2", "machine=sub/ours");
    assert_setting(*state, SETTING_SOCKETS, "2");
    assert_setting(*state, SETTING_CORES_PER_SOCKET, "64");
    assert_setting(*state, SETTING_CPU_GHZ, "2");
    assert_setting(*state, SETTING_CORE_SPEED, "2");
}

static void other_tools_describe_machines(void **state)
{
    fixture_t *fixture = *state;

    write_file("lscpu.txt", "Architecture: x86_64\nCPU(s): 256\n"
                            "Model name: AMD EPYC 7763 64-Core Processor\n"
                            "Thread(s) per core: 2\nCore(s) per socket: 64\nSocket(s): 2\n");
    assert_resolves(fixture, NULL, "machine=lscpu.txt");
    assert_setting(fixture, SETTING_CLIENTS, "256");
    assert_int_equal(fixture->scenario.origin[SETTING_TRANSFER_L3], ORIGIN_PRESET);

    assert_resolves(fixture, NULL, "machine=host");
    assert_int_equal(fixture->scenario.origin[SETTING_CORES_PER_SOCKET], ORIGIN_PRESET);
}

static void impossible_scenarios_are_refused(void **state)
{
    static const char *const cases[][2] = {
        {"machine=epyc-7736", "did you mean \"epyc-7763\"?"},
        {"workload=tcpb", "option: unknown workload \"tcpb\""},
        {"machine=no/file", "cannot read the machine file \"no/file\": No such file"},
        {"machine=2x64", "such as 2x64x2"},
        {"machine=0", "from 1 to 4096 hardware threads"},
        {"machine=99999999999999999999x2x2", "from 1 to 4096 hardware threads"},
        {"machine=1x1x9", "threads_per_core must be from 1 to 8"},
        {"sockets=64 cores_per_socket=64", "is 8192, and the most is 4096"},
        {"l3_per_socket=9", "l3_per_socket = 9 is more than cores_per_socket = 8"},
        {"clients=101 max_connections=100", "clients = 101 is more than max_connections = 100"},
        {"clients=16,128", "--vary takes a list"},
        {"machine=empty", "empty: describes no machine"},
        {"machine=circle", "in a circle"},
        {"machine=scenario", "scenario:2: a machine file cannot set workload"},
    };
    write_file("empty", "# nothing\n");
    write_file("circle", "machine = circle\n");
    write_file("scenario", "sockets = 2\nworkload = tpcb\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, NULL, cases[i][0], cases[i][1]);
    assert_refused(*state, "\nmax_connections = 100", "clients=200", "s.conf:2: clients = 200");
}

static void surprising_settings_get_a_note(void **state)
{
    assert_resolves(*state, "sockets = 2", "machine=4 workload=message scale=5 message_bytes=9");
    assert_true(has_note(*state, "the workload message does not use scale"));
    assert_false(has_note(*state, "message_bytes"));
    assert_true(has_note(*state, "sockets in s.conf overrides that of the machine 4"));

    assert_resolves(*state, "huge_pages = try", "huge_pages=on");
    assert_false(has_note(*state, "huge_pages"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_preset_gives_a_valid_scenario),
        FIXTURE_TEST(nothing_is_left_to_derive),
        FIXTURE_TEST(defaults_follow_other_settings),
        FIXTURE_TEST(later_sources_win),
        FIXTURE_TEST(a_machine_file_builds_on_one_beside_it),
        FIXTURE_TEST(other_tools_describe_machines),
        FIXTURE_TEST(impossible_scenarios_are_refused),
        FIXTURE_TEST(surprising_settings_get_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
