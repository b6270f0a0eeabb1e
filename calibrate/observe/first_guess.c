/*
 * Derives a first guess at the replica's settings from an observation, without simulating.
 *
 * Most of it follows from Little's law: the mean number of backends in a state, divided by the TPS,
 * is the time that a transaction spends in that state. A "plain" workload is a preset that stands
 * in when no learnt workload is available or matches.
 */
#include "calibrate/observe/replica.h"

#include <math.h>
#include <string.h>

#include "calibrate/learn/learn.h"
#include "scenario/costs.h"

#define NOTABLE_WAIT 0.05 /* as a share of the busy backends */
/* With fewer backends in ClientRead per running one, a transaction is a single round trip. */
#define FEW_PAUSES 0.05
#define MAX_ROUND_TRIPS 8          /* over which a plain workload's pauses are divided */
#define MOSTLY_IDLE 0.5            /* of the connections */
#define SHORTEST_PAUSE MILLISECOND /* between transactions; less means no think time */
#define NEAR_CAP 0.5               /* above this share of disk_iops, flushes queue for the limit */
#define HIDDEN_BY_CAP 10.0         /* the device may then be this much faster than it seems */
/* With fewer samples in a flush, only an upper bound on its time is known. */
#define MIN_FLUSH_SAMPLES 1.0
#define MIN_IMAGE_SHARE 1e-6

enum {
    ROW_OVERHEAD = 64,
    MESSAGE_OVERHEAD = 58,
    UPDATE_BYTES = 72
};

void replica_set(const replica_inputs_t *inputs, replica_t *replica, setting_id_t id, double value,
                 const char *source)
{
    const setting_t *kind = setting(id);

    if (setting_is_given(inputs->given, id))
        return;
    if (kind->max > 0)
        value = fmin(fmax(value, kind->min), kind->max);
    if (setting_is_cost(id) || id == SETTING_ROUND_TRIP_TIME || id == SETTING_RATE ||
        id == SETTING_FULL_PAGE_SHARE)
        value = value > 0 ? cost_rounded(id, value, 3) : 0;
    replica->value[id] = value;
    replica->source[id] = source != NULL ? source : replica->source[id];
}

/* The share is kept above 0, since 0 tells the model to derive it from the checkpoints. */
static void set_image_share(const replica_inputs_t *inputs, replica_t *replica, double share)
{
    const bool has_images = share > 0 || inputs->settings->value[SETTING_FULL_PAGE_WRITES] != 0;

    replica_set(inputs, replica, SETTING_FULL_PAGE_WRITES, has_images, "");
    if (has_images)
        replica_set(inputs, replica, SETTING_FULL_PAGE_SHARE, fmax(share, MIN_IMAGE_SHARE),
                    share > 0 ? "as observed" : "hardly any page image was seen");
}

bool replica_resolve(const replica_inputs_t *inputs, replica_t *replica, failure_t *failure)
{
    const place_t place = {"the observation", 0};
    g_autofree char *cpus = g_strdup_printf("%d", replica->cpus);
    layer_t layer = {.origin = ORIGIN_FILE};
    bool ok = layer_add(&layer, SETTING_WORKLOAD, replica->workload, place, failure) &&
              (replica->cpus == 0 || layer_add(&layer, SETTING_MACHINE, cpus, place, failure));

    for (setting_id_t id = 0; ok && id < SETTING_COUNT; id++)
        ok = isnan(replica->value[id]) ||
             layer_add_value(&layer, id, replica->value[id], place, failure);
    inputs->layers[inputs->layer_count] = &layer;
    ok = ok && scenario_resolve(inputs->catalog, inputs->layers, inputs->layer_count + 1,
                                &replica->scenario, failure);
    inputs->layers[inputs->layer_count] = NULL;
    layer_free(&layer);
    return ok;
}

static double clients_of(const replica_inputs_t *inputs)
{
    return fmin(
        fmax(fmax(1, inputs->seen->connections), ceil(observation_busy(inputs->seen))),
        fmin(inputs->settings->value[SETTING_MAX_CONNECTIONS], setting(SETTING_CLIENTS)->max));
}

/* The mean number of clients that were idle between transactions. */
static double idle_of(const replica_inputs_t *inputs)
{
    return fmax(0, clients_of(inputs) - observation_busy(inputs->seen));
}

bool replica_suggests_rate(const replica_inputs_t *inputs)
{
    return idle_of(inputs) >= MOSTLY_IDLE * clients_of(inputs) &&
           idle_of(inputs) * SECOND >= SHORTEST_PAUSE * inputs->seen->commits;
}

