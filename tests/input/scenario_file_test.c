/* The syntax of scenario files. */
#include "tests/input/fixture.h"

static void every_form_gives_the_same_scenario(void **state)
{
    static const char *const forms[] = {
        "format_version = 1\nlocks = 16\nwal_buffers = 64MB\ncpu_ghz = 2.5\n",
        "\xEF\xBB\xBFLOCKS=16\r\n\r\n\tWal-Buffers\t=\t'64 mb'\t# it's large\r\ncpu_ghz = 2,5",
        "locks = 4\nNUM_XLOGINSERT_LOCKS 16\nwal_buffers 8192\ncpu_ghz: 2.5GHz\n",
        "Settings of our server\n======\n\nlocks = 16\nwal_buffers = 65 536 kB\ncpu_ghz = 2.5\n",
        "Server settings\nExported 2025-01-16\nlocks = 16;\nwal_buffers = 64MB;\ncpu_ghz = 2.5;\n",
        "> locks\u00A0=\u00A016\n> wal_buffers = \u201864MB\u2019\n>\n> cpu_ghz = 2.5\n",
        "```ini\nlocks = 16\nwal_buffers = \"64MB\"\ncpu_ghz = 2.5\n```\n",
        "| Setting | Value |\n|---|--:|\n| locks | 16 |\n| wal_buffers | 64MB |\n| cpu_ghz | 2.5 |",
        "name|setting|unit\n--+--+--\nlocks|16|\nwal_buffers|8192|8kB\ncpu_ghz|2.5|\n(3 rows)\n",
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        assert_resolves(*state, forms[i], "");
        assert_setting(*state, SETTING_LOCKS, "16");
        assert_setting(*state, SETTING_WAL_BUFFERS, "64MB");
        assert_setting(*state, SETTING_CPU_GHZ, "2.5");
    }
}

static void other_numbers_settle_a_separator(void **state)
{
    assert_refused(*state, "flush_time = 1,543us", "",
                   "s.conf:1: flush_time is ambiguous: the comma in \"1,543us\" may separate "
                   "thousands or decimals; write 1543us or 1543ns");
    assert_refused(*state, "rows = 1.000", "", "ambiguous: the point");

    assert_resolves(*state, "flush_time = 1,543us\nrows = 1.000\ncpu_ghz = 2,5", "");
    assert_setting(*state, SETTING_FLUSH_TIME, "1543ns");
    assert_setting(*state, SETTING_ROWS, "1000");
    assert_resolves(*state, "flush_time = 1,543us\ncpu_ghz = 2.5", "");
    assert_setting(*state, SETTING_FLUSH_TIME, "1543us");
    assert_resolves(*state, "flush_time = 1.543us\nrows = 1.500", "");
    assert_setting(*state, SETTING_FLUSH_TIME, "1543ns");
    assert_setting(*state, SETTING_ROWS, "1500");
}

static void a_postgresql_conf_is_a_scenario(void **state)
{
    assert_resolves(*state,
                    "listen_addresses = '*'\t\t# what to listen on\n"
                    "log_line_prefix = '%m [%p] # it''s '\n"
                    "DateStyle = 'iso, mdy'\n"
                    "checkpoint_segments = 64\n"
                    "io_method = worker\n"
                    "pg_stat_statements.track = all\n"
                    "#wal_buffers = 1GB\n"
                    "shared_buffers = 128MB\n"
                    "wal_buffers = -1\n"
                    "huge_pages = try\n"
                    "synchronous_commit = 'off'\n",
                    "");
    assert_setting(*state, SETTING_WAL_BUFFERS, "4MB");
    assert_setting(*state, SETTING_HUGE_PAGES, "off");
    assert_setting(*state, SETTING_SYNCHRONOUS_COMMIT, "off");
    assert_true(has_note(*state, "huge_pages = try is taken as off"));
    assert_true(has_note(*state, "passed over listen_addresses and other settings"));
}

