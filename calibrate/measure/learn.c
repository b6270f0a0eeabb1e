#include "calibrate/measure/learn.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "formats/scan.h"
#include "sim/native/cpu.h"

#define CHECKSUM_LINE "# Checksum of the script and its options: %08" PRIx32 "\n"
#define HEADER_BYTES 24.0
#define MOST_INSPECTED (256 * MEGABYTE)
#define RARE 0.001 /* records in a run of the script, below which a kind is left out */

uint32_t learn_checksum(const recipe_t *recipe, GStrv options)
{
    uint32_t sum = 0;
    for (recipe_part_t part = 0; part < RECIPE_PARTS; part++) {
        const char *text = recipe->part[part] != NULL ? recipe->part[part] : "";
        sum = cpu_crc32c(sum, text, strlen(text) + 1);
    }
    for (; *options != NULL; options++)
        sum = cpu_crc32c(sum, *options, strlen(*options) + 1);
    return sum;
}

static bool has_checksum(const char *path, uint32_t checksum)
{
    g_autofree char *wanted = g_strchomp(g_strdup_printf(CHECKSUM_LINE, checksum));
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) && strstr(text, wanted) != NULL;
}

path_t learn_choose_file(const char *directory, const char *script, uint32_t checksum, bool *exists)
{
    const char *name = strcmp(script, "-") == 0 ? "script" : path_name(script);
    const char *dot = strrchr(name, '.');
    const int stem = (int)fmin(dot > name ? (double)(dot - name) : (double)strlen(name), 200);
    for (int number = 1;; number++) {
        g_autofree char *file =
            g_strdup_printf(number == 1 ? "%.*s.workload" : "%.*s-%d.workload", stem, name, number);
        const path_t path = path_in(directory, file);
        *exists = has_checksum(path.text, checksum);
        if (*exists || access(path.text, F_OK) != 0)
            return path;
    }
}

/* The commonest kinds stand by themselves, and the rest are joined in the last. */
static void add_kind(wal_profile_t *profile, const char *name, double count, double bytes)
{
    if (profile->kind_count < MOST_RECORD_KINDS) {
        learnt_record_t *kind = &profile->kinds[profile->kind_count++];
        *kind = (learnt_record_t){.count = count, .bytes = fmax(bytes, HEADER_BYTES)};
        span_copy(span_of(name), kind->name, sizeof kind->name);
        return;
    }
    learnt_record_t *rest = &profile->kinds[MOST_RECORD_KINDS - 1];
    *rest = (learnt_record_t){"the rest", rest->count + count,
                              (rest->count * rest->bytes + count * bytes) / (rest->count + count)};
}

/* NULL where pg_walinspect is not installed, or not ours to use. */
static PGresult *inspect(connection_t *connection, const bench_trial_t *trial)
{
    failure_t ignored;
    PGresult *schema = connection_query(
        connection,
        "SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'pg_walinspect'", NULL,
        &ignored);
    PGresult *kinds = NULL;
    if (PQntuples(schema) == 1) {
        const double start = trial->before[COUNTER_LSN];
        g_autofree char *sql = g_strdup_printf(
            "SELECT \"resource_manager/record_type\", count, combined_size / count,"
            " count / sum(count) OVER () FROM %s.pg_get_wal_stats('0/0'::pg_lsn + %.0f,"
            " least('0/0'::pg_lsn + %.0f, pg_current_wal_flush_lsn()), true)"
            " WHERE count > 0 ORDER BY count DESC",
            PQgetvalue(schema, 0, 0), start,
            fmin(trial->after[COUNTER_LSN], start + MOST_INSPECTED));
        kinds = connection_query(connection, sql, NULL, &ignored);
    }
    PQclear(schema);
    return kinds;
}

/* Only a part of the run's WAL may have been read, so the shares count and not the numbers. */
static void read_kinds(const PGresult *kinds, double records, wal_profile_t *profile)
{
    for (int row = 0; row < PQntuples(kinds); row++) {
        const char *name = PQgetvalue(kinds, row, 0);
        const double count = records * strtod(PQgetvalue(kinds, row, 3), NULL);
        if (strcmp(name, "Transaction/COMMIT") == 0)
            profile->commits = (int)fmax(round(count), 1);
        else if (count >= RARE)
            add_kind(profile, name, count, strtod(PQgetvalue(kinds, row, 2), NULL));
    }
}

