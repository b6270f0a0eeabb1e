/* walsim-native: one run on real threads, for `walsim native`. See sim/native/native.h. */
#include <gsl/gsl_errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/fingerprint.h"
#include "sim/native/native.h"

int main(int argc, char **argv)
{
    native_job_t job;
    native_outcome_t outcome = {0};

    if (argc != 3) {
        fputs("walsim-native: this program is for `walsim native` to start\n", stderr);
        return EXIT_FAILURE;
    }
    if (strcmp(argv[1], build_fingerprint) != 0)
        return NATIVE_EXIT_OTHER_BUILD;
    if (fread(&job, sizeof job, 1, stdin) != 1)
        return EXIT_FAILURE;

    gsl_set_error_handler_off(); /* it would abort; callers check what GSL returns */
    signal(SIGXFSZ, SIG_IGN);    /* a log that is too large is a write error */
    outcome.succeeded = native_run(&job, argv[2], &outcome.result, &outcome.failure);
    const bool sent = fwrite(&outcome, sizeof outcome, 1, stdout) == 1 && fflush(stdout) == 0;
    return sent ? EXIT_SUCCESS : EXIT_FAILURE;
}
