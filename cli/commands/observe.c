#include "calibrate/measure/point.h"
#include "calibrate/observe/portrait.h"
#include "cli/measure/request.h"
#include "formats/output_file.h"
#include "render/prose.h"

#define DEFAULT_DURATION (60 * SECOND)

static bool write_portrait(call_t *call, const portrait_t *portrait, const char *path,
                           failure_t *failure)
{
    const sighting_t *seen = portrait->sighting;
    output_file_t file;

    if (!output_file_open(&file, path, failure))
        return false;
    if (!portrait_write(portrait, file.stream, call->notes, failure)) {
        output_file_abandon(&file);
        return false;
    }
    if (!output_file_commit(&file, failure))
        return false;
    handle_tell(call->walsim);
    print_paragraph(&call->out,
                    "Saw %s writing transactions and %s MB of WAL a second, on %.0f connections. "
                    "Wrote %s; walsim explain --scenario with that file says what limits them.",
                    cell_for_people(cell_number(seen->writing_transactions)).text,
                    cell_for_people(cell_number(seen->wal_bytes / MEGABYTE)).text,
                    seen->connections, path);
    return true;
}

static bool observe(call_t *call, failure_t *failure)
{
    static const setting_t duration = {
        .name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = SECOND, .max = DAY};
    const char *path = call_option(call, "output");
    g_autoptr(GStringChunk) strings = g_string_chunk_new(0);
    site_options_t options = {0};
    site_t site = {.options = &options, .notes = call->notes};
    double time = DEFAULT_DURATION;
    sighting_t sighting;
    scenario_t given;
    portrait_t portrait = {&sighting, &site.settings, &given, NULL};

    if (!call_value(call, &duration, &time, failure) || !output_file_check(path, failure) ||
        !question_resolve(call->question, NULL, &given, failure) ||
        !request_login(call, &options, failure))
        return false;
    if (given.origin[SETTING_WORKLOAD] != ORIGIN_DEFAULT)
        return fail(failure, FAILURE_INPUT,
                    "observe works the workload out; give --workload to explain instead");
    if (given.origin[SETTING_MACHINE] != ORIGIN_DEFAULT)
        portrait.machine =
            point_label(given.machine, "machine", call->walsim->host.data_directory, path, strings);

    bool ok = site_open(&site, failure);
    if (ok)
        fprintf(stderr, "Watching for %.0f s, read-only.\n", time / SECOND);
    ok = ok && watch_server(&site.connection, time / SECOND, &sighting, failure);
    site_close(&site, NULL);
    return ok && write_portrait(call, &portrait, path, failure);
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
    .usage = "--output FILE [-h HOST -d DATABASE] [OPTION]...",
    .description =
        "Connects as psql does, as a role with pg_monitor, and runs nothing but SELECT. From the "
        "settings, the WAL's counters, pg_stat_replication and samples of wait events it writes a "
        "scenario, on which explain shows the measured waits beside the simulated ones.\n"
        "A server does not tell its machine, its quota or its disk's caps: give those that you "
        "know as options.",
    .examples = "walsim observe -h db1 -U monitor -d shop --machine 16 --output shop.scenario\n"
                "walsim explain --scenario shop.scenario",
    .options = options,
    .takes = TAKES_SETTINGS,
    .run = observe,
};
