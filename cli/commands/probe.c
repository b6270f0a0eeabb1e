#include <glib.h>

#include "base/io/output_file.h"
#include "calibrate/probe/probe.h"
#include "cli/command.h"
#include "cli/overwrite.h"

#define DEFAULT_DURATION (10 * SECOND)

static const char *disk_directory(const call_t *call)
{
    const char *directory = call_option(call, "directory");
    return directory != NULL && *directory != '\0' ? directory : g_get_tmp_dir();
}

static bool print_figures(call_t *call, const probe_t *probe, failure_t *failure)
{
    output_table_t table = {0};
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const figure_t *figure = &probe->figure[id];
        if (!probe_is_reliable(probe, id))
            continue;
        table_add_row(&table);
        table_put(&table, "name", "Setting", cell_text(setting(id)->name));
        table_put(&table, "value", "Value", cell_value(id, figure->value));
        table_put(&table, "low", "From", cell_value(id, figure_rounded(id, figure->low)));
        table_put(&table, "high", "To", cell_value(id, figure_rounded(id, figure->high)));
        table_put(&table, "spread", "Spread", cell_share(figure_spread(figure)));
        table_put(&table, "rounds", NULL, cell_exact((double)figure->rounds));
    }
    return call_print_table(call, &table, failure);
}

static bool probe(call_t *call, failure_t *failure)
{
    const setting_t duration = {
        .name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = MILLISECOND, .max = DAY};
    const char *path = call_option(call, "output");
    probe_options_t options = {.data_directory = call->walsim->host.data_directory,
                               .disk_directory = disk_directory(call),
                               .duration = DEFAULT_DURATION,
                               .progress = handle_progress,
                               .progress_context = call->walsim};
    if (!call_value(call, &duration, &options.duration, failure) ||
        !call_check_output(call, path, FILE_PROBED_MACHINE, failure))
        return false;

    probe_t probed;
    output_file_t file;
    handle_announce(call->walsim, "Probing");
    bool ok = probe_host(&options, call->walsim->catalog, &probed, failure) &&
              output_file_open(&file, path, failure);
    if (ok) {
        probe_warn(&probed, call->notes);
        probe_write(&probed, file.stream);
        ok = output_file_commit(&file, failure) && print_figures(call, &probed, failure);
    }
    probe_free(&probed);
    return ok;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FILE",
     .help = "The machine file to write",
     .letter = 'o',
     .required = true},
    {.name = "directory",
     .argument = "DIRECTORY",
     .help = "Where to time writes and flushes: a place on the WAL's disk (default: $TMPDIR or "
             "/tmp)"},
    {.name = "duration",
     .argument = "TIME",
     .help = "Start no further round of experiments after this time (default 10s)"},
    {0},
};

const command_t probe_command = {
    .name = "probe",
    .summary = "Measure this host and write a machine file",
    .usage = "--output FILE [OPTION]...",
    .description =
        "Times cache-line transfers, atomics, PAUSE, sleeping and waking, page faults, copies, "
        "CRC, writes and flushes on the CPUs that it may use. Each figure is the median of many "
        "rounds, and comes with their quartiles. It warns when the host is too noisy to trust.",
    .examples = "walsim probe --output host.machine\n"
                "walsim probe --output host.machine --directory /var/lib/postgresql",
    .options = options,
    .takes = TAKES_FORMAT | TAKES_FORCE,
    .run = probe,
};
