/* Runs files, read and added to. */
#include <math.h>
#include <stdlib.h>

#include "calibrate/measure/append.h"
#include "tests/fuzz/parsers.h"

#define APPENDED_TPS 1234.5
#define APPENDED_CLIENTS 7

static bool rows_are_sound(const runs_t *runs)
{
    for (size_t i = 0; i < runs->row_count; i++) {
        if (i > 0 && runs->rows[i].line <= runs->rows[i - 1].line)
            return false;
        for (metric_t metric = 0; metric < METRIC_COUNT; metric++)
            if (runs->rows[i].metric[metric] < 0 || isinf(runs->rows[i].metric[metric]))
                return false;
    }
    return runs->row_count > 0;
}

verdict_t judge_runs(const text_t *text)
{
    notes_t notes = {0};
    failure_t failure;
    runs_t runs;

    const verdict_t verdict =
        runs_parse(text, SOURCE_NAME, RUNS_WITH_MEASUREMENTS, &runs, &notes, &failure)
            ? judge_result(rows_are_sound(&runs))
            : judge_failure(&failure);
    runs_free(&runs);
    notes_free(&notes);
    return verdict;
}

static bool same_figure(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* Whether the file still has the rows of `text`, and then the new one. */
static bool has_one_row_more(const text_t *text)
{
    runs_t before;
    runs_t after;
    failure_t failure;

    (void)runs_parse(text, SOURCE_NAME, RUNS_WITH_MEASUREMENTS, &before, NULL, &failure);
    bool sound = runs_read(SOURCE_NAME, NULL, RUNS_WITH_MEASUREMENTS, &after, NULL, &failure) &&
                 after.row_count == before.row_count + 1;
    for (size_t i = 0; sound && i < before.row_count; i++)
        sound = same_figure(after.rows[i].metric[METRIC_TPS], before.rows[i].metric[METRIC_TPS]);
    if (sound) {
        const run_t *last = &after.rows[before.row_count];
        const assignment_t *clients = layer_find(&last->settings, SETTING_CLIENTS);
        sound = last->metric[METRIC_TPS] == APPENDED_TPS && clients != NULL &&
                clients->value == APPENDED_CLIENTS;
    }
    runs_free(&before);
    runs_free(&after);
    return sound;
}

verdict_t judge_append(const text_t *text)
{
    run_t run = run_empty(0);
    failure_t failure;

    run.metric[METRIC_TPS] = APPENDED_TPS;
    if (!layer_add_value(&run.settings, SETTING_CLIENTS, APPENDED_CLIENTS, (place_t){0}, &failure))
        abort();
    save_text(text, SOURCE_NAME);
    const verdict_t verdict = append_run(SOURCE_NAME, NULL, &run, &failure)
                                  ? judge_result(has_one_row_more(text))
                                  : judge_failure(&failure);
    layer_free(&run.settings);
    return verdict;
}
