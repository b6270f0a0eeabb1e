/* WALSIM_CALIBRATE: fits the costs to measured runs, and says which run to make next. */
#include <math.h>

#include "api/columns.h"
#include "api/files/runs.h"
#include "api/goals/goals.h"
#include "api/summary.h"
#include "api/words/words.h"
#include "base/capture.h"
#include "calibrate/fit/fit_file.h"
#include "scenario/costs.h"
#include "sim/advice/plan.h"
#include "sim/stats/basis.h"
#include "sim/study/effort.h"

#define LEAST_NARROWING 0.05 /* of a run that is worth naming */

/* Runs like the busiest point, but for one setting. Either is NULL if none would help. */
typedef struct {
    const point_t *base;
    plan_t plan;
    const candidate_run_t *best;
    const candidate_run_t *without_rebuild;
} next_run_t;

static setting_id_t changed_by(const next_run_t *next, const candidate_run_t *run)
{
    return same_setting(&run->scenario, &next->base->scenario, SETTING_CLIENTS) ? SETTING_LOCKS
                                                                                : SETTING_CLIENTS;
}

/* The stock server's runs need no rebuild. Those that were made already are left out. */
static bool choose_next_run(const fit_t *fit, study_options_t options, next_run_t *next,
                            failure_t *failure)
{
    *next = (next_run_t){.base = points_busiest(fit->points, fit->point_count)};
    const scenario_t fitted = fit_apply(fit, &next->base->scenario);

    if (is_conflict(&fit->uncertainty.conflict))
        return true;
    options.uncertainty = &fit->uncertainty;
    options.brief = true;
    options.replications = 2;
    if (!plan_runs(&fitted, 1, &options, &next->plan, failure))
        return false;
    for (const candidate_run_t *run = next->plan.runs; run < next->plan.runs + next->plan.count;
         run++) {
        bool is_wanted = run->narrowing >= LEAST_NARROWING;

        for (size_t i = 0; is_wanted && i < fit->point_count; i++)
            is_wanted = !scenario_equal(&fit->points[i].scenario, &run->scenario, setting_is_cost);
        if (is_wanted && (next->best == NULL || run->worth > next->best->worth))
            next->best = run;
        if (is_wanted && scenario_has_stock_locks(&run->scenario) &&
            (next->without_rebuild == NULL || run->worth > next->without_rebuild->worth))
            next->without_rebuild = run;
    }
    return true;
}

static void put_point(walsim_table_t *table, const fit_t *fit, size_t index,
                      const setting_list_t *columns)
{
    const point_t *point = &fit->points[index];
    const double measured = point->measured[METRIC_TPS];
    const double fitted = fit->fitted[index].metric[METRIC_TPS];

    put_scenario(table, &point->scenario, columns);
    table_put(table, "repeats", cell_exact(point->repeats));
    table_put(table, "tps", cell_number(measured));
    table_put(table, "tps_fitted", cell_number(fitted));
    table_put(table, "error", cell_gain(fitted / measured - 1));
    table_put(table, "basis",
              cell_text(basis_name(is_conflict(&fit->uncertainty.conflict) ? BASIS_POOR_FIT
                                                                           : BASIS_FIT)));
}

static void put_cost(walsim_table_t *table, const fit_t *fit, size_t index)
{
    const fitted_cost_t *cost = &fit->uncertainty.costs[index];
    const cost_history_t *history = &fit->history[index];

    table_put(table, "cost", cell_text(setting(cost->id)->name));
    table_put(table, "owner", cell_text(cost->owner));
    table_put(table, "prior", cell_value(cost->id, cost_rounded(cost->id, history->start, 4)));
    table_put(table, "value", cell_value(cost->id, cost->value));
    table_put(table, "low", cell_value(cost->id, cost_interval_low(cost)));
    table_put(table, "high", cell_value(cost->id, cost_interval_high(cost)));
    table_put(table, "evidence", cell_text(support_name(history->support)));
}

/* The answer's own rows are of several kinds, which the column `kind` tells apart. */
static void add_row(answer_t *answer, const char *kind)
{
    table_add_row(answer);
    table_put(answer, "kind", cell_text(kind));
}

static void put_proposal(answer_t *answer, const char *kind, const next_run_t *next,
                         const candidate_run_t *run)
{
    scenario_t scenario = next->base->scenario;

    if (run == NULL)
        return;
    scenario_set(&scenario, SETTING_CLIENTS, run->scenario.value[SETTING_CLIENTS]);
    scenario_set(&scenario, SETTING_LOCKS, run->scenario.value[SETTING_LOCKS]);
    add_row(answer, kind);
    put_scenario(answer, &scenario, NULL);
    table_put(answer, "narrowing", cell_share(run->narrowing));
}

static void put_tables(const points_t *points, const fit_t *fit, const next_run_t *next,
                       answer_t *answer)
{
    const setting_list_t columns = point_columns(points);
    walsim_table_t *fitted = table_named(answer, "points");
    walsim_table_t *costs = table_named(answer, "costs");

    for (size_t i = 0; i < points->count; i++) {
        table_add_row(fitted);
        put_point(fitted, fit, i, &columns);
        add_row(answer, "point");
        table_put_row(answer, fitted, i);
    }
    for (size_t i = 0; i < fit->uncertainty.cost_count; i++) {
        table_add_row(costs);
        put_cost(costs, fit, i);
        add_row(answer, "cost");
        table_put_row(answer, costs, i);
    }
    put_proposal(answer, "next-run", next, next->best);
    put_proposal(answer, "next-run-without-rebuild", next, next->without_rebuild);
    put_names(answer_summary(answer), "varied", &columns);
}

