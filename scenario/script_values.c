/*
 * Evaluates a script's expressions, and checks that a backend could run the resulting transaction
 * over and over: it must take time, be of bounded length, and commit what it locks.
 */
#include <math.h>

#include "scenario/expression.h"
#include "scenario/script.h"

/* Without a limit, nested loops could run for ever while simulated time stands still. */
#define MOST_STEPS_RUN 1e10

bool script_work_out(const char *expression, const scenario_t *scenario, const char *name,
                     const parameter_t *limits, double *value, failure_t *failure)
{
    *value = expression_value(expression, scenario->value);
    if (!isfinite(*value))
        return fail(failure, FAILURE_INPUT, "%s comes to no finite number, as after dividing by 0",
                    name);
    if (*value < limits->min || *value > limits->max)
        return fail(failure, FAILURE_INPUT, "%s comes to %.10g, but must be from %.10g to %.10g",
                    name, *value, limits->min, limits->max);
    return true;
}

static bool work_out_step(const script_step_t *from, const scenario_t *scenario, step_t *step,
                          failure_t *failure)
{
    const parameter_t *parameter = from->amount_parameter;
    *step = (step_t){
        .kind = from->syntax->kind, .table = from->table, .body = from->body, .pick = from->pick};
    step->amount = step->kind == STEP_ROUND_TRIP;
    if (from->indexed != NULL &&
        !script_work_out(from->indexed, scenario, "indexed", &(parameter_t){.max = 1},
                         &step->indexed, failure))
        return fail_at_place(failure, from->place);
    if (parameter == NULL)
        return true;

    const char *name = parameter->key != NULL ? parameter->key : from->syntax->name;
    if (!script_work_out(from->amount, scenario, name, parameter, &step->amount, failure))
        return fail_at_place(failure, from->place);
    if (parameter->convert != NULL)
        step->amount = parameter->convert(step->amount);
    return true;
}

/* Turns the weights of a choose block's cases into probabilities. */
static bool normalize_weights(const script_step_t *from, step_t *choose, failure_t *failure)
{
    const step_t *end = choose + 1 + choose->body;
    double total = 0;

    for (const step_t *step = choose + 1; step < end; step += 1 + step->body)
        total += step->amount;
    if (total == 0)
        return refuse_at(failure, from->place, "every case of the choose block has the weight 0");
    for (step_t *step = choose + 1; step < end; step += 1 + step->body)
        step->amount /= total;
    return true;
}

/* The mean number of round trips that these steps make. */
static double count_round_trips(const step_t *step, const step_t *end)
{
    double count = 0;

    for (; step < end; step += 1 + step->body) {
        const double turns = step->kind == STEP_REPEAT ? round(step->amount) : step->amount;

        if (step->body > 0)
            count += (step->kind == STEP_CHOOSE ? 1 : turns) *
                     count_round_trips(step + 1, step + 1 + step->body);
        else
            count += step->kind == STEP_ROUND_TRIP;
    }
    return count;
}

/*
 * Adjusts a transaction to make `wanted` round trips on average. Extra ones stand for reads, and
 * are added to the first. Having fewer means that statements are batched or run in a function, so
 * the first is kept and the others happen only with some probability.
 */
static bool set_round_trips(const script_t *script, workload_t *workload, double wanted,
                            failure_t *failure)
{
    step_t *end = workload->steps + workload->step_count;
    const double written = count_round_trips(workload->steps, end);
    step_t *first = workload->steps;

    while (first < end && first->kind != STEP_ROUND_TRIP)
        first += 1 + first->body;
    if (first == end)
        return fail(failure, FAILURE_INPUT,
                    "%s: round_trips needs a workload with a round-trip outside all blocks",
                    script->source);
    for (step_t *step = workload->steps; step < end && wanted < written; step++)
        if (step->kind == STEP_ROUND_TRIP)
            step->amount = wanted > 1 ? (wanted - 1) / (written - 1) : 0;
    first->amount = 1 + fmax(0, wanted - written);
    return true;
}

/* What holds for a sequence of steps in the worst case over all random choices. */
typedef struct {
    bool takes_time;
    double most_steps;
    double most_relations;
    const script_step_t *uncommitted; /* a step whose locks or ID may still be held at the end */
} worst_case_t;

static worst_case_t analyze_steps(const script_t *script, const workload_t *workload, int first,
                                  int end, const script_step_t *uncommitted);

