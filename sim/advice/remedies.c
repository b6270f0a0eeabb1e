/*
 * Decides which remedies to try.
 *
 * The remedies that people commonly ask about are always simulated, so that "it will not help" is a
 * result and not an opinion. We skip only those that cannot matter, such as a faster disk when
 * fsync is off. Rarer remedies, and those that take more than a restart, are tried only if they
 * address the bottleneck.
 */
#include "sim/advice/remedies.h"

#include <math.h>

#include "base/spelling.h"
#include "sim/advice/predict.h"

#define NOTABLE_WAIT 0.01
#define MANY_IMAGES 0.05 /* of the WAL's bytes */
#define BUSY_DISK 0.1    /* of its bandwidth */
#define BUSY_CPUS 0.8
#define FAST_PATH_FACTOR 16
#define MOST_FAST_PATH_GROUPS 1024 /* in a stock server */
#define LARGEST_RING GIGABYTE      /* PostgreSQL's limit for wal_buffers is just under twice this */
#define MOST_LOCK_PARTITIONS 128   /* the last power of two within MAX_SIMUL_LWLOCKS */
#define PATCH_ATTEMPTS 2           /* what Sokolov proposed */

typedef struct {
    const scenario_t *scenario;
    const double *value;
    const result_t *result;
    const study_options_t *options;
    remedies_t *remedies;
} proposer_t;

const char *effort_name(setting_id_t id)
{
    if (setting(id)->group == GROUP_MACHINE)
        return "hardware";
    return setting(id)->group == GROUP_BUILD ? "rebuild" : "setting";
}

static void change(remedy_t *remedy, setting_id_t id, double value)
{
    scenario_set(&remedy->scenario, id, value);
    remedy->scenario.origin[id] = ORIGIN_OPTION;
    append_text(remedy->label.text, sizeof remedy->label.text, "%s%s=%s",
                *remedy->label.text != '\0' ? " " : "", setting(id)->name,
                value_format(setting(id), remedy->scenario.value[id]).text);
}

remedy_t *remedies_add(remedies_t *remedies, const scenario_t *scenario, setting_id_t id,
                       double value)
{
    remedy_t *remedy = &remedies->list[remedies->count];

    value = fmax(setting(id)->min, setting(id)->max > 0 ? fmin(value, setting(id)->max) : value);
    if (value == scenario->value[id] || remedies->count == MOST_REMEDIES)
        return NULL;
    for (const remedy_t *other = remedies->list; other < remedy; other++)
        if (other->id == id && other->scenario.value[id] == value)
            return NULL;

    *remedy = (remedy_t){.id = id, .scenario = *scenario};
    change(remedy, id, value);
    remedies->count++;
    return remedy;
}

void remedy_weigh(remedy_t *remedy, const ensemble_t *ensemble, const scenario_t *scenario)
{
    remedy->result = posterior_patched(ensemble, scenario, &remedy->scenario);
    remedy->gain = gain_of(ensemble, scenario, &remedy->scenario);
}

static remedy_t *propose(const proposer_t *proposer, setting_id_t id, double value)
{
    return remedies_add(proposer->remedies, proposer->scenario, id, value);
}

static void with_caveat(remedy_t *remedy, const char *caveat)
{
    if (remedy != NULL)
        remedy->caveat = caveat;
}

static bool limit_is(const proposer_t *proposer, cause_t cause)
{
    return proposer->result->bottleneck == cause;
}

static bool waits_in(const proposer_t *proposer, wait_event_t event)
{
    return proposer->result->metric[metric_of_wait(event)] >= NOTABLE_WAIT;
}

static void propose_other_choices(const proposer_t *proposer, setting_id_t id)
{
    for (int i = 0; *words_at(setting(id)->choices, i).text != '\0'; i++)
        propose(proposer, id, i);
}

static void propose_protocols(const proposer_t *proposer)
{
    const double *value = proposer->value;

    if (value[SETTING_LOCKS] > 1)
        propose(proposer, SETTING_ATTEMPTS, value[SETTING_ATTEMPTS] > 0 ? 0 : PATCH_ATTEMPTS);
    propose_other_choices(proposer, SETTING_RESERVATION);
    if (value[SETTING_SOCKETS] * value[SETTING_L3_PER_SOCKET] > 1 &&
        (limit_is(proposer, CAUSE_INSERTION_LOCKS) || limit_is(proposer, CAUSE_RESERVATION)))
        propose_other_choices(proposer, SETTING_LOCK_AFFINITY);
    if (proposer->result->metric[METRIC_STALL_US] > 0)
        propose_other_choices(proposer, SETTING_RELEASE_ORDER);
    propose(proposer, SETTING_INSERTING_AT,
            words_find(setting(SETTING_INSERTING_AT)->choices, "atomic"));
}

