#include "cli/measure/mail.h"

#include <math.h>
#include <stdlib.h>

#include "api/columns.h"
#include "calibrate/fit/points.h"
#include "cli/measure/sample.h"
#include "config.h"
#include "formats/topology/survey.h"
#include "render/prose.h"
#include "render/words/words.h"
#include "sim/advice/recommend.h"

/* The repeats of one row of the plan. */
typedef struct {
    const bench_point_t *point;
    sample_t sample;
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
                                &(outcome_t){point, sample_of(runs, NULL, &point->scenario)}, 1);
    }
    g_array_sort(outcomes, by_clients_and_locks);
    return outcomes;
}

/* Over the stock build at the same load; NAN for that itself, or if it was not run. */
static double measured_gain(const GArray *outcomes, const outcome_t *outcome)
{
    const scenario_t stock = with_stock_locks(outcome->point->scenario);
    const outcome_t *base = find_outcome(outcomes, &stock);

    return base == NULL || base == outcome ? NAN : expm1(outcome->sample.mean - base->sample.mean);
}

static void put_outcome(output_table_t *table, const GArray *outcomes, const outcome_t *outcome)
{
    const double *predicted = outcome->point->planned->predicted;
    phrase_t range = {""};

    if (!isnan(predicted[PREDICTED_GAIN_LOW] + predicted[PREDICTED_GAIN_HIGH]))
        SAY(range, "%s..%s", cell_for_people(cell_gain(predicted[PREDICTED_GAIN_LOW])).text,
            cell_for_people(cell_gain(predicted[PREDICTED_GAIN_HIGH])).text);
    table_add_row(table);
    put_settings(table, &outcome->point->scenario,
                 &(setting_list_t){{SETTING_CLIENTS, SETTING_LOCKS}, 2});
    table_put(table, NULL, "runs", cell_exact(outcome->sample.count));
    table_put(table, NULL, "TPS pred.", cell_number(predicted[PREDICTED_TPS]));
    table_put(table, NULL, "measured", cell_number(exp(outcome->sample.mean)));
    table_put(table, NULL, "gain pred.", cell_gain(predicted[PREDICTED_GAIN]));
    table_put(table, NULL, "range", cell_text(range.text));
    table_put(table, NULL, "real", cell_gain(measured_gain(outcomes, outcome)));
}

static void print_machine(const output_t *out, const measurement_t *first)
{
    const double version = first->target.settings.value[SETTING_PG_VERSION];
    survey_t host = {0};

    if (first->target.is_here && survey_host(&host, NULL, &(failure_t){0}))
        print_paragraph(out,
                        "Measured with PostgreSQL %.0f on %s, Linux %s. Sockets: %d, cores: %d, "
                        "hardware threads: %d.",
                        version, *host.model != '\0' ? host.model : host.architecture, host.kernel,
                        host.sockets, host.cores, host.cpus);
    else
        print_paragraph(out, "Measured with PostgreSQL %.0f on another host: please describe it.",
                        version);
}

static void print_subject(const output_t *out, const layer_t *row)
{
    g_autoptr(GString) settings = g_string_new("");

    for (const assignment_t *given = row->assignments; given < row->assignments + row->count;
         given++)
        if (given->id != SETTING_LOCKS && given->id != SETTING_CLIENTS)
            g_string_append_printf(settings, "%s %s=%s", settings->len > 0 ? "," : "",
                                   setting(given->id)->name,
                                   cell_for_people(cell_assignment(given)).text);
    print_paragraph(out, "Predicted against measured, by walsim " PACKAGE_VERSION ", for%s.",
                    settings->str);
}

/* Only what the run's row names is compared, since much else follows from that. */
void mail_add_deviations(catalog_t *catalog, const run_t *planned, const run_t *run,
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

static void print_deviations(const output_t *out, const notes_t *deviations)
{
    g_autoptr(GString) list = g_string_new("");

    for (size_t i = 0; i < deviations->count; i++)
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", deviations->lines[i]);
    if (list->len > 0)
        print_paragraph(out, "Unlike the plan, the runs had %s.", list->str);
}

static void print_caveats(const output_t *out, const GArray *outcomes, const measurement_t *first)
{
    const outcome_t *all = &g_array_index(outcomes, outcome_t, 0);
    passage_t text = {"The predictions were written before the runs"};
    double spread = 0;

    for (guint i = 0; i < outcomes->len; i++)
        spread = fmax(spread, expm1(all[i].sample.range));
    if (isnan(all->point->planned->predicted[PREDICTED_TPS_LOW]))
        SAY(text, ", and with no fit, so their TPS are rough");
    SAY(text, ". A gain is over 8 locks, and the real one should lie in the range nine times in "
              "ten. Measured is the geometric mean of the runs.");
    if (spread > 0)
        SAY(text, " Runs of one row differed by up to %.0f%%.", 100 * spread);
    if (first->target.is_shared)
        SAY(text, " Other programs kept the host busy.");
    print_paragraph(out, "%s", text.text);
}

static bool print_mail(const output_t *out, const GArray *outcomes, const notes_t *deviations,
                       const measurement_t *first)
{
    output_table_t table = {0};

    for (guint i = 0; i < outcomes->len; i++)
        put_outcome(&table, outcomes, &g_array_index(outcomes, outcome_t, i));
    print_subject(out, &g_array_index(outcomes, outcome_t, 0).point->planned->settings);
    print_machine(out, first);
    print_deviations(out, deviations);
    print_gap(out);
    if (!print_table(out, &table, &(failure_t){0}))
        return false;
    print_gap(out);
    print_caveats(out, outcomes, first);
    return true;
}

char *mail_text(const display_t *display, const measurement_t *first)
{
    g_autoptr(GArray) outcomes = gather_outcomes(display->runs);
    char *text = NULL;
    size_t length = 0;
    FILE *stream = outcomes->len > 0 ? open_memstream(&text, &length) : NULL;

    if (stream == NULL)
        return NULL;

    const bool printed =
        print_mail(&(output_t){stream, FORMAT_TABLE, false}, outcomes, &display->deviations, first);
    if (fclose(stream) == 0 && printed)
        return text;
    free(text);
    return NULL;
}
