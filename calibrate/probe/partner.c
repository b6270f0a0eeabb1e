/* Starts and stops the child processes of the probe. See partner.h. */
#include "calibrate/probe/partner.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

bool partner_start(void (*main)(void *context, int number), void *context, int number,
                   pid_t *partner, failure_t *failure)
{
    const pid_t parent = getpid();

    *partner = fork();
    if (*partner == 0) {
        (void)prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            main(context, number);
        _exit(0);
    }
    return *partner > 0 ||
           fail(failure, FAILURE_SYSTEM, "cannot start a process: %s", strerror(errno));
}

void partner_stop(pid_t partner)
{
    (void)kill(partner, SIGKILL);
    (void)waitpid(partner, NULL, 0);
}