static void say_run(passage_t *passage, const next_run_t *next, const candidate_run_t *run)
{
    const setting_id_t id = changed_by(next, run);

    SAY(*passage,
        "%s = %.0f. That would remove about %.0f%% of the uncertainty in the gains of other lock "
        "counts.",
        setting(id)->name, run->scenario.value[id], 5 * round(20 * run->narrowing));
}

static passage_t next_run_passage(const next_run_t *next)
{
    passage_t passage = {""};

    if (next->best == NULL)
        return (passage_t){"One more run would not improve the advice much."};
    SAY(passage, "Next run, to narrow the recommendation most: repeat the run at %s:%d with  ",
        next->base->place.source, next->base->place.line);
    say_run(&passage, next, next->best);
    if (next->without_rebuild == NULL) {
        SAY(passage, " No run without a rebuild of the server would help much.");
    } else if (next->without_rebuild != next->best) {
        SAY(passage, " Without a rebuild, the best is ");
        say_run(&passage, next, next->without_rebuild);
    }
    return passage;
}

static bool put_fit(const question_t *question, const fit_t *fit, const next_run_t *next,
                    answer_t *answer, failure_t *failure)
{
    const conflict_t *conflict = &fit->uncertainty.conflict;
    walsim_table_t *summary = answer_summary(answer);
    capture_t capture;

    report_conflict(question, conflict,
                    "The fit is marked poor-fit, and gives no verdict on the lock count.", answer);
    table_put(summary, "next_run",
              cell_text(is_conflict(conflict) ? NULL : next_run_passage(next).text));
    table_put(summary, "simulations", cell_exact((double)fit->replications_run));
    table_put(summary, "output", cell_text(question_option(question, "output")));
    if (!capture_open(&capture, failure))
        return false;
    fit_write(fit, question->walsim->catalog, "", capture.stream);
    return capture_put(&capture, summary, "fit", failure);
}

/* A fit simulates each point about ten times, as three studies do, and a few points far more. */
static bool warn_if_long(const question_t *question, const points_t *points, failure_t *failure)
{
    enum {
        SAMPLE = 7,
        STUDIES_A_POINT = 3,
        STUDIES_FOR_SLOPES = 50
    };
    const size_t count = points->count < SAMPLE ? points->count : SAMPLE;
    scenario_t sample[SAMPLE];

    for (size_t i = 0; i < count; i++)
        sample[i] = points->points[i * points->count / count].scenario;
    return study_warn_if_long(sample, count,
                              (double)(STUDIES_A_POINT * points->count + STUDIES_FOR_SLOPES) /
                                  (double)count,
                              &question->study, failure);
}

/* A run has no column for a wait that the model lacks altogether, but an observation names it. */
static void check_other_wait(const question_t *question, fit_t *fit)
{
    const evidence_t evidence = evidence_of_observed(&question->observed);
    const conflict_t conflict =
        evidence_check_other(&evidence, fit->points->scenario.value[SETTING_CLIENTS]);

    fit->uncertainty.conflict = worse_conflict(conflict, fit->uncertainty.conflict);
}

static bool fit_and_report(const question_t *question, const points_t *points, answer_t *answer,
                           failure_t *failure)
{
    const char *path = question_option(question, "output");
    const simulator_t simulator = question_simulator(question);
    next_run_t next;
    fit_t fit;

    if (!warn_if_long(question, points, failure))
        return false;
    handle_status(question->walsim, "Fitting %s", count_phrase((int)points->count, "point").text);
    if (!fit_points(points->points, points->count, &simulator, &fit, question->study.notes,
                    failure))
        return false;
    check_other_wait(question, &fit);
    simulator_announce(&simulator, "Choosing the next run");

    const bool ok =
        choose_next_run(&fit, simulator.options, &next, failure) &&
        put_fit(question, &fit, &next, answer, failure) &&
        (path == NULL || fit_file_write(&fit, question->walsim->catalog, path, failure));
    if (ok)
        put_tables(points, &fit, &next, answer);
    fit_free(&fit);
    return ok;
}

static bool choose_rows(const question_t *question, rows_t *rows, failure_t *failure)
{
    *rows = question_flag(question, "stock_only") ? ROWS_STOCK : ROWS_ALL;
    if (question_option(question, "role") == NULL)
        return true;
    if (*rows == ROWS_STOCK)
        return fail(failure, FAILURE_INPUT,
                    "--role and --stock-only both choose the rows; give one");
    *rows = ROWS_TO_FIT;
    return true;
}

static bool calibrate(question_t *question, answer_t *answer, failure_t *failure)
{
    runs_t *files = calloc(question->input_count, sizeof *files);
    points_t points = {0};
    rows_t rows = ROWS_ALL;

    if (files == NULL)
        return fail_no_memory(failure);

    size_t count = 0;
    const bool ok =
        choose_rows(question, &rows, failure) &&
        question_check_output(question, question_option(question, "output"), FILE_FIT, failure) &&
        read_measured_runs(question, question->inputs, question->input_count, files, &count,
                           question->study.notes, failure) &&
        question_points(question, files, count, rows, &points, failure) &&
        fit_and_report(question, &points, answer, failure);
    points_free(&points);
    for (size_t i = 0; i < question->input_count; i++)
        runs_free(&files[i]);
    free(files);
    return ok;
}

static const setting_t options[] = {
    TEXT_OPTION("output"),
    FLAG_OPTION("stock_only"),
    {.name = "role", .type = TYPE_CHOICE, .choices = "fit"},
    {0},
};

const goal_t calibrate_goal = {"WALSIM_CALIBRATE", options, .least_inputs = 1,
                               .most_inputs = ANY_NUMBER_OF_INPUTS, .ask = calibrate};
