#include "api/goals/measure/builds.h"

#include <math.h>
#include <string.h>

#include "api/goals/measure/request.h"

typedef struct {
    const char *bindir; /* NULL for a running server */
    layer_t labels;
} build_t;

/* The values that an option was given, or else a single NULL. */
static GPtrArray *uses_of(const question_t *question, const char *name)
{
    GPtrArray *uses = g_ptr_array_new();

    for (size_t i = 0; i < question->option_count; i++)
        if (same_name(question->options[i].kind->name, name))
            g_ptr_array_add(uses, (char *)question->options[i].text);
    if (uses->len == 0)
        g_ptr_array_add(uses, NULL);
    return uses;
}

static size_t bindirs_before(const question_t *question, size_t setting_index)
{
    size_t count = 0;

    for (size_t i = 0; i < question->option_count; i++)
        count += same_name(question->options[i].kind->name, "bindir") &&
                 question->options[i].settings_before <= setting_index;
    return count;
}

/* A setting of the build belongs to the --bindir before it. One that comes first holds for all. */
static bool take_labels(question_t *question, build_t *builds, size_t count, failure_t *failure)
{
    layer_t *settings = &question->settings;
    size_t kept = 0;

    for (size_t index = 0; index < settings->count; index++) {
        const assignment_t given = settings->assignments[index];
        const size_t seen = bindirs_before(question, index);

        if (setting(given.id)->group != GROUP_BUILD) {
            settings->assignments[kept++] = given;
            continue;
        }
        for (size_t i = 0; i < count; i++)
            if ((seen == 0 || i + 1 == seen) && !layer_append(&builds[i].labels, given, failure))
                return false;
    }
    settings->count = kept;
    return true;
}

/* How many of a plan's row's settings a build is labelled with; -1 if it has another value. */
static int matching_labels(const build_t *build, const scenario_t *row)
{
    int same = 0;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const assignment_t *label = layer_find(&build->labels, id);

        if (label != NULL && row->origin[id] == ORIGIN_ROW && label->value != row->value[id])
            return -1;
        same += label != NULL && row->origin[id] == ORIGIN_ROW;
    }
    return same;
}

/* Of a row that no build is for: the first setting in which the first build differs from it. */
static setting_id_t first_difference(const build_t *build, const scenario_t *row)
{
    for (size_t i = 0; i < build->labels.count; i++) {
        const assignment_t *label = &build->labels.assignments[i];

        if (row->origin[label->id] == ORIGIN_ROW && label->value != row->value[label->id])
            return label->id;
    }
    return SETTING_LOCKS;
}

/* Keeps of a plan's scenarios those for which no other build is a better match. */
static bool keep_own_rows(const question_t *question, const build_t *builds, size_t count,
                          size_t own, measure_options_t *options, failure_t *failure)
{
    scenario_t *scenarios = (scenario_t *)options->scenarios;
    size_t kept = 0;

    for (size_t i = 0; i < options->scenario_count; i++) {
        scenario_t row;
        int best = -1;

        if (!question_scenario(question, i, &row, failure))
            return false;
        for (size_t j = 0; j < count; j++)
            best = MAX(best, matching_labels(&builds[j], &row));
        if (best < 0)
            measure_note_lack(&row, first_difference(builds, &row), false, question->study.notes);
        if (best < 0 || matching_labels(&builds[own], &row) != best)
            continue;
        if (options->rows != NULL)
            options->rows[kept] = options->rows[i];
        scenarios[kept++] = scenarios[i];
    }
    options->scenario_count = kept;
    return true;
}

static bool is_as_planned(const runs_t *plan, const assignment_t *option)
{
    for (const run_t *row = plan->rows; row < plan->rows + plan->row_count; row++) {
        const assignment_t *planned = layer_find(&row->settings, option->id);

        if (planned == NULL || setting(option->id)->type == TYPE_NAME ||
            planned->value != option->value)
            return false;
    }
    return true;
}

/*
 * Options that change what is run would leave the plan's predictions without a subject. Where the
 * machine, the run's length or the server differ from the plan's, the closing comparison says so.
 */
