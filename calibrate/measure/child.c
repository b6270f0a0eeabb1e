#include "calibrate/measure/child.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "formats/text_file.h"

#define LOOK_INTERVAL 0.005 /* seconds between two looks at a child that we wait for */

enum {
    QUOTED_LINES = 3
};

/* In the child. Returns only when it fails, with the cause in errno. */
static void become(char *const *command, launch_t launch, int log)
{
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (setpgid(0, 0) != 0 || nothing < 0 || dup2(nothing, STDIN_FILENO) < 0 ||
        dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0)
        return;
    if (launch.password != NULL && setenv("PGPASSWORD", launch.password, 1) != 0)
        return;

    /* The other user may have no right to be in our working directory. */
    if (launch.account != NULL && (setgroups(0, NULL) != 0 || setgid(launch.account->gid) != 0 ||
                                   setuid(launch.account->uid) != 0 || chdir("/") != 0))
        return;
    (void)signal(SIGQUIT, SIG_DFL);
    (void)signal(SIGPIPE, SIG_DFL);
#ifdef __linux__
    (void)prctl(PR_SET_PDEATHSIG, SIGQUIT); /* after setuid, which clears it */
#endif
    execvp(command[0], command);
}

/* Returns errno. A pipe that closes at exec tells us whether the program could be started. */
static int spawn(child_t *child, char *const *command, launch_t launch, int log)
{
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    (void)fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    (void)fcntl(ends[1], F_SETFD, FD_CLOEXEC);

    const pid_t pid = fork();
    int error = pid < 0 ? errno : 0;
    if (pid == 0) {
        become(command, launch, log);
        error = errno;
        _exit(write(ends[1], &error, sizeof error) < 0 ? 126 : 127);
    }
    (void)close(ends[1]);
    while (read(ends[0], &error, sizeof error) < 0 && errno == EINTR)
        continue;
    (void)close(ends[0]);

    child->pid = pid < 0 ? 0 : pid;
    if (error != 0)
        child_stop(child, SIGKILL, 0);
    return error;
}

bool child_start(child_t *child, const strings_t *command, launch_t launch, failure_t *failure)
{
    if (command->out_of_memory)
        return fail_no_memory(failure);
    const char *program = command->items[0];
    const char *slash = strrchr(program, '/');
    *child = (child_t){.log_path = launch.log_path};
    (void)snprintf(child->name, sizeof child->name, "%s", slash != NULL ? slash + 1 : program);

    const int log =
        open(launch.log_path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0600);
    if (log < 0)
        return fail(failure, FAILURE_SYSTEM, "%s: %s", launch.log_path, strerror(errno));
    const int error = spawn(child, command->items, launch, log);
    (void)close(log);
    if (error == 0)
        return true;
    return fail(failure, error == ENOENT || error == EACCES ? FAILURE_INPUT : FAILURE_SYSTEM,
                "cannot run %s%s%s: %s", program, launch.account != NULL ? " as user " : "",
                launch.account != NULL ? launch.account->name : "", strerror(error));
}

bool child_is_running(child_t *child)
{
    if (child->pid != 0 && waitpid(child->pid, &child->status, WNOHANG) != 0)
        child->pid = 0;
    return child->pid != 0;
}

static bool tells_of_error(const char *line)
{
    static const char *const signs[] = {"error:", "FATAL:", "PANIC:", "detail:", "was terminated"};
    if (strstr(line, "is starting up") != NULL)
        return false; /* the answer to our own pings */
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++) {
        if (strstr(line, signs[i]) != NULL)
            return true;
    }
    return false;
}

/* The first few errors in a log, or else its last line, each on an indented line. */
static void quote_log(const char *path, char *quote, size_t size)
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
        const size_t used = strlen(quote);
        last = line;
        if (tells_of_error(line)) {
            (void)snprintf(quote + used, size - used, "\n  %s", line);
            quoted++;
        }
    }
    if (quoted == 0 && last != NULL)
        (void)snprintf(quote, size, "\n  %s", last);
    text_free(&log);
}

bool child_succeeded(const child_t *child, failure_t *failure)
{
    const bool exited = WIFEXITED(child->status);
    if (exited && WEXITSTATUS(child->status) == 0)
        return true;
    char quote[FAILURE_MESSAGE_SIZE * 3 / 4] = "";
    quote_log(child->log_path, quote, sizeof quote);
    return fail(failure, FAILURE_SYSTEM, "%s %s %d%s", child->name,
                exited ? "failed with status" : "was ended by signal",
                exited ? WEXITSTATUS(child->status) : WTERMSIG(child->status), quote);
}

void child_stop(child_t *child, int signal_number, double patience)
{
    if (!child_is_running(child))
        return;
    const double deadline = omp_get_wtime() + patience;
    (void)kill(child->pid, signal_number);
    while (child_is_running(child)) {
        if (omp_get_wtime() > deadline)
            (void)kill(-child->pid, SIGKILL);
        doze(LOOK_INTERVAL);
    }
}

bool child_run(const strings_t *command, launch_t launch, stop_flag_t stop, failure_t *failure)
{
    child_t child = {0};
    if (!child_start(&child, command, launch, failure))
        return false;
    while (child_is_running(&child) && not_stopped(stop, failure))
        doze(LOOK_INTERVAL);
    child_stop(&child, SIGTERM, 10);
    return not_stopped(stop, failure) && child_succeeded(&child, failure);
}