static void a_tiny_ring_is_raised_as_in_the_server(void **state)
{
    assert_resolves(*state, "wal_buffers = 0\n", "");
    assert_setting(*state, SETTING_WAL_BUFFERS, "32kB");
    assert_resolves(*state, "wal_buffers = 16kB\n", "");
    assert_setting(*state, SETTING_WAL_BUFFERS, "32kB");
    assert_true(has_note(*state, "under 32kB is raised"));
    assert_resolves(*state, "wal_buffers = 4\n", "");
    assert_setting(*state, SETTING_WAL_BUFFERS, "32kB");
    assert_false(has_note(*state, "under 32kB is raised"));
    assert_refused(*state, "wal_buffers = -2\n", "", "must be -1, or from 0");
}

static void sections_apply_to_their_own_machine_or_workload(void **state)
{
    static const char fit[] = "format_version = 1\n"
                              "core_speed = 0.5\n"
                              "[machine 1x32x2]\n"
                              "core_speed = 2\n"
                              "[ Machine  'EPYC-7763' ]  # a preset\n"
                              "core_speed = 3\n"
                              "[uncertainty]\n"
                              "cost = core_speed 2 0.1 1x32x2\n"
                              "locks = 1\n"
                              "[workload message]\n"
                              "statement_cycles = 5000\n";

    assert_resolves(*state, fit, "machine=64 workload=message");
    assert_setting(*state, SETTING_CORE_SPEED, "2");
    assert_setting(*state, SETTING_STATEMENT_CYCLES, "5000");
    assert_setting(*state, SETTING_LOCKS, "8");
    assert_false(has_note(*state, "no section"));

    assert_resolves(*state, fit, "machine=epyc-7763");
    assert_setting(*state, SETTING_CORE_SPEED, "3");
    assert_true(has_note(*state, "s.conf has no section for the workload tpcb"));

    assert_resolves(*state, fit, "");
    assert_setting(*state, SETTING_CORE_SPEED, "0.5");
    assert_true(has_note(*state, "no section for the machine 1x8x2"));
}

static void mistakes_name_their_line_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"\n# note\nwal_bufers = 1GB",
         "s.conf:3: unknown setting \"wal_bufers\"; did you mean \"wal_buffers\"?"},
        {"clients = 4\nbanana = 1", "s.conf:2: unknown setting \"banana\""},
        {"work_men = 4MB", "did you mean \"work_mem\"?"},
        {"format_verison = 1", "did you mean \"format_version\"?"},
        {"lokcs 16\nclients = 4", "s.conf:1: unknown setting \"lokcs\""},
        {"fsycn off\nclients = 4", "s.conf:1: unknown setting \"fsycn\""},
        {"locks = 8\nand so on", "s.conf:2: expected \"name = value\", not \"and so on\""},
        {"clients,tps\n4,100\n", "s.conf:1: expected \"name = value\""},
        {"locks,16\nclients = 4\n", "s.conf:1: expected \"name = value\""},
        {"= 8", "s.conf:1: expected"},
        {"locks", "s.conf:1: locks needs a value"},
        {"machine = ''", "s.conf:1: machine needs a value"},
        {"format_version = 2\nnew_thing = 1", "s.conf:1: format_version 2 needs a newer walsim"},
        {"[machine]", "s.conf:1: the section needs a name"},
        {"[machine 2x2x2", "must end with ]"},
        {"[server a]", "unknown section \"server\""},
        {"[machine 2]\nworkload = tpcb", "s.conf:2: workload must be set above the first section"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_refused(*state, cases[i][0], "", cases[i][1]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_form_gives_the_same_scenario),
        FIXTURE_TEST(other_numbers_settle_a_separator),
        FIXTURE_TEST(a_postgresql_conf_is_a_scenario),
        FIXTURE_TEST(a_tiny_ring_is_raised_as_in_the_server),
        FIXTURE_TEST(sections_apply_to_their_own_machine_or_workload),
        FIXTURE_TEST(mistakes_name_their_line_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