bool learn_profile(connection_t *connection, const bench_trial_t *trial, double ghz,
                   wal_profile_t *profile, failure_t *failure)
{
    const double records = trial_per_transaction(trial, COUNTER_RECORDS);
    const double bytes = trial_per_transaction(trial, COUNTER_BYTES);
    const double transactions = trial_per_transaction(trial, COUNTER_TRANSACTIONS);
    const double running =
        (trial->activity.waiting[WAIT_NONE] + 1) / (trial->activity.backends + 2);
    if (isnan(records + bytes))
        return fail(failure, FAILURE_SYSTEM, "the statistics were reset while the script ran");

    /* Subtransactions take IDs too, and transactions that only read take none. */
    *profile = (wal_profile_t){.round_trips = (int)fmax(trial->report.round_trips, 1),
                               .xids = trial_per_transaction(trial, COUNTER_XIDS),
                               .cycles = running / trial->report.tps * ghz * 1e9};
    profile->commits = (int)fmax(round(fmin(profile->xids, transactions)), 1);

    PGresult *kinds = inspect(connection, trial);
    profile->is_by_type = PQntuples(kinds) > 0;
    read_kinds(kinds, records, profile);
    PQclear(kinds);
    profile->commits = (int)fmin(profile->commits, profile->round_trips);

    const double commit_records = fmin(profile->xids, profile->commits);
    const double others = records - commit_records;
    if (!profile->is_by_type && others >= RARE)
        add_kind(profile, "the mean", others,
                 (bytes - commit_records * COMMIT_RECORD_SIZE) / others);
    return not_stopped(connection->stop, failure) &&
           (connection->handle != NULL ||
            fail(failure, FAILURE_SYSTEM, "lost the connection to the server"));
}

/* The defaults of both costs are scaled alike, until they add up to the time that was measured. */
static void write_costs(const wal_profile_t *profile, FILE *stream)
{
    static const setting_id_t costs[] = {SETTING_STATEMENT_CYCLES, SETTING_ROW_CYCLES};
    double cycles = profile->round_trips * setting(SETTING_STATEMENT_CYCLES)->initial;
    for (int i = 0; i < profile->kind_count; i++)
        cycles += profile->kinds[i].count * setting(SETTING_ROW_CYCLES)->initial;
    for (size_t i = 0; i < sizeof costs / sizeof *costs; i++) {
        const setting_t *cost = setting(costs[i]);
        (void)fprintf(stream, "%s = %.0f  # from the run time with one client; calibrate fits it\n",
                      cost->name,
                      fmin(fmax(cost->initial * profile->cycles / cycles, cost->min), cost->max));
    }
}

/* Opens a block for what happens `chance` of the time, unless that is nearly always. */
static int open_chance(double chance, int indent, FILE *stream)
{
    if (chance > 0.995)
        return indent;
    (void)fprintf(stream, "%*ssometimes %.3g\n", indent, "", chance);
    return indent + 4;
}

static int open_repeat(double times, int indent, FILE *stream)
{
    if (times <= 1)
        return indent;
    (void)fprintf(stream, "%*srepeat %.0f\n", indent, "", times);
    return indent + 4;
}

static void close_block(int inner, int outer, FILE *stream)
{
    if (inner > outer)
        (void)fprintf(stream, "%*send\n", outer, "");
}

/* The kinds are mixed: the commonest comes in each round, and the others by chance. */
static void write_records(const wal_profile_t *profile, int indent, FILE *stream)
{
    double rounds = 1;
    for (int i = 0; i < profile->kind_count; i++)
        rounds = fmax(rounds, ceil(profile->kinds[i].count / profile->commits - 0.02));
    const int in_round = open_repeat(rounds, indent, stream);
    for (int i = 0; i < profile->kind_count; i++) {
        const learnt_record_t *kind = &profile->kinds[i];
        const int inner = open_chance(kind->count / profile->commits / rounds, in_round, stream);
        (void)fprintf(stream, "%*scompute row_cycles\n%*sinsert bytes=%.0f  # %s\n", inner, "",
                      inner, "", kind->bytes, kind->name);
        close_block(inner, in_round, stream);
    }
    close_block(in_round, indent, stream);
}

void learn_write(const wal_profile_t *profile, const char *script, uint32_t checksum, FILE *stream)
{
    char name[128];
    span_copy(span_of(path_name(script)), name, sizeof name);
    (void)fprintf(stream, "# Learnt by walsim measure from %s, with one client.\n" CHECKSUM_LINE,
                  name, checksum);
    (void)fprintf(stream,
                  "#\n# Records are from %s, full-page images included.\n"
                  "# Locks on rows and pages cannot be seen from there; add them by hand.\n"
                  "description = A pgbench script, as the server logged it\n\n",
                  profile->is_by_type ? "pg_walinspect" : "pg_stat_wal");
    write_costs(profile, stream);
    (void)fputc('\n', stream);

    const int indent = open_repeat(profile->commits, 0, stream);
    const double statements = round((double)profile->round_trips / profile->commits);
    int inner = open_repeat(statements, indent, stream);
    (void)fprintf(stream, "%*sround-trip\n%*sstatement statement_cycles\n", inner, "", inner, "");
    close_block(inner, indent, stream);
    if (profile->xids >= RARE) {
        inner = open_chance(profile->xids / profile->commits, indent, stream);
        (void)fprintf(stream, "%*sassign-xid\n", inner, "");
        close_block(inner, indent, stream);
    }
    write_records(profile, indent, stream);
    (void)fprintf(stream, "%*scommit\n", indent, "");
    close_block(indent, 0, stream);
}
