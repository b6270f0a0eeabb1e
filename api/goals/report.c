/*
 * WALSIM_REPORT: all that is known about one scenario. It has the tables of a recommendation and
 * the what-ifs of an explanation. Its own rows are a grid of client counts and lock counts.
 */
#include <math.h>

#include "api/columns.h"
#include "api/files/measured_curve.h"
#include "api/goals/goals.h"
#include "api/goals/portable.h"
#include "api/summary.h"
#include "api/words/words.h"

/* A cell of the grid gets a part of the replications that the recommendation needed. */
enum {
    GRID_PART = 4,
    MOST_GRID_REPLICATIONS = 4,
};

/* The scenario with a multiple of its clients, or as many as max_connections allows. */
static scenario_t with_clients(const scenario_t *scenario, double factor)
{
    scenario_t scaled = *scenario;
    const double most =
        scenario->origin[SETTING_MAX_CONNECTIONS] == ORIGIN_DEFAULT
            ? setting(SETTING_CLIENTS)->max
            : fmin(setting(SETTING_CLIENTS)->max, scenario->value[SETTING_MAX_CONNECTIONS]);

    scenario_set(&scaled, SETTING_CLIENTS,
                 fmin(ceil(factor * scenario->value[SETTING_CLIENTS]), most));
    return scaled;
}

static bool put_grid_row(const question_t *question, const recommendation_t *recommendation,
                         const scenario_t *scenario, answer_t *answer, failure_t *failure)
{
    const int clients = scenario_int(scenario, SETTING_CLIENTS);
    scenario_t scenarios[RECOMMEND_CANDIDATES] = {0};
    result_t results[RECOMMEND_CANDIDATES];
    question_t briefly = question_about(question, scenarios, RECOMMEND_CANDIDATES);
    int needed = 0;

    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        results[i] = recommendation->candidates[i].result;
        scenarios[i] = *scenario;
        scenario_set(&scenarios[i], SETTING_LOCKS, recommendation->candidates[i].locks);
        needed += results[i].replications;
    }
    if (clients != scenario_int(&recommendation->present, SETTING_CLIENTS)) {
        briefly.study = study_without_fit(briefly.study); /* the grid has no intervals */
        briefly.study.replications =
            (int)fmin(fmax(1, round((double)needed / RECOMMEND_CANDIDATES / GRID_PART)),
                      MOST_GRID_REPLICATIONS);
        handle_announce(question->walsim, "Simulating %d clients", clients);
        if (!predict_results(&briefly, results, NULL, failure))
            return false;
    }
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        table_add_row(answer);
        table_put(answer, "clients", cell_exact(clients));
        table_put(answer, "locks", cell_exact(recommendation->candidates[i].locks));
        table_put(answer, "tps", cell_number(results[i].metric[METRIC_TPS]));
        table_put(answer, "bottleneck", cell_text(cause_name(results[i].bottleneck)));
    }
    return true;
}

static bool put_grid(const question_t *question, const recommendation_t *recommendation,
                     const scenario_t *asked, answer_t *answer, failure_t *failure)
{
    static const double factors[] = {0.125, 0.25, 0.5, 1, 2};
    int last_clients = 0;

    for (size_t i = 0; i < sizeof factors / sizeof *factors; i++) {
        const scenario_t scenario = with_clients(asked, factors[i]);

        if (scenario_int(&scenario, SETTING_CLIENTS) != last_clients &&
            !put_grid_row(question, recommendation, &scenario, answer, failure))
            return false;
        last_clients = scenario_int(&scenario, SETTING_CLIENTS);
    }
    return true;
}

/* An explanation advises from the scenario's own count, and a report from the stock one. */
static bool put_advice_and_grid(const question_t *question, const scenario_t *scenario,
                                const explanation_t *explanation, answer_t *answer,
                                failure_t *failure)
{
    const recommendation_t *advice = &explanation->advice;
    evaluation_t from_stock = {0};
    bool ok = true;

    if (scenario_int(scenario, SETTING_LOCKS) != STOCK_LOCKS) {
        handle_announce(question->walsim, "Comparing lock counts");
        ok = evaluation_open(&from_stock, question, &recommend_method, failure) &&
             evaluation_run(&from_stock, 0, NULL, failure);
        advice = from_stock.findings;
    }
    if (ok) {
        report_conflict(question, &advice->conflict, "", answer);
        put_advice(advice, NULL, answer);
        ok = put_grid(question, advice, scenario, answer, failure);
    }
    evaluation_close(&from_stock);
    return ok;
}

static bool put_findings(const question_t *question, const scenario_t *scenario, answer_t *answer,
                         failure_t *failure)
{
    const question_t about_it = question_about(question, scenario, 1);
    walsim_table_t *verdict = table_named(answer, "verdict");
    evaluation_t explained;

    handle_announce(question->walsim, "Trying what-ifs");
    bool ok = evaluation_open(&explained, &about_it, &explain_method, failure) &&
              evaluation_run(&explained, 0, NULL, failure);
    if (ok) {
        table_add_row(verdict);
        put_settings(verdict, scenario,
                     &(setting_list_t){
                         {SETTING_MACHINE, SETTING_WORKLOAD, SETTING_CLIENTS, SETTING_LOCKS}, 4});
        put_what_ifs(explained.findings, answer);
        ok = put_advice_and_grid(&about_it, scenario, explained.findings, answer, failure);
    }
    evaluation_close(&explained);
    return ok;
}

static bool report(question_t *question, answer_t *answer, failure_t *failure)
{
    const char *path = question_option(question, "measured");
    const recording_options_t window = {.seed = question->study.seed, .most_events = REPLAY_EVENTS};
    const notes_t *notes = question->study.notes;
    walsim_table_t *curve = table_named(answer, "measured");
    measured_t nearest = {.evidence = evidence_none()};
    scenario_t scenario;
    recording_t recording;

    if (path != NULL ? !measured_curve_read(question, path, curve, &scenario, &nearest, failure)
                     : !question_resolve(question, NULL, &scenario, failure))
        return false;

    question_t with_curve = *question;
    with_curve.measured = curve->row_count > 0 ? &nearest : NULL;
    if (!put_findings(&with_curve, &scenario, answer, failure) ||
        !recording_make(&scenario, &window, &recording, failure))
        return false;

    const bool replayed = put_replay(answer_summary(answer), &recording, failure);
    recording_free(&recording);
    put_assumptions(&scenario, table_named(answer, "settings"));
    for (size_t i = 0; i < notes->count; i++) {
        walsim_table_t *warnings = table_named(answer, "warnings");

        table_add_row(warnings);
        table_put(warnings, "text", cell_text(notes->lines[i]));
    }
    return replayed;
}

static const setting_t options[] = {TEXT_OPTION("measured"), {0}};

const goal_t report_goal = {"WALSIM_REPORT", options, .ask = report};
