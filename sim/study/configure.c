/*
 * Converts the settings' units to the simulation's, and derives the values that follow from them.
 */
#include "sim/study/configure.h"

#include <math.h>

#include "model/steady/buffer_pool.h"
#include "model/steady/clog_cache.h"
#include "model/steady/rare_steps.h"
#include "model/steady/table_use.h"
#include "model/wal/position.h"

/* Before version 18, x86-64 computes a CRC with one chain of SSE4.2 instructions. */
#define SSE42_CRC_BYTES_PER_CYCLE 2.7

/*
 * In cores. A machine with fewer is mostly a slice of a larger host, so its idle cores free little
 * of the host's power for turbo boost.
 */
#define MIN_SOCKET_CORES 16.0

enum {
    ARCHITECTURE_AARCH64 = 1,
    SCHEDULER_EEVDF = 0,
    METHOD_ANY = 1,
};

static picos_t duration(const scenario_t *scenario, setting_id_t id)
{
    return llround(scenario->value[id] * (double)PICOS_PER_NS);
}

static uint64_t wal_pages(const scenario_t *scenario, setting_id_t id)
{
    return (uint64_t)scenario->value[id] / WAL_PAGE_SIZE;
}

static double picos_per_byte(const scenario_t *scenario, setting_id_t id)
{
    return (double)PICOS_PER_SECOND / scenario->value[id];
}

/* The least picoseconds between two disk operations under a cap on IOPS, or 0 without a cap. */
static double between_operations(const scenario_t *scenario, setting_id_t id)
{
    return scenario_flag(scenario, id) ? (double)PICOS_PER_SECOND / fmax(1, scenario->value[id])
                                       : 0;
}

static bool is_aarch64(const scenario_t *scenario)
{
    return scenario_int(scenario, SETTING_ARCHITECTURE) == ARCHITECTURE_AARCH64;
}

/*
 * For a time that could overflow picos_t. It is capped at a month, which no simulation can tell
 * from a longer time.
 */
static picos_t long_duration(const scenario_t *scenario, setting_id_t id)
{
    return llround(fmin(scenario->value[id], 30 * DAY) * (double)PICOS_PER_NS);
}

static int lock_domains(const scenario_t *scenario)
{
    const int affinity = scenario_int(scenario, SETTING_LOCK_AFFINITY);

    if (affinity == AFFINITY_NONE)
        return 1;

    const hardware_t hardware = scenario_hardware(scenario);
    return hardware.sockets * (affinity == AFFINITY_NODE ? hardware.nodes_per_socket
                                                         : hardware_groups_per_socket(&hardware));
}

/* As CLOGShmemBuffers, except that transaction_buffers is honoured on any version. */
static int clog_buffers(const scenario_t *scenario)
{
    const bool has_banks = scenario_int(scenario, SETTING_PG_VERSION) >= 17;
    const int given = (int)wal_pages(scenario, SETTING_TRANSACTION_BUFFERS);
    const double share = (double)wal_pages(scenario, SETTING_SHARED_BUFFERS) / 512;
    const int buffers = given > 0 ? given : (int)fmin(share, has_banks ? 1024 : 128);

    return has_banks ? (int)fmax(16, buffers - buffers % 16) : (int)fmax(4, buffers);
}

/*
 * Computes the steady-state miss rates of the caches, which take far longer to fill than a
 * simulation lasts.
 */
static void set_cache_miss_rates(const scenario_t *scenario, server_config_t *config)
{
    table_counts_t counts;

    table_use_count(&config->workload, &counts);
    buffer_pool_set_misses(&config->workload, counts.look_ups,
                           scenario->value[SETTING_SHARED_BUFFERS] / (8 * KILOBYTE));
    clog_cache_set_misses(&config->workload, config->clog_buffers);
}

static void configure_images(const scenario_t *scenario, server_config_t *config)
{
    /* Time and size relative to lz4, for wal_compression = off, on, pglz, lz4 and zstd. */
    static const struct {
        double time;
        double size;
    } methods[] = {{0, INFINITY}, {7, 1}, {7, 1}, {1, 1}, {3, 0.75}};
    const double *value = scenario->value;
    const int method = scenario_int(scenario, SETTING_WAL_COMPRESSION);

    /* If since_checkpoint was given with higher precedence than full_page_share, it wins. */
    config->full_page_share =
        value[SETTING_SINCE_CHECKPOINT] >= 0 && scenario->origin[SETTING_SINCE_CHECKPOINT] >
                                                    scenario->origin[SETTING_FULL_PAGE_SHARE]
            ? 0
            : value[SETTING_FULL_PAGE_SHARE];
    config->image_size =
        (uint64_t)(value[SETTING_IMAGE_BYTES] *
                   fmin(1, methods[method].size * value[SETTING_COMPRESSED_SHARE]));
    config->image_compression = methods[method].time * value[SETTING_COMPRESS_CYCLES];
}

