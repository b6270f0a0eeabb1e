#include "api/summary.h"

#include "api/columns.h"
#include "api/words/words.h"

enum {
    DESCRIPTION_SIZE = 8192,
    MOST_IN_BRIEF = 10, /* settings, which fill two or three lines */
};

walsim_table_t *answer_summary(answer_t *answer)
{
    walsim_table_t *summary = table_named(answer, "summary");

    if (summary->row_count == 0)
        table_add_row(summary);
    return summary;
}

walsim_table_t *add_detail(answer_t *answer, const char *name)
{
    const size_t verdicts = walsim_rows(walsim_table(answer, "verdict"));
    walsim_table_t *table = table_named(answer, name);

    table_add_row(table);
    table_put(table, "row", cell_exact((double)verdicts - 1));
    return table;
}

static void put_settings_text(walsim_table_t *table, const char *column, const scenario_t *scenario,
                              const setting_list_t *settings)
{
    char text[DESCRIPTION_SIZE] = "";

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (setting_list_has(settings, id))
            append_text(text, sizeof text, "%s%s=%s", *text != '\0' ? ", " : "", setting(id)->name,
                        cell_for_people(cell_setting(scenario, id)).text);
    table_put(table, column, cell_text(text));
}

/* Where there are too many for a brief description, those from files give way, and then those from
 * rows. */
void put_description(walsim_table_t *table, const scenario_t *scenario,
                     const setting_list_t *omitted)
{
    setting_list_t all = {0};
    setting_list_t brief = {0};

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (identifies(scenario, id) && !setting_list_has(omitted, id))
            setting_list_add(&all, id);
    for (origin_t least = ORIGIN_FILE;
         least <= ORIGIN_OPTION && (least == ORIGIN_FILE || brief.count > MOST_IN_BRIEF); least++) {
        brief.count = 0;
        for (size_t i = 0; i < all.count; i++)
            if (setting_is_basic(all.ids[i]) || scenario->origin[all.ids[i]] >= least)
                setting_list_add(&brief, all.ids[i]);
    }
    put_settings_text(table, "scenario", scenario, &brief);
    put_settings_text(table, "scenario_in_full", scenario, &all);
}

void put_names(walsim_table_t *table, const char *column, const setting_list_t *settings)
{
    char names[DESCRIPTION_SIZE] = "";

    for (size_t i = 0; i < settings->count; i++)
        append_text(names, sizeof names, "%s%s", i > 0 ? " " : "", setting(settings->ids[i])->name);
    table_put(table, column, cell_text(names));
}

void put_summary(const question_t *question, const scenario_t *scenarios, size_t count,
                 const setting_list_t *varied, answer_t *answer)
{
    const layer_t *base = &question->sides[SIDE_BASE];
    setting_list_t omitted = differing_settings(scenarios, count);
    walsim_table_t *summary = answer_summary(answer);

    if (question->goal == WALSIM_RECOMMEND)
        setting_list_add(&omitted, SETTING_LOCKS);
    for (size_t i = 0; i < base->count; i++)
        setting_list_add(&omitted, base->assignments[i].id);
    put_description(summary, scenarios, &omitted);
    put_names(summary, "varied", varied);
    if (question->axis_count > 0)
        table_put(summary, "last_varied_values",
                  cell_exact((double)question->axes[question->axis_count - 1].values.count));
}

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

void put_assumptions(const scenario_t *scenario, walsim_table_t *table)
{
    static const char *const origins[] = {
        [ORIGIN_DEFAULT] = "default", [ORIGIN_PRESET] = "preset", [ORIGIN_FILE] = "scenario file",
        [ORIGIN_ROW] = "runs file",   [ORIGIN_OPTION] = "option",
    };

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        if (!is_cost(id) && !is_notable(scenario, id) && setting(id)->group == GROUP_WORKLOAD &&
            !script_uses(scenario->script, id))
            continue;
        table_add_row(table);
        table_put(table, "name", cell_text(setting(id)->name));
        table_put(table, "value", cell_setting(scenario, id));
        table_put(table, "origin", cell_text(origins[scenario->origin[id]]));
        table_put(table, "given", cell_flag(scenario->origin[id] >= ORIGIN_FILE));
        table_put(table, "cost", cell_flag(is_cost(id)));
        table_put(table, "notable", cell_flag(is_notable(scenario, id)));
        table_put(table, "description", cell_text(setting(id)->help));
        table_put(table, "source", cell_text(setting(id)->source));
    }
}

void report_conflict(const question_t *question, const conflict_t *conflict, const char *more,
                     answer_t *answer)
{
    if (!is_conflict(conflict))
        return;

    passage_t passage = conflict_passage(conflict);
    SAY(passage, "%s%s", *more != '\0' ? " " : "", more);
    if (question_value(question, "conflict_warning", 1) != 0)
        notes_add(question->study.notes, "%s", passage.text);
    if (answer != NULL)
        table_put(answer_summary(answer), "conflict", cell_text(passage.text));
}
