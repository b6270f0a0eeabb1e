/* Works out the sizes of a workload's tables, and the levels of its indexes. */
#include <math.h>

#include "scenario/script.h"

#define LARGEST_TABLE 1e15
#define STEEPEST_SKEW 10.0 /* the first row then gets all but a thousandth of the accesses */
#define MOST_VERSIONS 1e6
#define USABLE_IN_PAGE 8168.0
#define LINE_POINTER 4.0
#define PRUNED_FROM 0.9        /* a page this full is pruned, as in heap_page_prune_opt */
#define ENTRIES_PER_LEAF 366.0 /* integer keys, with the default fillfactor of 90 */

static bool work_out_sizes(const script_table_t *from, const scenario_t *scenario,
                           double sizes[SIZE_COUNT], failure_t *failure)
{
    static const struct {
        const char *name;
        parameter_t limits;
    } kinds[SIZE_COUNT] = {
        [SIZE_ROWS] = {"the table's size", {.max = LARGEST_TABLE}},
        [SIZE_PAGES] = {"the table's size", {.max = LARGEST_TABLE}},
        [SIZE_ROW_BYTES] = {"row-bytes", {.min = 24, .max = USABLE_IN_PAGE - LINE_POINTER}},
        [SIZE_COPIES] = {"copies", {.min = 1, .max = LARGEST_TABLE}},
        [SIZE_ENDS] = {"ends", {.max = LARGEST_TABLE}},
        [SIZE_HOT_ROWS] = {"hot-rows", {.min = 1, .max = LARGEST_TABLE}},
        [SIZE_HOT_SHARE] = {"hot-share", {.max = 1}},
        [SIZE_PRUNE_EVERY] = {"prune-every", {.min = 1, .max = MOST_VERSIONS}},
        [SIZE_SKEW] = {"skew", {.max = STEEPEST_SKEW}},
    };

    for (table_size_t size = 0; size < SIZE_COUNT; size++) {
        sizes[size] = NAN;
        if (from->sizes[size] != NULL &&
            !script_work_out(from->sizes[size], scenario, kinds[size].name, &kinds[size].limits,
                             &sizes[size], failure))
            return fail_at_place(failure, from->place);
    }
    return true;
}

static double given_or(double given, double otherwise)
{
    return isnan(given) ? otherwise : given;
}

/* Sizes are those of one copy. Without row-bytes, pages are taken to be full. */
static table_t make_table(const double sizes[SIZE_COUNT])
{
    const double copies = ceil(given_or(sizes[SIZE_COPIES], 1));
    const double fitting = floor(USABLE_IN_PAGE / (sizes[SIZE_ROW_BYTES] + LINE_POINTER));
    const double usual = given_or(fitting, 1);
    const double rows = fmax(1, ceil(given_or(sizes[SIZE_ROWS], sizes[SIZE_PAGES] * usual)));
    const double pages = fmax(1, ceil(given_or(sizes[SIZE_PAGES], rows / usual)));

    return (table_t){.rows = fmin(copies * rows, LARGEST_TABLE),
                     .pages = fmin(copies * pages, LARGEST_TABLE),
                     .copies = copies,
                     .growth = given_or(1 / fitting, 0),
                     .hot_share = given_or(sizes[SIZE_HOT_SHARE], sizes[SIZE_SKEW] > 0),
                     .hot_rows = fmin(rows, ceil(given_or(sizes[SIZE_HOT_ROWS], rows))),
                     .skew = given_or(sizes[SIZE_SKEW], 0),
                     .room = given_or(round(sizes[SIZE_PRUNE_EVERY]) - 1,
                                      fmax(0, floor(PRUNED_FROM * fitting - rows / pages))),
                     .next_index = NO_TABLE,
                     .above = NO_TABLE};
}

/* A page above the leaves is taken to hold as many entries as a leaf. */
static void add_upper_levels(workload_t *workload, table_t *level)
{
    const double fan_out = fmax(2, level->rows / level->pages);

    for (int count = 2; level->pages > level->copies; count++) {
        const double each =
            count < WORKLOAD_MAX_LEVELS ? ceil(level->pages / level->copies / fan_out) : 1;

        level->above = workload->table_count++;
        workload->tables[level->above] = (table_t){.rows = level->pages,
                                                   .pages = level->copies * each,
                                                   .copies = level->copies,
                                                   .next_index = NO_TABLE,
                                                   .above = NO_TABLE};
        level = &workload->tables[level->above];
    }
}

static void add_index(workload_t *workload, int index, int on, const double sizes[SIZE_COUNT])
{
    table_t *table = &workload->tables[on];
    const double leaves =
        given_or(sizes[SIZE_PAGES], table->rows / table->copies / ENTRIES_PER_LEAF);

    workload->tables[index] = (table_t){
        .rows = table->rows,
        .pages = fmin(table->copies * fmax(1, ceil(leaves)), LARGEST_TABLE),
        .copies = table->copies,
        .growth = isnan(sizes[SIZE_PAGES]) ? 1 / ENTRIES_PER_LEAF
                                           : fmin(1, leaves * table->copies / table->rows),
        .ends = table->copies * ceil(given_or(sizes[SIZE_ENDS], 0)),
        .next_index = NO_TABLE,
        .above = NO_TABLE};
    add_upper_levels(workload, &workload->tables[index]);
    while (table->next_index != NO_TABLE)
        table = &workload->tables[table->next_index];
    table->next_index = index;
}

bool script_work_out_tables(const scenario_t *scenario, workload_t *workload, failure_t *failure)
{
    const script_t *script = scenario->script;

    workload->table_count = script->table_count;
    for (int i = 0; i < script->table_count; i++) {
        const script_table_t *from = &script->tables[i];
        double sizes[SIZE_COUNT];

        if (!work_out_sizes(from, scenario, sizes, failure))
            return false;
        if (from->kind == DECLARED_INDEX)
            add_index(workload, i, from->on, sizes);
        else
            workload->tables[i] = make_table(sizes);
    }
    return true;
}
