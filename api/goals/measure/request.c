#include "api/goals/measure/request.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "api/files.h"
#include "api/goals/measure/login.h"
#include "calibrate/measure/defaults.h"
#include "sim/native/host_load.h"

#define DEFAULT_RUN_TIME (10 * SECOND)

enum {
    DEFAULT_REPEATS = 3
};

/* `names` ends with NULL. */
static bool refuse(const question_t *question, const char *const *names, const char *reason,
                   failure_t *failure)
{
    for (; *names != NULL; names++) {
        if (question_option(question, *names) != NULL)
            return fail(failure, FAILURE_INPUT, "--%s %s", *names, reason);
    }
    return true;
}

static bool read_server(question_t *question, target_options_t *target, failure_t *failure)
{
    static const char *const for_running[] = {"host",   "port",     "username",
                                              "dbname", "password", NULL};
    static const char *const for_throw_away[] = {"directory", "run-as", "set", NULL};

    target->pgbench = question_option(question, "pgbench");
    target->cluster = (cluster_options_t){question_option(question, "bindir"),
                                          question_option(question, "directory"),
                                          question_option(question, "run_as")};
    if (target->cluster.bindir != NULL)
        return refuse(question, for_running,
                      "is for a running server, and --bindir starts another; --pgbench names only "
                      "the client",
                      failure);
    return refuse(question, for_throw_away, "is for a throw-away server, so it needs --bindir",
                  failure) &&
           question_login(question, target, failure);
}

/* Gathers every use of an option whose argument is NAME=VALUE. */
static bool read_pairs(const question_t *question, const char *name, const char *prefix,
                       GStrv *pairs, failure_t *failure)
{
    for (size_t i = 0; i < question->option_count; i++) {
        const char *pair = question->options[i].text;
        if (!same_name(question->options[i].kind->name, name))
            continue;
        if (pair[0] == '=' || strchr(pair, '=') == NULL)
            return fail(failure, FAILURE_INPUT, "--%s needs NAME=VALUE, not \"%s\"", name, pair);
        strings_add(pairs, "%s%s", prefix, pair);
    }
    return true;
}

static bool check_whole_seconds(const char *name, double time, failure_t *failure)
{
    return fmod(time, SECOND) == 0 ||
           fail(failure, FAILURE_INPUT, "%s must be whole seconds, as pgbench's -T is", name);
}

static bool read_options(question_t *question, measure_options_t *options, failure_t *failure)
{
    const char *protocol = question_option(question, "protocol");
    const char *output = question_option(question, "output");
    const double repeats = question_value(
        question, "repeats",
        question_value(question, "replications", options->is_planned ? 1 : DEFAULT_REPEATS));
    const double warm_up = question_value(question, "warm_up", DEFAULT_WARM_UP);

    if (!check_whole_seconds("--warm-up", warm_up, failure))
        return false;
    options->repeats = (int)repeats;
    options->warm_up = (int)(warm_up / SECOND);
    options->seed = question->study.seed;
    options->data_directory = question->walsim->host.data_directory;
    options->encoding = question->walsim->host.encoding;
    options->script = question_option(question, "script");
    options->output = output != NULL ? output : "runs.csv";
    /* A script's costs are learnt in its protocol. A workload's are told by query_mode. */
    if (protocol != NULL && options->script == NULL &&
        !layer_add(&question->settings, SETTING_QUERY_MODE, protocol, (place_t){"--protocol", 0},
                   failure))
        return false;
    if (protocol == NULL)
        protocol = options->script != NULL ? "simple" : "prepared";
    strings_add(&options->pgbench_options, "--protocol=%s", protocol);
    return read_pairs(question, "define", "--define=", &options->pgbench_options, failure) &&
           read_pairs(question, "set", "", &options->target.parameters, failure) &&
           read_server(question, &options->target, failure);
}

