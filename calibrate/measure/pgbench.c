/* Builds pgbench's command lines, and parses its report. See pgbench.h. */
#include "calibrate/measure/pgbench.h"

#include <omp.h>
#include <stdlib.h>
#include <string.h>

#include "formats/scan.h"

#define EXIT_TIMEOUT 30.0 /* seconds for backends to leave */

enum {
    MAX_NESTING = 32,
    MAX_STATEMENTS = 100, /* that a workload file lists one by one */
    STATEMENT_SHOWN = 80, /* bytes */
};

bool pgbench_open(pgbench_t *pgbench, const char *program, connection_t *connection,
                  failure_t *failure)
{
    pgbench->connection = connection;
    pgbench->program = g_strdup(program);
    if (!scratch_create(&pgbench->scratch, scratch_parent(false), failure))
        return false;
    pgbench->log = path_in(pgbench->scratch.text, "output");

    char *command[] = {pgbench->program, "--version", NULL};
    child_t child;
    return (child_start(&child, command, (launch_t){.log_path = pgbench->log.text}, failure) &&
            child_wait(&child, connection->stop, failure)) ||
           fail_at(failure, "no pgbench (--pgbench names one)");
}

bool pgbench_choose(const pgbench_t *pgbench, const recipe_t *recipe, recipe_part_t part,
                    GStrv *options, failure_t *failure)
{
    const char *text = recipe->part[part];
    if (part == PART_INITIALIZE || part == PART_BUILTIN) {
        strings_add(options, part == PART_INITIALIZE ? "--initialize" : "--builtin");
        g_auto(GStrv) words = g_strsplit_set(text, " \t\n", 0);
        for (GStrv word = words; *word != NULL; word++)
            if (**word != '\0')
                strings_add(options, "%s", *word);
        return true;
    }
    /* pgbench reads what follows the last @ as a weight. Give one, in case the path has an @. */
    const path_t path = path_in(pgbench->scratch.text, "script.sql");
    strings_add(options, "--file=%s@1", path.text);
    g_autoptr(GError) error = NULL;
    return g_file_set_contents(path.text, text, -1, &error) ||
           fail(failure, FAILURE_SYSTEM, "%s", error->message);
}

bool pgbench_start(const pgbench_t *pgbench, GStrv options, child_t *child, failure_t *failure)
{
    const launch_t launch = {.log_path = pgbench->log.text,
                             .password = connection_password(pgbench->connection)};
    g_auto(GStrv) command = NULL;
    strings_add(&command, "%s", pgbench->program);
    strings_add_all(&command, options);
    connection_describe(pgbench->connection, pgbench->tag, pgbench->session, &command);
    return child_start(child, command, launch, failure);
}

bool pgbench_run_part(const pgbench_t *pgbench, const recipe_t *recipe, recipe_part_t part,
                      failure_t *failure)
{
    if (recipe->part[part] == NULL)
        return true;
    g_auto(GStrv) options = NULL;
    child_t child;
    if (part != PART_INITIALIZE)
        strings_add_all(&options, (char *[]){"--no-vacuum", "--transactions=1", NULL});
    return pgbench_choose(pgbench, recipe, part, &options, failure) &&
           pgbench_start(pgbench, options, &child, failure) &&
           child_wait(&child, pgbench->connection->stop, failure) &&
           pgbench_await_backends(pgbench, false, failure);
}

bool pgbench_await_backends(const pgbench_t *pgbench, bool end_them, failure_t *failure)
{
    const char *sql = end_them
                          ? "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity"
                            " WHERE application_name = $1"
                          : "SELECT count(*) FROM pg_stat_activity WHERE application_name = $1";
    const double deadline = omp_get_wtime() + EXIT_TIMEOUT;
    double left = 0;
    while (connection_numbers(pgbench->connection, sql, pgbench->tag, &left, 1, failure)) {
        if (left == 0)
            return true;
        if (omp_get_wtime() > deadline)
            return fail(failure, FAILURE_SYSTEM,
                        "%.0f backends with the application_name %s do not end", left,
                        pgbench->tag);
        sleep_interruptibly(0.01);
    }
    return false;
}

/* A branch of the script, with the branches of the same \if that came before it. */
typedef struct {
    double round_trips;
    int branches;
} branch_t;

typedef struct {
    branch_t open[MAX_NESTING + 1]; /* the first is the whole script */
    int depth;
    bool in_pipeline;
    bool is_straight;
    GString *statements;
} commands_t;

/* A pipeline is one round trip. An \if without \else has an empty second branch. */
static void read_command(commands_t *script, const char *command)
{
    branch_t *branch = &script->open[script->depth];

    if (g_str_has_prefix(command, "\\if") && script->depth < MAX_NESTING) {
        script->open[++script->depth] = (branch_t){0, 2};
        script->is_straight = false;
    } else if (g_str_has_prefix(command, "\\elif")) {
        branch->branches++;
    } else if (g_str_has_prefix(command, "\\endif") && script->depth > 0) {
        script->open[--script->depth].round_trips += branch->round_trips / branch->branches;
    } else if (g_str_has_prefix(command, "\\startpipeline")) {
        script->in_pipeline = true;
        script->is_straight = false;
        branch->round_trips++;
    } else if (g_str_has_prefix(command, "\\endpipeline")) {
        script->in_pipeline = false;
    } else if (*command != '\\' && !script->in_pipeline) {
        char line[STATEMENT_SHOWN];

        span_copy(span_line(command), line, sizeof line);
        g_autofree char *valid = g_utf8_make_valid(line, -1);
        g_string_append_printf(script->statements, "\n%s", valid);
        branch->round_trips++;
    }
}

/* Each line has a latency, counts of failures and the command. */
static void read_commands(const char *output, pgbench_report_t *report)
{
    g_autoptr(GString) statements = g_string_new("");
    commands_t script = {.is_straight = true, .statements = statements};
    const char *line = strstr(output, "\nstatement latencies");

    for (line = line != NULL ? strchr(line + 1, '\n') : NULL; line != NULL && line[1] == ' ';
         line = strchr(line + 1, '\n'))
        read_command(&script, line + 1 + strspn(line + 1, " \t0123456789."));
    report->round_trips = script.open->round_trips;
    if (script.is_straight && statements->len > 0 && statements->len < sizeof report->statements &&
        report->round_trips <= MAX_STATEMENTS)
        g_strlcpy(report->statements, statements->str + 1, sizeof report->statements);
}

static double number_after(const char *output, const char *label)
{
    const char *found = strstr(output, label);
    return found != NULL ? strtod(found + strlen(label), NULL) : 0;
}

bool pgbench_parse_report(const char *output, pgbench_report_t *report, failure_t *failure)
{
    *report = (pgbench_report_t){
        .transactions = number_after(output, "\nnumber of transactions actually processed: "),
        .tps = number_after(output, "\ntps = "),
        .failed = number_after(output, "\nnumber of failed transactions: "),
    };
    read_commands(output, report);
    return (report->transactions > 0 && report->tps > 0) ||
           fail(failure, FAILURE_SYSTEM, "pgbench reported no finished transaction");
}

void pgbench_close(pgbench_t *pgbench, notes_t *notes)
{
    scratch_remove(&pgbench->scratch, notes);
    g_strfreev(pgbench->session);
    g_free(pgbench->program);
}
