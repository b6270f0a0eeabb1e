#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#undef fail /* the library has a function of this name */

#include <glib.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io/text_file.h"
#include "calibrate/measure/append.h"
#include "calibrate/measure/scratch.h"

typedef struct {
    path_t directory;
    path_t file;
    run_t run;
} fixture_t;

static int set_up(void **state)
{
    fixture_t *fixture = *state;
    failure_t failure;
    const place_t place = {"test", 0};
    fixture->run = run_empty(0);
    fixture->run.metric[METRIC_TPS] = 1543.25;
    if (!scratch_create(&fixture->directory, scratch_parent(false), &failure) ||
        !layer_add(&fixture->run.settings, SETTING_CLIENTS, "4", place, &failure))
        return 1;
    fixture->file = path_in(fixture->directory.text, "runs.csv");
    return 0;
}

static int tear_down(void **state)
{
    fixture_t *fixture = *state;
    layer_free(&fixture->run.settings);
    scratch_remove(&fixture->directory, NULL);
    return 0;
}

static void put(const fixture_t *fixture, const char *content)
{
    FILE *stream = fopen(fixture->file.text, "w");
    assert_non_null(stream);
    fputs(content, stream);
    fclose(stream);
}

static void assert_holds(const fixture_t *fixture, const char *expected)
{
    text_t text;
    failure_t failure;
    assert_true(text_read(fixture->file.text, NULL, &text, &failure));
    assert_string_equal(text.bytes, expected);
    text_free(&text);
}

static void assert_appends(const fixture_t *fixture, const char *before, const char *after)
{
    failure_t failure;
    put(fixture, before);
    assert_true(append_check(fixture->file.text, NULL, &failure));
    assert_true(append_run(fixture->file.text, NULL, &fixture->run, &failure));
    assert_holds(fixture, after);
    assert_true(append_check(fixture->file.text, NULL, &failure));
}

static void starts_a_table(void **state)
{
    assert_appends(*state, "\n", "clients,tps\n4,1543.25\n");
    assert_appends(*state, "clients,tps", "clients,tps\n4,1543.25\n");
}

static void follows_the_files_columns(void **state)
{
    assert_appends(*state, "TPS,locks,note,Clients\r\n9,8,x,1",
                   "TPS,locks,note,Clients\n9,8,x,1\n1543.25,,,4\n");
}

static void fills_a_column_that_stands_in(void **state)
{
    assert_appends(*state, "locks,connections,avg_tps\n8,1,900\n",
                   "locks,connections,avg_tps\n8,1,900\n,4,1543.25\n");
}

static void adds_columns_and_keeps_all_else(void **state)
{
    assert_appends(*state, "# Monday\nnote,tps\n\"two\nlines\",9\n\n# later\nnote,tps\nb,7\n",
                   "# Monday\nnote,tps,clients\n\"two\nlines\",9,\n\n# later\nnote,tps,clients\n"
                   "b,7,\n,1543.25,4\n");
}

static void keeps_the_delimiter_and_the_decimal_mark(void **state)
{
    assert_appends(*state, "locks;tps\n8;9,5\n", "locks;tps;clients\n8;9,5;\n;1543,25;4\n");
    assert_appends(*state, "tps\tclients\n9.5\t1\n", "tps\tclients\n9.5\t1\n1543.25\t4\n");
}

static void spells_names_and_units_so_that_they_read_back(void **state)
{
    fixture_t *fixture = *state;
    failure_t failure;
    layer_t *settings = &fixture->run.settings;
    assert_true(layer_add(settings, SETTING_WORKLOAD, "a,\"b\".workload", (place_t){0}, &failure));
    assert_true(layer_add(settings, SETTING_MESSAGE_BYTES, "100", (place_t){0}, &failure));
    assert_appends(fixture, "message_bytes (kB),tps\n",
                   "message_bytes (kB),tps,clients,workload\n"
                   "100B,1543.25,4,\"a,\"\"b\"\".workload\"\n");
}

static void leaves_other_files_alone(void **state)
{
    static const char *const others[] = {"Dear all,\n", "clients,tps\n1,2,3\n",
                                         "| clients | tps |\n| 1 | 2 |\n"};
    const fixture_t *fixture = *state;
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        failure_t failure;
        put(fixture, others[i]);
        assert_false(append_run(fixture->file.text, NULL, &fixture->run, &failure));
        assert_int_equal(failure.kind, FAILURE_INPUT);
        assert_non_null(strstr(failure.message, "runs.csv:"));
        assert_holds(fixture, others[i]);
    }
}

/* The second row meets the file in UTF-8, and must not decode it again. */
static void assert_converts(const fixture_t *fixture, const char *written_in, const char *told)
{
    failure_t failure;
    gsize length = 0;
    g_autofree char *bytes = g_convert("note,clients,tps\r\n50\u00B5s,1,9\r\n", -1, written_in,
                                       "UTF-8", NULL, &length, NULL);
    assert_true(g_file_set_contents(fixture->file.text, bytes, (gssize)length, NULL));
    if (told != NULL) {
        assert_false(append_run(fixture->file.text, NULL, &fixture->run, &failure));
        assert_non_null(strstr(failure.message, "--encoding"));
    }
    assert_true(append_check(fixture->file.text, told, &failure));
    assert_true(append_run(fixture->file.text, told, &fixture->run, &failure));
    assert_true(append_run(fixture->file.text, told, &fixture->run, &failure));
    assert_holds(fixture, "note,clients,tps\n50\u00B5s,1,9\n,4,1543.25\n,4,1543.25\n");
}

static void turns_other_encodings_into_utf8(void **state)
{
    assert_converts(*state, "UTF-16", NULL); /* with a mark */
    assert_converts(*state, "UTF-16LE", "UTF-16LE");
    assert_converts(*state, "WINDOWS-1252", "windows-1252");
}

static void stays_utf8_whatever_a_file_is_called(void **state)
{
    fixture_t *fixture = *state;
    failure_t failure;
    assert_true(layer_add(&fixture->run.settings, SETTING_WORKLOAD, "\xB5.workload", (place_t){0},
                          &failure));
    assert_appends(fixture, "", "clients,workload,tps\n4,\uFFFD.workload,1543.25\n");
}

static void loses_no_row_of_two_writers(void **state)
{
    const fixture_t *fixture = *state;
    failure_t failure;
    runs_t runs;
    const pid_t other = fork();
    for (int i = 0; i < 10; i++)
        (void)append_run(fixture->file.text, NULL, &fixture->run, &failure);
    if (other == 0)
        _exit(0);
    assert_int_equal(waitpid(other, NULL, 0), other);
    assert_true(runs_read(fixture->file.text, NULL, RUNS_WITH_MEASUREMENTS, &runs, NULL, &failure));
    assert_int_equal(runs.row_count, 20);
    runs_free(&runs);
}

int main(void)
{
    fixture_t fixture;
#define TEST(name) cmocka_unit_test_prestate_setup_teardown(name, set_up, tear_down, &fixture)
    const struct CMUnitTest tests[] = {
        TEST(starts_a_table),
        TEST(follows_the_files_columns),
        TEST(fills_a_column_that_stands_in),
        TEST(adds_columns_and_keeps_all_else),
        TEST(keeps_the_delimiter_and_the_decimal_mark),
        TEST(spells_names_and_units_so_that_they_read_back),
        TEST(leaves_other_files_alone),
        TEST(turns_other_encodings_into_utf8),
        TEST(stays_utf8_whatever_a_file_is_called),
        TEST(loses_no_row_of_two_writers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
