/* The table writer, byte for byte. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>
#undef fail

#include "api/columns.h"
#include "base/io/table_file.h"
#include "render/view.h"

static void expect_printed(const walsim_table_t *table, format_t format, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);
    failure_t failure;

    if (format_is_for_people(format))
        assert_true(write_view(table, format, stream));
    else
        assert_true(
            table_write(table, format == FORMAT_CSV ? TABLE_CSV : TABLE_JSON, stream, &failure));
    fclose(stream);
    assert_string_equal(text, expected);
    free(text);
}

static void expect_written(const walsim_table_t *table, table_format_t format, const char *expected)
{
    char *text = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&text, &length);

    assert_true(table_write(table, format, stream, &(failure_t){0}));
    fclose(stream);
    assert_string_equal(text, expected);
    free(text);
}

static void expect_spelled(cell_t cell, const char *for_programs, const char *for_people)
{
    assert_string_equal(cell_for_programs(cell).text, for_programs);
    assert_string_equal(cell_for_people(cell).text, for_people);
}

static void numbers_have_two_spellings(void **state)
{
    (void)state;
    expect_spelled(cell_number(1048668.495), "1048668", "1,048,668");
    expect_spelled(cell_number(-123456.7), "-123457", "-123,457");
    expect_spelled(cell_number(12.3456789), "12.3457", "12.3");
    expect_spelled(cell_number(0.000012345678), "0.0000123457", "0.0000123");
    expect_spelled(cell_number(100), "100", "100");
    expect_spelled(cell_number(-0.0), "0", "0");
    expect_spelled(cell_number(1e300), "1.0000000000000001e+300", "1.0000000000000001e+300");
    expect_spelled(cell_exact(12345.678), "12345.678", "12345.678");
    expect_spelled(cell_fixed(-0.01, 1), "-0.01", "0.0");
    expect_spelled(cell_share(0.126), "0.126", "13%");
    expect_spelled(cell_gain(0.126), "0.126", "+13%");
    expect_spelled(cell_gain(-0.001), "-0.001", "0%");
    expect_spelled(cell_flag(true), "true", "yes");
    expect_spelled(cell_number(NAN), "", "");
    expect_spelled(cell_gain(INFINITY), "", "");
}

static void settings_are_spelled_as_in_runs_files(void **state)
{
    (void)state;
    expect_spelled(cell_value(SETTING_WAL_BUFFERS, 16 * MEGABYTE), "16MB", "16MB");
    expect_spelled(cell_value(SETTING_MESSAGE_BYTES, MEGABYTE), "1048576", "1MB");
    expect_spelled(cell_value(SETTING_FSYNC, 0), "off", "off");
    expect_spelled(cell_value(SETTING_CLIENTS, 4096), "4096", "4096");
}

static void one_table_prints_in_four_formats(void **state)
{
    static const shown_t shown[] = {{"name", "who"}, {"tps", "TPS"}, {"none", "left out"}, {0}};
    walsim_table_t table = {0};
    walsim_table_t view = {0};

    (void)state;
    table_add_row(&table);
    table_put(&table, "name", cell_text("Zo\u00eb"));
    table_put(&table, "tps", cell_number(1234.5678));
    table_put(&table, "tied", cell_flag(false));
    table_add_row(&table);
    table_put(&table, "name", cell_text("a|b"));
    for (size_t row = 0; row < 2; row++) {
        table_add_row(&view);
        view_put(&view, &table, row, shown);
    }
    table_put(&view, "note", cell_text("late"));

    expect_printed(&table, FORMAT_CSV, "name,tps,tied\nZo\u00eb,1234.57,false\na|b,,\n");
    expect_printed(&table, FORMAT_JSON,
                   "[\n  {\"name\": \"Zo\u00eb\", \"tps\": 1234.57, \"tied\": false},\n"
                   "  {\"name\": \"a|b\", \"tps\": null, \"tied\": null}\n]\n");
    expect_written(&table, TABLE_SPARSE_JSON,
                   "[\n  {\"name\": \"Zo\u00eb\", \"tps\": 1234.57, \"tied\": false},\n"
                   "  {\"name\": \"a|b\"}\n]\n");
    expect_printed(&view, FORMAT_TABLE,
                   "who    TPS  note\n"
                   "---  -----  ----\n"
                   "Zo\u00eb  1,235\n"
                   "a|b         late\n");
    expect_printed(&view, FORMAT_MARKDOWN,
                   "| who  |   TPS | note |\n"
                   "|------|------:|------|\n"
                   "| Zo\u00eb  | 1,235 |      |\n"
                   "| a\\|b |       | late |\n");
    table_free(&table);
    table_free(&view);
}

static void expect_text(const char *text, format_t format, const char *expected)
{
    walsim_table_t table = {0};
    table_add_row(&table);
    table_put(&table, "x", cell_text(text));
    expect_printed(&table, format, expected);
    table_free(&table);
}

static void text_stays_text(void **state)
{
    (void)state;
    expect_text("=1+1", FORMAT_CSV, "x\n'=1+1\n");
    expect_text("@SUM(A1,A2)", FORMAT_CSV, "x\n\"'@SUM(A1,A2)\"\n");
    expect_text("say \"hi\"\n", FORMAT_CSV, "x\n\"say \"\"hi\"\"\n\"\n");
    expect_text("=\"\\\n", FORMAT_JSON, "[\n  {\"x\": \"=\\\"\\\\\\n\"}\n]\n");
    expect_text("caf\xe9", FORMAT_JSON, "[\n  {\"x\": \"caf\u00e9\"}\n]\n");
    expect_text("<b>_a_b", FORMAT_MARKDOWN, "| x          |\n|------------|\n| \\<b\\>\\_a_b |\n");
    expect_text("a\033\nb", FORMAT_TABLE, "x\n----\na  b\n");
}

static void streamed_csv_has_one_header(void **state)
{
    walsim_table_t table = {0};

    (void)state;
    table_add_row(&table);
    table_put(&table, "n", cell_exact(-1));
    expect_written(&table, TABLE_CSV, "n\n-1\n");
    table_clear(&table);
    expect_written(&table, TABLE_CSV_ROWS, "");
    table_add_row(&table);
    table_put(&table, "n", cell_exact(0));
    expect_written(&table, TABLE_CSV_ROWS, "0\n");
    table_free(&table);
}

static void a_wide_table_wraps_its_phrases(void **state)
{
    walsim_table_t table = {0};

    (void)state;
    table_add_row(&table);
    table_put(&table, "name",
              cell_text("a-name-that-has-no-space-in-it-and-so-cannot-be-wrapped-at-all"));
    table_put(&table, "spare", cell_exact(1));
    table_put(&table, "meaning", cell_text("one two three four five"));
    view_drop_if_wide(&table, "spare");
    expect_printed(&table, FORMAT_TABLE,
                   "name                                                            meaning\n"
                   "--------------------------------------------------------------  "
                   "---------------\n"
                   "a-name-that-has-no-space-in-it-and-so-cannot-be-wrapped-at-all  one two three\n"
                   "                                                                four five\n");
    table_free(&table);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_two_spellings),
        cmocka_unit_test(settings_are_spelled_as_in_runs_files),
        cmocka_unit_test(one_table_prints_in_four_formats),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(streamed_csv_has_one_header),
        cmocka_unit_test(a_wide_table_wraps_its_phrases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
