#include "render/page/markup.h"
#include "render/page/page.h"
#include "render/page/report.h"
#include "render/view.h"

typedef enum {
    NOTABLE_SETTINGS,
    OTHER_SETTINGS,
    OTHER_COSTS,
} part_t;

static part_t part_of(const walsim_table_t *settings, size_t row)
{
    if (flag_at(settings, row, "notable"))
        return NOTABLE_SETTINGS;
    return flag_at(settings, row, "cost") ? OTHER_COSTS : OTHER_SETTINGS;
}

static bool write_settings(FILE *stream, const walsim_table_t *settings, part_t part,
                           failure_t *failure)
{
    walsim_table_t view = {0};

    for (size_t row = 0; row < walsim_rows(settings); row++) {
        if (part_of(settings, row) != part)
            continue;
        table_add_row(&view);
        view_put(&view, settings, row,
                 (shown_t[]){{"name", "setting"}, {"value", "value"}, {"origin", "from"}, {0}});
        if (part != NOTABLE_SETTINGS)
            table_put(&view, "meaning", cell_at(settings, row, "description"));
        if (part == OTHER_COSTS)
            table_put(&view, "source of the default", cell_at(settings, row, "source"));
    }
    return page_table(stream, &view, failure);
}

bool report_write_assumptions(FILE *stream, const walsim_table_t *settings, failure_t *failure)
{
    int costs = 0;
    int given = 0;

    for (size_t row = 0; row < walsim_rows(settings); row++) {
        costs += flag_at(settings, row, "cost");
        given += flag_at(settings, row, "cost") && flag_at(settings, row, "given");
    }
    markup(stream, "<section id=\"assumptions\">\n<h2>What this rests on</h2>\n<p>");
    if (given == 0)
        markup(stream,
               "No cost was fitted to this machine: all %d are defaults or presets. Trust the "
               "ratios between lock counts, not the absolute TPS.",
               costs);
    else
        markup(stream,
               "Of the model's %d costs, %d came from a fit, a file or an option. The "
               "others are defaults or presets.",
               costs, given);
    markup(stream, " The range of a gain covers the uncertainty of these costs, the simulation's "
                   "noise and the model's own error.</p>\n");
    if (!write_settings(stream, settings, NOTABLE_SETTINGS, failure))
        return false;
    markup(stream, "<details><summary>The other settings</summary>\n");
    if (!write_settings(stream, settings, OTHER_SETTINGS, failure))
        return false;
    markup(stream, "</details>\n<details><summary>The costs, and their sources</summary>\n");
    if (!write_settings(stream, settings, OTHER_COSTS, failure))
        return false;
    markup(stream, "</details>\n</section>\n");
    return true;
}
