#include <math.h>
#include <stdlib.h>

#include "base/io/output_file.h"
#include "calibrate/fit/fit_file.h"
#include "cli/overwrite.h"
#include "cli/runs.h"
#include "render/prose.h"
#include "scenario/costs.h"
#include "sim/advice/plan.h"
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

/* For programs all rows share one table, and `kind` tells them apart. */
static void add_row(output_table_t *table, const char *kind)
{
    table_add_row(table);
    table_put(table, "kind", NULL, cell_text(kind));
}

static void put_points(output_table_t *table, const points_t *points, const fit_t *fit)
{
    setting_list_t columns = point_columns(points);

    for (size_t i = 0; i < points->count; i++) {
        const point_t *point = &points->points[i];
        double measured = point->measured[METRIC_TPS];
        double fitted = fit->fitted[i].metric[METRIC_TPS];

        add_row(table, "point");
        put_scenario(table, &point->scenario, &columns);
        table_put(table, "repeats", "repeats", cell_exact(point->repeats));
        table_put(table, "tps", "measured TPS", cell_number(measured));
        table_put(table, "tps_fitted", "fitted TPS", cell_number(fitted));
        table_put(table, "error", "error", cell_gain(fitted / measured - 1));
        table_put(table, "basis", NULL,
                  cell_text(basis_name(is_conflict(&fit->uncertainty.conflict) ? BASIS_POOR_FIT
                                                                               : BASIS_FIT)));
    }
}

static void put_costs(output_table_t *table, const fit_t *fit)
{
    for (size_t j = 0; j < fit->uncertainty.cost_count; j++) {
        const fitted_cost_t *cost = &fit->uncertainty.costs[j];
        const setting_t *kind = setting(cost->id);
        double before = cost_rounded(cost->id, fit->history[j].start, 4);

        add_row(table, "cost");
        table_put(table, "cost", "cost", cell_text(kind->name));
        table_put(table, "owner", "of", cell_text(cost->owner));
        table_put(table, "prior", "prior", cell_value(cost->id, before));
        table_put(table, "value", "fitted", cell_value(cost->id, cost->value));
        table_put(table, "low", "low", cell_value(cost->id, cost_interval_low(cost)));
        table_put(table, "high", "high", cell_value(cost->id, cost_interval_high(cost)));
        table_put(table, "evidence", "evidence", cell_text(support_name(fit->history[j].support)));
    }
}

static void put_proposal(output_table_t *table, const char *kind, const next_run_t *next,
                         const candidate_run_t *run)
{
    scenario_t scenario = next->base->scenario;

    if (run == NULL)
        return;
    scenario_set(&scenario, SETTING_CLIENTS, run->scenario.value[SETTING_CLIENTS]);
    scenario_set(&scenario, SETTING_LOCKS, run->scenario.value[SETTING_LOCKS]);
    add_row(table, kind);
    put_scenario(table, &scenario, NULL);
    table_put(table, "narrowing", NULL, cell_share(run->narrowing));
}

static phrase_t describe(const next_run_t *next, const candidate_run_t *run)
{
    const setting_id_t id = changed_by(next, run);
    phrase_t phrase = {""};

    SAY(phrase,
        "%s = %.0f, which would remove about %.0f%% of the doubt about the gains of other lock "
        "counts.",
        setting(id)->name, run->scenario.value[id], 5 * round(20 * run->narrowing));
    return phrase;
}

static void print_next_run(const output_t *out, const next_run_t *next)
{
    const place_t *place = &next->base->place;

    if (next->best == NULL) {
        print_paragraph(out, "Next run: no single new one would narrow the recommendation much.");
        return;
    }
    print_paragraph(out, "Next run, to narrow the recommendation most: repeat %s:%d with %s",
                    place->source, place->line, describe(next, next->best).text);
    if (next->without_rebuild == NULL)
        print_paragraph(out, "No run without a rebuild of the server would help much.");
    else if (next->without_rebuild != next->best)
        print_paragraph(out, "Without a rebuild, the best is %s",
                        describe(next, next->without_rebuild).text);
}

static bool print_for_people(call_t *call, const points_t *points, const fit_t *fit,
                             const next_run_t *next, failure_t *failure)
{
    output_table_t table = {0};

    if (is_conflict(&fit->uncertainty.conflict)) {
        print_paragraph(&call->out,
                        "%s The fit is marked poor-fit, and gives no verdict on the lock count.",
                        conflict_passage(&fit->uncertainty.conflict).text);
        print_gap(&call->out);
    }
    put_points(&table, points, fit);
    if (!call_print_table(call, &table, failure))
        return false;
    print_gap(&call->out);
    if (fit->uncertainty.cost_count > 0) {
        put_costs(&table, fit);
        if (!call_print_table(call, &table, failure))
            return false;
        print_gap(&call->out);
        print_paragraph(
            &call->out,
            "Low to high is the 95%% interval. The runs halved that of a \"pinned\" cost, and cut "
            "that of a \"narrowed\" one by 15%% or more. A \"prior\" one acts on the runs and may "
            "have moved, but others could make up for it. An \"unseen\" one does not act on them.");
        print_gap(&call->out);
    }
    if (!is_conflict(&fit->uncertainty.conflict)) {
        print_next_run(&call->out, next);
        print_gap(&call->out);
    }
    print_paragraph(&call->out, "Wrote %s, after %zu simulations. Use it with --scenario.",
                    call_option(call, "output"), fit->replications_run);
    return true;
}

