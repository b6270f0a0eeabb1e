#include "tests/input/fixture.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/runs/runs.h"

/* Each holds the same two rows. */
static const char *const dialects[] = {
    "clients,locks,wal_buffers,tps\n80,8,16MB,2788.5\n1024,128,1.5GB,1543\n",
    "clients;locks;wal_buffers;tps\n80;8;16MB;2788,5\n1024;128;1,5GB;1543\n",
    "sep=;\nclients;locks;wal_buffers;tps\n80;8;16MB;2.788,5\n1.024;128;1,5 GB;1.543\n",
    "clients\tlocks\twal_buffers\ttps\n80\t8\t16MB\t2,788.5\n1,024\t128\t1.5GB\t1,543\n",
    "clients,locks,wal_buffers,tps\n80,8,16MB,\"2,788.5\"\n\"1,024\",128,1.5GB,\"1,543\"\n",
    "clients;locks;wal_buffers;tps\n80;8;16MB;2\u00a0788,5\n1 024;128;1536MB;1'543\n",
    "\ufeffClients, NUM_XLOGINSERT_LOCKS , WAL Buffers,TPS\r\n\r\n 80 ,8,16MB,2788.5\r\n,,,\r\n"
    "1024,128,1.5GB,1.543e3",
    "Runs by clients, locks\n2025-01-16\n\nclients,wal_insert_locks,wal_buffers (MB),tps,,\n"
    "80,8,16,2788.5,,\n# again\n1024.0,128,1536,1543,,\nSource: my notes\n",
    "| clients | locks | `wal_buffers` | tps |\n|--:|--:|:-:|---|\n| 80 | 8 | 16MB | **2788.5** |\n"
    "| 1024 | 128 | 1.5GB | 1543 |\n",
    "> Here they are:\n>\n>  clients | locks | wal_buffers | tps\n> ---------+-------+---+----\n"
    ">       80 |     8 | 16MB | 2788.5\n>     1024 |   128 | 1.5GB | 1543\n> (2 "
    "rows)\n\nRegards\n",
    "clients \u2502 locks \u2502 wal_buffers \u2502 tps\n\u2500\u2500\u253c\u2500\n"
    "80 \u2502 8 \u2502 16MB \u2502 2788.5\n1024 \u2502 128 \u2502 1.5GB \u2502 1543\n",
    "clients  locks  wal_buffers     tps\n     80      8         16MB  2788.5\n"
    "   1024    128        1.5GB    1543\n",
    "#,clients,locks,wal_buffers,tps,remark\n1,80,8,16MB,2788.5,\"two,\nlines\"\n"
    "#,clients,locks,wal_buffers,tps,remark\n2,1024,128,1.5GB,1543,\n",
    "clients,locks,wal_buffers,tps,heat\n,,,,(C)\n80,8,16MB,2788.5,70\n1024,128,1.5GB,1543,71\n"
    "Total,136,,4331.5,141\n",
};

static bool read_text(fixture_t *fixture, const char *text, runs_mode_t mode, runs_t *runs)
{
    write_file("r.csv", text);
    return runs_read("r.csv", NULL, mode, runs, &fixture->notes, &fixture->failure);
}

static runs_t must_read(fixture_t *fixture, const char *text)
{
    runs_t runs;

    if (!read_text(fixture, text, RUNS_WITH_MEASUREMENTS, &runs))
        assert_string_equal(fixture->failure.message, text);
    return runs;
}

static void assert_row(const run_t *run, double clients, double locks, double ring, double tps)
{
    assert_int_equal(run->settings.count, 3);
    assert_true(layer_find(&run->settings, SETTING_CLIENTS)->value == clients);
    assert_true(layer_find(&run->settings, SETTING_LOCKS)->value == locks);
    assert_true(layer_find(&run->settings, SETTING_WAL_BUFFERS)->value == ring);
    assert_true(run->metric[METRIC_TPS] == tps);
}

static void every_dialect_gives_the_clean_rows(void **state)
{
    for (size_t i = 0; i < COUNT_OF(dialects); i++) {
        runs_t runs = must_read(*state, dialects[i]);

        assert_int_equal(runs.row_count, 2);
        assert_row(&runs.rows[0], 80, 8, 16 * MEGABYTE, 2788.5);
        assert_row(&runs.rows[1], 1024, 128, 1.5 * GIGABYTE, 1543);
        runs_free(&runs);
    }
}