static void configure_standbys(const scenario_t *scenario, server_config_t *config)
{
    config->standbys = scenario_int(scenario, SETTING_STANDBYS);
    config->synchronous_standbys = scenario_int(scenario, SETTING_SYNCHRONOUS_STANDBYS);
    config->synchronous_candidates =
        scenario_int(scenario, scenario_int(scenario, SETTING_SYNCHRONOUS_METHOD) == METHOD_ANY &&
                                       config->synchronous_standbys > 0
                                   ? SETTING_STANDBYS
                                   : SETTING_SYNCHRONOUS_STANDBYS);
    config->standby_round_trip_time = duration(scenario, SETTING_STANDBY_ROUND_TRIP_TIME);
    config->standby_flush_time = duration(scenario, SETTING_STANDBY_FLUSH_TIME);
    config->standby_flush_spread = scenario->value[SETTING_FLUSH_SPREAD];
    config->standby_flush_byte = picos_per_byte(
        scenario, config->standby_flush_time > 0 ? SETTING_DISK_BANDWIDTH : SETTING_WRITE_RATE);
    config->standby_disk_operation = between_operations(scenario, SETTING_STANDBY_DISK_IOPS);
    config->standby_replay_byte = picos_per_byte(scenario, SETTING_STANDBY_REPLAY_RATE);
}

/* In picoseconds. A faster core needs less time for the same work, at the same clock. */
static double work_cycle(const scenario_t *scenario)
{
    return (double)PICOS_PER_NS / scenario->value[SETTING_CPU_GHZ] /
           scenario->value[SETTING_CORE_SPEED];
}

bool scenario_server_config(const scenario_t *scenario, server_config_t *config, failure_t *failure)
{
    const double rate = scenario->value[SETTING_RATE];
    const bool checkpoints = scenario_has_checkpoints(scenario);
    const picos_t round_trip_time = duration(scenario, SETTING_ROUND_TRIP_TIME);

    *config = (server_config_t){
        .version = scenario_int(scenario, SETTING_PG_VERSION),
        .insertion_locks = scenario_int(scenario, SETTING_LOCKS),
        .attempts = scenario_int(scenario, SETTING_ATTEMPTS),
        .lock_domains = lock_domains(scenario),
#define VARIANT(id, field, ...) .field = (field##_t)scenario_int(scenario, SETTING_##id),
#include "model/variants.def"
#undef VARIANT
        .ideal = (ideal_t)scenario_int(scenario, SETTING_IDEAL),
        .aarch64 = is_aarch64(scenario),
        .buffer_partitions = scenario_int(scenario, SETTING_BUFFER_PARTITIONS),
        .lock_partitions = scenario_int(scenario, SETTING_LOCK_PARTITIONS),
        .fast_path_groups = scenario_int(scenario, SETTING_FAST_PATH_GROUPS),
        .spins_per_delay = scenario_int(scenario, SETTING_SPINS_PER_DELAY),
        .ring_pages = wal_pages(scenario, SETTING_WAL_BUFFERS),
        .synchronous_commit = scenario_commit_level(scenario),
        .fsync = scenario_flag(scenario, SETTING_FSYNC),
        .commit_delay = duration(scenario, SETTING_COMMIT_DELAY),
        .commit_siblings = scenario_int(scenario, SETTING_COMMIT_SIBLINGS),
        .wal_writer_delay = duration(scenario, SETTING_WAL_WRITER_DELAY),
        .wal_writer_flush_pages = wal_pages(scenario, SETTING_WAL_WRITER_FLUSH_AFTER),
        .checkpoints = checkpoints,
        .checkpoint_timeout = duration(scenario, SETTING_CHECKPOINT_TIMEOUT),
        .checkpoint_distance = (uint64_t)scenario_checkpoint_distance(scenario),
        .archive_timeout = long_duration(scenario, SETTING_ARCHIVE_TIMEOUT),
        .full_page_images = scenario_has_images(scenario),
        .cpus = scenario_cpus(scenario),
        .clients = scenario_int(scenario, SETTING_CLIENTS),
        .client_threads = round_trip_time > 0 ? 0 : scenario_int(scenario, SETTING_CLIENT_THREADS),
        .round_trip_time = round_trip_time,
        .run_time = long_duration(scenario, SETTING_RUN_TIME),
        .since_checkpoint = duration(scenario, SETTING_SINCE_CHECKPOINT),
        .warm_pages = scenario_flag(scenario, SETTING_WARM_PAGES),
        .arrival_gap =
            rate > 0 ? scenario->value[SETTING_CLIENTS] * (double)PICOS_PER_SECOND / rate : 0,
        .wal_recycle = scenario_flag(scenario, SETTING_WAL_RECYCLE),
        .wal_init_zero = scenario_flag(scenario, SETTING_WAL_INIT_ZERO),
        .min_wal_size = scenario->origin[SETTING_MIN_WAL_SIZE] != ORIGIN_DEFAULT
                            ? scenario->value[SETTING_MIN_WAL_SIZE]
                            : INFINITY,
        .max_wal_size = scenario->value[SETTING_MAX_WAL_SIZE],
        .checkpoint_completion_target = scenario->value[SETTING_CHECKPOINT_COMPLETION_TARGET],
        .clog_buffers = clog_buffers(scenario),
        .logs_hints = scenario_flag(scenario, SETTING_DATA_CHECKSUMS) ||
                      scenario_flag(scenario, SETTING_WAL_LOG_HINTS),
        .track_commit_timestamp = scenario_flag(scenario, SETTING_TRACK_COMMIT_TIMESTAMP),
        .tracked_statements = scenario_tracked_statements(scenario),
        .query_mode = (query_mode_t)scenario_int(scenario, SETTING_QUERY_MODE),
        .working_set = scenario->value[SETTING_WORKING_SET],
        .small_working_set =
            scenario->value[SETTING_WORKING_SET] * scenario->value[SETTING_HELPER_WORKING_SHARE],
    };
#define X(field, id) config->costs.field = scenario->value[SETTING_##id];
    MODEL_COSTS(X)
#undef X
    /* An ideal reservation costs nothing, so it needs none of a patch's prev-link handling. */
    if (config->ideal == IDEAL_RESERVATION)
        config->reservation = RESERVATION_SPINLOCK;
    configure_images(scenario, config);
    configure_standbys(scenario, config);
    /*
     * The standby receives a message and sends one before it flushes. Each is charged as a
     * walsender's.
     */
    config->standby_turn = llround(2 * config->costs.wal_sender * work_cycle(scenario));
    if (!scenario_workload(scenario, &config->workload, failure))
        return false;
    set_cache_miss_rates(scenario, config);
    rare_steps_spread(config, work_cycle(scenario),
                      config->fsync ? duration(scenario, SETTING_FLUSH_TIME) : 0);
    return true;
}

