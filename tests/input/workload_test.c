/* Workload files and their expressions. */
#include "formats/presets.h"
#include "tests/input/fixture.h"

#include <stdio.h>

/* The catalog reads a file once, so each text needs a new one. */
static void replace_workload(fixture_t *fixture, const char *text)
{
    write_file("w", text);
    catalog_close(fixture->catalog);
    fixture->catalog = catalog_of_files(TEST_DATA_DIR, NULL, &fixture->notes, &fixture->failure);
    assert_non_null(fixture->catalog);
}

static void load(fixture_t *fixture, const char *text, const char *settings, workload_t *workload)
{
    replace_workload(fixture, text);
    assert_resolves(fixture, settings, "workload=w");
    assert_true(scenario_workload(&fixture->scenario, workload, &fixture->failure));
}

static void a_script_becomes_steps(void **state)
{
    static const step_t expected[] = {
        {STEP_ROUND_TRIP, 1, NO_TABLE, 0, PICK_RANDOM, 0},
        {STEP_REPEAT, 7, NO_TABLE, 4, PICK_RANDOM, 0},
        {STEP_LOCK_ROW, 0, 1, 0, PICK_RANDOM, 0},
        {STEP_SOMETIMES, 0.25, NO_TABLE, 1, PICK_RANDOM, 0},
        {STEP_INSERT, 164, 0, 0, PICK_RANDOM, 0},
        {STEP_INSERT, 24 + 5 + 256, NO_TABLE, 0, PICK_RANDOM, 0},
        {STEP_COMPUTE, 2000, NO_TABLE, 0, PICK_RANDOM, 0},
        {STEP_COMMIT, 0, NO_TABLE, 0, PICK_RANDOM, 0},
    };
    workload_t workload;

    load(*state,
         "description = It's a test\nrows = 3\nscale = 5\n"
         "table big rows=(1000 * scale) pages=scale / 2\n"
         "TABLE small pages=0\n"
         "Round_Trip  # a comment\n"
         "repeat rows\n"
         "\tlock-row small\n"
         "  sometimes 25%\n"
         "    insert page=big bytes = 64 + row_bytes\n"
         "  end\n"
         "  insert data=256\n"
         "end\n"
         "compute 2 * row_cycles\n"
         "commit\n",
         "rows = 7", &workload);

    assert_int_equal(workload.step_count, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(workload.steps[i].kind, expected[i].kind);
        assert_true(workload.steps[i].amount == expected[i].amount);
        assert_int_equal(workload.steps[i].table, expected[i].table);
        assert_int_equal(workload.steps[i].body, expected[i].body);
    }
    assert_int_equal(workload.table_count, 2);
    assert_true(workload.tables[0].rows == 5000 && workload.tables[0].pages == 3);
    assert_true(workload.tables[1].rows == 1 && workload.tables[1].pages == 1);
}

static void declarations_give_pages_and_index_levels(void **state)
{
    workload_t workload;

    load(*state,
         "table t rows=200000 row-bytes=216 copies=8\n"
         "index first on=t ends=1\n"
         "table hot rows=20 pages=5 row-bytes=32\n"
         "index second on=t pages=1\n"
         "select t\ncommit\n",
         "", &workload);

    const table_t *tables = workload.tables;
    assert_true(tables[0].pages == 8 * 5406 && tables[0].room == 0); /* 37 rows in a page */
    assert_true(tables[2].room == 199);                              /* 0.9 * 226 - 4 */
    assert_int_equal(tables[0].next_index, 1);
    assert_int_equal(tables[1].next_index, 3);
    assert_int_equal(tables[3].above, NO_TABLE);

    const table_t *inner = &tables[tables[1].above];
    assert_true(tables[1].pages == 8 * 547 && tables[1].ends == 8 && inner->pages == 8 * 2);
    assert_true(tables[inner->above].pages == 8 && tables[inner->above].above == NO_TABLE);
}

static void expressions_follow_arithmetic(void **state)
{
    static const struct {
        const char *text;
        int expected;
    } cases[] = {
        {"2 + 3 * 4", 14},        {"(2 + 3) * 4", 20},    {"20 - 5 - 3", 12},
        {"24 / 4 / 2", 3},        {"rows-1", 99},         {"10 - -2", 12},
        {"1e-2 * 1e+3", 10},      {"0,5 * rows", 50},     {"2kB + 1", 2049},
        {"min(3,5)", 3},          {"max(3, rows)", 100},  {"ceil(1.2) + floor(1.8)", 3},
        {"log2(8) * sqrt(4)", 6}, {"10 + 5 * fsync", 15},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[128];
        workload_t workload;
        (void)snprintf(text, sizeof text, "compute %s", cases[i].text);
        load(*state, text, NULL, &workload);
        assert_float_equal(workload.steps[0].amount, cases[i].expected, 1e-6);
    }
}

