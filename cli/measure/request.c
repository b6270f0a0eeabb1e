#include "cli/measure/request.h"

#include <fcntl.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "calibrate/measure/defaults.h"
#include "cli/command.h"
#include "sim/native/host_load.h"

#define DEFAULT_RUN_TIME (10 * SECOND)

enum {
    DEFAULT_REPEATS = 3
};

static const char *ask_password(void)
{
    return getpass("Password: ");
}

static bool has_terminal(void)
{
    const int terminal = open("/dev/tty", O_RDONLY | O_CLOEXEC);
    return terminal >= 0 && close(terminal) == 0;
}

/* Keeps a copy of the connection string, and blanks the one that `ps` shows. */
static bool hide_database(call_t *call, login_t *login, failure_t *failure)
{
    char *shown = (char *)login->database;
    login->database = pool_copy(&call->strings, shown);
    memset(shown, '*', strlen(shown));
    notes_add(call->notes, "other users could see the password in --dbname for a moment; "
                           "~/.pgpass, PGPASSWORD or the prompt is safer");
    return login->database != NULL || fail_no_memory(failure);
}

/* `names` ends with NULL. */
static bool refuse(const call_t *call, const char *const *names, const char *reason,
                   failure_t *failure)
{
    for (; *names != NULL; names++) {
        if (call_flag(call, *names))
            return fail(failure, FAILURE_INPUT, "--%s %s", *names, reason);
    }
    return true;
}

bool request_login(call_t *call, target_options_t *target, failure_t *failure)
{
    bool holds_password = false;

    target->login = (login_t){.host = call_option(call, "host"),
                              .port = call_option(call, "port"),
                              .user = call_option(call, "username"),
                              .database = call_option(call, "dbname")};
    if (!login_check(&target->login, &holds_password, failure) ||
        (holds_password && !hide_database(call, &target->login, failure)))
        return false;
    if (call_flag(call, "password"))
        target->login.password = ask_password();
    else if (!call_flag(call, "no-password") && has_terminal())
        target->ask_password = ask_password;
    return true;
}

static bool read_server(call_t *call, target_options_t *target, failure_t *failure)
{
    static const char *const for_running[] = {"host",   "port",     "username",
                                              "dbname", "password", NULL};
    static const char *const for_throw_away[] = {"directory", "run-as", "set", NULL};

    target->pgbench = call_option(call, "pgbench");
    target->cluster = (cluster_options_t){
        call_option(call, "bindir"), call_option(call, "directory"), call_option(call, "run-as")};
    if (target->cluster.bindir != NULL)
        return refuse(call, for_running,
                      "is for a running server, and --bindir starts another; --pgbench names only "
                      "the client",
                      failure);
    return refuse(call, for_throw_away, "is for a throw-away server, so it needs --bindir",
                  failure) &&
           request_login(call, target, failure);
}