static bool is_notable(const observation_t *seen, double backends)
{
    return backends >= NOTABLE_WAIT * observation_busy(seen);
}

static bool waits_for_rows(const observation_t *seen)
{
    return is_notable(seen, seen->waiting[WAIT_TRANSACTION_ID] + seen->waiting[WAIT_TUPLE]);
}

static bool pauses_within(const observation_t *seen)
{
    return seen->waiting[WAIT_CLIENT_READ] > FEW_PAUSES * seen->waiting[WAIT_NONE];
}

/*
 * Returns an upper bound on the CPU cycles of a writing transaction, which is also charged for the
 * read-only ones. It is only a bound because a backend with no wait event may be sharing its core
 * or waiting in a run queue.
 */
static double max_cycles(const replica_inputs_t *inputs)
{
    const observation_t *seen = inputs->seen;
    const double *value = inputs->given->value;
    double running = seen->waiting[WAIT_NONE] + 0.5 / seen->samples;

    if (inputs->given->origin[SETTING_MACHINE] != ORIGIN_DEFAULT)
        running = fmin(running, scenario_cpus(inputs->given));
    if (value[SETTING_CPU_LIMIT] > 0)
        running = fmin(running, value[SETTING_CPU_LIMIT]);
    return running / seen->tps * value[SETTING_CPU_GHZ] * value[SETTING_CORE_SPEED] * 1e9;
}

bool replica_write_workload(const replica_inputs_t *inputs, FILE *stream)
{
    const observation_t *seen = inputs->seen;
    const workload_hints_t hints = {
        .transactions =
            seen->takes_no_id ? seen->tps * seen->journal->records / seen->wal_records : 0,
        .cycles = max_cycles(inputs),
        .round_trips = pauses_within(seen) ? 0 : 1};

    if (!learn_is_possible(seen->journal, &hints))
        return false;
    fputs(LEARNT_HEADING ", which replaces this file only with --force.\n", stream);
    learn_write(seen->journal, &hints, stream);
    return true;
}

const char *const *replica_plain_workloads(const observation_t *seen)
{
    static const char *const messages[] = {"message-burst", NULL};
    static const char *const rows_first[] = {"insert-rows", "counter", NULL};
    static const char *const counter_first[] = {"counter", "insert-rows", NULL};

    if (seen->takes_no_id)
        return messages;
    return is_notable(seen, seen->waiting[WAIT_EXTEND]) && !waits_for_rows(seen) ? rows_first
                                                                                 : counter_first;
}

/*
 * Sets the full-page images of a plain workload, and returns their bytes per transaction. The
 * counters give only the number of images, so each is assumed to be a full page, as far as the WAL
 * volume leaves room for the records.
 */
static double set_plain_images(const replica_inputs_t *inputs, replica_t *replica, double records,
                               double bytes)
{
    const double images = fmin(inputs->seen->page_images / inputs->seen->tps, records);
    const bool is_compressed = inputs->settings->value[SETTING_WAL_COMPRESSION] > 0;
    const double kept = is_compressed ? inputs->given->value[SETTING_COMPRESSED_SHARE] : 1;
    const double room = (bytes - records * UPDATE_BYTES) / kept;
    const double size =
        images > 0 ? round(fmin(inputs->given->value[SETTING_IMAGE_BYTES], room / images)) : 0;
    const bool has_images = size >= setting(SETTING_IMAGE_BYTES)->min;

    set_image_share(inputs, replica, has_images ? images / records : 0);
    if (!has_images)
        return 0;
    if (size < inputs->given->value[SETTING_IMAGE_BYTES])
        replica_set(inputs, replica, SETTING_IMAGE_BYTES, size,
                    "limited by the observed volume of WAL");
    return images * size * kept;
}

