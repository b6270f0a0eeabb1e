/* WALSIM_MEMORY: the shared memory that each further connection takes. */
#include "sim/study/memory.h"
#include "api/columns.h"
#include "api/files/runs.h"
#include "api/goals/goals.h"
#include "api/summary.h"

static void put_memory(walsim_table_t *table, const scenario_t *scenario,
                       const setting_list_t *varied)
{
    static const setting_list_t decisive = {{SETTING_PG_VERSION, SETTING_MAX_LOCKS_PER_TRANSACTION,
                                             SETTING_FAST_PATH_GROUPS, SETTING_LOCK_PARTITIONS},
                                            4};
    static const char *const parts[MEMORY_PART_COUNT] = {
        [MEMORY_LOCK_TABLE] = "lock_table_bytes", [MEMORY_PREDICATE_LOCKS] = "predicate_lock_bytes",
        [MEMORY_FAST_PATH] = "fast_path_bytes",   [MEMORY_ASYNC_IO] = "async_io_bytes",
        [MEMORY_OTHER] = "other_bytes",
    };
    const memory_t memory = memory_per_connection(scenario);

    table_add_row(table);
    put_settings(table, scenario, &decisive);
    put_settings(table, scenario, varied);
    table_put(table, "bytes_per_connection", cell_exact(memory.total));
    for (memory_part_t part = 0; part < MEMORY_PART_COUNT; part++)
        table_put(table, parts[part], cell_exact(memory.part[part]));
}

static bool put_combinations(const question_t *question, answer_t *answer, failure_t *failure)
{
    const setting_list_t varied = question_columns(question);

    put_names(answer_summary(answer), "varied", &varied);
    for (size_t i = 0; i < question_count(question); i++) {
        scenario_t scenario;
        if (!question_scenario(question, i, &scenario, failure) ||
            !scenario_check_known(&scenario, "memory", failure))
            return false;
        put_memory(answer, &scenario, &varied);
    }
    return true;
}

static bool add_up_memory(question_t *question, answer_t *answer, failure_t *failure)
{
    runs_t runs = {0};

    if (question->input_count > 0 && !question_about_runs(question, &runs, failure))
        return false;

    const bool resolved = put_combinations(question, answer, failure);
    runs_free(&runs);
    return resolved;
}

const goal_t memory_goal = {"WALSIM_MEMORY",    NULL,
                            .takes_axes = true, .refuses = "seed " EFFORT_OPTIONS,
                            .most_inputs = 1,   .ask = add_up_memory};