/* Gathers every use of an option whose argument is NAME=VALUE. */
static bool read_pairs(const call_t *call, const char *name, const char *prefix, GStrv *pairs,
                       failure_t *failure)
{
    for (size_t i = 0; i < call->given_count; i++) {
        const char *pair = call->given[i].value;
        if (!call->given[i].own || strcmp(call->given[i].name, name) != 0)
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

static bool read_options(call_t *call, measure_options_t *options, failure_t *failure)
{
    const setting_t repeats_kind = {.name = "repeats", .type = TYPE_INTEGER, .min = 1, .max = 1e6};
    const setting_t warm_up_kind = {
        .name = "warm-up", .type = TYPE_TIME, .bare = SECOND, .max = DAY};
    const char *protocol = call_option(call, "protocol");
    const char *output = call_option(call, "output");
    setting_t replications_kind = repeats_kind;
    double repeats = options->is_planned ? 1 : DEFAULT_REPEATS;
    double warm_up = DEFAULT_WARM_UP;

    replications_kind.name = "replications";
    if (!call_value(call, &replications_kind, &repeats, failure) ||
        !call_value(call, &repeats_kind, &repeats, failure) ||
        !call_value(call, &warm_up_kind, &warm_up, failure) ||
        !check_whole_seconds("--warm-up", warm_up, failure))
        return false;
    options->repeats = (int)repeats;
    options->warm_up = (int)(warm_up / SECOND);
    options->seed = call->question->study.seed;
    options->data_directory = call->walsim->host.data_directory;
    options->encoding = call->walsim->host.encoding;
    options->script = call_option(call, "script");
    options->output = output != NULL ? output : "runs.csv";
    /* A script's costs are learnt in its protocol. A workload's are told by query_mode. */
    if (protocol != NULL && options->script == NULL &&
        !layer_add(&call->question->settings, SETTING_QUERY_MODE, protocol,
                   (place_t){"--protocol", 0}, failure))
        return false;
    if (protocol == NULL)
        protocol = options->script != NULL ? "simple" : "prepared";
    strings_add(&options->pgbench_options, "--protocol=%s", protocol);
    return read_pairs(call, "define", "--define=", &options->pgbench_options, failure) &&
           read_pairs(call, "set", "", &options->target.parameters, failure) &&
           read_server(call, &options->target, failure);
}

/* --clients is a short way to write --vary clients=. Without either, counts go by the CPUs. */
static bool choose_clients(call_t *call, measure_options_t *options, failure_t *failure)
{
    const char *list = call_option(call, "clients");
    const setting_list_t varied = question_columns(call->question);
    scenario_t first;
    g_auto(GStrv) text = NULL;

    if (list != NULL && setting_list_has(&varied, SETTING_CLIENTS))
        return fail(failure, FAILURE_INPUT, "give either --clients or --vary clients=, not both");
    if (list != NULL) {
        strings_add(&text, "clients=%s", list);
    } else {
        if (!question_scenario(call->question, 0, &first, failure))
            return false;
        if (first.origin[SETTING_CLIENTS] != ORIGIN_DEFAULT)
            return true;
        const bool is_named = first.origin[SETTING_MACHINE] != ORIGIN_DEFAULT;
        const int cpus = is_named ? scenario_cpus(&first) : host_load().cpus;
        const double most = first.origin[SETTING_MAX_CONNECTIONS] != ORIGIN_DEFAULT
                                ? fmax(first.value[SETTING_MAX_CONNECTIONS] - 1, 1)
                                : setting(SETTING_CLIENTS)->max;
        const int last = (int)fmin(4 * cpus, most);
        strings_add(&text, last >= 16 ? "clients=1,%d..%d" : "clients=%d..%d",
                    last >= 16 ? last / 8 : 1, last);
        options->may_skip_clients = true;
    }
    const bool ok = call_list(call, &(given_t){"vary", text[0], false}, walsim_vary, failure);
    if (!ok && strncmp(failure->message, "--vary: ", strlen("--vary: ")) == 0) {
        const failure_t cause = *failure;
        fail(failure, cause.kind, "--clients: %s", cause.message + strlen("--vary: "));
    }
    return ok && question_check(call->question, failure);
}

static bool check_query_mode(const measure_options_t *options, const scenario_t *scenario,
                             failure_t *failure)
{
    return options->script == NULL || scenario->origin[SETTING_QUERY_MODE] != ORIGIN_OPTION ||
           fail(failure, FAILURE_INPUT, "with --script, give --protocol and not query_mode");
}

bool request_read(call_t *call, measure_options_t *options, failure_t *failure)
{
    const char *duration = call_option(call, "duration");

    static const setting_id_t found_out[] = {SETTING_SINCE_CHECKPOINT, SETTING_WARM_PAGES};
    const setting_list_t varied = question_columns(call->question);

    for (size_t i = 0; i < sizeof found_out / sizeof *found_out; i++)
        if (layer_find(&call->question->settings, found_out[i]) != NULL ||
            setting_list_has(&varied, found_out[i]))
            return fail(failure, FAILURE_INPUT,
                        "measure records %s itself, and cannot set it; with --bindir, each run "
                        "follows a checkpoint by the time of --warm-up",
                        setting(found_out[i])->name);
    options->is_planned = call->operand_count > 0;
    if (options->is_planned && (call_flag(call, "vary") || call_flag(call, "clients")))
        return fail(failure, FAILURE_INPUT,
                    "%s says what to run, so it goes with no --vary or --clients",
                    call->operands[0]);
    if (!read_options(call, options, failure))
        return false;
    if (call_has_operand_file(call, options->output))
        return fail(failure, FAILURE_INPUT,
                    "%s is the plan; --output names another file for the results", options->output);
    return (options->is_planned || choose_clients(call, options, failure)) &&
           (duration == NULL || layer_add(&call->question->settings, SETTING_RUN_TIME, duration,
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
