#include "sim/native/launch.h"

#include <errno.h>
#include <glib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/fingerprint.h"
#include "base/io/path.h"
#include "sim/study/configure.h"

#define PROGRAM "walsim-native"

/* $WALSIM_NATIVE if that is set, and otherwise the one that belongs to this build of walsim. */
static char *find_program(void)
{
    const char *chosen = getenv("WALSIM_NATIVE");

    if (chosen != NULL && *chosen != '\0')
        return g_strdup(chosen);
    return g_strdup(
        path_installed(PROGRAM, "libexec/walsim/" PROGRAM, INSTALLED_LIBEXEC_DIR "/" PROGRAM).text);
}

/* Should the parent die before this, the child gets no job. */
static void die_with_parent(void *context)
{
    (void)context;
    (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Reads or writes all the bytes, and closes the pipe. */
static bool transfer(int end, bool writing, void *bytes, size_t size)
{
    size_t done = 0;
    while (done < size) {
        char *rest = (char *)bytes + done;
        const ssize_t count =
            writing ? write(end, rest, size - done) : read(end, rest, size - done);
        if (count > 0)
            done += (size_t)count;
        else if (count == 0 || errno != EINTR)
            break;
    }
    (void)close(end);
    return done == size;
}

static bool await_end(GPid child, const char *program, bool has_answered, failure_t *failure)
{
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    if (WIFSIGNALED(status))
        return fail(failure, FAILURE_SYSTEM, "the run on threads crashed: %s: %s", program,
                    strsignal(WTERMSIG(status)));
    if (WEXITSTATUS(status) == NATIVE_EXIT_OTHER_BUILD)
        return fail(failure, FAILURE_SYSTEM,
                    "%s is of another build than this walsim; install the two together", program);
    return (status == 0 && has_answered) ||
           fail(failure, FAILURE_SYSTEM, "the run on threads gave no result: %s exited with %d",
                program, WEXITSTATUS(status));
}

bool native_launch(const scenario_t *scenario, const native_options_t *options,
                   native_result_t *result, failure_t *failure)
{
    native_job_t job = {.work_cycle = scenario_hardware(scenario).work_cycle,
                        .duration = options->duration,
                        .seed = options->seed,
                        .log_segments = options->log_segments};
    if (!scenario_server_config(scenario, &job.config, failure))
        return false;

    g_autofree char *program = find_program();
    g_autoptr(GError) error = NULL;
    const char *command[] = {program, build_fingerprint, options->directory, NULL};
    GPid child = 0;
    int input = -1;
    int output = -1;
    if (!g_spawn_async_with_pipes(NULL, (char **)command, NULL, G_SPAWN_DO_NOT_REAP_CHILD,
                                  die_with_parent, NULL, &child, &input, &output, NULL, &error))
        return fail(failure, FAILURE_SYSTEM, "cannot run on threads: %s", error->message);

    native_outcome_t outcome = {0};
    (void)transfer(input, true, &job, sizeof job); /* if it fails, the child's end tells why */
    if (!await_end(child, program, transfer(output, false, &outcome, sizeof outcome), failure))
        return false;
    *result = outcome.result;
    if (!outcome.succeeded)
        *failure = outcome.failure;
    return outcome.succeeded;
}