static void steps_follow_the_present_values(void **state)
{
    fixture_t *fixture = *state;
    workload_t workload;

    load(fixture, "compute row_cycles", NULL, &workload);
    fixture->scenario.value[SETTING_ROW_CYCLES] = 77;
    assert_true(scenario_workload(&fixture->scenario, &workload, &fixture->failure));
    assert_true(workload.steps[0].amount == 77);
    assert_true(script_uses(fixture->scenario.script, SETTING_ROW_CYCLES));
    assert_false(script_uses(fixture->scenario.script, SETTING_BYTE_CYCLES));
}

static void mistakes_name_their_line_and_cause(void **state)
{
    static const char *const cases[][2] = {
        {"rows = 5\n", "w: the workload has no steps"},
        {"snapshot\ncomit", "w:2: unknown step \"comit\"; did you mean \"commit\"?"},
        {"new-step\nformat_version = 2", "w:2: format_version 2 needs a newer walsim"},
        {"machine = 4\nsnapshot", "w:1: a workload file cannot set machine"},
        {"compute", "w:1: something is missing: write compute CYCLES"},
        {"compute 1 2", "unexpected \"2\""},
        {"compute row_cyles", "did you mean \"row_cycles\"?"},
        {"compute machine", "machine is not a number"},
        {"compute (1 + 2", "expected \")\" at the end of the line"},
        {"compute 1 + * 2", "at \"* 2\""},
        {"compute min(1)", "a second argument"},
        {"compute cel(1)", "did you mean \"ceil\"?"},
        {"compute 1,500", "ambiguous"},
        {"compute 1 / (rows - 100)", "w:1: compute comes to no finite number"},
        {"compute max(5, 1 / 0)", "no finite number"},
        {"compute ((((((((((((((((((((((((((((((((((1", "nest more than 32 deep"},
        {"insert size=64", "unexpected \"size=64\": write insert bytes=SIZE"},
        {"insert bytes=64 data=8", "unexpected \"data=8\""},
        {"insert bytes=8", "w:1: bytes comes to 8, but must be from 24 to"},
        {"table heap pages=4\nread-page haep", "w:2: no table \"haep\" is declared above; did"},
        {"table t rows=1\ntable t rows=2", "declared twice"},
        {"index i pages=3", "w:1: something is missing: write index NAME on=TABLE"},
        {"sequence s\nindex i on=s", "w:2: \"s\" is declared with \"sequence\", but a table is"},
        {"table t rows=1\nnext-value t", "but a sequence is needed"},
        {"table t rows=1 ends=2", "unexpected \"ends=2\""},
        {"table t rows=1\nupdate t", "w:2: something is missing: write update TABLE"},
        {"table t rows=1\nselect t", "w:2: select takes locks, but no commit"},
        {"table t rows=1 row-bytes=9kB\nsnapshot", "w:1: row-bytes comes to 9216"},
        {"table t", "something is missing"},
        {"table t rows=-1\nsnapshot", "w:1: the table's size comes to -1"},
        {"snapshot\nsometimes 2\nsnapshot\nend", "w:2: sometimes comes to 2"},
        {"snapshot\nrepeat 2\nsnapshot", "w:2: the repeat block has no \"end\""},
        {"repeat 2\nend", "w:2: the repeat block has no steps"},
        {"snapshot\nend", "w:2: there is no block"},
        {"commit", "could take no time"},
        {"compute 0", "could take no time"},
        {"repeat 0\nsnapshot\nend", "could take no time"},
        {"sometimes 0.9\nsnapshot\nend", "could take no time"},
        {"snapshot\nrepeat 1e9\nrepeat 1e9\ncommit\nend\nend", "could run 1e+18 steps"},
        {"snapshot\nassign-xid", "w:2: assign-xid takes a transaction ID, but no commit"},
        {"snapshot\nassign-xid\nsometimes 0.5\ncommit\nend", "no commit is sure to follow"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        replace_workload(*state, cases[i][0]);
        assert_refused(*state, NULL, "workload=w", cases[i][1]);
    }
}

static void assert_too_many(fixture_t *fixture, const char *word, const char *rest, int most)
{
    char text[8192] = "";
    char expected[32];
    size_t length = 0;

    for (int i = 0; i <= most; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s %d%s\n", word, i, rest);
    (void)snprintf(expected, sizeof expected, "at most %d", most);
    replace_workload(fixture, text);
    assert_refused(fixture, NULL, "workload=w", expected);
}

static void the_models_limits_are_kept(void **state)
{
    assert_too_many(*state, "compute", "", WORKLOAD_MAX_STEPS);
    assert_too_many(*state, "repeat", "", WORKLOAD_MAX_DEPTH);
    assert_too_many(*state, "table", " rows=1", WORKLOAD_MAX_DECLARED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_script_becomes_steps),
        FIXTURE_TEST(declarations_give_pages_and_index_levels),
        FIXTURE_TEST(expressions_follow_arithmetic),
        FIXTURE_TEST(steps_follow_the_present_values),
        FIXTURE_TEST(mistakes_name_their_line_and_cause),
        FIXTURE_TEST(the_models_limits_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