static void propose_memory(const proposer_t *proposer)
{
    const double ring = proposer->value[SETTING_WAL_BUFFERS];
    const double usual = setting(SETTING_WAL_BUFFERS)->initial;
    const bool fills = proposer->result->metric[METRIC_WAL_BUFFERS_FULL_PER_TXN] > 0;

    if (fills || ring <= 4 * usual)
        propose(proposer, SETTING_WAL_BUFFERS, fmin(fmax(4 * ring, usual), LARGEST_RING));
    else /* try fewer buffers, as many take more page faults and cache misses */
        propose(proposer, SETTING_WAL_BUFFERS, 4 * usual);
    if (fills)
        propose(proposer, SETTING_WAL_BUFFERS, fmin(fmax(16 * ring, usual), LARGEST_RING));
    propose(proposer, SETTING_HUGE_PAGES, 1);
    if (scenario_checkpoints_by_size(proposer->scenario,
                                     proposer->result->metric[METRIC_WAL_MB_PER_S] * MEGABYTE))
        propose(proposer, SETTING_MAX_WAL_SIZE, 16 * proposer->value[SETTING_MAX_WAL_SIZE]);
}

static void propose_flushing(const proposer_t *proposer)
{
    const double *value = proposer->value;
    const double *metric = proposer->result->metric;
    const bool syncs = scenario_flag(proposer->scenario, SETTING_FSYNC);
    const bool commits_wait = scenario_flag(proposer->scenario, SETTING_SYNCHRONOUS_COMMIT);
    const double between_operations =
        syncs && value[SETTING_DISK_IOPS] > 0 ? SECOND / value[SETTING_DISK_IOPS] : 0;
    const double disk_rate = metric[METRIC_TPS] * metric[METRIC_WAL_BYTES_PER_TXN];

    if (syncs)
        propose(proposer, SETTING_FLUSH_TIME, round(value[SETTING_FLUSH_TIME] / 10));
    if (syncs && disk_rate >= BUSY_DISK * value[SETTING_DISK_BANDWIDTH])
        propose(proposer, SETTING_DISK_BANDWIDTH, 4 * value[SETTING_DISK_BANDWIDTH]);

    /*
     * Half the flush time is the usual first try for commit_delay. If the disk's IOPS are capped,
     * try the interval between two operations when that is longer.
     */
    if (syncs && commits_wait && value[SETTING_COMMIT_DELAY] > 0)
        propose(proposer, SETTING_COMMIT_DELAY, 0);
    else if (syncs && commits_wait && limit_is(proposer, CAUSE_FLUSH) &&
             value[SETTING_CLIENTS] > value[SETTING_COMMIT_SIBLINGS])
        propose(proposer, SETTING_COMMIT_DELAY,
                round(fmax(value[SETTING_FLUSH_TIME] / 2, between_operations) / MICROSECOND) *
                    MICROSECOND);
    if (between_operations > 0)
        propose(proposer, SETTING_DISK_IOPS, 4 * value[SETTING_DISK_IOPS]);

    if (limit_is(proposer, CAUSE_FLUSH) || limit_is(proposer, CAUSE_WAL_WRITE) ||
        limit_is(proposer, CAUSE_ROW_LOCKS) ||
        keeps_up_with_demand(proposer->options, proposer->result))
        with_caveat(propose(proposer, SETTING_SYNCHRONOUS_COMMIT, 0),
                    "a crash loses the last commits");
}

static void propose_commit_level(const proposer_t *proposer, const char *level, const char *caveat)
{
    with_caveat(propose(proposer, SETTING_SYNCHRONOUS_COMMIT,
                        2 + words_find(setting(SETTING_SYNCHRONOUS_COMMIT)->also_on, level)),
                caveat);
}

static void propose_replication(const proposer_t *proposer)
{
    const commit_level_t level = scenario_commit_level(proposer->scenario);

    if (level <= COMMIT_LOCAL)
        return;
    propose_commit_level(proposer, "local", "a failover loses the last commits");
    propose(proposer, SETTING_STANDBY_ROUND_TRIP_TIME,
            round(proposer->value[SETTING_STANDBY_ROUND_TRIP_TIME] / 4));
    if (level == COMMIT_REMOTE_WRITE)
        return;
    propose_commit_level(proposer, "remote_write",
                         "a power cut at both servers loses the last commits");
    propose(proposer, SETTING_STANDBY_FLUSH_TIME,
            round(proposer->value[SETTING_STANDBY_FLUSH_TIME] / 10));
}

static void propose_for_production(const proposer_t *proposer)
{
    const scenario_t *scenario = proposer->scenario;
    const double *value = proposer->value;

    propose(proposer, SETTING_WAL_RECYCLE, 1);
    if (limit_is(proposer, CAUSE_NEW_SEGMENTS)) {
        propose(proposer, SETTING_WAL_INIT_ZERO, 0);
        if (scenario_flag(scenario, SETTING_WAL_RECYCLE))
            propose(proposer, SETTING_MIN_WAL_SIZE,
                    fmin(value[SETTING_MAX_WAL_SIZE], 64 * GIGABYTE));
    }
    if (proposer->result->image_share >= MANY_IMAGES)
        propose(proposer, SETTING_WAL_COMPRESSION,
                2 + words_find(setting(SETTING_WAL_COMPRESSION)->also_on, "lz4"));
    if (limit_is(proposer, CAUSE_STATISTICS) || waits_in(proposer, WAIT_STATEMENTS))
        with_caveat(
            propose(proposer, SETTING_PG_STAT_STATEMENTS_TRACK,
                    scenario_tracked_statements(scenario) == TRACK_ALL ? TRACK_TOP : TRACK_NONE),
            "pg_stat_statements no longer counts those statements");
    if (waits_in(proposer, WAIT_COMMIT_TS))
        with_caveat(
            propose(proposer, SETTING_TRACK_COMMIT_TIMESTAMP, 0),
            "commit times are lost, which logical replication needs to detect some conflicts");
    propose(proposer, SETTING_CPU_LIMIT, 2 * value[SETTING_CPU_LIMIT]);
}

