/* Child processes for the experiments on sleeping and waking. */
#ifndef WALSIM_CALIBRATE_PROBE_PARTNER_H
#define WALSIM_CALIBRATE_PROBE_PARTNER_H

#include <sys/types.h>

#include "base/failure.h"

/* It starts pinned where the caller is, and dies with it at the latest. */
bool partner_start(void (*main)(void *context, int number), void *context, int number,
                   pid_t *partner, failure_t *failure);
void partner_stop(pid_t partner);

#endif