static bool print_fit(call_t *call, const points_t *points, const fit_t *fit,
                      const next_run_t *next, failure_t *failure)
{
    output_table_t table = {.sparse = true};

    if (call_is_for_people(call))
        return print_for_people(call, points, fit, next, failure);
    if (is_conflict(&fit->uncertainty.conflict))
        notes_add(call->notes, "%s", conflict_passage(&fit->uncertainty.conflict).text);
    put_points(&table, points, fit);
    put_costs(&table, fit);
    put_proposal(&table, "next-run", next, next->best);
    put_proposal(&table, "next-run-without-rebuild", next, next->without_rebuild);
    return call_print_table(call, &table, failure);
}

/* A fit simulates each point about ten times, as three studies do, and a few points far more. */
static bool warn_if_long(const call_t *call, const points_t *points, failure_t *failure)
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
                              &call->question->study, failure);
}

/* A run has no column for a wait that the model lacks altogether, but an observation names it. */
static void weigh_other_wait(const question_t *question, fit_t *fit)
{
    const evidence_t evidence = evidence_of_observed(&question->observed);
    const conflict_t conflict =
        evidence_weigh_other(&evidence, fit->points->scenario.value[SETTING_CLIENTS]);

    fit->uncertainty.conflict = graver_conflict(conflict, fit->uncertainty.conflict);
}

static bool fit_and_report(call_t *call, const points_t *points, failure_t *failure)
{
    simulator_t simulator = call_simulator(call);
    next_run_t next;
    fit_t fit;

    if (!warn_if_long(call, points, failure))
        return false;
    flush_warnings(call->walsim);
    fprintf(stderr, "Fitting %zu point%s\n", points->count, points->count == 1 ? "" : "s");
    if (!fit_points(points->points, points->count, &simulator, &fit, call->notes, failure))
        return false;

    weigh_other_wait(call->question, &fit);
    simulator_announce(&simulator, "Choosing the next run");
    bool ok = choose_next_run(&fit, simulator.options, &next, failure) &&
              fit_file_write(&fit, call->walsim->catalog, call_option(call, "output"), failure) &&
              print_fit(call, points, &fit, &next, failure);
    fit_free(&fit);
    return ok;
}

static bool choose_rows(const call_t *call, rows_t *rows, failure_t *failure)
{
    *rows = call_flag(call, "stock-only") ? ROWS_STOCK : ROWS_ALL;
    if (!call_flag(call, "role"))
        return true;
    if (*rows == ROWS_STOCK)
        return fail(failure, FAILURE_INPUT,
                    "--role and --stock-only both choose the rows; give one");
    *rows = ROWS_TO_FIT;
    return true;
}

static bool calibrate(call_t *call, failure_t *failure)
{
    runs_t *files = calloc(call->operand_count, sizeof *files);
    points_t points = {0};
    rows_t rows = ROWS_ALL;

    if (files == NULL)
        return fail_no_memory(failure);

    size_t count = 0;
    const bool ok = choose_rows(call, &rows, failure) &&
                    call_check_output(call, call_option(call, "output"), FILE_FIT, failure) &&
                    read_measured_runs(call, call->operands, call->operand_count, files, &count,
                                       call->notes, failure) &&
                    call_points(call, files, count, rows, &points, failure) &&
                    fit_and_report(call, &points, failure);
    points_free(&points);
    for (size_t i = 0; i < call->operand_count; i++)
        runs_free(&files[i]);
    free(files);
    return ok;
}

static const option_t options[] = {
    {.name = "output",
     .argument = "FIT",
     .help = "The scenario file to write",
     .letter = 'o',
     .required = true},
    {.name = "stock-only",
     .help = "Fit only the rows of a server as released: 8 locks, and no patch"},
    {.name = "role",
     .argument = "fit",
     .help = "Fit only the rows that validate would fit",
     .choices = "fit"},
    {0},
};

const command_t calibrate_command = {
    .name = "calibrate",
    .summary = "Fit the costs to measured runs",
    .usage = "RUNS.csv... --output FIT [OPTION]...",
    .description =
        "Fits the costs of each machine and workload to the measured TPS, and to counters and wait "
        "shares where the runs have them. One row is enough. A cost that you give, as an option, "
        "a column or in a scenario file, is held fixed. A file from observe counts as one run.\n"
        "If the model lacks a large measured wait, invents one, or needs an implausible cost, the "
        "fit says so and gives no verdict on the lock count.\n"
        "FIT is a scenario file. With it, the intervals of run, sweep, predict and recommend cover "
        "the fit's uncertainty.",
    .examples = "walsim calibrate runs.csv --output server.fit\n"
                "walsim recommend --scenario server.fit",
    .options = options,
    .takes = TAKES_SETTINGS | TAKES_FORMAT | TAKES_STUDY | TAKES_FORCE,
    .min_operands = 1,
    .max_operands = ANY_NUMBER,
    .run = calibrate,
};
