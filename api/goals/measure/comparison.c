#include "api/goals/measure/comparison.h"

#include <math.h>
#include <stdlib.h>

#include "api/columns.h"
#include "api/goals/measure/repeats.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "calibrate/fit/points.h"
#include "config.h"
#include "formats/topology/survey.h"
#include "sim/advice/recommend.h"

/* The repeats of one row of the plan. */
typedef struct {
    const bench_point_t *point;
    repeats_t repeats;
} outcome_t;

static int by_clients_and_locks(const void *left, const void *right)
{
    const double *a = ((const outcome_t *)left)->point->scenario.value;
    const double *b = ((const outcome_t *)right)->point->scenario.value;
    const setting_id_t id =
        a[SETTING_CLIENTS] != b[SETTING_CLIENTS] ? SETTING_CLIENTS : SETTING_LOCKS;

    return (a[id] > b[id]) - (a[id] < b[id]);
}

static const outcome_t *find_outcome(const GArray *outcomes, const scenario_t *scenario)
{
    for (guint i = 0; i < outcomes->len; i++)
        if (scenario_equal(&g_array_index(outcomes, outcome_t, i).point->scenario, scenario, NULL))
            return &g_array_index(outcomes, outcome_t, i);
    return NULL;
}

static GArray *gather_outcomes(const GArray *runs)
{
    GArray *outcomes = g_array_new(FALSE, FALSE, sizeof(outcome_t));

    for (guint i = 0; i < runs->len; i++) {
        const bench_point_t *point = g_array_index(runs, measured_run_t, i).point;

        if (point->planned != NULL && find_outcome(outcomes, &point->scenario) == NULL)
            g_array_append_vals(outcomes,
                                &(outcome_t){point, repeats_of(runs, NULL, &point->scenario)}, 1);
    }
    g_array_sort(outcomes, by_clients_and_locks);
    return outcomes;
}

/* Over the stock build at the same load; NAN for that itself, or if it was not run. */
static double gain_over_stock(const GArray *outcomes, const outcome_t *outcome)
{
    const scenario_t stock = with_stock_locks(outcome->point->scenario);
    const outcome_t *base = find_outcome(outcomes, &stock);

    return base == NULL || base == outcome ? NAN
                                           : expm1(outcome->repeats.mean - base->repeats.mean);
}

static void put_outcome(walsim_table_t *table, const GArray *outcomes, const outcome_t *outcome)
{
    const double *predicted = outcome->point->planned->predicted;

    table_add_row(table);
    put_settings(table, &outcome->point->scenario,
                 &(setting_list_t){{SETTING_CLIENTS, SETTING_LOCKS}, 2});
    table_put(table, "runs", cell_exact(outcome->repeats.count));
    table_put(table, "tps_predicted", cell_number(predicted[PREDICTED_TPS]));
    table_put(table, "tps", cell_number(exp(outcome->repeats.mean)));
    table_put(table, "gain_predicted", cell_gain(predicted[PREDICTED_GAIN]));
    table_put(table, "gain_predicted_low", cell_gain(predicted[PREDICTED_GAIN_LOW]));
    table_put(table, "gain_predicted_high", cell_gain(predicted[PREDICTED_GAIN_HIGH]));
    table_put(table, "gain", cell_gain(gain_over_stock(outcomes, outcome)));
}

/* Only what the run's row names is compared, since much else follows from that. */
void note_deviations(catalog_t *catalog, const run_t *planned, const run_t *run,
                     notes_t *deviations)
{
    scenario_t expected;
    scenario_t real;

    if (!scenario_resolve(catalog, &(const layer_t *){&planned->settings}, 1, &expected,
                          &(failure_t){0}) ||
        !scenario_resolve(catalog, &(const layer_t *){&run->settings}, 1, &real, &(failure_t){0}))
        return;
    for (setting_id_t id = 0; id < SETTING_COUNT; id++) {
        const bool was_automatic = id == SETTING_TRANSACTION_BUFFERS && expected.value[id] == 0;

        if (layer_find(&run->settings, id) == NULL || was_automatic ||
            same_setting(&expected, &real, id))
            continue;
        notes_add(deviations, "%s=%s (planned: %s)", setting(id)->name,
                  cell_for_people(cell_setting(&real, id)).text,
                  cell_for_people(cell_setting(&expected, id)).text);
    }
}