static void other_figures_settle_a_doubtful_one(void **state)
{
    static const struct {
        const char *text;
        double tps;
    } cases[] = {
        {"locks,tps\n8,1.543\n", 1.543},
        {"locks;tps\n8;1,543\n8;12,5\n", 1.543},
        {"locks;tps;cpu_busy\n8;1,543;0,5\n", 1.543},
        {"locks;tps;cpu_busy\n8;1,543;0.5\n", 1543},
        {"clients|tps\n1,024|1,543\n", 1543},
        {"tps\n1,543\n1,234,567\n", 1543},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        runs_t runs = must_read(*state, cases[i].text);

        assert_true(runs.rows[0].metric[METRIC_TPS] == cases[i].tps);
        runs_free(&runs);
    }
}

static void bad_files_name_the_line_and_the_cause(void **state)
{
    static const char *const cases[][2] = {
        {"locks;tps\n8;1,543\n", "r.csv:2: tps: \"1,543\" is ambiguous"},
        {"locks;tps\n8;1.543\n", "r.csv:2: tps: \"1.543\" is ambiguous"},
        {"locks,tps\n8,1,543\n", "r.csv:2: 3 cells, but the header has 2"},
        {"clients,locks,tps\n8,8,5\n\n8,8\n", "r.csv:4: 2 cells, but the header has 3"},
        {"locks,tps\n8,fast\n", "r.csv:2: tps"},
        {"locks,tps\n8,-5\n", "r.csv:2: tps"},
        {"locks,tps\n0,5\n", "r.csv:2: locks"},
        {"tps,cpu_busy\n8,50\n", "r.csv:2: cpu_busy"},
        {"locks,tps\n8,\"5\n8,6\n", "r.csv:2: a quotation mark is never closed"},
        {"locks,wal_insert_locks\n8,8\n", "r.csv:1: two columns give locks"},
        {"cleints,tps\n8,5\n", "did you mean \"clients\"?"},
        {"locks,tps\n8,5\nclients,tps\n4,6\n", "r.csv:3:"},
        {"locks,tps\n", "r.csv:1: no rows"},
        {"8,1543\n", "r.csv:1: no header"},
        {"My runs\n\nconns;speed\n8;1543\n",
         "r.csv:3: no column is known: found \"conns\", \"speed\""},
        {"| cleints | speed |\n|--|--|\n| 8 | 1543 |\n", "measured; did you mean \"clients\"?"},
        {" \n", "r.csv: the file is empty"},
    };
    fixture_t *fixture = *state;
    runs_t runs;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_false(read_text(fixture, cases[i][0], RUNS_WITH_MEASUREMENTS, &runs));
        assert_contains(fixture->failure.message, cases[i][1]);
        assert_int_equal(fixture->failure.kind, FAILURE_INPUT);
    }
}

static void columns_may_be_unknown_empty_or_percentages(void **state)
{
    runs_t runs = must_read(*state, "host_name,locks,tps,tps_max,wait_wal_insert,tps_low\n"
                                    "db1,,5,N/A,25%,4\n");

    assert_true(has_note(*state, "r.csv:1: ignoring the unknown column \"host_name\""));
    assert_false(has_note(*state, "tps_low"));
    assert_int_equal(runs.rows[0].settings.count, 0);
    assert_true(isnan(runs.rows[0].tps_max));
    assert_true(runs.rows[0].metric[metric_of_wait(WAIT_WAL_INSERT)] == 0.25);
    runs_free(&runs);
}

static void settings_only_reads_no_measurement(void **state)
{
    runs_t runs;

    assert_true(read_text(*state, "locks,tps\n8,fast\n4,12\n", RUNS_SETTINGS_ONLY, &runs));
    assert_int_equal(runs.row_count, 2);
    assert_true(isnan(runs.rows[1].metric[METRIC_TPS]));
    runs_free(&runs);
}

static void a_large_file_is_read_whole(void **state)
{
    fixture_t *fixture = *state;
    FILE *stream = fopen("r.csv", "w");
    runs_t runs;

    assert_non_null(stream);
    fputs("locks,tps\n", stream);
    for (int i = 1; i <= 100000; i++)
        fprintf(stream, "8,%d\n", i);
    assert_int_equal(fclose(stream), 0);
    assert_true(runs_read("r.csv", NULL, RUNS_WITH_MEASUREMENTS, &runs, NULL, &fixture->failure));
    assert_int_equal(runs.row_count, 100000);
    assert_int_equal(runs.rows[99999].line, 100001);
    assert_true(runs.rows[99999].metric[METRIC_TPS] == 100000);
    runs_free(&runs);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_dialect_gives_the_clean_rows),
        FIXTURE_TEST(other_figures_settle_a_doubtful_one),
        FIXTURE_TEST(bad_files_name_the_line_and_the_cause),
        FIXTURE_TEST(columns_may_be_unknown_empty_or_percentages),
        FIXTURE_TEST(settings_only_reads_no_measurement),
        FIXTURE_TEST(a_large_file_is_read_whole),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