/* Sets up a preset so that its transaction writes as much WAL as the mean observed one. */
static void set_plain_workload(const replica_inputs_t *inputs, replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const bool is_counter = strcmp(replica->workload, "counter") == 0;
    const bool as_rows = strcmp(replica->workload, "insert-rows") == 0;
    const double commits = !seen->takes_no_id;
    const double rows = fmax(1, round(seen->wal_records / seen->tps - commits));
    const double all = seen->wal_bytes / seen->tps - commits * COMMIT_RECORD_SIZE;
    const double bytes = all - set_plain_images(inputs, replica, rows, all);
    const double each = round((bytes - is_counter * UPDATE_BYTES) / fmax(1, rows - is_counter));
    const double cycles = max_cycles(inputs);
    const double row_cycles = fmin(setting(SETTING_ROW_CYCLES)->initial, cycles / 2 / rows);
    const double statements = is_counter ? 2.7 : 1 + as_rows / 2.0; /* as those presets have them */

    replica_set(inputs, replica, SETTING_ROWS, rows, "WAL records in a transaction that writes");
    replica_set(inputs, replica, as_rows ? SETTING_ROW_BYTES : SETTING_MESSAGE_BYTES,
                each - (as_rows ? ROW_OVERHEAD : MESSAGE_OVERHEAD),
                "from the mean size of a WAL record");
    if (is_counter && waits_for_rows(seen))
        replica_set(inputs, replica, SETTING_SCALE, 1, "hot rows, from the waits for them");
    replica_set(inputs, replica, SETTING_ROW_CYCLES, row_cycles, "");
    replica_set(inputs, replica, SETTING_STATEMENT_CYCLES,
                (cycles - rows * row_cycles) / statements, "");
    replica_set(inputs, replica, SETTING_ROUND_TRIPS,
                pauses_within(seen) ? fmin(rows + 3, MAX_ROUND_TRIPS) : 1,
                pauses_within(seen) ? "a guess" : "no backend was idle in a transaction");
}

static void set_images(const replica_inputs_t *inputs, replica_t *replica)
{
    set_image_share(inputs, replica, inputs->seen->page_images / inputs->seen->wal_records);
}

/*
 * Copies the server's settings. min_wal_size is left out, because a server that has been running
 * for long already has the WAL segments that it needs.
 */
static void set_server(const replica_inputs_t *inputs, replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const double *settings = inputs->settings->value;

    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        if (!isnan(settings[id]) && id != SETTING_MIN_WAL_SIZE)
            replica_set(inputs, replica, id, settings[id], "");
    /*
     * Sessions may turn synchronous_commit off themselves. One flush serves at most one commit per
     * client, so far more commits than that show that they did.
     */
    if (settings[SETTING_SYNCHRONOUS_COMMIT] != 0 && settings[SETTING_FSYNC] != 0 &&
        !seen->takes_no_id && seen->flushes > 0 &&
        seen->tps > 2 * seen->flushes * clients_of(inputs))
        replica_set(inputs, replica, SETTING_SYNCHRONOUS_COMMIT, 0,
                    "there were too few flushes for commits to have been synchronous");
    replica_set(inputs, replica, SETTING_RUN_TIME, 7 * DAY, "a server that keeps running");
    replica_set(inputs, replica, SETTING_QUERY_MODE, QUERY_PREPARED,
                "planning is in statement_cycles");
    if (inputs->given->origin[SETTING_MACHINE] == ORIGIN_DEFAULT)
        replica->cpus = (int)exp2(ceil(log2(fmin(fmax(2, seen->most_running), SCENARIO_MAX_CPUS))));
}

/*
 * Sets flush_time. The observed time includes the data transfer and any queueing at the volume's
 * IOPS limit. The model adds both itself, so they must be taken out.
 */
static void set_disk(const replica_inputs_t *inputs, replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const double *value = inputs->given->value;
    const double iops = value[SETTING_DISK_IOPS];
    const double transfer =
        seen->wal_bytes / seen->flushes / value[SETTING_DISK_BANDWIDTH] * SECOND;
    const double least = seen->flush_time / HIDDEN_BY_CAP;
    const double time = fmax(seen->flush_time - transfer, least);

    if (isnan(seen->flush_time) || inputs->settings->value[SETTING_FSYNC] == 0)
        return;
    if (seen->flush_is_timed || seen->flush_samples >= MIN_FLUSH_SAMPLES)
        replica_set(inputs, replica, SETTING_FLUSH_TIME, time,
                    seen->flush_is_timed ? "timed by the server" : "from wait samples");
    else if (time < value[SETTING_FLUSH_TIME])
        replica_set(inputs, replica, SETTING_FLUSH_TIME, time, "too short to be sampled");

    if (iops > 0 && seen->flushes >= NEAR_CAP * iops &&
        !isnan(replica->value[SETTING_FLUSH_TIME])) {
        replica->flush =
            (range_t){SETTING_FLUSH_TIME, cost_rounded(SETTING_FLUSH_TIME, time / HIDDEN_BY_CAP, 3),
                      cost_rounded(SETTING_FLUSH_TIME, time, 3)};
        replica_set(
            inputs, replica, SETTING_FLUSH_TIME, range_at(replica->flush, 0.5),
            "hidden by queueing at disk_iops; measure it with pg_test_fsync on a quiet volume");
    }
}