static void put_subject(walsim_table_t *summary, const layer_t *row)
{
    g_autoptr(GString) text =
        g_string_new("Predicted against measured, by walsim " PACKAGE_VERSION ", for");
    const char *separator = " ";

    for (const assignment_t *given = row->assignments; given < row->assignments + row->count;
         given++) {
        if (given->id == SETTING_LOCKS || given->id == SETTING_CLIENTS)
            continue;
        g_string_append_printf(text, "%s%s=%s", separator, setting(given->id)->name,
                               cell_for_people(cell_assignment(given)).text);
        separator = ", ";
    }
    table_put(summary, "subject", cell_text(g_string_append(text, ".")->str));
}

static passage_t host_passage(const measurement_t *first)
{
    passage_t passage = {""};
    survey_t host = {0};

    SAY(passage, "Measured with PostgreSQL %.0f on ",
        first->target.settings.value[SETTING_PG_VERSION]);
    if (first->target.is_local && survey_host(&host, NULL, &(failure_t){0}))
        SAY(passage, "%s, Linux %s. Sockets: %d, cores: %d, hardware threads: %d.",
            *host.model != '\0' ? host.model : host.architecture, host.kernel, host.sockets,
            host.cores, host.cpus);
    else
        SAY(passage, "another host: please describe it.");
    return passage;
}

static void put_deviations(walsim_table_t *summary, const notes_t *deviations)
{
    g_autoptr(GString) text = g_string_new("Unlike the plan, the runs had");

    for (size_t i = 0; i < deviations->count; i++)
        g_string_append_printf(text, " %s%s", deviations->lines[i],
                               i + 1 < deviations->count ? "," : ".");
    table_put(summary, "deviations", cell_text(deviations->count > 0 ? text->str : NULL));
}

static passage_t caveats_passage(const GArray *outcomes, const measurement_t *first)
{
    const outcome_t *all = &g_array_index(outcomes, outcome_t, 0);
    passage_t text = {"The predictions were written before the runs"};
    double spread = 0;

    for (guint i = 0; i < outcomes->len; i++)
        spread = fmax(spread, expm1(all[i].repeats.greatest - all[i].repeats.least));
    if (isnan(all->point->planned->predicted[PREDICTED_TPS_LOW]))
        SAY(text, ", and with no fit, so their TPS are rough");
    SAY(text, ". A gain is over 8 locks, and the real one should lie in the range nine times in "
              "ten. A measured TPS is the geometric mean of the runs.");
    if (spread > 0)
        SAY(text, " Runs of one row differed by up to %.0f%%.", 100 * spread);
    if (first->target.is_shared)
        SAY(text, " Other programs kept the host busy.");
    return text;
}

void put_comparison(const measure_log_t *record, const measurement_t *first)
{
    g_autoptr(GArray) outcomes = gather_outcomes(record->runs);
    walsim_table_t *summary = answer_summary(record->answer);

    if (outcomes->len == 0)
        return;
    for (guint i = 0; i < outcomes->len; i++)
        put_outcome(table_named(record->answer, "comparison"), outcomes,
                    &g_array_index(outcomes, outcome_t, i));
    put_subject(summary, &g_array_index(outcomes, outcome_t, 0).point->planned->settings);
    table_put(summary, "host", cell_text(host_passage(first).text));
    put_deviations(summary, &record->deviations);
    table_put(summary, "caveats", cell_text(caveats_passage(outcomes, first).text));
}
