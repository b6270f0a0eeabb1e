/* What a measurement has unless it is told otherwise. A plan predicts its runs for the same. */
#ifndef WALSIM_CALIBRATE_MEASURE_DEFAULTS_H
#define WALSIM_CALIBRATE_MEASURE_DEFAULTS_H

#include "scenario/scenario.h"

#define DEFAULT_WARM_UP SECOND

/* Of a throw-away server. It gets less WAL on a disk that cannot spare so much. */
#define CLUSTER_SHARED_BUFFERS GIGABYTE
#define CLUSTER_MAX_WAL_SIZE (8 * GIGABYTE)

#endif
