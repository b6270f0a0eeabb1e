/* WALSIM_PROBE: measures this host, and writes its machine file. */
#include <glib.h>

#include "api/columns.h"
#include "api/goals/goals.h"
#include "base/io/output_file.h"
#include "calibrate/probe/probe.h"

#define DEFAULT_DURATION (10 * SECOND)

static const char *disk_directory(const question_t *question)
{
    const char *directory = question_option(question, "directory");
    return directory != NULL && *directory != '\0' ? directory : g_get_tmp_dir();
}

static void put_figures(walsim_table_t *table, const probe_t *probe)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const figure_t *figure = &probe->figure[id];
        if (!probe_is_reliable(probe, id))
            continue;
        table_add_row(table);
        table_put(table, "name", cell_text(setting(id)->name));
        table_put(table, "value", cell_value(id, figure->value));
        table_put(table, "low", cell_value(id, figure_rounded(id, figure->low)));
        table_put(table, "high", cell_value(id, figure_rounded(id, figure->high)));
        table_put(table, "spread", cell_share(figure_spread(figure)));
        table_put(table, "rounds", cell_exact((double)figure->rounds));
    }
}

static bool probe(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "output");
    const probe_options_t options = {.data_directory = question->walsim->host.data_directory,
                                     .disk_directory = disk_directory(question),
                                     .duration =
                                         question_value(question, "duration", DEFAULT_DURATION),
                                     .progress = handle_progress,
                                     .progress_context = question->walsim};
    probe_t probed;
    output_file_t file;

    if (question->settings.count > 0 || question->file_count > 0)
        return fail(failure, FAILURE_INPUT,
                    "WALSIM_PROBE measures this host, and takes no settings");
    if (!question_needs(question, "output", failure) ||
        !question_check_output(question, path, FILE_PROBED_MACHINE, failure))
        return false;

    handle_announce(question->walsim, "Probing");
    bool ok = probe_host(&options, question->walsim->catalog, &probed, failure) &&
              output_file_open(&file, path, failure);
    if (ok) {
        probe_warn(&probed, question->study.notes);
        probe_write(&probed, file.stream);
        put_figures(answer, &probed);
        ok = output_file_commit(&file, failure);
    }
    probe_free(&probed);
    return ok;
}

static const setting_t options[] = {
    TEXT_OPTION("output"),
    TEXT_OPTION("directory"),
    {.name = "duration", .type = TYPE_TIME, .bare = SECOND, .min = MILLISECOND, .max = DAY},
    {0},
};

const goal_t probe_goal = {"WALSIM_PROBE", options, .refuses = "seed " EFFORT_OPTIONS,
                           .ask = probe};