/* From version 18, the number of fast-path groups follows from max_locks_per_transaction. */
static void propose_fast_path(const proposer_t *proposer)
{
    const double *value = proposer->value;
    const double groups = FAST_PATH_FACTOR * value[SETTING_FAST_PATH_GROUPS];

    if (value[SETTING_PG_VERSION] < 18 || groups > MOST_FAST_PATH_GROUPS ||
        proposer->scenario->origin[SETTING_FAST_PATH_GROUPS] != ORIGIN_DEFAULT) {
        propose(proposer, SETTING_FAST_PATH_GROUPS, groups);
        return;
    }
    propose(proposer, SETTING_MAX_LOCKS_PER_TRANSACTION,
            FAST_PATH_FACTOR * value[SETTING_MAX_LOCKS_PER_TRANSACTION]);
}

static void propose_partitions(const proposer_t *proposer)
{
    const double *value = proposer->value;

    if (waits_in(proposer, WAIT_LOCK_MANAGER) || limit_is(proposer, CAUSE_LOCK_MANAGER)) {
        /* The count is capped because the deadlock check holds all partition locks at once. */
        propose(proposer, SETTING_LOCK_PARTITIONS,
                fmin(8 * value[SETTING_LOCK_PARTITIONS], MOST_LOCK_PARTITIONS));
        propose_fast_path(proposer);
    }
    if (waits_in(proposer, WAIT_BUFFER_MAPPING) || limit_is(proposer, CAUSE_BUFFER_MAPPING)) {
        propose(proposer, SETTING_BUFFER_PARTITIONS, 8 * value[SETTING_BUFFER_PARTITIONS]);
        if (proposer->scenario->origin[SETTING_SHARED_BUFFERS] != ORIGIN_DEFAULT)
            propose(proposer, SETTING_SHARED_BUFFERS, 4 * value[SETTING_SHARED_BUFFERS]);
    }
    if (limit_is(proposer, CAUSE_ROW_LOCKS) &&
        script_uses(proposer->scenario->script, SETTING_SCALE))
        propose(proposer, SETTING_SCALE, 10 * value[SETTING_SCALE]);
}

static void propose_size(const proposer_t *proposer)
{
    const double clients = proposer->value[SETTING_CLIENTS];
    const double cpus = scenario_cpus(proposer->scenario);
    const bool is_capped = proposer->scenario->origin[SETTING_MAX_CONNECTIONS] != ORIGIN_DEFAULT;
    const double most = is_capped ? proposer->value[SETTING_MAX_CONNECTIONS] : INFINITY;
    /* On an observed server the clients are the demand, so adding clients is no remedy. */
    const double more = proposer->options->is_observed
                            ? clients
                            : fmin(fmin(2 * clients, most), setting(SETTING_CLIENTS)->max);

    if (!keeps_up_with_demand(proposer->options, proposer->result))
        propose(proposer, SETTING_CLIENTS, fmin(floor(clients / 2), cpus));
    if (limit_is(proposer, CAUSE_CLIENTS) ||
        (limit_is(proposer, CAUSE_FLUSH) && proposer->result->metric[METRIC_CPU_BUSY] < BUSY_CPUS))
        propose(proposer, SETTING_CLIENTS, more);

    if (limit_is(proposer, CAUSE_CPU) && 2 * cpus <= SCENARIO_MAX_CPUS) {
        remedy_t *remedy = propose(proposer, SETTING_CORES_PER_SOCKET,
                                   2 * proposer->value[SETTING_CORES_PER_SOCKET]);
        if (remedy != NULL && clients < 2 * cpus && more > clients)
            change(remedy, SETTING_CLIENTS, more);
    }
}

void remedies_list(const scenario_t *scenario, const result_t *result,
                   const study_options_t *options, remedies_t *remedies)
{
    const proposer_t proposer = {scenario, scenario->value, result, options, remedies};

    remedies->count = 0;
    if (result->metric[METRIC_WAL_RECORDS_PER_TXN] != 0 || limit_is(&proposer, CAUSE_UNKNOWN)) {
        propose_protocols(&proposer);
        propose_memory(&proposer);
        propose_flushing(&proposer);
        propose_replication(&proposer);
    }
    propose_for_production(&proposer);
    propose_partitions(&proposer);
    propose_size(&proposer);
}
