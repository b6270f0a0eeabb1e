/* WALSIM_OBSERVE: watches a live server, and writes a scenario that reproduces it. */
#include <string.h>

#include "api/goals/goals.h"
#include "api/goals/measure/login.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "base/io/output_file.h"
#include "calibrate/measure/point.h"
#include "calibrate/observe/replica.h"

#define DEFAULT_DURATION (60 * SECOND)

static bool is_learnt_file(const char *path)
{
    g_autofree char *text = NULL;

    return g_file_get_contents(path, &text, NULL, NULL) && g_str_has_prefix(text, LEARNT_HEADING);
}

/*
 * NAME.workload beside NAME.scenario, or NAME-2.workload and so on where there are such files. An
 * earlier observation's workload is replaced only together with that observation.
 */
static char *choose_workload_file(const char *output)
{
    const bool is_device =
        g_str_has_prefix(output, "/dev/") && !g_str_has_prefix(output, "/dev/shm/");
    const char *path = is_device || strcmp(output, "-") == 0 ? "observed" : output;
    const int stem =
        (int)(strlen(path) - (g_str_has_suffix(path, ".scenario") ? strlen(".scenario") : 0));

    for (int number = 1;; number++) {
        char *file =
            g_strdup_printf(number == 1 ? "%.*s.workload" : "%.*s-%d.workload", stem, path, number);

        if (!g_file_test(file, G_FILE_TEST_EXISTS) ||
            (g_file_test(output, G_FILE_TEST_IS_REGULAR) && is_learnt_file(file)))
            return file;
        g_free(file);
    }
}

static bool write_workload(replica_inputs_t *inputs, const char *path, failure_t *failure)
{
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    if (!replica_write_workload(inputs, file.stream)) {
        output_file_abandon(&file);
        return true;
    }
    inputs->learnt = path;
    return output_file_commit(&file, failure);
}

static void put_outcome(const question_t *question, const replica_inputs_t *inputs,
                        const replica_t *replica, answer_t *answer)
{
    const observation_t *seen = inputs->seen;

    table_add_row(answer);
    table_put(answer, "tps", cell_number(seen->tps));
    table_put(answer, "wal_mb_per_s", cell_number(seen->wal_bytes / MEGABYTE));
    table_put(answer, "connections", cell_fixed(seen->connections, 0));
    table_put(answer, "tps_simulated", cell_number(replica->result.metric[METRIC_TPS]));
    table_put(answer, "reproduced", cell_flag(!is_conflict(&replica->conflict)));
    table_put(answer, "output", cell_text(question_option(question, "output")));
    table_put(answer, "workload_file",
              cell_text(replica->workload == inputs->learnt ? inputs->learnt : NULL));
    report_conflict(question, &replica->conflict, "", answer);
}

static bool reproduce(const question_t *question, replica_inputs_t *inputs, answer_t *answer,
                      failure_t *failure)
{
    const char *path = question_option(question, "output");
    const char *data = question->walsim->host.data_directory;
    g_autofree char *learnt = choose_workload_file(path);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(0);
    replica_t replica;
    output_file_t file;

    if ((inputs->seen->journal != NULL && !write_workload(inputs, learnt, failure)) ||
        !replica_make(inputs, &replica, failure) || !output_file_open(&file, path, failure))
        return false;
    replica_write(inputs, &replica,
                  point_label(replica.scenario.machine, "machine", data, path, strings),
                  point_label(replica.workload, "workload", data, path, strings), file.stream,
                  question->study.notes);
    if (!output_file_commit(&file, failure))
        return false;
    put_outcome(question, inputs, &replica, answer);
    return true;
}

static bool observe(question_t *question, answer_t *answer, failure_t *failure)
{
    target_options_t options = {0};
    target_server_t target = {.options = &options, .notes = question->study.notes};
    const double time = question_value(question, "duration", DEFAULT_DURATION);
    observation_t seen = {0};
    scenario_t given;
    replica_inputs_t inputs = {.seen = &seen,
                               .settings = &target.settings,
                               .given = &given,
                               .catalog = question->walsim->catalog,
                               .options = question->study};

    if (!question_needs(question, "output", failure) ||
        !question_check_output(question, question_option(question, "output"), FILE_OBSERVATION,
                               failure) ||
        !question_resolve(question, NULL, &given, failure) ||
        !question_login(question, &options, failure))
        return false;
    if (given.origin[SETTING_WORKLOAD] != ORIGIN_DEFAULT)
        return fail(failure, FAILURE_INPUT,
                    "observe works the workload out; give --workload to explain instead");

    bool ok = target_open(&target, failure);
    if (ok)
        handle_status(question->walsim, "Watching for %.0f s, read-only.", time / SECOND);
    ok = ok && watch_server(&target.connection, time / SECOND, &target.settings, &seen,
                            question->study.notes, failure);
    target_close(&target, NULL);
    if (ok) {
        handle_status(question->walsim, "Done with the server. Simulating what was seen.");
        inputs.layers = question_layers(question, 1, &inputs.layer_count, failure);
        ok = inputs.layers != NULL && reproduce(question, &inputs, answer, failure);
    }
    free(inputs.layers);
    g_clear_pointer(&seen.journal, journal_free);
    return ok;
}

static const setting_t options[] = {
    TEXT_OPTION("output"),
    {.name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = SECOND, .max = DAY},
    LOGIN_OPTIONS,
    {0},
};

const goal_t observe_goal = {"WALSIM_OBSERVE", options, .refuses = "seed " EFFORT_OPTIONS,
                             .ask = observe};
