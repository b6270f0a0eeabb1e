/* Child processes for the experiments on sleeping and waking. */
#ifndef WALSIM_CALIBRATE_PROBE_PARTNER_H
#define WALSIM_CALIBRATE_PROBE_PARTNER_H

#include <sys/types.h>

#include "base/failure.h"

/* Forks a child that runs `main`. It inherits our CPU affinity, and is killed if we exit. */
bool partner_start(void (*main)(void *context, int number), void *context, int number,
                   pid_t *partner, failure_t *failure);
void partner_stop(pid_t partner);

#endif
