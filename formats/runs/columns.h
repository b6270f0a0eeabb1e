/* What the names in the header of a runs file mean. */
#ifndef WALSIM_FORMATS_RUNS_COLUMNS_H
#define WALSIM_FORMATS_RUNS_COLUMNS_H

#include "base/spelling.h"
#include "scenario/settings.h"
#include "sim/study/result.h"

/*
 * Other headings that people use for tps and clients, as lists for column_name_is. They are used
 * only if no column has the proper name.
 */
#define TPS_NAMES                                                                                  \
    "tps|avg_tps|tps_avg|mean_tps|tps_mean|median_tps|tps_median|throughput_tps|tps_tx_s"
#define OTHER_NAMES_OF_CLIENTS                                                                     \
    "client|num_clients|nclients|client_count|number_of_clients|connections|conns|concurrency|"    \
    "sessions|users|c|threads"

typedef enum {
    COLUMN_UNKNOWN,
    COLUMN_SETTING,
    COLUMN_METRIC,
    COLUMN_TPS_MIN,
    COLUMN_TPS_MAX,
    COLUMN_TPS_RAW,
    COLUMN_ROLE,
    COLUMN_TESTBED,
    COLUMN_DOUBT,
    COLUMN_BUILD,
    COLUMN_PREDICTED,
    COLUMN_RESULT, /* a column that walsim writes, and ignores as input */
} column_kind_t;

/* What a plan says of a run before it is made. The gain is over the stock build. */
typedef enum {
    PREDICTED_TPS,
    PREDICTED_TPS_LOW,
    PREDICTED_TPS_HIGH,
    PREDICTED_GAIN,
    PREDICTED_GAIN_LOW,
    PREDICTED_GAIN_HIGH,
    PREDICTED_COUNT
} predicted_t;

/* Its column, such as "tps_predicted". */
const char *predicted_name(predicted_t figure);

typedef struct {
    column_kind_t kind;
    const char *name; /* as the manual spells it */
    setting_id_t setting;
    metric_t metric;
    predicted_t predicted;
    char unit[8]; /* from a heading such as "wal_buffers (MB)" */
} runs_column_t;

runs_column_t column_named(const char *heading);

/* Searches for the known column name that is nearest to an unknown heading. */
nearest_t column_nearest(const char *heading);

#endif
