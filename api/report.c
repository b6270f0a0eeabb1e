#include "api/report.h"

#include <math.h>

/* A cell of the heat map gets a part of the replications that the recommendation needed. */
enum {
    HEAT_PART = 4,
    MOST_HEAT_REPLICATIONS = 4,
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

static bool fill_heat_row(const question_t *question, const report_t *report,
                          const scenario_t *scenario, heat_row_t *row, failure_t *failure)
{
    scenario_t scenarios[RECOMMEND_CANDIDATES] = {0};
    question_t briefly = question_about(question, WALSIM_PREDICT, scenarios, RECOMMEND_CANDIDATES);
    int needed = 0;

    row->clients = scenario_int(scenario, SETTING_CLIENTS);
    for (int i = 0; i < RECOMMEND_CANDIDATES; i++) {
        row->locks[i] = report->recommendation.candidates[i].locks;
        row->results[i] = report->recommendation.candidates[i].result;
        scenarios[i] = *scenario;
        scenario_set(&scenarios[i], SETTING_LOCKS, row->locks[i]);
        needed += row->results[i].replications;
    }
    if (row->clients == scenario_int(&report->scenario, SETTING_CLIENTS))
        return true;
    briefly.study = study_plainly(briefly.study); /* the map shows no intervals */
    briefly.study.replications = (int)fmin(
        fmax(1, round((double)needed / RECOMMEND_CANDIDATES / HEAT_PART)), MOST_HEAT_REPLICATIONS);
    handle_announce(question->walsim, "Simulating %d clients", row->clients);

    answer_t *answer = walsim_ask(&briefly, failure);
    for (int i = 0; answer != NULL && i < RECOMMEND_CANDIDATES; i++)
        row->results[i] = answer->results[answer->of[i]];
    walsim_answer_free(answer);
    return answer != NULL;
}

static bool fill_heat_map(const question_t *question, report_t *report, failure_t *failure)
{
    static const double factors[MOST_HEAT_ROWS] = {0.125, 0.25, 0.5, 1, 2};
    int last_clients = 0;

    for (int i = 0; i < MOST_HEAT_ROWS; i++) {
        const scenario_t scenario = with_clients(&report->scenario, factors[i]);
        if (scenario_int(&scenario, SETTING_CLIENTS) == last_clients)
            continue;
        last_clients = scenario_int(&scenario, SETTING_CLIENTS);
        if (!fill_heat_row(question, report, &scenario, &report->heat[report->heat_rows++],
                           failure))
            return false;
    }
    return true;
}

static bool ask_about(const question_t *question, walsim_goal_t goal, report_t *report,
                      failure_t *failure)
{
    question_t part = question_about(question, goal, &report->scenario, 1);

    handle_announce(question->walsim,
                    goal == WALSIM_RECOMMEND ? "Comparing lock counts" : "Trying what-ifs");
    answer_t *answer = walsim_ask(&part, failure);
    if (answer == NULL)
        return false;
    if (goal == WALSIM_RECOMMEND)
        report->recommendation = *answer->recommendations;
    else
        report->explanation = *answer->explanations;
    walsim_answer_free(answer);
    return true;
}

bool report_make(const question_t *question, report_t *report, failure_t *failure)
{
    const recording_options_t window = {.seed = question->study.seed, .most_events = REPLAY_EVENTS};

    if (!ask_about(question, WALSIM_EXPLAIN, report, failure))
        return false;
    /* An explanation advises from the scenario's own count, and a report from the stock one. */
    report->recommendation = report->explanation.advice;
    return (scenario_int(&report->scenario, SETTING_LOCKS) == STOCK_LOCKS ||
            ask_about(question, WALSIM_RECOMMEND, report, failure)) &&
           fill_heat_map(question, report, failure) &&
           recording_make(&report->scenario, &window, &report->recording, failure);
}
