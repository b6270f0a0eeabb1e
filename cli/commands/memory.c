#include "sim/study/memory.h"
#include "cli/command.h"
#include "cli/runs.h"

static const struct {
    const char *name;
    const char *heading;
} parts[MEMORY_PART_COUNT] = {
    [MEMORY_LOCK_TABLE] = {"lock_table_bytes", "lock table"},
    [MEMORY_PREDICATE_LOCKS] = {"predicate_lock_bytes", "predicate"},
    [MEMORY_FAST_PATH] = {"fast_path_bytes", "fast path"},
    [MEMORY_ASYNC_IO] = {"async_io_bytes", "I/O"},
    [MEMORY_OTHER] = {"other_bytes", "other"},
};

/* The settings that decide the result. People see the last only if it is given. */
static const struct {
    setting_id_t id;
    const char *heading;
} inputs[] = {
    {SETTING_PG_VERSION, "version"},
    {SETTING_MAX_LOCKS_PER_TRANSACTION, "max locks"},
    {SETTING_FAST_PATH_GROUPS, "groups"},
    {SETTING_LOCK_PARTITIONS, NULL},
};

static void put_memory(output_table_t *table, const scenario_t *scenario,
                       const setting_list_t *given)
{
    const memory_t memory = memory_per_connection(scenario);
    setting_list_t shown = {0};

    table_add_row(table);
    for (size_t i = 0; i < sizeof inputs / sizeof *inputs; i++) {
        const setting_id_t id = inputs[i].id;
        table_put(table, setting(id)->name, NULL, cell_setting(scenario, id));
        if (inputs[i].heading != NULL) {
            table_put(table, NULL, inputs[i].heading, cell_setting(scenario, id));
            setting_list_add(&shown, id);
        }
    }
    for (size_t i = 0; i < given->count; i++) {
        const setting_id_t id = given->ids[i];
        if (setting_list_has(&shown, id))
            continue;
        table_put(table, setting(id)->name, NULL, cell_setting(scenario, id));
        table_put(table, NULL, setting(id)->name, cell_setting(scenario, id));
    }
    table_put(table, "bytes_per_connection", "bytes each", cell_exact(memory.total));
    for (memory_part_t part = 0; part < MEMORY_PART_COUNT; part++)
        table_put(table, parts[part].name, parts[part].heading, cell_exact(memory.part[part]));
}

static bool put_combinations(const call_t *call, output_table_t *table, failure_t *failure)
{
    const setting_list_t varied = question_columns(call->question);

    for (size_t i = 0; i < question_count(call->question); i++) {
        scenario_t scenario;
        if (!question_scenario(call->question, i, &scenario, failure) ||
            !scenario_check_known(&scenario, "memory", failure))
            return false;
        put_memory(table, &scenario, &varied);
    }
    return true;
}

static bool report_memory(call_t *call, failure_t *failure)
{
    output_table_t table = {0};
    runs_t runs = {0};

    if (call->operand_count > 0 && call->question->axis_count > 0)
        return fail(failure, FAILURE_INPUT, "give either a runs file or --vary, not both");
    if (call->operand_count > 0 && !call_about_runs(call, &runs, failure))
        return false;
    const bool resolved = put_combinations(call, &table, failure);
    runs_free(&runs);
    if (!resolved) {
        table_free(&table);
        return false;
    }
    for (memory_part_t part = MEMORY_PART_COUNT; part-- > 0;)
        table_hide_if_wide(&table, parts[part].heading);
    return call_print_table(call, &table, failure);
}

const command_t memory_command = {
    .name = "memory",
    .summary = "Work out the shared memory for each connection",
    .usage = "[RUNS.csv] [OPTION]...",
    .description =
        "Adds up the sizes of PostgreSQL's structures, and prints how much shared memory "
        "grows for each connection between 100 and 1,000. It follows pg_version, "
        "max_locks_per_transaction, fast_path_groups and lock_partitions.\n"
        "There is one row for each combination of --vary, or for each row of a runs file.",
    .examples = "walsim memory --vary max_locks_per_transaction=64..1024\n"
                "walsim memory --pg-version 16 --fast-path-groups 64",
    .takes = TAKES_VARY | TAKES_SETTINGS | TAKES_FORMAT,
    .max_operands = 1,
    .run = report_memory,
};