static double crc_bytes_per_cycle(const scenario_t *scenario)
{
    const double rate = scenario->value[SETTING_CRC_RATE];
    if (is_aarch64(scenario) || scenario_int(scenario, SETTING_PG_VERSION) >= 18)
        return rate;
    return fmin(rate, SSE42_CRC_BYTES_PER_CYCLE);
}

static uint32_t free_activities(const scenario_t *scenario)
{
    static const uint32_t activities[] = {
        [IDEAL_RESERVATION] = 1U << ACTIVITY_RESERVE,
        [IDEAL_INSERTION_SCAN] = 1U << ACTIVITY_SCAN | 1U << ACTIVITY_SCAN_READ,
        [IDEAL_WAL_BUFFER_MAPPING] = 1U << ACTIVITY_PAGE_INIT,
        [IDEAL_PROC_ARRAY] = 1U << ACTIVITY_PROC_ARRAY,
        [IDEAL_CLOG] = 1U << ACTIVITY_CLOG,
    };
    return activities[scenario_int(scenario, SETTING_IDEAL)];
}

hardware_t scenario_hardware(const scenario_t *scenario)
{
    const double *value = scenario->value;
    const double clock_cycle = (double)PICOS_PER_NS / value[SETTING_CPU_GHZ];
    const double remote_memory = 1 - 1 / value[SETTING_SOCKETS];
    const double cache_copy = picos_per_byte(scenario, SETTING_CACHE_COPY_RATE);
    const double memory_copy = picos_per_byte(scenario, SETTING_MEMORY_COPY_RATE) *
                               (1 + remote_memory * (value[SETTING_REMOTE_MEMORY_SLOWDOWN] - 1));
    const double sleep_cycles = fmin(value[SETTING_SLEEP_CYCLES], value[SETTING_SWITCH_CYCLES]);

    return (hardware_t){
        .sockets = scenario_int(scenario, SETTING_SOCKETS),
        .cores_per_socket = scenario_int(scenario, SETTING_CORES_PER_SOCKET),
        .threads_per_core = scenario_int(scenario, SETTING_THREADS_PER_CORE),
        .nodes_per_socket = scenario_int(scenario, SETTING_NODES_PER_SOCKET),
        .l3_per_socket = scenario_int(scenario, SETTING_L3_PER_SOCKET),
        .clock_cycle = clock_cycle,
        .work_cycle = work_cycle(scenario),
        .smt_gain = value[SETTING_SMT_GAIN],
        .idle_core_boost = value[SETTING_TURBO_BOOST] /
                           (fmax(value[SETTING_CORES_PER_SOCKET], MIN_SOCKET_CORES) - 1),
        .transfer = {duration(scenario, SETTING_TRANSFER_SIBLING),
                     duration(scenario, SETTING_TRANSFER_L3),
                     duration(scenario, SETTING_TRANSFER_NODE),
                     duration(scenario, SETTING_TRANSFER_SOCKET),
                     duration(scenario, SETTING_TRANSFER_REMOTE)},
        .queued_share = value[SETTING_QUEUED_SHARE],
        .migratory = scenario_flag(scenario, SETTING_MIGRATORY_LINES),
        .line_tenure = duration(scenario, SETTING_LINE_TENURE),
        .reader_overlap = value[SETTING_READER_OVERLAP],
        .array_overlap = value[SETTING_ARRAY_OVERLAP],
        .atomic = llround(value[SETTING_ATOMIC_CYCLES] * clock_cycle),
        .pause = llround(value[SETTING_PAUSE_CYCLES] * clock_cycle),
        .eevdf = scenario_int(scenario, SETTING_SCHEDULER) == SCHEDULER_EEVDF,
        .tick = PICOS_PER_SECOND / scenario_int(scenario, SETTING_KERNEL_HZ),
        .sleep_entry = llround(sleep_cycles * clock_cycle),
        .context_switch = llround((value[SETTING_SWITCH_CYCLES] - sleep_cycles) * clock_cycle),
        .wake = llround(value[SETTING_WAKE_CYCLES] * clock_cycle),
        .interrupt = llround(value[SETTING_INTERRUPT_CYCLES] * clock_cycle),
        .sending_share = value[SETTING_INTERRUPT_SENDING_SHARE],
        .resume_share = value[SETTING_RESUME_SHARE],
        .wake_up_lines = value[SETTING_WAKE_UP_LINES],
        .idle_residency = value[SETTING_IDLE_RESIDENCY],
        .idle_scan_limit = value[SETTING_IDLE_SCAN_LIMIT],
        .idle_exit = duration(scenario, SETTING_IDLE_EXIT),
        .deep_idle_exit = duration(scenario, SETTING_DEEP_IDLE_EXIT),
        .balance_cost = duration(scenario, SETTING_BALANCE_COST),
        .l2_bytes = value[SETTING_L2_SIZE],
        .l3_bytes = value[SETTING_L3_SIZE],
        .cycles_per_line = value[SETTING_CYCLES_PER_LINE],
        .refill_l3 = value[SETTING_REFILL_L3] * (double)PICOS_PER_NS,
        .refill_memory = value[SETTING_REFILL_MEMORY] * (double)PICOS_PER_NS,
        .cache_copy = cache_copy,
        .memory_copy = memory_copy,
        /*
         * We take reading from memory to be half of what makes a copy to memory slower than one to
         * the cache.
         */
        .memory_read = fmax(memory_copy - cache_copy, 0) / 2,
        .memory_bus = picos_per_byte(scenario, SETTING_MEMORY_BANDWIDTH) / value[SETTING_SOCKETS],
        .checksum = clock_cycle / crc_bytes_per_cycle(scenario),
        .ring_bytes = wal_pages(scenario, SETTING_WAL_BUFFERS) * WAL_PAGE_SIZE,
        .huge_pages = scenario_flag(scenario, SETTING_HUGE_PAGES),
        .fault = llround(value[SETTING_FAULT_CYCLES] * clock_cycle),
        .page_lock = llround(value[SETTING_PAGE_LOCK_CYCLES] * clock_cycle),
        .run_time = value[SETTING_RUN_TIME] * (double)PICOS_PER_NS,
        .write_call = llround(value[SETTING_WRITE_CYCLES] * clock_cycle),
        .write_byte = picos_per_byte(scenario, SETTING_WRITE_RATE),
        .flush = duration(scenario, SETTING_FLUSH_TIME),
        .flush_spread = value[SETTING_FLUSH_SPREAD],
        .flush_byte = picos_per_byte(scenario, SETTING_DISK_BANDWIDTH),
        .flush_cpu = llround(fmin(value[SETTING_FLUSH_CYCLES] * clock_cycle,
                                  value[SETTING_FLUSH_TIME] * (double)PICOS_PER_NS / 2)),
        .disk_operation = between_operations(scenario, SETTING_DISK_IOPS),
        .free_activities = free_activities(scenario),
        .quota = value[SETTING_CPU_LIMIT] < scenario_cpus(scenario)
                     ? llround(value[SETTING_CPU_LIMIT] * (double)QUOTA_PERIOD)
                     : 0,
    };
}
