/* How the server was built and configured, and what drives it. */
#ifndef WALSIM_MODEL_CONFIG_H
#define WALSIM_MODEL_CONFIG_H

#include "model/costs.h"
#include "model/workload.h"

#define CHOICE(id, word) id,
#define VARIANT(id, field, choices, ...)                                                           \
    typedef enum {                                                                                 \
        choices                                                                                    \
    } field##_t;
#include "model/variants.def"
#undef VARIANT
#undef CHOICE

/* In the order of its setting's words. */
typedef enum {
    QUERY_SIMPLE,
    QUERY_EXTENDED,
    QUERY_PREPARED
} query_mode_t;

/* Which statements pg_stat_statements counts: also those inside functions, or only the client's. */
typedef enum {
    TRACK_TOP,
    TRACK_ALL,
    TRACK_NONE
} tracked_statements_t;

/* The part of the server that costs nothing, in the order of its setting's words. */
typedef enum {
    IDEAL_NONE,
    IDEAL_RESERVATION,
    IDEAL_INSERTION_SCAN,
    IDEAL_WAL_BUFFER_MAPPING,
    IDEAL_PROC_ARRAY,
    IDEAL_CLOG
} ideal_t;

/* What a commit waits for. Each level includes those before it. */
typedef enum {
    COMMIT_OFF,
    COMMIT_LOCAL,
    COMMIT_REMOTE_WRITE,
    COMMIT_REMOTE_FLUSH,
    COMMIT_REMOTE_APPLY
} commit_level_t;

typedef struct {
    /* The build. */
    int version;
    int insertion_locks;
    int attempts;
    int lock_domains; /* NUMA nodes or L3 groups that have insertion locks of their own; stock: 1 */
#define VARIANT(id, field, ...) field##_t field;
#include "model/variants.def"
#undef VARIANT
    ideal_t ideal;
    bool aarch64;
    int buffer_partitions;
    int lock_partitions;
    int fast_path_groups;
    int spins_per_delay; /* MAX_SPINS_PER_DELAY */

    /* postgresql.conf. */
    uint64_t ring_pages; /* wal_buffers */
    commit_level_t synchronous_commit;
    bool fsync;
    picos_t commit_delay;
    int commit_siblings;
    picos_t wal_writer_delay;
    uint64_t wal_writer_flush_pages; /* wal_writer_flush_after */
    bool checkpoints;                /* whether one can fall within the benchmark */
    picos_t checkpoint_timeout;
    uint64_t checkpoint_distance; /* the WAL after which max_wal_size forces one */
    picos_t archive_timeout;      /* 0: WAL is never switched */
    bool full_page_images;        /* whether any record can get one */
    double full_page_share;       /* of all records; 0 works it out for each table */
    uint64_t image_size;          /* of a page without its free space */
    cycles_t image_compression;   /* the work of compressing one image */
    bool wal_recycle;
    bool wal_init_zero;
    double min_wal_size;
    double max_wal_size;
    double checkpoint_completion_target;
    int clog_buffers; /* transaction_buffers */
    bool logs_hints;  /* XLogHintBitIsNeeded: data_checksums or wal_log_hints */
    bool track_commit_timestamp;
    tracked_statements_t tracked_statements;

    /* The standbys. */
    int standbys;
    int synchronous_standbys;   /* how many must confirm a commit */
    int synchronous_candidates; /* how many, from the first on, may confirm it */
    picos_t standby_round_trip_time;
    picos_t standby_turn; /* a walreceiver's own work for one batch */
    picos_t standby_flush_time;
    double standby_flush_spread;
    double standby_flush_byte;     /* picoseconds */
    double standby_disk_operation; /* picoseconds from one to the next, under a cap; or 0 */
    double standby_replay_byte;

    /* The benchmark. */
    int cpus;
    int clients;
    int client_threads;      /* 0 when the clients are on another machine */
    picos_t round_trip_time; /* to clients on another machine */
    picos_t run_time;
    picos_t since_checkpoint; /* at the start; negative for the mean over a cycle */
    bool warm_pages;          /* none needs an image until the next checkpoint */
    double arrival_gap;       /* the mean, in picoseconds, for one client; 0 without a rate */
    workload_t workload;
    query_mode_t query_mode;
    model_costs_t costs;
    double working_set;       /* of a backend */
    double small_working_set; /* of pgbench or the WAL writer */
    bool starts_with_full_ring;
} server_config_t;

#endif