/* --clients is a short way to write --vary clients=. Without either, counts go by the CPUs. */
static bool choose_clients(question_t *question, measure_options_t *options, failure_t *failure)
{
    const char *list = question_option(question, "clients");
    const setting_list_t varied = question_columns(question);
    scenario_t first;
    g_auto(GStrv) text = NULL;

    if (list != NULL && setting_list_has(&varied, SETTING_CLIENTS))
        return fail(failure, FAILURE_INPUT, "give either --clients or --vary clients=, not both");
    if (list != NULL) {
        strings_add(&text, "%s", list);
    } else {
        if (!question_scenario(question, 0, &first, failure))
            return false;
        if (first.origin[SETTING_CLIENTS] != ORIGIN_DEFAULT)
            return true;
        const bool is_named = first.origin[SETTING_MACHINE] != ORIGIN_DEFAULT;
        const int cpus = is_named ? scenario_cpus(&first) : host_load().cpus;
        const double most = first.origin[SETTING_MAX_CONNECTIONS] != ORIGIN_DEFAULT
                                ? fmax(first.value[SETTING_MAX_CONNECTIONS] - 1, 1)
                                : setting(SETTING_CLIENTS)->max;
        const int last = (int)fmin(4 * cpus, most);
        strings_add(&text, last >= 16 ? "1,%d..%d" : "%d..%d", last >= 16 ? last / 8 : 1, last);
        options->may_skip_clients = true;
    }
    const bool ok = walsim_vary(question, "clients", text[0], failure);
    if (!ok && strncmp(failure->message, "--vary: ", strlen("--vary: ")) == 0) {
        const failure_t cause = *failure;
        fail(failure, cause.kind, "--clients: %s", cause.message + strlen("--vary: "));
    }
    return ok && question_check(question, failure);
}

static bool check_query_mode(const measure_options_t *options, const scenario_t *scenario,
                             failure_t *failure)
{
    return options->script == NULL || scenario->origin[SETTING_QUERY_MODE] != ORIGIN_OPTION ||
           fail(failure, FAILURE_INPUT, "with --script, give --protocol and not query_mode");
}

bool request_read(question_t *question, measure_options_t *options, failure_t *failure)
{
    const char *duration = question_option(question, "duration");

    static const setting_id_t found_out[] = {SETTING_SINCE_CHECKPOINT, SETTING_WARM_PAGES};
    const setting_list_t varied = question_columns(question);

    for (size_t i = 0; i < sizeof found_out / sizeof *found_out; i++)
        if (layer_find(&question->settings, found_out[i]) != NULL ||
            setting_list_has(&varied, found_out[i]))
            return fail(failure, FAILURE_INPUT,
                        "measure records %s itself, and cannot set it; with --bindir, each run "
                        "follows a checkpoint by the time of --warm-up",
                        setting(found_out[i])->name);
    options->is_planned = question->input_count > 0;
    if (options->is_planned && (question_option(question, "clients") != NULL))
        return fail(failure, FAILURE_INPUT, "%s says what to run, so it goes with no --clients",
                    question->inputs->path);
    if (!read_options(question, options, failure))
        return false;
    if (question_has_input(question, options->output))
        return fail(failure, FAILURE_INPUT,
                    "%s is the plan; --output names another file for the results", options->output);
    return (options->is_planned || choose_clients(question, options, failure)) &&
           (duration == NULL || layer_add(&question->settings, SETTING_RUN_TIME, duration,
                                          (place_t){"--duration", 0}, failure));
}

/* What a plan merely expected of a throw-away server is not asked of the real one. */
static void waive(scenario_t *scenario, setting_id_t id, double expected)
{
    if (scenario->origin[id] == ORIGIN_ROW && scenario->value[id] == expected)
        scenario->origin[id] = ORIGIN_DEFAULT;
}

scenario_t *request_scenarios(const question_t *question, const measure_options_t *options,
                              failure_t *failure)
{
    scenario_t *scenarios = question_scenarios(question, failure);
    for (size_t i = 0; scenarios != NULL && i < question_count(question); i++) {
        scenario_t *scenario = &scenarios[i];
        if (!scenario_check_real(scenario, "a real run", failure) ||
            !check_whole_seconds("run_time", scenario->value[SETTING_RUN_TIME], failure) ||
            !check_query_mode(options, scenario, failure)) {
            free(scenarios);
            return NULL;
        }
        if (scenario->origin[SETTING_RUN_TIME] == ORIGIN_DEFAULT)
            scenario->value[SETTING_RUN_TIME] = DEFAULT_RUN_TIME;
        if (options->rows != NULL) {
            waive(scenario, SETTING_SHARED_BUFFERS, CLUSTER_SHARED_BUFFERS);
            waive(scenario, SETTING_MAX_WAL_SIZE, CLUSTER_MAX_WAL_SIZE);
        }
    }
    return scenarios;
}