/* Combines the cases of a choose block, taking the worst of each property. */
static worst_case_t analyze_cases(const script_t *script, const workload_t *workload, int first,
                                  int end, const script_step_t *uncommitted)
{
    worst_case_t worst = {.takes_time = true};

    for (int i = first; i < end; i += 1 + script->steps[i].body) {
        const worst_case_t one =
            analyze_steps(script, workload, i + 1, i + 1 + script->steps[i].body, uncommitted);
        worst.takes_time &= one.takes_time || workload->steps[i].amount == 0;
        worst.most_steps = fmax(worst.most_steps, one.most_steps);
        worst.most_relations = fmax(worst.most_relations, one.most_relations);
        if (worst.uncommitted == NULL)
            worst.uncommitted = one.uncommitted;
    }
    return worst;
}

static worst_case_t analyze_steps(const script_t *script, const workload_t *workload, int first,
                                  int end, const script_step_t *uncommitted)
{
    worst_case_t outcome = {.uncommitted = uncommitted};

    for (int i = first; i < end; i += 1 + script->steps[i].body) {
        const script_step_t *step = &script->steps[i];
        const double amount = workload->steps[i].amount;
        outcome.most_steps++;
        outcome.takes_time |= step->syntax->takes_time && (step->amount == NULL || amount >= 1);
        if (step->syntax->kind == STEP_LOCK_RELATIONS)
            outcome.most_relations += ceil(amount);
        if (step->syntax->holds != NULL && outcome.uncommitted == NULL)
            outcome.uncommitted = step;
        if (step->syntax->ends_transaction)
            outcome.uncommitted = NULL;
        if (!step->syntax->is_block)
            continue;

        const bool is_choice = step->syntax->kind == STEP_CHOOSE;
        const worst_case_t body = (is_choice ? analyze_cases : analyze_steps)(
            script, workload, i + 1, i + 1 + step->body, outcome.uncommitted);
        const double turns = step->syntax->is_loop ? round(amount) : 1;
        const bool sure = is_choice || (step->syntax->is_loop && turns >= 1);
        outcome.most_steps += body.most_steps * turns;
        outcome.most_relations += body.most_relations * turns;
        outcome.takes_time |= sure && body.takes_time;
        if (sure || body.uncommitted != NULL)
            outcome.uncommitted = body.uncommitted;
    }
    return outcome;
}

static bool check_transaction(const script_t *script, workload_t *workload, failure_t *failure)
{
    const worst_case_t outcome = analyze_steps(script, workload, 0, script->step_count, NULL);

    if (!outcome.takes_time)
        return fail(failure, FAILURE_INPUT,
                    "%s: a transaction could take no time; it needs a step that is sure to run, "
                    "such as round-trip, compute or insert",
                    script->source);
    if (outcome.most_steps > MOST_STEPS_RUN)
        return fail(failure, FAILURE_INPUT,
                    "%s: a transaction could run %.3g steps, and the most is %.3g", script->source,
                    outcome.most_steps, MOST_STEPS_RUN);
    if (outcome.most_relations > WORKLOAD_MAX_RELATIONS)
        return fail(failure, FAILURE_INPUT,
                    "%s: a transaction could lock %.0f relations, and the most is %d",
                    script->source, outcome.most_relations, WORKLOAD_MAX_RELATIONS);
    workload->most_relations = (int)outcome.most_relations + script->table_count;
    if (outcome.uncommitted == NULL)
        return true;
    return refuse_at(failure, outcome.uncommitted->place,
                     "%s takes %s, but no commit is sure to follow it",
                     outcome.uncommitted->syntax->name, outcome.uncommitted->syntax->holds);
}

bool scenario_workload(const scenario_t *scenario, workload_t *workload, failure_t *failure)
{
    const script_t *script = scenario->script;
    *workload = (workload_t){.step_count = script->step_count,
                             .has_savepoints = script_has_step(script, STEP_SAVEPOINT)};

    if (!script_work_out_tables(scenario, workload, failure))
        return false;
    for (int i = 0; i < script->step_count; i++)
        if (!work_out_step(&script->steps[i], scenario, &workload->steps[i], failure))
            return false;
    for (int i = 0; i < script->step_count; i++)
        if (workload->steps[i].kind == STEP_CHOOSE &&
            !normalize_weights(&script->steps[i], &workload->steps[i], failure))
            return false;
    return (!scenario_flag(scenario, SETTING_ROUND_TRIPS) ||
            set_round_trips(script, workload, scenario->value[SETTING_ROUND_TRIPS], failure)) &&
           check_transaction(script, workload, failure);
}