/*
 * Sets the standby's costs from the replication lags. If commits waited in SyncRep, the time that
 * the other cost does not explain is assigned to the last stage that they wait for.
 */
static void set_standby(const replica_inputs_t *inputs, replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const double commit_wait = seen->waiting[WAIT_SYNC_REP] / seen->tps * SECOND;
    const setting_id_t last = replica_standby_cost(replica);

    if (!isnan(seen->standby_round_trip_time))
        replica_set(inputs, replica, SETTING_STANDBY_ROUND_TRIP_TIME, seen->standby_round_trip_time,
                    "the smallest write_lag");
    if (!isnan(seen->standby_flush_time))
        replica_set(inputs, replica, SETTING_STANDBY_FLUSH_TIME, seen->standby_flush_time,
                    "the median flush_lag minus the smallest write_lag");

    const double other = last == SETTING_STANDBY_FLUSH_TIME ? seen->standby_round_trip_time
                                                            : seen->standby_flush_time;
    if (commit_wait > fmax(0, other))
        replica_set(inputs, replica, last, commit_wait - fmax(0, other),
                    "from the waits in SyncRep");
}

setting_id_t replica_standby_cost(const replica_t *replica)
{
    return scenario_commit_level(&replica->scenario) == COMMIT_REMOTE_FLUSH
               ? SETTING_STANDBY_FLUSH_TIME
               : SETTING_STANDBY_ROUND_TRIP_TIME;
}

/*
 * Sets the clients and their round-trip time. Under a rate, only idle time within a transaction
 * counts as round trips. In a closed loop, the idle time between transactions does too.
 */
static void set_clients(const replica_inputs_t *inputs, bool as_rate, replica_t *replica)
{
    const observation_t *seen = inputs->seen;
    const double trips = fmax(1, replica->scenario.value[SETTING_ROUND_TRIPS]);
    const double within = seen->waiting[WAIT_CLIENT_READ] / seen->tps * SECOND;
    const double between = idle_of(inputs) / seen->tps * SECOND;

    replica_set(inputs, replica, SETTING_CLIENTS, clients_of(inputs),
                "connections that were active at some time");
    if (as_rate)
        replica_set(inputs, replica, SETTING_RATE, seen->tps,
                    "the connections were mostly idle, so this is the demand");
    if (as_rate && trips > 1)
        replica_set(inputs, replica, SETTING_ROUND_TRIP_TIME,
                    fmax(MICROSECOND, within / (trips - 1)), "idle time within a transaction");
    else if (as_rate)
        replica_set(inputs, replica, SETTING_ROUND_TRIP_TIME, PROMPT_CLIENT,
                    "a guess, as the server does not see it");
    else
        replica_set(inputs, replica, SETTING_ROUND_TRIP_TIME,
                    fmax(MICROSECOND, (within + between) / trips), "idle time for each round trip");
}

static observed_t observed_of(const replica_inputs_t *inputs)
{
    const observation_t *seen = inputs->seen;
    const double clients = clients_of(inputs);
    observed_t observed = {.tps = seen->tps};

    for (wait_event_t event = WAIT_NONE + 1; event < WAIT_EVENT_COUNT; event++)
        observed.waits[event] =
            fmin(1, (seen->waiting[event] + (event == WAIT_CLIENT_READ ? idle_of(inputs) : 0)) /
                        clients);
    for (int i = 0; i < seen->others.count; i++)
        if (seen->others.sums[i] / clients > observed.other_share) {
            observed.other_share = fmin(1, seen->others.sums[i] / clients);
            observed.other_wait = seen->others.names[i];
        }
    return observed;
}

bool replica_guess(const replica_inputs_t *inputs, const char *workload, bool as_rate,
                   replica_t *replica, failure_t *failure)
{
    *replica = (replica_t){
        .workload = workload, .cycles = max_cycles(inputs), .observed = observed_of(inputs)};
    for (setting_id_t id = 0; id < SETTING_COUNT; id++)
        replica->value[id] = NAN;

    set_server(inputs, replica);
    set_disk(inputs, replica);
    if (workload == inputs->learnt)
        set_images(inputs, replica);
    else
        set_plain_workload(inputs, replica);
    replica_set(inputs, replica, SETTING_CLIENTS, clients_of(inputs), "");
    if (!replica_resolve(inputs, replica, failure))
        return false;
    set_standby(inputs, replica);
    set_clients(inputs, as_rate, replica);
    return true;
}
