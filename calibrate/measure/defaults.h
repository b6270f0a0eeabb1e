/* The defaults of walsim measure. walsim plan predicts its runs with the same values. */
#ifndef WALSIM_CALIBRATE_MEASURE_DEFAULTS_H
#define WALSIM_CALIBRATE_MEASURE_DEFAULTS_H

#include "scenario/scenario.h"

#define DEFAULT_WARM_UP SECOND

/* For a throw-away server. max_wal_size is lowered if the disk has too little free space. */
#define CLUSTER_SHARED_BUFFERS GIGABYTE
#define CLUSTER_MAX_WAL_SIZE (8 * GIGABYTE)

#endif
