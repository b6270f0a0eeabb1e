#include <string.h>

#include "base/io/output_file.h"
#include "calibrate/measure/point.h"
#include "calibrate/observe/replica.h"
#include "cli/measure/request.h"
#include "cli/overwrite.h"
#include "render/prose.h"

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

static void print_outcome(const call_t *call, const replica_inputs_t *inputs,
                          const replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const bool is_learnt = replica->workload == inputs->learnt;

    print_paragraph(
        &call->out, "Saw %s writing transactions and %s MB of WAL a second, on %.0f connections.",
        cell_for_people(cell_number(seen->tps)).text,
        cell_for_people(cell_number(seen->wal_bytes / MEGABYTE)).text, seen->connections);
    if (is_conflict(&replica->conflict))
        print_paragraph(&call->out, "walsim cannot reproduce this server. %s",
                        conflict_passage(&replica->conflict).text);
    else
        print_paragraph(&call->out, "The simulation reproduces that, with %s TPS and like waits.",
                        cell_for_people(cell_number(replica->result.metric[METRIC_TPS])).text);
    print_paragraph(&call->out,
                    "Wrote %s%s%s. Give it to walsim explain with --scenario, to see what limits "
                    "the server.",
                    call_option(call, "output"), is_learnt ? ", which needs the workload in " : "",
                    is_learnt ? inputs->learnt : "");
}

static bool portray(call_t *call, replica_inputs_t *inputs, failure_t *failure)
{
    const char *path = call_option(call, "output");
    const char *data = call->walsim->host.data_directory;
    g_autofree char *learnt = choose_workload_file(path);
    g_autoptr(GStringChunk) strings = g_string_chunk_new(0);
    replica_t replica;
    output_file_t file;

    if ((inputs->seen->journal != NULL && !write_workload(inputs, learnt, failure)) ||
        !replica_make(inputs, &replica, failure) || !output_file_open(&file, path, failure))
        return false;
    replica_write(
        inputs, &replica, point_label(replica.scenario.machine, "machine", data, path, strings),
        point_label(replica.workload, "workload", data, path, strings), file.stream, call->notes);
    if (!output_file_commit(&file, failure))
        return false;
    flush_warnings(call->walsim);
    print_outcome(call, inputs, &replica);
    return true;
}

static bool observe(call_t *call, failure_t *failure)
{
    static const setting_t duration = {
        .name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = SECOND, .max = DAY};
    target_options_t options = {0};
    target_server_t target = {.options = &options, .notes = call->notes};
    double time = DEFAULT_DURATION;
    observation_t seen = {0};
    scenario_t given;
    replica_inputs_t inputs = {.seen = &seen,
                               .settings = &target.settings,
                               .given = &given,
                               .catalog = call->walsim->catalog,
                               .options = call->question->study};

    if (!call_value(call, &duration, &time, failure) ||
        !call_check_output(call, call_option(call, "output"), FILE_OBSERVATION, failure) ||
        !question_resolve(call->question, NULL, &given, failure) ||
        !request_login(call, &options, failure))
        return false;
    if (given.origin[SETTING_WORKLOAD] != ORIGIN_DEFAULT)
        return fail(failure, FAILURE_INPUT,
                    "observe works the workload out; give --workload to explain instead");

    bool ok = target_open(&target, failure);
    if (ok)
        fprintf(stderr, "Watching for %.0f s, read-only.\n", time / SECOND);
    ok = ok && watch_server(&target.connection, time / SECOND, &target.settings, &seen, call->notes,
                            failure);
    target_close(&target, NULL);
    if (ok) {
        fputs("Done with the server. Simulating what was seen.\n", stderr);
        inputs.layers = question_layers(call->question, 1, &inputs.layer_count, failure);
        ok = inputs.layers != NULL && portray(call, &inputs, failure);
    }
    free(inputs.layers);
    g_clear_pointer(&seen.journal, journal_free);
    return ok;
}

static const option_t options[] = {
    {"output", "FILE", "The scenario file to write", .letter = 'o', .required = true},
    {"duration", "TIME", "How long to watch (default 60s)", .letter = 'T'},
    LOGIN_OPTIONS,
    {0},
};

const command_t observe_command = {
    .name = "observe",
    .summary = "Watch a live server, read-only, and write a scenario",
    .usage = "--output FILE [-h HOST] [DATABASE | URI] [OPTION]...",
    .description =
        "Connects as psql does, as a role with pg_monitor, and runs nothing but SELECT. From the "
        "settings, the WAL's counters and samples of wait events it writes a scenario, which it "
        "simulates and adjusts until it reproduces what was seen; or it says that it cannot.\n"
        "If the role may use pg_walinspect, the workload is learnt from up to 16MB of WAL, without "
        "any row's data, and written beside the scenario. Otherwise a plain workload stands in.\n"
        "A server does not tell its machine, its quota or its disk's caps: give those that you "
        "know as options.",
    .examples = "walsim observe -h db1 -U monitor -d shop --machine 16 --output shop.scenario\n"
                "walsim explain --scenario shop.scenario",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORCE,
    .run = observe,
};
