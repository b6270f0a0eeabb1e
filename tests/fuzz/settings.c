/* Files that give settings or use them: scenarios, workloads, and recipes for a real server. */
#include <math.h>

#include "calibrate/measure/recipe.h"
#include "scenario/draft.h"
#include "scenario/observed.h"
#include "scenario/scenario_file.h"
#include "scenario/script.h"
#include "tests/fuzz/parsers.h"

static verdict_t judge_layer(const layer_t *layer)
{
    for (size_t i = 0; i < layer->count; i++) {
        const assignment_t *assignment = &layer->assignments[i];
        const setting_t *kind = setting(assignment->id);
        failure_t failure;
        double again = NAN;
        if (assignment->place.line < 1 || (kind->type == TYPE_NAME && *assignment->name == '\0'))
            return VERDICT_BROKEN;
        if (assignment->name == NULL &&
            (!value_parse(kind, value_format(kind, assignment->value).text, &again, &failure) ||
             again != assignment->value))
            return VERDICT_BROKEN;
    }
    return VERDICT_ACCEPTED;
}

static verdict_t judge_steps(const workload_t *workload)
{
    for (int i = 0; i < workload->step_count; i++) {
        const step_t *step = &workload->steps[i];
        if (!isfinite(step->amount) || step->amount < 0 || step->table < NO_TABLE ||
            step->table >= workload->table_count || step->body < 0 ||
            i + step->body >= workload->step_count)
            return VERDICT_BROKEN;
    }
    for (int i = 0; i < workload->table_count; i++)
        if (!(workload->tables[i].rows >= 1 && workload->tables[i].pages >= 1))
            return VERDICT_BROKEN;
    return workload->step_count > 0 ? VERDICT_ACCEPTED : VERDICT_BROKEN;
}

/* The machine and the workload that the text names are not looked up, so no file is opened. */
verdict_t judge_scenario(const text_t *text)
{
    layer_t layer = {.origin = ORIGIN_FILE};
    observed_t observed = {0};
    notes_t notes = {0};
    failure_t failure;

    const verdict_t verdict = layer_read_text(&layer, text, SOURCE_NAME, NULL, &notes, &failure) &&
                                      observed_parse(&observed, text, SOURCE_NAME, &failure)
                                  ? judge_layer(&layer)
                                  : judge_failure(&failure);
    notes_free(&notes);
    layer_free(&layer);
    return verdict;
}

static void fill_draft(draft_t *draft, const layer_t *settings)
{
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *given = draft->given[id] = layer_find(settings, id);
        draft->scenario.value[id] = given != NULL ? given->value : setting(id)->initial;
        draft->scenario.origin[id] = given != NULL ? ORIGIN_PRESET : ORIGIN_DEFAULT;
    }
}

verdict_t judge_workload(const text_t *text)
{
    preset_t preset = {.name = SOURCE_NAME, .settings = {.origin = ORIGIN_PRESET}};
    draft_t draft = {.scenario = {.machine = "", .workload = SOURCE_NAME}};
    workload_t workload;
    failure_t failure;

    bool ok = script_read(text, SOURCE_NAME, &preset, NULL, &failure);
    draft.scenario.script = preset.script;
    fill_draft(&draft, &preset.settings);
    ok = ok && draft_complete(&draft, &failure) &&
         scenario_workload(&draft.scenario, &workload, &failure);

    const verdict_t verdict = ok ? judge_steps(&workload) : judge_failure(&failure);
    script_free(preset.script);
    layer_free(&preset.settings);
    return verdict;
}

/* A recipe has a transaction of its own, or names one of pgbench's. */
verdict_t judge_recipe(const text_t *text)
{
    draft_t draft = {.scenario = {.machine = "", .workload = ""}};
    recipe_t recipe = {0};
    failure_t failure;

    fill_draft(&draft, &(layer_t){0});
    const verdict_t verdict = recipe_parse(text, SOURCE_NAME, &draft.scenario, &recipe, &failure)
                                  ? judge_result((recipe.part[PART_TRANSACTION] == NULL) !=
                                                 (recipe.part[PART_BUILTIN] == NULL))
                                  : judge_failure(&failure);
    recipe_free(&recipe);
    return verdict;
}
