/* Starts, waits for and stops child processes, and quotes their logs when they fail. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#include "calibrate/measure/child.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <omp.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/io/path.h"
#include "base/io/text_file.h"

#define POLL_INTERVAL 0.005 /* seconds between checks on a child that we wait for */

enum {
    QUOTED_LINES = 3
};

typedef struct {
    const os_user_t *account;
    cpu_set_t cpus; /* empty to inherit ours */
} preparation_t;

/*
 * Returns the CPUs of all OpenMP places. OMP_PROC_BIND pins this thread to one place, and a child
 * must not inherit that.
 */
static cpu_set_t all_places(void)
{
    cpu_set_t cpus;

    CPU_ZERO(&cpus);
    /* NOLINTNEXTLINE(clang-analyzer-unix.Malloc): ids is g_autofree */
    for (int place = 0; place < omp_get_num_places(); place++) {
        g_autofree int *ids = g_new0(int, (size_t)omp_get_place_num_procs(place) + 1);

        omp_get_place_proc_ids(place, ids);
        for (int i = 0; i < omp_get_place_num_procs(place); i++)
            CPU_SET((size_t)ids[i], &cpus);
    }
    return cpus;
}

/* Runs in the child before exec. Its stderr already goes to the log. */
static void prepare(void *context)
{
    const preparation_t *preparation = context;
    const os_user_t *account = preparation->account;

    if (CPU_COUNT(&preparation->cpus) > 0)
        (void)sched_setaffinity(0, sizeof preparation->cpus, &preparation->cpus);
    if (setpgid(0, 0) != 0 ||
        (account != NULL &&
         (setgroups(0, NULL) != 0 || setgid(account->gid) != 0 || setuid(account->uid) != 0))) {
        perror("cannot change the user or the process group");
        _exit(126);
    }
    (void)signal(SIGQUIT, SIG_DFL);
    (void)signal(SIGPIPE, SIG_DFL);
    (void)prctl(PR_SET_PDEATHSIG, SIGQUIT); /* after setuid, which clears it */
}

bool child_start(child_t *child, GStrv command, launch_t launch, failure_t *failure)
{
    const os_user_t *account = launch.account;
    *child = (child_t){.log_path = launch.log_path};
    g_strlcpy(child->name, path_name(command[0]), sizeof child->name);

    const int log =
        open(launch.log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", launch.log_path, strerror(errno));
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = g_get_environ();
    if (launch.password != NULL)
        environment = g_environ_setenv(environment, "PGPASSWORD", launch.password, true);
    /* The other user may have no right to be in our working directory. */
    g_spawn_async_with_fds(account != NULL ? "/" : NULL, command, environment,
                           G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD, prepare,
                           &(preparation_t){account, all_places()}, &child->pid, -1, log, log,
                           &error);
    (void)close(log);
    if (error == NULL)
        return true;
    const bool is_missing = error->code == G_SPAWN_ERROR_NOENT;
    const bool is_user_error = is_missing || error->code == G_SPAWN_ERROR_ACCES;
    return fail(failure, is_user_error ? FAILURE_INPUT : FAILURE_SYSTEM, "cannot run %s%s%s: %s",
                command[0], account != NULL ? " as user " : "",
                account != NULL ? account->name : "",
                is_user_error ? strerror(is_missing ? ENOENT : EACCES) : error->message);
}

bool child_is_running(child_t *child)
{
    if (child->pid != 0 && waitpid(child->pid, &child->status, WNOHANG) != 0)
        child->pid = 0;
    return child->pid != 0;
}

/* "The database system is starting up" is only the reply to our own pings, so it is skipped. */
static bool is_error_line(const char *line)
{
    return g_regex_match_simple("error:|FATAL:|PANIC:|detail:|was terminated", line, 0, 0) &&
           strstr(line, "is starting up") == NULL;
}

/* The first few errors in a log, or else its last line, each on an indented line. */
static void quote_log(const char *path, GString *quote)
{
    text_t log;
    failure_t ignored;
    if (!text_read(path, ENCODING_ANY_BYTES, &log, &ignored))
        return;
    const char *last = NULL;
    char *rest = NULL;
    int quoted = 0;
    for (const char *line = strtok_r(log.bytes, "\n", &rest); line != NULL && quoted < QUOTED_LINES;
         line = strtok_r(NULL, "\n", &rest)) {
        last = line;
        if (is_error_line(line)) {
            g_string_append_printf(quote, "\n  %s", line);
            quoted++;
        }
    }
    if (quoted == 0 && last != NULL)
        g_string_append_printf(quote, "\n  %s", last);
    text_free(&log);
}

bool child_succeeded(const child_t *child, failure_t *failure)
{
    const bool exited = WIFEXITED(child->status);
    if (exited && WEXITSTATUS(child->status) == 0)
        return true;
    g_autoptr(GString) quote = g_string_new("");
    quote_log(child->log_path, quote);
    return fail(failure, FAILURE_SYSTEM, "%s %s %d%s", child->name,
                exited ? "failed with status" : "was ended by signal",
                exited ? WEXITSTATUS(child->status) : WTERMSIG(child->status), quote->str);
}

void child_stop(child_t *child, int signal_number, double timeout)
{
    if (!child_is_running(child))
        return;
    const double deadline = omp_get_wtime() + timeout;
    (void)kill(child->pid, signal_number);
    while (child_is_running(child)) {
        if (omp_get_wtime() > deadline)
            (void)kill(-child->pid, SIGKILL);
        sleep_interruptibly(POLL_INTERVAL);
    }
}

bool child_wait(child_t *child, stop_flag_t stop, failure_t *failure)
{
    while (child_is_running(child) && not_stopped(stop, failure))
        sleep_interruptibly(POLL_INTERVAL);
    child_stop(child, SIGTERM, 10);
    return not_stopped(stop, failure) && child_succeeded(child, failure);
}