static bool keeps_predictions(const question_t *question, const runs_t *plan)
{
    const layer_t *settings = &question->settings;

    if (plan->row_count == 0 || isnan(plan->rows->predicted[PREDICTED_TPS]) ||
        question_option(question, "script") != NULL)
        return false;
    for (size_t i = 0; i < settings->count; i++) {
        const setting_id_t id = settings->assignments[i].id;

        if (id != SETTING_RUN_TIME && id != SETTING_MACHINE &&
            !is_as_planned(plan, &settings->assignments[i])) {
            notes_add(
                question->study.notes,
                "%s changes the plan, so its predictions are not kept; give that to plan instead",
                dashed(setting(id)->name).text);
            return false;
        }
    }
    return true;
}

static const run_t **list_rows(const runs_t *plan)
{
    const run_t **rows = g_new(const run_t *, plan->row_count);

    for (size_t i = 0; i < plan->row_count; i++)
        rows[i] = &plan->rows[i];
    return rows;
}

static bool add_measurement(question_t *question, const build_t *builds, size_t count, size_t own,
                            measure_options_t *options, failure_t *failure)
{
    question_t labelled = *question;

    labelled.side = &builds[own].labels;
    options->target.cluster.bindir = builds[own].bindir;
    options->build = count > 1 ? builds[own].bindir : NULL;
    /* One directory can be given twice, to see what chance alone does. */
    for (size_t i = 0; i < own; i++)
        if (strcmp(builds[i].bindir, builds[own].bindir) == 0) {
            g_autofree char *numbered = g_strdup_printf("%s (%zu)", builds[own].bindir, own + 1);
            options->build = pool_copy(&question->settings.strings, numbered);
        }
    if (own > 0 && builds[own].labels.count == 0 && builds->labels.count == 0)
        notes_add(question->study.notes,
                  "only the column build tells these builds apart, so no fit can take the rows of "
                  "both; give a build's settings after its --bindir, such as --locks 64");
    options->scenarios = request_scenarios(&labelled, options, failure);
    options->scenario_count = question_count(&labelled);
    return options->scenarios != NULL &&
           (!options->is_planned || keep_own_rows(question, builds, count, own, options, failure));
}

static void options_free(const measure_options_t *options)
{
    free((scenario_t *)options->scenarios);
    g_free((void *)options->rows);
}

bool builds_read(question_t *question, const measure_options_t *common, const runs_t *plan,
                 builds_t *builds, failure_t *failure)
{
    g_autoptr(GPtrArray) bindirs = uses_of(question, "bindir");
    g_autoptr(GPtrArray) scripts = uses_of(question, "script");
    g_autofree build_t *each = g_new0(build_t, bindirs->len);

    for (guint i = 0; i < bindirs->len; i++)
        each[i] = (build_t){bindirs->pdata[i], {.origin = ORIGIN_OPTION}};
    builds->options = g_new0(measure_options_t, (size_t)bindirs->len * scripts->len);

    bool ok = take_labels(question, each, bindirs->len, failure);
    const bool has_predictions = ok && keeps_predictions(question, plan);

    for (guint i = 0; ok && i < bindirs->len * scripts->len; i++) {
        measure_options_t *options = &builds->options[builds->count++];

        *options = *common;
        options->target.number = i;
        options->script = scripts->pdata[i % scripts->len];
        options->rows = has_predictions ? list_rows(plan) : NULL;
        ok = add_measurement(question, each, bindirs->len, i / scripts->len, options, failure);
        if (ok && options->scenario_count == 0) {
            if (bindirs->len > 1)
                notes_add(question->study.notes,
                          "no row of the plan is for build %u, %s, so it is not run",
                          i / scripts->len + 1, each[i / scripts->len].bindir);
            options_free(&builds->options[--builds->count]);
        }
    }
    for (guint i = 0; i < bindirs->len; i++)
        layer_free(&each[i].labels);
    return ok &&
           (builds->count > 0 ||
            fail(failure, FAILURE_INPUT, "%s: no row is for these builds", question->inputs->path));
}

void builds_free(builds_t *builds)
{
    for (size_t i = 0; i < builds->count; i++)
        options_free(&builds->options[i]);
    g_free(builds->options);
}
