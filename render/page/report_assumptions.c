#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/page/report.h"

static bool is_cost(setting_id_t id)
{
    return setting(id)->prior > 1;
}

/* What was given, and the defaults on which the answer most often turns. */
static bool is_notable(const scenario_t *scenario, setting_id_t id)
{
    switch (id) {
    case SETTING_MACHINE:
    case SETTING_WORKLOAD:
    case SETTING_CLIENTS:
    case SETTING_PG_VERSION:
    case SETTING_WAL_BUFFERS:
    case SETTING_SYNCHRONOUS_COMMIT:
    case SETTING_FSYNC:
    case SETTING_HUGE_PAGES:
        return true;
    case SETTING_FLUSH_TIME:
        return scenario_flag(scenario, SETTING_FSYNC);
    default:
        return scenario->origin[id] >= (is_cost(id) ? ORIGIN_ROW : ORIGIN_FILE);
    }
}

static bool is_other_setting(const scenario_t *scenario, setting_id_t id)
{
    const bool unused = setting(id)->group == GROUP_WORKLOAD && !script_uses(scenario->script, id);
    return !is_cost(id) && !unused && !is_notable(scenario, id);
}

static bool is_other_cost(const scenario_t *scenario, setting_id_t id)
{
    return is_cost(id) && !is_notable(scenario, id);
}

static bool write_settings(FILE *stream, const scenario_t *scenario,
                           bool (*wanted)(const scenario_t *, setting_id_t), failure_t *failure)
{
    static const char *const origins[] = {
        [ORIGIN_DEFAULT] = "default", [ORIGIN_PRESET] = "preset", [ORIGIN_FILE] = "scenario file",
        [ORIGIN_ROW] = "runs file",   [ORIGIN_OPTION] = "option",
    };
    output_table_t table = {0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (!wanted(scenario, id))
            continue;
        table_add_row(&table);
        table_put(&table, NULL, "setting", cell_text(setting(id)->name));
        table_put(&table, NULL, "value", cell_setting(scenario, id));
        table_put(&table, NULL, "from", cell_text(origins[scenario->origin[id]]));
        if (wanted != is_notable)
            table_put(&table, NULL, "meaning", cell_text(setting(id)->help));
        if (wanted == is_other_cost)
            table_put(&table, NULL, "source of the default", cell_text(setting(id)->source));
    }
    return page_table(stream, &table, failure);
}

bool report_write_assumptions(FILE *stream, const scenario_t *scenario, failure_t *failure)
{
    int costs = 0;
    int given = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        costs += is_cost(id);
        given += is_cost(id) && scenario->origin[id] >= ORIGIN_FILE;
    }
    markup(stream, "<section id=\"assumptions\">\n<h2>What this rests on</h2>\n<p>");
    if (given == 0)
        markup(stream,
               "No cost was fitted to this machine: all %d are defaults or presets. Trust "
               "the shape of the curves more than their height.",
               costs);
    else
        markup(stream,
               "Of the model's %d costs, %d came from a fit, a file or an option. The "
               "others are defaults or presets.",
               costs, given);
    markup(stream, " The range of a gain covers the doubt about these costs, the simulation's "
                   "noise and the model's own error.</p>\n");
    if (!write_settings(stream, scenario, is_notable, failure))
        return false;
    markup(stream, "<details><summary>The other settings</summary>\n");
    if (!write_settings(stream, scenario, is_other_setting, failure))
        return false;
    markup(stream, "</details>\n<details><summary>The costs, and their sources</summary>\n");
    if (!write_settings(stream, scenario, is_other_cost, failure))
        return false;
    markup(stream, "</details>\n</section>\n");
    return true;
}
